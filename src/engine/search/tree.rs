//! Principal-variation search, which spends its depth on the moves that look likely.

use std::sync::atomic::{AtomicBool, Ordering};

use super::assessor::Assessor;
use super::moves::MoveStack;
use super::network::Hidden;
use super::position::Position;
use super::pruning::{self, is_futile, is_hopeless, is_leaf};
use super::score::{INFINITE, WON, seen_from, win_at};
use super::shape::Threat;
use super::spot::Spot;
use super::table::{Entry, Glance, Table};
use super::tuning::FOURS_EFFORT;
use crate::engine::Budget;

/// Positions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 64;
/// No line is followed further than this.
const MOST_PLIES: usize = 120;
/// No line is told further than this, as its end rests on little.
const LONGEST_LINE: usize = 24;

/// When one thread stops.
pub(super) struct Limits<'a> {
    pub(super) budget: &'a Budget,
    /// Its share of the budget's nodes.
    pub(super) nodes: u64,
    /// Whether another thread has the answer.
    pub(super) finished: &'a AtomicBool,
}

/// One thread's search of one position. Only the table is shared.
pub(super) struct Tree<'a> {
    /// How many positions were looked at.
    pub(super) nodes: u64,
    /// True once a limit was reached. Scores returned since then mean nothing.
    pub(super) stopped: bool,
    assessor: Assessor,
    moves: MoveStack,
    table: &'a Table,
    limits: Limits<'a>,
    next_clock: u64,
}

impl<'a> Tree<'a> {
    /// A search that stands at `assessor`'s position.
    pub(super) fn new(assessor: Assessor, table: &'a Table, limits: Limits<'a>) -> Tree<'a> {
        let moves = MoveStack::new();
        Tree { nodes: 0, stopped: false, assessor, moves, table, limits, next_clock: 0 }
    }

    /// The play that follows `first` at the root, as far as it is forced or in the table.
    pub(super) fn line(&mut self, first: Spot) -> Vec<Spot> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(spot) = next.filter(|&spot| !self.position().is_forbidden(spot)) {
            line.push(spot);
            let wins = self.position().threat(self.position().turn(), spot) == Threat::Five;
            if wins || line.len() == LONGEST_LINE {
                break;
            }
            self.assessor.position.play(spot);
            next = self.position().plain_move().or_else(|| Some(self.recall()?.best));
        }
        (0..self.position().ply()).for_each(|_| self.assessor.position.undo());
        line
    }

    /// The score of playing `spot`. With a `reduction`, the move first has to beat `alpha` in a
    /// search that much shallower.
    pub(super) fn try_move(
        &mut self,
        spot: Spot,
        alpha: i32,
        beta: i32,
        depth: f32,
        reduction: Option<f32>,
    ) -> i32 {
        if self.position().threat(self.position().turn(), spot) == Threat::Five {
            return win_at(self.position().ply() + 1);
        }
        self.nodes += 1;
        if let Some(score) = self.known_to_fail(spot, alpha, depth - reduction.unwrap_or(0.0)) {
            return score;
        }
        self.assessor.position.play(spot);
        let score = self.position().verdict().map(|score| -score).unwrap_or_else(|| {
            self.assessor.follow();
            if let Some(reduction) = reduction {
                let mut score = -self.search(-alpha - 1, -alpha, depth - reduction);
                if score > alpha && reduction > 0.0 && !is_leaf(depth, self.is_threatened()) {
                    score = -self.search(-alpha - 1, -alpha, depth);
                }
                if score <= alpha || score >= beta {
                    return score;
                }
            }
            -self.search(-beta, -alpha, depth)
        });
        self.assessor.position.undo();
        score
    }

    /// A score no better than `alpha` for playing `spot`, if the table shows that a search of
    /// `depth` would give one. That spares the move itself, which is most of a position's cost.
    fn known_to_fail(&self, spot: Spot, alpha: i32, depth: f32) -> Option<i32> {
        let (hash, ply) = (self.position().hash_after(spot), self.position().ply() as i32 + 1);
        let score = match self.table.get(hash) {
            Some(entry) if entry.depth >= depth || entry.is_proof() => {
                entry.at_least.then(|| seen_from(entry.score, -ply))?
            }
            _ => {
                let glance = self.table.glance(hash)?;
                let stands =
                    is_leaf(depth, glance.is_threatened) || is_futile(glance, -alpha, depth);
                stands.then_some(glance.estimate)?
            }
        };
        (-score <= alpha).then_some(-score)
    }

    /// The score of a position that has no verdict: exact between `alpha` and `beta`, an upper
    /// bound at or below `alpha`, a lower bound at or above `beta`.
    fn search(&mut self, alpha: i32, beta: i32, mut depth: f32) -> i32 {
        let ply = self.position().ply();
        if self.is_stopped() || ply == MOST_PLIES {
            return 0;
        }
        if let Some(block) = self.position().forced_block() {
            return self.try_move(block, alpha, beta, depth, None);
        }
        // A faster win would have been a verdict.
        if alpha >= win_at(ply + 5) {
            return alpha;
        }
        // At a leaf, the network's word stands unless a run of fours wins.
        if is_leaf(depth, self.is_threatened()) {
            let estimate = self.assess().0.estimate;
            return (estimate < beta).then(|| self.win_by_fours()).flatten().unwrap_or(estimate);
        }

        // The table may know the answer.
        depth = depth.max(0.0);
        let is_scout = beta - alpha == 1;
        let known = self.recall();
        if let Some(entry) = known
            && (entry.at_least && entry.score >= beta || entry.at_most && entry.score <= alpha)
            && (is_scout && entry.depth >= depth || entry.is_proof())
        {
            return entry.score;
        }
        let (glance, hidden) = self.assess();
        if is_scout && is_futile(glance, beta, depth) {
            return glance.estimate;
        }
        if known.is_none() {
            if let Some(score) = self.win_by_fours() {
                return score;
            }
            depth = pruning::for_novelty(depth);
        }
        if is_scout && is_hopeless(glance, alpha, depth) {
            return glance.estimate;
        }

        let first = known.map(|entry| entry.best);
        let (score, best) = self.try_moves(first, &hidden, alpha, beta, depth);
        if let Some(best) = best.filter(|_| !self.stopped) {
            let (at_least, at_most) = (score > alpha, score < beta);
            // Upper bounds do not tell which move is best.
            let best = first.filter(|_| !at_least && score > -WON).unwrap_or(best);
            let entry =
                Entry { best, score: seen_from(score, ply as i32), depth, at_least, at_most };
            self.table.put(self.position().hash(), entry);
        }
        score
    }

    /// The best score and its move, trying `first` before the others are even rated.
    fn try_moves(
        &mut self,
        first: Option<Spot>,
        hidden: &Hidden,
        alpha: i32,
        beta: i32,
        depth: f32,
    ) -> (i32, Option<Spot>) {
        let (is_threatened, is_scout) = (self.is_threatened(), beta - alpha == 1);
        let depth_after = |tree: &Self, spot| {
            let threat = tree.position().threat(tree.position().turn(), spot);
            depth - pruning::cost(threat, is_threatened)
        };
        let mut best = (-INFINITE, None);
        if let Some(spot) = first {
            best = (self.try_move(spot, alpha, beta, depth_after(self, spot), None), first);
        }
        if best.0 >= beta {
            return best;
        }
        let mut frame = self.moves.open(&self.assessor, hidden);
        let mut tried = usize::from(first.is_some());
        while best.0 < beta
            && !self.stopped
            && let Some((spot, gap)) = self.moves.take(&mut frame)
        {
            // Nothing is skipped while all is lost, so that a loss is never just a guess.
            if best.0 > -WON && pruning::is_unlikely(tried, gap, depth, is_threatened) {
                break;
            }
            if first == Some(spot) || self.position().is_forbidden(spot) {
                continue;
            }
            let reduction = (tried > 0).then(|| pruning::reduction(tried, gap, depth, is_scout));
            let score =
                self.try_move(spot, alpha.max(best.0), beta, depth_after(self, spot), reduction);
            if score > best.0 {
                best = (score, Some(spot));
            }
            self.moves.record(&self.assessor.position, spot, depth, score >= beta);
            tried += 1;
        }
        self.moves.close(frame);
        // Black may be forbidden every defence, which loses, or every cell, which draws.
        if best.1.is_none() {
            best.0 = if is_threatened { -win_at(self.position().ply() + 4) } else { 0 };
        }
        best
    }

    /// What the network says of this position, which the table keeps too.
    fn assess(&self) -> (Glance, Hidden) {
        let (estimate, hidden) = self.assessor.assess();
        let glance = Glance { estimate, is_threatened: self.is_threatened() };
        self.table.put_glance(self.position().hash(), glance);
        (glance, hidden)
    }

    /// What the table knows of this position, with wins counted from the root.
    fn recall(&self) -> Option<Entry> {
        let entry = self.table.get(self.position().hash())?;
        let score = seen_from(entry.score, -(self.position().ply() as i32));
        // Another position can have the same hash, and a move that is not allowed here.
        let is_legal = self.position().free().contains(entry.best)
            && !self.position().is_forbidden(entry.best);
        is_legal.then_some(Entry { score, ..entry })
    }

    fn win_by_fours(&mut self) -> Option<i32> {
        let mut effort = FOURS_EFFORT;
        let score = self.assessor.position.win_by_fours(None, &mut effort);
        self.nodes += 2 * u64::from(FOURS_EFFORT - effort);
        score
    }

    fn position(&self) -> &Position {
        &self.assessor.position
    }

    fn is_threatened(&self) -> bool {
        self.position().can_make(!self.position().turn(), Threat::OpenFour)
    }

    fn is_stopped(&mut self) -> bool {
        if self.nodes >= self.next_clock {
            let Limits { budget, nodes, finished } = self.limits;
            self.next_clock = nodes.min(self.nodes + CLOCK_INTERVAL);
            self.stopped |=
                self.nodes >= nodes || budget.is_spent() || finished.load(Ordering::Relaxed);
        }
        self.stopped
    }
}
