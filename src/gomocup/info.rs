//! What a manager sets with `INFO`.

use std::time::Duration;

use super::clock::TimeLimits;
use super::wire::{RULES, read_number, split_word};
use crate::engine::{Budget, Computer};
use crate::model::{Level, Rule};

/// What the program needs besides its tables, in bytes.
const OVERHEAD: usize = 8 << 20;

/// The time for a move, until the manager limits its time or its nodes.
const DEFAULT_TURN: Duration = Duration::from_secs(1);

/// The manager's settings.
#[derive(Default)]
pub(super) struct Info {
    pub(super) clock: TimeLimits,
    /// True once the manager has used a command of Yixin-Board's.
    pub(super) is_from_yixin: bool,
    /// As it was sent, and −1 for what is no number.
    rule: i64,
    memory: Option<usize>,
    nodes: Option<u64>,
    threads: usize,
    /// Made when it is first needed, because its limits may come after `START`.
    computer: Option<Computer>,
}

impl Info {
    /// Takes in what follows the word `INFO`. What it does not know, it passes over.
    pub(super) fn set(&mut self, info: &str) {
        let before = (self.memory, self.nodes.is_some());
        let (key, value) = split_word(info);
        match (key.as_str(), read_number(value)) {
            ("RULE", number) => self.rule = number.unwrap_or(-1),
            ("MAX_MEMORY", Some(bytes)) => self.memory = limit(bytes),
            ("MAX_NODE", Some(nodes)) => self.nodes = limit(nodes),
            ("THREAD_NUM", Some(threads)) => self.threads = limit(threads).unwrap_or(1),
            (_, Some(number)) => self.clock.set(&key, number.try_into().unwrap_or(0)),
            (_, None) => {}
        }
        if (self.memory, self.nodes.is_some()) != before {
            self.computer = None;
        }
    }

    /// Forgets the game so far.
    pub(super) fn restart(&mut self) {
        self.clock.restart();
        self.computer = None;
    }

    /// The rule, if it is one that is played.
    pub(super) fn rule(&self) -> Option<Rule> {
        match self.rule {
            // To every other manager, 2 is a game that goes on after a five.
            2 => self.is_from_yixin.then_some(Rule::Renju),
            // The number is a set of bits, and renju has an exact five already.
            5 => Some(Rule::Renju),
            number => RULES.iter().find(|known| known.1 == number).map(|known| known.0),
        }
    }

    /// The limits of the next move, cancelled along with `stop`.
    pub(super) fn budget(&self, stop: &Budget) -> Budget {
        let default_turn = if self.nodes.is_some() { Duration::MAX } else { DEFAULT_TURN };
        let budget = stop.at_most(self.clock.allowance(default_turn)).with_threads(self.threads);
        match self.nodes {
            // Yixin-Board counts in thousands.
            Some(nodes) if self.is_from_yixin => budget.with_nodes(nodes.saturating_mul(1000)),
            Some(nodes) => budget.with_nodes(nodes),
            None => budget,
        }
    }

    /// Under a limit on nodes, the brain repeats its games.
    pub(super) fn seed(&self) -> u64 {
        if self.nodes.is_some() { 0 } else { fastrand::u64(..) }
    }

    /// The computer that suits these settings.
    pub(super) fn computer(&mut self) -> &mut Computer {
        let seed = self.seed();
        self.computer.get_or_insert_with(|| {
            let computer = Computer::new(Level::Best, seed);
            match self.memory {
                Some(bytes) => computer.with_memory(bytes.saturating_sub(OVERHEAD)),
                None => computer,
            }
        })
    }
}

/// Zero or less is no limit.
fn limit<T: TryFrom<i64>>(number: i64) -> Option<T> {
    number.try_into().ok().filter(|_| number > 0)
}
