//! The figures that shape the tree, tuned in self-play. Depths are fractions of a move.

/// The most fours that one leaf tries.
pub(crate) const VCF_NODES: u32 = 24;
/// The depth that a four and its block use up: in general, and in answer to an open three.
pub(super) const FOUR_COST: [f32; 2] = [0.85, 0.35];
/// The depth that any other answer to an open three uses up.
pub(super) const DEFENCE_COST: f32 = 0.65;
/// An open three is still answered this far past the last depth.
pub(super) const THREAT_EXTENSION: f32 = 0.6;
/// The margin of reverse futility pruning: a base, and a step for each depth.
pub(super) const FUTILITY_MARGIN: [f32; 2] = [20.0, 68.0];
/// The margin of razoring, in the same form.
pub(super) const RAZOR_MARGIN: [f32; 2] = [230.0, 120.0];
/// Moves after this many are skipped, in the same form.
pub(super) const MAX_TRIED: [f32; 2] = [2.5, 1.6];
/// Moves rated this far below the first are skipped, in the same form.
pub(super) const MAX_GAP: [f32; 2] = [3.2, 0.6];
/// Internal iterative reduction: the depth above which it applies, and its size.
pub(super) const ITERATIVE_REDUCTION: [f32; 2] = [3.0, 0.7];
/// Scales the depth that a move loses for coming late.
pub(super) const LATE_REDUCTION: f32 = 0.5;
/// The depth that a move loses for each point that it is rated below the first.
pub(super) const GAP_REDUCTION: f32 = 0.35;
/// How much of both applies on the principal variation.
pub(super) const PV_SHARE: f32 = 0.6;
/// The most that a cell's history adds to the policy's rating, or takes from it.
pub(super) const HISTORY_WEIGHT: f32 = 2.0;
/// How fast the history rises with a cutoff and falls without one, for each depth.
pub(super) const HISTORY_RATES: [f32; 2] = [0.03, 0.005];
/// What a countermove's rating gains.
pub(super) const COUNTERMOVE_BONUS: f32 = 0.8;
/// The depth from which the root uses aspiration windows.
pub(super) const ASPIRATION_DEPTH: f32 = 5.0;
/// How far the first window reaches to each side, and how far the last that has a bound.
pub(super) const ASPIRATION_WIDTHS: [i32; 2] = [30, 500];
