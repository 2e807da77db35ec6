//! The Model: the rules and the state of the game.

mod board;
mod cell;
mod checks;
mod lines;
mod mark;
mod player;
mod refusal;
mod rules;

pub use board::Board;
pub use cell::Cell;
pub use mark::Mark;
pub use player::Level;
pub use refusal::MoveError;
pub use rules::{Rules, RulesError};

pub(crate) use lines::DIRECTIONS;
pub use value::Value;
mod value;
