//! Why a move or an event was refused.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::{Cell, Foul, Mark, Notation, Rules};

/// Why a mark could not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell holds a mark already.
    #[error("{}", taken(cell, *by))]
    #[non_exhaustive]
    Occupied {
        /// The cell that was asked for.
        cell: Cell,
        /// The mark on it.
        by: Mark,
    },
    /// The cell is off the board.
    #[error("{} go from 1 to {size}", if has_row(*cell, *size) { "columns" } else { "rows" })]
    #[non_exhaustive]
    OutOfBounds {
        /// The cell that was asked for.
        cell: Cell,
        /// The size of the board.
        size: usize,
    },
    /// The round has been won or drawn.
    #[error("the round is over")]
    RoundOver,
    /// Renju forbids the cell to Black.
    #[error("{}", forbidden(cell, *foul))]
    #[non_exhaustive]
    Forbidden {
        /// The cell that was asked for.
        cell: Cell,
        /// What a mark on it would make.
        foul: Foul,
    },
}

/// The kind of fault in a rejected move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The cell holds a mark already.
    Occupied,
    /// The cell is off the board.
    OutOfBounds,
    /// The round has been won or drawn.
    RoundOver,
    /// The move is someone else's.
    NotYourTurn,
    /// Renju forbids the cell to Black.
    Forbidden = 5,
    /// The input is neither a cell nor a command.
    // Serde needs this one last, and a cast keeps its released number.
    #[serde(other)]
    Unreadable = 4,
}

/// An event that cannot follow from the state of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EventError(pub(super) String);

impl MoveError {
    /// The kind of fault, as [`Event::MoveRejected`](super::Event::MoveRejected) gives it.
    pub fn reason(self) -> Reason {
        match self {
            MoveError::Occupied { .. } => Reason::Occupied,
            MoveError::OutOfBounds { .. } => Reason::OutOfBounds,
            MoveError::RoundOver => Reason::RoundOver,
            MoveError::Forbidden { .. } => Reason::Forbidden,
        }
    }

    /// The cell that was asked for, unless the round is over.
    pub fn cell(self) -> Option<Cell> {
        match self {
            MoveError::Occupied { cell, .. }
            | MoveError::OutOfBounds { cell, .. }
            | MoveError::Forbidden { cell, .. } => Some(cell),
            MoveError::RoundOver => None,
        }
    }

    /// The foul, if the cell is forbidden.
    pub fn foul(self) -> Option<Foul> {
        if let MoveError::Forbidden { foul, .. } = self { Some(foul) } else { None }
    }

    /// The message, with letters for columns under [`Notation::Gomoku`].
    pub fn describe(self, notation: Notation, rules: Rules) -> String {
        if notation != Notation::Gomoku {
            return self.to_string();
        }
        let name = |cell| notation.name(cell, rules);
        match self {
            MoveError::Occupied { cell, by } => taken(name(cell), by),
            MoveError::Forbidden { cell, foul } => forbidden(name(cell), foul),
            MoveError::OutOfBounds { cell, size } if has_row(cell, size) => {
                format!("columns go from a to {}", notation.column_label(size as i32 - 1))
            }
            MoveError::OutOfBounds { .. } | MoveError::RoundOver => self.to_string(),
        }
    }
}

fn taken(cell: impl Display, by: Mark) -> String {
    format!("{cell} is taken by {by}")
}

fn forbidden(cell: impl Display, foul: Foul) -> String {
    format!("{cell} is forbidden: {foul} ({})", foul.meaning())
}

fn has_row(cell: Cell, size: usize) -> bool {
    (1..=size as i32).contains(&cell.row())
}
