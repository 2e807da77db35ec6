//! How a round ended or must end, and the tally of rounds.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Mark;

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an outcome must be O, X or draw")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Outcome {
    /// Nobody won.
    #[serde(rename = "draw")]
    Drawn,
    /// This mark won.
    #[serde(untagged)]
    Won(Mark),
}

/// What decided a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Termination {
    /// The board: a line or, for a draw, the lack of a move.
    #[default]
    Line,
    /// The loser gave up.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// Both sides agreed to a draw.
    Agreement,
    /// In a file, Black played a forbidden move.
    Foul,
    /// Only the file says so.
    File,
}

/// The rounds won by each side, and drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Score {
    o: u64,
    x: u64,
    draws: u64,
}

impl Score {
    /// The rounds that `mark` won.
    pub fn wins(self, mark: Mark) -> u64 {
        match mark {
            Mark::O => self.o,
            Mark::X => self.x,
        }
    }

    /// The rounds that nobody won.
    pub fn draws(self) -> u64 {
        self.draws
    }

    /// The rounds that were played to their end.
    pub fn rounds(self) -> u64 {
        self.o.saturating_add(self.x).saturating_add(self.draws)
    }

    /// The side that has won more rounds, if either has.
    pub fn leader(self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self.wins(mark) > self.wins(!mark))
    }

    /// This score with `change` more rounds that ended in `outcome`.
    pub(super) fn counting(mut self, outcome: Outcome, change: i64) -> Score {
        let count = match outcome {
            Outcome::Won(Mark::O) => &mut self.o,
            Outcome::Won(Mark::X) => &mut self.x,
            Outcome::Drawn => &mut self.draws,
        };
        *count = count.saturating_add_signed(change);
        self
    }
}

/// The result that one side can force. Anything but `Unknown` is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Value {
    /// It wins, whatever the other side does.
    Win,
    /// Neither side can force a win.
    Draw,
    /// It loses, unless the other side errs.
    Loss,
    /// Not proved.
    Unknown,
}

impl Value {
    /// The same result as the other side sees it.
    pub(crate) fn opposite(self) -> Value {
        match self {
            Value::Win => Value::Loss,
            Value::Loss => Value::Win,
            even => even,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Win => "win",
            Value::Draw => "draw",
            Value::Loss => "loss",
            Value::Unknown => "unknown",
        })
    }
}
