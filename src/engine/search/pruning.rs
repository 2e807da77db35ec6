//! Forward pruning and reductions, tuned in self-play. Depths are fractions of a move.

use super::score::is_decided;
use super::shape::Threat;
use super::table::CachedEval;

/// The depth that a four and its block use up: in general, and in answer to an open three.
const FOUR_COST: [f32; 2] = [0.62, 0.44];
/// The depth that any other answer to an open three uses up.
const DEFENCE_COST: f32 = 0.45;
/// The margin of reverse futility pruning: a base, and a step for each depth.
const FUTILITY_MARGIN: [f32; 2] = [11.0, 55.0];
/// The margin of razoring, in the same form.
const RAZOR_MARGIN: [f32; 2] = [300.0, 137.0];
/// Moves after this many are skipped, in the same form.
const MAX_TRIED: [f32; 2] = [2.6, 1.5];
/// Moves rated this far below the first are skipped, in the same form.
const MAX_GAP: [f32; 2] = [2.7, 0.64];
/// That gap widens by this for the answers to an open three.
const DEFENCE_GAP: f32 = 0.5;
/// It narrows by 1 for each this much that the evaluation is above alpha, up to 1 either way.
const LEAD_PER_GAP: f32 = 200.0;
/// Internal iterative reduction: the depth above which it applies, and its size.
const ITERATIVE_REDUCTION: [f32; 2] = [3.4, 0.5];
/// Scales the depth that a move loses for coming late.
const LATE_REDUCTION: f32 = 0.56;
/// The depth that a move loses for each point that it is rated below the first.
const GAP_REDUCTION: f32 = 0.37;
/// How much of both applies on the principal variation.
const PV_SHARE: f32 = 0.85;

/// Reverse futility pruning: true if a position is so far above `beta` that it needs no search.
pub(super) fn reverse_futility(eval: CachedEval, beta: i32, depth: f32) -> bool {
    let margin = at(FUTILITY_MARGIN, depth) as i32;
    !eval.is_threatened && !is_decided(beta) && eval.score - margin >= beta
}

/// Razoring: true if a position is so far below `alpha` that it needs no search.
pub(super) fn razoring(eval: CachedEval, alpha: i32, depth: f32) -> bool {
    !is_decided(alpha) && eval.score + at(RAZOR_MARGIN, depth) as i32 <= alpha
}

/// Late move pruning: how many moves may come before one that is tried, and how far it may be
/// rated below the first.
pub(super) fn late_move_limits(eval: CachedEval, alpha: i32, depth: f32) -> (usize, f32) {
    let gap = at(MAX_GAP, depth) - ((eval.score - alpha) as f32 / LEAD_PER_GAP).clamp(-1.0, 1.0);
    if eval.is_threatened {
        (usize::MAX, gap + DEFENCE_GAP)
    } else {
        (at(MAX_TRIED, depth) as usize, gap)
    }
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
