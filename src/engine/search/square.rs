//! Cells as small numbers, and sets of them.

use std::ops::{BitAnd, BitOr};

use crate::model::Cell;

/// The distance between a square and the one below it.
const STRIDE: usize = 32;

/// The distance between neighbours along a row, a column and each diagonal.
pub(super) const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

/// How many squares there are, most of them off any board.
pub(crate) const SQUARES: usize = STRIDE * STRIDE;

/// A cell as `32·i + j`, whatever the size of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Square(u16);

impl Square {
    /// A square that is on no board.
    pub(super) const NONE: Square = Square(SQUARES as u16 - 1);

    /// The inverse of [`Square::index`].
    pub(crate) fn new(index: usize) -> Square {
        Square(index as u16)
    }

    /// A number below [`SQUARES`]. The remainder spares every array its bounds check.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % SQUARES
    }

    /// The square `steps` further in `direction`: along a row, a column or either diagonal.
    pub(crate) fn step(self, direction: usize, steps: isize) -> Square {
        Square::new(self.index().wrapping_add_signed(steps * STEPS[direction]))
    }

    /// Which of the lines in `direction` holds this square, and how far along it lies.
    pub(crate) fn on_line(self, direction: usize) -> (usize, usize) {
        let (i, j) = (self.index() / STRIDE, self.index() % STRIDE);
        [(i, j), (j, i), (i + STRIDE - j, i), (i + j, i)][direction]
    }

    /// True if `other` is on a line with this square, at most `reach` steps away.
    pub(crate) fn sees(self, other: Square, reach: usize) -> bool {
        let ((i, j), (other_i, other_j)) = (self.on_line(0), other.on_line(0));
        let (down, across) = (i.abs_diff(other_i), j.abs_diff(other_j));
        down.max(across) <= reach && (down == 0 || across == 0 || down == across)
    }
}

impl From<Cell> for Square {
    fn from(cell: Cell) -> Square {
        Square::new(cell.i() as usize * STRIDE + cell.j() as usize)
    }
}

impl From<Square> for Cell {
    fn from(square: Square) -> Cell {
        let (i, j) = square.on_line(0);
        Cell::new(i as i32, j as i32)
    }
}

/// A set of squares: a word for each row, a bit for each column.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bitboard([u32; STRIDE]);

impl Bitboard {
    /// Adds `square` if it is absent, and removes it if it is present.
    pub(crate) fn toggle(&mut self, square: Square) {
        self.0[square.index() / STRIDE] ^= 1 << (square.index() % STRIDE);
    }

    /// True if `square` is in the set.
    pub(crate) fn contains(&self, square: Square) -> bool {
        self.0[square.index() / STRIDE] >> (square.index() % STRIDE) & 1 == 1
    }

    /// True if nothing is in the set.
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == [0; STRIDE]
    }

    /// The squares within two steps of a member, or three in a straight line.
    pub(crate) fn surroundings(&self) -> Bitboard {
        let mut rows = [0; STRIDE + 6];
        rows[3..STRIDE + 3].copy_from_slice(&self.0);
        Bitboard(std::array::from_fn(|i| {
            let close = rows[i + 1] | rows[i + 2] | rows[i + 3] | rows[i + 4] | rows[i + 5];
            let far = rows[i] | rows[i + 3] | rows[i + 6];
            close | close << 1 | close >> 1 | close << 2 | close >> 2 | far | far << 3 | far >> 3
        }))
    }
}

impl BitAnd for Bitboard {
    type Output = Bitboard;

    fn bitand(self, other: Bitboard) -> Bitboard {
        Bitboard(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Bitboard {
    type Output = Bitboard;

    fn bitor(self, other: Bitboard) -> Bitboard {
        Bitboard(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl FromIterator<Square> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Bitboard {
        let mut set = Bitboard::default();
        for square in squares {
            set.0[square.index() / STRIDE] |= 1 << (square.index() % STRIDE);
        }
        set
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        let rows = (0..STRIDE).fold(0, |rows, i| rows | u32::from(self.0[i] != 0) << i);
        Members { set: self, rows }
    }
}

/// The squares of a set, in reading order.
pub(crate) struct Members {
    set: Bitboard,
    /// A bit for each row that has members left.
    rows: u32,
}

impl Iterator for Members {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let i = self.rows.trailing_zeros() as usize;
        let row = self.set.0.get_mut(i)?;
        let j = row.trailing_zeros() as usize;
        *row &= row.wrapping_sub(1);
        self.rows ^= u32::from(*row == 0) << i;
        Some(Square::new(i * STRIDE + j))
    }
}
