//! When one thread of a search stops.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::engine::budget::Budget;

/// No line is followed further than this.
pub(super) const MAX_PLIES: usize = 120;
/// Nodes between two readings of the clock.
const CLOCK_INTERVAL: u64 = 64;

/// One thread's count of nodes, and its limits.
pub(super) struct Limits<'a> {
    /// How many positions were looked at.
    pub(super) nodes: u64,
    /// True once a limit was reached. Scores returned since then mean nothing.
    pub(super) stopped: bool,
    budget: &'a Budget,
    max_nodes: u64,
    /// Whether another thread has the answer.
    finished: &'a AtomicBool,
    next_clock: u64,
}

impl<'a> Limits<'a> {
    /// The limits of one of `budget`'s threads, which also stops once `finished` is set.
    pub(super) fn new(budget: &'a Budget, finished: &'a AtomicBool) -> Limits<'a> {
        let max_nodes = budget.nodes().map_or(u64::MAX, |nodes| nodes / budget.threads() as u64);
        Limits { nodes: 0, stopped: false, budget, max_nodes, finished, next_clock: 0 }
    }

    /// True if the search has to stop.
    pub(super) fn is_reached(&mut self) -> bool {
        if self.nodes >= self.next_clock {
            self.next_clock = self.max_nodes.min(self.nodes + CLOCK_INTERVAL);
            self.stopped |= self.nodes >= self.max_nodes
                || self.budget.is_spent()
                || self.finished.load(Ordering::Relaxed);
        }
        self.stopped
    }
}
