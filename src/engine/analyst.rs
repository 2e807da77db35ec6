//! Shares the budget for a position between the solver and the heuristic search.

use std::time::Duration;

use fastrand::Rng;

use super::search::{Estimate, chance};
use super::solver::{Meter, Proof, Solver, is_open};
use super::{Analysis, Budget, Candidate, Chance};
use crate::model::{Board, Rules, Value};

/// The cap on all tables together, unless the caller sets another.
pub(super) const DEFAULT_MEMORY: usize = 256 << 20;

/// The nodes for making a proof's line the best one, where nobody asked for a wait.
pub(super) const LINE_NODES: u64 = 30_000;

/// The most nodes for proving a win or a loss that the heuristic search has seen.
const CHECK_NODES: u64 = 2_000_000;

/// Both searches for one set of rules, with what they have learnt so far.
pub(super) struct Analyst {
    pub(super) solver: Solver,
    /// How deep the last heuristic search went.
    pub(super) depth: u32,
}

impl Analyst {
    /// An analyst whose tables never take more than `memory` bytes.
    pub(super) fn new(rules: Rules, memory: usize) -> Analyst {
        Analyst { solver: Solver::new(rules, memory), depth: 0 }
    }

    /// Judges `board`: by proof if that is quick enough, or else by estimate. `None` if the
    /// game is over.
    pub(super) fn judge(
        &mut self,
        board: &Board,
        meter: &mut Meter,
        rng: &mut Rng,
    ) -> Option<Candidate> {
        let share = if is_open(board) { OPEN_SHARE } else { LATE_SHARE };
        if let Some(proof) = share.of(meter, |meter| self.prove(board, meter)) {
            return proved(proof);
        }
        let estimate = self.estimate(board, meter, rng)?;
        let check = |_| meter.within(CHECK_NODES, |meter| self.prove(board, meter));
        estimate.wins_in.and_then(check).map_or(Some(estimated(estimate, board.rules())), proved)
    }

    /// Like [`Analyst::judge`], and picks the best of the moves that keep a proved result. The
    /// analysis has that one line.
    pub(super) fn advise(&mut self, board: &Board, budget: &Budget, rng: &mut Rng) -> Analysis {
        let meter = &mut Meter::new(budget.clone());
        let mut best = self.judge(board, meter, rng);
        if let Some(mut proof) = best.as_ref().and_then(proof_of) {
            let share = if is_open(board) { POLISH_SHARE } else { LATE_SHARE };
            share.of(meter, |meter| self.solver.refine(board, &mut proof, meter, rng));
            best = proved(proof);
        }
        Analysis { lines: Vec::from_iter(best), nodes: meter.nodes() }
    }

    /// The heuristic search's view, `None` if there is no move.
    pub(super) fn estimate(
        &mut self,
        board: &Board,
        meter: &mut Meter,
        rng: &mut Rng,
    ) -> Option<Estimate> {
        let estimate = self.solver.searcher().search(board, &meter.rest(), rng)?;
        let Estimate { score, depth, nodes, .. } = estimate;
        log::debug!("search: {score} at depth {depth} after {nodes} nodes");
        meter.add(nodes);
        self.depth = depth;
        Some(estimate)
    }

    fn prove(&mut self, board: &Board, meter: &mut Meter) -> Option<Proof> {
        let proof = self.solver.prove(board, meter);
        let value = proof.as_ref().map_or(Value::Unknown, |proof| proof.value);
        log::debug!("solver: {value} after {} nodes", meter.nodes());
        proof
    }
}

/// The solver's part of what is left of a budget: one in `parts`, and `most` time at most.
#[derive(Clone, Copy)]
struct Share {
    parts: u32,
    most: Duration,
}

/// Where few cells are free, a proof is as likely as not.
const LATE_SHARE: Share = Share { parts: 2, most: Duration::MAX };
/// On an open board, only a quick win is worth looking for before the search has seen one.
const OPEN_SHARE: Share = Share { parts: 32, most: Duration::from_secs(1) };
/// Nor is it worth a wait there to make a won game shorter.
const POLISH_SHARE: Share = Share { parts: 8, most: Duration::from_secs(1) };

impl Share {
    /// Runs `search` on this share of `meter`.
    fn of<T>(self, meter: &mut Meter, search: impl FnOnce(&mut Meter) -> T) -> T {
        let rest = meter.rest();
        let time = rest.left() / self.parts;
        // A cap on time would keep a limit on nodes from giving the same answer everywhere.
        let mut own = Meter::new(match rest.nodes() {
            Some(nodes) => rest.at_most(time).with_nodes(nodes / u64::from(self.parts)),
            None => rest.at_most(time.min(self.most)),
        });
        let result = search(&mut own);
        meter.add(own.nodes());
        result
    }
}

/// The first move of `proof`, unless the game is over.
pub(super) fn proved(proof: Proof) -> Option<Candidate> {
    let (cell, wins_in) = (proof.best()?, proof.wins_in());
    let Proof { value, line } = proof;
    Some(Candidate { cell, value, wins_in, chance: worth(value), line })
}

/// The inverse of [`proved`].
pub(super) fn proof_of(candidate: &Candidate) -> Option<Proof> {
    let Candidate { value, line, .. } = candidate;
    (*value != Value::Unknown).then(|| Proof { value: *value, line: line.clone() })
}

/// The move of `estimate`.
pub(super) fn estimated(estimate: Estimate, rules: Rules) -> Candidate {
    let chance = match estimate.wins_in {
        Some(1..) => Chance::SEEN_TO_WIN,
        Some(_) => !Chance::SEEN_TO_WIN,
        None => Chance::estimated(chance(estimate.score, rules)),
    };
    let Estimate { best, line, .. } = estimate;
    Candidate { cell: best, value: Value::Unknown, wins_in: None, chance, line }
}

/// The score of a proved `value`.
pub(super) fn worth(value: Value) -> Chance {
    match value {
        Value::Win => Chance::WON,
        Value::Loss => Chance::LOST,
        Value::Draw | Value::Unknown => Chance::EVEN,
    }
}
