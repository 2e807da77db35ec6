//! The saved games: a file for each game of a run, and the way back to them.

mod folder;
mod index;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::error::Fault;
use super::recorder::{self, Recorder};
use super::{Error, load};
use crate::controller::{Archive, Command, Context, Controller, Handle, View};
use crate::model::{Event, Model, SavedGame, Update};
use crate::text;
use folder::Folder;
pub(crate) use folder::identity;

/// A folder of saved games. It records each game that the Controller hosts in a file of its own,
/// from the first [`Archive::begin`] on.
#[derive(Debug, Default)]
pub(crate) struct Store {
    folder: Option<Folder>,
    /// Why there is no folder.
    excuse: String,
    saving: Saving,
    /// The file of the game that is being played.
    own: Option<Recorder>,
    /// A file of the person's choice, which takes every game of the run.
    record: Option<Recorder>,
    /// Files of earlier games that have not reached the disk yet.
    retired: Vec<Recorder>,
    /// Where the game that was resumed is to go, once it begins.
    resumed: Option<Next>,
    /// Where the game that the next snapshot starts is to go.
    next: Option<Next>,
    /// True once the folder is known to lead to the game that is being played.
    is_listed: bool,
    last_file: LastFile,
    warnings: Vec<String>,
    handle: Option<Handle>,
}

/// Which games a [`Store`] writes to its folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Saving {
    /// New games, and those that are resumed.
    #[default]
    All,
    /// A resumed game goes on in its file, and a new one is not saved.
    Resumed,
    /// A resumed game leaves its file as it is.
    Nothing,
}

#[derive(Debug)]
enum Next {
    NewFile,
    SameFile,
    Resumed(Option<Recorder>),
}

/// A fault that came too late for a warning event. It is the error of the store's `close`.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct LateWarning(String);

/// The file of the game that was played last, to be asked after the [`Store`] has gone.
#[derive(Clone, Debug, Default)]
pub(crate) struct LastFile(Arc<Mutex<Option<PathBuf>>>);

impl LastFile {
    pub(crate) fn get(&self) -> Option<PathBuf> {
        self.0.lock().ok()?.clone()
    }
}

impl Store {
    /// The games in `folder`, which is made when there is a first move to keep.
    pub(crate) fn new(folder: PathBuf) -> Store {
        Store { folder: Some(Folder::new(folder)), ..Store::default() }
    }

    /// A store that writes only the records that it is given.
    pub(crate) fn without_folder(excuse: &str) -> Store {
        Store { excuse: excuse.to_owned(), ..Store::default() }
    }

    pub(crate) fn saving(self, saving: Saving) -> Store {
        Store { saving, ..self }
    }

    /// Has `recorder` take every game of the run, in place of a new file for each. The folder
    /// gets a link to it. A game that was resumed goes on in its own file too.
    pub(crate) fn record(&mut self, recorder: Recorder) {
        if let Some(resumed) = self.record.replace(recorder) {
            self.resumed = Some(Next::Resumed(Some(resumed)));
        }
    }

    pub(crate) fn last_file(&self) -> LastFile {
        self.last_file.clone()
    }

    /// Goes on with any record. One from outside the folder takes the run's later games too.
    pub(crate) fn resume_file(&mut self, path: &Path) -> Result<Model, Error> {
        let model = self.open_record(path)?;
        let home = self.folder.as_ref().and_then(|folder| identity(&folder.path));
        let there = path.canonicalize().ok().and_then(|path| identity(path.parent()?));
        if let Some(Next::Resumed(recorder)) = &mut self.resumed
            && there != home
        {
            self.record = recorder.take();
        }
        Ok(model)
    }

    /// True if there is no saved game. It is quick however many there are.
    pub(crate) fn is_empty(&self) -> bool {
        !self.folder.as_ref().is_some_and(Folder::has_records)
    }

    /// The record of the saved game with that id.
    pub(crate) fn find(&self, id: &str) -> io::Result<PathBuf> {
        self.folder()?.find(id).map(folder::follow)
    }

    /// The records, the one that was played last first.
    pub(crate) fn records(&self) -> io::Result<Vec<PathBuf>> {
        Ok(self.folder()?.entries()?.into_iter().map(|entry| entry.path).collect())
    }

    /// Each saved game with its record, or why the record cannot be read; the latest first.
    pub(crate) fn games(&self) -> io::Result<Vec<Result<(SavedGame, PathBuf), Error>>> {
        index::list(self.folder()?)
    }

    fn folder(&self) -> io::Result<&Folder> {
        self.folder.as_ref().ok_or_else(|| io::Error::other(self.excuse.clone()))
    }

    fn recorders(&mut self) -> impl Iterator<Item = &mut Recorder> {
        self.own.iter_mut().chain(&mut self.record).chain(&mut self.retired)
    }

    /// Lets go of the earlier games' files, and says why `path` cannot be read yet, if so.
    fn check_caught_up(&mut self, path: &Path) -> Result<(), Error> {
        self.retired.retain(Recorder::is_behind);
        if self.recorders().any(|recorder| recorder.is_behind() && writes(recorder, path)) {
            return Err(Fault::file("its last moves are still waiting to be saved").in_file(path));
        }
        Ok(())
    }

    fn open_record(&mut self, path: &Path) -> Result<Model, Error> {
        self.check_caught_up(path)?;
        if self.own.as_ref().is_some_and(|own| writes(own, path)) {
            return load(path).inspect(|_| self.resumed = Some(Next::SameFile));
        }
        let is_record = self.record.as_ref().is_some_and(|record| writes(record, path));
        let (model, recorder) = if is_record || self.saving == Saving::Nothing {
            (load(path)?, None)
        } else {
            Recorder::resume(path).map(|(model, recorder)| (model, Some(recorder)))?
        };
        self.resumed = Some(Next::Resumed(recorder));
        Ok(model)
    }

    /// Passes over each record that is ruined or in use, with a warning that names it.
    fn resume_latest(&mut self) -> io::Result<Model> {
        const MOST_NAMED: usize = 5;
        let mut faults = Vec::new();
        for path in self.records()? {
            match self.open_record(&path) {
                Ok(model) => {
                    let passed = faults.iter().map(|fault| format!("passed over {fault}"));
                    self.warnings.extend(passed);
                    return Ok(model);
                }
                Err(fault) if faults.len() < MOST_NAMED => faults.push(fault.to_string()),
                Err(_) => {}
            }
        }
        Err(io::Error::other(match faults.first() {
            Some(fault) => format!("no saved game can be resumed; the latest is {fault}"),
            None => "there is no saved game to resume; play one first".to_owned(),
        }))
    }

    /// All in one, since the game may end before the next poll.
    fn take_warnings(&mut self) -> Option<String> {
        let mut all = std::mem::take(&mut self.warnings);
        all.extend(self.recorders().filter_map(Recorder::take_warning));
        (!all.is_empty()).then(|| all.join("; "))
    }

    fn switch(&mut self, next: Next) -> io::Result<()> {
        let own = match next {
            Next::SameFile => return Ok(()),
            Next::NewFile => self.new_file(),
            Next::Resumed(recorder) => recorder,
        };
        self.retired.extend(std::mem::replace(&mut self.own, own));
        self.is_listed = false;
        if let Ok(mut last) = self.last_file.0.lock() {
            *last = self.own.as_ref().or(self.record.as_ref()).map(Recorder::path);
        }
        self.own.as_mut().zip(self.handle.clone()).map_or(Ok(()), |(own, handle)| own.open(handle))
    }

    fn new_file(&mut self) -> Option<Recorder> {
        if self.saving != Saving::All || self.record.is_some() {
            return None;
        }
        if self.folder.is_none() {
            self.warnings.push(format!("the game is not being saved: {}", self.excuse));
        }
        Some(Recorder::at_first_move(&self.folder.as_mut()?.new_path()))
    }

    /// Links to the game's file from the folder, if it is kept elsewhere.
    fn list_game(&mut self) {
        let recorder = self.own.as_ref().or(self.record.as_ref());
        let Some((recorder, folder)) = recorder.zip(self.folder.as_mut()) else { return };
        if self.is_listed || self.saving != Saving::All || !recorder.has_moves() {
            return;
        }
        self.is_listed = true;
        let path = recorder.path();
        if path.parent() != Some(&folder.path)
            && let Err(error) = folder.link(&path)
        {
            log::warn!("{} is not listed among the saved games: {error}", text::path(&path));
        }
    }
}

fn writes(recorder: &Recorder, path: &Path) -> bool {
    identity(path).is_some_and(|file| identity(&recorder.path()) == Some(file))
}

impl View for Store {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.handle = Some(handle.clone());
        self.recorders().try_for_each(|recorder| recorder.open(handle.clone()))
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        if let Some(next) = self.next.take_if(|_| matches!(update.event(), Event::Snapshot)) {
            self.switch(next)?;
        }
        self.own.iter_mut().chain(&mut self.record).try_for_each(|file| file.show(update))?;
        self.list_game();
        Ok(())
    }

    fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
        self.retired.retain(|recorder| !recorder.is_settled());
        Ok(self.take_warnings().map(Command::Warn))
    }

    fn close(&mut self) -> io::Result<()> {
        self.recorders().try_for_each(Recorder::close)?;
        self.take_warnings().map_or(Ok(()), |late| Err(io::Error::other(LateWarning(late))))
    }
}

impl Archive for Store {
    fn begin(&mut self) {
        self.next = self.resumed.take().or(Some(Next::NewFile));
    }

    fn list(&mut self) -> io::Result<Vec<SavedGame>> {
        let games = self.games()?.into_iter();
        let readable =
            games.filter_map(|game| game.inspect_err(|fault| log::warn!("{fault}")).ok());
        Ok(readable.map(|(game, _)| game).collect())
    }

    fn resume(&mut self, id: Option<&str>) -> io::Result<Model> {
        match id {
            Some(id) => self.open_record(&self.find(id)?).map_err(io::Error::other),
            None => self.resume_latest(),
        }
    }

    fn replay(&mut self, id: &str) -> io::Result<Controller> {
        super::browse(&self.find(id)?, None).map_err(io::Error::other)
    }

    /// Of a record that is kept elsewhere, only the link goes.
    fn delete(&mut self, id: &str) -> io::Result<()> {
        let path = self.folder()?.find(id)?;
        self.check_caught_up(&path).map_err(io::Error::other)?;
        if self.recorders().any(|recorder| writes(recorder, &path)) {
            return Err(io::Error::other("that game is being played; start another first"));
        }
        let file = File::open(&path)?;
        recorder::lock(&file).map_err(|fault| io::Error::other(fault.in_file(&path)))?;
        fs::remove_file(&path)
    }

    fn is_behind(&self) -> bool {
        self.own.iter().chain(&self.record).chain(&self.retired).any(Recorder::is_behind)
    }
}
