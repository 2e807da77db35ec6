//! The view that writes a record.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, BufReader, ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

use super::error::{Error, Fault};
use super::reader::Reader;
use crate::text::{self, LINE_LIMIT};
use crate::{Command, Context, Model, Update, View};

/// Writes each event to a file as it happens. Add it before the view that plays, and every
/// move that was shown is in the file, even after `kill -9`.
///
/// It holds a lock on the file, so two games never write one record. If a write fails it warns
/// once and lets play go on. A game with no moves leaves no file.
#[derive(Debug)]
pub struct Recorder {
    path: PathBuf,
    sink: Sink,
    unwritten: String,
    /// Where a resumed record's last whole line ends.
    cut_at: Option<u64>,
    worth_keeping: bool,
    warning: Option<String>,
}

#[derive(Debug)]
enum Sink {
    NotYet,
    Open(File),
    /// The file, if there is one, stays locked.
    Failed(Option<File>),
}

impl Recorder {
    /// Claims `path` now.
    ///
    /// # Errors
    ///
    /// If something is at `path` already, or its folder is missing.
    pub fn create(path: &Path) -> Result<Recorder, Error> {
        let mut recorder = Recorder::at_first_move(path);
        match claim(path) {
            Ok(file) => recorder.sink = Sink::Open(file),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                return Err(
                    Fault::Io(io::Error::new(error.kind(), "the file exists")).in_file(path)
                );
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(Fault::file("its folder does not exist").in_file(path));
            }
            Err(error) => recorder.fail(&error),
        }
        Ok(recorder)
    }

    /// Creates `path`, and its folder, once there is a move to keep. It never overwrites.
    pub fn at_first_move(path: &Path) -> Recorder {
        Recorder {
            path: path.to_owned(),
            sink: Sink::NotYet,
            unwritten: String::new(),
            cut_at: None,
            worth_keeping: false,
            warning: None,
        }
    }

    /// Reads a record as [`load`](super::load) does, and returns its game with a recorder that
    /// appends. The file does not change until the recorder is shown an event.
    ///
    /// # Errors
    ///
    /// As [`load`](super::load), or if another game is writing the file.
    pub fn resume(path: &Path) -> Result<(Model, Recorder), Error> {
        Recorder::try_resume(path).map_err(|fault| fault.in_file(path))
    }

    fn try_resume(path: &Path) -> Result<(Model, Recorder), Fault> {
        let (file, read_only) = match File::options().read(true).append(true).open(path) {
            Ok(file) => (file, None),
            Err(error) => (File::open(path)?, Some(error)),
        };
        if !file.metadata()?.is_file() {
            return Err(Fault::file("only a regular file can be resumed"));
        }
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(Fault::file("another game is writing this record; end that one first"));
        }
        let mut reader = Reader::new(BufReader::new(&file));
        let model = reader.finish()?;
        let mut recorder = Recorder::at_first_move(path);
        recorder.worth_keeping = true;
        recorder.cut_at = Some(reader.whole_bytes);
        recorder.unwritten = if reader.lacks_newline { "\n" } else { "" }.to_owned();
        recorder.sink = Sink::Open(file);
        if let Some(error) = read_only {
            recorder.fail(&error);
        }
        Ok((model, recorder))
    }

    fn write(&mut self) -> io::Result<()> {
        if let Sink::NotYet = self.sink {
            let mut folders = DirBuilder::new();
            self.path
                .parent()
                .map(|folder| folders.recursive(true).mode(0o700).create(folder))
                .transpose()?;
            self.sink = Sink::Open(claim(&self.path)?);
        }
        if let Sink::Open(file) = &mut self.sink {
            if let Some(length) = self.cut_at.take() {
                file.set_len(length)?;
            }
            file.write_all(self.unwritten.as_bytes())?;
        }
        Ok(())
    }

    fn fail(&mut self, error: &io::Error) {
        let path = text::path(&self.path);
        self.warning = Some(format!("the game is not being saved: {path}: {error}"));
        self.sink = Sink::Failed(match std::mem::replace(&mut self.sink, Sink::NotYet) {
            Sink::Open(file) => Some(file),
            Sink::NotYet | Sink::Failed(_) => None,
        });
    }
}

fn claim(path: &Path) -> io::Result<File> {
    let file = File::options().append(true).create_new(true).open(path)?;
    // Some file systems have no locks, and a record without one beats no record.
    let _ = file.lock();
    Ok(file)
}

impl View for Recorder {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        let game = update.game();
        self.worth_keeping |= !game.moves().is_empty() || game.score().rounds() > 0;
        if update.event().is_passing() {
            return Ok(());
        }
        self.unwritten += &update.to_json_line();
        let can_wait = matches!(self.sink, Sink::NotYet) && self.unwritten.len() < LINE_LIMIT;
        if self.worth_keeping || !can_wait {
            if let Err(error) = self.write() {
                self.fail(&error);
            }
            self.unwritten.clear();
        }
        Ok(())
    }

    fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
        Ok(self.warning.take().map(Command::Warn))
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        if !self.worth_keeping && matches!(self.sink, Sink::Open(_) | Sink::Failed(Some(_))) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
