//! The person's files, as the Controller's jobs read them.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::folder::{Folder, Location};
use super::{index, puzzles};
use crate::controller::{Launch, Library, study_of};
use crate::engine::{Budget, Problem};
use crate::model::FinishedRound;
use crate::progress::{Attempt, Attempts, Progress};
use crate::protocol::SavedGame;
use crate::record::collections::explore_where;
use crate::record::{ReadOptions, Rounds, interactive, problems};
use crate::study::{FileChoice, GameLink, Loaded};
use crate::text;

/// The most games of a file that are listed to choose from.
const MOST_LISTED: usize = 1000;
/// For how long a report of progress takes up further rounds to look for puzzles in.
const MOMENT: Duration = Duration::from_millis(100);

pub(super) struct Files {
    pub(super) folder: Option<Folder>,
    pub(super) is_saving: bool,
}

impl Files {
    /// The saved games without the studies, the latest first.
    fn games(&self, faults: &mut Vec<String>) -> Vec<(SavedGame, Location)> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let listed =
            index::list(folder, self.is_saving).inspect_err(|it| faults.push(it.to_string()));
        let (games, damaged) = listed.unwrap_or_default();
        faults.extend(damaged.iter().map(ToString::to_string));
        games.into_iter().filter(|(game, _)| game.study.is_none()).collect()
    }

    fn due_in(
        &self,
        games: &[(SavedGame, Location)],
        attempts: &Attempts,
        budget: &Budget,
        time: Duration,
    ) -> Vec<Problem> {
        let Some(folder) = &self.folder else { return Vec::new() };
        let found = puzzles::mistakes(folder, games, budget, time, self.is_saving);
        attempts.due(found, jiff::Timestamp::now().as_second().unsigned_abs())
    }
}

/// With their rounds in the order of play, which need not be that of the games.
fn ratings(games: &[(SavedGame, Location)]) -> Progress {
    let mut rounds: Vec<(u64, &FinishedRound)> = Vec::new();
    for (game, _) in games.iter().rev() {
        let played = game.played.saturating_mul(1000);
        rounds.extend(game.rounds.iter().map(|round| (round.at.unwrap_or(played), round)));
    }
    rounds.sort_by_key(|&(at, _)| at);
    Progress::of(rounds.into_iter().map(|(_, round)| round))
}

/// A pipe or a device would keep the Controller waiting.
fn reading(file: &FileChoice) -> io::Result<ReadOptions> {
    if file.path.exists() && !file.path.is_file() {
        return Err(io::Error::other(format!("{}: it is not a file", text::path(&file.path))));
    }
    let charset = file.charset.as_deref().map(crate::options::values::charset).transpose();
    Ok(ReadOptions { charset: charset.map_err(io::Error::other)?, ..file.game.into() })
}

impl Library for Files {
    fn is_saving(&self) -> bool {
        self.is_saving && self.folder.is_some()
    }

    fn contents(&self, file: &FileChoice) -> io::Result<Vec<GameLink>> {
        let options = reading(file)?;
        if file.game.is_some() {
            return Ok(Vec::new());
        }
        let rounds = Rounds::open(&file.path, &options)?.flatten();
        let games: Vec<_> = rounds.take(MOST_LISTED).map(|round| round.link(&file.path)).collect();
        Ok(if games.len() > 1 { games } else { Vec::new() })
    }

    fn open(&self, file: &FileChoice) -> io::Result<Launch> {
        interactive::launch(&file.path, reading(file)?, file.moves).map_err(io::Error::other)
    }

    fn paste(&self, text: &str) -> io::Result<Launch> {
        let round = Rounds::pasted(text)?;
        Ok(study_of(round.study(), round.game.setup(), false))
    }

    fn explore(&self, paths: &[PathBuf], budget: &Budget, each: &mut dyn FnMut(Loaded)) {
        let mut faults = Vec::new();
        let saved = self.games(&mut faults);
        each(Loaded { faults, ..Loaded::default() });
        // A record can also hold games that were deleted, and copies of others.
        let (mut all, mut listed) = (Vec::new(), HashMap::<&Path, HashSet<u64>>::new());
        for (_, at) in &saved {
            let games = listed.entry(&at.path).or_default();
            all.extend(games.is_empty().then(|| at.path.clone()));
            games.insert(at.game);
        }
        all.extend_from_slice(paths);
        let counts = |path: &Path, game| listed.get(path).is_none_or(|it| it.contains(&game));
        explore_where(&all, &ReadOptions::default(), budget, counts, each);
    }

    fn ratings(&self, faults: &mut Vec<String>) -> Progress {
        ratings(&self.games(faults))
    }

    fn progress(&self, budget: &Budget, faults: &mut Vec<String>) -> Progress {
        let (games, attempts) = (self.games(faults), self.attempts(faults));
        let mut progress = ratings(&games);
        progress.puzzles = attempts.record();
        progress.puzzles.due = self.due_in(&games, &attempts, budget, MOMENT).len();
        progress
    }

    fn due(&self, budget: &Budget, faults: &mut Vec<String>) -> Vec<Problem> {
        self.due_in(&self.games(faults), &self.attempts(faults), budget, Duration::MAX)
    }

    fn problems(&self, path: &Path, faults: &mut Vec<String>) -> io::Result<Vec<Problem>> {
        let options = reading(&FileChoice { path: path.to_owned(), ..FileChoice::default() })?;
        problems(path, &options, faults).map_err(io::Error::other)
    }

    fn attempts(&self, faults: &mut Vec<String>) -> Attempts {
        self.folder.as_ref().map(|folder| puzzles::attempts(folder, faults)).unwrap_or_default()
    }

    fn add_attempt(&self, attempt: &Attempt) -> io::Result<()> {
        let folder = self.folder.as_ref().filter(|_| self.is_saving);
        folder.map_or(Ok(()), |folder| puzzles::add_attempt(folder, attempt))
    }
}
