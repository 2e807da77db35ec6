//! The value of a position, by proof.

use std::time::Duration;

use fastrand::Rng;

use super::budget::Budget;
use super::outlook::Outlook;
use super::solver::{DEFAULT_MEMORY, LINE_NODES, Solver, Stopped, prover};
use crate::model::{Board, Cell, Value};

/// One part in this many of a budget is kept back to estimate a move when there is no proof,
/// but no more than this time or these nodes.
const ESTIMATE_PARTS: u32 = 10;
const ESTIMATE_TIME: Duration = Duration::from_millis(200);
const ESTIMATE_NODES: u64 = 200_000;

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result for the side to move; `Unknown` if the budget ran out before a proof.
    pub value: Value,
    /// A move that keeps the value, or an estimate if that is unknown. `None` once the game
    /// is over.
    pub best: Option<Cell>,
    /// The play from `best` on. For a proved win or loss it runs to the winning mark, against
    /// the stiffest defence that was found.
    pub line: Vec<Cell>,
    /// For a proved win or loss, the most moves that the winner still needs. `None` once the
    /// game is over.
    pub wins_in: Option<u32>,
    /// True if it is shown that the winner has no faster win than `wins_in`.
    pub is_shortest: bool,
    /// How many positions the solver visited.
    pub nodes: u64,
}

/// Proves the value of `board` for the side to move, if `budget` allows.
///
/// What is left of the budget goes to shortening a win or a loss. A budget without a limit gives
/// that only a short try. A long search calls `progress` a few times a second with the nodes
/// visited so far.
pub fn solve(board: &Board, budget: &Budget, progress: impl FnMut(u64)) -> Solution {
    solve_in_steps(board, budget, progress, |_| ())
}

/// Like [`solve`], and calls `found` with the first proof and with each shorter one. To stop at the
/// first, cancel the budget there.
pub fn solve_in_steps(
    board: &Board,
    budget: &Budget,
    mut progress: impl FnMut(u64),
    mut found: impl FnMut(&Solution),
) -> Solution {
    let left = budget.left();
    let mut share = budget.at_most(left - (left / ESTIMATE_PARTS).min(ESTIMATE_TIME));
    let kept = budget
        .nodes()
        .map_or(ESTIMATE_NODES, |nodes| ESTIMATE_NODES.min(nodes / u64::from(ESTIMATE_PARTS)));
    if let Some(nodes) = budget.nodes() {
        share = share.with_nodes(nodes - kept);
    }
    let prover = &mut *prover(board.rules(), DEFAULT_MEMORY);
    let mut solver = Solver::new(prover, &share);
    solver.meter = solver.meter.reporting_to(&mut progress);
    let Some(mut proof) = solver.prove(board) else {
        let (nodes, rest) = (solver.meter.nodes, budget.clone().with_nodes(kept));
        let estimate = Solver::new(prover, &rest).estimate(board, &mut Rng::with_seed(0));
        let line = estimate.map(|estimate| estimate.line).unwrap_or_default();
        return Solution::new(&Outlook::new(Value::Unknown, line), nodes);
    };
    found(&Solution::new(&proof, solver.meter.nodes));
    if proof.wins_in().is_none() {
        return Solution::new(&proof, solver.meter.nodes);
    }
    let is_limited = left < Duration::MAX || budget.nodes().is_some();
    let nodes = if is_limited { u64::MAX } else { (solver.meter.nodes / 2).max(LINE_NODES) };
    let is_shortest = loop {
        match solver.within(nodes, |solver| solver.shorten(board, &mut proof)) {
            Ok(true) => found(&Solution::new(&proof, solver.meter.nodes)),
            Ok(false) => break true,
            Err(Stopped) => break false,
        }
    };
    if is_shortest {
        // If it is stopped, the line is still a proof's.
        let _ = solver.within(nodes, |solver| solver.lengthen_defence(board, &mut proof));
    }
    Solution { is_shortest, ..Solution::new(&proof, solver.meter.nodes) }
}

impl Solution {
    fn new(outlook: &Outlook, nodes: u64) -> Solution {
        let (best, line, wins_in) = (outlook.best(), outlook.line.clone(), outlook.wins_in());
        Solution { value: outlook.value, best, line, wins_in, is_shortest: false, nodes }
    }
}
