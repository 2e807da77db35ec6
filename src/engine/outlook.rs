//! How a position stands, by proof or by estimate.

use super::search::Estimate;
use super::{Candidate, Chance};
use crate::model::{Cell, Value};

/// How a position stands for the side to move, if it plays `line`.
#[derive(Clone, Debug)]
pub(super) struct Outlook {
    /// `Unknown` unless it is proved, or a review takes an estimate for a result.
    pub(super) value: Value,
    pub(super) chance: Chance,
    /// For a proof, the moves to the winning mark, or some that keep a draw. Empty once the game
    /// is over.
    pub(super) line: Vec<Cell>,
    pub(super) is_proved: bool,
    /// True if the line of a proof is known to be the best.
    pub(super) is_tight: bool,
    /// How deep the heuristic search went, or 0 if it did not run.
    pub(super) depth: u32,
}

impl Outlook {
    /// A `value` with its `line`. Any but `Unknown` has to be proved.
    pub(super) fn new(value: Value, line: Vec<Cell>) -> Outlook {
        let is_proved = value != Value::Unknown;
        Outlook { value, chance: worth(value), line, is_proved, is_tight: false, depth: 0 }
    }

    pub(super) fn estimated(Estimate { chance, line, depth, .. }: Estimate) -> Outlook {
        Outlook { chance, depth, ..Outlook::new(Value::Unknown, line) }
    }

    /// The move to play, unless the game is over.
    pub(super) fn best(&self) -> Option<Cell> {
        self.line.first().copied()
    }

    /// The most moves that the winner needs, if a game that is not over has a winner.
    pub(super) fn wins_in(&self) -> Option<u32> {
        let moves = self.line.len().div_ceil(2) as u32;
        (matches!(self.value, Value::Win | Value::Loss) && moves > 0).then_some(moves)
    }

    /// The outlook in the position before, in which `cell` was played.
    pub(super) fn before(&self, cell: Cell) -> Outlook {
        let line = [&[cell], &self.line[..]].concat();
        Outlook { value: self.value.opposite(), chance: !self.chance, line, ..*self }
    }

    /// The outlook in the position after the first move.
    pub(super) fn rest(&self) -> Outlook {
        let line = self.line.iter().skip(1).copied().collect();
        Outlook { value: self.value.opposite(), chance: !self.chance, line, ..*self }
    }

    /// Its first move, unless the game is over.
    pub(super) fn into_candidate(self) -> Option<Candidate> {
        let Outlook { value, chance, .. } = self;
        Some(Candidate {
            cell: self.best()?,
            value,
            wins_in: self.wins_in(),
            chance,
            line: self.line,
        })
    }
}

/// The score of a proved `value`.
pub(super) fn worth(value: Value) -> Chance {
    match value {
        Value::Win => Chance::WON,
        Value::Loss => Chance::LOST,
        Value::Draw | Value::Unknown => Chance::EVEN,
    }
}
