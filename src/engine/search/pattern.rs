//! What lies on a line around a free cell, as one small number.
//!
//! With five in a row, a pattern is a pair of plain arms, which settles both sides' shapes and
//! tells the network more than they do. Otherwise, and where a mark at the end of an arm spoils a
//! line, it is just the two shapes.

use std::sync::LazyLock;

use super::arm::{self, Arm};
use crate::model::Mark;

/// The patterns below this are two shapes: O's in the low half, and X's in the high half.
pub(super) const PAIRS: usize = 256;
/// How many patterns there are.
pub(crate) const PATTERNS: usize = PAIRS + arm::PLAIN * (arm::PLAIN + 1) / 2;
/// The length of a table by pattern. A power of two spares it the bounds check.
pub(super) const ROOM: usize = PATTERNS.next_power_of_two();

/// `pattern` as `viewer` sees it: with the viewer's marks as O's.
pub(crate) fn seen_by(viewer: Mark, pattern: usize) -> usize {
    static SWAPPED: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let of_arms = plain_pairs().map(|arms| of_plain(arms.map(Arm::swapped)));
        (0..=u8::MAX).map(|pair| pair.rotate_left(4).into()).chain(of_arms).collect()
    });
    if viewer == Mark::O { pattern } else { SWAPPED[pattern] }
}

/// The arms of each pattern from [`PAIRS`] on.
pub(super) fn plain_pairs() -> impl Iterator<Item = [Arm; 2]> {
    let up_to = |first: Arm| Arm::all().take(first.index() + 1).map(move |second| [first, second]);
    Arm::all().take(arm::PLAIN).flat_map(up_to)
}

/// The pattern of two plain `arms`, in either order.
pub(super) fn of_plain(arms: [Arm; 2]) -> usize {
    let [a, b] = arms.map(Arm::index);
    PAIRS + a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
}
