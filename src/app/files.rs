//! Finding and reading the file that a command names, with the flag that would cure a fault.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};

use super::args::FileArgs;
use super::{paths, tell, warn};
use crate::model::Notation;
use crate::record::{self, Cure, ReadOptions, Round, Rounds};

impl FileArgs {
    /// The file that was named, or else the latest saved game that can be read.
    pub fn path(&self) -> Result<PathBuf> {
        if let Some(given) = &self.file {
            return Ok(resolve(given));
        }
        let is_sound = |path: &PathBuf| {
            record::load(path).inspect_err(|fault| warn(&format!("passed over {fault}"))).is_ok()
        };
        let latest = paths::store()?.records()?.into_iter().find(is_sound);
        latest.context("there is no saved game; play one first, or name a file")
    }

    pub fn reading(&self, notation: Option<Notation>) -> ReadOptions {
        let reading = ReadOptions::default().with_game(self.game).with_rule(self.rule);
        reading.with_size(self.size).with_win(self.win).with_notation(notation)
    }
}

/// The record of a saved game, if `given` is no file but an id from `history`.
pub fn resolve(given: &Path) -> PathBuf {
    let id = given.to_str().filter(|_| !given.exists());
    id.and_then(|id| paths::store().ok()?.find(id).ok()).unwrap_or_else(|| given.to_owned())
}

/// Calls `each` with every round. A bad game among good ones is only a warning.
pub fn each_round(
    path: &Path,
    reading: &ReadOptions,
    mut each: impl FnMut(Round) -> Result<()>,
) -> Result<()> {
    for round in Rounds::open_with(path, reading).map_err(advise)? {
        match round {
            Ok(round) => each(round)?,
            Err(fault) if fault.is_fatal() => return Err(advise(fault)),
            Err(fault) => warn(&advise(fault).to_string()),
        }
    }
    Ok(())
}

pub fn last_round(path: &Path, reading: &ReadOptions) -> Result<Round> {
    let mut last = None;
    each_round(&resolve(path), reading, |round| {
        last = Some(round);
        Ok(())
    })?;
    last.context("the file holds no game").inspect(tell_remarks)
}

pub fn export(file: &FileArgs, notation: Option<Notation>) -> Result<()> {
    each_round(&file.path()?, &file.reading(notation), |round| {
        tell_remarks(&round);
        Ok(io::stdout().write_all(round.to_sgf().as_bytes())?)
    })
}

/// Puts a round's remarks on standard error, beside output that is meant for a program.
pub fn tell_remarks(round: &Round) {
    round.remarks().for_each(|remark| tell(&format!("game {}: {remark}", round.number())));
}

pub fn advise(fault: record::Error) -> anyhow::Error {
    match fault.cure() {
        Some(Cure::Size) => anyhow!("{fault}; give the board's size with --size"),
        Some(Cure::Notation) => anyhow!("{fault}; say how its cells are written with --notation"),
        None => fault.into(),
    }
}
