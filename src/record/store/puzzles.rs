//! What is kept for puzzles: a file of attempts, and a cache of the mistakes in the saved rounds.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Write};
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::folder::{Folder, Location};
use crate::engine::{Budget, Problem};
use crate::model::{Line, Mark, Player};
use crate::progress::{Attempt, Attempts};
use crate::protocol::SavedGame;
use crate::record::{ReadOptions, Rounds};
use crate::{disk, text};

/// A search stops once it has found this many.
const ENOUGH: usize = 10;
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    rest: T,
}

fn attempts_path(folder: &Folder) -> PathBuf {
    folder.path.join("progress/attempts.jsonl")
}

/// Appends a line in one write, under a lock, and after a line that a crash cut short.
pub(super) fn add_attempt(folder: &Folder, attempt: &Attempt) -> io::Result<()> {
    let path = attempts_path(folder);
    path.parent().map(disk::create_private).transpose()?;
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // Some file systems have no locks, and an append is whole without one.
    let _ = file.lock();
    let mut last = [b'\n'];
    file.read_at(&mut last, file.metadata()?.len().saturating_sub(1))?;
    let line = serde_json::to_string(&Versioned { version: VERSION, rest: attempt })?;
    file.write_all(format!("{}{line}\n", if last == [b'\n'] { "" } else { "\n" }).as_bytes())?;
    file.sync_data()
}

/// Each line stands alone, so one that is damaged hides no other.
pub(super) fn attempts(folder: &Folder, faults: &mut Vec<String>) -> Attempts {
    let (path, mut attempts) = (attempts_path(folder), Attempts::default());
    let mut read = || {
        let (mut input, mut number) = (BufReader::new(File::open(&path)?), 0);
        while let Some(line) = text::read_line(&mut input)? {
            number += 1;
            match line.map_err(|fault| fault.to_string()).and_then(|line| parse(&line)) {
                Ok(attempt) => attempts.0.extend(attempt),
                Err(fault) => faults.push(format!("{}: line {number}: {fault}", text::path(&path))),
            }
        }
        io::Result::Ok(())
    };
    if let Some(error) = read().err().filter(|error| error.kind() != ErrorKind::NotFound) {
        faults.push(format!("{}: {error}", text::path(&path)));
    }
    attempts
}

/// `None` for a line that is blank, or that a crash cut short.
fn parse(line: &str) -> Result<Option<Attempt>, String> {
    match serde_json::from_str::<Versioned<serde_json::Value>>(line) {
        Err(error) if error.is_eof() => Ok(None),
        Ok(Versioned { version, .. }) if version > VERSION => {
            Err(format!("it is in version {version}, from a newer tictactoe"))
        }
        line => {
            line.and_then(|it| serde_json::from_value(it.rest)).map_err(|it| text::json_fault(&it))
        }
    }
}

/// The puzzles in the finished rounds of `games`, the latest first. Rounds that have not been looked
/// at are taken up for some `time`, and finished within `budget`. A missing cache only costs time.
pub(super) fn mistakes(
    folder: &Folder,
    games: &[(SavedGame, Location)],
    budget: &Budget,
    time: Duration,
    may_write: bool,
) -> Vec<Problem> {
    let path = folder.path.join(concat!("index/mistakes-", env!("CARGO_PKG_VERSION"), ".json"));
    let mut cache: HashMap<String, Vec<Problem>> = disk::read_cache(&path);
    let (mut all, mut looked_at, mut new) = (Vec::new(), 0, 0);
    let time = budget.at_most(time);
    for (game, at) in games {
        let mut rounds = None;
        for (index, round) in game.rounds.iter().enumerate().rev() {
            let is_person = |mark: Mark| round.players[mark] == Player::Human;
            let key = format!("{} {index} {}", game.id, round.at.unwrap_or(game.played));
            if !cache.contains_key(&key) && new < ENOUGH && !time.is_spent() {
                let lines = rounds.get_or_insert_with(|| finished_rounds(at));
                let found =
                    lines.get(index).and_then(|it| Problem::mistakes(it, is_person, budget));
                looked_at += usize::from(found.is_some());
                new += found.as_ref().map_or(0, Vec::len);
                cache.extend(found.map(|found| (key.clone(), found)));
            }
            all.extend(cache.get(&key).into_iter().flatten().cloned());
        }
    }
    if may_write && looked_at > 0 {
        let _ = serde_json::to_vec(&cache).map(|json| disk::replace(&path, &json));
    }
    all
}

fn finished_rounds(at: &Location) -> Vec<Line> {
    let options = ReadOptions { saved_game: Some(at.game), ..ReadOptions::default() };
    let rounds = Rounds::open(&at.path, &options).into_iter().flatten().flatten();
    rounds
        .filter(|it| it.game.finished_round().is_some())
        .map(|it| it.game.line().clone())
        .collect()
}
