//! The size of the board and the length of a winning line.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Cell;

/// A board size and a line length that fit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Rules {
    board_size: u8,
    win_length: u8,
}

/// How the line length follows from the size, for a game whose board can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "win must be usual, line or a number")]
#[non_exhaustive]
pub enum Win {
    /// 3 on 3×3, 4 on 4×4 and 5×5, and 5 on larger boards.
    #[default]
    Usual,
    /// The whole row, column or long diagonal.
    Line,
    /// This many marks, or the whole line on a board too small for them.
    #[serde(untagged)]
    Marks(usize),
}

#[derive(Deserialize)]
struct Unchecked {
    board_size: usize,
    win_length: usize,
}

/// Why there are no such [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The board is too small or too large.
    #[error("the board size goes from 3 to 26, not {size}")]
    #[non_exhaustive]
    Size {
        /// The size that was asked for.
        size: usize,
    },
    /// The line is empty, or longer than the board.
    #[error("a winning line on {size}x{size} has 1 to {size} marks, not {win}")]
    #[non_exhaustive]
    Win {
        /// The size of the board.
        size: usize,
        /// The line length that was asked for.
        win: usize,
    },
}

impl Rules {
    /// The sizes a board can have. The largest has one letter for each column.
    pub const SIZES: RangeInclusive<usize> = 3..=26;

    /// A `size`×`size` board on which `win` or more marks in a row win.
    ///
    /// # Errors
    ///
    /// If `size` is not in [`Rules::SIZES`], or `win` is not from 1 to `size`.
    pub fn new(size: usize, win: usize) -> Result<Rules, RulesError> {
        if !Rules::SIZES.contains(&size) {
            Err(RulesError::Size { size })
        } else if !(1..=size).contains(&win) {
            Err(RulesError::Win { size, win })
        } else {
            Ok(Rules { board_size: size as u8, win_length: win as u8 })
        }
    }

    /// The length of the board's side.
    pub fn board_size(self) -> usize {
        self.board_size.into()
    }

    /// How many marks in a row win.
    pub fn win_length(self) -> usize {
        self.win_length.into()
    }

    /// True if an unbroken run of this many marks wins for the side that is black, or for the
    /// other. The Model's checks ask this, and the engine builds its tables from it.
    #[inline]
    pub fn wins(self, run: usize, _is_black: bool) -> bool {
        run >= self.win_length()
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The position of `cell` in reading order, from 0, or `None` off the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let side = 0..i32::from(self.board_size);
        (side.contains(&cell.i()) && side.contains(&cell.j()))
            .then(|| cell.i() as usize * self.board_size() + cell.j() as usize)
    }

    /// The inverse of [`Rules::index`].
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.board_size()) as i32, (index % self.board_size()) as i32)
    }

    /// The number of cells.
    pub(crate) fn area(self) -> usize {
        self.board_size() * self.board_size()
    }
}

impl Win {
    /// The rules on a `size`×`size` board.
    ///
    /// # Errors
    ///
    /// If `size` is not in [`Rules::SIZES`], or for a line of no marks.
    pub fn on(self, size: usize) -> Result<Rules, RulesError> {
        let marks = match self {
            Win::Usual if size <= 5 => 4,
            Win::Usual => 5,
            Win::Line => size,
            Win::Marks(marks) => marks,
        };
        Rules::new(size, marks.min(size))
    }
}

impl TryFrom<Unchecked> for Rules {
    type Error = RulesError;

    fn try_from(rules: Unchecked) -> Result<Rules, RulesError> {
        Rules::new(rules.board_size, rules.win_length)
    }
}

/// Tic-tac-toe: 3×3, three in a row.
impl Default for Rules {
    fn default() -> Rules {
        Rules { board_size: 3, win_length: 3 }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}, {1} in a row", self.board_size, self.win_length)
    }
}
