//! The thread that reads keys, clicks and pastes, and waits for the window to change.
//!
//! termion's reader panics on some sequences and waits for ever on a truncated one. So the
//! sequences are read here, and it is given only characters. A byte that cannot go on with
//! what has begun is left to begin something of its own.

use std::io::{self, BufRead, BufReader};
use std::iter::from_fn;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use rustix::event::Timespec;
use rustix::stdio::stdin;
use signal_hook::consts::{SIGCONT, SIGWINCH};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;
use termion::event::{Event, Key, parse_event};

use crate::controller::Handle;
use crate::view::stdio::{Feed, Stdin, first_ready};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";
/// No sequence that we read is longer.
const LONGEST: usize = 256;
const LONGEST_PASTE: usize = 1024 * 1024;
/// How long to wait for the next byte of a sequence, and of a paste.
const PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 50_000_000 };
const PASTE_PAUSE: Timespec = Timespec { tv_sec: 0, tv_nsec: 500_000_000 };

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TtyInput {
    Key(Key),
    /// A column and a row of the window, from 0.
    Click(u16, u16),
    Paste(String),
    /// The window changed its size, or the process was continued.
    Refresh,
    Closed,
}

struct Reader {
    bytes: BufReader<Stdin>,
    /// Those after which the screen must be painted afresh.
    signals: SignalDelivery<UnixStream, SignalOnly>,
}

pub fn spawn(handle: Handle) -> io::Result<Feed<TtyInput>> {
    let (socket, writer) = UnixStream::pair()?;
    let signals = SignalDelivery::with_pipe(socket, writer, SignalOnly, [SIGWINCH, SIGCONT])?;
    Feed::spawn(handle, move |stdin, deliver| {
        let mut reader = Reader { bytes: BufReader::new(stdin), signals };
        _ = from_fn(|| reader.next()).chain([TtyInput::Closed]).all(deliver);
    })
}

impl Reader {
    /// Sleeps until something comes in; `None` once nothing more will.
    fn next(&mut self) -> Option<TtyInput> {
        loop {
            let all = [self.signals.get_read().as_fd(), stdin(), self.bytes.get_ref().stop.as_fd()];
            if self.bytes.buffer().is_empty() && first_ready(&all, None).ok()? == Some(0) {
                self.signals.pending().for_each(drop);
                return Some(TtyInput::Refresh);
            }
            let first = *self.bytes.fill_buf().ok()?.first()?;
            self.bytes.consume(1);
            let input = if first == ESC { self.escape() } else { self.character(first) };
            if input.is_some() {
                return input;
            }
        }
    }

    /// Takes the next byte, if it comes in time and `fits`.
    fn take(&mut self, timeout: Timespec, fits: fn(&u8) -> bool) -> Option<u8> {
        if self.bytes.buffer().is_empty() {
            first_ready(&[stdin()], Some(&timeout)).ok()??;
        }
        let byte = self.bytes.fill_buf().ok()?.first().copied().filter(fits)?;
        self.bytes.consume(1);
        Some(byte)
    }

    /// The bytes that follow without a pause, as far as they fit.
    fn run(&mut self, fits: fn(&u8) -> bool) -> impl Iterator<Item = u8> {
        from_fn(move || self.take(PAUSE, fits))
    }

    fn character(&mut self, first: u8) -> Option<TtyInput> {
        let mut rest = self.run(|byte| matches!(byte, 0x80..=0xbf)).map(Ok);
        let Event::Key(key) = parse_event(first, &mut rest).ok()? else { return None };
        Some(TtyInput::Key(key))
    }

    fn escape(&mut self) -> Option<TtyInput> {
        match self.take(PAUSE, |byte| matches!(byte, b'\t' | b'\r' | 0x20..)) {
            None => Some(TtyInput::Key(Key::Esc)),
            Some(b'O') => keypad(self.parameters()?.1),
            Some(b'[') => self.control_sequence(),
            // A reply, such as `ESC ] … BEL`.
            Some(b']' | b'P' | b'_' | b'^') => {
                _ = self.run(|byte| matches!(*byte, BELL | 0x20..)).any(|byte| byte == BELL);
                None
            }
            // A key with Alt, or the end of a reply.
            Some(_) => None,
        }
    }

    fn control_sequence(&mut self) -> Option<TtyInput> {
        let (parameters, last) = self.parameters()?;
        match (parameters.as_str(), last) {
            ("200", b'~') => self.paste(),
            // A click in the old form, as three bytes.
            ("", b'M') => {
                let mut report = self.run(|&byte| byte >= 0x20).map(|byte| u16::from(byte - 0x20));
                mouse(report.next()?, report.next()?, report.next()?)
            }
            // The Linux console's function keys are `ESC [ [ A` and so on.
            ("", b'[') => self.parameters().and(None),
            _ => sequence(&parameters, last),
        }
    }

    /// A sequence's parameters, and the byte that ends it.
    fn parameters(&mut self) -> Option<(String, u8)> {
        let mut parameters = String::new();
        loop {
            match self.take(PAUSE, |byte| matches!(byte, 0x20..=0x7e))? {
                last @ 0x40.. => return Some((parameters, last)),
                byte if parameters.len() < LONGEST => parameters.push(byte.into()),
                _ => {}
            }
        }
    }

    fn paste(&mut self) -> Option<TtyInput> {
        let (mut text, mut matched) = (Vec::new(), 0);
        while matched < PASTE_END.len() {
            let byte = self.take(PASTE_PAUSE, |_| true)?;
            matched = if PASTE_END[matched] == byte { matched + 1 } else { (byte == ESC).into() };
            if matched == 0 && text.len() < LONGEST_PASTE {
                text.push(byte);
            }
        }
        Some(TtyInput::Paste(String::from_utf8_lossy(&text).into_owned()))
    }
}

fn keypad(last: u8) -> Option<TtyInput> {
    match last {
        b'M' => Some(TtyInput::Key(Key::Char('\n'))),
        b'p'..=b'y' => Some(TtyInput::Key(Key::Char(char::from(last - b'p' + b'0')))),
        _ => sequence("", last),
    }
}

fn sequence(parameters: &str, last: u8) -> Option<TtyInput> {
    if let Some(report) = parameters.strip_prefix('<') {
        let numbers: Option<Vec<u16>> = report.split(';').map(|n| n.parse().ok()).collect();
        let (&[button, x, y], b'M') = (&numbers?[..], last) else { return None };
        return mouse(button, x, y);
    }
    // Modifiers, after the `;`, make no difference.
    let key = match (parameters.split(';').next()?, last) {
        ("" | "1", b'A') => Key::Up,
        ("" | "1", b'B') => Key::Down,
        ("" | "1", b'C') => Key::Right,
        ("" | "1", b'D') => Key::Left,
        ("" | "1", b'H') | ("1" | "7", b'~') => Key::Home,
        ("" | "1", b'F') | ("4" | "8", b'~') => Key::End,
        ("", b'Z') => Key::BackTab,
        ("3", b'~') => Key::Delete,
        ("5", b'~') => Key::PageUp,
        ("6", b'~') => Key::PageDown,
        _ => return None,
    };
    Some(TtyInput::Key(key))
}

/// The terminal counts from 1, though some report 0 at the edge.
fn mouse(button: u16, x: u16, y: u16) -> Option<TtyInput> {
    const MODIFIERS: u16 = 0b11100;
    match button & !MODIFIERS {
        0 => Some(TtyInput::Click(x.checked_sub(1)?, y.checked_sub(1)?)),
        64 => Some(TtyInput::Key(Key::Up)),
        65 => Some(TtyInput::Key(Key::Down)),
        _ => None,
    }
}
