//! The eight directional checks, and the row, column, diagonal and lane checks made of them.
//!
//! ```text
//! ul  u  ur      check_row     l + r
//!  l  ·  r       check_column  u + d
//! dl  d  dr      check_diag    ul + dr, or ur + dl
//! ```

use super::Board;
use super::board::EMPTY;

/// One of the eight directions: its step `(di, dj)`, and the check that looks that way.
pub(super) type Way = ((i32, i32), fn(&Board, i32, i32) -> bool);

const ROW: [Way; 2] = [((0, -1), Board::check_l), ((0, 1), Board::check_r)];
const COLUMN: [Way; 2] = [((-1, 0), Board::check_u), ((1, 0), Board::check_d)];
const FALLING: [Way; 2] = [((-1, -1), Board::check_ul), ((1, 1), Board::check_dr)];
const RISING: [Way; 2] = [((-1, 1), Board::check_ur), ((1, -1), Board::check_dl)];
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
    #[inline]
    pub fn check_lanes(&self, i: i32, j: i32) -> bool {
        self.check_row(i, j) || self.check_column(i, j) || self.check_diag(i, j)
    }

    #[inline]
    fn piece(&self, i: i32, j: i32) -> Option<i8> {
        self.value(i, j).filter(|&value| value != EMPTY)
    }

    #[inline]
    fn same_piece(&self, i: i32, j: i32, (di, dj): (i32, i32)) -> bool {
        self.piece(i, j).is_some_and(|piece| self.value(i + di, j + dj) == Some(piece))
    }

    /// How many steps from `(i, j)` pass the check of that way.
    #[inline(always)]
    pub(super) fn walk(&self, mut i: i32, mut j: i32, ((di, dj), check): Way) -> usize {
        let mut steps = 0;
        while check(self, i, j) {
            (i, j, steps) = (i + di, j + dj, steps + 1);
        }
        steps
    }

    /// Whether the rules call the run through `(i, j)` along one lane a win.
    #[inline(always)]
    pub(super) fn wins(&self, i: i32, j: i32, [back, on]: [Way; 2]) -> bool {
        let run = self.walk(i, j, back) + 1 + self.walk(i, j, on);
        self.piece(i, j).is_some_and(|piece| self.rules().wins(run, piece == self.black() as i8))
    }
}
