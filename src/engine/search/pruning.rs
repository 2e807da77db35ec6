//! Where the tree saves its effort: what it skips, and what it searches less deeply.

use super::score::is_decided;
use super::shape::Threat;
use super::table::Glance;
use super::tuning::*;

/// True if a position with this `depth` left is only looked at.
pub(super) fn is_leaf(depth: f32, is_threatened: bool) -> bool {
    depth <= if is_threatened { -OVERRUN } else { 0.0 }
}

/// True if a position is so far above `beta` that it needs no search of `depth`.
pub(super) fn is_futile(glance: Glance, beta: i32, depth: f32) -> bool {
    let margin = at(FUTILE_MARGIN, depth) as i32;
    !glance.is_threatened && !is_decided(beta) && glance.estimate - margin >= beta
}

/// True if a position is so far below `alpha` that it needs no search of `depth`.
pub(super) fn is_hopeless(glance: Glance, alpha: i32, depth: f32) -> bool {
    !is_decided(alpha) && glance.estimate + at(HOPELESS_MARGIN, depth) as i32 <= alpha
}

/// True if a move that comes after `tried` others, and is rated `gap` below the first, is skipped.
pub(super) fn is_unlikely(tried: usize, gap: f32, depth: f32, is_threatened: bool) -> bool {
    gap > at(WIDEST_GAP, depth) || !is_threatened && tried as f32 > at(MOST_TRIED, depth)
}

/// How much shallower such a move is searched at first.
pub(super) fn reduction(tried: usize, gap: f32, depth: f32, is_scout: bool) -> f32 {
    let lateness = LATE_REDUCTION * ln(tried as f32 + 1.0) * ln(depth + 1.0);
    (lateness + GAP_REDUCTION * gap) * if is_scout { 1.0 } else { LINE_SHARE }
}

/// The depth that a move which makes `threat` uses up.
pub(super) fn cost(threat: Threat, is_threatened: bool) -> f32 {
    match (threat >= Threat::Four, is_threatened) {
        (true, _) => FOUR_COST[usize::from(is_threatened)],
        (false, true) => DEFENCE_COST,
        (false, false) => 1.0,
    }
}

/// What is left of `depth` for a position that no earlier round thought worth a visit.
pub(super) fn for_novelty(depth: f32) -> f32 {
    if depth > NOVELTY_REDUCTION[0] { depth - NOVELTY_REDUCTION[1] } else { depth }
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
