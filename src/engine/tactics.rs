//! What can be read off a board without looking ahead.

use fastrand::Rng;

use crate::model::{Board, Cell, Mark};

/// The lines that each side can still complete.
pub(super) struct Tactics<'a> {
    board: &'a Board,
    /// The free cells of each winning combination that holds the marks of one side alone, and
    /// that no mark beyond its ends would make too long.
    lines: Vec<Vec<Cell>>,
}

impl<'a> Tactics<'a> {
    pub(super) fn of(board: &'a Board) -> Tactics<'a> {
        let mut lines = Vec::new();
        for cells in board.rules().winning_combinations() {
            let step =
                cells.get(1).map_or((0, 1), |c| (c.i() - cells[0].i(), c.j() - cells[0].j()));
            let beyond = [-1, cells.len() as i32].map(|n| {
                board.get(Cell::new(cells[0].i() + n * step.0, cells[0].j() + n * step.1))
            });
            for mark in Mark::ALL {
                let run = cells.len() + usize::from(beyond.contains(&Some(mark)));
                if cells.iter().all(|&cell| board.get(cell) != Some(!mark))
                    && board.rules().wins(run, mark == board.black())
                {
                    let free = cells.iter().copied().filter(|&cell| board.get(cell).is_none());
                    lines.push(free.collect());
                }
            }
        }
        Tactics { board, lines }
    }

    /// The cells where `mark` would complete a line, each once.
    pub(super) fn winning_cells(&self, mark: Mark) -> Vec<Cell> {
        let mut board = self.board.clone();
        let wins = |&cell: &Cell| {
            let wins = board.put(cell, mark).is_ok() && board.check_lanes(cell.i(), cell.j());
            board.take_back(cell);
            wins
        };
        self.board.free_cells().filter(wins).collect()
    }

    /// The moves that leave no choice: the wins in one, or else the allowed blocks of one.
    pub(super) fn urgent_cells(&self) -> Vec<Cell> {
        let mover = self.board.to_move();
        let wins = self.winning_cells(mover);
        let mut cells = if wins.is_empty() { self.winning_cells(!mover) } else { wins };
        cells.retain(|&cell| self.board.foul(cell).is_none());
        cells
    }

    /// The legal moves, heaviest first, and in random order among equals. A cell weighs as much
    /// as the open lines through it, and each mark in a line triples that line's weight.
    ///
    /// With `noise`, each weight is first multiplied by a random factor: at 1 a cell's odds of
    /// coming first are in proportion to its weight, and at ½ to the square of it.
    pub(super) fn ranked_cells(&self, noise: f64, rng: &mut Rng) -> Vec<Cell> {
        let rules = self.board.rules();
        let mut weights = vec![0.0; rules.area()];
        for line in &self.lines {
            let weight = 3_f64.powi((rules.win_length() - line.len()) as i32);
            for index in line.iter().filter_map(|&cell| rules.index(cell)) {
                weights[index] += weight;
            }
        }
        let mut cells: Vec<_> = rules.cells().zip(weights).collect();
        cells.retain(|&(cell, _)| self.board.check_move(cell).is_ok());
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
