//! The heuristic search, which estimates what the solver cannot prove.
//!
//! `position` keeps each free cell's `view` along each line: two `ray`s, their `pattern`, and the
//! `shape` that a mark would make there. From those, `tactics` finds what is forced and `network`
//! evaluates the rest. `tree` is the alpha-beta search, and `root` its iterative deepening.
//! `proof` is a proof-number search, which looks for nothing but a win.

pub(super) mod classifier;
mod correction;
pub(super) mod evaluator;
pub(super) mod kernel;
mod limits;
pub(super) mod network;
mod ordering;
pub(super) mod pattern;
pub(super) mod position;
mod proof;
mod pruning;
mod ray;
mod root;
pub(super) mod score;
pub(super) mod shape;
pub(super) mod square;
mod table;
pub(super) mod tactics;
#[cfg(test)]
mod tests;
mod tree;
pub(super) mod view;
pub(super) mod weights;

use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use fastrand::Rng;

use self::evaluator::Evaluator;
use self::limits::Limits;
use self::network::SCORE_SCALE;
pub(super) use self::root::Goal;
use self::root::{Root, RootMove};
use self::score::wins_in;
use self::shape::Role;
use self::table::Table;
use self::tree::Tree;
use self::weights::{BUILT_IN, ONE, Weights, layout};
use super::{Budget, Chance};
use crate::model::{Board, Cell, Rules};

/// The speed of one thread on a fast processor.
const NODES_PER_SECOND: f64 = 2e6;

/// What a search thinks of a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// The move. It is legal.
    pub best: Cell,
    /// For the side to move: about 100 is a small edge, 500 or more is clearly winning.
    pub score: i32,
    /// The same as an expected result.
    pub chance: Chance,
    /// Own moves to a win that the search saw, or minus the other side's moves to a loss.
    /// It is no proof, as moves far from every mark are not tried, and there may be a faster one.
    pub wins_in: Option<i32>,
    /// The depth at which the move got its score.
    pub depth: u32,
    /// How many positions the whole search looked at.
    pub nodes: u64,
    /// The play that it expects, from the move on.
    pub line: Vec<Cell>,
}

/// Looks for good moves under one set of rules, and remembers what it found for the next search.
pub(crate) struct Searcher {
    /// The built-in ones, unless training sets others before the first search.
    pub(super) weights: &'static Weights,
    pub(super) table: Table,
}

impl Searcher {
    /// A searcher whose table suits `rules` and takes at most `memory_bytes`.
    pub(super) fn new(rules: Rules, memory_bytes: usize) -> Searcher {
        Searcher { weights: &BUILT_IN, table: Table::new(rules.area(), memory_bytes) }
    }

    /// Searches ever deeper until the `budget` is spent or the move is obvious. `rng` chooses
    /// among equal moves. Returns `None` if no move is allowed.
    ///
    /// Even on a spent budget it takes a win in one, and otherwise blocks one.
    pub(super) fn search(
        &mut self,
        board: &Board,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Option<Estimate> {
        self.run(board, &[], Goal::Move, budget, rng).pop()
    }

    /// Like [`Searcher::search`], for any `goal` and blind to every line through the free cells
    /// `unseen`. The moves come best first.
    ///
    /// Lazy SMP: the threads search the same tree at staggered depths, and share only the table.
    /// The first to finish stops the rest.
    pub(super) fn run(
        &mut self,
        board: &Board,
        unseen: &[Cell],
        goal: Goal,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Vec<Estimate> {
        self.table.grow(expected_nodes(budget));
        let evaluator = Evaluator::new(self.weights, board, unseen);
        let root = Root::new(&evaluator, board.rules(), goal, rng);
        let (threads, finished) = (budget.threads(), &AtomicBool::new(false));
        let work = &|thread: usize| {
            let mut tree = Tree::new(evaluator.clone(), &self.table, Limits::new(budget, finished));
            let mut root = root.clone();
            root.deepen(&mut tree, 1.0 + thread as f32 / threads as f32);
            if !tree.limits.stopped {
                finished.store(true, Ordering::Relaxed);
            }
            (root, tree)
        };
        let mut results = thread::scope(|scope| {
            // If a thread cannot be started, the search runs with fewer.
            let spawn = |n| thread::Builder::new().spawn_scoped(scope, move || work(n)).ok();
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            let own = work(0);
            helpers.into_iter().flat_map(|helper| helper.join()).chain([own]).collect::<Vec<_>>()
        });
        let nodes = results.iter().map(|(_, tree)| tree.limits.nodes).sum();
        let progress = |(root, tree): &&mut (Root, Tree)| {
            (!tree.limits.stopped, root.best().last().map(|root_move| root_move.depth.to_bits()))
        };
        let Some((root, tree)) = results.iter_mut().max_by_key(progress) else { return Vec::new() };
        let estimate = |&RootMove { square, score, depth, .. }: &RootMove| Estimate {
            best: square.into(),
            score,
            chance: chance(score, board.rules()),
            wins_in: wins_in(score),
            depth: depth as u32,
            nodes,
            line: tree.line(square).into_iter().map(Cell::from).collect(),
        };
        root.best().iter().map(estimate).collect()
    }
}

/// About how many nodes `budget` allows, or 0 if it has no limit. A limit of nodes counts alone,
/// so that the clock cannot change such a search.
fn expected_nodes(budget: &Budget) -> u64 {
    let time = Some(budget.left()).filter(|&time| time < Duration::MAX).unwrap_or_default();
    let by_time = time.as_secs_f64() * NODES_PER_SECOND * budget.threads() as f64;
    budget.nodes().unwrap_or(by_time as u64)
}

/// The side to move's expected result when a search under `rules` gives it `score`.
fn chance(score: i32, rules: Rules) -> Chance {
    // One slope serves both sides, so that their chances add up to 1.
    let slope = f32::from(BUILT_IN.row(layout::CHANCE)[Role::of(rules, true) as usize]) / ONE;
    let odds = f64::from(slope * score as f32 / SCORE_SCALE);
    match wins_in(score) {
        Some(1..) => Chance::SEEN_TO_WIN,
        Some(_) => !Chance::SEEN_TO_WIN,
        None => Chance::estimated(1.0 / (1.0 + (-odds).exp())),
    }
}
