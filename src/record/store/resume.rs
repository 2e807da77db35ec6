//! Finding a saved game, and having the store go on with it.

use std::io;
use std::path::{Path, PathBuf};

use super::folder::{self, Location};
use super::{Resumed, Saving, Store, index, writes};
use crate::disk::identity;
use crate::model::Model;
use crate::record::error::Fault;
use crate::record::games::{Games, RecordedGame};
use crate::record::{Error, Recorder, reader};

/// A record that has been read, and is held if it is to be written.
struct Opened {
    path: PathBuf,
    seq: u64,
    recorder: Option<Recorder>,
}

impl Store {
    /// Goes on with the game of that number, or the last, of any record. One from outside the
    /// folder takes the run's later games too.
    pub(crate) fn resume_file(&mut self, path: &Path, game: Option<u64>) -> Result<Model, Error> {
        let model = self.open_game(path, game)?;
        let home = self.folder.as_ref().and_then(|folder| identity(&folder.path));
        let there = path.canonicalize().ok().and_then(|path| identity(path.parent()?));
        let is_outside =
            |resumed: &mut Resumed| matches!(resumed, Resumed::Other(..)) && there != home;
        if let Some(Resumed::Other(recorder, game)) = self.resumed.take_if(is_outside) {
            self.record = Some(recorder);
            self.resumed = Some(Resumed::Record(game));
        }
        Ok(model)
    }

    /// Goes on with the latest game. It passes over each record that is ruined or in use, with a
    /// warning that names it.
    pub(crate) fn resume_latest(&mut self) -> io::Result<Model> {
        const MOST_NAMED: usize = 5;
        let mut faults = Vec::new();
        let Some((opened, game)) = self.open_latest(&mut faults)? else {
            return Err(io::Error::other(match faults.first() {
                Some(fault) => format!("no saved game can be resumed; the latest is {fault}"),
                None => "there is no saved game to resume; play one first".to_owned(),
            }));
        };
        self.warnings.extend(faults.iter().take(MOST_NAMED).map(|it| format!("passed over {it}")));
        Ok(self.go_on(opened, &game))
    }

    /// The latest game that can be read. `faults` gets the records that were passed over.
    pub(crate) fn latest(mut self, faults: &mut Vec<Error>) -> io::Result<Option<Location>> {
        self.saving = Saving::Nothing;
        let latest = self.open_latest(faults)?;
        Ok(latest.map(|(opened, game)| Location { path: opened.path, game: game.number }))
    }

    fn open_record(&mut self, path: &Path) -> Result<(Opened, Games), Error> {
        self.check_caught_up(path)?;
        let is_held = self.recorders().any(|recorder| writes(recorder, path));
        let (games, recorder) = if is_held || self.saving == Saving::Nothing {
            (reader::read(path, Games::default())?, None)
        } else {
            let (games, recorder) = Recorder::reopen(path)?;
            (games, Some(self.with_fallback(recorder)))
        };
        Ok((Opened { path: path.to_owned(), seq: games.seq, recorder }, games))
    }

    pub(super) fn open_game(&mut self, path: &Path, number: Option<u64>) -> Result<Model, Error> {
        let (opened, games) = self.open_record(path)?;
        let (count, mut games) = (games.count().max(1), games.into_list().into_iter());
        let game = games.rfind(|game| number.is_none_or(|number| game.number == number));
        let game = game.ok_or_else(|| {
            let fault =
                format!("it has no game {}; its games are 1 to {count}", number.unwrap_or(1));
            Fault::file(fault).in_file(path)
        })?;
        Ok(self.go_on(opened, &game))
    }

    /// Has the next game that begins be `game`.
    fn go_on(&mut self, opened: Opened, game: &RecordedGame) -> Model {
        let holds =
            |file: &Option<Recorder>| file.as_ref().is_some_and(|it| writes(it, &opened.path));
        self.resumed = Some(match opened.recorder {
            Some(recorder) => Resumed::Other(recorder, game.number),
            None if holds(&self.own) => Resumed::Own(game.number),
            None if holds(&self.record) => Resumed::Record(game.number),
            None => Resumed::Nowhere,
        });
        game.to_model(opened.seq)
    }

    /// Opens records, the latest first, until none can hold a later game than the latest found.
    fn open_latest(
        &mut self,
        faults: &mut Vec<Error>,
    ) -> io::Result<Option<(Opened, RecordedGame)>> {
        let (deleted, mut latest) = (self.folder()?.deleted(), None);
        for entry in self.folder()?.entries()?.into_iter().filter(|entry| !entry.is_study) {
            let to_beat = latest.as_ref().map(|&(_, _, played)| played);
            if to_beat >= Some(entry.played) {
                break;
            }
            let found = self.open_record(&entry.path).map_err(|fault| faults.push(fault));
            let Ok((opened, games)) = found else { continue };
            let is_listed =
                |game: &RecordedGame| !deleted.contains(&folder::game_id(&entry.id, game.number));
            let last =
                index::dated(games, entry.played).into_iter().rfind(|(game, _)| is_listed(game));
            if let Some((game, played)) = last.filter(|&(_, played)| Some(played) > to_beat) {
                latest = Some((opened, game, played));
            }
        }
        Ok(latest.map(|(opened, game, _)| (opened, game)))
    }
}
