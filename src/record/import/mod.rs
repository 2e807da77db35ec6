//! The files that we read: one module a format, and one table of them.
//!
//! A format gives either our own events, or transcripts of another program's games, which the
//! referee then plays under our rules.

mod format;
mod input;
mod list;
mod log;
mod position;
mod psq;
mod record;
mod referee;
mod renjunet;
mod renlib;
mod sgf;
pub(super) mod transcript;

use std::path::Path;

use super::error::Fault;
use super::options::ReadOptions;
pub(super) use format::Content;
use format::{Format, has_extension};
use input::{CHARSET_ADVICE, OpenFile};
pub(super) use referee::rejudge;

/// The first format that claims a file reads it, so those with the surest signs come first.
const FORMATS: &[Format] = &[
    renlib::FORMAT,
    log::FORMAT,
    position::POS,
    record::FORMAT,
    psq::PSQ,
    renjunet::FORMAT,
    sgf::FORMAT,
    psq::REC,
    position::SAV,
    list::FORMAT,
];

const CONVERT: &str = "convert it to SGF, or write its moves in a text file, such as h8 i9 j7";
/// Formats that we know and do not read: the extension, what it is, and what to do instead.
const UNSUPPORTED: [(&str, &str, &str); 3] = [
    ("bdt", "a .bdt database", CONVERT),
    ("zip", "a zip archive", "unpack it first"),
    ("gz", "a gzip file", "unpack it first"),
];

pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Content, Fault> {
    read(OpenFile::open(path, options)?)
}

pub(super) fn paste(text: &str) -> Result<Content, Fault> {
    read(OpenFile::of_text(text))
}

fn read(input: OpenFile) -> Result<Content, Fault> {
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
    if let Some(format) = FORMATS.iter().find(|format| (format.claims)(path, start)) {
        drop(text);
        return (format.open)(input);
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
