//! Wiring up a view on something other than a game of our own: a file, a host or puzzles.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::args::{FileArgs, PuzzleArgs, ViewArgs};
use super::frontend::Launcher;
use super::messages::usage;
use super::{paths, start, tools, trace};
use crate::controller::{Ending, Source, puzzles_from};
use crate::model::Mark;
use crate::options::Options;
use crate::protocol::Role;
use crate::{label, record, share};

pub fn replay(file: &FileArgs, view: &ViewArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let notation = launcher.notation;
    let frontend = launcher.open(view, Role::Replay, &[&file.file])?;
    let (path, reading) = file.locate(notation)?;
    let open = if frontend.is_live { record::browse } else { record::replay };
    frontend.visit(open(&path, reading)?, &Options::default())
}

pub fn watch(path: Option<&Path>, view: &ViewArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let frontend = launcher.open(view, Role::Watcher, &[])?;
    let host = share::watch(&paths::socket(path, false)?);
    frontend.visit(host.map_err(|error| advise(error, ""))?, &Options::default())
}

pub fn join(
    path: Option<&Path>,
    name: Option<&str>,
    view: &ViewArgs,
    launcher: Launcher<'_>,
) -> Result<Ending> {
    // Which seat it will be makes no difference to the log.
    let frontend = launcher.open(view, Role::Guest(Mark::X), &[])?;
    let socket = paths::socket(path, false)?;
    name.map(label::name).transpose().map_err(|fault| usage(format!("--name: {fault}")))?;
    let host = share::join(&socket, name);
    frontend.visit(host.map_err(|error| advise(error, " --x remote"))?, &Options::default())
}

pub fn puzzles(args: &PuzzleArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let options = Options { notation: launcher.notation, ..tools::puzzles::options(args) };
    let frontend = launcher.open(&args.view, Role::Puzzle, &[&args.from])?;
    trace::begin(options.seed, Some([vec!["puzzle".into()], trace::words(&options)].concat()));
    let source = match tools::puzzles::collection(args)? {
        Some(problems) => Source::Problems(problems),
        None if args.mistakes => Source::Mistakes,
        None => Source::SelfPlay,
    };
    let given = Options { seed: args.seed, ..options.clone() }.for_puzzles();
    let puzzles = puzzles_from(&Options { seed: options.seed, ..given }, source);
    let puzzles = puzzles.map_err(|error| start::refusal(&error, &options))?;
    frontend.visit(puzzles.into(), &options)
}

fn advise(error: io::Error, seat: &str) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound => anyhow!("{error}; start one with: tictactoe --share{seat}"),
        ErrorKind::ResourceBusy => anyhow!("{error}; you can still follow with: tictactoe watch"),
        ErrorKind::Unsupported => anyhow!("{error}; the host gives one with --x remote"),
        _ => error.into(),
    }
}
