//! The eight directional checks, and the row, column, diagonal and lane checks made of them.
//!
//! ```text
//! ul  u  ur      check_row     l + r
//!  l  ·  r       check_column  u + d
//! dl  d  dr      check_diag    ul + dr, or ur + dl
//! ```

use super::Board;
use super::board::EMPTY;

/// One of the eight directions.
#[derive(Clone, Copy)]
pub(super) enum Way {
    L,
    R,
    U,
    D,
    Ul,
    Ur,
    Dl,
    Dr,
}

const ROW: [Way; 2] = [Way::L, Way::R];
const COLUMN: [Way; 2] = [Way::U, Way::D];
const FALLING: [Way; 2] = [Way::Ul, Way::Dr];
const RISING: [Way; 2] = [Way::Ur, Way::Dl];
/// The four lanes through a cell, each as its way back and its way on.
pub(super) const LANES: [[Way; 2]; 4] = [ROW, COLUMN, FALLING, RISING];

/// The checks. Each is false for an empty cell and off the board.
impl Board {
    /// True if the neighbour to the left holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_l(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::L)
    }

    /// True if the neighbour to the right holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_r(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::R)
    }

    /// True if the neighbour above holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_u(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::U)
    }

    /// True if the neighbour below holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_d(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::D)
    }

    /// True if the neighbour above and to the left holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_ul(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::Ul)
    }

    /// True if the neighbour above and to the right holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_ur(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::Ur)
    }

    /// True if the neighbour below and to the left holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_dl(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::Dl)
    }

    /// True if the neighbour below and to the right holds the same piece as `(i, j)`.
    #[inline]
    pub fn check_dr(&self, i: i32, j: i32) -> bool {
        self.same_piece(i, j, Way::Dr)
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

    #[inline]
    fn piece(&self, i: i32, j: i32) -> Option<i8> {
        self.value(i, j).filter(|&value| value != EMPTY)
    }

    #[inline]
    fn same_piece(&self, i: i32, j: i32, way: Way) -> bool {
        let (di, dj) = way.step();
        self.piece(i, j).is_some_and(|piece| self.value(i + di, j + dj) == Some(piece))
    }

    #[inline(always)]
    fn check(&self, i: i32, j: i32, way: Way) -> bool {
        match way {
            Way::L => self.check_l(i, j),
            Way::R => self.check_r(i, j),
            Way::U => self.check_u(i, j),
            Way::D => self.check_d(i, j),
            Way::Ul => self.check_ul(i, j),
            Way::Ur => self.check_ur(i, j),
            Way::Dl => self.check_dl(i, j),
            Way::Dr => self.check_dr(i, j),
        }
    }

    /// How many steps from `(i, j)` pass the check of that way.
    #[inline(always)]
    pub(super) fn walk(&self, mut i: i32, mut j: i32, way: Way) -> usize {
        let ((di, dj), mut steps) = (way.step(), 0);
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

impl Way {
    /// The step `(di, dj)`.
    #[inline]
    pub(super) fn step(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)][self as usize]
    }
}
