//! The search that estimates what the solver cannot prove.
//!
//! `position` keeps the `shape` that a mark would make on every free cell. From those, `tactics`
//! reads what is forced and `network` guesses at the rest. `tree` looks ahead with both.

mod lines;
mod moves;
pub(super) mod network;
pub(super) mod position;
pub(super) mod score;
mod shape;
pub(super) mod spot;
mod table;
mod tactics;
#[cfg(test)]
mod tests;
mod tree;
pub(super) mod tuning;

use fastrand::Rng;

use self::network::Network;
use self::position::Position;
use self::score::{is_decided, wins_in};
use self::spot::Spot;
use self::table::Table;
use self::tree::Tree;
use super::Budget;
use crate::model::{Board, Cell, Rules};

/// No search is deepened beyond this.
const MOST_DEPTH: u32 = 100;

/// What a search thinks of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// The move to play.
    pub best: Cell,
    /// For the side to move: about 100 is a small edge, 500 or more is clearly winning.
    pub score: i32,
    /// Own moves to a win that the search saw, or minus the other side's moves to a loss.
    /// It is no proof, as moves far from every mark are not tried, and there may be a faster one.
    pub wins_in: Option<i32>,
    /// The last depth at which a move was searched.
    pub depth: u32,
    /// How many positions were looked at.
    pub nodes: u64,
    /// The play that it expects, from the move on.
    pub line: Vec<Cell>,
}

/// Looks for good moves under one set of rules, and remembers what it found from one move to the next.
pub(crate) struct Searcher {
    pub(crate) network: &'static Network,
    table: Table,
}

impl Searcher {
    /// A searcher whose table suits `rules` and takes at most `memory_bytes`.
    pub(crate) fn new(rules: Rules, memory_bytes: usize) -> Searcher {
        let table = Table::new(rules.area(), memory_bytes);
        Searcher { network: Network::trained(), table }
    }

    /// Searches ever deeper until the `budget` is spent, `max_depth` is reached, or the move is
    /// plain. `rng` chooses among equal moves. Returns `None` on a full board.
    ///
    /// Even on a spent budget it takes a win in one, and otherwise blocks one.
    pub(crate) fn search(
        &mut self,
        board: &Board,
        budget: &Budget,
        max_depth: Option<u32>,
        rng: &mut Rng,
    ) -> Option<Estimate> {
        let mut tree = Tree::new(board, self.network, &mut self.table, budget);
        let mut moves = root_moves(&tree.position, board, self.network, rng);
        // Reductions hide the end of the game from a search that is only as deep as it is long.
        let enough =
            if tree.position.taken().is_empty() { 1 } else { 2 * tree.position.free_count() };
        let last_depth = max_depth.unwrap_or(MOST_DEPTH).min(enough as u32);
        let mut score = tree.position.verdict().unwrap_or_else(|| tree.estimate());
        let mut depth = 0;
        while let Some(found) = tree.search_root(&mut moves, depth as f32 + 1.0) {
            (score, depth) = (found, depth + 1);
            if tree.stopped || is_decided(score) || moves.len() == 1 || depth >= last_depth {
                break;
            }
        }
        let line = tree.line(board, *moves.first()?);
        let (best, nodes) = (Cell::from(moves[0]), tree.nodes);
        Some(Estimate { best, score, wins_in: wins_in(score), depth, nodes, line })
    }
}

/// The side to move's expected result, from 0 to 1, when a search gives it `score`.
pub(super) fn chance(score: i32, _: Rules) -> f64 {
    1.0 / (1.0 + (-f64::from(score) / f64::from(network::SCORE_SCALE)).exp())
}

/// The moves worth trying, the most promising first and equal ones in random order.
fn root_moves(position: &Position, board: &Board, network: &Network, rng: &mut Rng) -> Vec<Spot> {
    let mut moves: Vec<Spot> = if position.taken().is_empty() {
        centre(board.rules()).map(Spot::from).collect()
    } else {
        position.candidates().into_iter().collect()
    };
    moves.retain(|&spot| board.foul(spot.into()).is_none());
    if moves.is_empty() {
        moves.extend(board.legal_moves().map(Spot::from));
    }
    rng.shuffle(&mut moves);
    let policy = network.policy(position);
    moves.sort_by(|&a, &b| policy(b).total_cmp(&policy(a)));
    moves
}

/// The middle cell, or the middle four.
fn centre(rules: Rules) -> impl Iterator<Item = Cell> {
    let is_middle = move |n: i32| (2 * n + 1 - rules.board_size() as i32).abs() <= 1;
    rules.cells().filter(move |cell| is_middle(cell.i()) && is_middle(cell.j()))
}
