//! Forward pruning and reductions, tuned in self-play. Depths are fractions of a move.

use super::score::is_decided;
use super::shape::Threat;
use super::table::CachedEval;

/// The depth that a four and its block use up: in general, and in answer to an open three.
const FOUR_COST: [f32; 2] = [0.85, 0.35];
/// The depth that any other answer to an open three uses up.
const DEFENCE_COST: f32 = 0.65;
/// An open three is still answered this far past the last depth.
const THREAT_EXTENSION: f32 = 0.6;
/// The margin of reverse futility pruning: a base, and a step for each depth.
const FUTILITY_MARGIN: [f32; 2] = [20.0, 68.0];
/// The margin of razoring, in the same form.
const RAZOR_MARGIN: [f32; 2] = [230.0, 120.0];
/// Moves after this many are skipped, in the same form.
const MAX_TRIED: [f32; 2] = [2.5, 1.6];
/// Moves rated this far below the first are skipped, in the same form.
const MAX_GAP: [f32; 2] = [3.2, 0.6];
/// Internal iterative reduction: the depth above which it applies, and its size.
const ITERATIVE_REDUCTION: [f32; 2] = [3.0, 0.7];
/// Scales the depth that a move loses for coming late.
const LATE_REDUCTION: f32 = 0.5;
/// The depth that a move loses for each point that it is rated below the first.
const GAP_REDUCTION: f32 = 0.35;
/// How much of both applies on the principal variation.
const PV_SHARE: f32 = 0.6;

/// True if a position with this `depth` left is evaluated without a search.
pub(super) fn is_leaf(depth: f32, is_threatened: bool) -> bool {
    depth <= if is_threatened { -THREAT_EXTENSION } else { 0.0 }
}

/// Reverse futility pruning: true if a position is so far above `beta` that it needs no search.
pub(super) fn reverse_futility(eval: CachedEval, beta: i32, depth: f32) -> bool {
    let margin = at(FUTILITY_MARGIN, depth) as i32;
    !eval.is_threatened && !is_decided(beta) && eval.score - margin >= beta
}

/// Razoring: true if a position is so far below `alpha` that it needs no search.
pub(super) fn razoring(eval: CachedEval, alpha: i32, depth: f32) -> bool {
    !is_decided(alpha) && eval.score + at(RAZOR_MARGIN, depth) as i32 <= alpha
}

/// Late move pruning, of a move that follows `tried` others and is rated `gap` below the first.
pub(super) fn late_move_pruning(tried: usize, gap: f32, depth: f32, is_threatened: bool) -> bool {
    gap > at(MAX_GAP, depth) || !is_threatened && tried as f32 > at(MAX_TRIED, depth)
}

/// Late move reduction: how much shallower such a move is searched at first.
pub(super) fn reduction(tried: usize, gap: f32, depth: f32, is_null_window: bool) -> f32 {
    let lateness = LATE_REDUCTION * ln(tried as f32 + 1.0) * ln(depth + 1.0);
    (lateness + GAP_REDUCTION * gap) * if is_null_window { 1.0 } else { PV_SHARE }
}

/// Fractional extensions: the depth that a move which makes `threat` uses up.
pub(super) fn cost(threat: Threat, is_threatened: bool) -> f32 {
    match (threat >= Threat::Four, is_threatened) {
        (true, _) => FOUR_COST[usize::from(is_threatened)],
        (false, true) => DEFENCE_COST,
        (false, false) => 1.0,
    }
}

/// Internal iterative reduction: the depth for a position that is not in the table.
pub(super) fn internal_iterative_reduction(depth: f32) -> f32 {
    if depth > ITERATIVE_REDUCTION[0] { depth - ITERATIVE_REDUCTION[1] } else { depth }
}

fn at([base, step]: [f32; 2], depth: f32) -> f32 {
    base + step * depth
}

/// The logarithm of `x`, which is 1 or more, to within 0.01. The system's own differs in its last
/// digit from one machine to another, and a search by nodes would differ with it.
fn ln(x: f32) -> f32 {
    let exponent = (x.to_bits() >> 23) as f32 - 127.0;
    let fraction = (x.to_bits() & 0x7f_ffff) as f32 / 8_388_608.0;
    (exponent + fraction + 0.346 * fraction * (1.0 - fraction)) * std::f32::consts::LN_2
}
