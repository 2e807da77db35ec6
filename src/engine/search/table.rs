//! The transposition table: what earlier searches found, by position.

use std::sync::atomic::{AtomicU64, Ordering};

use super::kernel::Kernel;
use super::score::WON;
use super::square::Square;

/// The slots of a new table: 16 MiB, which is enough for a second's search.
const FIRST_SLOTS: usize = 1 << 21;

/// Depths are stored in these parts of a move.
const DEPTH_STEPS: f32 = 8.0;

/// What a search of one position found.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The move to try first.
    pub(crate) best: Square,
    /// The score, with wins counted from this position.
    pub(crate) score: i32,
    /// How deep the search went.
    pub(crate) depth: f32,
    /// The score is a lower bound. An exact score is both bounds.
    pub(crate) is_lower: bool,
    /// The score is an upper bound.
    pub(crate) is_upper: bool,
}

impl Entry {
    /// True for a win or a loss, which holds at any depth.
    pub(crate) fn is_proof(self) -> bool {
        self.is_lower && self.score >= WON || self.is_upper && self.score <= -WON
    }
}

/// The static evaluation of a position.
#[derive(Clone, Copy)]
pub(super) struct CachedEval {
    /// Its value.
    pub(super) score: i32,
    /// The side to move faces an open three.
    pub(super) is_threatened: bool,
}

/// Entries packed in words, so that threads share them without a lock and never see half of one.
///
/// ```text
/// bits     63..38   37..28   27..18   17        16              15..0
/// entry    hash     best     depth    is_upper  is_lower        score
/// eval     hash                       1         is_threatened   score
/// cost     hash and plies left in bits 63..32, and an `f32` in the rest
/// ```
pub(crate) struct Table {
    /// An entry and then an evaluation, so that one fetch from memory brings both.
    slots: Vec<AtomicU64>,
    max_slots: usize,
    kernel: Kernel,
}

impl Table {
    /// A table for a board of `area` cells, in at most `bytes` but with two slots at least.
    /// It has none until [`Table::grow`] is called, as most small boards never need it.
    pub(crate) fn new(area: usize, bytes: usize) -> Table {
        let max_slots = 1 << (bytes / size_of::<u64>()).clamp(2, 2 << area.min(30)).ilog2();
        Table { slots: Vec::new(), max_slots, kernel: Kernel::fastest() }
    }

    /// Grows to about a slot for each of `nodes`. More would gain less than cache misses cost.
    pub(crate) fn grow(&mut self, nodes: u64) {
        if self.slots.is_empty() {
            // Plain words come zeroed from the system, which spares touching them before use.
            let zeros = vec![0; FIRST_SLOTS.min(self.max_slots)];
            self.slots = zeros.into_iter().map(AtomicU64::new).collect();
        }
        while 2 * self.slots.len() as u64 <= nodes.min(self.max_slots as u64) {
            // One more bit of the hash now picks the half, so both halves get every entry.
            self.slots.reserve_exact(self.slots.len());
            for index in 0..self.slots.len() {
                let word = *self.slots[index].get_mut();
                self.slots.push(AtomicU64::new(word));
            }
        }
    }

    /// Starts to fetch what is known of the position with `hash`.
    pub(super) fn prefetch(&self, hash: u64) {
        self.kernel.prefetch(self.slot(hash, 0));
    }

    /// What is known of the position with `hash`.
    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let word = self.slot(hash, 0).load(Ordering::Relaxed);
        (word != 0 && word >> 38 == hash >> 38).then(|| Entry {
            best: Square::new((word >> 28 & 1023) as usize),
            score: (word as i16).into(),
            depth: (word >> 18 & 1023) as f32 / DEPTH_STEPS,
            is_lower: word >> 16 & 1 == 1,
            is_upper: word >> 17 & 1 == 1,
        })
    }

    /// Remembers `entry` in place of whatever had its slot, unless it is a mere bound and the same
    /// position was searched much deeper.
    pub(crate) fn put(&self, hash: u64, entry: Entry) {
        let is_bound = entry.is_lower != entry.is_upper && !entry.is_proof();
        if is_bound && self.get(hash).is_some_and(|old| old.depth > entry.depth + 1.0) {
            return;
        }
        let word = hash >> 38 << 38
            | (entry.best.index() as u64) << 28
            | ((entry.depth * DEPTH_STEPS) as u64 + 1).min(1023) << 18
            | u64::from(entry.is_upper) << 17
            | u64::from(entry.is_lower) << 16
            | u64::from(entry.score as u16);
        self.slot(hash, 0).store(word, Ordering::Relaxed);
    }

    /// The static evaluation of the position with `hash`.
    pub(super) fn get_eval(&self, hash: u64) -> Option<CachedEval> {
        let word = self.slot(hash, 1).load(Ordering::Relaxed);
        (word != 0 && word >> 38 == hash >> 38)
            .then(|| CachedEval { score: (word as i16).into(), is_threatened: word >> 16 & 1 == 1 })
    }

    /// Remembers `eval` in place of whatever had its slot.
    pub(super) fn put_eval(&self, hash: u64, eval: CachedEval) {
        let facts = u64::from(eval.is_threatened) << 16 | u64::from(eval.score as u16);
        self.slot(hash, 1).store(hash >> 38 << 38 | 1 << 17 | facts, Ordering::Relaxed);
    }

    /// The cost in the proof-number search of the position with `hash`, with these `plies` left.
    pub(super) fn get_cost(&self, hash: u64, plies: usize) -> Option<f32> {
        let word = self.slot(hash, 1).load(Ordering::Relaxed);
        (word >> 32 == cost_key(hash, plies)).then(|| f32::from_bits(word as u32))
    }

    /// Remembers such a `cost` in place of an evaluation.
    pub(super) fn put_cost(&self, hash: u64, plies: usize, cost: f32) {
        let word = cost_key(hash, plies) << 32 | u64::from(cost.to_bits());
        self.slot(hash, 1).store(word, Ordering::Relaxed);
    }

    fn slot(&self, hash: u64, kind: usize) -> &AtomicU64 {
        &self.slots[(2 * hash as u32 as usize + kind) & (self.slots.len() - 1)]
    }
}

/// Differs from `hash` in bits 63..38, so that a cost is not read as its position's evaluation.
fn cost_key(hash: u64, plies: usize) -> u64 {
    hash >> 32 ^ (plies as u64 + 1) << 6
}
