//! Why a file cannot be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::model::RulesError;
use crate::study::TooLarge;
use crate::text;

/// Why a file cannot be used. The message names the file, and the line where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", text::path(path))]
pub struct Error {
    path: PathBuf,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    Rules(#[from] RulesError),
    #[error("{0}")]
    Tree(#[from] TooLarge),
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("{0}")]
    File(String),
    /// The fault lies in the game of that number alone.
    #[error("{1}; game {0} is left out")]
    LeftOut(u64, Box<Fault>),
}

impl Error {
    /// False for one bad game in a file of several, after which [`Rounds`](super::Rounds) goes on.
    pub fn is_fatal(&self) -> bool {
        !matches!(self.fault, Fault::LeftOut(..))
    }
}

impl Fault {
    pub(super) fn file(message: impl Into<String>) -> Fault {
        Fault::File(message.into())
    }

    pub(super) fn no_moves() -> Fault {
        Fault::file("it holds no moves")
    }

    pub(super) fn not_square(width: u16, height: u16) -> Fault {
        Fault::File(format!("the board is {width}x{height}, and only square boards are supported"))
    }

    pub(super) fn in_file(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self }
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> io::Error {
        io::Error::other(error)
    }
}
