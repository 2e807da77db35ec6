//! A place on, or off, the board.

use std::fmt;

/// A pair of coordinates. Whether it is on the board is for the board to say.
///
/// Code counts `(i, j)` from 0; people count `row:column` from 1, which is how a cell prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    i: i32,
    j: i32,
}

impl Cell {
    /// The cell `i` rows down and `j` columns across from the top left.
    pub const fn new(i: i32, j: i32) -> Cell {
        Cell { i, j }
    }

    /// The cell that people call `row:column`. Numbers too large to hold stay off every board.
    pub(crate) fn from_row_column(row: i64, column: i64) -> Cell {
        let from_zero = |n: i64| n.saturating_sub(1).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        Cell::new(from_zero(row), from_zero(column))
    }

    /// The row, counted from 0.
    pub const fn i(self) -> i32 {
        self.i
    }

    /// The column, counted from 0.
    pub const fn j(self) -> i32 {
        self.j
    }

    /// The row, counted from 1.
    pub const fn row(self) -> i32 {
        self.i.saturating_add(1)
    }

    /// The column, counted from 1.
    pub const fn column(self) -> i32 {
        self.j.saturating_add(1)
    }

    /// The row and the column, as JSON has them in a list of cells.
    pub(crate) const fn pair(&self) -> [i32; 2] {
        [self.row(), self.column()]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.row(), self.column())
    }
}
