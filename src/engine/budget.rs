//! How much a search may use: time, nodes and threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The limits of a search, with its time counted from now, and a way to stop it sooner.
///
/// Clones share the cancellation.
#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    nodes: Option<u64>,
    threads: usize,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    /// The most threads that a search runs on.
    pub const MOST_THREADS: usize = 64;

    /// A budget for one thread that is spent after `time`. [`Duration::MAX`] is no limit.
    pub fn new(time: Duration) -> Budget {
        let deadline = Instant::now().checked_add(time);
        Budget { deadline, nodes: None, threads: 1, cancelled: Arc::default() }
    }

    /// A budget for one thread that is never spent, unless it is cancelled.
    pub fn unlimited() -> Budget {
        Budget::new(Duration::MAX)
    }

    /// Also stops a search once it has looked at about `nodes` positions. Each search counts
    /// for itself. With one thread and no time limit, it answers the same on every machine.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), ..self }
    }

    /// Lets the heuristic search, and the proof of a draw, run on `threads` threads, from 1 to
    /// [`Budget::MOST_THREADS`]. They share their tables and the nodes.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Budget {
        Budget { threads: threads.clamp(1, Budget::MOST_THREADS), ..self }
    }

    /// Stops every search that runs on this budget.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// True once the time is up or the budget was cancelled.
    pub fn is_spent(&self) -> bool {
        self.left().is_zero()
    }

    /// The time that is left.
    pub fn left(&self) -> Duration {
        if self.is_cancelled() {
            return Duration::ZERO;
        }
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    /// The limit on nodes, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
    }

    /// How many threads may search.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// True if nobody wants the answer any more.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// At most `time` of this budget, cancelled along with it.
    pub(crate) fn at_most(&self, time: Duration) -> Budget {
        Budget { deadline: Instant::now().checked_add(time.min(self.left())), ..self.clone() }
    }

    /// At most `nodes` of this budget, on one thread.
    pub(super) fn at_most_nodes(&self, nodes: u64) -> Budget {
        self.clone().with_nodes(self.nodes.unwrap_or(u64::MAX).min(nodes)).with_threads(1)
    }
}
