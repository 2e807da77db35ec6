//! How long a search may run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// The time a search has, counted from now, and a way to stop it sooner.
///
/// Clones share the cancellation.
#[derive(Clone, Debug)]
pub struct Budget {
    deadline: Option<Instant>,
    nodes: Option<u64>,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    /// A budget that is spent after `time`. [`Duration::MAX`] is no limit.
    pub fn new(time: Duration) -> Budget {
        Budget {
            deadline: Instant::now().checked_add(time),
            nodes: None,
            cancelled: Arc::default(),
        }
    }

    /// Also stops a search once it has looked at about `nodes` positions. Each search counts
    /// for itself. With one thread and no time limit, it answers the same on every machine.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Budget {
        Budget { nodes: Some(nodes), ..self }
    }

    /// The limit on nodes, if there is one.
    pub fn nodes(&self) -> Option<u64> {
        self.nodes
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
    pub(crate) fn left(&self) -> Duration {
        match self.deadline {
            _ if self.is_cancelled() => Duration::ZERO,
            Some(deadline) => deadline.saturating_duration_since(Instant::now()),
            None => Duration::MAX,
        }
    }

    /// True if nobody wants the answer any more.
    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    /// At most `time` of this budget, cancelled along with it.
    pub(crate) fn at_most(&self, time: Duration) -> Budget {
        Budget { deadline: Instant::now().checked_add(time.min(self.left())), ..self.clone() }
    }
}
