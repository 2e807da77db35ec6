//! The value of a position, by proof.

use std::time::Duration;

use fastrand::Rng;

use super::analyst::{Analyst, DEFAULT_MEMORY, LINE_NODES};
use super::budget::Budget;
use super::solver::{Meter, Proof, Stopped};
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
    let mut analyst = Analyst::new(board.rules(), DEFAULT_MEMORY);
    let meter = &mut Meter::new(share).reporting_to(&mut progress);
    let Some(mut proof) = analyst.solver.prove(board, meter) else {
        let rest = &mut Meter::new(budget.clone().with_nodes(kept));
        let estimate = analyst.estimate(board, rest, &mut Rng::with_seed(0));
        let line = estimate.map(|estimate| estimate.line).unwrap_or_default();
        return Solution::new(Value::Unknown, line, None, meter);
    };
    let solution = |proof: &Proof, meter: &Meter| {
        Solution::new(proof.value, proof.line.clone(), proof.wins_in(), meter)
    };
    found(&solution(&proof, meter));
    if proof.wins_in().is_none() {
        return solution(&proof, meter);
    }
    let is_limited = left < Duration::MAX || budget.nodes().is_some();
    let nodes = if is_limited { u64::MAX } else { (meter.nodes() / 2).max(LINE_NODES) };
    let is_shortest = loop {
        match meter.within(nodes, |meter| analyst.solver.shorten(board, &mut proof, meter)) {
            Ok(true) => found(&solution(&proof, meter)),
            Ok(false) => break true,
            Err(Stopped) => break false,
        }
    };
    if is_shortest {
        // If it is stopped, the line is still a proof's.
        let _ =
            meter.within(nodes, |meter| analyst.solver.lengthen_defence(board, &mut proof, meter));
    }
    Solution { is_shortest, ..solution(&proof, meter) }
}

impl Solution {
    fn new(value: Value, line: Vec<Cell>, wins_in: Option<u32>, meter: &Meter) -> Solution {
        let best = line.first().copied();
        Solution { value, best, line, wins_in, is_shortest: false, nodes: meter.nodes() }
    }
}
