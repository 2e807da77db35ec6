//! Judges each move of a game.

use std::time::Duration;

use fastrand::Rng;

use super::analyst::{Analyst, DEFAULT_MEMORY, LINE_NODES, worth};
use super::solver::{Meter, Proof};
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
    let analyst = &mut Analyst::new(start.rules(), DEFAULT_MEMORY);
    let mut next = Standing::of(&board, analyst, share());
    for (index, &cell) in moves[..legal].iter().enumerate().rev() {
        board.take_back(cell);
        let played = next.before(cell);
        let best =
            if played.is_won() { played.clone() } else { Standing::of(&board, analyst, share()) };
        let (best, played) = reconcile(best, played);
        let (mut line, mut refutation) = (Vec::new(), Vec::new());
        if played.is_a_mistake_beside(&best) {
            line = best.best_line(&board, analyst, share());
            refutation = next.best_line(&after(&board, cell), analyst, share());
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
            proved: best.proved && played.proved,
            better: line.first().copied(),
            chance_before: best.chance,
            chance: played.chance,
            line,
            refutation,
        });
        next = best;
    }
}

/// How a position stands for the side to move, if it plays `line`.
#[derive(Clone)]
struct Standing {
    value: Value,
    proved: bool,
    chance: Chance,
    line: Vec<Cell>,
}

impl Standing {
    fn of(board: &Board, analyst: &mut Analyst, budget: Budget) -> Standing {
        let meter = &mut Meter::new(budget);
        let best = analyst.judge(board, meter, &mut Rng::with_seed(0));
        // The search spends nothing on a forced move, or once the game is over.
        if best.as_ref().is_none_or(|best| best.value == Value::Unknown)
            && let Some(Proof { value, line }) = analyst.solver.prove(board, meter)
        {
            return Standing { value, proved: true, chance: worth(value), line };
        }
        let Some(best) = best else {
            return Standing {
                value: Value::Unknown,
                proved: false,
                chance: Chance::EVEN,
                line: Vec::new(),
            };
        };
        let winning = Chance::from(WINNING_CHANCE);
        let value = match best.value {
            Value::Unknown if best.chance >= winning => Value::Win,
            Value::Unknown if best.chance <= !winning => Value::Loss,
            value => value,
        };
        Standing {
            value,
            proved: best.value != Value::Unknown,
            chance: best.chance,
            line: best.line,
        }
    }

    /// The standing in the position before, if `cell` is played there.
    fn before(&self, cell: Cell) -> Standing {
        let line = [&[cell], &self.line[..]].concat();
        Standing { value: self.value.opposite(), proved: self.proved, chance: !self.chance, line }
    }

    fn is_won(&self) -> bool {
        self.proved && self.value == Value::Win
    }

    fn is_a_mistake_beside(&self, best: &Standing) -> bool {
        worth(self.value) < worth(best.value) || best.chance.above(self.chance) >= MISTAKE_COST
    }

    /// The line, made as good as a short look allows if it is a proof's.
    fn best_line(&self, board: &Board, analyst: &mut Analyst, budget: Budget) -> Vec<Cell> {
        let mut proof = Proof { value: self.value, line: self.line.clone() };
        if self.proved {
            let tighten = |meter: &mut Meter| analyst.solver.tighten(board, &mut proof, meter);
            let _ = Meter::new(budget).within(LINE_NODES, tighten);
        }
        proof.line
    }
}

/// Makes the standing of the `best` move and that of the move `played` agree: no move improves a
/// position, and the best one keeps it. A proof outweighs an estimate, and a later estimate an
/// earlier one.
fn reconcile(best: Standing, played: Standing) -> (Standing, Standing) {
    let was_best = best.line.first() == played.line.first();
    let must_agree = was_best || played.chance > best.chance;
    let as_good_as =
        |other: &Standing, this| Standing { value: other.value, chance: other.chance, ..this };
    match (best.proved, played.proved) {
        (true, false) if was_best || best.value == Value::Loss => (best.clone(), best),
        (true, false) if must_agree => (best.clone(), as_good_as(&best, played)),
        (false, true) if must_agree => {
            // That one move is proved says nothing certain of the others.
            let chance = Chance::estimated(played.chance.fraction());
            (Standing { proved: false, chance, ..played.clone() }, played)
        }
        (false, false) if must_agree => (played.clone(), played),
        _ => (best, played),
    }
}
