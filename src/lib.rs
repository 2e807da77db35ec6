//! A k-in-a-row game for the terminal.

pub mod engine;
pub mod gomocup;
mod model;
mod text;

pub use model::{Board, Cell, Level, Mark, MoveError, Rules, RulesError, Value};
