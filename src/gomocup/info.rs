//! What a manager sets with `INFO`.

use std::time::Duration;

use super::clock::Clock;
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
    pub(super) clock: Clock,
    /// True once the manager has used a command of Yixin-Board's.
    pub(super) is_from_yixin: bool,
    /// As it was sent, and −1 for what is no number.
    rule: i64,
    memory: Option<usize>,
    nodes: Option<u64>,
    threads: usize,
}

/// The settings that take a new computer when they change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Make {
    memory: Option<usize>,
    repeats: bool,
}

impl Info {
    /// Takes in what follows the word `INFO`. What it does not know, it passes over.
    pub(super) fn note(&mut self, info: &str) {
        let (key, value) = split_word(info);
        match (key.as_str(), read_number(value)) {
            ("RULE", number) => self.rule = number.unwrap_or(-1),
            ("MAX_MEMORY", Some(bytes)) => self.memory = limit(bytes),
            ("MAX_NODE", Some(nodes)) => self.nodes = limit(nodes),
            ("THREAD_NUM", Some(threads)) => self.threads = limit(threads).unwrap_or(1),
            (_, Some(number)) => self.clock.set(&key, number.try_into().unwrap_or(0)),
            (_, None) => {}
        }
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

    /// The limits of the next move, cancelled along with `leave`.
    pub(super) fn budget(&self, leave: &Budget) -> Budget {
        let default_turn = if self.nodes.is_some() { Duration::MAX } else { DEFAULT_TURN };
        let budget = leave.at_most(self.clock.allowance(default_turn)).with_threads(self.threads);
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }

    /// The computer that suits these settings.
    pub(super) fn make_of_computer(&self) -> Make {
        Make { memory: self.memory, repeats: self.nodes.is_some() }
    }
}

impl Make {
    pub(super) fn build(self) -> Computer {
        let computer = Computer::new(Level::Best, if self.repeats { 0 } else { fastrand::u64(..) });
        match self.memory {
            Some(bytes) => computer.with_memory(bytes.saturating_sub(OVERHEAD)),
            None => computer,
        }
    }
}

/// Zero or less is no limit.
fn limit<T: TryFrom<i64>>(number: i64) -> Option<T> {
    number.try_into().ok().filter(|_| number > 0)
}
