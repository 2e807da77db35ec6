//! What the reader of a format provides.

use std::iter::{self, Peekable};
use std::path::Path;

use super::input::OpenFile;
use super::transcript::Transcript;
use crate::record::error::Fault;
use crate::record::timeline::Timeline;

pub(super) struct Format {
    /// Whether a file of this name, which starts with this text, is in the format.
    pub(super) claims: fn(&Path, &str) -> bool,
    pub(super) open: fn(OpenFile) -> Result<Content, Fault>,
}

/// What a file holds.
pub(in crate::record) enum Content {
    Events(Box<Timeline>),
    Games(Box<Peekable<Box<dyn Iterator<Item = NextGame> + Send>>>),
}

/// A game of another program's file. The outer error ends the file, and the inner one concerns
/// that game alone.
pub(super) type NextGame = Result<Result<Transcript, Fault>, Fault>;

impl Content {
    pub(super) fn games(games: impl Iterator<Item = NextGame> + Send + 'static) -> Content {
        let games: Box<dyn Iterator<Item = NextGame> + Send> = Box::new(games);
        Content::Games(Box::new(games.peekable()))
    }

    pub(super) fn one(game: Transcript) -> Content {
        Content::games(iter::once(Ok(Ok(game))))
    }
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
