//! Principal-variation search, which spends its depth on the moves that look likely.

use super::moves::MoveStack;
use super::network::{Network, Totals};
use super::position::Position;
use super::score::{INFINITE, WON, is_decided, seen_from, win_at};
use super::shape::Threat;
use super::spot::Spot;
use super::table::{Entry, Table};
use super::tuning::*;
use crate::engine::Budget;
use crate::model::Board;

/// Positions between two looks at the clock.
const CLOCK_INTERVAL: u64 = 64;
/// No estimate goes beyond this.
const BEST_ESTIMATE: i32 = 3000;
/// No line is followed further than this.
const MOST_PLIES: usize = 120;

/// One search of one position.
pub(crate) struct Tree<'a> {
    /// The position being looked at.
    pub(crate) position: Position,
    /// How many positions were looked at.
    pub(crate) nodes: u64,
    /// True once the budget ran out. Scores returned since then mean nothing.
    pub(crate) stopped: bool,
    network: &'a Network,
    table: &'a mut Table,
    budget: &'a Budget,
    next_clock: u64,
    /// The network's totals at each ply.
    totals: Vec<Totals>,
    moves: MoveStack,
}

impl<'a> Tree<'a> {
    /// A search that stands at the position on `board`.
    pub(crate) fn new(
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
            moves: MoveStack::new(),
        }
    }

    /// How well the side to move stands, without looking ahead.
    pub(crate) fn estimate(&self) -> i32 {
        let totals = &self.totals[self.position.ply()];
        self.network.value(&self.position, totals).clamp(-BEST_ESTIMATE, BEST_ESTIMATE)
    }

    /// Searches the root's `moves` to `depth`, brings the best to the front, and drops those
    /// that lose unless all do. Returns the best score, if the budget lasted long enough for one.
    pub(crate) fn search_root(&mut self, moves: &mut Vec<Spot>, depth: f32) -> Option<i32> {
        let (mut best, mut losing) = (None, Vec::new());
        for index in 0..moves.len() {
            let alpha = best.unwrap_or(-INFINITE);
            let reduction = (index > 0).then(|| ROOT_SHARE * lateness(index, depth));
            let score = self.try_move(moves[index], alpha, INFINITE, depth - 1.0, reduction);
            if self.stopped {
                break;
            }
            if score <= -WON {
                losing.push(moves[index]);
            }
            if score > alpha {
                best = Some(score);
                moves[..=index].rotate_right(1);
            }
        }
        if losing.len() == moves.len() {
            return best;
        }
        moves.retain(|spot| !losing.contains(spot));
        best.filter(|&score| score > -WON)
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
    fn search(&mut self, alpha: i32, beta: i32, mut depth: f32) -> i32 {
        let ply = self.position.ply();
        if self.is_out_of_time() || ply == MOST_PLIES {
            return 0;
        }
        if let Some(block) = self.position.forced_block() {
            return self.try_move(block, alpha, beta, depth, None);
        }
        // A faster win would have been a verdict.
        if alpha >= win_at(ply + 5) {
            return alpha;
        }
        if depth <= 0.0 {
            let estimate = self.estimate();
            return (estimate < beta).then(|| self.win_by_fours()).flatten().unwrap_or(estimate);
        }

        let is_scout = beta - alpha == 1;
        let known = self.recall();
        if let Some(entry) = known
            && (entry.at_least && entry.score >= beta || entry.at_most && entry.score <= alpha)
            && (is_scout && entry.depth >= depth || entry.is_proof())
        {
            return entry.score;
        }
        if is_scout && !is_decided(beta) && !self.is_threatened() {
            let estimate = self.estimate();
            if estimate - (FUTILE_MARGIN[0] + FUTILE_MARGIN[1] * depth) as i32 >= beta {
                return estimate;
            }
        }
        if known.is_none() {
            if let Some(score) = self.win_by_fours() {
                return score;
            }
            // No earlier round of deepening thought this position worth a visit.
            depth -= if depth > NOVELTY_REDUCTION[0] { NOVELTY_REDUCTION[1] } else { 0.0 };
        }

        let first = known.map(|entry| entry.best);
        let (score, best) = self.try_moves(first, alpha, beta, depth);
        if !self.stopped {
            let (at_least, at_most) = (score > alpha, score < beta);
            // Upper bounds do not tell which move is best.
            let best = first.filter(|_| !at_least && score > -WON).unwrap_or(best);
            let entry =
                Entry { best, score: seen_from(score, ply as i32), depth, at_least, at_most };
            self.table.put(self.position.hash(), entry);
        }
        score
    }

    /// The best score and its move, trying `first` before the others are even rated.
    fn try_moves(&mut self, first: Option<Spot>, alpha: i32, beta: i32, depth: f32) -> (i32, Spot) {
        let (mover, is_threatened) = (self.position.turn(), self.is_threatened());
        let next_depth = depth - if is_threatened { DEFENCE_COST } else { 1.0 };
        let mut best = (-INFINITE, Spot::default());
        if let Some(spot) = first {
            best = (self.try_move(spot, alpha, beta, next_depth, None), spot);
        }
        if best.0 >= beta {
            return best;
        }
        let frame = self.moves.open(&self.position, self.network);
        let [most_tried, widest_gap] = [MOST_TRIED, WIDEST_GAP].map(|[a, b]| a + b * depth);
        let mut tried = usize::from(first.is_some());
        while best.0 < beta
            && !self.stopped
            && let Some((spot, gap)) = self.moves.take(&frame)
        {
            if first == Some(spot) {
                continue;
            }
            // Nothing is skipped while all is lost, so that a loss is never just a guess.
            let is_unlikely = tried as f32 > most_tried || gap > widest_gap;
            if is_unlikely && best.0 > -WON && !is_threatened {
                break;
            }
            let reduction = (tried > 0).then(|| lateness(tried, depth) + GAP_REDUCTION * gap);
            let score = self.try_move(spot, alpha.max(best.0), beta, next_depth, reduction);
            if score > best.0 {
                best = (score, spot);
            }
            self.moves.record(mover, spot, depth, score >= beta);
            tried += 1;
        }
        self.moves.close(frame);
        best
    }

    /// What the table knows of this position, with wins counted from the root.
    pub(super) fn recall(&self) -> Option<Entry> {
        let entry = self.table.get(self.position.hash())?;
        let score = seen_from(entry.score, -(self.position.ply() as i32));
        // Another position can have the same hash, and a move that is taken here.
        self.position.free().contains(entry.best).then_some(Entry { score, ..entry })
    }

    fn win_by_fours(&mut self) -> Option<i32> {
        let mut effort = FOURS_EFFORT;
        let score = self.position.win_by_fours(None, &mut effort);
        self.nodes += 2 * u64::from(FOURS_EFFORT - effort);
        score
    }

    fn is_threatened(&self) -> bool {
        self.position.can_make(!self.position.turn(), Threat::OpenFour)
    }

    fn is_out_of_time(&mut self) -> bool {
        if self.nodes >= self.next_clock {
            self.next_clock = self.nodes + CLOCK_INTERVAL;
            self.stopped |= self.budget.is_spent()
                || self.budget.nodes().is_some_and(|most| self.nodes >= most);
        }
        self.stopped
    }
}

/// How much shallower a move is searched for coming after `tried` others.
fn lateness(tried: usize, depth: f32) -> f32 {
    LATE_REDUCTION * (tried as f32 + 1.0).ln() * (depth + 1.0).ln()
}
