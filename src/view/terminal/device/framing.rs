//! Cutting the bytes from the terminal into keys, clicks and pastes.
//!
//! termion's reader panics on some sequences and waits for ever on a truncated one. So the
//! sequences are framed and read here, and it is given only whole characters.

use std::time::Duration;

use termion::event::{Event, Key, parse_event};

use super::Input;

const ESC: u8 = 0x1b;
const PASTE_END: &[u8] = b"\x1b[201~";
/// No sequence that we read is longer, and no field holds more of a paste.
const LONGEST: usize = 256;
/// How long a letter waits for the digit that would make it a cell.
const PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub struct Framer {
    state: State,
    bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// After a letter.
    Letter,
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
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Ground => None,
            State::Letter => Some(PAUSE),
            State::Paste(_) => Some(Duration::from_millis(500)),
            _ => Some(Duration::from_millis(50)),
        }
    }

    /// Gives up waiting. A lone escape byte was the Esc key.
    pub fn time_out(&mut self) -> Option<Input> {
        let input = match self.state {
            State::Escape => Some(Input::Key(Key::Esc)),
            State::Letter => Some(Input::Pause),
            _ => None,
        };
        self.start(State::Ground);
        input
    }

    pub fn push(&mut self, byte: u8, inputs: &mut Vec<Input>) {
        match (self.state, byte) {
            (State::Paste(matched), _) => self.paste(matched, byte, inputs),
            (State::Ground | State::Letter, ESC) => self.start(State::Escape),
            (State::Ground | State::Letter, _) | (State::Character, 0x80..=0xbf) => {
                inputs.extend(self.character(byte))
            }
            (State::Escape, b'[') => self.start(State::Sequence),
            (State::Escape, b'O') => self.start(State::Keypad),
            (State::Escape, b']' | b'P' | b'_' | b'^') => self.start(State::Reply),
            // A key with Alt, or the end of a reply.
            (State::Escape, b'\t' | b'\r' | 0x20..) => self.start(State::Ground),
            (State::Keypad, 0x30..=0x3f) => {}
            (State::Keypad, 0x40..=0x7e) => {
                inputs.extend(keypad(byte));
                self.start(State::Ground);
            }
            (State::Sequence, b'M') if self.bytes.is_empty() => self.start(State::OldMouse),
            // The Linux console's function keys are `ESC [ [ A` and so on.
            (State::Sequence, b'[') if self.bytes.is_empty() => self.keep(byte),
            (State::Sequence, 0x20..=0x3f) => self.keep(byte),
            (State::Sequence, b'~') if self.bytes == b"200" => self.start(State::Paste(0)),
            (State::Sequence, 0x40..=0x7e) => {
                inputs.extend(sequence(&String::from_utf8_lossy(&self.bytes), byte));
                self.start(State::Ground);
            }
            (State::OldMouse, 0x20..) => {
                self.keep(byte - 0x20);
                if let [button, x, y] = self.bytes[..] {
                    inputs.extend(mouse(button.into(), x.into(), y.into()));
                    self.start(State::Ground);
                }
            }
            (State::Reply, 0x07) => self.start(State::Ground),
            (State::Reply, 0x20..) => {}
            // The byte cannot go on with what has begun, so it begins something of its own.
            _ => {
                inputs.extend(self.time_out());
                self.push(byte, inputs);
            }
        }
    }

    fn start(&mut self, state: State) {
        self.state = state;
        self.bytes.clear();
    }

    fn keep(&mut self, byte: u8) {
        if self.bytes.len() < LONGEST {
            self.bytes.push(byte);
        }
    }

    fn character(&mut self, byte: u8) -> Option<Input> {
        self.keep(byte);
        let event = match std::str::from_utf8(&self.bytes) {
            Err(error) if error.error_len().is_none() => {
                self.state = State::Character;
                return None;
            }
            Err(_) => None,
            Ok(_) => parse_event(self.bytes[0], &mut self.bytes[1..].iter().copied().map(Ok)).ok(),
        };
        let is_letter = matches!(event, Some(Event::Key(Key::Char(c))) if c.is_ascii_alphabetic());
        self.start(if is_letter { State::Letter } else { State::Ground });
        if let Event::Key(key) = event? { Some(Input::Key(key)) } else { None }
    }

    fn paste(&mut self, matched: usize, byte: u8, inputs: &mut Vec<Input>) {
        let matched =
            if PASTE_END[matched] == byte { matched + 1 } else { usize::from(byte == ESC) };
        self.state = State::Paste(matched);
        if matched == 0 {
            self.keep(byte);
        } else if matched == PASTE_END.len() {
            inputs.push(Input::Paste(String::from_utf8_lossy(&self.bytes).into_owned()));
            self.start(State::Ground);
        }
    }
}

fn keypad(last: u8) -> Option<Input> {
    match last {
        b'M' => Some(Input::Key(Key::Char('\n'))),
        b'p'..=b'y' => Some(Input::Key(Key::Char(char::from(last - b'p' + b'0')))),
        _ => sequence("", last),
    }
}

fn sequence(parameters: &str, last: u8) -> Option<Input> {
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
    Some(Input::Key(key))
}

/// The terminal counts from 1, though some report 0 at the edge.
fn mouse(button: u16, x: u16, y: u16) -> Option<Input> {
    const MODIFIERS: u16 = 0b11100;
    match button & !MODIFIERS {
        0 => Some(Input::Click(x.checked_sub(1)?, y.checked_sub(1)?)),
        64 => Some(Input::Key(Key::Up)),
        65 => Some(Input::Key(Key::Down)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn feed(framer: &mut Framer, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        bytes.iter().for_each(|&byte| framer.push(byte, &mut inputs));
        inputs
    }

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
        let key = Input::Key;
        let expected = [
            key(Key::Up),
            key(Key::Down),
            key(Key::Right),
            Input::Click(6, 2),
            Input::Click(0, 1),
            key(Key::Char('丸')),
            key(Key::Esc),
            key(Key::Left),
        ];
        assert_eq!(feed(&mut Framer::default(), bytes), expected);
    }

    #[test]
    fn the_keypad_counts_and_alt_keys_do_not() {
        let keys = [Key::Char('5'), Key::Char('\n'), Key::Char('1')].map(Input::Key);
        assert_eq!(feed(&mut Framer::default(), "\x1bOu\x1bOM\x1be\x1bé\x1b\r1".as_bytes()), keys);
    }

    #[test]
    fn a_bad_byte_eats_no_key() {
        let keys = [Key::Char('a'), Key::Char('b'), Key::Ctrl('c')].map(Input::Key);
        assert_eq!(feed(&mut Framer::default(), b"\xf0a\xffb\x1b[1;\x03"), keys);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
        })]

        #[test]
        fn after_any_bytes_and_a_pause_a_key_is_a_key(bytes in noise()) {
            let mut framer = Framer::default();
            feed(&mut framer, &bytes);
            prop_assert!(framer.bytes.len() <= LONGEST);
            if framer.patience().is_some() {
                framer.time_out();
            }
            prop_assert_eq!(feed(&mut framer, b"e"), [Input::Key(Key::Char('e'))]);
        }

        #[test]
        fn outside_a_paste_ctrl_c_needs_no_pause(bytes in noise()) {
            let mut framer = Framer::default();
            feed(&mut framer, &bytes);
            prop_assume!(!matches!(framer.state, State::Paste(_)));
            prop_assert_eq!(feed(&mut framer, b"\x03").pop(), Some(Input::Key(Key::Ctrl('c'))));
        }

        #[test]
        fn a_paste_is_one_input_whatever_it_holds(bytes in noise()) {
            let pasted = [b"\x1b[200~", &bytes[..], PASTE_END].concat();
            let inputs = feed(&mut Framer::default(), &pasted);
            prop_assert!(matches!(inputs[..], [Input::Paste(_)]));
        }
    }
}
