//! Cutting the bytes from the terminal into keys, clicks and pastes.
//!
//! termion's reader panics on some sequences and waits for ever on a truncated one. So the
//! sequences are framed and read here, and it is given only whole characters.

use std::time::Duration;

use termion::event::{Event, Key, parse_event};

const ESC: u8 = 0x1b;
const PASTE_END: &[u8] = b"\x1b[201~";
/// No sequence that we read is longer.
const LONGEST: usize = 256;
const LONGEST_PASTE: usize = 1024 * 1024;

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

#[derive(Debug, Default)]
pub struct Framer {
    state: Parsing,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Parsing {
    #[default]
    Ground,
    /// Inside a UTF-8 character.
    Character,
    Escape,
    /// After `ESC [`.
    Sequence,
    /// After `ESC O`.
    Keypad,
    /// After `ESC [ M`: a click in the old form, as three bytes.
    OldMouse,
    /// Inside a reply such as `ESC ] … BEL`.
    Reply,
    /// Inside a paste, having matched this much of its end.
    Paste(usize),
}

impl Framer {
    /// How long to wait for the rest of what has begun.
    pub fn timeout(&self) -> Option<Duration> {
        match self.state {
            Parsing::Ground => None,
            Parsing::Paste(_) => Some(Duration::from_millis(500)),
            _ => Some(Duration::from_millis(50)),
        }
    }

    /// Gives up waiting. A lone escape byte was the Esc key.
    pub fn time_out(&mut self) -> Option<TtyInput> {
        let input = (self.state == Parsing::Escape).then_some(TtyInput::Key(Key::Esc));
        self.start(Parsing::Ground);
        input
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<TtyInput> {
        let mut inputs = Vec::new();
        for &byte in bytes {
            self.push(byte, &mut inputs);
        }
        inputs
    }

    fn push(&mut self, byte: u8, inputs: &mut Vec<TtyInput>) {
        match (self.state, byte) {
            (Parsing::Paste(matched), _) => self.paste(matched, byte, inputs),
            (Parsing::Ground, ESC) => self.start(Parsing::Escape),
            (Parsing::Ground, _) | (Parsing::Character, 0x80..=0xbf) => {
                inputs.extend(self.character(byte))
            }
            (Parsing::Escape, b'[') => self.start(Parsing::Sequence),
            (Parsing::Escape, b'O') => self.start(Parsing::Keypad),
            (Parsing::Escape, b']' | b'P' | b'_' | b'^') => self.start(Parsing::Reply),
            // A key with Alt, or the end of a reply.
            (Parsing::Escape, b'\t' | b'\r' | 0x20..) => self.start(Parsing::Ground),
            (Parsing::Keypad, 0x30..=0x3f) => {}
            (Parsing::Keypad, 0x40..=0x7e) => {
                inputs.extend(keypad(byte));
                self.start(Parsing::Ground);
            }
            (Parsing::Sequence, b'M') if self.bytes.is_empty() => self.start(Parsing::OldMouse),
            // The Linux console's function keys are `ESC [ [ A` and so on.
            (Parsing::Sequence, b'[') if self.bytes.is_empty() => self.keep(byte),
            (Parsing::Sequence, 0x20..=0x3f) => self.keep(byte),
            (Parsing::Sequence, b'~') if self.bytes == b"200" => self.start(Parsing::Paste(0)),
            (Parsing::Sequence, 0x40..=0x7e) => {
                inputs.extend(sequence(&String::from_utf8_lossy(&self.bytes), byte));
                self.start(Parsing::Ground);
            }
            (Parsing::OldMouse, 0x20..) => {
                self.keep(byte - 0x20);
                if let [button, x, y] = self.bytes[..] {
                    inputs.extend(mouse(button.into(), x.into(), y.into()));
                    self.start(Parsing::Ground);
                }
            }
            (Parsing::Reply, 0x07) => self.start(Parsing::Ground),
            (Parsing::Reply, 0x20..) => {}
            // The byte cannot go on with what has begun, so it begins something of its own.
            _ => {
                inputs.extend(self.time_out());
                self.push(byte, inputs);
            }
        }
    }

    fn start(&mut self, state: Parsing) {
        self.state = state;
        self.bytes.clear();
    }

    fn keep(&mut self, byte: u8) {
        let is_paste = matches!(self.state, Parsing::Paste(_));
        if self.bytes.len() < if is_paste { LONGEST_PASTE } else { LONGEST } {
            self.bytes.push(byte);
        }
    }

    fn character(&mut self, byte: u8) -> Option<TtyInput> {
        self.keep(byte);
        let event = match std::str::from_utf8(&self.bytes) {
            Err(error) if error.error_len().is_none() => {
                self.state = Parsing::Character;
                return None;
            }
            Err(_) => None,
            Ok(_) => parse_event(self.bytes[0], &mut self.bytes[1..].iter().copied().map(Ok)).ok(),
        };
        self.start(Parsing::Ground);
        if let Event::Key(key) = event? { Some(TtyInput::Key(key)) } else { None }
    }

    fn paste(&mut self, matched: usize, byte: u8, inputs: &mut Vec<TtyInput>) {
        let matched =
            if PASTE_END[matched] == byte { matched + 1 } else { usize::from(byte == ESC) };
        self.state = Parsing::Paste(matched);
        if matched == 0 {
            self.keep(byte);
        } else if matched == PASTE_END.len() {
            inputs.push(TtyInput::Paste(String::from_utf8_lossy(&self.bytes).into_owned()));
            self.start(Parsing::Ground);
        }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Bytes that are mostly pieces of real sequences.
    fn noise() -> impl Strategy<Value = Vec<u8>> {
        let pieces =
            ["\x1b", "\x1b[", "\x1bO", "\x1b]", "<", ";", "M", "~", "-1", "65536", "200", "丸"];
        let piece = proptest::sample::select(pieces.to_vec()).prop_map(|p| p.as_bytes().to_vec());
        let parts = prop_oneof![3 => piece, 1 => any::<u8>().prop_map(|byte| vec![byte])];
        proptest::collection::vec(parts, 0..400).prop_map(|parts| parts.concat())
    }

    #[test]
    fn reads_each_form_of_key_and_click() {
        let bytes =
            "\x1b[A\x1bOB\x1b[1;5C\x1b[<0;7;3M\x1b[<0;7;3m\x1b[M !\"丸\x1b\x1b[D".as_bytes();
        let arrows = [Key::Up, Key::Down, Key::Right].map(TtyInput::Key);
        let clicks = [TtyInput::Click(6, 2), TtyInput::Click(0, 1)];
        let others = [Key::Char('丸'), Key::Esc, Key::Left].map(TtyInput::Key);
        let expected = [&arrows[..], &clicks, &others].concat();
        assert_eq!(Framer::default().feed(bytes), expected);
    }

    #[test]
    fn the_keypad_counts_and_alt_keys_do_not() {
        let keys = [Key::Char('5'), Key::Char('\n'), Key::Char('1')].map(TtyInput::Key);
        assert_eq!(Framer::default().feed("\x1bOu\x1bOM\x1be\x1bé\x1b\r1".as_bytes()), keys);
    }

    #[test]
    fn a_bad_byte_eats_no_key() {
        let keys = [Key::Char('a'), Key::Char('b'), Key::Ctrl('c')].map(TtyInput::Key);
        assert_eq!(Framer::default().feed(b"\xf0a\xffb\x1b[1;\x03"), keys);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn after_any_bytes_and_a_pause_a_key_is_a_key(bytes in noise()) {
            let mut framer = Framer::default();
            framer.feed(&bytes);
            prop_assert!(framer.bytes.len() <= LONGEST || matches!(framer.state, Parsing::Paste(_)));
            if framer.timeout().is_some() {
                framer.time_out();
            }
            prop_assert_eq!(framer.feed(b"e"), [TtyInput::Key(Key::Char('e'))]);
        }

        #[test]
        fn outside_a_paste_ctrl_c_needs_no_pause(bytes in noise()) {
            let mut framer = Framer::default();
            framer.feed(&bytes);
            prop_assume!(!matches!(framer.state, Parsing::Paste(_)));
            prop_assert_eq!(framer.feed(b"\x03").pop(), Some(TtyInput::Key(Key::Ctrl('c'))));
        }

        #[test]
        fn a_paste_is_one_input_whatever_it_holds(bytes in noise()) {
            let pasted = [b"\x1b[200~", &bytes[..], PASTE_END].concat();
            let inputs = Framer::default().feed(&pasted);
            prop_assert!(matches!(inputs[..], [TtyInput::Paste(_)]));
        }
    }
}
