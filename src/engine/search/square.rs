//! Cells as small numbers, and sets of them.

use std::array::from_fn;

use crate::engine::set::CellSet;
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

/// A set of squares, by their indexes. Each word has two rows.
pub(crate) type Bitboard = CellSet<{ SQUARES / 64 }>;

impl Bitboard {
    /// The members, in reading order.
    #[inline(always)]
    pub(crate) fn squares(mut self) -> impl Iterator<Item = Square> {
        // A bit for each word that has cells left, so that no step has to look for the next.
        let mut words =
            (0..self.0.len()).fold(0, |words, n| words | u32::from(self.0[n] != 0) << n);
        std::iter::from_fn(move || {
            let index = words.trailing_zeros() as usize;
            let word = self.0.get_mut(index)?;
            let bit = word.trailing_zeros() as usize;
            *word &= word.wrapping_sub(1);
            words ^= u32::from(*word == 0) << index;
            Some(Square::new(64 * index + bit))
        })
    }

    /// The squares within two steps of a member, or three in a straight line.
    pub(crate) fn surroundings(&self) -> Bitboard {
        let mut rows = [0; STRIDE + 6];
        let halves = self.0.map(|word| [word as u32, (word >> STRIDE) as u32]);
        rows[3..STRIDE + 3].copy_from_slice(halves.as_flattened());
        let around: [u32; STRIDE] = from_fn(|i| {
            let close = rows[i + 1] | rows[i + 2] | rows[i + 3] | rows[i + 4] | rows[i + 5];
            let far = rows[i] | rows[i + 3] | rows[i + 6];
            close | close << 1 | close >> 1 | close << 2 | close >> 2 | far | far << 3 | far >> 3
        });
        CellSet(from_fn(|n| u64::from(around[2 * n]) | u64::from(around[2 * n + 1]) << STRIDE))
    }
}
