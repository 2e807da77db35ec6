//! The eight directional checks, and the row, column, diagonal and lane checks made of them.
//!
//! ```text
//! ul  u  ur      check_row     l + r
//!  l  ·  r       check_column  u + d
//! dl  d  dr      check_diag    ul + dr, or ur + dl
//! ```

use super::Board;
use super::board::EMPTY;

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
        let left = self.walk(i, j, (0, -1), Board::check_l);
        let right = self.walk(i, j, (0, 1), Board::check_r);
        self.wins(i, j, left + right)
    }

    /// True if a winning run passes down through `(i, j)`.
    #[inline]
    pub fn check_column(&self, i: i32, j: i32) -> bool {
        let up = self.walk(i, j, (-1, 0), Board::check_u);
        let down = self.walk(i, j, (1, 0), Board::check_d);
        self.wins(i, j, up + down)
    }

    /// True if a winning run passes through `(i, j)` on either diagonal.
    #[inline]
    pub fn check_diag(&self, i: i32, j: i32) -> bool {
        let falling =
            self.walk(i, j, (-1, -1), Board::check_ul) + self.walk(i, j, (1, 1), Board::check_dr);
        let rising =
            self.walk(i, j, (-1, 1), Board::check_ur) + self.walk(i, j, (1, -1), Board::check_dl);
        self.wins(i, j, falling.max(rising))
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

    /// How many steps from `(i, j)` pass `check`.
    #[inline]
    fn walk(
        &self,
        mut i: i32,
        mut j: i32,
        (di, dj): (i32, i32),
        check: impl Fn(&Board, i32, i32) -> bool,
    ) -> usize {
        let mut steps = 0;
        while check(self, i, j) {
            (i, j, steps) = (i + di, j + dj, steps + 1);
        }
        steps
    }

    /// Whether a piece on `(i, j)` with that many `neighbours` in line makes a winning run.
    #[inline]
    fn wins(&self, i: i32, j: i32, neighbours: usize) -> bool {
        neighbours + 1 >= self.rules().win_length() && self.piece(i, j).is_some()
    }
}
