//! The full-screen view never breaks the terminal, however it is left and whatever is typed.

use std::io::Read;
use std::time::{Duration, Instant};

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rustix::process::Signal;
use tictactoe::view::TerminalView;
use tictactoe::{Command, Context, Handle, Mark, Update, View, app, record};

use crate::common::terminal::Terminal;
use crate::common::{BINARY, Home};

fn playing(home: &Home) -> Terminal {
    let mut terminal = Terminal::game(home, "--size 3");
    terminal.keys("5").sees("O played 2:2");
    assert!(!terminal.is_restored());
    terminal
}

#[test]
fn each_exit_key_restores_the_terminal() {
    for keys in ["e", "q", "E", "\x03", "pe", "?e", ":1\x03"] {
        let home = Home::new();
        let mut terminal = playing(&home);
        assert!(terminal.keys(keys).finish().success() && terminal.is_restored(), "{keys:?}");
    }
}

#[test]
fn each_signal_restores_the_terminal_and_keeps_the_game() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let home = Home::new();
        let mut terminal = playing(&home);
        assert!(terminal.signal(signal).finish().signal().is_some() && terminal.is_restored());
        let mut menu = Terminal::game(&home, "");
        assert!(
            menu.sees("Go on").signal(signal).finish().signal().is_some() && menu.is_restored()
        );
    }
}

#[test]
fn an_error_is_printed_on_the_restored_terminal() {
    let home = Home::new();
    home.write("script", "#!/bin/sh\nwhile read l; do case $l in START*) echo OK;; BOARD*|TURN*) exit;; esac; done\n");
    home.shell("cp script quitter; chmod +x quitter");
    let mut terminal = Terminal::game(&home, "--size 15 --x engine:./quitter");
    assert_eq!(terminal.sees("to move").keys("\r").finish().exit_code(), 1);
    assert!(terminal.is_restored() && terminal.text().starts_with("error: X cannot move"));
}

#[test]
fn a_panic_in_any_thread_restores_the_terminal_and_stays_readable() {
    const NAME: &str =
        "terminal_safety::a_panic_in_any_thread_restores_the_terminal_and_stays_readable";
    if std::env::var_os("PANIC_AT_FIRST_MOVE").is_some() {
        /// No input makes the game panic, so a thread beside the real view does.
        struct Bomb(TerminalView);
        impl View for Bomb {
            fn open(&mut self, handle: Handle) -> std::io::Result<()> {
                let mut updates = handle.on();
                std::thread::spawn(move || {
                    assert!(updates.all(|u| u.game().moves().is_empty()), "boom")
                });
                self.0.open(handle)
            }
            fn show(&mut self, update: &Update) -> std::io::Result<()> {
                self.0.show(update)
            }
            fn poll(&mut self, context: &Context<'_>) -> std::io::Result<Option<Command>> {
                self.0.poll(context)
            }
        }
        app::run_from(["game"], Bomb(TerminalView::new().unwrap()));
        return;
    }
    let (home, program) = (Home::new(), std::env::current_exe().unwrap());
    let script =
        format!("PANIC_AT_FIRST_MOVE=1 exec '{}' --nocapture --exact {NAME}", program.display());
    let mut terminal = Terminal::shell(&home, &script, (80, 24));
    assert_eq!(terminal.sees("O to move").keys("5").finish().exit_code(), 1);
    assert!(terminal.is_restored() && terminal.text().contains("\nboom\n"), "{}", terminal.text());
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_brings_the_game_back() {
    let home = Home::new();
    let script = "set -m; tictactoe --size 3; echo stopped; read _; fg";
    let mut terminal = Terminal::shell(&home, script, (80, 24));
    assert!(terminal.keys("5").sees("O played 2:2").keys("\x1a").sees("stopped").is_restored());
    terminal.keys("\r").sees("O played 2:2").keys("1").sees("X played 1:1");
    assert!(terminal.keys("e").finish().success() && terminal.is_restored());
}

#[test]
fn the_clock_stands_while_the_game_is_suspended() {
    let (home, began) = (Home::new(), Instant::now());
    let script = "set -m; tictactoe --clock 5 --record game; sleep 1; echo stopped; read _; fg";
    let mut terminal = Terminal::shell(&home, script, (80, 24));
    terminal.keys("5").sees("O played 2:2").keys("\x1a").sees("stopped").keys("\r");
    terminal.sees("O played 2:2").keys("1").sees("X played 1:1").keys("e").finish();
    let left = record::load(&home.path("game")).unwrap().game().time_left(Mark::X).unwrap();
    let charged = Duration::from_secs(300) - left;
    assert!(charged + Duration::from_secs(1) < began.elapsed(), "{charged:?}");
    assert_eq!(home.run("export game", "").out.matches("GM[4]").count(), 1);
}

#[test]
fn a_suspended_game_can_be_killed() {
    let home = Home::new();
    // `cat` ends once the game, which holds the pipe's other end, is gone.
    let script = "mkfifo alive; cat alive & set -m; tictactoe --size 3 3>alive; kill %+; kill -CONT %+; wait %1";
    let mut terminal = Terminal::shell(&home, script, (80, 24));
    terminal.sees("O to move").keys("\x1a").finish();
    assert!(terminal.is_restored());
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_does_not_hang() {
    let home = Home::new();
    playing(&home).keys("\x1a1").sees("X played 1:1");
}

#[test]
fn closing_the_window_ends_the_process() {
    // Without a controlling terminal there is no SIGHUP, only input and output that fail.
    for gets_signal in [true, false] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(BINARY);
        command.args(["--view", "terminal", "--size", "3", "--no-save"]);
        command.env_clear();
        command.set_controlling_tty(gets_signal);
        let mut child = pty.slave.spawn_command(command).unwrap();
        pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 500]).unwrap();
        drop(pty);
        let status = child.wait().unwrap();
        assert!(status.success() || gets_signal && status.signal().is_some(), "{status}");
    }
}

#[test]
fn odd_sequences_neither_crash_it_nor_eat_the_next_key() {
    let home = Home::new();
    let mut terminal = playing(&home);
    let sequences: [&[u8]; 10] = [
        b"\x1b[999~",
        b"\x1b[<0;-1;5M",
        b"\x1b[<0;65536;1M",
        b"\x1b[<0;0;0M",
        b"\x1b[1;A",
        b"\x1b[27;5;1078~",
        b"\x1b]11;rgb:1e1e/1e1e/1e1e\x1b\\",
        b"\xff",
        b"\xf0\x9f",
        b"\x1b[200~1 e q\r\x03\x1b[201~",
    ];
    for sequence in sequences {
        terminal
            .keys([sequence, b"9"].concat())
            .sees("X played 3:3")
            .keys("u")
            .sees("O played 2:2");
    }
    assert!(terminal.keys(b"\x1b[<0;1\x03").finish().success());
}

#[test]
fn random_bytes_never_crash_it() {
    let (home, mut rng) = (Home::new(), fastrand::Rng::with_seed(3));
    let mut terminal = playing(&home);
    let noise =
        std::iter::repeat_with(|| rng.u8(..)).filter(|byte| !b"eqEQ\x03\x04\x1a".contains(byte));
    terminal.keys(noise.take(20_000).collect::<Vec<u8>>());
    assert!(terminal.keys("\x03").finish().success() && terminal.is_restored());
}

#[cfg(target_os = "linux")]
#[test]
fn an_idle_game_sleeps_with_no_timer() {
    let home = Home::new();
    let mut terminal = playing(&home);
    let tasks = format!("/proc/{}/task", terminal.child.process_id().unwrap());
    let switches = || -> Vec<String> {
        let status = |task: std::io::Result<std::fs::DirEntry>| {
            std::fs::read_to_string(task.unwrap().path().join("status")).unwrap()
        };
        let all: String = std::fs::read_dir(&tasks).unwrap().map(status).collect();
        all.lines().filter(|line| line.contains("ctxt_switches")).map(String::from).collect()
    };
    // The other game is the clock: it plays a whole round, at a pace made for people.
    let mut clock = Terminal::game(&home, "--o computer --x computer");
    clock.sees("X played");
    let (before, written) = (switches(), terminal.raw.len());
    clock.sees("The game has ended");
    assert_eq!(switches(), before);
    terminal.keys("e").finish();
    assert!(terminal.raw.len() - written < 64);
}
