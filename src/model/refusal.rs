//! Why a move was refused.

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
