//! The value of a position, by proof.

use std::time::Duration;

use fastrand::Rng;

use super::Budget;
use super::analyst::{Analyst, DEFAULT_MEMORY};
use super::solver::{Meter, Solver};
use crate::model::{Board, Cell, Value};

/// The most time that is kept back to estimate a move when there is no proof.
const ESTIMATE_TIME: Duration = Duration::from_millis(200);

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The result for the side to move; `Unknown` if the budget ran out before a proof.
    pub value: Value,
    /// A move that keeps the value, or an estimate if that is unknown. `None` once the game
    /// is over.
    pub best: Option<Cell>,
    /// How many positions the solver visited.
    pub nodes: u64,
}

/// Proves the value of `board` for the side to move, if `budget` allows.
///
/// A long search calls `progress` a few times a second with the nodes visited so far.
pub fn solve(board: &Board, budget: &Budget, mut progress: impl FnMut(u64)) -> Solution {
    let left = budget.left();
    let share = budget.at_most(left - (left / 10).min(ESTIMATE_TIME));
    let mut meter = Meter::new(share).reporting_to(&mut progress);
    let proof = Solver::new(board.rules(), DEFAULT_MEMORY).prove(board, &mut meter);
    let nodes = meter.nodes();
    if let Some(proof) = proof {
        return Solution { value: proof.value, best: proof.best, nodes };
    }
    let mut analyst = Analyst::new(board.rules(), DEFAULT_MEMORY);
    let estimate = analyst.estimate(board, budget, &mut Rng::with_seed(0));
    Solution { value: Value::Unknown, best: estimate.map(|estimate| estimate.best), nodes }
}
