//! What a free cell sees along one line, packed so that a move costs one look-up a cell.

use std::ops::{Index, IndexMut};

use super::pattern::TABLE_LENGTH;
use super::ray;
use super::square::{SQUARES, STEPS, Square};

/// Where the pattern starts. A vector of the policy has 2⁶ bytes, so its place needs no shift.
const PATTERN: u32 = 6;
const ARMS: u32 = PATTERN + TABLE_LENGTH.ilog2();

/// A cell's view along one line. A taken cell has the default, which no move changes.
///
/// ```text
/// bits   31..17        16..6     5..0
///        pair of rays  pattern   what each side's shape adds to a threat
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct View(u32);

/// The cells that can be seen along one line.
pub(super) const NEIGHBOURS: usize = 2 * ray::LENGTH;

impl View {
    /// The view with this pair of `rays`, this `pattern`, and each side's threat `level`, below 8.
    pub(super) fn new(rays: usize, pattern: usize, level: [u8; 2]) -> View {
        let level = u32::from(level[0] << 3 | level[1]);
        View((rays as u32) << ARMS | (pattern as u32) << PATTERN | level)
    }

    /// The number of its pair of rays.
    #[inline(always)]
    pub(super) fn rays(self) -> usize {
        (self.0 >> ARMS) as usize
    }

    /// Its pattern, which is below [`TABLE_LENGTH`].
    #[inline(always)]
    pub(crate) fn pattern(self) -> usize {
        (self.0 >> PATTERN) as usize % TABLE_LENGTH
    }

    /// False if a cell's threats are the same with either view.
    #[inline(always)]
    fn threats_may_differ(self, other: View) -> bool {
        (self.0 ^ other.0) & ((1 << PATTERN) - 1) != 0
    }
}

/// How many views there are. A view's *place* is four times its square, plus its direction.
const PLACES: usize = 4 * SQUARES;

/// For each neighbour of a cell, direction by direction: how far its view lies from the cell's
/// first, and its number on the line. Those behind come first, and the nearest first.
const AROUND: [(u16, u8); 64] = {
    let (mut around, mut bit) = ([(0, 0); 64], 0);
    while bit < 4 * NEIGHBOURS {
        let (direction, number) = (bit / NEIGHBOURS, bit % NEIGHBOURS);
        let way = if number < ray::LENGTH { -1 } else { 1 };
        let squares = way * (number % ray::LENGTH + 1) as isize * STEPS[direction];
        around[bit] = ((4 * squares + direction as isize) as u16, number as u8);
        bit += 1;
    }
    around
};

/// The four views of every cell.
#[derive(Clone)]
pub(crate) struct Views([[View; 4]; SQUARES]);

/// A view that a move changed.
#[derive(Clone, Copy)]
pub(super) struct Change {
    place: u32,
    before: View,
}

impl Change {
    /// The cell whose view it is.
    pub(super) fn square(self) -> Square {
        Square::new(self.place as usize / 4)
    }
}

impl Views {
    /// Every cell as if it were taken.
    pub(super) fn new() -> Views {
        Views([[View::default(); 4]; SQUARES])
    }

    /// Updates the neighbours to which a new mark on `square` is `visible`, by the table `next`,
    /// and adds the changes to `log`. It returns a bit for each that may have changed a
    /// threat, the last change's lowest.
    #[inline(always)]
    pub(super) fn update_around(
        &mut self,
        square: Square,
        mut visible: u64,
        next: &[[View; NEIGHBOURS]],
        log: &mut Vec<Change>,
    ) -> u64 {
        let (views, next, mut changed) = (self.0.as_flattened_mut(), next.as_flattened(), 0);
        log.extend((0..visible.count_ones()).map(|_| {
            let (offset, number) = AROUND[visible.trailing_zeros() as usize % 64];
            visible &= visible - 1;
            let place = (4 * square.index() + usize::from(offset)) % PLACES;
            let before = views[place];
            views[place] = next[before.rays() * NEIGHBOURS + usize::from(number)];
            changed = 2 * changed + u64::from(before.threats_may_differ(views[place]));
            Change { place: place as u32, before }
        }));
        changed
    }

    /// Gives `square` another `view` in `direction`.
    pub(super) fn set(&mut self, square: Square, direction: usize, view: View) -> Change {
        let before = std::mem::replace(&mut self[square][direction], view);
        Change { place: (4 * square.index() + direction) as u32, before }
    }

    /// Takes `change` back.
    #[inline(always)]
    pub(super) fn restore(&mut self, change: Change) {
        self.0.as_flattened_mut()[change.place as usize % PLACES] = change.before;
    }

    /// The pattern before `change`, that after it, and the cell's other three.
    #[inline(always)]
    pub(super) fn patterns(&self, change: Change) -> [usize; 5] {
        let at = |n: usize| self.0.as_flattened()[(change.place as usize ^ n) % PLACES].pattern();
        [change.before.pattern(), at(0), at(1), at(2), at(3)]
    }
}

impl Index<Square> for Views {
    type Output = [View; 4];

    fn index(&self, square: Square) -> &[View; 4] {
        &self.0[square.index()]
    }
}

impl IndexMut<Square> for Views {
    fn index_mut(&mut self, square: Square) -> &mut [View; 4] {
        &mut self.0[square.index()]
    }
}
