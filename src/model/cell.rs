//! A place on, or off, the board.

use std::fmt;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A pair of coordinates. Whether it is on the board is for the board to say.
///
/// Code counts `(i, j)` from 0; people count `row:column` from 1, which is how a cell prints.
/// In JSON it is `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i64; 2]", into = "[i64; 2]")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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

    /// Where one of the eight turns and reflections of the square from 0 to `last` takes this cell.
    pub(super) fn image(self, symmetry: u8, last: i32) -> Cell {
        let (i, j) = if symmetry & 4 == 0 { (self.i, self.j) } else { (self.j, self.i) };
        let flip = |n, bit| if symmetry & bit == 0 { n } else { last - n };
        Cell::new(flip(i, 2), flip(j, 1))
    }

    /// How many king's moves away `other` is.
    pub(crate) fn distance(self, other: Cell) -> usize {
        self.i.abs_diff(other.i).max(self.j.abs_diff(other.j)) as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.row(), self.column())
    }
}

impl From<[i64; 2]> for Cell {
    fn from([row, column]: [i64; 2]) -> Cell {
        Cell::from_row_column(row, column)
    }
}

impl From<Cell> for [i64; 2] {
    fn from(cell: Cell) -> [i64; 2] {
        [cell.row().into(), cell.column().into()]
    }
}

/// A cell as two fields, counted from 1 at the top left.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct RowColumn {
    #[serde(deserialize_with = "whole_number")]
    row: i64,
    #[serde(deserialize_with = "whole_number")]
    column: i64,
}

/// The same, or no cell.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct OptionalRowColumn(Option<RowColumn>);

/// For `#[serde(with = "RowColumn")]`.
impl RowColumn {
    pub(crate) fn serialize<S: Serializer>(cell: &Cell, to: S) -> Result<S::Ok, S::Error> {
        OptionalRowColumn::serialize(&Some(*cell), to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Cell, D::Error> {
        Deserialize::deserialize(from).map(|RowColumn { row, column }| [row, column].into())
    }
}

impl OptionalRowColumn {
    pub(crate) fn serialize<S: Serializer>(cell: &Option<Cell>, to: S) -> Result<S::Ok, S::Error> {
        cell.map(|cell| RowColumn { row: cell.row().into(), column: cell.column().into() })
            .serialize(to)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        from: D,
    ) -> Result<Option<Cell>, D::Error> {
        Ok(Option::deserialize(from)?.map(|RowColumn { row, column }| [row, column].into()))
    }
}

/// Some languages write 2 as `2.0`. A huge number saturates, and stays off the board.
fn whole_number<'de, D: Deserializer<'de>>(from: D) -> Result<i64, D::Error> {
    let number = f64::deserialize(from)?;
    if number.fract() == 0.0 {
        Ok(number as i64)
    } else {
        Err(Error::custom("give a whole number"))
    }
}
