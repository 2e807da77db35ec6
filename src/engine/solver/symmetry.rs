//! The rotations and reflections of the board.

use super::set::CellSet;
use crate::model::Rules;

/// A map of the board onto itself.
#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    size: u32,
    /// Three bits: flip the rows, flip the columns, swap rows and columns.
    kind: usize,
}

impl Symmetry {
    /// Those that move some cell, and map each of `sets` onto itself.
    pub(super) fn keeping<const W: usize>(rules: Rules, sets: &[CellSet<W>]) -> Vec<Symmetry> {
        let keeps = |map: &Symmetry| {
            sets.iter().all(|set| set.iter().all(|cell| set.contains(map.image(cell))))
        };
        (1..8)
            .map(|kind| Symmetry { size: rules.board_size() as u32, kind })
            .filter(keeps)
            .collect()
    }

    pub(super) fn apply<const W: usize>(self, cells: CellSet<W>) -> CellSet<W> {
        cells.iter().map(|cell| self.image(cell)).collect()
    }

    fn image(self, cell: usize) -> usize {
        let Symmetry { size, kind } = self;
        let flipped = |n, bit| if kind & bit == 0 { n } else { size - 1 - n };
        let (i, j) = (flipped(cell as u32 / size, 1), flipped(cell as u32 % size, 2));
        (if kind & 4 == 0 { i * size + j } else { j * size + i }) as usize
    }
}
