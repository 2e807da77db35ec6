//! Why a move or an event was refused.

use serde::{Deserialize, Serialize};

use super::{Ask, Cell, Foul, Mark};

/// Why a mark could not be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[error("{}", self.sentence(|cell| cell.to_string(), |mark| mark.to_string(), |j| (j + 1).to_string()))]
pub enum MoveError {
    /// The cell holds that mark already.
    Occupied(Cell, Mark),
    /// The cell is off a board of that size.
    OutOfBounds(Cell, usize),
    /// The round has been won or drawn.
    RoundOver,
    /// Renju forbids the cell to Black.
    Forbidden(Cell, Foul),
    /// The opening rule does not allow it at this step.
    Opening(OpeningFault),
}

/// How a step breaks the opening rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OpeningFault {
    /// The stone is outside the central square of this side.
    Outside(Cell, usize),
    /// The cell is on offer already.
    Offered(Cell),
    /// The first cell is a mirror image of the second, which is on offer.
    Mirrors(Cell, Cell),
    /// The cell that was picked is not on offer.
    NotOffered(Cell),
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
            MoveError::Occupied(..) => Reason::Occupied,
            MoveError::OutOfBounds(..) => Reason::OutOfBounds,
            MoveError::RoundOver => Reason::RoundOver,
            MoveError::Forbidden(..) => Reason::Forbidden,
            MoveError::Opening(..) => Reason::Opening,
        }
    }

    /// The foul, if the cell is forbidden.
    pub fn foul(self) -> Option<Foul> {
        if let MoveError::Forbidden(_, foul) = self { Some(foul) } else { None }
    }

    pub(crate) fn sentence(
        self,
        name: impl Fn(Cell) -> String,
        side: impl Fn(Mark) -> String,
        column: impl Fn(i32) -> String,
    ) -> String {
        use OpeningFault::{Asks, Mirrors, NotOffered, Offered, Outside};
        match self {
            MoveError::Occupied(cell, by) => format!("{} is taken by {}", name(cell), side(by)),
            MoveError::Forbidden(cell, foul) => {
                format!("{} is forbidden: {foul} ({})", name(cell), foul.meaning())
            }
            MoveError::OutOfBounds(cell, size) if (0..size as i32).contains(&cell.i()) => {
                format!("columns go from {} to {}", column(0), column(size as i32 - 1))
            }
            MoveError::OutOfBounds(_, size) => format!("rows go from 1 to {size}"),
            MoveError::RoundOver => "the round is over".to_owned(),
            MoveError::Opening(fault) => match fault {
                Outside(_, 1) => "the first stone goes on the centre".to_owned(),
                Outside(cell, n) => format!("{} is outside the central {n}×{n}", name(cell)),
                Offered(cell) => format!("{} is on offer already", name(cell)),
                Mirrors(cell, twin) => {
                    let [cell, twin] = [cell, twin].map(name);
                    format!("{cell} mirrors the offer {twin}: both make the same shape")
                }
                NotOffered(cell) => format!("{} is not one of the offers", name(cell)),
                Asks(Ask::Choose { .. }) => "choose one of this step's options".to_owned(),
                Asks(Ask::Declare { most }) => format!("declare a number from 1 to {most}"),
                Asks(_) => "this step asks for a cell".to_owned(),
            },
        }
    }
}
