//! What a review says of a move.

use serde::{Deserialize, Serialize};

use super::Chance;
use crate::model::{Cell, Mark, OptionalRowColumn, RowColumn, Value};

/// What one move did to the result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Verdict {
    /// The move's place in the game, from 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// Who moved.
    pub mark: Mark,
    /// Where.
    #[serde(flatten, with = "RowColumn")]
    pub cell: Cell,
    /// The result that the mover could force before the move.
    pub before: Value,
    /// The result that the mover can force after it.
    pub after: Value,
    /// True if both values are proved. Otherwise at least one is an estimate: `Win` or `Loss`
    /// where the search thinks so, or else `Unknown`.
    pub proved: bool,
    /// If the move was a mistake, one that kept the result or the chances.
    #[serde(with = "OptionalRowColumn")]
    pub better: Option<Cell>,
    /// The mover's expected score before the move.
    pub chance_before: Chance,
    /// The mover's expected score after it.
    pub chance: Chance,
    /// If the move was a mistake, the better one and the play after that.
    pub line: Vec<Cell>,
    /// If the move was a mistake, the play that shows it, from the reply on.
    pub refutation: Vec<Cell>,
}

impl Verdict {
    /// The same move, as one that cost nothing.
    pub(crate) fn excused(self) -> Verdict {
        let (before, chance_before, (line, refutation)) =
            (self.after, self.chance, Default::default());
        Verdict { before, chance_before, better: None, line, refutation, ..self }
    }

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
}

/// How well one side played in a review.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Accuracy {
    /// The mean, over the moves that had anything to lose, of 100 for a move that costs nothing,
    /// halved for each 15 points of chance that it does.
    pub percent: u8,
    /// The moves that let a win go.
    pub missed_wins: usize,
    /// The other moves that lost.
    pub blunders: usize,
    /// The mistakes that did neither.
    pub mistakes: usize,
}

impl Accuracy {
    /// That of `mark`, by those of `verdicts` that are on its moves.
    pub fn of<'a>(mark: Mark, verdicts: impl IntoIterator<Item = &'a Verdict>) -> Accuracy {
        const HALVING_COST: f64 = 150.0;
        let (mut accuracy, mut sum, mut count) = (Accuracy::default(), 0.0, 0.0);
        for verdict in verdicts.into_iter().filter(|it| it.mark == mark && it.before != Value::Loss)
        {
            sum += (-f64::from(verdict.chance_before.above(verdict.chance)) / HALVING_COST).exp2();
            count += 1.0;
            match (verdict.better, verdict.before, verdict.after) {
                (None, ..) => {}
                (_, Value::Win, after) if after != Value::Win => accuracy.missed_wins += 1,
                (.., Value::Loss) => accuracy.blunders += 1,
                _ => accuracy.mistakes += 1,
            }
        }
        let mean = if count > 0.0 { sum / count } else { 1.0 };
        Accuracy { percent: (100.0 * mean).round() as u8, ..accuracy }
    }
}
