//! An open file, as bytes or as text.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::record::error::Fault;
use crate::record::options::ReadOptions;

pub(super) const MIB: u64 = 1024 * 1024;
/// The most that is read of a format that is not streamed, and that is searched for a format.
const WHOLE_LIMIT: u64 = 16 * MIB;
/// The same for a format that can hold a library of variations.
const LIBRARY_LIMIT: u64 = 64 * MIB;
/// Ends a message about text that did not decode.
pub(super) const CHARSET_ADVICE: &str =
    "; name the file's charset with --charset, and correct any that it declares";

/// A file whose first bytes have been read. It is read once and in order, so it can be a pipe.
pub(in crate::record) struct OpenFile {
    pub(in crate::record) path: PathBuf,
    pub(in crate::record) options: ReadOptions,
    pub(super) head: Vec<u8>,
    rest: Stream,
    length: u64,
}

pub(super) type Stream = Box<dyn BufRead + Send>;

/// Fails when more than a limit has been read.
struct Limited {
    input: Stream,
    so_far: u64,
    limit: u64,
    format: &'static str,
}

impl OpenFile {
    pub(in crate::record) fn open(path: &Path, options: &ReadOptions) -> io::Result<OpenFile> {
        let file = File::open(path)?;
        let (length, mut rest, mut head) = (file.metadata()?.len(), BufReader::new(file), vec![]);
        // A record can come down a pipe while it is being played, so this does not wait for more.
        let ready = rest.fill_buf()?;
        let wanted =
            if ready.starts_with(b"{\"seq\":") { ready.len() as u64 } else { WHOLE_LIMIT + 1 };
        rest.by_ref().take(wanted).read_to_end(&mut head)?;
        let (path, options) = (path.to_owned(), *options);
        Ok(OpenFile { path, options, head, rest: Box::new(rest), length })
    }

    pub(in crate::record) fn of_text(text: &str) -> OpenFile {
        // It is UTF-8 by now, whatever it declares.
        let (head, options) = (format!("\u{feff}{text}").into_bytes(), ReadOptions::default());
        let path = "the pasted text".into();
        OpenFile { path, options, head, rest: Box::new(io::empty()), length: 0 }
    }

    pub(super) fn read_library(&mut self) -> Result<(), Fault> {
        if self.length <= LIBRARY_LIMIT {
            let room = LIBRARY_LIMIT + 1 - self.head.len() as u64;
            self.rest.by_ref().take(room).read_to_end(&mut self.head)?;
        }
        check(self.length.max(self.head.len() as u64), LIBRARY_LIMIT, "SGF and .lib")
    }

    pub(super) fn check_size(&self) -> Result<(), Fault> {
        check(self.head.len() as u64, WHOLE_LIMIT, "all but records, logs, databases and libraries")
    }

    /// The whole of a file that cannot declare its charset.
    pub(super) fn text(&self) -> Result<String, Fault> {
        self.check_size().map(|()| self.decode(None))
    }

    /// The first bytes as text, with `\n` at the end of each line.
    pub(super) fn decode(&self, declared: Option<&'static Encoding>) -> String {
        let text = self.charset(declared).decode(&self.head).0;
        // Searching for one character is much quicker than for `\r\n`.
        let end = |n, after: &str| if n == 0 || after.starts_with('\n') { "" } else { "\n" };
        text.split('\r').enumerate().flat_map(|(n, part)| [end(n, part), part]).collect()
    }

    /// The bytes as they stand, with no limit.
    pub(super) fn bytes(self) -> Stream {
        Box::new(Cursor::new(self.head).chain(self.rest))
    }

    /// The file as a stream of UTF-8, which fails after `limit` bytes.
    pub(super) fn stream(
        self,
        declared: Option<&'static Encoding>,
        limit: u64,
        format: &'static str,
    ) -> Result<Stream, Fault> {
        check(self.length, limit, format)?;
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(self.charset(declared))).bom_override(true).strip_bom(true);
        let bytes = Limited { input: self.bytes(), so_far: 0, limit, format };
        Ok(Box::new(BufReader::new(decoder.build(bytes))))
    }

    /// The charset to use unless the file has a byte-order mark.
    pub(super) fn charset(&self, declared: Option<&'static Encoding>) -> &'static Encoding {
        declared.or(self.options.charset).unwrap_or(UTF_8)
    }
}

impl Read for Limited {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.so_far += length as u64;
        check(self.so_far, self.limit, self.format).map(|()| length).map_err(io::Error::other)
    }
}

/// The charset that is named after the first `key`, as in `CA[GBK]` or `encoding="GBK"`.
pub(super) fn declared_charset(bytes: &[u8], key: &[u8]) -> Option<&'static Encoding> {
    let at = bytes.windows(key.len()).position(|word| word.eq_ignore_ascii_case(key))?;
    let mut words = bytes[at + key.len()..].split(|byte| b"] =\"'".contains(byte));
    // The name was read as ASCII, so the file is not in UTF-16, whatever it says.
    Encoding::for_label(words.find(|word| !word.is_empty())?).map(Encoding::output_encoding)
}

fn check(size: u64, limit: u64, format: &str) -> Result<(), Fault> {
    if size > limit {
        return Err(Fault::File(format!("it is over {} MiB, the limit for {format}", limit / MIB)));
    }
    Ok(())
}
