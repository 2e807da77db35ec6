//! The root moves, and the iterative deepening that ranks them.

use std::cmp::Reverse;

use fastrand::Rng;

use super::evaluator::Evaluator;
use super::network::RATING_SCALE;
use super::pruning::reduction;
use super::score::{INFINITE, WON, is_decided};
use super::square::{Bitboard, Square};
use super::tree::Tree;
use crate::model::{Cell, Rules};

/// No search is deepened beyond this.
const MAX_DEPTH: usize = 100;
/// The depth from which aspiration windows are used.
const ASPIRATION_DEPTH: f32 = 5.0;
/// How far the first window reaches to each side, and how far the last that has a bound.
const ASPIRATION_WIDTHS: [i32; 2] = [30, 500];

/// What a search is asked for.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    /// A move, which is given as soon as there is no other.
    Move,
    /// The same, but within this many steps of a mark if possible.
    MoveNear(usize),
    /// This many moves, each with a score of its own.
    Lines(usize),
}

/// A move at the root.
#[derive(Clone, Copy)]
pub(super) struct RootMove {
    pub(super) square: Square,
    /// Its last score above the best so far, or a loss. Until it has one, that of the position.
    pub(super) score: i32,
    /// The depth at which it got that score.
    pub(super) depth: f32,
    /// How far the policy rates it below its first choice.
    gap: f32,
}

/// The legal moves worth trying, the best so far first.
#[derive(Clone)]
pub(super) struct Root {
    moves: Vec<RootMove>,
    goal: Goal,
    last_depth: usize,
}

impl Root {
    /// The root of `evaluator`'s position, with moves that look alike in random order.
    pub(super) fn new(evaluator: &Evaluator, rules: Rules, goal: Goal, rng: &mut Rng) -> Root {
        let position = &evaluator.position;
        let is_empty = position.taken.is_empty();
        let likely = if is_empty { centre(rules) } else { position.candidates() } & position.free;
        let mut moves = evaluator.rated_moves(likely);
        if moves.len() < goal.count() {
            moves = evaluator.rated_moves(position.free);
        }
        if let Goal::MoveNear(reach) = goal {
            let distance = |square: Square| {
                let marks = position.taken.squares().map(Cell::from);
                marks.map(|mark| mark.distance(square.into())).min().unwrap_or(0)
            };
            let nearest = moves.iter().map(|&(square, _)| distance(square)).min().unwrap_or(0);
            moves.retain(|&(square, _)| distance(square) <= reach.max(nearest));
        }
        rng.shuffle(&mut moves);
        moves.sort_by_key(|&(square, rating)| Reverse((likely.contains(square.index()), rating)));

        let score = position.tactical_score().unwrap_or_else(|| evaluator.evaluate().0);
        let gap = |rating: i32| rating.abs_diff(moves[0].1) as f32 / RATING_SCALE;
        let root_move =
            |&(square, rating)| RootMove { square, score, depth: 0.0, gap: gap(rating) };
        let moves = moves.iter().map(root_move).collect();
        // Reductions hide the end of the game from a search that is only as deep as it is long.
        let is_obvious = is_empty && !matches!(goal, Goal::Lines(_));
        let last_depth = if is_obvious { 1 } else { MAX_DEPTH.min(2 * position.free_count) };
        Root { moves, goal, last_depth }
    }

    /// The moves that were asked for, best first.
    pub(super) fn best(&self) -> &[RootMove] {
        &self.moves[..self.goal.count().min(self.moves.len())]
    }

    /// Searches ever deeper, from `first_depth`, until `tree` is stopped or the goal is reached.
    pub(super) fn deepen(&mut self, tree: &mut Tree, first_depth: f32) {
        let count = self.best().len();
        for round in 0..self.last_depth {
            for first in 0..count {
                rank(tree, &mut self.moves[first..], first_depth + round as f32);
            }
            self.moves[..count].sort_by_key(|root_move| Reverse(root_move.score));
            let is_only_move = !matches!(self.goal, Goal::Lines(_))
                && self.moves.iter().filter(|root_move| !root_move.is_lost()).count() == 1;
            if tree.limits.stopped || is_only_move || self.best().iter().all(RootMove::is_decided) {
                return;
            }
        }
    }
}

impl Goal {
    fn count(self) -> usize {
        match self {
            Goal::Move | Goal::MoveNear(_) => 1,
            Goal::Lines(count) => count,
        }
    }
}

impl RootMove {
    /// True if it is seen to win or to lose, which no deeper search would change.
    fn is_decided(&self) -> bool {
        self.depth > 0.0 && is_decided(self.score)
    }

    fn is_lost(&self) -> bool {
        self.depth > 0.0 && self.score <= -WON
    }
}

/// Searches `moves` to `depth`, and brings the best to the front and the lost to the back.
fn rank(tree: &mut Tree, moves: &mut [RootMove], depth: f32) {
    let mut alpha = -INFINITE;
    for index in 0..moves.len() {
        let root_move = &mut moves[index];
        if !root_move.is_decided() {
            let reduction = (index > 0).then(|| reduction(index, root_move.gap, depth, false));
            match aspiration_search(tree, root_move, alpha, depth, reduction) {
                Some(score) if score > alpha || score <= -WON => {
                    root_move.score = score;
                    root_move.depth = depth;
                }
                Some(_) => continue,
                None => break,
            }
        }
        if root_move.score > alpha {
            alpha = root_move.score;
            moves[..=index].rotate_right(1);
        }
        if tree.limits.stopped {
            break;
        }
    }
    moves.sort_by_key(RootMove::is_lost);
}

/// The score of `root_move` if it is above `alpha`, found in aspiration windows that widen until it
/// lies in one. If `tree` is stopped, it is the last score that was above its window, if any.
fn aspiration_search(
    tree: &mut Tree,
    root_move: &RootMove,
    alpha: i32,
    depth: f32,
    mut reduction: Option<f32>,
) -> Option<i32> {
    let expected = if alpha == -INFINITE { root_move.score } else { alpha };
    let mut width = if depth < ASPIRATION_DEPTH { INFINITE } else { ASPIRATION_WIDTHS[0] };
    let reach = |score: i32, width: i32| {
        if is_decided(score) || width > ASPIRATION_WIDTHS[1] { 2 * INFINITE } else { width }
    };
    let mut low = alpha.max(expected - reach(expected, width));
    let mut high = INFINITE.min(expected + reach(expected, width));
    let mut lower_bound = None;
    loop {
        let score = tree.try_move(root_move.square, low, high, depth - 1.0, reduction.take());
        width *= 2;
        if tree.limits.stopped {
            return lower_bound;
        } else if score >= high {
            lower_bound = Some(score);
            high = INFINITE.min(score + reach(score, width));
        } else if score <= low && low > alpha {
            low = alpha.max(score - reach(score, width));
        } else {
            return Some(score);
        }
    }
}

/// The middle cell, or the middle four.
fn centre(rules: Rules) -> Bitboard {
    let is_middle = move |n: i32| (2 * n + 1 - rules.board_size() as i32).abs() <= 1;
    let cells = rules.cells().filter(|cell| is_middle(cell.i()) && is_middle(cell.j()));
    cells.map(|cell| Square::from(cell).index()).collect()
}
