//! Counts nodes, and stops a search that has had its share.

use std::thread;
use std::time::{Duration, Instant};

use crate::engine::budget::Budget;

/// Nodes between two readings of the clock: some tens of microseconds.
const NODES_PER_READING: u64 = 32;

/// A search of fewer nodes than this is over before more threads would repay their start.
const THREADS_NODES: u64 = 4096;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// A search ran out of time or nodes before it had an answer.
#[derive(Debug)]
pub(crate) struct Stopped;

/// What comes of a search, unless it was stopped.
pub(crate) type Result<T> = std::result::Result<T, Stopped>;

/// What a search found. `None` is no proof.
pub(crate) type Found<T> = Result<Option<T>>;

/// The node count of one or more searches on the same budget.
pub(crate) struct Meter<'a> {
    budget: Budget,
    pub(crate) nodes: u64,
    pub(super) node_limit: u64,
    next_reading: u64,
    /// The progress callback, and when it was last called.
    progress: Option<(&'a mut dyn FnMut(u64), Instant)>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: &Budget) -> Meter<'a> {
        let (budget, node_limit) = (budget.clone(), budget.nodes().unwrap_or(u64::MAX));
        Meter { budget, nodes: 0, node_limit, next_reading: NODES_PER_READING, progress: None }
    }

    /// Calls `progress` with the node count a few times a second.
    pub(crate) fn reporting_to(self, progress: &'a mut dyn FnMut(u64)) -> Meter<'a> {
        Meter { progress: Some((progress, Instant::now())), ..self }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.nodes >= self.node_limit || self.budget.is_spent()
    }

    pub(crate) fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes)
    }

    /// What is left, as the budget of a search that counts its own nodes.
    pub(crate) fn rest(&self) -> Budget {
        match self.node_limit {
            u64::MAX => self.budget.clone(),
            _ => self.budget.clone().with_nodes(self.nodes_left()),
        }
    }

    /// Counts the `nodes` of such a search.
    pub(crate) fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.report();
    }

    /// How many threads the nodes that are left should be shared among.
    pub(super) fn threads_worth_starting(&self) -> usize {
        if self.nodes_left() < THREADS_NODES { 1 } else { self.budget.threads() }
    }

    /// Runs `search` on that many `threads`, which share what is left, and counts their nodes.
    pub(super) fn on_threads(
        &mut self,
        threads: usize,
        search: impl Fn(&mut Meter) -> Result<()> + Sync,
    ) -> Result<()> {
        let nodes = self.nodes_left() / threads as u64;
        let (share, search) = (&self.budget.clone().with_nodes(nodes), &search);
        let (sender, counts) = crossbeam_channel::unbounded();
        let work = move || {
            let mut told = 0;
            let mut tell = |nodes| _ = sender.send(nodes - std::mem::replace(&mut told, nodes));
            let mut meter = Meter::new(share).reporting_to(&mut tell);
            let (result, nodes) = (search(&mut meter), meter.nodes);
            tell(nodes);
            result
        };
        thread::scope(|scope| {
            // If a thread cannot be started, the search runs with fewer.
            let spawn = |work| thread::Builder::new().spawn_scoped(scope, work).ok();
            let started: Vec<_> = vec![work; threads].into_iter().map_while(spawn).collect();
            for nodes in counts {
                self.add(nodes);
            }
            if started.is_empty() {
                return search(self);
            }
            started.into_iter().try_for_each(|thread| thread.join().unwrap_or(Err(Stopped)))
        })
    }

    /// Counts a node.
    pub(super) fn visit(&mut self) -> Result<()> {
        if self.nodes >= self.node_limit {
            return Err(Stopped);
        }
        self.nodes += 1;
        if self.nodes >= self.next_reading {
            if self.budget.is_spent() {
                return Err(Stopped);
            }
            self.next_reading = self.nodes + NODES_PER_READING;
            self.report();
        }
        Ok(())
    }

    fn report(&mut self) {
        if let Some((progress, last)) = &mut self.progress
            && last.elapsed() >= REPORT_INTERVAL
        {
            *last = Instant::now();
            progress(self.nodes);
        }
    }
}
