//! The folder of saved games: a record for each, or a link to one that is kept elsewhere.

use std::ffi::OsStr;
use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};
use std::process;
use std::time::SystemTime;

use crate::{disk, text};

const EXTENSION: &str = "jsonl";

#[derive(Debug)]
pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// How many names this run has given out.
    named: u32,
}

/// What is known of a record without opening it.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) path: PathBuf,
    pub(super) played: SystemTime,
    pub(super) length: u64,
}

impl Folder {
    pub(super) fn new(path: PathBuf) -> Folder {
        Folder { path, named: 0 }
    }

    /// A path that no other game has. It sorts by time, which is UTC.
    pub(super) fn new_path(&mut self) -> PathBuf {
        let (now, pid) = (jiff::Timestamp::now().strftime("%Y%m%dT%H%M%SZ"), process::id());
        loop {
            self.named += 1;
            let path = self.path.join(format!("{now}-{pid}-{:03}.{EXTENSION}", self.named));
            if path.symlink_metadata().is_err() {
                return path;
            }
        }
    }

    /// The records, the one that was played last first.
    pub(super) fn entries(&self) -> io::Result<Vec<Entry>> {
        let entry = |path: PathBuf| {
            let (id, path) = (id(path.file_name()?), follow(path));
            let file = path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
            Some(Entry { id, path, played: file.modified().ok()?, length: file.len() })
        };
        let mut entries: Vec<Entry> = self.paths()?.filter_map(entry).collect();
        entries.sort_unstable_by(|a, b| (b.played, &b.path).cmp(&(a.played, &a.path)));
        Ok(entries)
    }

    /// The record of that id. An id is only ever compared, so none can name another file.
    pub(super) fn find(&self, wanted: &str) -> io::Result<PathBuf> {
        let found = self.paths()?.find(|path| path.file_name().is_some_and(|n| id(n) == wanted));
        found.filter(|path| path.is_file()).ok_or_else(|| {
            let fault = format!("there is no saved game {}", text::printable(wanted, 40));
            io::Error::new(ErrorKind::NotFound, fault)
        })
    }

    /// Lists `record` among the saved games, with no second copy that could go stale.
    pub(super) fn link(&mut self, record: &Path) -> io::Result<()> {
        let record = record.canonicalize()?;
        let ours = identity(&record);
        if self.paths()?.any(|path| identity(&path) == ours) {
            return Ok(());
        }
        disk::create_private(&self.path)?;
        symlink(record, self.new_path())
    }

    pub(super) fn has_records(&self) -> bool {
        self.paths().is_ok_and(|mut paths| paths.any(|path| path.is_file()))
    }

    fn paths(&self) -> io::Result<impl Iterator<Item = PathBuf> + use<>> {
        let entries = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            entries => Some(entries.map_err(|error| {
                io::Error::other(format!("cannot list {}: {error}", text::path(&self.path)))
            })?),
        };
        let paths = entries.into_iter().flatten().filter_map(|entry| Some(entry.ok()?.path()));
        Ok(paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION)))
    }
}

/// The record itself, if `path` is a link to it.
pub(super) fn follow(path: PathBuf) -> PathBuf {
    path.read_link().map(|target| path.with_file_name("").join(target)).unwrap_or(path)
}

/// Equal for two paths that lead to one file.
pub(crate) fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

/// Eight letters and digits from the FNV-1a hash of a file's name, the same in every release.
fn id(name: &OsStr) -> String {
    const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = name.as_bytes().iter().fold(0xcbf2_9ce4_8422_2325, mix);
    (0..8).map(|n| char::from(DIGITS[(hash >> (24 + 5 * n)) as usize % 32])).collect()
}
