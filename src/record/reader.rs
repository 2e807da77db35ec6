//! Reading a record, a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::error::{Error, Fault};
use super::games::Games;
use crate::model::Model;
use crate::protocol::{Body, Entry, EntryError};
use crate::text::{self, LINE_LIMIT, TooLong};

const NO_LINE: &str = "it holds no whole line of a record";

/// Reads a record to its end, and returns the game that was played last, as it stood there.
///
/// A last line that a crash cut short is dropped, and so are zeros at the end.
/// To play on, [`load`](Model::load) the game [`reopened`](crate::Game::reopened).
///
/// # Errors
///
/// If the file cannot be read, is damaged anywhere else, or comes from a newer version.
pub fn load(path: &Path) -> Result<Model, Error> {
    let games = read(path, Games::default())?;
    let seq = games.seq;
    Ok(games.into_list().pop().unwrap_or_default().to_model(seq))
}

pub(super) fn read(path: &Path, games: Games) -> Result<Games, Error> {
    let read = || games.after(Reader::new(BufReader::new(File::open(path)?)));
    read().map_err(|fault| fault.in_file(path))
}

pub(super) struct Reader<R> {
    input: R,
    line: usize,
    /// The length of the lines that were read whole.
    pub(super) whole_bytes: u64,
    /// True if the last of them has no newline.
    pub(super) lacks_newline: bool,
}

impl<R: BufRead> Reader<R> {
    pub(super) fn new(input: R) -> Reader<R> {
        Reader { input, line: 0, whole_bytes: 0, lacks_newline: false }
    }

    fn first(&mut self) -> Result<Entry, Fault> {
        let fault = match self.input.fill_buf()? {
            [b'(' | b'<' | b'[' | b'a'..=b'z' | b'A'..=b'Z', ..] => {
                "it is not a tictactoe record; other formats can only be replayed"
            }
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "it is UTF-16; save it as UTF-8",
            [0, ..] => NO_LINE,
            _ => match self.next_entry()? {
                Some(entry) if matches!(entry.body, Body::Snapshot(..)) => return Ok(entry),
                Some(_) => return Err(self.damage("a record starts with a snapshot")),
                None => NO_LINE,
            },
        };
        Err(Fault::file(fault))
    }

    fn next_entry(&mut self) -> Result<Option<Entry>, Fault> {
        loop {
            let bytes = self.read_line()?;
            let is_whole = bytes.ends_with(b"\n");
            let entry = match std::str::from_utf8(&bytes).map(text::trim) {
                Ok("") if !is_whole => return Ok(None),
                Ok("") => Ok(None),
                Ok(line) => Entry::parse(line).map(Some),
                Err(_) => Err(EntryError::Damaged("it is not UTF-8".into())),
            };
            match entry {
                Ok(entry) => {
                    self.whole_bytes += bytes.len() as u64;
                    self.lacks_newline = !is_whole;
                    if let Some(entry) = entry {
                        return Ok(Some(Entry { line: self.line, ..entry }));
                    }
                }
                Err(EntryError::Damaged(_)) if !is_whole && is_torn(&bytes) => return Ok(None),
                Err(EntryError::Damaged(fault)) => return Err(self.damage(explain(&bytes, fault))),
                Err(newer) => return Err(Fault::file(newer.to_string())),
            }
        }
    }

    /// A line with its newline, if it has one, and without the zeros of a power cut.
    fn read_line(&mut self) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        (&mut self.input).take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes)?;
        self.line += 1;
        if bytes.contains(&0) {
            let zeros = bytes.split_off(bytes.iter().take_while(|&&byte| byte != 0).count());
            if !is_blank(zeros.as_slice().chain(&mut self.input))? {
                return Err(self.damage("it holds zeros, and the record goes on after them"));
            }
        }
        if bytes.len() > LINE_LIMIT && !bytes.ends_with(b"\n") {
            return Err(self.damage(TooLong));
        }
        Ok(bytes)
    }

    fn damage(&self, fault: impl ToString) -> Fault {
        Fault::Line(self.line, fault.to_string())
    }
}

/// It ends at a last line that was cut short.
impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Entry, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.line == 0 { Some(self.first()) } else { self.next_entry().transpose() }
    }
}

/// `fault`, with what a record looks like if `line` is no JSON at all.
fn explain(line: &[u8], fault: String) -> String {
    if line.trim_ascii().contains(&b'\r') {
        "it ends in a carriage return alone; save the file with line feeds".to_owned()
    } else if serde_json::from_slice::<serde::de::IgnoredAny>(line).is_err() {
        format!("{fault}; a record has one whole JSON object a line")
    } else {
        fault
    }
}

fn is_blank(input: impl BufRead) -> io::Result<bool> {
    let is_filler = |byte: &u8| *byte == 0 || byte.is_ascii_whitespace();
    Ok(input.bytes().find(|byte| !byte.as_ref().is_ok_and(is_filler)).transpose()?.is_none())
}

/// True for the start of a JSON value.
fn is_torn(written: &[u8]) -> bool {
    // The parser takes a minus with no digits for a fault, and not for the end.
    let written = written.strip_suffix(b"-").unwrap_or(written);
    serde_json::from_slice::<serde::de::IgnoredAny>(written).is_err_and(|error| error.is_eof())
}
