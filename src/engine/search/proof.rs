//! Depth-first proof-number search (df-pn) for a win, with the network in place of counts.
//!
//! A position's *cost* estimates the work that a proof would still take. It starts from the value
//! head. The attacker's is that of its cheapest move, and the defender's grows with each reply that
//! is not yet refuted. The search always extends the cheapest proof, so it follows forcing lines
//! far deeper than alpha-beta does. It tries only moves near the marks, so a win here is no proof.

use std::sync::atomic::AtomicBool;

use super::Searcher;
use super::evaluator::Evaluator;
use super::limits::{Limits, MAX_PLIES};
use super::network::{Hidden, RATING_SCALE};
use super::position::Position;
use super::score::{shifted_by, win_at, wins_in};
use super::shape::Threat;
use super::square::Square;
use super::table::{Entry, Table};
use crate::engine::Budget;
use crate::model::{Board, Cell, Mark};

/// The cost of a position with no win in sight.
const HOPELESS: f32 = 1e6;
/// The most fours that a new position tries.
const VCF_NODES: u32 = 12;
/// What a move adds to the cost: a base, and a step for each point that it is rated below the best.
const MOVE_COST: [f32; 2] = [0.5, 0.4];
/// The attacker does not try moves that are rated this far below the best, unless they are fours.
const MAX_GAP: f32 = 16.0;
/// The cost of an untried attack, as a multiple of the position's own.
const UNTRIED_FACTOR: f32 = 1.7;
/// The extra cost of an attack that is no four or three: if it threatens a VCF, and if not.
const QUIET_COST: [f32; 2] = [0.5, 6.0];
/// How much each defence but the costliest counts. Their proofs tend to be alike.
const SIBLING_SHARE: f32 = 0.3;
/// The 1 + ε trick: a factor and a margin by which a move may pass the next before that is tried.
const OVERSHOOT: [f32; 2] = [1.15, 0.3];

/// What is known of a position.
#[derive(Clone, Copy)]
enum Status {
    /// The attacker wins, with this score for the attacker at the root.
    Won(i32),
    /// The cost so far.
    Open(f32),
}

#[derive(Clone, Copy)]
struct Child {
    square: Square,
    /// What the move itself adds to the cost.
    step: f32,
    status: Status,
}

/// One search for a win by the side to move.
struct ProofSearch<'a> {
    limits: Limits<'a>,
    evaluator: Evaluator,
    table: &'a Table,
    attacker: Mark,
    /// The winning mark has to be this move from the root, or an earlier one.
    last_ply: usize,
}

impl Searcher {
    /// A move that seems to win within `moves`, and the nodes that the search took.
    pub(crate) fn winning_move(
        &self,
        board: &Board,
        moves: u32,
        budget: &Budget,
    ) -> (Option<Cell>, u64) {
        let (table, last_ply) = (&self.table, (2 * moves as usize).saturating_sub(1));
        if let Some(known) = table.get(Position::new(board, &[]).hash())
            && known.is_lower
            && wins_in(known.score).is_some_and(|needed| (1..=moves as i32).contains(&needed))
            && board.check_move(known.best.into()).is_ok()
        {
            return (Some(known.best.into()), 0);
        }
        let (evaluator, finished) =
            (Evaluator::new(self.weights, board, &[]), AtomicBool::new(false));
        let (limits, attacker) = (Limits::new(budget, &finished), board.to_move());
        let mut search = ProofSearch { limits, evaluator, table, attacker, last_ply };
        let (status, best) = search.search(HOPELESS);
        (best.filter(|_| matches!(status, Status::Won(_))).map(Cell::from), search.limits.nodes)
    }
}

impl ProofSearch<'_> {
    /// Searches a position until it is won or costs `threshold`, and gives the move that matters.
    fn search(&mut self, threshold: f32) -> (Status, Option<Square>) {
        if let Some(block) = self.position().forced_block() {
            return (self.try_move(block, threshold), Some(block));
        }
        let (ply, is_attack) = (self.position().ply(), self.is_attack());
        // The attacker needs an open four and then a five at least.
        if ply + 3 > self.last_ply || ply > MAX_PLIES {
            return (Status::Open(HOPELESS), None);
        }
        let is_new = self.probe(self.position().hash(), ply).is_none();
        match is_new.then(|| self.vcf()).flatten() {
            Some(_) if !is_attack => return (Status::Open(HOPELESS), None),
            Some((score, four)) if self.is_in_time(score) => {
                return (Status::Won(score), Some(four));
            }
            _ => {}
        }
        let extra = if is_attack { 0.0 } else { self.quiet_cost() };
        let (score, hidden) = self.evaluator.evaluate();
        let own_cost = initial_cost(if is_attack { score } else { -score });
        if is_new && own_cost + extra >= threshold {
            return (Status::Open(own_cost + extra), None);
        }
        let mut children = self.children(&hidden, own_cost);
        // Black may be forbidden every defence against an open three.
        if children.is_empty() && !is_attack && extra == 0.0 && ply + 4 <= self.last_ply {
            return (Status::Won(win_at(ply + 4)), None);
        }
        loop {
            let (status, index, slack) =
                if is_attack { cheapest(&children) } else { costliest(&children, extra) };
            let Some(child) = children.get_mut(index) else { return (status, None) };
            match (status, child.status) {
                (Status::Open(cost), Status::Open(old))
                    if cost < threshold && !self.limits.is_reached() =>
                {
                    let limit = old + (threshold - cost).min(slack) + 0.001;
                    child.status = self.try_move(child.square, limit);
                }
                _ => return (status, Some(child.square)),
            }
        }
    }

    /// Searches the position after a move on `square`, and stores the result.
    fn try_move(&mut self, square: Square, threshold: f32) -> Status {
        self.limits.nodes += 1;
        self.evaluator.position.play(square);
        let sign = if self.is_attack() { 1 } else { -1 };
        let (status, best) = match self.position().tactical_score().map(|score| sign * score) {
            Some(score) if self.is_in_time(score) => (Status::Won(score), None),
            Some(_) => (Status::Open(HOPELESS), None),
            None => {
                self.evaluator.update();
                self.search(threshold)
            }
        };
        let (hash, ply) = (self.position().hash(), self.position().ply());
        match status {
            Status::Won(score) => {
                let best = best.unwrap_or(Square::NONE);
                let score = shifted_by(sign * score, ply as i32);
                let (is_lower, is_upper) = (sign > 0, sign < 0);
                self.table.put(hash, Entry { best, score, depth: 0.0, is_lower, is_upper });
            }
            Status::Open(cost) => self.table.put_cost(hash, self.plies_left(ply), cost),
        }
        self.evaluator.position.undo();
        status
    }

    /// The moves to try in a position that by itself costs `own_cost`.
    fn children(&self, hidden: &Hidden, own_cost: f32) -> Vec<Child> {
        let (position, is_attack) = (self.position(), self.is_attack());
        let mut rated = Vec::with_capacity(128);
        self.evaluator.rate(hidden, position.candidates(), |square, rating| {
            self.table.prefetch(position.hash_after(square));
            rated.push((square, rating));
        });
        let top = rated.iter().map(|&(_, rating)| rating).max().unwrap_or(0);
        let child = |(square, rating): (Square, i32)| {
            let gap = top.abs_diff(rating) as f32 / RATING_SCALE;
            let is_four = position.threat(position.turn, square) >= Threat::Four;
            if is_attack && gap > MAX_GAP && !is_four || position.is_forbidden(square) {
                return None;
            }
            let share = if is_attack { UNTRIED_FACTOR } else { 1.0 / (1.0 + 2.0 * gap * gap) };
            let known = self.probe(position.hash_after(square), position.ply() + 1);
            let status = known.unwrap_or(Status::Open(share * own_cost));
            Some(Child { square, step: MOVE_COST[0] + MOVE_COST[1] * gap, status })
        };
        rated.into_iter().filter_map(child).collect()
    }

    /// What the table knows of the position with `hash`, which is `ply` moves from the root.
    fn probe(&self, hash: u64, ply: usize) -> Option<Status> {
        let sign = if ply.is_multiple_of(2) { 1 } else { -1 };
        let proof = self.table.get(hash).filter(|entry| entry.is_proof());
        match proof.map(|entry| sign * shifted_by(entry.score, -(ply as i32))) {
            Some(score) if self.is_in_time(score) => Some(Status::Won(score)),
            Some(..0) => Some(Status::Open(HOPELESS)),
            _ => self.table.get_cost(hash, self.plies_left(ply)).map(Status::Open),
        }
    }

    /// The extra cost of the attacker's last move, by what it threatens.
    fn quiet_cost(&mut self) -> f32 {
        if self.position().can_make(self.attacker, Threat::OpenFour) {
            return 0.0;
        }
        // A null move.
        self.evaluator.position.turn = self.attacker;
        let threatens = self.position().tactical_score().is_some() || self.vcf().is_some();
        self.evaluator.position.turn = !self.attacker;
        QUIET_COST[usize::from(!threatens)]
    }

    fn vcf(&mut self) -> Option<(i32, Square)> {
        self.evaluator.position.vcf(VCF_NODES, &mut self.limits.nodes)
    }

    fn is_in_time(&self, score: i32) -> bool {
        score >= win_at(self.last_ply)
    }

    fn plies_left(&self, ply: usize) -> usize {
        self.last_ply.saturating_sub(ply)
    }

    fn is_attack(&self) -> bool {
        self.position().turn == self.attacker
    }

    fn position(&self) -> &Position {
        &self.evaluator.position
    }
}

/// The attacker's status, the child to search, and how far its cost may rise before the next's.
fn cheapest(children: &[Child]) -> (Status, usize, f32) {
    let (mut best, mut second, mut chosen) = (HOPELESS, HOPELESS, 0);
    for (index, child) in children.iter().enumerate() {
        let Status::Open(cost) = child.status else { return (child.status, index, 0.0) };
        let cost = cost + child.step;
        second = second.min(best.max(cost));
        if cost < best {
            best = cost;
            chosen = index;
        }
    }
    (Status::Open(best), chosen, second * OVERSHOOT[0] + OVERSHOOT[1] - best)
}

/// The same for the defender, whose cost is `extra` more. Once all is lost, the child is the reply
/// that holds out longest.
fn costliest(children: &[Child], extra: f32) -> (Status, usize, f32) {
    let (mut worst, mut sum, mut chosen) = (f32::MIN, 0.0, 0);
    for (index, child) in children.iter().enumerate() {
        let cost = match child.status {
            Status::Won(score) => -score as f32,
            Status::Open(cost) => cost,
        };
        sum += cost.max(0.0);
        if cost > worst {
            worst = cost;
            chosen = index;
        }
    }
    let status = match children.get(chosen).map(|child| child.status) {
        Some(Status::Open(_)) => Status::Open(worst + SIBLING_SHARE * (sum - worst) + extra),
        won => won.unwrap_or(Status::Open(HOPELESS)),
    };
    (status, chosen, HOPELESS)
}

/// The cost of a new position with this `score` for the attacker. The curve is a squareplus, which
/// unlike a softplus comes out the same on every machine.
fn initial_cost(score: i32) -> f32 {
    let deficit = (400 - score) as f32 / 200.0;
    0.3 + 0.3 * (deficit + (deficit * deficit + 2.0).sqrt())
}
