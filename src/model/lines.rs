//! Lines in parametric form: `(i, j) = (i₀, j₀) + t·(di, dj)`.

use super::{Board, Cell, Rules};

/// The steps `(di, dj)` along a row, a column and the two diagonals.
const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

impl Rules {
    /// The cells `start + t·(di, dj)` for `t = 0, 1, …`, up to the edge of the board.
    pub fn line(self, start: Cell, (di, dj): (i32, i32)) -> impl Iterator<Item = Cell> + use<> {
        let along = |origin: i32, t: i32, step: i32| origin.saturating_add(t.saturating_mul(step));
        (0..self.board_size() as i32)
            .map(move |t| Cell::new(along(start.i(), t, di), along(start.j(), t, dj)))
            .take_while(move |&cell| self.index(cell).is_some())
    }

    /// Every set of cells that wins, each once: 8 on 3×3, 572 in gomoku on 15×15.
    pub fn winning_combinations(self) -> Vec<Vec<Cell>> {
        // A line of one cell is the same in every direction.
        let directions = if self.win_length() == 1 { &DIRECTIONS[..1] } else { &DIRECTIONS };
        directions
            .iter()
            .flat_map(|&step| self.cells().map(move |start| self.line(start, step)))
            .map(|line| line.take(self.win_length()).collect::<Vec<_>>())
            .filter(|cells| cells.len() == self.win_length())
            .collect()
    }
}

impl Board {
    /// The whole winning run through `cell`, from end to end. Of two at once, the first
    /// in the order row, column, diagonals.
    pub(crate) fn winning_line(&self, cell: Cell) -> Option<Vec<Cell>> {
        let mark = self.get(cell)?;
        let run = |start, step| {
            self.rules().line(start, step).take_while(move |&next| self.get(next) == Some(mark))
        };
        DIRECTIONS.into_iter().find_map(|(di, dj)| {
            let start = run(cell, (-di, -dj)).last()?;
            let line: Vec<Cell> = run(start, (di, dj)).collect();
            (line.len() >= self.rules().win_length()).then_some(line)
        })
    }
}
