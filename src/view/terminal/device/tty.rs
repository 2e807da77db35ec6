//! Taking the terminal over, and giving it back.
//!
//! The state is global, as the terminal is, so that a panic hook or a signal's thread can
//! give it back too.

use std::io::{self, Stdout};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::process::{Signal, getpgrp, kill_current_process_group};
use rustix::termios::tcgetpgrp;
use termion::raw::{IntoRawMode, RawTerminal};
use termion::screen::{ToAlternateScreen, ToMainScreen};
use termion::{clear, cursor, style};

use crate::view::words::print;

/// Clicks, their long form, bracketed paste, and no wrapping at the right edge.
const MODES_ON: &str = "\x1b[?1000h\x1b[?1006h\x1b[?2004h\x1b[?7l";
const MODES_OFF: &str = "\x1b[?7h\x1b[?2004l\x1b[?1006l\x1b[?1000l";

static TTY: Mutex<Tty> = Mutex::new(Tty { raw: None, abandoned: false });

struct Tty {
    /// Holds the settings to go back to.
    raw: Option<RawTerminal<Stdout>>,
    abandoned: bool,
}

fn tty() -> MutexGuard<'static, Tty> {
    TTY.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the terminal, or sets its modes again after a shell has had it, and clears it.
pub fn enter() -> io::Result<()> {
    wait_for_foreground();
    let mut tty = tty();
    match &tty.raw {
        _ if tty.abandoned => return Ok(()),
        Some(raw) => drop(raw.activate_raw_mode()),
        None => {
            tty.raw = Some(io::stdout().into_raw_mode()?);
            print(&ToAlternateScreen.to_string())?;
        }
    }
    print(&format!("{MODES_ON}{}{}{}", cursor::Hide, style::Reset, clear::All))
}

/// Stops until `fg`, as touching the terminal would. The pause before each stop is the time
/// in which `kill %1`, which continues a stopped job, can take effect.
fn wait_for_foreground() {
    let must_wait =
        || tcgetpgrp(io::stdout()).is_ok_and(|owner| owner != getpgrp()) && !tty().abandoned;
    while must_wait() {
        thread::sleep(Duration::from_millis(250));
        if must_wait() {
            let _ = kill_current_process_group(Signal::TTOU);
        }
    }
}

/// Gives the terminal back. It can be called twice, and after the window has closed.
pub fn leave() {
    let mut tty = tty();
    if let Some(_settings) = tty.raw.take() {
        let _ = print(&format!("{MODES_OFF}{}{}{ToMainScreen}", style::Reset, cursor::Show));
    }
}

/// Leaves for good, so that no other thread paints over what is printed next.
pub fn abandon() {
    tty().abandoned = true;
    leave();
}

pub fn write(text: &str) -> io::Result<()> {
    let tty = tty();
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
