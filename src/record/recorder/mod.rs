//! The view that writes a record.

mod journal;
mod sync;
#[cfg(test)]
mod tests;

use std::fs::{File, TryLockError};
use std::io::{self, BufReader, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::error::{Error, Fault};
use super::games::Games;
use super::reader::Reader;
use crate::controller::{Context, Handle, View};
use crate::lock;
use crate::model::{Event, Termination};
use crate::protocol::{Command, Update};
use crate::text::{self, LINE_LIMIT};
use journal::Journal;
use sync::SyncThread;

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
///
/// Each game that it is shown gets a number of its own in the file.
#[derive(Debug)]
pub struct Recorder {
    journal: Arc<Mutex<Journal>>,
    sync: Option<SyncThread>,
    handle: Option<Handle>,
    /// False while lines are only gathered, since the game may leave no file.
    is_writing: bool,
    /// The highest number of a game in the file that has a move.
    games: u64,
    /// The game that it is shown, or is shown next.
    game: Label,
    /// True if play has come since the file was last known to be whole.
    has_unsaved_play: bool,
    has_warned: bool,
    /// The last update, while a proposal is open.
    proposed: Option<Box<Update>>,
}

/// What a snapshot says about its game's place in the file.
#[derive(Clone, Copy, Debug)]
struct Label {
    number: u64,
    is_copy: bool,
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
            Err(ErrorKind::AlreadyExists) => {
                "the file exists; choose another name, or go on with it by --resume"
            }
            Err(ErrorKind::NotFound) => "its folder does not exist",
            // Any other fault comes up again at the first write, as a warning.
            _ => return Ok(Recorder::of(journal, true, 0)),
        };
        Err(Fault::file(fault).in_file(path))
    }

    /// Creates `path`, and its folder, once there is a move to keep. It never overwrites.
    pub fn at_first_move(path: &Path) -> Recorder {
        Recorder::of(Journal::new(path), false, 0)
    }

    /// The games of a record, and a recorder that appends to it once it is shown an event.
    pub(super) fn reopen(path: &Path) -> Result<(Games, Recorder), Error> {
        let (games, journal) = reopen(path).map_err(|fault| fault.in_file(path))?;
        // A file that was there before stays, even with no move.
        let recorder = Recorder::of(journal, true, games.count().max(1));
        Ok((games, recorder))
    }

    /// The next game that it is shown is the file's game of that number.
    pub(super) fn continue_game(&mut self, number: u64) {
        self.game = Label { number, is_copy: false };
    }

    /// The next game that it is shown is saved in another file too.
    pub(super) fn copy_game(&mut self) {
        self.game = Label { number: self.games.saturating_add(1), is_copy: true };
    }

    /// The number of the game that it is shown, once that has a move and unless it is a copy.
    pub(super) fn own_game(&self) -> Option<u64> {
        (self.game.number <= self.games && !self.game.is_copy).then_some(self.game.number)
    }

    /// Has the game go on in a new file in `folder` whenever its own file cannot be written and
    /// that one can. A warning then says where.
    #[must_use]
    pub fn with_fallback(self, folder: &Path) -> Recorder {
        lock(&self.journal).fallback = Some(folder.to_owned());
        self
    }

    /// True while the file lacks events, because a write or a sync has failed.
    pub fn is_behind(&self) -> bool {
        lock(&self.journal).fault().is_some()
    }

    /// Where the game is being saved now.
    pub fn path(&self) -> PathBuf {
        lock(&self.journal).path.clone()
    }

    /// True if dropping it would neither wait nor lose anything.
    pub(super) fn is_settled(&self) -> bool {
        self.games == 0 || lock(&self.journal).is_synced()
    }

    /// What to say of moves that the file still lacks, once the recorder is closed.
    pub(super) fn loss(&self) -> Option<String> {
        let journal = lock(&self.journal);
        let fault = journal.fault().filter(|_| self.has_unsaved_play)?;
        Some(format!("the last moves were not saved: {}: {fault}", text::path(&journal.path)))
    }

    pub(super) fn take_warning(&mut self) -> Option<String> {
        let mut journal = lock(&self.journal);
        let had_warned = mem::replace(&mut self.has_warned, journal.fault().is_some());
        let Some(fault) = journal.fault() else { return journal.notice.take() };
        let path = &journal.path;
        (!had_warned).then(|| format!("the game is not being saved: {}: {fault}", text::path(path)))
    }

    fn of(journal: Journal, is_writing: bool, games: u64) -> Recorder {
        Recorder {
            journal: Arc::new(Mutex::new(journal)),
            sync: None,
            handle: None,
            is_writing,
            games,
            game: Label { number: games.saturating_add(1), is_copy: false },
            proposed: None,
            has_unsaved_play: false,
            has_warned: false,
        }
    }

    fn write(&mut self, update: &Update) {
        let game = update.game();
        // A position that is only looked at makes no file, unless one was asked for.
        let by = game.termination();
        let is_played = matches!(update.event(), Event::MarkPlaced { .. })
            || matches!(by, Some(Termination::Resignation | Termination::Agreement))
            || self.is_writing && (!game.moves().is_empty() || game.score().rounds() > 0);
        if is_played {
            self.games = self.games.max(self.game.number);
        }
        let mut journal = lock(&self.journal);
        // An agreed draw needs version 3, which only a snapshot can tell an older reader.
        let before =
            mem::replace(&mut self.proposed, game.proposal().map(|_| update.clone().into()));
        let is_agreed =
            matches!(update.event(), Event::RoundDrawn { by: Termination::Agreement, .. });
        if let Some(before) = before.filter(|_| is_agreed) {
            journal.append(&line(&before.to_snapshot(), self.game));
        }
        let was_whole = journal.fault().is_none();
        if journal.fault().is_some() && journal.backlog() > BACKLOG_LIMIT {
            journal.drop_backlog();
            // The backlog may have begun with the newline that a resumed record lacked.
            journal.append("\n");
            journal.append(&line(&update.to_snapshot(), self.game));
        } else {
            journal.append(&line(update, self.game));
        }
        self.is_writing |= self.games > 0 || journal.backlog() > LINE_LIMIT;
        if self.is_writing {
            journal.write();
        }
        let is_play = self.games > 0 && update.event().changes_round();
        self.has_unsaved_play = is_play || self.has_unsaved_play && !was_whole;
        if matches!(update.event(), Event::GameEnded { .. }) {
            self.game = Label { number: self.games.saturating_add(1), is_copy: false };
        }
    }
}

impl View for Recorder {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        if update.is_answer() {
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
            None if self.is_writing => Journal::flush(&self.journal),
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
        if self.games == 0 {
            lock(&self.journal).discard();
        }
    }
}

/// The JSON view's line, with a snapshot's `game`, and the time as its last field.
fn line(update: &Update, game: Label) -> String {
    let line = update.to_json_line();
    let fields = line.strip_suffix("}\n").unwrap_or_default();
    let copy = if game.is_copy { ",\"copy\":true" } else { "" };
    let is_snapshot = *update.event() == Event::Snapshot;
    let label =
        if is_snapshot { format!(",\"game\":{}{copy}", game.number) } else { String::new() };
    format!("{fields}{label},\"at\":\"{:.3}\"}}\n", jiff::Timestamp::now())
}

fn reopen(path: &Path) -> Result<(Games, Journal), Fault> {
    // Asked first, since opening a pipe would wait for its other end.
    if !path.metadata()?.is_file() {
        return Err(Fault::file("only a regular file can be resumed"));
    }
    let (file, is_read_only) = match File::options().read(true).write(true).open(path) {
        Ok(file) => (file, false),
        Err(_) => (File::open(path)?, true),
    };
    hold(&file)?;
    let mut reader = Reader::new(BufReader::new(&file));
    let games = Games::default().after(&mut reader)?;
    let (length, newline) = (reader.whole_bytes, if reader.lacks_newline { "\n" } else { "" });
    let mut journal = Journal::reopen(path, file, length, is_read_only)?;
    journal.append(newline);
    Ok((games, journal))
}

/// Keeps other games from `file` until it is closed.
pub(super) fn hold(file: &File) -> Result<(), Fault> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Fault::file("another game is writing this record; end that one first"))
        }
        Ok(()) | Err(TryLockError::Error(_)) => Ok(()),
    }
}
