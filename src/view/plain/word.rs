//! The words that the plain view takes besides cells.

use crate::controller::{Command, Difficulty};
use crate::text::Line;

pub(super) const HELP: &str = "\
Type a cell to place your mark, or one of these:
  undo, redo   take a move back, or make it again
  hint         suggest a move
  new          start a new round
  easy, hard   play the computer on 3x3 or on 5x5
  p, stats     show the score
  e, q         exit";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Stats,
    Help,
    Command(Command),
}

impl Word {
    pub(super) fn of(line: &Line) -> Option<Word> {
        Some(Word::Command(match line.as_ref().ok()?.to_ascii_lowercase().as_str() {
            "p" | "stats" => return Some(Word::Stats),
            "help" | "?" => return Some(Word::Help),
            "e" | "q" | "quit" | "exit" => Command::Quit,
            "undo" => Command::Undo,
            "redo" => Command::Redo,
            "hint" => Command::Hint,
            "new" => Command::NewRound,
            "easy" => Command::Difficulty(Difficulty::Easy),
            "hard" => Command::Difficulty(Difficulty::Hard),
            _ => return None,
        }))
    }
}
