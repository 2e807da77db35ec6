//! What can go wrong with someone else's engine.

use std::path::Path;
use std::process::ExitStatus;
use std::{fmt, io};

use crate::model::{Cell, MoveError};
use crate::text::printable;

/// Why an [`Engine`](super::Engine) did not start or gave no move.
///
/// The message names the engine and the cause, and holds no control codes.
#[derive(Debug, thiserror::Error)]
#[error("the engine {name} {fault}")]
pub struct EngineError {
    name: String,
    fault: Fault,
}

impl EngineError {
    /// True if the engine does not play this size of board or length of line.
    pub fn is_about_the_board(&self) -> bool {
        matches!(self.fault, Fault::LineLength(_) | Fault::Size(..))
    }

    pub(super) fn new(path: &Path, fault: Fault) -> EngineError {
        EngineError { name: printable(&path.to_string_lossy(), 200), fault }
    }
}

/// The cause, worded to follow the engine's name. The engine's own words are already printable.
#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("plays only five in a row, not {0}")]
    LineLength(usize),
    #[error("could not be started: {0}; check that the path names a program")]
    Start(io::Error),
    #[error("refused a {0}x{0} board, saying \"{1}\"")]
    Size(usize, String),
    #[error("refused to move, saying \"{0}\"")]
    Refused(String),
    #[error("quit without answering{0}")]
    Quit(Remains),
    #[error("did not answer in time{0}")]
    Silent(Remains),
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

/// What there is to tell of an engine that gave no answer.
#[derive(Debug)]
pub(super) struct Remains {
    /// How it ended, if it has.
    pub(super) status: Option<ExitStatus>,
    /// The last line of its output.
    pub(super) line: Option<String>,
    /// The end of its standard error.
    pub(super) errors: Option<String>,
}

impl fmt::Display for Remains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status.iter().try_for_each(|status| write!(f, " ({status})"))?;
        self.line.iter().try_for_each(|line| write!(f, "; its last line was \"{line}\""))?;
        self.errors.iter().try_for_each(|end| write!(f, "; its standard error ended \"{end}\""))
    }
}
