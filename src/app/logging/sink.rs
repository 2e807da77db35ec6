//! The log's file. Whatever happens to it, the game goes on, and the person is told once.

use std::fs::File;
use std::io::{self, Read, Write};
use std::mem;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::app::messages::tell_when_seen;
use crate::app::paths;
use crate::text;

pub struct Sink {
    /// A log that makes way for the full screen gets its file with its first line.
    file: Option<(File, PathBuf)>,
    has_failed: bool,
    /// True if the last line may have been written in part.
    is_torn: bool,
}

impl Sink {
    pub fn new(file: Option<(File, PathBuf)>) -> Sink {
        Sink { file, has_failed: false, is_torn: false }
    }

    fn append(&mut self, line: &[u8]) -> Result<()> {
        let (file, path) = match self.file.take() {
            Some(open) => self.file.insert(open),
            None => {
                let path = paths::new_log()?;
                let file = append_to(&path).with_context(|| text::path(&path))?;
                tell_when_seen(format!("The log is in {}", text::path(&path)));
                self.file.insert((file, path))
            }
        };
        let mend: &[u8] = if self.is_torn { b"\n" } else { b"" };
        let written = file.write_all(&[mend, line].concat());
        self.is_torn = written.is_err();
        written.with_context(|| text::path(path))
    }
}

impl Write for Sink {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if let Err(error) = self.append(line)
            && !mem::replace(&mut self.has_failed, true)
        {
            tell_when_seen(format!("warning: cannot write the log: {error:#}"));
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Opens a log, or makes one. Any other file with something in it is refused.
pub fn append_to(path: &Path) -> io::Result<File> {
    if path.is_file() {
        let mut start = Vec::new();
        File::open(path)?.take(256).read_to_end(&mut start)?;
        if !start.is_empty() && !starts_log(text::trim(&String::from_utf8_lossy(&start))) {
            return Err(io::Error::other("it is not a log; give the log a file of its own"));
        }
    }
    File::options().create(true).append(true).open(path)
}

/// True for text that starts with a time and a level, as a line in either format does.
fn starts_log(start: &str) -> bool {
    let header = start.strip_prefix('[').or(start.strip_prefix("{\"time\":\"")).unwrap_or_default();
    let header = header.replacen("\",\"level\":\"", " ", 1);
    let mut words = header.split([' ', '"']);
    words.next().is_some_and(|time| time.parse::<jiff::Timestamp>().is_ok())
        && words.next().is_some_and(|level| level.parse::<log::Level>().is_ok())
}
