//! What lies on a line around a free cell, as one small number.
//!
//! With five in a row, a pattern is a pair of plain rays, which settles both sides' shapes and
//! tells the network more than they do. Otherwise, and where a mark at the end of a ray spoils a
//! line, it is just the two shapes.

use std::sync::LazyLock;

use super::ray::{self, Ray};
use crate::model::Mark;

/// The patterns below this are two shapes: O's in the low half, and X's in the high half.
pub(super) const PAIRS: usize = 256;
/// How many patterns there are.
pub(crate) const PATTERNS: usize = PAIRS + ray::PLAIN * (ray::PLAIN + 1) / 2;
/// The length of a table by pattern. A power of two spares it the bounds check.
pub(super) const TABLE_LENGTH: usize = PATTERNS.next_power_of_two();

/// `pattern` as `viewer` sees it: with the viewer's marks as O's.
pub(crate) fn seen_by(viewer: Mark, pattern: usize) -> usize {
    static SWAPPED: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let of_arms = plain_pairs().map(|rays| of_plain(rays.map(Ray::swapped)));
        (0..=u8::MAX).map(|pair| pair.rotate_left(4).into()).chain(of_arms).collect()
    });
    if viewer == Mark::O { pattern } else { SWAPPED[pattern] }
}

/// The rays of each pattern from [`PAIRS`] on.
pub(super) fn plain_pairs() -> impl Iterator<Item = [Ray; 2]> {
    let up_to = |first: Ray| Ray::all().take(first.index() + 1).map(move |second| [first, second]);
    Ray::all().take(ray::PLAIN).flat_map(up_to)
}

/// The pattern of two plain `rays`, in either order.
pub(super) fn of_plain(rays: [Ray; 2]) -> usize {
    let [a, b] = rays.map(Ray::index);
    PAIRS + a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
