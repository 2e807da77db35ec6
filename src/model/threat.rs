//! The cells on which a side would win, or come within one move of it.

use serde::{Deserialize, Serialize};

use super::checks::LANES;
use super::{Board, Cell, Mark};

/// What a mark on a free cell would make, from the least urgent to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Threat {
    /// One new way to win on the next move, which has to be blocked: a four, in gomoku.
    Four,
    /// Two or more new ways at once, of which only one can be blocked: an open or double four.
    Fork,
    /// A win.
    Win,
}

impl Board {
    /// Each cell on which `mark` would make a threat if it were to move, in reading order.
    /// Cells that are forbidden to it are left out, and a finished game has none.
    pub fn threats(&self, mark: Mark) -> Vec<(Cell, Threat)> {
        let mut board = self.clone().with_turn(mark);
        let cells: Vec<Cell> = board.legal_moves().collect();
        cells.into_iter().filter_map(|cell| Some((cell, board.threat(cell, mark)?))).collect()
    }

    fn threat(&mut self, cell: Cell, mark: Mark) -> Option<Threat> {
        let (rules, length) = (self.rules(), self.rules().win_length());
        let mut partners = Vec::new();
        for ways in LANES {
            let near = || ways.into_iter().flat_map(|way| rules.line(cell, way).take(length));
            if near().filter(|&other| self.get(other) == Some(mark)).count() + 2 >= length {
                let free = near().filter(|&other| other != cell && self.is_free(other));
                partners.extend(free.map(|other| (other, ways)));
            }
        }
        self.fill(cell, mark);
        let wins = self.check_lanes(cell.i(), cell.j());
        // The run has to pass through `cell`, or the way to win is not a new one.
        partners.retain(|&(other, ways)| {
            self.fill(other, mark);
            let completes = self.wins(cell.i(), cell.j(), ways);
            self.take_back(other);
            completes
        });
        self.take_back(cell);
        match (wins, partners.len()) {
            (true, _) => Some(Threat::Win),
            (false, 0) => None,
            (false, 1) => Some(Threat::Four),
            (false, _) => Some(Threat::Fork),
        }
    }
}
