//! Why a Controller stopped early.

use std::io;

use crate::model::Mark;

/// Why a game ended before its time.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A view, or the file or socket that the game came from, failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The program that plays a mark failed, or was never seated.
    #[error("{mark} cannot move: {cause}")]
    #[non_exhaustive]
    Opponent {
        /// The side it plays.
        mark: Mark,
        /// What went wrong.
        cause: io::Error,
    },
    /// A view or a search panicked.
    #[error("a thread of the game panicked")]
    Panicked,
}
