//! The computer player and the solver.

mod budget;
mod search;

pub use budget::Budget;
