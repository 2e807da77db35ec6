//! How the terminal's bytes become keys, clicks and pastes.

use fastrand::Rng;

use super::{HOME, start};
use crate::common::Home;
use crate::common::terminal::Terminal;

const CASES: usize = 256;
const PASTE: &[u8] = b"\x1b[200~";

/// Bytes that are mostly pieces of real sequences, with none of `except`.
fn noise(rng: &mut Rng, except: &[u8]) -> Vec<u8> {
    let pieces =
        ["\x1b", "\x1b[", "\x1bO", "\x1b]", "<", ";", "M", "~", "-1", "65536", "200", "丸"];
    let length = rng.usize(..400);
    let piece = |_| match rng.u8(..4) {
        0 => vec![rng.u8(..)],
        _ => rng.choice(pieces).unwrap().into(),
    };
    (0..length).flat_map(piece).filter(|byte| !except.contains(byte)).collect()
}

/// A game in a window so small that only the keys which exit, suspend and repaint count, and noise
/// that has none of them.
fn cramped(home: &Home, rng: &mut Rng) -> (Terminal, Vec<u8>) {
    let mut terminal = Terminal::shell(home, "exec tictactoe --size 3", (20, 5));
    terminal.sees("Window too small");
    (terminal, noise(rng, b"eqEQ\x03\x0c\x1a"))
}

#[test]
fn reads_each_form_of_key_and_click() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    let [(x, y), (old_x, old_y)] = ["7", "9"].map(|key| terminal.find(key)[0]);
    terminal.keys("\x1b[A\r").sees("O played 1:2");
    terminal.keys("\x1bOB\x1b[1;5C\r").sees("X played 2:3");
    terminal.keys(format!("\x1b[<0;{};{}m1", x + 1, y + 1)).sees("O played 1:1");
    terminal.keys(format!("\x1b[<0;{};{}M", x + 1, y + 1)).sees("X played 3:1");
    terminal.keys([0x1b, b'[', b'M', 32, old_x as u8 + 33, old_y as u8 + 33]).sees("O played 3:3");
    terminal.keys(":丸").sees("Cell: 丸").keys("\x1b\x1b[D\r").sees("X played 3:2");
    terminal.keys("\x1b").sees(HOME);
}

#[test]
fn the_keypad_counts_and_alt_keys_and_function_keys_do_not() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    terminal.keys("\x1bOu").sees("O played 2:2").keys("\x1bOM").sees("2:2 is taken");
    terminal.keys(":\x1be\x1bé\x1b\r\x1b[[A\x1b]0;title\x071").sees("Cell: 1");
}

#[test]
fn a_bad_byte_eats_no_key() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    terminal.keys(b":\xf0a\xffb").sees("Cell: ab");
    assert!(terminal.keys("\x1b[1;\x03").finish().success());
}

#[test]
fn only_the_start_of_an_endless_sequence_is_kept() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    let [short, long] = [("7", 200), ("9", 100_000)].map(|(key, width)| {
        let (x, y) = terminal.find(key)[0];
        format!("\x1b[<{};{};{}M", "0".repeat(width), x + 1, y + 1)
    });
    terminal.keys(short).sees("O played 3:1");
    terminal.keys(long + "5").sees("X played 2:2");
}

#[test]
fn after_any_bytes_and_a_pause_a_key_is_a_key() {
    let (home, mut rng) = (Home::new(), Rng::with_seed(1));
    for _ in 0..CASES {
        let (mut terminal, noise) = cramped(&home, &mut rng);
        // The repaint shows that the noise has been read, and a resize waits for its end.
        let before = terminal.raw.len();
        terminal
            .keys([b"\x0c", &noise[..]].concat())
            .until("a repaint", |it| it.raw.len() > before);
        assert!(terminal.resize(21, 5).sees("small").keys("e").finish().success());
    }
}

#[test]
fn outside_a_paste_ctrl_c_needs_no_pause() {
    let (home, mut rng) = (Home::new(), Rng::with_seed(2));
    for _ in 0..CASES {
        let (mut terminal, noise) = cramped(&home, &mut rng);
        if !noise.windows(PASTE.len()).any(|bytes| bytes == PASTE) {
            assert!(terminal.keys([&noise[..], b"\x03"].concat()).finish().success());
        }
    }
}

#[test]
fn a_paste_is_one_input_whatever_it_holds() {
    let (home, mut rng) = (Home::new(), Rng::with_seed(3));
    let mut terminal = start(&home, "");
    terminal.keys("5").sees("O played 2:2");
    for _ in 0..CASES {
        terminal.keys([PASTE, &noise(&mut rng, b""), b"\x1b[201~9"].concat()).sees("X played 3:3");
        terminal.keys("u").sees("O played 2:2");
    }
    terminal.keys(":\x1b[200~1:\r3\x1b[201~").sees("Cell: 1:3");
}
