//! The eight directional checks, and the row, column, diagonal and lane checks made of them.
//!
//! ```text
//! ul  u  ur      check_row     l + r
//!  l  ·  r       check_column  u + d
//! dl  d  dr      check_diag    ul + dr, or ur + dl
//! ```

use super::board::EMPTY;
use super::{Board, Cell};

/// A step `(di, dj)` to one of the eight neighbours.
pub(super) type Way = (i32, i32);

const ROW: [Way; 2] = [(0, -1), (0, 1)];
const COLUMN: [Way; 2] = [(-1, 0), (1, 0)];
const FALLING: [Way; 2] = [(-1, -1), (1, 1)];
const RISING: [Way; 2] = [(-1, 1), (1, -1)];
/// The four lanes through a cell, each as its way back and its way on.
pub(super) const LANES: [[Way; 2]; 4] = [ROW, COLUMN, FALLING, RISING];

/// The checks. Each is false for an empty cell and off the board.
impl Board {
    /// True if the neighbour to the left holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_l(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (0, -1))
    }

    /// True if the neighbour to the right holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_r(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (0, 1))
    }

    /// True if the neighbour above holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_u(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (-1, 0))
    }

    /// True if the neighbour below holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_d(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (1, 0))
    }

    /// True if the neighbour above and to the left holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_ul(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (-1, -1))
    }

    /// True if the neighbour above and to the right holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_ur(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (-1, 1))
    }

    /// True if the neighbour below and to the left holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_dl(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (1, -1))
    }

    /// True if the neighbour below and to the right holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_dr(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, (1, 1))
    }

    /// True if a winning run passes across through `(i, j)`.
    #[inline]
    pub fn check_row(&self, i: i32, j: i32) -> bool {
        self.wins(i, j, ROW)
    }

    /// True if a winning run passes down through `(i, j)`.
    #[inline]
    pub fn check_column(&self, i: i32, j: i32) -> bool {
        self.wins(i, j, COLUMN)
    }

    /// True if a winning run passes through `(i, j)` on either diagonal.
    #[inline]
    pub fn check_diag(&self, i: i32, j: i32) -> bool {
        self.wins(i, j, FALLING) || self.wins(i, j, RISING)
    }

    /// True if any winning run passes through `(i, j)`.
    #[inline(always)]
    pub fn check_lanes(&self, i: i32, j: i32) -> bool {
        self.piece(i, j).is_some()
            && (self.check_row(i, j) || self.check_column(i, j) || self.check_diag(i, j))
    }

    /// The whole winning run through `cell`, from end to end. Of two at once, the first
    /// in the order row, column, diagonals.
    pub fn winning_line(&self, cell: Cell) -> Option<Vec<Cell>> {
        let (i, j) = (cell.i(), cell.j());
        let [back, on @ (di, dj)] = LANES.into_iter().find(|&lane| self.wins(i, j, lane))?;
        let steps = -(self.walk(i, j, back) as i32)..=self.walk(i, j, on) as i32;
        Some(steps.map(|t| Cell::new(i + t * di, j + t * dj)).collect())
    }

    #[inline]
    fn piece(&self, i: i32, j: i32) -> Option<i8> {
        self.value(i, j).filter(|&value| value != EMPTY)
    }

    #[inline]
    fn same_piece(&self, i: i32, j: i32, (di, dj): Way) -> bool {
        self.piece(i, j).is_some_and(|piece| self.value(i + di, j + dj) == Some(piece))
    }

    #[inline(always)]
    fn check(&self, i: i32, j: i32, way: Way) -> bool {
        match way {
            (0, -1) => self.check_l(i, j),
            (0, 1) => self.check_r(i, j),
            (-1, 0) => self.check_u(i, j),
            (1, 0) => self.check_d(i, j),
            (-1, -1) => self.check_ul(i, j),
            (-1, 1) => self.check_ur(i, j),
            (1, -1) => self.check_dl(i, j),
            _ => self.check_dr(i, j),
        }
    }

    /// How many steps from `(i, j)` pass the check of that way.
    #[inline(always)]
    pub(super) fn walk(&self, mut i: i32, mut j: i32, way: Way) -> usize {
        let ((di, dj), mut steps) = (way, 0);
        while self.check(i, j, way) {
            (i, j, steps) = (i + di, j + dj, steps + 1);
        }
        steps
    }

    /// Whether the rules call the run through `(i, j)` along one lane a win.
    #[inline(always)]
    pub(super) fn wins(&self, i: i32, j: i32, [back, on]: [Way; 2]) -> bool {
        let run = self.walk(i, j, back) + 1 + self.walk(i, j, on);
        // Nearly every run is too short for any rule, and need not be looked at again.
        run >= self.rules().win_length() && self.run_wins(i, j, run)
    }

    #[cold]
    fn run_wins(&self, i: i32, j: i32, run: usize) -> bool {
        self.piece(i, j).is_some_and(|piece| self.rules().wins(run, piece == self.black() as i8))
    }
}
