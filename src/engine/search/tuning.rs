//! The figures that shape the tree, tuned in self-play. Depths are fractions of a move.

/// The most fours that one leaf tries.
pub(crate) const FOURS_EFFORT: u32 = 24;
/// The depth that an answer to an open three uses up.
pub(super) const DEFENCE_COST: f32 = 0.75;
/// An estimate this far above beta stands in for a search: a base, and a step for each depth.
pub(super) const FUTILE_MARGIN: [f32; 2] = [20.0, 58.0];
/// Moves after this many are skipped, in the same form.
pub(super) const MOST_TRIED: [f32; 2] = [4.0, 3.0];
/// Moves rated this far below the first are skipped, in the same form.
pub(super) const WIDEST_GAP: [f32; 2] = [3.6, 0.75];
/// Above the first depth, a position that is new to the table loses the second.
pub(super) const NOVELTY_REDUCTION: [f32; 2] = [3.0, 0.7];
/// Scales the depth that a move loses for coming late.
pub(super) const LATE_REDUCTION: f32 = 0.95;
/// How much of that applies at the root.
pub(super) const ROOT_SHARE: f32 = 0.85;
/// The depth that a move loses for each point that it is rated below the first.
pub(super) const GAP_REDUCTION: f32 = 0.4;
/// The most that a cell's record adds to the policy's rating, or takes from it.
pub(super) const RECORD_WEIGHT: f32 = 1.5;
/// How fast a record rises when its move refutes and falls when not, for each depth.
pub(super) const RECORD_RATES: [f32; 2] = [0.03, 0.005];
