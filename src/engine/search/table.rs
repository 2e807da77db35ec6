//! The transposition table: what earlier searches found, by position.

use std::sync::atomic::{AtomicU64, Ordering};

use super::score::WON;
use super::spot::Spot;

/// More slots than this gain less than their cache misses cost.
const MOST_SLOTS: usize = 1 << 21;

/// Depths are stored in these parts of a move.
const DEPTH_STEPS: f32 = 8.0;

/// What a search of one position found.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// The move to try first.
    pub(crate) best: Spot,
    /// The score, with wins counted from this position.
    pub(crate) score: i32,
    /// How deep the search went.
    pub(crate) depth: f32,
    /// The true score is no lower.
    pub(crate) at_least: bool,
    /// The true score is no higher.
    pub(crate) at_most: bool,
}

impl Entry {
    /// True for a win or a loss, which holds at any depth.
    pub(crate) fn is_proof(self) -> bool {
        self.at_least && self.score >= WON || self.at_most && self.score <= -WON
    }
}

/// What the network said of a position.
#[derive(Clone, Copy)]
pub(super) struct Glance {
    /// Its value.
    pub(super) estimate: i32,
    /// The side to move faces an open three.
    pub(super) is_threatened: bool,
}

/// Entries packed in words, so that threads share them without a lock and never see half of one.
///
/// ```text
/// bits     63..38   37..28   27..18   17        16              15..0
/// entry    hash     best     depth    at_most   at_least        score
/// glance   hash                       1         is_threatened   estimate
/// ```
pub(crate) struct Table {
    /// An entry and then a glance, so that one fetch from memory brings both.
    slots: Vec<AtomicU64>,
}

impl Table {
    /// A table for a board of `area` cells, in at most `bytes` but with two slots at least.
    pub(crate) fn new(area: usize, bytes: usize) -> Table {
        let slots = (bytes / size_of::<u64>()).clamp(2, MOST_SLOTS).min(2 << area.min(30));
        // Plain words come zeroed from the system, which spares touching them before use.
        let slots = vec![0; 1 << slots.ilog2()].into_iter().map(AtomicU64::new).collect();
        Table { slots }
    }

    /// What is known of the position with `hash`.
    pub(crate) fn get(&self, hash: u64) -> Option<Entry> {
        let word = self.slot(hash, 0).load(Ordering::Relaxed);
        (word != 0 && word >> 38 == hash >> 38).then(|| Entry {
            best: Spot::new((word >> 28 & 1023) as usize),
            score: (word as i16).into(),
            depth: (word >> 18 & 1023) as f32 / DEPTH_STEPS,
            at_least: word >> 16 & 1 == 1,
            at_most: word >> 17 & 1 == 1,
        })
    }

    /// Remembers `entry` in place of whatever had its slot.
    pub(crate) fn put(&self, hash: u64, entry: Entry) {
        let word = hash >> 38 << 38
            | (entry.best.index() as u64) << 28
            | ((entry.depth * DEPTH_STEPS) as u64 + 1).min(1023) << 18
            | u64::from(entry.at_most) << 17
            | u64::from(entry.at_least) << 16
            | u64::from(entry.score as u16);
        self.slot(hash, 0).store(word, Ordering::Relaxed);
    }

    /// What the network said of the position with `hash`.
    pub(super) fn glance(&self, hash: u64) -> Option<Glance> {
        let word = self.slot(hash, 1).load(Ordering::Relaxed);
        (word != 0 && word >> 38 == hash >> 38)
            .then(|| Glance { estimate: (word as i16).into(), is_threatened: word >> 16 & 1 == 1 })
    }

    /// Remembers `glance` in place of whatever had its slot.
    pub(super) fn put_glance(&self, hash: u64, glance: Glance) {
        let facts = u64::from(glance.is_threatened) << 16 | u64::from(glance.estimate as u16);
        self.slot(hash, 1).store(hash >> 38 << 38 | 1 << 17 | facts, Ordering::Relaxed);
    }

    fn slot(&self, hash: u64, kind: usize) -> &AtomicU64 {
        &self.slots[(2 * hash as u32 as usize + kind) & (self.slots.len() - 1)]
    }
}
