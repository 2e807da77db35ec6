//! What can be read off a board without looking ahead.

use fastrand::Rng;

use crate::model::{Board, Cell, Mark};

/// A winning combination that holds none of the other side's marks.
struct OpenLine {
    mark: Mark,
    free: Vec<Cell>,
}

/// The lines that each side can still complete.
pub(super) struct Tactics<'a> {
    board: &'a Board,
    lines: Vec<OpenLine>,
}

impl<'a> Tactics<'a> {
    pub(super) fn of(board: &'a Board) -> Tactics<'a> {
        let mut lines = Vec::new();
        for cells in board.rules().winning_combinations() {
            for mark in Mark::ALL {
                if cells.iter().all(|&cell| board.get(cell) != Some(!mark)) {
                    let free = cells.iter().copied().filter(|&cell| board.get(cell).is_none());
                    lines.push(OpenLine { mark, free: free.collect() });
                }
            }
        }
        Tactics { board, lines }
    }

    /// The cells where `mark` would complete a line, each once.
    pub(super) fn winning_cells(&self, mark: Mark) -> Vec<Cell> {
        let threats = self.lines.iter().filter(|line| line.mark == mark && line.free.len() == 1);
        let mut cells: Vec<Cell> = threats.map(|line| line.free[0]).collect();
        cells.sort();
        cells.dedup();
        cells
    }

    /// The moves that leave no choice: the wins in one, or else the blocks of one.
    pub(super) fn urgent_cells(&self) -> Vec<Cell> {
        let mover = self.board.to_move();
        let wins = self.winning_cells(mover);
        if wins.is_empty() { self.winning_cells(!mover) } else { wins }
    }

    /// The free cells, heaviest first, and in random order among equals. A cell weighs as much
    /// as the open lines through it, and each mark in a line triples that line's weight.
    ///
    /// With `noise`, each weight is first multiplied by a random factor: at 1 a cell's odds of
    /// coming first are in proportion to its weight, and at ½ to the square of it.
    pub(super) fn ranked_cells(&self, noise: f64, rng: &mut Rng) -> Vec<Cell> {
        let rules = self.board.rules();
        let mut weights = vec![0.0; rules.area()];
        for line in &self.lines {
            let weight = 3_f64.powi((rules.win_length() - line.free.len()) as i32);
            for index in line.free.iter().filter_map(|&cell| rules.index(cell)) {
                weights[index] += weight;
            }
        }
        let mut cells: Vec<_> = rules.cells().zip(weights).collect();
        cells.retain(|&(cell, _)| self.board.get(cell).is_none());
        cells.iter_mut().for_each(|(_, weight)| *weight /= (-rng.f64().ln()).powf(noise));
        rng.shuffle(&mut cells);
        cells.sort_by(|a, b| b.1.total_cmp(&a.1));
        cells.into_iter().map(|(cell, _)| cell).collect()
    }
}

/// The board after a move on `cell`, or the same board if that move is not legal.
pub(super) fn after(board: &Board, cell: Cell) -> Board {
    let mut next = board.clone();
    let _ = next.place(cell);
    next
}
