//! Random openings that leave both sides a game.

use std::time::Duration;

use fastrand::Rng;

use crate::engine::budget::Budget;
use crate::engine::search::Searcher;
use crate::model::{Board, Cell, Rules};

/// Small boards may have no even opening at all.
const ATTEMPTS: usize = 100;

/// A few marks close together, anywhere on the board, and the position that they make.
/// A search of `nodes` scores it within `margin` of even, if such a one is found.
pub(super) fn opening(rules: Rules, nodes: u64, margin: i32, rng: &mut Rng) -> (Board, Vec<Cell>) {
    let mut searcher = Searcher::new(rules, 1 << 16);
    let mut is_even = |board: &Board, nodes, margin, rng: &mut Rng| {
        let estimate = searcher.search(board, &Budget::new(Duration::MAX).with_nodes(nodes), rng);
        estimate.is_some_and(|estimate| estimate.score.abs() <= margin)
    };
    for _ in 0..ATTEMPTS {
        let (board, moves) = scatter(rules, rng);
        // The static evaluation rejects most of them.
        if board.outcome().is_none()
            && is_even(&board, 0, margin + 100, rng)
            && is_even(&board, nodes, margin, rng)
        {
            return (board, moves);
        }
    }
    (Board::new(rules), Vec::new())
}

fn scatter(rules: Rules, rng: &mut Rng) -> (Board, Vec<Cell>) {
    let (size, mut board) = (rules.board_size() as i32, Board::new(rules));
    let (i, j, spread) = (rng.i32(0..size), rng.i32(0..size), rng.i32(2..=5));
    let count = rng.usize(2..=2 * rules.win_length());
    let mut near = |centre| centre + rng.i32(-spread..=spread);
    let cells = (0..count).map(|_| Cell::new(near(i), near(j)));
    // A cell that is not allowed only makes the opening shorter.
    let moves = cells.filter(|&cell| board.place(cell).is_ok()).collect();
    (board, moves)
}
