//! What the engine says of a position, as events carry it.

use serde::{Deserialize, Serialize};

use super::wire::{pairs, row_column};
use super::{Cell, Chance, Mark, Setup, Value};

/// The best moves of a position, as far as they are known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. There are none once the game is over.
    pub lines: Vec<Candidate>,
    /// How many positions were looked at.
    pub nodes: u64,
}

/// A move, and what comes of it for the side that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Where to play.
    #[serde(flatten, with = "row_column")]
    pub cell: Cell,
    /// The proved result of playing there, or `Unknown`.
    pub value: Value,
    /// For a proved win or loss, the most moves that the winner needs.
    pub wins_in: Option<u32>,
    /// The expected score: exact if the result is proved, and otherwise estimated.
    pub chance: Chance,
    /// The move itself and both sides' play after it. For a proved win or loss it runs to the
    /// winning mark, against the stiffest defence that was found.
    #[serde(with = "pairs")]
    pub line: Vec<Cell>,
}

/// Why a hint names its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grounds {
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
pub enum Direction {
    /// Across.
    Row,
    /// Down.
    Column,
    /// Either way aslant.
    Diagonal,
}

impl Grounds {
    /// Such as "blocks X's row and keeps the draw", in the tokens of `setup`. What is not
    /// proved ends in "(estimated)". The wording may change.
    pub fn describe(&self, setup: &Setup) -> String {
        let other = setup.token(!self.mark);
        let effect = self.effect.map(|effect| effect.describe(other));
        let outlook = match (self.value, self.wins_in, self.chance) {
            (Value::Win, Some(1), _) => return "wins in 1".to_owned(),
            (Value::Win, Some(moves), _) => format!("wins in {moves}"),
            (Value::Loss, Some(moves), _) => {
                let effect = effect.as_deref().unwrap_or("plays on");
                return format!("{effect}, but {other} wins in {moves}");
            }
            (Value::Draw, ..) => "keeps the draw".to_owned(),
            (.., Chance::SEEN_TO_WIN) => "looks winning (estimated)".to_owned(),
            (.., chance) if !chance == Chance::SEEN_TO_WIN => {
                "looks the longest defence (estimated)".to_owned()
            }
            _ => "looks best (estimated)".to_owned(),
        };
        effect.map(|effect| effect + " and ").unwrap_or_default() + &outlook
    }
}

impl Effect {
    fn describe(self, other: &str) -> String {
        let name = |direction| match direction {
            Direction::Row => "row",
            Direction::Column => "column",
            Direction::Diagonal => "diagonal",
        };
        match self {
            Effect::Blocks(line) => format!("blocks {other}'s {}", name(line)),
            Effect::Threatens(1) => "makes a threat".to_owned(),
            Effect::Threatens(2) => "makes two threats".to_owned(),
            Effect::Threatens(threats) => format!("makes {threats} threats"),
            Effect::BreaksUp(line) => format!("breaks up {other}'s {}", name(line)),
        }
    }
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
