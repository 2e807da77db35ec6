//! A file that only grows, and that catches up after any fault.
//!
//! The latest bytes stay in memory: a system may drop what it failed to sync, and another
//! program may overwrite the file.

use std::fmt::Debug;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::disk::{self, Stamp, stamp};
use crate::{lock, text};

/// How many synced bytes stay in memory. Those before them are read back if they are needed.
const KEPT: usize = 512 * 1024;

/// Every call that changes the disk, so that a test can make each one fail.
pub(super) trait Disk: Debug + Send + Sync {
    fn create(&self, path: &Path) -> io::Result<File> {
        File::options().read(true).write(true).create_new(true).open(path)
    }

    fn write(&self, file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(bytes, offset)
    }

    fn cut(&self, file: &File, length: u64) -> io::Result<()> {
        file.set_len(length)
    }

    fn sync(&self, file: &File) -> io::Result<()> {
        file.sync_all()
    }
}

#[derive(Debug)]
struct RealDisk;

impl Disk for RealDisk {}

impl Default for &dyn Disk {
    fn default() -> Self {
        &RealDisk
    }
}

#[derive(Debug, Default)]
pub(super) struct Journal {
    pub(super) path: PathBuf,
    /// The folder to go on in when `path` cannot be written.
    pub(super) fallback: Option<PathBuf>,
    pub(super) disk: &'static dyn Disk,
    /// Locked for as long as it is open.
    file: Option<Arc<File>>,
    /// The file as we left it. `None` while it is open only for reading.
    stamp: Option<Stamp>,
    /// The content from the offset `start` on.
    bytes: Vec<u8>,
    start: u64,
    /// How many of those bytes would survive a power cut, and how many are in the file.
    synced: usize,
    written: usize,
    /// True if the file may end in bytes that are not ours, such as a torn line.
    is_ragged: bool,
    /// The folders that must be synced before a power cut leaves the file its name.
    unsynced_folders: Vec<PathBuf>,
    write_fault: Option<io::Error>,
    sync_fault: Option<io::Error>,
    /// Set when the file has had to be made again, here or elsewhere.
    pub(super) notice: Option<String>,
}

impl Journal {
    pub(super) fn new(path: &Path) -> Journal {
        Journal { path: path.to_owned(), ..Journal::default() }
    }

    /// Goes on after the first `length` bytes of `file`, which the caller has locked.
    pub(super) fn reopen(
        path: &Path,
        file: File,
        length: u64,
        is_read_only: bool,
    ) -> io::Result<Journal> {
        let start = length.saturating_sub(KEPT as u64);
        let mut bytes = vec![0; (length - start) as usize];
        file.read_exact_at(&mut bytes, start)?;
        let stamp = (!is_read_only).then_some(stamp(file.metadata()?));
        let (file, synced, written) = (Some(Arc::new(file)), bytes.len(), bytes.len());
        let journal = Journal { file, stamp, bytes, start, synced, written, ..Journal::new(path) };
        Ok(Journal { is_ragged: true, ..journal })
    }

    /// Creates the file, and never overwrites one.
    pub(super) fn claim(&mut self) -> io::Result<()> {
        let file = self.disk.create(&self.path)?;
        // Some file systems have no locks, and a record without one beats no record.
        let _ = file.try_lock();
        self.hold(file);
        Ok(())
    }

    pub(super) fn append(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    /// Hands the system whatever it does not have yet, in another file if it must.
    pub(super) fn write(&mut self) {
        self.write_fault = self.try_write().err();
        let Some(fault) = &self.write_fault else { return };
        let own = self.path.parent();
        let beside = own.filter(|_| fault.kind() == ErrorKind::AlreadyExists);
        let fallback = self.fallback.as_deref().filter(|&folder| Some(folder) != own);
        if let Some(copy) = beside.into_iter().chain(fallback).find_map(|to| self.copy_into(to)) {
            let (old, new) = (text::path(&self.path), text::path(&copy.path));
            let notice = format!("{old}: {fault}; the game is now saved in {new}");
            *self = Journal { notice: Some(notice), ..copy };
        }
    }

    /// Why the file is behind, for as long as it is.
    pub(super) fn fault(&self) -> Option<&io::Error> {
        self.write_fault.as_ref().or(self.sync_fault.as_ref())
    }

    pub(super) fn is_synced(&self) -> bool {
        self.synced == self.bytes.len()
    }

    pub(super) fn backlog(&self) -> usize {
        self.bytes.len() - self.written
    }

    pub(super) fn drop_backlog(&mut self) {
        self.bytes.truncate(self.written);
        self.is_ragged = true;
    }

    /// Removes the file, if it was made and is still ours.
    pub(super) fn discard(&mut self) {
        if self.file.take().is_some() && self.is_as_we_left_it() {
            let _ = fs::remove_file(&self.path);
        }
    }

    /// Writes and syncs all that there is. The sync can take long, so it holds no lock.
    pub(super) fn flush(shared: &Mutex<Journal>) {
        let mut journal = lock(shared);
        journal.write();
        let Journal { disk, synced, written, .. } = *journal;
        let Some(file) = journal.file.clone().filter(|_| written > synced) else { return };
        let folders = journal.unsynced_folders.clone();
        drop(journal);
        // A folder that cannot be read cannot be synced, and trying again would not help.
        let mut folders = folders.iter().filter_map(|it| File::open(Path::new(".").join(it)).ok());
        let sync = |file: &File| match disk.sync(file) {
            // This file system has no way to sync.
            Err(it) if matches!(it.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
                Ok(())
            }
            result => result,
        };
        let result = sync(&file).and_then(|()| folders.try_for_each(|folder| sync(&folder)));
        let mut journal = lock(shared);
        if journal.file.as_ref().is_some_and(|now| Arc::ptr_eq(now, &file)) {
            journal.end_sync(written, result);
        }
    }

    fn end_sync(&mut self, length: usize, result: io::Result<()>) {
        self.sync_fault = result.err();
        if self.sync_fault.is_some() {
            self.written = self.synced;
            return self.restamp();
        }
        let dropped = if length > 2 * KEPT { length - KEPT } else { 0 };
        self.bytes.drain(..dropped);
        self.start += dropped as u64;
        self.written -= dropped;
        self.synced = length - dropped;
        self.unsynced_folders.clear();
    }

    fn try_write(&mut self) -> io::Result<()> {
        if self.file.is_none() {
            self.create()?;
        } else if !self.is_as_we_left_it() {
            *self = self.recovered()?;
        }
        let file = self.file.clone().ok_or(ErrorKind::NotFound)?;
        let end = self.start + self.written as u64;
        let cut = if self.is_ragged { self.disk.cut(&file, end) } else { Ok(()) };
        // A write that failed halfway is covered by the same bytes again.
        let result = cut.and_then(|()| self.disk.write(&file, &self.bytes[self.written..], end));
        self.restamp();
        result?;
        self.is_ragged = false;
        self.written = self.bytes.len();
        Ok(())
    }

    /// This journal in whatever is at its path now: nothing, or a copy of it from any time.
    fn recovered(&self) -> io::Result<Journal> {
        let mut next = self.restarted(&self.path)?;
        match next.create() {
            Ok(()) => {
                let path = text::path(&self.path);
                next.notice =
                    Some(format!("{path} was deleted or moved, and has been written again"));
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists && self.path.is_file() => {
                let file = File::options().read(true).write(true).open(&self.path)?;
                let mut there = Vec::new();
                (&file).take(next.bytes.len() as u64 + 1).read_to_end(&mut there)?;
                // It may be the file that we hold, which we could not lock twice.
                let _ = self.file.as_deref().map(File::unlock);
                let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
                if is_busy || !next.bytes.starts_with(&there) {
                    return Err(io::Error::new(error.kind(), "another file has taken its place"));
                }
                next.hold(file);
            }
            Err(error) => return Err(error),
        }
        Ok(next)
    }

    /// This journal in a new file in `folder`, if all of it can be written there.
    fn copy_into(&self, folder: &Path) -> Option<Journal> {
        let stem = self.path.file_stem()?.to_string_lossy();
        let mut paths = (2..).map(|number| folder.join(format!("{stem}-{number}.jsonl")));
        let mut copy =
            self.restarted(&paths.find(|path| path.symlink_metadata().is_err())?).ok()?;
        if copy.try_write().is_err() {
            copy.discard();
            return None;
        }
        Some(copy)
    }

    /// A journal at `path` that has all of this one's content still to write.
    fn restarted(&self, path: &Path) -> io::Result<Journal> {
        let mut bytes = Vec::new();
        if let Some(file) = self.file.as_ref().filter(|_| self.start > 0) {
            bytes.resize(self.start as usize + self.synced, 0);
            if file.read_exact_at(&mut bytes, 0).is_err()
                || !bytes.ends_with(&self.bytes[..self.synced])
            {
                return Err(io::Error::other("its start has been overwritten"));
            }
            bytes.truncate(self.start as usize);
        }
        bytes.extend(&self.bytes);
        Ok(Journal {
            disk: self.disk,
            fallback: self.fallback.clone(),
            bytes,
            ..Journal::new(path)
        })
    }

    /// Claims the file, after making any folders that are missing.
    fn create(&mut self) -> io::Result<()> {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let parents: Vec<_> = missing.filter_map(Path::parent).map(Path::to_owned).collect();
        disk::create_private(folder)?;
        self.unsynced_folders.extend(parents);
        self.claim()
    }

    fn hold(&mut self, file: File) {
        self.unsynced_folders.extend(self.path.parent().map(Path::to_owned));
        self.file = Some(Arc::new(file));
        self.restamp();
    }

    fn restamp(&mut self) {
        self.stamp = self.file.as_ref().and_then(|file| file.metadata().ok().map(stamp));
    }

    fn is_as_we_left_it(&self) -> bool {
        match fs::metadata(&self.path) {
            Ok(there) => Some(stamp(there)) == self.stamp,
            Err(error) => !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory),
        }
    }
}
