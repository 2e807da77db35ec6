//! Cells as small numbers, and sets of them.

use std::ops::{BitAnd, BitOr};

use crate::model::Cell;

/// The distance between a spot and the one below it.
const STRIDE: usize = 32;

/// The distance between neighbours along a row, a column and each diagonal.
pub(super) const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];

/// How many spots there are, most of them off any board.
pub(crate) const SPOTS: usize = STRIDE * STRIDE;

/// A cell as `32·i + j`, whatever the size of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spot(u16);

impl Spot {
    /// The inverse of [`Spot::index`].
    pub(crate) fn new(index: usize) -> Spot {
        Spot(index as u16)
    }

    /// A number below [`SPOTS`]. The remainder spares every array its bounds check.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % SPOTS
    }

    /// The spot `steps` further in `direction`: along a row, a column or either diagonal.
    pub(crate) fn step(self, direction: usize, steps: isize) -> Spot {
        Spot::new(self.index().wrapping_add_signed(steps * STEPS[direction]))
    }

    /// Which of the lines in `direction` holds this spot, and how far along it lies.
    pub(crate) fn on_line(self, direction: usize) -> (usize, usize) {
        let (i, j) = (self.index() / STRIDE, self.index() % STRIDE);
        [(i, j), (j, i), (i + STRIDE - j, i), (i + j, i)][direction]
    }

    /// True if `other` is on a line with this spot, at most `reach` steps away.
    pub(crate) fn sees(self, other: Spot, reach: usize) -> bool {
        let ((i, j), (other_i, other_j)) = (self.on_line(0), other.on_line(0));
        let (down, across) = (i.abs_diff(other_i), j.abs_diff(other_j));
        down.max(across) <= reach && (down == 0 || across == 0 || down == across)
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Spot {
        Spot::new(cell.i() as usize * STRIDE + cell.j() as usize)
    }
}

impl From<Spot> for Cell {
    fn from(spot: Spot) -> Cell {
        let (i, j) = spot.on_line(0);
        Cell::new(i as i32, j as i32)
    }
}

/// A set of spots: a word for each row, a bit for each column.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spots([u32; STRIDE]);

impl Spots {
    /// Adds `spot` if it is absent, and removes it if it is present.
    pub(crate) fn toggle(&mut self, spot: Spot) {
        self.0[spot.index() / STRIDE] ^= 1 << (spot.index() % STRIDE);
    }

    /// True if `spot` is in the set.
    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.0[spot.index() / STRIDE] >> (spot.index() % STRIDE) & 1 == 1
    }

    /// True if nothing is in the set.
    pub(crate) fn is_empty(&self) -> bool {
        self.0 == [0; STRIDE]
    }

    /// The spots within two steps of a member, or three in a straight line.
    pub(crate) fn surroundings(&self) -> Spots {
        let mut rows = [0; STRIDE + 6];
        rows[3..STRIDE + 3].copy_from_slice(&self.0);
        Spots(std::array::from_fn(|i| {
            let close = rows[i + 1] | rows[i + 2] | rows[i + 3] | rows[i + 4] | rows[i + 5];
            let far = rows[i] | rows[i + 3] | rows[i + 6];
            close | close << 1 | close >> 1 | close << 2 | close >> 2 | far | far << 3 | far >> 3
        }))
    }
}

impl BitAnd for Spots {
    type Output = Spots;

    fn bitand(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|i| self.0[i] & other.0[i]))
    }
}

impl BitOr for Spots {
    type Output = Spots;

    fn bitor(self, other: Spots) -> Spots {
        Spots(std::array::from_fn(|i| self.0[i] | other.0[i]))
    }
}

impl FromIterator<Spot> for Spots {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Spots {
        let mut set = Spots::default();
        for spot in spots {
            set.0[spot.index() / STRIDE] |= 1 << (spot.index() % STRIDE);
        }
        set
    }
}

impl IntoIterator for Spots {
    type Item = Spot;
    type IntoIter = Members;

    fn into_iter(self) -> Members {
        let rows = (0..STRIDE).fold(0, |rows, i| rows | u32::from(self.0[i] != 0) << i);
        Members { set: self, rows }
    }
}

/// The spots of a set, in reading order.
pub(crate) struct Members {
    set: Spots,
    /// A bit for each row that has members left.
    rows: u32,
}

impl Iterator for Members {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        let i = self.rows.trailing_zeros() as usize;
        let row = self.set.0.get_mut(i)?;
        let j = row.trailing_zeros() as usize;
        *row &= row.wrapping_sub(1);
        self.rows ^= u32::from(*row == 0) << i;
        Some(Spot::new(i * STRIDE + j))
    }
}
