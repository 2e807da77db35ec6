//! Shares the time for a position between the solver and the heuristic search.

use std::time::Duration;

use fastrand::Rng;

use super::Budget;
use super::search::{Estimate, Searcher};
use super::solver::{Meter, Proof, Solver};
use crate::model::{Board, Cell, Rules, Value};

/// The cap on all tables together, unless the caller sets another.
pub(super) const DEFAULT_MEMORY: usize = 256 << 20;

/// With more free cells than this, only short wins get proved in the time of a move.
const PROVABLE_CELLS: usize = 49;

/// What was found out about a position.
#[derive(Clone, Copy, Debug)]
pub(super) enum Finding {
    Proved(Proof),
    Estimated { best: Option<Cell>, score: i32, wins_in: Option<i32> },
}

impl Finding {
    /// The move to play, unless the game is over.
    pub(super) fn best(self) -> Option<Cell> {
        match self {
            Finding::Proved(proof) => proof.best,
            Finding::Estimated { best, .. } => best,
        }
    }
}

/// Both searches for one set of rules, with what they have learnt so far.
pub(super) struct Analyst {
    rules: Rules,
    solver: Solver,
    /// Made on first use: small boards never need its table.
    searcher: Option<Searcher>,
    searcher_memory: usize,
}

impl Analyst {
    /// An analyst whose tables never take more than `memory` bytes.
    pub(super) fn new(rules: Rules, memory: usize) -> Analyst {
        let solver = Solver::new(rules, memory / 2);
        Analyst { rules, solver, searcher: None, searcher_memory: memory / 2 }
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    /// Judges `board`: by proof if that is quick enough, or else by estimate.
    pub(super) fn judge(&mut self, board: &Board, budget: &Budget, rng: &mut Rng) -> Finding {
        match self.prove(board, &mut Meter::new(solver_share(board, budget))) {
            Some(proof) => Finding::Proved(proof),
            None => self.guess(board, budget, rng),
        }
    }

    /// Like [`Analyst::judge`], and picks the best of the moves that keep a proved result.
    pub(super) fn advise(&mut self, board: &Board, budget: &Budget, rng: &mut Rng) -> Finding {
        let mut meter = Meter::new(solver_share(board, budget));
        let Some(proof) = self.prove(board, &mut meter) else {
            return self.guess(board, budget, rng);
        };
        Finding::Proved(self.solver.refine(board, proof, &mut meter, rng))
    }

    /// The first of `cells` that wins within `moves`, or else the first that holds out longest.
    pub(super) fn look_ahead(
        &mut self,
        board: &Board,
        cells: &[Cell],
        moves: u32,
        budget: &Budget,
    ) -> Option<Cell> {
        let mut meter = Meter::new(budget.clone());
        let choice = self.solver.look_ahead(board, cells, moves, &mut meter);
        log::debug!("look-ahead: {} nodes", meter.nodes());
        choice
    }

    fn prove(&mut self, board: &Board, meter: &mut Meter) -> Option<Proof> {
        let proof = self.solver.prove(board, meter);
        let value = proof.map_or(Value::Unknown, |proof| proof.value);
        log::debug!("solver: {value} after {} nodes", meter.nodes());
        proof
    }

    /// The heuristic search's view, `None` on a full board.
    pub(super) fn estimate(
        &mut self,
        board: &Board,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Option<Estimate> {
        let new = || Searcher::new(self.rules, self.searcher_memory);
        let estimate = self.searcher.get_or_insert_with(new).search(board, budget, None, rng)?;
        let Estimate { score, depth, nodes, .. } = estimate;
        log::debug!("search: {score} at depth {depth} after {nodes} nodes");
        Some(estimate)
    }

    fn guess(&mut self, board: &Board, budget: &Budget, rng: &mut Rng) -> Finding {
        match self.estimate(board, budget, rng) {
            Some(Estimate { best, score, wins_in, .. }) => {
                Finding::Estimated { best: Some(best), score, wins_in }
            }
            None => Finding::Estimated { best: None, score: 0, wins_in: None },
        }
    }
}

/// The part of `budget` that goes to the solver.
fn solver_share(board: &Board, budget: &Budget) -> Budget {
    let left = budget.left();
    budget.at_most(if board.free_cells().count() <= PROVABLE_CELLS {
        left / 2
    } else {
        (left / 32).min(Duration::from_secs(1))
    })
}
