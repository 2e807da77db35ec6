//! The files that we read: one module a format, and one table of them.
//!
//! A format gives either our own events, or [`Transcript`]s of another program's games, which
//! the referee then plays on a Model.

mod input;
mod list;
mod log;
mod psq;
mod record;
mod referee;
mod refused;
mod renjunet;
pub(super) mod sgf;
mod transcript;

use std::path::Path;

use super::ReadOptions;
use super::error::Fault;
use super::timeline::Timeline;
use crate::model::Model;
use input::Input;
pub(super) use input::Plain;
pub(super) use record::written_at;
pub(super) use referee::rejudge;
use transcript::Transcript;

/// The first format that claims a file reads it, so those with the surest signs come first.
const FORMATS: &[Format] = &[
    log::FORMAT,
    record::FORMAT,
    psq::FORMAT,
    renjunet::FORMAT,
    refused::FORMAT,
    sgf::FORMAT,
    list::FORMAT,
];

struct Format {
    /// Whether a file of this name, which starts with this text, is in the format.
    claims: fn(&Path, &str) -> bool,
    open: fn(Input) -> Result<Content, Fault>,
}

/// What a file holds.
pub(super) enum Content {
    /// The game of the first snapshot, and what follows it.
    Events(Box<(Model, Timeline)>),
    Games(Box<dyn Games>),
}

/// The games of another program's file, in order.
pub(super) trait Games: Plain {
    /// Moves to the next game; false at the end. An error ends the file.
    fn advance(&mut self) -> Result<bool, Fault>;

    /// The game that it has moved to. An error concerns that game alone.
    fn read(&mut self, options: &ReadOptions) -> Result<Transcript, Fault>;

    /// True if the games are no match, so that those before a wanted one need not be played.
    fn is_database(&self) -> bool {
        false
    }
}

pub(super) fn open(path: &Path) -> Result<Content, Fault> {
    let input = Input::open(path)?;
    let start = input.start();
    if let Some(format) = FORMATS.iter().find(|format| (format.claims)(path, &start)) {
        return (format.open)(input);
    }
    input.check_size()?;
    Err(Fault::file(if start.is_empty() {
        "it is empty"
    } else {
        "it is not a tictactoe record or log, a Piskvork .psq, SGF, a list of moves or \
         RenjuNet's database"
    }))
}
