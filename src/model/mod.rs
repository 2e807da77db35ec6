//! The Model: the rules, the state of the game, and the events that announce each change.

mod board;
mod cell;
mod checks;
mod clock;
mod decision;
mod error;
mod event;
mod foul;
mod game;
mod line;
mod mark;
#[expect(clippy::module_inception, reason = "the Model is where a reader starts")]
mod model;
mod opening;
mod player;
mod result;
mod rules;
mod setup;
mod start;
mod threat;
mod turn;
mod validate;

pub use board::Board;
pub use cell::Cell;
pub use clock::{Clock, TimeControl};
pub use decision::{Action, Ask, Choice, Pending, Proposal};
pub use error::{EventError, MoveError, OpeningFault, Reason};
pub use event::Event;
pub use foul::Foul;
pub use game::Game;
pub use line::Line;
pub use mark::{ByMark, Mark};
pub use model::Model;
pub use opening::Opening;
pub use player::{Level, NumberedLevel, Player};
pub use result::{FinishedRound, Help, Outcome, Score, Termination, Value};
pub use rules::{Rule, Rules, RulesError, Win};
pub use setup::{NextRound, Notation, Question, Setup};
pub use start::Start;
pub use threat::Threat;

pub(crate) use cell::{OptionalRowColumn, RowColumn};
pub(crate) use opening::mirror_images;
