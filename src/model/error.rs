//! Why a move or an event was refused.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use super::{Ask, Cell, Foul, Mark};

/// Why a mark could not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The cell holds a mark already.
    #[non_exhaustive]
    Occupied {
        /// The cell that was asked for.
        cell: Cell,
        /// The mark on it.
        by: Mark,
    },
    /// The cell is off the board.
    #[non_exhaustive]
    OutOfBounds {
        /// The cell that was asked for.
        cell: Cell,
        /// The size of the board.
        size: usize,
    },
    /// The round has been won or drawn.
    RoundOver,
    /// Renju forbids the cell to Black.
    #[non_exhaustive]
    Forbidden {
        /// The cell that was asked for.
        cell: Cell,
        /// What a mark on it would make.
        foul: Foul,
    },
    /// The opening rule does not allow it at this step.
    #[non_exhaustive]
    Opening {
        /// The cell that was asked for, if any was.
        cell: Option<Cell>,
        /// What is wrong.
        fault: OpeningFault,
    },
}

/// How a step breaks the opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningFault {
    /// The stone is outside the central square of this side.
    Outside(usize),
    /// The cell is on offer already.
    Offered,
    /// The offer is a mirror image of this one.
    Mirrors(Cell),
    /// The cell that was picked is not on offer.
    NotOffered,
    /// It is no answer to what the step asks.
    Asks(Ask),
}

/// The kind of fault in a rejected move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    Forbidden,
    /// The opening rule does not allow it at this step.
    Opening,
    /// The game has moved on since its sender last saw it.
    Stale,
    /// The input is neither a cell nor a command.
    #[serde(other)]
    Unreadable,
}

/// An event that cannot follow from the state of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EventError(pub(crate) String);

impl MoveError {
    /// The kind of fault, as [`Event::MoveRejected`](super::Event::MoveRejected) gives it.
    pub fn reason(self) -> Reason {
        match self {
            MoveError::Occupied { .. } => Reason::Occupied,
            MoveError::OutOfBounds { .. } => Reason::OutOfBounds,
            MoveError::RoundOver => Reason::RoundOver,
            MoveError::Forbidden { .. } => Reason::Forbidden,
            MoveError::Opening { .. } => Reason::Opening,
        }
    }

    /// The cell that was asked for, unless the round is over.
    pub fn cell(self) -> Option<Cell> {
        match self {
            MoveError::Occupied { cell, .. }
            | MoveError::OutOfBounds { cell, .. }
            | MoveError::Forbidden { cell, .. } => Some(cell),
            MoveError::Opening { cell, .. } => cell,
            MoveError::RoundOver => None,
        }
    }

    /// The foul, if the cell is forbidden.
    pub fn foul(self) -> Option<Foul> {
        if let MoveError::Forbidden { foul, .. } = self { Some(foul) } else { None }
    }

    /// The message, with these names for a cell, for the side that holds it and for the columns.
    pub(crate) fn sentence(
        self,
        name: impl Fn(Cell) -> String,
        holder: &str,
        columns: &str,
    ) -> String {
        let cell = self.cell().map(&name).unwrap_or_default();
        match self {
            MoveError::Occupied { .. } => format!("{cell} is taken by {holder}"),
            MoveError::Forbidden { foul, .. } => {
                format!("{cell} is forbidden: {foul} ({})", foul.meaning())
            }
            MoveError::OutOfBounds { cell, size } if (1..=size as i32).contains(&cell.row()) => {
                format!("columns go from {columns}")
            }
            MoveError::OutOfBounds { size, .. } => format!("rows go from 1 to {size}"),
            MoveError::RoundOver => "the round is over".to_owned(),
            MoveError::Opening { fault, .. } => match fault {
                OpeningFault::Outside(1) => "the first stone goes on the centre".to_owned(),
                OpeningFault::Outside(n) => format!("{cell} is outside the central {n}×{n}"),
                OpeningFault::Offered => format!("{cell} is on offer already"),
                OpeningFault::Mirrors(twin) => {
                    format!("{cell} mirrors the offer {}: both make the same shape", name(twin))
                }
                OpeningFault::NotOffered => format!("{cell} is not one of the offers"),
                OpeningFault::Asks(Ask::Choose { .. }) => {
                    "choose one of this step's options".to_owned()
                }
                OpeningFault::Asks(Ask::Declare { most }) => {
                    format!("declare a number from 1 to {most}")
                }
                OpeningFault::Asks(_) => "this step asks for a cell".to_owned(),
            },
        }
    }
}

impl Display for MoveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell: Cell| cell.to_string();
        f.write_str(&match self {
            MoveError::Occupied { by, .. } => self.sentence(name, &by.to_string(), ""),
            MoveError::OutOfBounds { size, .. } => self.sentence(name, "", &format!("1 to {size}")),
            _ => self.sentence(name, "", ""),
        })
    }
}
