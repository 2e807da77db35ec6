//! Signals and panics: the game ends in good order, and the terminal is given back.

use std::sync::OnceLock;
use std::time::Duration;
use std::{io, panic, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::controller::{Command, Handle};
use crate::view::TerminalView;

/// How long the game gets to end by itself. It can be stuck writing to a full pipe.
const GRACE: Duration = Duration::from_secs(2);

static GAME: OnceLock<Handle> = OnceLock::new();
static CAUSE: OnceLock<Cause> = OnceLock::new();

#[derive(Clone, Copy)]
enum Cause {
    Signal(i32),
    Panic,
}

pub fn install() -> io::Result<()> {
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        TerminalView::restore();
        print_panic(panic);
        begin(Cause::Panic);
    }));
    // With SIGXFSZ caught, a record that outgrows its limit is a warning and not the end.
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ])?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        signals
            .forever()
            .filter(|&signal| signal != SIGXFSZ)
            .for_each(|signal| begin(Cause::Signal(signal)));
    })?;
    Ok(())
}

/// From now on there is a game to end first, with its record, socket and engines.
pub fn quit_through(handle: Handle) {
    GAME.get_or_init(|| handle);
}

/// Ends the process as the signal or the panic would have, if there was one.
pub fn finish() {
    match CAUSE.get() {
        Some(&Cause::Signal(signal)) => drop(emulate_default_handler(signal)),
        Some(Cause::Panic) => process::exit(1),
        None => {}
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
}

fn after(delay: Duration, step: fn()) {
    let _ = thread::Builder::new().spawn(move || {
        thread::sleep(delay);
        step();
    });
}
