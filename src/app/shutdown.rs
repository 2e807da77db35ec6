//! Signals and panics: the game ends in good order, and the terminal is given back.

use std::sync::OnceLock;
use std::time::Duration;
use std::{fs, io, panic, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::{emulate_default_handler, signal_name};

use super::{messages, trace};
use crate::controller::Handle;
use crate::protocol::Command;
use crate::view::TerminalView;

const ENDING_SIGNALS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
/// How long the game gets to end by itself. It can be stuck writing to a full pipe.
const GRACE: Duration = Duration::from_secs(2);
/// How long the log then gets for its last lines, since it can be stuck on the same pipe.
const LAST_WORDS: Duration = Duration::from_millis(250);

static GAME: OnceLock<Handle> = OnceLock::new();
static CAUSE: OnceLock<Cause> = OnceLock::new();

enum Cause {
    Signal(i32),
    Panic(String),
}

pub fn install() -> io::Result<()> {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        TerminalView::restore();
        print_panic(panic);
        begin(Cause::Panic(panic.to_string()));
    }));
    let ignored = ignored_by_proc().unwrap_or_else(ignored_by_shell);
    let heeded = ENDING_SIGNALS.into_iter().filter(|signal| !ignored.contains(signal));
    // With SIGXFSZ caught, a record that outgrows its limit is a warning and not the end.
    let mut signals = Signals::new(heeded.chain([SIGXFSZ]))?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        let ending = signals.forever().filter(|&signal| signal != SIGXFSZ);
        ending.map(Cause::Signal).for_each(begin);
    })?;
    Ok(())
}

/// From now on there is a game to end first, with its record, socket and engines.
pub fn quit_through(handle: Handle) {
    GAME.get_or_init(|| handle);
}

/// Ends the log and the process as the signal or the panic would have, if there was one.
pub fn finish() {
    match CAUSE.get() {
        Some(&Cause::Signal(signal)) => {
            let name = signal_name(signal).unwrap_or("a signal");
            trace::end_badly("signal", &format!("ended by {name}"));
        }
        Some(Cause::Panic(message)) => trace::end_badly("panic", message),
        None => return,
    }
    messages::release();
    die();
}

fn die() {
    match CAUSE.get() {
        Some(&Cause::Signal(signal)) => drop(emulate_default_handler(signal)),
        _ => process::exit(1),
    }
}

fn begin(cause: Cause) {
    CAUSE.get_or_init(|| cause);
    // Each on its own thread, because giving the terminal back blocks if it takes no output.
    after(Duration::ZERO, || {
        TerminalView::restore();
        match GAME.get() {
            Some(game) => _ = game.send(Command::Quit),
            None => finish(),
        }
    });
    after(GRACE, finish);
    after(GRACE + LAST_WORDS, die);
}

fn after(delay: Duration, step: fn()) {
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(delay);
        step();
    });
}

/// The signals that we were started to ignore, as under `nohup`. `sigaction` would need `unsafe`.
fn ignored_by_proc() -> Option<Vec<i32>> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    let mask = u128::from_str_radix(mask.trim(), 16).ok()?;
    Some(ENDING_SIGNALS.into_iter().filter(|signal| mask >> (signal - 1) & 1 == 1).collect())
}

/// The same with no `/proc`: by POSIX, a shell cannot trap a signal that it was started to ignore.
fn ignored_by_shell() -> Vec<i32> {
    const SCRIPT: &str =
        r#"for n; do seen=; trap seen=1 $n; kill -$n $$; [ "$seen" ] || echo $n; done"#;
    let mut shell = process::Command::new("/bin/sh");
    shell.args(["-c", SCRIPT, "sh"]).args(ENDING_SIGNALS.map(|signal| signal.to_string()));
    let printed = shell.output().map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&printed).lines().filter_map(|line| line.parse().ok()).collect()
}
