//! What can go wrong with someone else's engine.

use std::io;
use std::path::Path;

use crate::model::{Cell, MoveError};
use crate::text::printable;

/// Why an [`Engine`](super::Engine) did not start or gave no move.
///
/// The message names the engine and the cause, and holds no control codes.
#[derive(Debug, thiserror::Error)]
#[error("the engine {name} {fault}")]
pub struct EngineError {
    name: String,
    fault: EngineFault,
}

impl EngineError {
    /// True if the engine does not play this size of board or length of line.
    pub fn is_about_the_board(&self) -> bool {
        matches!(self.fault, EngineFault::LineLength(_) | EngineFault::Size(..))
    }

    pub(super) fn new(path: &Path, fault: EngineFault) -> EngineError {
        EngineError { name: printable(&path.to_string_lossy(), 200), fault }
    }
}

/// The cause, worded to follow the engine's name. The engine's own words are already printable.
#[derive(Debug, thiserror::Error)]
pub(super) enum EngineFault {
    #[error("plays only five in a row, not {0}")]
    LineLength(usize),
    #[error("could not be started: {0}; check that the path names a program")]
    Start(io::Error),
    #[error("refused a {0}x{0} board, saying \"{1}\"")]
    Size(usize, String),
    #[error("refused to move, saying \"{0}\"")]
    Refused(String),
    #[error("quit without answering{0}")]
    Quit(String),
    #[error("did not answer in time{0}")]
    Silent(String),
    #[error("flooded its output without answering")]
    Flood,
    #[error("does not read its commands")]
    Deaf,
    #[error("played an illegal move at {0}: {1}")]
    Illegal(Cell, MoveError),
    #[error("printed a second move, at {0}, for one request")]
    SecondMove(Cell),
    #[error("was stopped before it moved")]
    Cancelled,
}
