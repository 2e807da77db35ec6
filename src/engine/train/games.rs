//! Games that the search plays against itself.

use std::time::Duration;

use fastrand::Rng;

use super::sigmoid;
use crate::engine::Budget;
use crate::engine::search::Searcher;
use crate::engine::search::network::SCORE_SCALE;
use crate::engine::search::position::Position;
use crate::engine::search::score::is_decided;
use crate::model::{Board, Cell, Rules};

/// Games that last longer teach little for their time.
const MOST_TURNS: usize = 110;

/// How much of a position's worth is taken from the next one, where the search saw further.
const HINDSIGHT: f32 = 0.6;

/// One searched position of a game.
pub(super) struct Turn {
    /// The position.
    pub(super) board: Board,
    /// The move that the search chose.
    pub(super) best: Cell,
    /// The mover's chance to win, a draw counting half.
    pub(super) chance: f32,
}

/// Plays a game from a random opening with `time` for each move.
pub(super) fn play(time: Duration, rng: &mut Rng) -> Vec<Turn> {
    let mut board = opening(rng);
    let mut searcher = Searcher::new(board.rules(), 1 << 19);
    let mut turns = Vec::new();
    while turns.len() < MOST_TURNS
        && Position::new(&board).verdict().is_none()
        && let Some(estimate) = searcher.search(&board, &Budget::new(time), None, rng)
    {
        // Slips show the network the poor moves that a search is full of, and even the game up.
        let slips = if estimate.score > 250 && !is_decided(estimate.score) { 0.15 } else { 0.04 };
        let cell = if rng.f32() < slips { slip(&board, &searcher, rng) } else { estimate.best };
        let chance = sigmoid(estimate.score as f32 / SCORE_SCALE);
        turns.push((Turn { board: board.clone(), best: estimate.best, chance }, cell));
        board.place(cell).expect("the search plays free cells");
    }
    for index in (1..turns.len()).rev() {
        let later = 1.0 - turns[index].0.chance;
        let (turn, played) = &mut turns[index - 1];
        if *played == turn.best {
            turn.chance += HINDSIGHT * (later - turn.chance);
        }
    }
    turns.into_iter().map(|(turn, _)| turn).collect()
}

/// A few marks close together, anywhere on a board that is mostly gomoku's.
fn opening(rng: &mut Rng) -> Board {
    let (size, win) = match rng.u32(..40) {
        0 => (rng.usize(7..=12), 6),
        1..=2 => (rng.usize(5..=8), 4),
        3..=6 => (rng.usize(7..=20), 5),
        _ => (15, 5),
    };
    let mut board = Board::new(Rules::new(size, win).expect("these rules exist"));
    let (i, j, spread) = (rng.i32(0..size as i32), rng.i32(0..size as i32), rng.i32(2..=5));
    for _ in 0..rng.usize(2..=2 * win) {
        // A cell that is taken or off the board only makes the opening shorter.
        board.place(Cell::new(i + rng.i32(-spread..=spread), j + rng.i32(-spread..=spread))).ok();
    }
    board
}

/// A random move, more likely the better it looks.
fn slip(board: &Board, searcher: &Searcher, rng: &mut Rng) -> Cell {
    let position = Position::new(board);
    let policy = searcher.network.policy(&position);
    let moves = if position.taken().is_empty() { *position.free() } else { position.candidates() };
    let rated = moves.into_iter().map(|spot| (policy(spot) - 1.5 * (-rng.f32().ln()).ln(), spot));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).expect("the board is not full").1.into()
}
