//! What a free cell sees along one line, packed so that a move costs one look-up a cell.

use std::ops::{Index, IndexMut};

use super::arm;
use super::pattern::ROOM;
use super::spot::{SPOTS, STEPS, Spot};

/// Where the pattern starts. A vector of the policy has 2⁶ bytes, so its place needs no shift.
const PATTERN: u32 = 6;
const ARMS: u32 = PATTERN + ROOM.ilog2();

/// A cell's view along one line. A taken cell has the default, which no move changes.
///
/// ```text
/// bits   31..17        16..6     5..0
///        pair of arms  pattern   what each side's shape adds to a threat
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sight(u32);

/// The cells that can be seen along one line.
pub(super) const NEIGHBOURS: usize = 2 * arm::LENGTH;

impl Sight {
    /// The view with this number for its `arms`, this `pattern`, and each side's `danger`, below 8.
    pub(super) fn new(arms: usize, pattern: usize, danger: [u8; 2]) -> Sight {
        let danger = u32::from(danger[0] << 3 | danger[1]);
        Sight((arms as u32) << ARMS | (pattern as u32) << PATTERN | danger)
    }

    /// The number of its pair of arms.
    #[inline(always)]
    pub(super) fn arms(self) -> usize {
        (self.0 >> ARMS) as usize
    }

    /// Its pattern, which is below [`ROOM`].
    #[inline(always)]
    pub(crate) fn pattern(self) -> usize {
        (self.0 >> PATTERN) as usize % ROOM
    }

    /// False if a cell's threats are the same with either view.
    #[inline(always)]
    fn may_threaten_unlike(self, other: Sight) -> bool {
        (self.0 ^ other.0) & ((1 << PATTERN) - 1) != 0
    }
}

/// How many sights there are. One's *place* is four times its spot, plus its direction.
const PLACES: usize = 4 * SPOTS;

/// For each neighbour of a cell, direction by direction: how far its sight lies from the cell's
/// first, and its number on the line. Those behind come first, and the nearest first.
const AROUND: [(u16, u8); 64] = {
    let (mut around, mut bit) = ([(0, 0); 64], 0);
    while bit < 4 * NEIGHBOURS {
        let (direction, number) = (bit / NEIGHBOURS, bit % NEIGHBOURS);
        let way = if number < arm::LENGTH { -1 } else { 1 };
        let spots = way * (number % arm::LENGTH + 1) as isize * STEPS[direction];
        around[bit] = ((4 * spots + direction as isize) as u16, number as u8);
        bit += 1;
    }
    around
};

/// The four sights of every cell.
#[derive(Clone)]
pub(crate) struct Sights([[Sight; 4]; SPOTS]);

/// A sight that a move changed.
#[derive(Clone, Copy)]
pub(super) struct Change {
    place: u32,
    before: Sight,
}

impl Change {
    /// The cell whose sight it is.
    pub(super) fn spot(self) -> Spot {
        Spot::new(self.place as usize / 4)
    }
}

impl Sights {
    /// Every cell as if it were taken.
    pub(super) fn new() -> Sights {
        Sights([[Sight::default(); 4]; SPOTS])
    }

    /// Shows a mark on `spot` to the neighbours that are `in_sight`, whose sights become the
    /// `next`, and adds the changes to `log`. It returns a bit for each that may have changed a
    /// threat, the last change's lowest.
    #[inline(always)]
    pub(super) fn show(
        &mut self,
        spot: Spot,
        mut in_sight: u64,
        next: &[[Sight; NEIGHBOURS]],
        log: &mut Vec<Change>,
    ) -> u64 {
        let (sights, next, mut stirred) = (self.0.as_flattened_mut(), next.as_flattened(), 0);
        log.extend((0..in_sight.count_ones()).map(|_| {
            let (offset, number) = AROUND[in_sight.trailing_zeros() as usize % 64];
            in_sight &= in_sight - 1;
            let place = (4 * spot.index() + usize::from(offset)) % PLACES;
            let before = sights[place];
            sights[place] = next[before.arms() * NEIGHBOURS + usize::from(number)];
            stirred = 2 * stirred + u64::from(before.may_threaten_unlike(sights[place]));
            Change { place: place as u32, before }
        }));
        stirred
    }

    /// Gives `spot` another `sight` in `direction`.
    pub(super) fn set(&mut self, spot: Spot, direction: usize, sight: Sight) -> Change {
        let before = std::mem::replace(&mut self[spot][direction], sight);
        Change { place: (4 * spot.index() + direction) as u32, before }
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

impl Index<Spot> for Sights {
    type Output = [Sight; 4];

    fn index(&self, spot: Spot) -> &[Sight; 4] {
        &self.0[spot.index()]
    }
}

impl IndexMut<Spot> for Sights {
    fn index_mut(&mut self, spot: Spot) -> &mut [Sight; 4] {
        &mut self.0[spot.index()]
    }
}
