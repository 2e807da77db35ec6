//! Why a move or an event was refused.

use serde::{Deserialize, Serialize};

use super::{Cell, Mark};

/// Why a mark could not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell holds a mark already.
    #[error("{cell} is taken by {by}")]
    #[non_exhaustive]
    Occupied {
        /// The cell that was asked for.
        cell: Cell,
        /// The mark on it.
        by: Mark,
    },
    /// The cell is off the board.
    #[error("{} go from 1 to {size}", if (1..=*size as i32).contains(&cell.row()) { "columns" } else { "rows" })]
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
    /// The input is neither a cell nor a command.
    #[serde(other)]
    Unreadable,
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
        }
    }
}
