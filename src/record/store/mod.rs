//! The saved games: a file for each game of a run, and the way back to them.

mod folder;
mod index;
mod library;
mod puzzles;
mod resume;
mod study;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::error::Fault;
use super::games::Games;
use super::recorder::{self, Recorder};
use super::{Error, ReadOptions, Rounds, interactive, reader};
use crate::controller::{Archive, Context, Handle, Launch, Library, View, study_of};
use crate::disk::{self, identity};
use crate::model::Game;
use crate::protocol::{Command, SavedGame, Update};
use crate::study::Tree;
use crate::{lock, text};
use folder::Folder;
pub(crate) use folder::Location;
use library::Files;
use study::StudyFile;

/// A folder of saved games. It records each game that the Controller hosts in a file of its own.
#[derive(Debug, Default)]
pub(crate) struct Store {
    /// Without one, only the records that it is given are written.
    folder: Option<Folder>,
    pub(crate) saving: Saving,
    /// The file of the game that is being played.
    own: Option<Recorder>,
    /// A file of the person's choice, which takes every game of the run.
    record: Option<Recorder>,
    /// Files of earlier games that have not reached the disk yet.
    retired: Vec<Recorder>,
    /// Where the game that was resumed is to go, once it begins.
    resumed: Option<Resumed>,
    /// True from [`Archive::begin`] to [`Archive::end`].
    is_playing: bool,
    /// The file of the last study that was changed, or opened by its id.
    study: Option<StudyFile>,
    /// The file of the game that was played last, to be asked after the store has gone.
    pub(crate) last_file: Arc<Mutex<Option<PathBuf>>>,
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

/// The file that a resumed game goes on in.
#[derive(Debug)]
enum Resumed {
    /// That of the game at hand, as its game of this number.
    Own(u64),
    /// The one that takes every game of the run.
    Record(u64),
    Other(Recorder, u64),
    Nowhere,
}

/// A fault that came too late for a warning event. It is the error of the store's `close`.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct LateWarning(String);

impl Store {
    /// The games in `folder`, which is made when there is a first move to keep.
    pub(crate) fn new(folder: PathBuf) -> Store {
        Store { folder: Some(Folder { path: folder }), ..Store::default() }
    }

    /// Has `recorder` take every game of the run, in place of a new file for each. The folder
    /// gets a link to it. A game that was resumed goes on in its own file too.
    pub(crate) fn record(&mut self, recorder: Recorder) {
        let recorder = self.with_fallback(recorder);
        if let (Some(other), Some(Resumed::Record(game))) =
            (self.record.replace(recorder), &self.resumed)
        {
            self.resumed = Some(Resumed::Other(other, *game));
        }
    }

    /// Keeps the next study in the file at `path`, which is saved there already or is made now.
    pub(crate) fn keep_study(&mut self, path: &Path, first: Option<&Tree>) -> io::Result<()> {
        if let Some(tree) = first {
            File::create_new(path)?.write_all(tree.to_sgf().as_bytes())?;
            if let Some(folder) = self.folder.as_ref().filter(|_| self.saving == Saving::All) {
                let _ = folder.link(path, folder::STUDY).inspect_err(|error| log::warn!("{error}"));
            }
        }
        self.retire_study();
        self.study = Some(StudyFile::new(path.to_owned(), self.folder.clone()));
        Ok(())
    }

    pub(crate) fn is_study(&self, id: &str) -> bool {
        let found = self.folder().and_then(|folder| folder.find(id));
        found.is_ok_and(|(path, _)| folder::is_study(&path))
    }

    fn retire_study(&mut self) {
        if let Some(mut study) = self.study.take() {
            study.flush();
            self.warnings.extend(study.loss().or(study.take_warning()));
        }
    }

    /// True if there is no saved game or study. It is quick however many there are.
    pub(crate) fn is_empty(&self) -> bool {
        !self.folder.as_ref().is_some_and(Folder::has_files)
    }

    pub(crate) fn find(&self, id: &str) -> io::Result<Location> {
        self.folder()?.find(id).map(|(path, game)| Location { path: folder::follow(path), game })
    }

    pub(crate) fn games(&self) -> io::Result<index::Listing> {
        index::list(self.folder()?, self.saving != Saving::Nothing)
    }

    fn folder(&self) -> io::Result<&Folder> {
        self.folder.as_ref().ok_or_else(|| io::Error::other(disk::NO_HOME))
    }

    /// Has the folder take a game whose own file cannot be written.
    fn with_fallback(&self, recorder: Recorder) -> Recorder {
        match &self.folder {
            Some(folder) if self.saving != Saving::Nothing => recorder.with_fallback(&folder.path),
            _ => recorder,
        }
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

    /// All in one, since the game may end before the next poll.
    fn take_warnings(&mut self) -> Option<String> {
        let mut all = std::mem::take(&mut self.warnings);
        all.extend(self.recorders().filter_map(Recorder::take_warning));
        all.extend(self.study.as_mut().and_then(StudyFile::take_warning));
        (!all.is_empty()).then(|| all.join("; "))
    }

    fn new_file(&mut self) -> Option<Recorder> {
        if self.saving != Saving::All || self.record.is_some() {
            return None;
        }
        if self.folder.is_none() {
            self.warnings.push(format!("the game is not being saved: {}", disk::NO_HOME));
        }
        Some(Recorder::at_first_move(&self.folder.as_ref()?.new_path(folder::RECORD)))
    }

    /// Once the game has a file, or has gone on in another, logs that and links to it from the folder.
    fn list_game(&mut self) {
        let Some(recorder) = self.own.as_ref().or(self.record.as_ref()) else { return };
        let Some(game) = recorder.own_game() else { return };
        let path = recorder.path();
        if lock(&self.last_file).replace(path.clone()).as_ref() == Some(&path) {
            return;
        }
        log::info!(target: "tictactoe::game", saved = text::path(&path), game; "");
        if let Some(folder) = self.folder.as_ref().filter(|_| self.saving == Saving::All)
            && let Err(error) = folder.list(&path, game)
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
        if !self.is_playing {
            return Ok(());
        }
        self.own.iter_mut().chain(&mut self.record).try_for_each(|file| file.show(update))?;
        self.list_game();
        Ok(())
    }

    fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
        self.retired.retain(|recorder| !recorder.is_settled());
        if let Some(study) = &mut self.study {
            study.advance(self.handle.as_ref());
        }
        Ok(self.take_warnings().map(Command::Warn))
    }

    fn close(&mut self) -> io::Result<()> {
        self.recorders().try_for_each(Recorder::close)?;
        self.study.iter_mut().for_each(StudyFile::flush);
        let study = self.study.as_ref().and_then(StudyFile::loss);
        if let Some(loss) = self.recorders().find_map(|recorder| recorder.loss()).or(study) {
            return Err(io::Error::other(loss));
        }
        self.take_warnings().map_or(Ok(()), |late| Err(io::Error::other(LateWarning(late))))
    }
}

impl Archive for Store {
    fn begin(&mut self) {
        let (file, game) = match self.resumed.take() {
            Some(Resumed::Own(game)) => (&mut self.own, Some(game)),
            Some(Resumed::Record(game)) => (&mut self.record, Some(game)),
            Some(Resumed::Other(recorder, game)) => {
                self.own = Some(recorder);
                (&mut self.own, Some(game))
            }
            Some(Resumed::Nowhere) => (&mut self.own, None),
            None => {
                self.own = self.new_file();
                (&mut self.own, None)
            }
        };
        if let Some((file, game)) = file.as_mut().zip(game) {
            file.continue_game(game);
        }
        if let (Some(_), Some(record)) = (&self.own, &mut self.record) {
            record.copy_game();
        }
        if let Some((own, handle)) = self.own.as_mut().zip(self.handle.clone()) {
            // A recorder only keeps the handle.
            let _ = own.open(handle);
        }
        *lock(&self.last_file) = None;
        self.is_playing = true;
    }

    fn end(&mut self) {
        self.is_playing = false;
        if !matches!(self.resumed, Some(Resumed::Own(_))) {
            self.retired.extend(self.own.take());
        }
    }

    fn list(&mut self) -> io::Result<(Vec<SavedGame>, usize)> {
        self.study.iter_mut().for_each(StudyFile::flush);
        let (games, faults) = self.games()?;
        faults.iter().for_each(|fault| log::warn!("{fault}"));
        Ok((games.into_iter().map(|(game, _)| game).collect(), faults.len()))
    }

    fn resume(&mut self, id: Option<&str>) -> io::Result<Game> {
        let model = match id.map(|id| self.find(id)).transpose()? {
            Some(at) => self.open_game(&at.path, Some(at.game))?,
            None => self.resume_latest()?,
        };
        Ok(model.game().clone())
    }

    fn replay(&mut self, id: &str) -> io::Result<Launch> {
        let Location { path, game } = self.find(id)?;
        let options = ReadOptions { saved_game: Some(game), ..ReadOptions::default() };
        self.study.iter_mut().for_each(StudyFile::flush);
        interactive::launch(&path, options, 0).map_err(io::Error::other)
    }

    fn study(&mut self, id: Option<&str>) -> io::Result<Option<Launch>> {
        self.study.iter_mut().for_each(StudyFile::flush);
        let path = match id {
            Some(id) if self.is_study(id) => self.find(id)?.path,
            Some(_) => return Ok(None),
            None => match self.folder()?.entries()?.into_iter().next() {
                Some(latest) if latest.is_study => latest.path,
                _ => return Ok(None),
            },
        };
        let is_kept = self.saving != Saving::Nothing;
        let round = match Rounds::first(&path) {
            Err(fault) if id.is_none() => {
                self.warnings.push(format!("passed over {fault}"));
                return Ok(None);
            }
            round => round?,
        };
        if is_kept {
            self.keep_study(&path, None)?;
        }
        Ok(Some(study_of(round.study(), round.game.setup(), is_kept)))
    }

    fn save_study(&mut self, tree: &Tree, is_new: bool) {
        if is_new || self.study.is_none() {
            self.retire_study();
            let new = |folder: &Folder| StudyFile::new(folder.new_path(folder::STUDY), None);
            self.study = self.folder.as_ref().map(new);
        }
        if let Some(study) = &mut self.study {
            study.save(tree.clone(), self.handle.as_ref());
        }
    }

    fn library(&self) -> Arc<dyn Library> {
        Arc::new(Files { folder: self.folder.clone(), is_saving: self.saving == Saving::All })
    }

    /// A record goes with the last of its games. Of one that is kept elsewhere, only the link goes.
    fn delete(&mut self, id: &str) -> io::Result<()> {
        let (path, game) = self.folder()?.find(id)?;
        if folder::is_study(&path) {
            self.study.take_if(|study| study.flush_to(&path));
            return fs::remove_file(&path);
        }
        self.check_caught_up(&path)?;
        let is_held = self.recorders().any(|recorder| writes(recorder, &path));
        let current = self.own.as_ref().or(self.record.as_ref()).filter(|_| self.is_playing);
        if current.is_some_and(|file| writes(file, &path) && file.own_game() == Some(game)) {
            return Err(io::Error::other("that game is being played; start another first"));
        }
        let file = File::open(&path)?;
        if !is_held {
            recorder::hold(&file).map_err(|fault| fault.in_file(&path))?;
        }
        let (record, deleted) = (id.split('-').next().unwrap_or(id), self.folder()?.deleted());
        // A damaged record lists no game, and goes whole.
        let games = reader::read(&path, Games::default()).map(Games::into_list).unwrap_or_default();
        let is_deleted = |number| deleted.contains(&folder::game_id(record, number));
        let listed = games.iter().filter(|it| !it.is_copy && !is_deleted(it.number));
        let (doomed, others): (Vec<_>, Vec<_>) = listed.partition(|it| it.number == game);
        match (doomed.is_empty(), others.is_empty()) {
            (true, false) => Err(folder::no_such_game(id)),
            (_, true) if !is_held => fs::remove_file(&path),
            _ => self.folder()?.hide(id),
        }
    }

    fn is_behind(&self) -> bool {
        self.own.iter().chain(&self.record).chain(&self.retired).any(Recorder::is_behind)
            || self.study.as_ref().is_some_and(|study| study.loss().is_some())
    }
}
