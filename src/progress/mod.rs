//! What the coach remembers: ratings from the saved rounds, and puzzles that come back.

mod attempts;
mod rating;
mod report;

pub use rating::level_rating;
pub use report::{LevelRecord, Progress, PuzzleRecord, Rating};

pub(crate) use attempts::{Attempt, Attempts};
