//! The folder of saved games.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::time::SystemTime;
use std::{fs, process};

use crate::text;

const EXTENSION: &str = "jsonl";

/// A folder of saved games, a record for each.
#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// The games in `folder`, which need not exist yet.
    pub fn new(folder: PathBuf) -> Store {
        Store { folder }
    }

    /// A path that no other game has. It sorts by time, which is UTC.
    pub fn new_path(&self) -> PathBuf {
        let now = jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ");
        self.folder.join(format!("{now}-{}.{EXTENSION}", process::id()))
    }

    /// The records with the time when each was last played, in no order.
    pub fn records(&self) -> io::Result<impl Iterator<Item = (SystemTime, PathBuf)> + use<>> {
        let entries = match fs::read_dir(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            entries => Some(entries.map_err(|error| {
                io::Error::other(format!("cannot list {}: {error}", text::path(&self.folder)))
            })?),
        };
        Ok(entries.into_iter().flatten().filter_map(|entry| {
            let path = entry.ok()?.path();
            let file = fs::metadata(&path).ok().filter(|file| file.is_file() && file.len() > 0)?;
            (path.extension()? == EXTENSION).then_some((file.modified().ok()?, path))
        }))
    }
}
