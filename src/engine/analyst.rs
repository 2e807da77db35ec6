//! Shares the budget for a position between the solver and the heuristic search.

use std::time::Duration;

use fastrand::Rng;

use super::outlook::Outlook;
use super::search::Estimate;
use super::solver::{Solver, is_open};
use crate::model::{Board, Value};

/// The most nodes for proving a win or a loss that the heuristic search has seen.
const CHECK_NODES: u64 = 2_000_000;

/// The solver's part of what is left of a budget: one in `parts`, and `most` time at most.
struct Share {
    parts: u32,
    most: Duration,
}

/// Where few cells are free, a proof is as likely as not.
const LATE_SHARE: Share = Share { parts: 2, most: Duration::MAX };
/// On an open board, only a quick win is worth looking for before the search has seen one.
const OPEN_SHARE: Share = Share { parts: 32, most: Duration::from_secs(1) };
/// Nor is it worth a wait there to make a won game shorter.
const REFINE_SHARE: Share = Share { parts: 8, most: Duration::from_secs(1) };

impl Solver<'_> {
    /// Judges `board`: by proof if that is quick enough, or else by estimate. `None` if the
    /// game is over.
    pub(super) fn judge(&mut self, board: &Board, rng: &mut Rng) -> Option<Outlook> {
        let prove = |solver: &mut Solver| {
            let proof = solver.prove(board);
            let value = proof.as_ref().map_or(Value::Unknown, |proof| proof.value);
            log::debug!("solver: {value} after {} nodes", solver.meter.nodes);
            proof
        };
        let share = if is_open(board) { OPEN_SHARE } else { LATE_SHARE };
        if let Some(proof) = self.on_share(share, prove) {
            return proof.best().is_some().then_some(proof);
        }
        let estimate = self.estimate(board, rng)?;
        Some(match estimate.wins_in.and_then(|_| self.within(CHECK_NODES, prove)) {
            Some(proof) => Outlook { depth: estimate.depth, ..proof },
            None => Outlook::estimated(estimate),
        })
    }

    /// Like [`Solver::judge`], and picks the best of the moves that keep a proved result.
    pub(super) fn advise(&mut self, board: &Board, rng: &mut Rng) -> Option<Outlook> {
        let mut best = self.judge(board, rng)?;
        if best.is_proved {
            let share = if is_open(board) { REFINE_SHARE } else { LATE_SHARE };
            self.on_share(share, |solver| solver.refine(board, &mut best, rng));
        }
        Some(best)
    }

    /// The heuristic search's view, `None` if there is no move.
    pub(super) fn estimate(&mut self, board: &Board, rng: &mut Rng) -> Option<Estimate> {
        let estimate = self.prover.searcher().search(board, &self.meter.rest(), rng)?;
        let Estimate { score, depth, nodes, .. } = estimate;
        log::debug!("search: {score} at depth {depth} after {nodes} nodes");
        self.meter.add(nodes);
        Some(estimate)
    }

    fn on_share<T>(&mut self, share: Share, search: impl FnOnce(&mut Solver) -> T) -> T {
        let rest = self.meter.rest();
        let time = rest.left() / share.parts;
        // A cap on time would keep a limit on nodes from giving the same answer everywhere.
        let budget = match rest.nodes() {
            Some(nodes) => rest.at_most(time).with_nodes(nodes / u64::from(share.parts)),
            None => rest.at_most(time.min(share.most)),
        };
        let mut solver = Solver::new(self.prover, &budget);
        let result = search(&mut solver);
        self.meter.add(solver.meter.nodes);
        result
    }
}
