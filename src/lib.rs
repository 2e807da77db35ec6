//! A k-in-a-row game for the terminal.

pub mod engine;
mod model;

pub use model::{Board, Cell, Level, Mark, MoveError, Rules, RulesError, Value};
