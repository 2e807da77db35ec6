//! An open file, as bytes or as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::record::error::Fault;

pub(super) const MIB: u64 = 1024 * 1024;
/// The most that is read of a format that is not streamed, and that is searched for a format.
const WHOLE_LIMIT: u64 = 16 * MIB;

/// A file whose first bytes have been read. It is never sought, so it can be a pipe.
pub(super) struct Input {
    pub(super) path: PathBuf,
    pub(super) head: Vec<u8>,
    rest: BufReader<File>,
    length: u64,
}

/// Bytes from a file.
pub(super) type Stream = Box<dyn PlainRead>;

/// The auto traits that [`Rounds`](crate::record::Rounds) promises, and so needs of its parts.
pub(in crate::record) trait Plain:
    Send + Sync + UnwindSafe + RefUnwindSafe
{
}
impl<T: Send + Sync + UnwindSafe + RefUnwindSafe> Plain for T {}

pub(in crate::record) trait PlainRead: BufRead + Plain {}
impl<T: BufRead + Plain> PlainRead for T {}

/// Fails when more than a limit has been read.
struct Limited<R> {
    input: io::Take<R>,
    excess: String,
}

impl Input {
    pub(super) fn open(path: &Path) -> io::Result<Input> {
        let file = File::open(path)?;
        let (length, mut rest, mut head) = (file.metadata()?.len(), BufReader::new(file), vec![]);
        // A record can come down a pipe while it is being played, so this does not wait for more.
        let ready = rest.fill_buf()?;
        let wanted =
            if ready.starts_with(b"{\"seq\":") { ready.len() as u64 } else { WHOLE_LIMIT + 1 };
        rest.by_ref().take(wanted).read_to_end(&mut head)?;
        Ok(Input { path: path.to_owned(), head, rest, length })
    }

    /// The text of the first bytes, from the first character that is no space.
    pub(super) fn start(&self) -> String {
        UTF_8.decode(&self.head).0.trim_start().to_owned()
    }

    /// Refuses a file that is too large to be read whole.
    pub(super) fn check_size(&self) -> Result<(), Fault> {
        if self.head.len() as u64 > WHOLE_LIMIT {
            return Err(Fault::file(excess(WHOLE_LIMIT, ".psq, SGF and lists of moves")));
        }
        Ok(())
    }

    /// The whole file, with `\n` at the end of each line.
    pub(super) fn text(&self) -> Result<String, Fault> {
        self.check_size()?;
        Ok(decode(&self.head, UTF_8))
    }

    /// The bytes as they stand, with no limit.
    pub(super) fn bytes(self) -> Stream {
        Box::new(Cursor::new(self.head).chain(self.rest))
    }

    /// The file as a stream of UTF-8, which fails after `limit` bytes.
    pub(super) fn stream(
        self,
        charset: &'static Encoding,
        limit: u64,
        format: &str,
    ) -> Result<Stream, Fault> {
        let excess = excess(limit, format);
        if self.length > limit {
            return Err(Fault::File(excess));
        }
        let bytes = Limited { input: self.bytes().take(limit + 1), excess };
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(charset)).bom_override(true).strip_bom(true).build(bytes);
        Ok(Box::new(BufReader::new(text)))
    }
}

impl<R: Read> Read for Limited<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        if self.input.limit() == 0 {
            Err(io::Error::other(self.excess.clone()))
        } else {
            Ok(length)
        }
    }
}

/// `bytes` as text, with `\n` at the end of each line. A byte-order mark outranks `charset`.
pub(super) fn decode(bytes: &[u8], charset: &'static Encoding) -> String {
    let text = charset.decode(bytes).0;
    // A file has one kind of line ending, but it can be any of the three.
    text.replace('\r', if text.contains('\n') { "" } else { "\n" })
}

/// The charset that a file declares by `name`.
pub(super) fn charset(name: &str) -> Option<&'static Encoding> {
    let name = name.trim().to_ascii_lowercase();
    let label = match name.replace(['-', '_', ' '], "").as_str() {
        "cp932" | "shiftjis" => "shift_jis",
        "cp936" | "gb2312" => "gbk",
        "cp949" => "euc-kr",
        "cp950" | "big5" => "big5",
        "latin1" => "latin1",
        _ => &name,
    };
    // The name was read as ASCII, so the file is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}

fn excess(limit: u64, format: &str) -> String {
    format!("it is over {} MiB, the limit for {format}", limit / MIB)
}
