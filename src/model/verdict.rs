//! What a review says of a move, as events carry it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::wire::{pairs, row_column};
use super::{Cell, Chance, Mark, Value};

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
    /// If the move was a mistake, one that kept the result or the chances.
    #[serde(deserialize_with = "optional")]
    pub better: Option<Cell>,
    /// The mover's expected score before the move.
    pub chance_before: Chance,
    /// The mover's expected score after it.
    pub chance: Chance,
    /// If the move was a mistake, the better one and the play after that.
    #[serde(with = "pairs")]
    pub line: Vec<Cell>,
    /// If the move was a mistake, the play that shows it, from the reply on.
    #[serde(with = "pairs")]
    pub refutation: Vec<Cell>,
}

impl Verdict {
    /// Of the mistakes that changed the result, or failing those of all, the one that gave away
    /// most, and the latest of those that gave away as much.
    pub fn turning_point<'a>(
        verdicts: impl IntoIterator<Item = &'a Verdict>,
    ) -> Option<&'a Verdict> {
        let mistakes = verdicts.into_iter().filter(|verdict| verdict.better.is_some());
        mistakes.max_by_key(|verdict| {
            (
                verdict.before != verdict.after,
                verdict.chance_before.above(verdict.chance),
                verdict.number,
            )
        })
    }

    /// The sentence, with `token` for the mover and each cell by its `name`.
    pub fn describe(&self, token: &str, name: impl Fn(Cell) -> String) -> String {
        let noun = |value| match value {
            Value::Win => "a win",
            Value::Draw => "a draw",
            Value::Loss => "a loss",
            Value::Unknown => "an open game",
        };
        let Verdict { number, before, after, chance_before, chance, .. } = *self;
        let deed = match (self.better.map(&name), after) {
            (Some(better), _) if before == after => {
                format!(
                    "let its chances fall from {chance_before} to {chance}; {better} was better"
                )
            }
            (Some(better), _) => {
                let kept = if before == Value::Win { "won" } else { "held" };
                format!("turned {} into {}; {better} {kept}", noun(before), noun(after))
            }
            (None, Value::Win) => "kept the win".to_owned(),
            (None, Value::Draw) => "kept the draw".to_owned(),
            (None, Value::Loss) => "was lost already".to_owned(),
            (None, Value::Unknown) => "kept the game open".to_owned(),
        };
        let doubt = if self.proved { "" } else { " (estimated)" };
        format!("move {number}, {token} at {}, {deed}{doubt}", name(self.cell))
    }
}

#[derive(Serialize)]
struct Line<'a>(#[serde(with = "pairs")] &'a [Cell]);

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
            "chance_before": self.chance_before, "chance": self.chance,
            "line": Line(&self.line), "refutation": Line(&self.refutation),
        });
        fields.serialize(to)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&self.mark.to_string(), |cell| cell.to_string()))
    }
}
