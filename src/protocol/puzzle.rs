//! How a puzzle stands.

use serde::{Deserialize, Serialize};

use crate::engine::Goal;
use crate::model::{Cell, Value};
use crate::words::Names;

/// How a puzzle stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleState {
    /// What happened last.
    pub stage: PuzzleStage,
    /// What is asked.
    #[serde(default)]
    pub goal: Goal,
    /// How many moves the person has left to win in.
    pub wins_in: u32,
    /// How many puzzles in a row were solved without a wrong move or any help.
    pub streak: u32,
    /// The person's puzzle rating, where attempts are kept.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<i32>,
    /// In a collection, which puzzle this is, and of how many.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<(usize, usize)>,
    /// After a wrong move, that move and what refutes it; the board stays as it was. Once the
    /// solution is shown, that.
    pub line: Vec<Cell>,
    /// What that wrong move leads to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// The same in words.
    pub message: String,
}

/// What happened last in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum PuzzleStage {
    /// The puzzle is being made.
    Preparing,
    /// It waits for its first move.
    Ready,
    /// A move was right, and the defence has answered.
    Right,
    /// A move was wrong. The person can try another.
    Wrong,
    /// The person has won.
    Solved,
    /// The person gave up, and the solution is on the board.
    Shown,
    /// No such puzzle was found or proved, or none is left.
    Failed,
}

impl PuzzleState {
    /// True while it waits for a move.
    pub fn is_open(&self) -> bool {
        matches!(self.stage, PuzzleStage::Ready | PuzzleStage::Right | PuzzleStage::Wrong)
    }

    /// Such as `win in 3`.
    pub fn task(&self) -> String {
        match self.goal {
            Goal::Defence => "stop the loss".to_owned(),
            Goal::Fastest => format!("win in {}", self.wins_in),
            Goal::Win | Goal::MissedWin => "win".to_owned(),
        }
    }

    /// Such as `Puzzle 3 of 40 · Rating 1310`.
    pub fn heading(&self) -> String {
        let place = self.place.map(|(n, all)| format!(" {n} of {all}")).unwrap_or_default();
        let rating = self.rating.map(|it| format!(" · Rating {it}")).unwrap_or_default();
        format!("Puzzle{place}{rating}")
    }

    pub(crate) fn worded(self, names: Names<'_>) -> PuzzleState {
        let (side, task) = (names.side(names.game.board().to_move()), self.task());
        let message = match (self.stage, self.line.as_slice()) {
            (PuzzleStage::Preparing, _) => "Making a puzzle.".to_owned(),
            (PuzzleStage::Ready, _) => format!("{side} to move and {task}."),
            (PuzzleStage::Right, _) => format!("Right. Now {task}."),
            (PuzzleStage::Wrong, [tried, refutation @ ..]) => {
                let why = match self.value {
                    Some(Value::Win) => "wins more slowly",
                    Some(Value::Loss) => "loses",
                    Some(Value::Unknown) if self.goal == Goal::MissedWin => "has no win as quick",
                    _ => "lets the win go",
                };
                let reply = refutation.first().map(|&cell| format!(" after {}", names.cell(cell)));
                format!("{} {why}{}. Try again.", names.cell(*tried), reply.unwrap_or_default())
            }
            (PuzzleStage::Solved, _) => "Solved.".to_owned(),
            (PuzzleStage::Shown, _) => "This is the solution.".to_owned(),
            (PuzzleStage::Wrong | PuzzleStage::Failed, _) => crate::text::message(&self.message),
        };
        PuzzleState { message, ..self }
    }
}
