//! The computer player and the solver.

mod budget;

pub use budget::Budget;
