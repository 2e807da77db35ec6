//! Why a file cannot be read or written.

use std::io;
use std::path::{Path, PathBuf};

use crate::{controller, text};

/// Why a file cannot be used. The message names the file, and the line where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", text::path(path))]
pub struct Error {
    path: PathBuf,
    fault: Fault,
}

/// Which of the [`ReadOptions`](super::ReadOptions) may get a file read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cure {
    /// A cell is off the board, in a file that does not give the board's size.
    Size,
    /// An item of a list of moves is a cell in another notation.
    Notation,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("{0}")]
    File(String),
    #[error("{1}")]
    Curable(Cure, Box<Fault>),
    /// The fault lies in the game of that number alone.
    #[error("{1}; game {0} is left out")]
    LeftOut(u64, Box<Fault>),
}

impl Error {
    /// The kind of fault, if it lies with the file system and not with the file's content.
    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        let Fault::Io(error) = &self.fault else { return None };
        Some(error.kind())
    }

    /// False for one bad game in a file of several, after which [`Rounds`](super::Rounds) goes on.
    pub fn is_fatal(&self) -> bool {
        !matches!(self.fault, Fault::LeftOut(..))
    }

    /// The option that may get the file read, if there is one.
    pub fn cure(&self) -> Option<Cure> {
        self.fault.cure()
    }
}

impl Fault {
    pub(super) fn file(message: impl Into<String>) -> Fault {
        Fault::File(message.into())
    }

    pub(super) fn no_moves() -> Fault {
        Fault::file("it holds no moves")
    }

    pub(super) fn cured_by(self, cure: Option<Cure>) -> Fault {
        match cure {
            Some(cure) => Fault::Curable(cure, Box::new(self)),
            None => self,
        }
    }

    pub(super) fn in_file(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self }
    }

    fn cure(&self) -> Option<Cure> {
        match self {
            Fault::Curable(cure, _) => Some(*cure),
            Fault::LeftOut(_, fault) => fault.cure(),
            Fault::Io(_) | Fault::Line(..) | Fault::File(_) => None,
        }
    }
}

impl From<Error> for controller::Error {
    fn from(error: Error) -> controller::Error {
        io::Error::other(error).into()
    }
}
