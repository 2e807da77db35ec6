//! A file that only grows, and that catches up after any fault.
//!
//! Bytes stay in memory until they are synced, because a system may drop what it failed to sync.

use std::fmt::Debug;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk;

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

#[derive(Debug)]
pub(super) struct Journal {
    pub(super) path: PathBuf,
    pub(super) disk: Arc<dyn Disk>,
    /// Locked for as long as it is open.
    file: Option<Arc<File>>,
    is_read_only: bool,
    /// How much of the file would survive a power cut.
    synced: u64,
    /// Everything after that, and how much of it is in the file.
    tail: Vec<u8>,
    written: usize,
    /// True if the file may end in bytes that are not ours, such as a torn line.
    is_ragged: bool,
    /// The folders that must be synced before a power cut leaves the file its name.
    unsynced_folders: Vec<PathBuf>,
    write_fault: Option<io::Error>,
    sync_fault: Option<io::Error>,
    /// Set when the file has had to be made again.
    pub(super) was_deleted: bool,
}

/// A sync to be done with the [`Journal`] unlocked, since it can take long.
pub(super) struct PendingSync {
    disk: Arc<dyn Disk>,
    file: Arc<File>,
    folders: Vec<PathBuf>,
    length: usize,
}

impl Journal {
    /// A journal whose file does not exist yet.
    pub(super) fn new(path: &Path) -> Journal {
        Journal {
            path: path.to_owned(),
            disk: Arc::new(RealDisk),
            file: None,
            is_read_only: false,
            synced: 0,
            tail: Vec::new(),
            written: 0,
            is_ragged: false,
            unsynced_folders: Vec::new(),
            write_fault: None,
            sync_fault: None,
            was_deleted: false,
        }
    }

    /// Goes on after the first `length` bytes of `file`, which the caller has locked.
    pub(super) fn reopen(path: &Path, file: File, length: u64, is_read_only: bool) -> Journal {
        let file = Some(Arc::new(file));
        Journal { file, is_read_only, synced: length, is_ragged: true, ..Journal::new(path) }
    }

    /// Creates the file, and never overwrites one.
    pub(super) fn claim(&mut self) -> io::Result<Arc<File>> {
        let file = self.disk.create(&self.path)?;
        self.unsynced_folders.extend(self.path.parent().map(Path::to_owned));
        Ok(self.hold(file))
    }

    pub(super) fn append(&mut self, text: &str) {
        self.tail.extend_from_slice(text.as_bytes());
    }

    /// Hands the system whatever it does not have yet.
    pub(super) fn write(&mut self) {
        self.write_fault = self.try_write().err();
    }

    /// Why the file is behind, for as long as it is.
    pub(super) fn fault(&self) -> Option<&io::Error> {
        self.write_fault.as_ref().or(self.sync_fault.as_ref())
    }

    pub(super) fn is_synced(&self) -> bool {
        self.tail.is_empty()
    }

    /// How many bytes wait to be written.
    pub(super) fn backlog(&self) -> usize {
        self.tail.len() - self.written
    }

    pub(super) fn drop_backlog(&mut self) {
        self.tail.truncate(self.written);
        self.is_ragged = true;
    }

    /// Removes the file, if it was made and is still ours.
    pub(super) fn discard(&mut self) {
        if self.file.take().is_some_and(|file| !self.has_lost(&file)) {
            let _ = fs::remove_file(&self.path);
        }
    }

    pub(super) fn begin_sync(&self) -> Option<PendingSync> {
        let file = self.file.clone().filter(|_| self.written > 0)?;
        let (disk, folders) = (self.disk.clone(), self.unsynced_folders.clone());
        Some(PendingSync { disk, file, folders, length: self.written })
    }

    pub(super) fn end_sync(&mut self, sync: &PendingSync, result: io::Result<()>) {
        if !self.file.as_ref().is_some_and(|file| Arc::ptr_eq(file, &sync.file)) {
            return;
        }
        self.sync_fault = result.err();
        if self.sync_fault.is_some() {
            self.written = 0;
            return;
        }
        self.tail.drain(..sync.length);
        self.written -= sync.length;
        self.synced += sync.length as u64;
        self.unsynced_folders.clear();
    }

    fn try_write(&mut self) -> io::Result<()> {
        let file = self.writable_file()?;
        let end = self.synced + self.written as u64;
        if self.is_ragged {
            self.disk.cut(&file, end)?;
            self.is_ragged = false;
        }
        // A write that failed halfway is covered by the same bytes again.
        self.disk.write(&file, &self.tail[self.written..], end)?;
        self.written = self.tail.len();
        Ok(())
    }

    fn writable_file(&mut self) -> io::Result<Arc<File>> {
        if let Some(lost) = self.file.clone().filter(|file| self.has_lost(file)) {
            let mut all = vec![0; self.synced as usize];
            lost.read_exact_at(&mut all, 0)?;
            all.append(&mut self.tail);
            let disk = self.disk.clone();
            *self = Journal { disk, tail: all, was_deleted: true, ..Journal::new(&self.path) };
        }
        match &self.file {
            Some(file) if !self.is_read_only => Ok(file.clone()),
            Some(_) => {
                let file = File::options().read(true).write(true).open(&self.path)?;
                Ok(self.hold(file))
            }
            None => self.create_folders().and_then(|()| self.claim()),
        }
    }

    fn create_folders(&mut self) -> io::Result<()> {
        let Some(folder) = self.path.parent() else { return Ok(()) };
        let missing = folder.ancestors().take_while(|folder| !folder.exists());
        let parents: Vec<_> = missing.filter_map(Path::parent).map(Path::to_owned).collect();
        disk::create_private(folder)?;
        self.unsynced_folders.extend(parents);
        Ok(())
    }

    fn hold(&mut self, file: File) -> Arc<File> {
        (self.file, self.is_read_only) = (None, false);
        // Some file systems have no locks, and a record without one beats no record.
        let _ = file.try_lock();
        self.file.insert(Arc::new(file)).clone()
    }

    /// True if our path no longer leads to `file`.
    fn has_lost(&self, file: &File) -> bool {
        match (fs::metadata(&self.path), file.metadata()) {
            (Ok(there), Ok(ours)) => (there.dev(), there.ino()) != (ours.dev(), ours.ino()),
            (Err(error), _) => {
                matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
            }
            (Ok(_), Err(_)) => false,
        }
    }
}

impl PendingSync {
    pub(super) fn run(&self) -> io::Result<()> {
        // A folder that cannot be read cannot be synced, and trying again would not help.
        let folders = self.folders.iter().map(|folder| Path::new(".").join(folder));
        let folders: Vec<File> = folders.filter_map(|folder| File::open(folder).ok()).collect();
        std::iter::once(&*self.file).chain(&folders).try_for_each(|file| {
            self.disk.sync(file).or_else(|error| match error.kind() {
                // This file system has no way to sync.
                ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
                _ => Err(error),
            })
        })
    }
}
