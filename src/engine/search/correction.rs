//! Correction history: a search learns where the evaluation is off, and makes up for it.
//!
//! The network sees no further than a cell's lines, so it errs alike in positions that have the
//! same threats on the board, or the same moves just played.

use super::position::Position;

/// The table has a slot for each number of this many bits.
const SLOT_BITS: u32 = 16;
/// How much of each likeness's error is added, in the order of [`Corrections::slots`].
const WEIGHTS: [f32; 6] = [0.3, 0.45, 0.35, 0.65, 0.3, 0.25];
/// One search counts as an error of this much at most.
const MAX_ERROR: i32 = 190;
/// How fast a slot learns: for each depth, and at most.
const RATES: [f32; 2] = [0.025, 0.3];
/// How much a slot forgets as it learns, which also bounds it.
const DECAY: f32 = 0.45;

/// The recent errors of the evaluation, by what their positions have in common.
pub(super) struct Corrections {
    errors: Vec<f32>,
}

impl Corrections {
    /// Corrections that change nothing yet.
    pub(super) fn new() -> Corrections {
        Corrections { errors: vec![0.0; 1 << SLOT_BITS] }
    }

    /// What to add to the evaluation of `position`.
    pub(super) fn get(&self, position: &Position) -> i32 {
        let parts = Self::slots(position).into_iter().zip(WEIGHTS);
        parts.map(|(slot, weight)| weight * self.errors[slot]).sum::<f32>() as i32
    }

    /// Notes that a search of `depth` scored `position` this `error` above its corrected evaluation.
    pub(super) fn record(&mut self, position: &Position, error: i32, depth: f32) {
        let error = error.clamp(-MAX_ERROR, MAX_ERROR) as f32;
        let rate = (RATES[0] * (depth + 0.5)).min(RATES[1]);
        for slot in Self::slots(position) {
            self.errors[slot] += (error - DECAY * self.errors[slot]) * rate;
        }
    }

    /// The slots for the mover's threats, the other side's, both, and the last three pairs of moves.
    fn slots(position: &Position) -> [usize; WEIGHTS.len()] {
        let [own, other] = [position.turn, !position.turn].map(|mark| position.threat_hash(mark));
        let moves = position.last_moves::<4>().map(|square| square as u32);
        let pair = |first: usize| moves[first] << 16 | moves[first + 1];
        let keys = [own, other, own ^ other.rotate_left(7), pair(0), pair(1), pair(2)];
        std::array::from_fn(|kind| {
            let key = u64::from(keys[kind]) << 4 | (2 * kind + position.turn as usize) as u64;
            (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as usize
        })
    }
}
