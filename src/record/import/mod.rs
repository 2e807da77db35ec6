//! The files that we read: one module a format, and one table of them.
//!
//! A format gives either our own events, or transcripts of another program's games, which the
//! referee then plays under our rules.

mod input;
mod list;
mod log;
mod position;
mod psq;
mod referee;
mod renjunet;
mod renlib;
mod sgf;
pub(super) mod transcript;

use std::iter::{self, Peekable};
use std::path::Path;

use super::error::Fault;
use super::reader::Reader;
use super::timeline::{self, Entries, Timeline};
use input::CHARSET_ADVICE;
pub(super) use input::OpenFile;
pub(super) use referee::rejudge;
use transcript::Transcript;

/// Whether a file of this name, which starts with this text, is in a format; and its reader.
type Format = (fn(&Path, &str) -> bool, fn(OpenFile) -> Result<Content, Fault>);

/// The first format that claims a file reads it, so those with the surest signs come first.
const FORMATS: &[Format] = &[
    (|path, _| has_extension(path, "lib"), renlib::open),
    (|_, start| log::claims(start), log::open),
    (|path, _| has_extension(path, "pos"), position::pos),
    (|_, start| start.starts_with('{'), record),
    (|_, start| start.get(..8).is_some_and(|it| it.eq_ignore_ascii_case("piskvork")), psq::psq),
    (|_, start| start.starts_with('<') && start.contains("<database"), renjunet::open),
    (|_, start| sgf::find_game(start, 0).is_some(), sgf::open),
    (|_, start| psq::is_rec(start), psq::rec),
    (|path, _| has_extension(path, "sav"), position::sav),
    (|_, start| list::claims(start), list::open),
];

const CONVERT: &str = "convert it to SGF, or write its moves in a text file, such as h8 i9 j7";
/// Formats that we know and do not read: the extension, what it is, and what to do instead.
const UNSUPPORTED: [(&str, &str, &str); 3] = [
    ("bdt", "a .bdt database", CONVERT),
    ("zip", "a zip archive", "unpack it first"),
    ("gz", "a gzip file", "unpack it first"),
];

pub(super) enum Content {
    Events(Entries, Box<Timeline>),
    Games(Box<Peekable<Box<dyn Iterator<Item = NextGame> + Send>>>),
}

/// A game of another program's file. The outer error ends the file, and the inner one concerns
/// that game alone.
type NextGame = Result<Result<Transcript, Fault>, Fault>;

impl Content {
    fn events(only: Option<u64>, entries: Entries) -> Result<Content, Fault> {
        Ok(Content::Events(timeline::timed(entries, only), Box::default()))
    }

    fn games(games: impl Iterator<Item = NextGame> + Send + 'static) -> Result<Content, Fault> {
        let games: Box<dyn Iterator<Item = NextGame> + Send> = Box::new(games);
        Ok(Content::Games(Box::new(games.peekable())))
    }

    fn one(game: Transcript) -> Result<Content, Fault> {
        Content::games(iter::once(Ok(Ok(game))))
    }
}

pub(super) fn read(input: OpenFile) -> Result<Content, Fault> {
    let text = input.decode(None);
    let start = text.trim_start();
    // SGF, records and libraries are what they are under any name.
    let path = match start.starts_with("(;") || start.starts_with("{\"") {
        true => Path::new(""),
        false if input.head.starts_with(renlib::MAGIC) => Path::new("a.lib"),
        false => &input.path,
    };
    if let Some((_, what, advice)) = UNSUPPORTED.iter().find(|known| has_extension(path, known.0)) {
        return Err(Fault::file(format!("it is {what}, which tictactoe does not read; {advice}")));
    }
    if let Some((_, open)) = FORMATS.iter().find(|(claims, _)| claims(path, start)) {
        drop(text);
        return open(input);
    }
    input.check_size()?;
    if start.is_empty() {
        return Err(Fault::file("it is empty"));
    }
    let advice =
        if start.contains(['\0', char::REPLACEMENT_CHARACTER]) { CHARSET_ADVICE } else { "" };
    Err(Fault::file(format!(
        "it is not a tictactoe record or log, SGF, a .lib, .psq, .rec, .pos or .sav file, a list of \
         moves or RenjuNet's database{advice}"
    )))
}

fn record(input: OpenFile) -> Result<Content, Fault> {
    Content::events(input.options.saved_game, Box::new(Reader::new(input.bytes())))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
