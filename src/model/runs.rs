//! Lines in parametric form: `(i, j) = (i₀, j₀) + t·(di, dj)`.

use super::checks::LANES;
use super::{Board, Cell, Rules};

impl Rules {
    /// The cells `start + t·(di, dj)` for `t = 0, 1, …`, up to the edge of the board.
    pub fn line(self, start: Cell, (di, dj): (i32, i32)) -> impl Iterator<Item = Cell> + use<> {
        let along = |origin: i32, t: i32, step: i32| origin.saturating_add(t.saturating_mul(step));
        (0..self.board_size() as i32)
            .map(move |t| Cell::new(along(start.i(), t, di), along(start.j(), t, dj)))
            .take_while(move |&cell| self.index(cell).is_some())
    }

    /// Every run of the line length, each once: 8 on 3×3, 572 in gomoku on 15×15.
    pub fn winning_combinations(self) -> Vec<Vec<Cell>> {
        // A line of one cell is the same in every direction.
        let lanes = if self.win_length() == 1 { &LANES[..1] } else { &LANES };
        lanes
            .iter()
            .flat_map(|&[_, on]| self.cells().map(move |start| self.line(start, on.step())))
            .map(|line| line.take(self.win_length()).collect::<Vec<_>>())
            .filter(|cells| cells.len() == self.win_length())
            .collect()
    }
}

impl Board {
    /// The whole winning run through `cell`, from end to end. Of two at once, the first
    /// in the order row, column, diagonals.
    pub fn winning_line(&self, cell: Cell) -> Option<Vec<Cell>> {
        let (i, j) = (cell.i(), cell.j());
        let [back, on] = LANES.into_iter().find(|&lane| self.wins(i, j, lane))?;
        let (di, dj) = on.step();
        let steps = -(self.walk(i, j, back) as i32)..=self.walk(i, j, on) as i32;
        Some(steps.map(|t| Cell::new(i + t * di, j + t * dj)).collect())
    }
}
