//! What lies on one side of a free cell, along one line, and what a new mark does to that.

use std::array::from_fn;
use std::sync::LazyLock;

use super::shape::low_bits;
use crate::model::Mark;

/// The cells of a ray: four that a line of five can reach, and one that can make it too long.
pub(super) const LENGTH: usize = 5;
/// How many rays have no mark on their last cell. Those have the lowest numbers.
pub(super) const PLAIN: usize = 57;

/// The cells that O can use, and those that X can, with the nearest in the lowest bit.
type Usable = [u64; 2];

/// Every ray, by its number.
static ALL: LazyLock<Vec<Usable>> = LazyLock::new(|| {
    let mut rays: Vec<Usable> = fillings().filter(|&usable| trimmed(usable) == usable).collect();
    rays.sort_by_key(|&[o, x]| ((o | x) >> (LENGTH - 1), x, o));
    rays
});

/// The ray of each of [`fillings`].
static NUMBERS: LazyLock<Vec<Ray>> = LazyLock::new(|| {
    let number = |usable| ALL.iter().take_while(|&&ray| ray != usable).count();
    fillings().map(|usable| Ray(number(trimmed(usable)) as u8)).collect()
});

/// The cells on one side, up to where both sides are blocked, as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ray(u8);

impl Ray {
    /// Every ray, in the order of their numbers.
    pub(super) fn all() -> impl Iterator<Item = Ray> + Clone {
        (0..ALL.len() as u8).map(Ray)
    }

    /// The ray that begins in the lowest bits of `usable`.
    pub(super) fn ahead(usable: Usable) -> Ray {
        let [o, x] = usable.map(|bits| bits & low_bits(LENGTH));
        NUMBERS[(o | x << LENGTH) as usize]
    }

    /// The ray that ends there.
    pub(super) fn behind(usable: Usable) -> Ray {
        Ray::ahead(usable.map(reversed))
    }

    /// Its number.
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// The line through a free cell with this ray behind it and `ahead` ahead.
    pub(super) fn joined(self, ahead: Ray) -> Usable {
        let (behind, ahead) = (self.usable(), ahead.usable());
        from_fn(|side| reversed(behind[side]) | 1 << LENGTH | ahead[side] << (LENGTH + 1))
    }

    /// The same without a mark on its last cell.
    pub(super) fn plain(self) -> Ray {
        Ray::ahead(self.usable().map(|bits| bits & low_bits(LENGTH - 1)))
    }

    /// The same with O's marks and X's exchanged.
    pub(super) fn swapped(self) -> Ray {
        let [o, x] = self.usable();
        Ray::ahead([x, o])
    }

    /// The same with `mark` on the free cell number `step`, counted from 0.
    pub(super) fn with(self, mark: Mark, step: usize) -> Ray {
        let mut usable = self.usable();
        usable[mark as usize] |= 1 << step;
        usable[!mark as usize] &= !(1 << step);
        Ray::ahead(usable)
    }

    /// A bit for each cell whose own ray changes when `mark` goes where this one starts.
    /// The last, which counts only for an `exact` mark, may be taken or off the board.
    pub(super) fn visible(self, mark: Mark, exact: bool) -> u8 {
        let usable = self.usable();
        let spoils = exact && reaches_the_end(usable[mark as usize]);
        (usable[0] & usable[1]) as u8 | u8::from(spoils) << (LENGTH - 1)
    }

    fn usable(self) -> Usable {
        ALL[self.index()]
    }
}

/// `usable` without the cells that neither side reaches. The last cell matters only for a mark.
fn trimmed([o, x]: Usable) -> Usable {
    let open = o.trailing_ones().max(x.trailing_ones()).min(LENGTH as u32 - 1);
    [o, x].map(|own| {
        let last = if reaches_the_end(own) { own & (o ^ x) & 1 << (LENGTH - 1) } else { 0 };
        own & low_bits(open as usize) | last
    })
}

fn reaches_the_end(usable: u64) -> bool {
    usable.trailing_ones() as usize >= LENGTH - 1
}

/// Every way to fill the cells of a ray.
fn fillings() -> impl Iterator<Item = Usable> {
    (0..1 << (2 * LENGTH)).map(|bits| [bits & low_bits(LENGTH), bits >> LENGTH])
}

fn reversed(bits: u64) -> u64 {
    ((bits as u8).reverse_bits() >> (8 - LENGTH)).into()
}
