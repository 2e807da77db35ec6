//! Wiring up a view on something other than a game of our own: a file, a host or puzzles.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::args::{FileArgs, PuzzleArgs, SaveArgs, ViewArgs};
use super::frontend::{Frontend, Launcher};
use super::messages::usage;
use super::{paths, play, start, tools, trace};
use crate::controller::{Controller, Ending, Source, puzzles_from};
use crate::model::{Mark, Setup};
use crate::options::Options;
use crate::protocol::Role;
use crate::record::Store;
use crate::{record, share};

pub fn replay(file: &FileArgs, view: &ViewArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let notation = launcher.notation;
    let frontend = launcher.open(view, Role::Replay, &[&file.file])?;
    trace::begin(None, None);
    let (path, reading) = file.locate(notation)?;
    let open = if frontend.is_live() { record::browse } else { record::replay };
    let replay = open(&path, reading)?;
    run_and_host(frontend, replay, &Options::default())
}

pub fn watch(path: Option<&Path>, view: &ViewArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let frontend = launcher.open(view, Role::Watcher, &[])?;
    trace::begin(None, None);
    let host = share::watch(&paths::socket(path, false)?);
    run_and_host(frontend, host.map_err(|error| advise(error, ""))?, &Options::default())
}

pub fn join(
    path: Option<&Path>,
    name: Option<&str>,
    view: &ViewArgs,
    launcher: Launcher<'_>,
) -> Result<Ending> {
    // Which seat it will be makes no difference to the log.
    let frontend = launcher.open(view, Role::Guest(Mark::X), &[])?;
    trace::begin(None, None);
    let socket = paths::socket(path, false)?;
    let named = name.map(|name| Setup::default().with_name(name)).transpose();
    named.map_err(|fault| usage(format!("--name: {fault}")))?;
    let host = share::join(&socket, name);
    run_and_host(frontend, host.map_err(|error| advise(error, " --x remote"))?, &Options::default())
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
    run_and_host(frontend, puzzles.into(), &options)
}

/// Runs `controller`, from which the person can go on to games that are saved as any other.
fn run_and_host(frontend: Frontend, controller: Controller, options: &Options) -> Result<Ending> {
    let store = play::store(&frontend, &SaveArgs::default())?;
    run_with_store(frontend, controller, options, store)
}

pub fn run_with_store(
    frontend: Frontend,
    controller: Controller,
    options: &Options,
    store: Store,
) -> Result<Ending> {
    let options = Options { seed: options.seed.or_else(play::new_seed), ..options.clone() };
    let controller = controller.opponents(play::opponents(&options, &frontend)).archive(store);
    Ok(frontend.run(controller)?)
}

fn advise(error: io::Error, seat: &str) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound => anyhow!("{error}; start one with: tictactoe --share{seat}"),
        ErrorKind::ResourceBusy => anyhow!("{error}; you can still follow with: tictactoe watch"),
        ErrorKind::Unsupported => anyhow!("{error}; the host gives one with --x remote"),
        _ => error.into(),
    }
}
