//! Listing the saved games. An index spares reading the records that have not changed.
//!
//! It is only ever a cache: one that is missing, damaged or cannot be written costs time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::{SystemTime, UNIX_EPOCH};
use std::{io, thread};

use serde::{Deserialize, Serialize};

use super::folder::{Entry, Folder, Location, game_id};
use crate::disk;
use crate::model::Game;
use crate::protocol::SavedGame;
use crate::record::games::{Games, RecordedGame};
use crate::record::{Error, Rounds, reader};
use crate::words::Style;

/// Fewer records than this are read faster than anyone can tell. A large file counts as one for
/// each [`USUAL_LENGTH`].
const WORTH_INDEXING: usize = 100;
const USUAL_LENGTH: u64 = 32 * 1024;

/// The saved games, the latest first, and why each record that is left out cannot be read.
pub(crate) type Listing = (Vec<(SavedGame, Location)>, Vec<Error>);

#[derive(Serialize, Deserialize)]
struct Known {
    played: SystemTime,
    length: u64,
    /// By their numbers, the latest last.
    games: Vec<(u64, SavedGame)>,
}

pub(super) fn list(folder: &Folder, may_write: bool) -> io::Result<Listing> {
    let path = folder.path.join(concat!("index/", env!("CARGO_PKG_VERSION"), ".json"));
    // The one waits for the system and the other for the processor, about as long.
    let (entries, mut old) = thread::scope(|scope| {
        let entries = thread::Builder::new().spawn_scoped(scope, || folder.entries())?;
        let old: HashMap<String, Known> = disk::read_cache(&path);
        io::Result::Ok((entries.join().map_err(|_| io::Error::other("the listing failed"))??, old))
    })?;
    let (mut index, mut faults, mut changes) = (Vec::new(), Vec::new(), 0);
    for entry in &entries {
        let is_fresh = |known: &Known| (known.played, known.length) == (entry.played, entry.length);
        let cost = 1 + (entry.length / USUAL_LENGTH) as usize;
        let known = old.remove(&entry.id).filter(is_fresh);
        match known.map_or_else(|| read(entry).inspect(|_| changes += cost), Ok) {
            Ok(known) => index.push((entry, known)),
            Err(fault) => faults.push(fault),
        }
    }
    if may_write && changes + old.len() >= WORTH_INDEXING {
        let by_id: HashMap<_, _> = index.iter().map(|(entry, known)| (&entry.id, known)).collect();
        let _ = disk::replace(&path, &serde_json::to_vec(&by_id)?);
    }

    let (deleted, mut games) = (folder.deleted(), Vec::with_capacity(index.len()));
    for (entry, known) in index {
        let own = known.games.into_iter().rev().filter(|(_, saved)| !deleted.contains(&saved.id));
        games.extend(own.map(|(game, saved)| (saved, Location { path: entry.path.clone(), game })));
    }
    games.sort_by_key(|(game, _)| Reverse(game.played));
    Ok((games, faults))
}

/// The games of a record that are its own to list, each with when it was last played.
pub(super) fn dated(games: Games, written: SystemTime) -> Vec<(RecordedGame, SystemTime)> {
    let last = games.current.number;
    let date = |game: RecordedGame| {
        let ended = game.played.filter(|_| game.number != last).and_then(|at| at.try_into().ok());
        (game, ended.map_or(written, |ended| written.min(ended)))
    };
    games.into_list().into_iter().filter(|game| !game.is_copy).map(date).collect()
}

fn read(entry: &Entry) -> Result<Known, Error> {
    if entry.is_study {
        let round = Rounds::first(&entry.path)?;
        let study = Some(round.study().title(Style::SCREEN.names(&round.game)));
        let mut blank = RecordedGame::default();
        blank.game = Game::new(round.game.setup().clone());
        let games = vec![(1, SavedGame { study, ..summary(entry, blank, entry.played) })];
        return Ok(Known { played: entry.played, length: entry.length, games });
    }
    let games = dated(reader::read(&entry.path, Games::with_rounds())?, entry.played);
    let games = games.into_iter().map(|(game, played)| (game.number, summary(entry, game, played)));
    Ok(Known { played: entry.played, length: entry.length, games: games.collect() })
}

fn summary(entry: &Entry, recorded: RecordedGame, played: SystemTime) -> SavedGame {
    let last = recorded.finished_round();
    let RecordedGame { number, game, last_setup, mut rounds, .. } = recorded;
    let setup = last_setup.as_deref().unwrap_or(game.setup());
    rounds.extend(last);
    SavedGame {
        id: game_id(&entry.id, number),
        played: played.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs()),
        rules: setup.rules(),
        score: game.score(),
        moves: game.moves().len(),
        unfinished: !game.moves().is_empty() && game.to_move().is_some(),
        players: setup.players.clone(),
        names: setup.player_names(),
        rounds,
        study: None,
    }
}
