//! Sets of cells as bit masks.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of cells in `W` words. Bit `n` is the cell at index `n` in reading order:
///
/// ```text
/// 0 1 2
/// 3 4 5     the middle row is 0b000_111_000
/// 6 7 8
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellSet<const W: usize>(pub(super) [u64; W]);

impl<const W: usize> CellSet<W> {
    pub(super) const EMPTY: Self = CellSet([0; W]);

    pub(super) fn of(cell: usize) -> Self {
        let mut set = Self::EMPTY;
        set.0[cell / 64 % W] = 1 << (cell % 64);
        set
    }

    /// Adds `cell` if it is absent, and removes it if it is present.
    pub(super) fn toggle(&mut self, cell: usize) {
        self.0[cell / 64 % W] ^= 1 << (cell % 64);
    }

    pub(super) fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % W] >> (cell % 64) & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub(super) fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn first(self) -> Option<usize> {
        let index = self.0.iter().position(|&word| word != 0)?;
        Some(index * 64 + self.0[index].trailing_zeros() as usize)
    }

    /// The cells, lowest first.
    pub(super) fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            let word = &mut self.0[cell / 64 % W];
            *word &= *word - 1;
            Some(cell)
        })
    }
}

impl<const W: usize> FromIterator<usize> for CellSet<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.0[cell / 64 % W] |= 1 << (cell % 64));
        set
    }
}

macro_rules! operator {
    ($Op:ident::$op:ident, $Assign:ident::$assign:ident, $word:expr) => {
        impl<const W: usize> $Op for CellSet<W> {
            type Output = Self;

            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }

        impl<const W: usize> $Assign for CellSet<W> {
            fn $assign(&mut self, other: Self) {
                for index in 0..W {
                    self.0[index] = $word(self.0[index], other.0[index]);
                }
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a: u64, b: u64| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a: u64, b: u64| a & b);
operator!(Sub::sub, SubAssign::sub_assign, |a: u64, b: u64| a & !b);
