//! What the engine says of moves, as events carry it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::wire::row_column;
use super::{Cell, Mark, Value};

/// What one move did to the result. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct Verdict {
    /// The move's place in the game, from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// Who moved.
    pub mark: Mark,
    /// Where.
    #[serde(flatten, with = "row_column")]
    pub cell: Cell,
    /// The result that the mover could force before the move.
    pub before: Value,
    /// The result that the mover can force after it.
    pub after: Value,
    /// True if both values are proved. Otherwise at least one is an estimate: `Win` or `Loss`
    /// where the search thinks so, or else `Unknown`.
    pub proved: bool,
    /// If the move was a mistake, one that kept the result.
    #[serde(deserialize_with = "optional")]
    pub better: Option<Cell>,
}

#[derive(Serialize, Deserialize)]
struct Place(#[serde(with = "row_column")] Cell);

fn optional<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Cell>, D::Error> {
    Ok(Option::deserialize(from)?.map(|Place(cell)| cell))
}

/// The fields, and the sentence as `message`.
impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let fields = serde_json::json!({
            "move": self.number, "mark": self.mark,
            "row": self.cell.row(), "column": self.cell.column(),
            "before": self.before, "after": self.after, "proved": self.proved,
            "better": self.better.map(Place), "message": self.to_string(),
        });
        fields.serialize(to)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let noun = |value| match value {
            Value::Win => "a win",
            Value::Draw => "a draw",
            Value::Loss => "a loss",
            Value::Unknown => "an open game",
        };
        write!(f, "move {}, {} at {}, ", self.number, self.mark, self.cell)?;
        match (self.better, self.after) {
            (Some(better), after) => {
                let kept = if self.before == Value::Win { "won" } else { "held" };
                write!(f, "turned {} into {}; {better} {kept}", noun(self.before), noun(after))?;
            }
            (None, Value::Win) => f.write_str("kept the win")?,
            (None, Value::Draw) => f.write_str("kept the draw")?,
            (None, Value::Loss) => f.write_str("was lost already")?,
            (None, Value::Unknown) => f.write_str("kept the game open")?,
        }
        if self.proved { Ok(()) } else { f.write_str(" (estimated)") }
    }
}
