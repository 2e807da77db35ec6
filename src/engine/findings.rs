//! What the engine says of a position.

use serde::{Deserialize, Serialize};

use super::Chance;
use crate::model::{Cell, Mark, RowColumn, Value};

/// The best moves of a position, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Analysis {
    /// Best first. There are none once the game is over.
    pub lines: Vec<Candidate>,
    /// How many positions were looked at.
    pub nodes: u64,
}

/// A move, and what comes of it for the side that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Candidate {
    /// Where to play.
    #[serde(flatten, with = "RowColumn")]
    pub cell: Cell,
    /// The proved result of playing there, or `Unknown`.
    pub value: Value,
    /// For a proved win or loss, the most moves that the winner needs.
    pub wins_in: Option<u32>,
    /// The expected score: exact if the result is proved, and otherwise estimated.
    pub chance: Chance,
    /// The move itself and both sides' play after it. For a proved win or loss it runs to the
    /// winning mark, against the stiffest defence that was found.
    pub line: Vec<Cell>,
}

/// Why a hint names its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct HintReason {
    /// The side that is to play it.
    pub mark: Mark,
    /// What it plainly does, if anything.
    pub effect: Option<Effect>,
    /// As in [`Candidate`].
    pub value: Value,
    /// As in [`Candidate`].
    pub wins_in: Option<u32>,
    /// As in [`Candidate`].
    pub chance: Chance,
}

/// What a move does that takes no search to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Effect {
    /// It takes the last cell of one of the other side's lines.
    Blocks(Direction),
    /// It leaves that many cells on which to win next.
    Threatens(usize),
    /// It takes one of the last two cells of one of the other side's lines.
    BreaksUp(Direction),
}

/// The way that a line runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Direction {
    /// Across.
    Row,
    /// Down.
    Column,
    /// Either way aslant.
    Diagonal,
}
