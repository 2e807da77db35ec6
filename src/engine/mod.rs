//! The computer player and the solver.
//!
//! Two searches work behind this API. The solver proves results, and every [`Value`] other
//! than `Unknown` comes from it. Where it cannot finish, a heuristic search estimates.
//!
//! ```
//! use std::time::Duration;
//! use tictactoe::engine::{Budget, solve};
//! use tictactoe::{Board, Rules, Value};
//!
//! let solution = solve(&Board::new(Rules::default()), &Budget::unlimited(), |_| ());
//! assert_eq!(solution.value, Value::Draw);
//! ```
//!
//! [`Value`]: crate::Value

mod analysis;
mod analyst;
mod budget;
mod chance;
mod computer;
mod decision;
mod findings;
mod generator;
mod hint;
mod ladder;
mod opening;
mod outlook;
mod problem;
mod puzzle;
mod review;
mod search;
mod set;
mod solution;
mod solver;
mod tactics;
#[cfg(feature = "train")]
pub(crate) mod train;
mod verdict;

pub use analysis::analyze;
pub use budget::Budget;
pub use chance::Chance;
pub use computer::Computer;
pub use decision::{Decision, Source};
pub use findings::{Analysis, Candidate, Direction, Effect, HintReason};
pub use hint::{Hint, hint};
pub use opening::{Plan, plan};
pub use problem::Problem;
pub use puzzle::{Goal, Judgement, Puzzle, PuzzleError};
pub use review::{REVIEW_NODES, review, review_by_nodes};
pub use solution::{Solution, solve, solve_in_steps};
pub use verdict::{Accuracy, Verdict};
