//! The view that writes a record.

mod journal;
mod sync;
#[cfg(test)]
mod tests;

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};

use super::error::{Error, Fault};
use super::reader::Reader;
use crate::controller::{Command, Context, Handle, View};
use crate::model::{Model, Update};
use crate::text::{self, LINE_LIMIT};
use journal::Journal;
use sync::{SharedJournal, SyncThread};

/// The most that waits in memory for the disk. Beyond it, a snapshot stands in for the backlog.
const BACKLOG_LIMIT: usize = 4 * 1024 * 1024;

/// Writes each event to a file as it happens. Add it before the view that plays, and every
/// move that was shown is in the file, even after `kill -9`. Another thread syncs the file
/// within a second of a move, at the end of a round, and when the recorder is closed or dropped.
///
/// It holds a lock on the file, so two games never write one record. If a write fails it warns
/// once, lets play go on, and catches up when it can. A file that is deleted, moved away or
/// replaced by a copy of itself is written again. If something else takes its place, the game
/// goes on in a new file beside it. A game with no moves leaves no file.
#[derive(Debug)]
pub struct Recorder {
    journal: SharedJournal,
    sync: Option<SyncThread>,
    handle: Option<Handle>,
    /// False while lines are only gathered, since the game may leave no file.
    is_writing: bool,
    has_moves: bool,
    has_warned: bool,
}

impl Recorder {
    /// Claims `path` now.
    ///
    /// # Errors
    ///
    /// If something is at `path` already, or its folder is missing.
    pub fn create(path: &Path) -> Result<Recorder, Error> {
        let mut journal = Journal::new(path);
        let fault = match journal.claim().map_err(|error| error.kind()) {
            Err(kind @ ErrorKind::AlreadyExists) => io::Error::new(kind, "the file exists"),
            Err(kind @ ErrorKind::NotFound) => io::Error::new(kind, "its folder does not exist"),
            // Any other fault comes up again at the first write, as a warning.
            _ => return Ok(Recorder::of(journal, true, false)),
        };
        Err(Fault::Io(fault).in_file(path))
    }

    /// Creates `path`, and its folder, once there is a move to keep. It never overwrites.
    pub fn at_first_move(path: &Path) -> Recorder {
        Recorder::of(Journal::new(path), false, false)
    }

    /// Reads a record as [`load`](super::load) does, and returns its game with a recorder that
    /// appends. The file does not change until the recorder is shown an event.
    ///
    /// # Errors
    ///
    /// As [`load`](super::load), or if another game is writing the file.
    pub fn resume(path: &Path) -> Result<(Model, Recorder), Error> {
        let (model, journal) = reopen(path).map_err(|fault| fault.in_file(path))?;
        Ok((model, Recorder::of(journal, true, true)))
    }

    /// Has the game go on in a new file in `folder` whenever its own file cannot be written and
    /// that one can. A warning then says where.
    #[must_use]
    pub fn with_fallback(self, folder: &Path) -> Recorder {
        self.journal.lock().fallback = Some(folder.to_owned());
        self
    }

    /// True while the file lacks events, because a write or a sync has failed.
    pub fn is_behind(&self) -> bool {
        self.journal.lock().fault().is_some()
    }

    /// Where the game is being saved now.
    pub fn path(&self) -> PathBuf {
        self.journal.lock().path.clone()
    }

    /// True once the game has a move, and so a file that stays.
    pub(super) fn has_moves(&self) -> bool {
        self.has_moves
    }

    /// True if dropping it would neither wait nor lose anything.
    pub(super) fn is_settled(&self) -> bool {
        !self.has_moves || self.journal.lock().is_synced()
    }

    /// What the person has not been told yet.
    pub(super) fn take_warning(&mut self) -> Option<String> {
        let mut journal = self.journal.lock();
        let had_warned = mem::replace(&mut self.has_warned, journal.fault().is_some());
        if let Some(fault) = journal.fault() {
            let path = &journal.path;
            return (!had_warned)
                .then(|| format!("the game is not being saved: {}: {fault}", text::path(path)));
        }
        journal.notice.take()
    }

    fn of(journal: Journal, is_writing: bool, has_moves: bool) -> Recorder {
        let journal = SharedJournal::new(journal);
        Recorder { journal, sync: None, handle: None, is_writing, has_moves, has_warned: false }
    }

    fn write(&mut self, update: &Update) {
        let game = update.game();
        self.has_moves |= !game.moves().is_empty() || game.score().rounds() > 0;
        let mut journal = self.journal.lock();
        if journal.fault().is_some() && journal.backlog() > BACKLOG_LIMIT {
            journal.drop_backlog();
            // The backlog may have begun with the newline that a resumed record lacked.
            journal.append("\n");
            journal.append(&line(&update.to_snapshot()));
        } else {
            journal.append(&line(update));
        }
        self.is_writing |= self.has_moves || journal.backlog() > LINE_LIMIT;
        if self.is_writing {
            journal.write();
        }
    }
}

impl View for Recorder {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        if update.event().is_passing() {
            return Ok(());
        }
        self.write(update);
        if self.is_writing && self.sync.is_none() {
            self.sync = SyncThread::start(self.journal.clone(), self.handle.clone()).ok();
        }
        match &self.sync {
            Some(sync) => {
                sync.request(update.game().outcome().is_some() || update.game().has_ended())
            }
            // The system has no thread to give.
            None if self.is_writing => self.journal.flush(),
            None => {}
        }
        Ok(())
    }

    fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
        Ok(self.take_warning().map(Command::Warn))
    }

    fn close(&mut self) -> io::Result<()> {
        self.sync = None;
        Ok(())
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        self.sync = None;
        if !self.has_moves {
            self.journal.lock().discard();
        }
    }
}

/// The JSON view's line, with the time as its last field.
fn line(update: &Update) -> String {
    let line = update.to_json_line();
    let fields = line.strip_suffix("}\n").unwrap_or_default();
    format!("{fields},\"at\":\"{:.3}\"}}\n", jiff::Timestamp::now())
}

fn reopen(path: &Path) -> Result<(Model, Journal), Fault> {
    // Asked first, since opening a pipe would wait for its other end.
    if !path.metadata()?.is_file() {
        return Err(Fault::file("only a regular file can be resumed"));
    }
    let (file, is_read_only) = match File::options().read(true).write(true).open(path) {
        Ok(file) => (file, false),
        Err(_) => (File::open(path)?, true),
    };
    lock(&file)?;
    let mut reader = Reader::new(BufReader::new(&file));
    let model = reader.finish()?;
    let (length, newline) = (reader.whole_bytes, if reader.lacks_newline { "\n" } else { "" });
    let mut journal = Journal::reopen(path, file, length, is_read_only)?;
    journal.append(newline);
    Ok((model, journal))
}

/// Keeps other games from `file` until it is closed.
pub(super) fn lock(file: &File) -> Result<(), Fault> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Fault::file("another game is writing this record; end that one first"))
        }
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}
