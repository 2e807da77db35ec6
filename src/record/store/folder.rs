//! The folder of saved games: a record for each and SGF for each study, or a link to one that is kept elsewhere.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;

use crate::disk::{self, identity};
use crate::text;

pub(super) const RECORD: &str = "jsonl";
pub(super) const STUDY: &str = "sgf";
/// Holds an empty file, named by its id, for each deleted game of a record that has others.
const DELETED: &str = "deleted";

static NAMED: AtomicU32 = AtomicU32::new(0);

#[derive(Clone, Debug)]
pub(super) struct Folder {
    pub(super) path: PathBuf,
}

#[derive(Clone, Debug)]
pub(crate) struct Location {
    /// The record, and never a link to it.
    pub(crate) path: PathBuf,
    /// Its number among that record's games.
    pub(crate) game: u64,
}

/// What is known of a record without opening it.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) id: String,
    pub(super) path: PathBuf,
    pub(super) played: SystemTime,
    pub(super) length: u64,
    pub(super) is_study: bool,
}

impl Folder {
    /// A path that no other game has.
    pub(super) fn new_path(&self, extension: &str) -> PathBuf {
        loop {
            let number = NAMED.fetch_add(1, Ordering::Relaxed) + 1;
            let path = self.path.join(format!("{}-{number:03}.{extension}", disk::new_name()));
            if path.symlink_metadata().is_err() {
                return path;
            }
        }
    }

    /// The records, the one that was played last first.
    pub(super) fn entries(&self) -> io::Result<Vec<Entry>> {
        let entry = |found: DirEntry| {
            let (path, is_link) = (found.path(), found.file_type().ok()?.is_symlink());
            let (id, is_study) = (id(path.file_name()?), is_study(&path));
            // With thousands of records, the system calls are most of the time.
            let file = if is_link { path.metadata() } else { found.metadata() }.ok()?;
            let path = if is_link { follow(path) } else { path };
            let entry =
                Entry { id, path, played: file.modified().ok()?, length: file.len(), is_study };
            (file.is_file() && file.len() > 0).then_some(entry)
        };
        let mut entries: Vec<Entry> = self.files()?.filter_map(entry).collect();
        entries.sort_unstable_by(|a, b| {
            (b.played, b.path.as_os_str()).cmp(&(a.played, a.path.as_os_str()))
        });
        Ok(entries)
    }

    /// The folder's file for the game of that id, and the game's number in it. An id is only ever
    /// compared, so none can name another file.
    pub(super) fn find(&self, wanted: &str) -> io::Result<(PathBuf, u64)> {
        let number =
            wanted.split_once('-').and_then(|(_, number)| number.parse().ok()).unwrap_or(1);
        let found = self.files()?.find(|it| game_id(&id(&it.file_name()), number) == wanted);
        let found = found.map(|it| it.path());
        let found = found.filter(|path| path.is_file() && !self.deleted().contains(wanted));
        Ok((found.ok_or_else(|| no_such_game(wanted))?, number))
    }

    /// Lists a game of `record` among the saved games, with no second copy that could go stale.
    pub(super) fn list(&self, record: &Path, game: u64) -> io::Result<()> {
        let ours = identity(record);
        let listed = match record.parent() == Some(&self.path) {
            true => Some(record.to_owned()),
            false => self.files()?.map(|it| it.path()).find(|path| identity(path) == ours),
        };
        let path = listed.map_or_else(|| self.link(record, RECORD), Ok)?;
        let id = game_id(&id(path.file_name().unwrap_or_default()), game);
        // A deleted game that is played on is listed again.
        let _ = fs::remove_file(self.path.join(DELETED).join(id));
        Ok(())
    }

    /// The ids that [`Folder::hide`] was given.
    pub(super) fn deleted(&self) -> HashSet<String> {
        let entries = fs::read_dir(self.path.join(DELETED)).into_iter().flatten();
        entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
    }

    /// Takes a game off the list, and leaves its record alone.
    pub(super) fn hide(&self, id: &str) -> io::Result<()> {
        disk::replace(&self.path.join(DELETED).join(id), &[])
    }

    pub(super) fn link(&self, record: &Path, extension: &str) -> io::Result<PathBuf> {
        disk::create_private(&self.path)?;
        let path = self.new_path(extension);
        symlink(record.canonicalize()?, &path).map(|()| path)
    }

    pub(super) fn has_files(&self) -> bool {
        self.files().into_iter().flatten().any(|it| it.path().is_file())
    }

    fn files(&self) -> io::Result<impl Iterator<Item = DirEntry> + use<>> {
        let entries = match fs::read_dir(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            entries => Some(entries.map_err(|error| {
                io::Error::other(format!("cannot list {}: {error}", text::path(&self.path)))
            })?),
        };
        let is_ours = |end: &OsStr| end == RECORD || end == STUDY;
        let entries = entries.into_iter().flatten().flatten();
        Ok(entries.filter(move |it| Path::new(&it.file_name()).extension().is_some_and(is_ours)))
    }
}

pub(super) fn is_study(path: &Path) -> bool {
    path.extension().is_some_and(|end| end == STUDY)
}

/// The record itself, if `path` is a link to it.
pub(super) fn follow(path: PathBuf) -> PathBuf {
    path.read_link().map(|target| path.with_file_name("").join(target)).unwrap_or(path)
}

/// The id of a record's game. The first has the record's own.
pub(super) fn game_id(record: &str, game: u64) -> String {
    if game == 1 { record.to_owned() } else { format!("{record}-{game}") }
}

pub(super) fn no_such_game(id: &str) -> io::Error {
    let fault = format!("there is no saved game {}", text::printable(id, 40));
    io::Error::new(ErrorKind::NotFound, fault)
}

/// Eight letters and digits from the FNV-1a hash of a file's name, the same in every release.
fn id(name: &OsStr) -> String {
    const DIGITS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = name.as_bytes().iter().fold(0xcbf2_9ce4_8422_2325, mix);
    (0..8).map(|n| char::from(DIGITS[(hash >> (24 + 5 * n)) as usize % 32])).collect()
}
