//! A one-move guess with the interface of the heuristic search.

use super::Budget;
use super::tactics::Tactics;
use crate::{Board, Cell, Rules};

pub(super) struct Searcher;

pub(super) struct Estimate {
    pub best: Cell,
    pub score: i32,
    pub wins_in: Option<i32>,
    pub depth: u32,
    pub nodes: u64,
}

impl Searcher {
    pub(super) fn new(_: Rules, _: usize) -> Searcher {
        Searcher
    }

    pub(super) fn search(
        &mut self,
        board: &Board,
        _: &Budget,
        _: Option<u32>,
        _: &mut fastrand::Rng,
    ) -> Option<Estimate> {
        let cells = Tactics::of(board).weighed_cells(4.0).into_iter();
        let (best, _) = cells.max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Estimate { best, score: 0, wins_in: None, depth: 1, nodes: 1 })
    }
}
