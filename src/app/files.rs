//! Finding and reading the file that a command names.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::error::ContextKind;
use clap::{Parser, Subcommand};

use super::args::{Cli, FileArgs, SourceArgs, Tool};
use super::messages::{passing_over, tell, warn};
use super::paths;
use crate::model::Notation;
use crate::options::Options;
use crate::record::{Error, Location, ReadOptions, Round, Rounds};
use crate::text;

impl FileArgs {
    /// The file that was named, or else that of the latest saved game, and how to read it.
    pub fn locate(&self, notation: Option<Notation>) -> Result<(PathBuf, ReadOptions)> {
        let (path, saved_game) = match &self.file {
            Some(given) => resolve(given),
            None => {
                let latest = passing_over(|faults| anyhow::Ok(paths::store()?.latest(faults)?))?;
                let latest =
                    latest.context("there is no saved game; play one first, or name a file")?;
                (latest.path, Some(latest.game))
            }
        };
        let FileArgs { game, rule, size, win, charset, .. } = *self;
        Ok((path, ReadOptions { game, saved_game, rule, size, win, notation, charset }))
    }
}

/// Reads the command line, in which `tictactoe FILE` is short for `tictactoe replay FILE`.
pub fn parse_command_line(mut args: Vec<OsString>) -> Result<Cli, clap::Error> {
    Cli::try_parse_from(&args).or_else(|error| {
        let word = error.get(ContextKind::InvalidSubcommand).or(error.get(ContextKind::InvalidArg));
        // Any other word is more likely a mistyped command, for which clap has advice.
        let is_file = |word: String| {
            !word.starts_with('-')
                && (word.contains(['.', '/']) || resolve(word.as_ref()).0.exists())
        };
        let has_command =
            args.get(1).is_some_and(|word| Tool::has_subcommand(&word.to_string_lossy()));
        if has_command || !word.map(ToString::to_string).is_some_and(is_file) {
            return Err(error);
        }
        args.insert(1, "replay".into());
        Cli::try_parse_from(args)
    })
}

/// `given` or, if it is no file but an id from `history`, that game's record and its number there.
pub fn resolve(given: &Path) -> (PathBuf, Option<u64>) {
    let id = given.to_str().filter(|_| !given.exists());
    let saved = id.and_then(|id| paths::store().ok()?.find(id).ok());
    saved.map_or((given.to_owned(), None), |Location { path, game }| (path, Some(game)))
}

/// The rounds of a file. A bad game among good ones is only a warning.
pub fn rounds(
    path: &Path,
    reading: &ReadOptions,
) -> Result<impl Iterator<Item = Result<Round, Error>>> {
    Ok(Rounds::open(path, reading)?.passing_over(|fault| warn(&fault.to_string())))
}

/// The round of the file `given` that `source` picks, or else its last.
pub fn last_round(given: &Path, source: &SourceArgs, options: &Options) -> Result<Round> {
    let (path, saved_game) = resolve(given);
    let Options { rule, size, win, notation, .. } = options.with_preset();
    let SourceArgs { game, charset, .. } = *source;
    let reading = ReadOptions { game, saved_game, rule, size, win, notation, charset };
    let last = rounds(&path, &reading)?.last().transpose()?;
    last.context("the file holds no game").inspect(tell_remarks)
}

/// Writes SGF to standard output, or to the new file `output`, which stays only if all goes well.
pub fn export(file: &FileArgs, output: Option<&Path>, notation: Option<Notation>) -> Result<()> {
    let (path, reading) = file.locate(notation)?;
    let write = |out: &mut dyn Write| {
        rounds(&path, &reading)?.try_for_each(|round| {
            anyhow::Ok(out.write_all(round.inspect(tell_remarks)?.to_sgf().as_bytes())?)
        })
    };
    let Some(output) = output else { return write(&mut io::stdout()) };
    let mut new = File::create_new(output).map_err(|error| not_created(output, &error))?;
    write(&mut new).inspect_err(|_| _ = fs::remove_file(output))
}

pub fn not_created(path: &Path, error: &io::Error) -> anyhow::Error {
    match error.kind() {
        ErrorKind::AlreadyExists => {
            anyhow!("{}: the file exists; choose another name", text::path(path))
        }
        _ => anyhow!("{}: {error}", text::path(path)),
    }
}

/// Puts a round's remarks on standard error, beside output that is meant for a program.
pub fn tell_remarks(round: &Round) {
    round.remarks().for_each(|remark| tell(&format!("game {}: {remark}", round.number())));
}
