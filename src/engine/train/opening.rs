//! Random openings that leave both sides a game.

use fastrand::Rng;

use crate::engine::budget::Budget;
use crate::engine::search::Searcher;
use crate::model::{Board, Cell, Line, Rules};

/// Small boards may have no even opening at all.
const ATTEMPTS: usize = 100;

/// A few marks close together, anywhere on the board.
/// A search of `nodes` scores it within `margin` of even, if such a one is found.
pub(super) fn opening(rules: Rules, nodes: u64, margin: i32, rng: &mut Rng) -> Line {
    let mut searcher = Searcher::new(rules, 1 << 16);
    let mut is_even = |board: &Board, nodes, margin, rng: &mut Rng| {
        let estimate = searcher.search(board, &Budget::unlimited().with_nodes(nodes), rng);
        estimate.is_some_and(|estimate| estimate.score.abs() <= margin)
    };
    for _ in 0..ATTEMPTS {
        let line = scatter(rules, rng);
        // The static evaluation rejects most of them.
        if line.outcome().is_none()
            && is_even(line.board(), 0, margin + 100, rng)
            && is_even(line.board(), nodes, margin, rng)
        {
            return line;
        }
    }
    Line::new(Board::new(rules))
}

fn scatter(rules: Rules, rng: &mut Rng) -> Line {
    let (size, mut line) = (rules.board_size() as i32, Line::new(Board::new(rules)));
    let (i, j, spread) = (rng.i32(0..size), rng.i32(0..size), rng.i32(2..=5));
    for _ in 0..rng.usize(2..=2 * rules.win_length()) {
        // A cell that is not allowed only makes the opening shorter.
        let _ = line.play(Cell::new(i + rng.i32(-spread..=spread), j + rng.i32(-spread..=spread)));
    }
    line
}
