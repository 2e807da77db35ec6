//! Taking the terminal over, and giving it back.
//!
//! The state is global, as the terminal is, so that a panic hook or a signal's thread can
//! give it back too.

use std::io::{self, Stdout};
use std::sync::Mutex;
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use termion::raw::{IntoRawMode, RawTerminal};
use termion::screen::{ToAlternateScreen, ToMainScreen};
use termion::{clear, cursor, style};

use super::look::Kind;
use crate::lock;
use crate::view::stdio::print;

/// Clicks, their long form, and bracketed paste.
const MODES_ON: &str = "\x1b[?1000h\x1b[?1006h\x1b[?2004h";
const MODES_OFF: &str = "\x1b[?2004l\x1b[?1006l\x1b[?1000l";
const WRAP_OFF: &str = "\x1b[?7l";
const WRAP_ON: &str = "\x1b[?7h";
/// A terminal stops the cursor at its last row.
const LAST_ROW: cursor::Goto = cursor::Goto(1, 999);

static TTY: Mutex<Tty> = Mutex::new(Tty { raw: None, abandoned: false });

struct Tty {
    /// Holds the settings to go back to.
    raw: Option<(RawTerminal<Stdout>, Kind)>,
    abandoned: bool,
}

/// Takes the terminal, or sets its modes again after a shell has had it, and clears it.
pub fn enter(kind: Kind) -> io::Result<()> {
    wait_for_foreground();
    let mut tty = lock(&TTY);
    if tty.abandoned {
        return Ok(());
    } else if let Some((raw, _)) = &tty.raw {
        let _ = raw.activate_raw_mode();
    } else {
        tty.raw = Some((io::stdout().into_raw_mode()?, kind));
        if kind == Kind::Xterm {
            print(ToAlternateScreen.to_string().as_str())?;
        }
    }
    let modes =
        if kind == Kind::Vt { String::new() } else { format!("{MODES_ON}{}", cursor::Hide) };
    print(&format!("{modes}{WRAP_OFF}{}{}", style::Reset, clear::All))
}

/// Stops the process while it is in the background. `kill %1` continues a stopped job to deliver
/// its signal, so each stop comes after a pause in which that signal can be handled.
fn wait_for_foreground() {
    let is_behind = || tcgetpgrp(io::stdout()).is_ok_and(|owner| owner != getpgrp());
    let must_wait = || is_behind() && !lock(&TTY).abandoned;
    while must_wait() {
        thread::sleep(Duration::from_millis(250));
        if must_wait() {
            let _ = kill_current_process_group(Signal::TTOU);
        }
    }
}

/// Gives the terminal back. It can be called twice, and after the window has closed.
pub fn leave() {
    let mut tty = lock(&TTY);
    if let Some((_settings, kind)) = tty.raw.take() {
        let modes =
            if kind == Kind::Vt { String::new() } else { format!("{MODES_OFF}{}", cursor::Show) };
        let screen = if kind == Kind::Xterm { ToMainScreen.to_string() } else { String::new() };
        // Where the picture stays, the shell's prompt comes below it.
        let _ = print(&format!("{modes}{WRAP_ON}{}{LAST_ROW}\r\n{screen}", style::Reset));
    }
}

/// Leaves for good, so that no other thread paints over what is printed next.
pub fn abandon() {
    lock(&TTY).abandoned = true;
    leave();
}

pub fn write(text: &str) -> io::Result<()> {
    let tty = lock(&TTY);
    if tty.raw.is_some() { print(text) } else { Ok(()) }
}

/// Does what Ctrl-Z does outside raw mode, and returns after `fg`.
pub fn suspend() {
    leave();
    // Not SIGSTOP: with no shell to continue us, the kernel drops this one and play goes on.
    let _ = kill_current_process_group(Signal::TSTP);
    // The stop reaches this thread a moment later, and must find the terminal still given back.
    thread::sleep(Duration::from_millis(100));
}
