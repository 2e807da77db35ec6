//! Judges each move of a game.

use std::time::Duration;

use fastrand::Rng;

use super::outlook::{Outlook, worth};
use super::solver::{DEFAULT_MEMORY, Solver, prover};
use super::tactics::after;
use super::{Budget, Chance, Verdict};
use crate::model::{Board, Cell, Value};

/// The nodes a position with which [`review_by_nodes`] is about as quick as a person can read.
pub const REVIEW_NODES: u64 = 120_000;

/// An estimate of this chance or more counts as a win.
const WINNING_CHANCE: f64 = 0.92;

/// A move that keeps the result is still a mistake if it costs this many thousandths of a point.
const MISTAKE_COST: u16 = 250;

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
    each: impl FnMut(Verdict),
) {
    judge_each(start, moves, budget, || budget.at_most(time_per_move), each);
}

/// Like [`review`], with a limit of nodes on each position, such as [`REVIEW_NODES`]. On one
/// thread, the verdicts are the same every time and on every machine.
pub fn review_by_nodes(
    start: &Board,
    moves: &[Cell],
    nodes_per_move: u64,
    budget: &Budget,
    each: impl FnMut(Verdict),
) {
    judge_each(start, moves, budget, || budget.clone().with_nodes(nodes_per_move), each);
}

fn judge_each(
    start: &Board,
    moves: &[Cell],
    budget: &Budget,
    share: impl Fn() -> Budget,
    mut each: impl FnMut(Verdict),
) {
    let mut board = start.clone();
    let mut play = |cell| board.outcome().is_none() && board.place(cell).is_ok();
    let legal = moves.iter().take_while(|&&cell| play(cell)).count();
    let prover = &mut *prover(start.rules(), DEFAULT_MEMORY);
    let mut next = judge(&board, Solver::new(prover, &share()));
    for (index, &cell) in moves[..legal].iter().enumerate().rev() {
        board.take_back(cell);
        let played = next.before(cell);
        let is_won = played.is_proved && played.value == Value::Win;
        let best =
            if is_won { played.clone() } else { judge(&board, Solver::new(prover, &share())) };
        let (best, played) = reconcile(best, played);
        let (mut line, mut refutation) = (Vec::new(), Vec::new());
        let cost = best.chance.above(played.chance);
        if worth(played.value) < worth(best.value) || cost >= MISTAKE_COST {
            line = Solver::new(prover, &share()).polish(&board, best.clone()).line;
            refutation = Solver::new(prover, &share()).polish(&after(&board, cell), next).line;
        }
        if budget.is_spent() {
            return;
        }
        each(Verdict {
            number: index + 1,
            mark: board.to_move(),
            cell,
            before: best.value,
            after: played.value,
            proved: best.is_proved && played.is_proved,
            better: line.first().copied(),
            chance_before: best.chance,
            chance: played.chance,
            line,
            refutation,
        });
        next = best;
    }
}

/// How `board` stands, where an estimate that is one-sided enough counts as a result.
fn judge(board: &Board, mut solver: Solver) -> Outlook {
    let best = solver.judge(board, &mut Rng::with_seed(0));
    let best = best.unwrap_or(Outlook::new(Value::Unknown, Vec::new()));
    if best.is_proved {
        return best;
    }
    let winning = Chance::from(WINNING_CHANCE);
    let value = match best.chance {
        chance if chance >= winning => Value::Win,
        chance if chance <= !winning => Value::Loss,
        _ => Value::Unknown,
    };
    // The search spends nothing on a forced move, or once the game is over.
    solver.prove(board).unwrap_or(Outlook { value, ..best })
}

/// Makes the outlook of the `best` move and that of the move `played` agree: no move improves a
/// position, and the best one keeps it. A proof outweighs an estimate, and a later estimate an
/// earlier one.
fn reconcile(best: Outlook, played: Outlook) -> (Outlook, Outlook) {
    let was_best = best.line.first() == played.line.first();
    let must_agree = was_best || played.chance > best.chance;
    let Outlook { value, chance, .. } = best;
    match (best.is_proved, played.is_proved) {
        (true, false) if was_best || best.value == Value::Loss => (best.clone(), best),
        (true, false) if must_agree => (best, Outlook { value, chance, ..played }),
        (false, true) if must_agree => {
            // That one move is proved says nothing certain of the others.
            let chance = Chance::estimated(played.chance.fraction());
            (Outlook { is_proved: false, chance, ..played.clone() }, played)
        }
        (false, false) if must_agree => (played.clone(), played),
        _ => (best, played),
    }
}
