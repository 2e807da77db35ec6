//! The value of a position, by proof.

use std::time::Duration;

use fastrand::Rng;

use super::analyst::{Analyst, DEFAULT_MEMORY, LINE_NODES};
use super::budget::Budget;
use super::solver::{Meter, Proof, Solver};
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
    /// How many positions the solver visited.
    pub nodes: u64,
}

/// Proves the value of `board` for the side to move, if `budget` allows.
///
/// A long search calls `progress` a few times a second with the nodes visited so far.
pub fn solve(board: &Board, budget: &Budget, mut progress: impl FnMut(u64)) -> Solution {
    let left = budget.left();
    let mut share = budget.at_most(left - (left / ESTIMATE_PARTS).min(ESTIMATE_TIME));
    let kept = budget
        .nodes()
        .map_or(ESTIMATE_NODES, |nodes| ESTIMATE_NODES.min(nodes / u64::from(ESTIMATE_PARTS)));
    if let Some(nodes) = budget.nodes() {
        share = share.with_nodes(nodes - kept);
    }
    let mut analyst = Analyst::new(board.rules(), DEFAULT_MEMORY);
    let mut meter = Meter::new(share).reporting_to(&mut progress);
    let (value, wins_in, line) = match analyst.solver.prove(board, &mut meter) {
        Some(mut proof) => {
            if proof.value != Value::Draw {
                polish(&mut analyst.solver, board, &mut proof, &mut meter);
            }
            (proof.value, proof.wins_in(), proof.line)
        }
        None => {
            let meter = &mut Meter::new(budget.clone().with_nodes(kept));
            let estimate = analyst.estimate(board, meter, &mut Rng::with_seed(0));
            (Value::Unknown, None, estimate.map(|estimate| estimate.line).unwrap_or_default())
        }
    };
    Solution { value, best: line.first().copied(), line, wins_in, nodes: meter.nodes() }
}

/// Gives a win half as long again as it took to be made shorter, and that anew each time it is.
fn polish(solver: &mut Solver, board: &Board, proof: &mut Proof, meter: &mut Meter) {
    let nodes = (meter.nodes() / 2).max(LINE_NODES);
    loop {
        let length = proof.line.len();
        let is_done = meter.within(nodes, |meter| solver.tighten(board, proof, meter)).is_ok();
        if is_done || proof.line.len() == length {
            return;
        }
    }
}
