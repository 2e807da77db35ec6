//! What people read: the names of cells, sides and rules, and each sentence that views share.
//!
//! The wording may change from one release to the next, so never take a sentence apart.

mod names;
mod notation;
mod sentences;
mod tournament;

#[cfg(feature = "io")]
pub use names::date;
pub use names::{Names, Style, board, goal, level, titled};
pub use notation::NotationError;
pub use sentences::{accuracy, count, stats, worth};
pub(crate) use tournament::nameless;
pub use tournament::{SHORT_OF_TIME, choice, opening};

/// What a person can type to exit, in small letters.
pub(crate) const EXIT: [&str; 4] = ["e", "q", "quit", "exit"];
