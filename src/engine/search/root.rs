//! The moves at the root of a search, and the rounds of deepening that rank them.

use std::cmp::Reverse;

use fastrand::Rng;

use super::assessor::Assessor;
use super::network::RATING_SCALE;
use super::pruning::reduction;
use super::score::{INFINITE, WON, is_decided, wins_within};
use super::spot::{Spot, Spots};
use super::tree::Tree;
use crate::model::Rules;

/// No search is deepened beyond this.
const MOST_DEPTH: usize = 100;

/// What a search is asked for.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// A move, which is given as soon as there is no other.
    Move,
    /// This many moves, each with a score of its own.
    Lines(usize),
    /// A win in at most this many moves. A slower one is searched on.
    WinWithin(u32),
}

/// A move at the root.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) spot: Spot,
    /// Its last exact score, or a loss. Until it has one, that of the position.
    pub(super) score: i32,
    /// The depth at which it got that score.
    pub(super) depth: f32,
    /// How far the policy rates it below its first choice.
    gap: f32,
}

/// The legal moves worth trying, the best so far first.
#[derive(Clone)]
pub(super) struct Root {
    choices: Vec<Choice>,
    goal: Goal,
    last_depth: usize,
}

impl Root {
    /// The root of `assessor`'s position, with moves that look alike in random order.
    pub(super) fn new(assessor: &Assessor, rules: Rules, goal: Goal, rng: &mut Rng) -> Root {
        let position = &assessor.position;
        let is_empty = position.taken().is_empty();
        let likely =
            if is_empty { centre(rules) } else { position.candidates() } & *position.free();
        let mut moves = assessor.rated_moves(likely);
        if moves.len() < goal.count() {
            moves = assessor.rated_moves(*position.free());
        }
        rng.shuffle(&mut moves);
        moves.sort_by_key(|&(spot, rating)| Reverse((likely.contains(spot), rating)));

        let score = position.verdict().unwrap_or_else(|| assessor.assess().0);
        let gap = |rating: i32| rating.abs_diff(moves[0].1) as f32 / RATING_SCALE;
        let choice = |&(spot, rating)| Choice { spot, score, depth: 0.0, gap: gap(rating) };
        let choices = moves.iter().map(choice).collect();
        // Reductions hide the end of the game from a search that is only as deep as it is long.
        let is_plain = is_empty && matches!(goal, Goal::Move);
        let last_depth = if is_plain { 1 } else { MOST_DEPTH.min(2 * position.free_count()) };
        Root { choices, goal, last_depth }
    }

    /// The moves that were asked for, best first.
    pub(super) fn best(&self) -> &[Choice] {
        &self.choices[..self.goal.count().min(self.choices.len())]
    }

    /// Searches ever deeper, from `first_depth`, until `tree` is stopped or the goal is reached.
    pub(super) fn deepen(&mut self, tree: &mut Tree, first_depth: f32) {
        let count = self.best().len();
        for round in 0..self.last_depth {
            for first in 0..count {
                rank(tree, self.goal, &mut self.choices[first..], first_depth + round as f32);
            }
            self.choices[..count].sort_by_key(|choice| Reverse(choice.score));
            let is_only_move = matches!(self.goal, Goal::Move)
                && self.choices.iter().filter(|choice| !choice.is_lost()).count() == 1;
            if tree.stopped
                || is_only_move
                || self.best().iter().all(|choice| choice.settles(self.goal))
            {
                return;
            }
        }
    }
}

impl Goal {
    fn count(self) -> usize {
        match self {
            Goal::Move | Goal::WinWithin(_) => 1,
            Goal::Lines(count) => count,
        }
    }
}

impl Choice {
    /// True if no deeper search of it could serve `goal` better.
    fn settles(&self, goal: Goal) -> bool {
        match goal {
            Goal::WinWithin(most) => {
                self.is_lost() || self.depth > 0.0 && wins_within(self.score, most)
            }
            Goal::Move | Goal::Lines(_) => self.depth > 0.0 && is_decided(self.score),
        }
    }

    fn is_lost(&self) -> bool {
        self.depth > 0.0 && self.score <= -WON
    }
}

/// Searches `choices` to `depth`, and brings the best to the front and the lost to the back.
fn rank(tree: &mut Tree, goal: Goal, choices: &mut [Choice], depth: f32) {
    let mut alpha = -INFINITE;
    for index in 0..choices.len() {
        let choice = &mut choices[index];
        if !choice.settles(goal) {
            let reduction = (index > 0).then(|| reduction(index, choice.gap, depth, false));
            let score = tree.try_move(choice.spot, alpha, INFINITE, depth - 1.0, reduction);
            if tree.stopped {
                break;
            }
            if score <= alpha && score > -WON {
                continue;
            }
            (choice.score, choice.depth) = (score, depth);
        }
        if choice.score > alpha {
            alpha = choice.score;
            choices[..=index].rotate_right(1);
        }
    }
    choices.sort_by_key(Choice::is_lost);
}

/// The middle cell, or the middle four.
fn centre(rules: Rules) -> Spots {
    let is_middle = move |n: i32| (2 * n + 1 - rules.board_size() as i32).abs() <= 1;
    rules
        .cells()
        .filter(|cell| is_middle(cell.i()) && is_middle(cell.j()))
        .map(Spot::from)
        .collect()
}
