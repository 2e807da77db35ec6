//! Judges each move of a game.

use std::time::Duration;

use fastrand::Rng;

use super::Budget;
use super::analyst::{Analyst, DEFAULT_MEMORY, Finding};
use crate::model::{Board, Cell, Value, Verdict};

/// The heuristic score from which a position counts as won.
const WINNING_SCORE: i32 = 500;

/// Calls `each` with a verdict on each of `moves`, played in turn from `start`.
///
/// The verdicts come from the last move to the first, because late proofs shorten early
/// ones. Each position gets up to `time_per_move`, and the review ends early once `budget`
/// is spent. Moves from the first illegal one, or past the end of the game, get no verdict.
pub fn review(
    start: &Board,
    moves: &[Cell],
    time_per_move: Duration,
    budget: &Budget,
    mut each: impl FnMut(Verdict),
) {
    let mut board = start.clone();
    let mut play = |cell| board.outcome().is_none() && board.place(cell).is_ok();
    let legal = moves.iter().take_while(|&&cell| play(cell)).count();
    let mut analyst = Analyst::new(start.rules(), DEFAULT_MEMORY);
    let mut judge = |board: &Board| {
        Standing::from(analyst.judge(board, &budget.at_most(time_per_move), &mut Rng::with_seed(0)))
    };
    let mut next = judge(&board);
    for (index, &cell) in moves[..legal].iter().enumerate().rev() {
        board.take_back(cell);
        let after = next.for_the_other_side();
        let before = match after {
            Standing { value: Value::Win, proved: true, .. } => after,
            _ => judge(&board),
        };
        if budget.is_spent() {
            return;
        }
        let (before, after) = reconcile(before, after, cell);
        each(Verdict {
            number: index + 1,
            mark: board.to_move(),
            cell,
            before: before.value,
            after: after.value,
            proved: before.proved && after.proved,
            better: before.best.filter(|_| after.rank() < before.rank()),
        });
        next = before;
    }
}

/// How a position stands for one side.
#[derive(Clone, Copy)]
struct Standing {
    value: Value,
    proved: bool,
    best: Option<Cell>,
}

impl From<Finding> for Standing {
    fn from(finding: Finding) -> Standing {
        let value = match finding {
            Finding::Proved(proof) => proof.value,
            Finding::Estimated { wins_in: Some(1..), .. } => Value::Win,
            Finding::Estimated { wins_in: Some(_), .. } => Value::Loss,
            Finding::Estimated { score, .. } if score >= WINNING_SCORE => Value::Win,
            Finding::Estimated { score, .. } if score <= -WINNING_SCORE => Value::Loss,
            Finding::Estimated { .. } => Value::Unknown,
        };
        Standing { value, proved: matches!(finding, Finding::Proved(_)), best: finding.best() }
    }
}

impl Standing {
    fn for_the_other_side(self) -> Standing {
        let value = match self.value {
            Value::Win => Value::Loss,
            Value::Loss => Value::Win,
            even => even,
        };
        Standing { value, best: None, ..self }
    }

    fn rank(self) -> i8 {
        match self.value {
            Value::Win => 1,
            Value::Draw | Value::Unknown => 0,
            Value::Loss => -1,
        }
    }
}

/// Makes the standings around a move on `cell` agree: no move improves a position, and the
/// best one keeps it. A proof outweighs an estimate, and a later estimate an earlier one.
fn reconcile(before: Standing, after: Standing, cell: Cell) -> (Standing, Standing) {
    let was_best = before.best == Some(cell);
    let must_agree = was_best || after.rank() > before.rank();
    match (before.proved, after.proved) {
        (true, false) if was_best || before.value == Value::Loss => (before, before),
        (true, false) if must_agree => (before, Standing { value: before.value, ..after }),
        (false, _) if must_agree => (Standing { value: after.value, ..before }, after),
        _ => (before, after),
    }
}
