//! Counts nodes, and stops a search that has had its share.

use std::time::{Duration, Instant};

use crate::engine::Budget;

/// Nodes between two readings of the clock: some tens of microseconds.
const NODES_PER_READING: u64 = 32;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

/// A search ran out of time or nodes before it had an answer.
#[derive(Debug)]
pub(in crate::engine) struct Stopped;

/// The account of one or more searches on the same budget.
pub(in crate::engine) struct Meter<'a> {
    budget: Budget,
    nodes: u64,
    node_limit: u64,
    next_reading: u64,
    /// Whom to tell, and when they last heard.
    progress: Option<(&'a mut dyn FnMut(u64), Instant)>,
}

impl<'a> Meter<'a> {
    pub(in crate::engine) fn new(budget: Budget) -> Meter<'a> {
        let node_limit = budget.nodes().unwrap_or(u64::MAX);
        Meter { budget, nodes: 0, node_limit, next_reading: NODES_PER_READING, progress: None }
    }

    /// Calls `progress` with the node count a few times a second.
    pub(in crate::engine) fn reporting_to(self, progress: &'a mut dyn FnMut(u64)) -> Meter<'a> {
        Meter { progress: Some((progress, Instant::now())), ..self }
    }

    pub(in crate::engine) fn nodes(&self) -> u64 {
        self.nodes
    }

    pub(in crate::engine) fn is_spent(&self) -> bool {
        self.nodes >= self.node_limit || self.budget.is_spent()
    }

    /// Runs `search`, and stops it after `nodes` more nodes.
    pub(in crate::engine) fn within<T>(
        &mut self,
        nodes: u64,
        search: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.node_limit;
        self.node_limit = outer.min(self.nodes.saturating_add(nodes));
        let result = search(self);
        self.node_limit = outer;
        result
    }

    /// What is left, as the budget of a search that counts its own nodes.
    pub(in crate::engine) fn rest(&self) -> Budget {
        match self.node_limit {
            u64::MAX => self.budget.clone(),
            limit => self.budget.clone().with_nodes(limit.saturating_sub(self.nodes)),
        }
    }

    /// Counts the `nodes` of such a search.
    pub(in crate::engine) fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.report();
    }

    /// Counts a node.
    pub(super) fn visit(&mut self) -> Result<(), Stopped> {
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
