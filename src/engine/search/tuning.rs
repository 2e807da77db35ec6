//! The figures that shape the tree, tuned in self-play. Depths are fractions of a move.

/// The most fours that one leaf tries.
pub(crate) const FOURS_EFFORT: u32 = 24;
/// The depth that a four and its block use up: in general, and in answer to an open three.
pub(super) const FOUR_COST: [f32; 2] = [1.0, 0.35];
/// The depth that any other answer to an open three uses up.
pub(super) const DEFENCE_COST: f32 = 0.65;
/// An open three is still answered this far past the last depth.
pub(super) const OVERRUN: f32 = 0.6;
/// An estimate this far above beta stands in for a search: a base, and a step for each depth.
pub(super) const FUTILE_MARGIN: [f32; 2] = [20.0, 58.0];
/// The same for an estimate below alpha.
pub(super) const HOPELESS_MARGIN: [f32; 2] = [200.0, 100.0];
/// Moves after this many are skipped, in the same form.
pub(super) const MOST_TRIED: [f32; 2] = [3.0, 2.2];
/// Moves rated this far below the first are skipped, in the same form.
pub(super) const WIDEST_GAP: [f32; 2] = [3.2, 0.6];
/// Above the first depth, a position that is new to the table loses the second.
pub(super) const NOVELTY_REDUCTION: [f32; 2] = [3.0, 0.7];
/// Scales the depth that a move loses for coming late.
pub(super) const LATE_REDUCTION: f32 = 0.95;
/// The depth that a move loses for each point that it is rated below the first.
pub(super) const GAP_REDUCTION: f32 = 0.4;
/// How much of both applies on the expected line.
pub(super) const LINE_SHARE: f32 = 0.85;
/// The most that a cell's record adds to the policy's rating, or takes from it.
pub(super) const RECORD_WEIGHT: f32 = 2.0;
/// How fast a record rises when its move refutes and falls when not, for each depth.
pub(super) const RECORD_RATES: [f32; 2] = [0.03, 0.005];
/// What a move's rating gains if it was the last to refute the move before it.
pub(super) const ANSWER_BONUS: f32 = 0.8;
