//! Other programs' files: one module a format, and one table of them.

mod psq;
pub(super) mod sgf;
mod transcript;

use std::io::Read;

use super::error::Fault;
use crate::model::Rules;
use transcript::Transcript;

/// The most that is read of a `.psq` or SGF file. Records are streamed, and have no limit.
const SIZE_LIMIT: u64 = 16 * 1024 * 1024;
/// Each format's reader, which passes on a file that is not its own.
const FORMATS: &[Open] = &[psq::open, sgf::open];

type Open = fn(&[u8]) -> Option<Games>;
/// The games of one file.
pub(super) type Games = Box<dyn Iterator<Item = Result<(Rules, Transcript), Fault>> + Send>;

pub(super) fn open(input: impl Read) -> Result<Games, Fault> {
    let mut bytes = Vec::new();
    if input.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)? as u64 > SIZE_LIMIT {
        return Err(Fault::file("it is over 16 MiB, the limit for .psq and SGF"));
    }
    let fault = match content(&bytes) {
        [] => "it is empty",
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "it is UTF-16; save it as UTF-8",
        _ => "it is not a tictactoe record, a Piskvork .psq or SGF",
    };
    FORMATS.iter().find_map(|open| open(&bytes)).ok_or_else(|| Fault::file(fault))
}

/// `bytes` from the first that is neither a byte-order mark nor a space.
pub(super) fn content(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start()
}
