//! The Model: the rules, the state of the game, and the events that announce each change.

mod analysis;
mod board;
mod cell;
mod chance;
mod checks;
mod event;
mod foul;
mod game;
mod json;
mod lines;
mod mark;
#[expect(clippy::module_inception, reason = "the Model is where a reader starts")]
mod model;
mod notation;
mod player;
mod refusal;
mod rules;
mod score;
mod setup;
mod threats;
mod update;
mod value;
mod verdict;
mod wire;

pub use analysis::{Analysis, Candidate, Direction, Effect, Grounds};
pub use board::Board;
pub use cell::Cell;
pub use chance::Chance;
pub use event::Event;
pub use foul::Foul;
pub use game::Game;
pub use mark::Mark;
pub use model::Model;
pub use notation::{Notation, NotationError};
pub use player::{Level, ParsePlayerError, Player};
pub use refusal::{EventError, MoveError, Reason};
pub use rules::{ParseRuleError, Rule, Rules, RulesError, Win};
pub use score::{Outcome, Score};
pub use setup::{LabelError, NextRound, Setup};
pub use threats::Threat;
pub use update::{Relay, Subscription, Update};
pub use value::Value;
pub use verdict::Verdict;

pub(crate) use json::{Entry, EntryError};
pub(crate) use mark::ByMark;
