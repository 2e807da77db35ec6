//! Principal-variation search, which spends its depth on the moves that look likely.

use super::network::{Network, Totals};
use super::position::Position;
use super::score::{INFINITE, WON, is_decided, seen_from, win_at};
use super::shape::Threat;
use super::spot::{SPOTS, Spot};
use super::table::{Entry, Table};
use crate::engine::Budget;
use crate::model::Board;

/// Positions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 64;
/// The most fours that one leaf tries.
const FOURS_EFFORT: u32 = 24;
/// No estimate goes beyond this.
const BEST_ESTIMATE: i32 = 3000;
/// No line is followed further than this.
const MOST_PLIES: usize = 120;

/// One search of one position.
pub(super) struct Tree<'a> {
    /// The position being looked at.
    pub(super) position: Position,
    /// How many positions were looked at.
    pub(super) nodes: u64,
    /// True once the budget ran out. Scores returned since then mean nothing.
    pub(super) stopped: bool,
    network: &'a Network,
    table: &'a mut Table,
    budget: &'a Budget,
    next_clock: u64,
    /// The network's totals at each ply.
    totals: Vec<Totals>,
    /// The rated moves of each position from the root down to this one.
    moves: Vec<(f32, Spot)>,
    /// For each side, how well a cell has done lately, from −1 to 1.
    history: [[f32; SPOTS]; 2],
}

impl<'a> Tree<'a> {
    /// A search that stands at the position on `board`.
    pub(super) fn new(
        board: &Board,
        network: &'a Network,
        table: &'a mut Table,
        budget: &'a Budget,
    ) -> Tree<'a> {
        let position = Position::new(board);
        let totals = network.totals(&position, &Position::new(&Board::new(board.rules())));
        Tree {
            position,
            nodes: 0,
            stopped: false,
            network,
            table,
            budget,
            next_clock: 0,
            totals: vec![totals; MOST_PLIES + 1],
            moves: Vec::new(),
            history: [[0.0; SPOTS]; 2],
        }
    }

    /// How well the side to move stands, without looking ahead.
    pub(super) fn estimate(&self) -> i32 {
        let totals = &self.totals[self.position.ply()];
        self.network.value(&self.position, totals).clamp(-BEST_ESTIMATE, BEST_ESTIMATE)
    }

    /// Searches the root's `moves` to `depth`, and brings the best to the front. Returns its
    /// score, or `None` if the budget ran out before any move was searched.
    pub(super) fn search_root(&mut self, moves: &mut [Spot], depth: f32) -> Option<i32> {
        let mut best = None;
        for index in 0..moves.len() {
            let alpha = best.unwrap_or(-INFINITE);
            let reduction = (index > 0).then(|| 0.7 * lateness(index, depth));
            let score = self.try_move(moves[index], alpha, INFINITE, depth - 1.0, reduction);
            if self.stopped {
                break;
            }
            if score > alpha {
                best = Some(score);
                moves[..=index].rotate_right(1);
            }
        }
        best
    }

    /// The score of playing `spot`. With a `reduction`, the move first has to beat `alpha` in a
    /// search that much shallower.
    fn try_move(
        &mut self,
        spot: Spot,
        alpha: i32,
        beta: i32,
        depth: f32,
        reduction: Option<f32>,
    ) -> i32 {
        if self.position.threat(self.position.turn(), spot) == Threat::Five {
            return win_at(self.position.ply() + 1);
        }
        self.nodes += 1;
        self.position.play(spot);
        let score = self.position.verdict().map(|score| -score).unwrap_or_else(|| {
            let ply = self.position.ply();
            self.totals[ply] =
                self.network.updated(&self.totals[ply - 1], self.position.last_changes());
            if let Some(reduction) = reduction {
                let mut score = -self.search(-alpha - 1, -alpha, depth - reduction);
                if score > alpha && reduction > 0.0 && depth > 0.0 {
                    score = -self.search(-alpha - 1, -alpha, depth);
                }
                if score <= alpha || score >= beta {
                    return score;
                }
            }
            -self.search(-beta, -alpha, depth)
        });
        self.position.undo();
        score
    }

    /// The score of a position that has no verdict: exact between `alpha` and `beta`, an upper
    /// bound at or below `alpha`, a lower bound at or above `beta`.
    fn search(&mut self, mut alpha: i32, beta: i32, mut depth: f32) -> i32 {
        let (ply, mover) = (self.position.ply(), self.position.turn());
        if self.is_out_of_time() || ply == MOST_PLIES {
            return 0;
        }
        if let Some(block) = self.position.forced_block() {
            return self.try_move(block, alpha, beta, depth, None);
        }
        if alpha >= win_at(ply + 5) {
            return alpha;
        }
        let threatened = self.position.can_make(!mover, Threat::OpenFour);
        if depth <= 0.0 {
            return self.leaf(self.estimate(), beta);
        }

        let scouting = beta - alpha == 1;
        let hash = self.position.hash();
        let known = self.table.get(hash).filter(|entry| self.position.free().contains(entry.best));
        if let Some(entry) = known {
            let score = seen_from(entry.score, -(ply as i32));
            let settles =
                if score >= beta { entry.at_least } else { score <= alpha && entry.at_most };
            let sure = score >= WON && entry.at_least || score <= -WON && entry.at_most;
            if settles && (sure || scouting && entry.depth >= depth) {
                return score;
            }
        }
        let estimate = self.estimate();
        if scouting && !is_decided(beta) {
            if !threatened && estimate - (60.0 * depth) as i32 >= beta {
                return estimate;
            }
        }
        if known.is_none() {
            let score = self.leaf(estimate, INFINITE);
            if score >= WON {
                return score;
            }
            if depth > 3.0 {
                depth -= 0.5;
            }
        }

        let next_depth = depth - if threatened { 0.5 } else { 1.0 };
        let first_alpha = alpha;
        let mut best = (-INFINITE, Spot::default());
        let mut tried = 0;
        if let Some(entry) = known {
            best = (self.try_move(entry.best, alpha, beta, next_depth, None), entry.best);
            alpha = alpha.max(best.0);
            tried = 1;
        }
        if alpha < beta {
            let start = self.moves.len();
            let top = self.rate_moves();
            while alpha < beta
                && let Some((rating, spot)) = self.pop_best(start)
            {
                if known.is_some_and(|entry| entry.best == spot) {
                    continue;
                }
                let gap = top - rating;
                if best.0 > -WON
                    && !threatened
                    && (tried as f32 > 2.0 + 2.0 * depth || gap > 2.5 + 0.6 * depth)
                {
                    break;
                }
                let reduction = (tried > 0).then(|| lateness(tried, depth) + 0.3 * gap);
                let score = self.try_move(spot, alpha, beta, next_depth, reduction);
                if score > best.0 {
                    best = (score, spot);
                    alpha = alpha.max(score);
                }
                let history = &mut self.history[mover as usize][spot.index()];
                let (target, rate) = if score >= beta { (1.0, 0.03) } else { (-1.0, 0.005) };
                *history += (target - *history) * (rate * depth).min(0.5);
                tried += 1;
            }
            self.moves.truncate(start);
        }

        let (score, best) = best;
        if !self.stopped {
            let (at_least, at_most) = (score > first_alpha, score < beta);
            let best = known.filter(|_| !at_least && score > -WON).map_or(best, |entry| entry.best);
            let score = seen_from(score, ply as i32);
            self.table.put(hash, Entry { best, score, depth, at_least, at_most });
        }
        score
    }

    /// The `estimate`, unless it is below `beta` and the side to move wins by fours.
    fn leaf(&mut self, estimate: i32, beta: i32) -> i32 {
        if estimate >= beta {
            return estimate;
        }
        let mut effort = FOURS_EFFORT;
        let win = self.position.win_by_fours(None, &mut effort);
        self.nodes += 2 * u64::from(FOURS_EFFORT - effort);
        win.unwrap_or(estimate)
    }

    /// Pushes the candidates with their ratings, and returns the highest.
    fn rate_moves(&mut self) -> f32 {
        let policy = self.network.policy(&self.position);
        let history = &self.history[self.position.turn() as usize];
        let mut top = f32::MIN;
        for spot in self.position.candidates() {
            let rating = policy(spot) + history[spot.index()];
            top = top.max(rating);
            self.moves.push((rating, spot));
        }
        top
    }

    /// Takes the best move from `start` on. Most positions use too few to repay a sort.
    fn pop_best(&mut self, start: usize) -> Option<(f32, Spot)> {
        let mut best = (self.moves.get(start)?.0, start);
        for (index, &(rating, _)) in self.moves.iter().enumerate().skip(start) {
            if rating > best.0 {
                best = (rating, index);
            }
        }
        Some(self.moves.swap_remove(best.1))
    }

    fn is_out_of_time(&mut self) -> bool {
        if self.nodes >= self.next_clock {
            self.next_clock = self.nodes + CLOCK_INTERVAL;
            self.stopped |= self.budget.is_spent();
        }
        self.stopped
    }
}

/// How much shallower a move is searched for coming after `tried` others.
fn lateness(tried: usize, depth: f32) -> f32 {
    0.4 * (tried as f32 + 1.0).ln() * (depth + 1.0).ln()
}
