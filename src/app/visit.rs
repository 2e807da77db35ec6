//! Wiring up a view on something other than a game of our own: a file, a host, a position to
//! study or puzzles.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::args::{AnalyzeArgs, FileArgs, KeepingArgs, PuzzleArgs, ViewArgs};
use super::front::{Front, Stage};
use super::{paths, play, start, tools, trace, usage};
use crate::controller::{Controller, Ending, Options};
use crate::model::{Mark, Role, Setup};
use crate::{record, share};

pub fn replay(file: &FileArgs, view: &ViewArgs, stage: Stage<'_>) -> Result<Ending> {
    let reading = file.reading(stage.notation);
    let front = stage.open(view, Role::Replay, &[&file.file])?;
    trace::begin(None, None);
    let open = if front.is_live() { record::browse_with } else { record::replay_with };
    let replay = open(&file.path()?, &reading)?;
    run_and_host(front, replay, &Options::default())
}

pub fn watch(path: Option<&Path>, view: &ViewArgs, stage: Stage<'_>) -> Result<Ending> {
    let front = stage.open(view, Role::Watcher, &[])?;
    trace::begin(None, None);
    let host = share::watch(&paths::socket(path, false)?);
    Ok(front.run(host.map_err(|error| advise(error, ""))?)?)
}

pub fn join(
    path: Option<&Path>,
    name: Option<&str>,
    view: &ViewArgs,
    stage: Stage<'_>,
) -> Result<Ending> {
    // Which seat it will be makes no difference to the log.
    let front = stage.open(view, Role::Guest(Mark::X), &[])?;
    trace::begin(None, None);
    let socket = paths::socket(path, false)?;
    let named = name.map(|name| Setup::default().with_name(name)).transpose();
    named.map_err(|fault| usage(format!("--name: {fault}")))?;
    let host = share::join_as(&socket, name);
    Ok(front.run(host.map_err(|error| advise(error, " --x remote"))?)?)
}

pub fn analysis_board(args: &AnalyzeArgs, stage: Stage<'_>) -> Result<Ending> {
    let notation = stage.notation;
    let front = stage.open(&args.view, Role::Host, &[&args.position.start.from])?;
    trace::begin(None, None);
    let model = tools::position::to_analyze(&args.position, notation)?.played()?;
    let options = Options { threads: Some(args.position.threads), ..Options::default() };
    run_and_host(
        front.with_terminal(|view| view.on_analysis(args.lines)),
        Controller::new(model),
        &options,
    )
}

pub fn puzzles(args: &PuzzleArgs, stage: Stage<'_>) -> Result<Ending> {
    let options = Options { notation: stage.notation, ..tools::puzzles::options(args) };
    let front = stage.open(&args.view, Role::Puzzle, &[])?;
    trace::begin(options.seed, Some([vec!["puzzle".into()], trace::words(&options)].concat()));
    let puzzles =
        Controller::puzzles(&options).map_err(|error| start::refusal(&error, &options))?;
    run_and_host(front, puzzles, &options)
}

/// Runs `controller`, from which the person can go on to games that are saved as any other.
fn run_and_host(front: Front, controller: Controller, options: &Options) -> Result<Ending> {
    let store = play::store(&front, &KeepingArgs::default())?;
    let options = Options { seed: options.seed.or_else(play::new_seed), ..options.clone() };
    let controller = controller.opponents(play::opponents(&options, &front)).archive(store);
    Ok(front.run(controller)?)
}

fn advise(error: io::Error, seat: &str) -> anyhow::Error {
    match error.kind() {
        ErrorKind::NotFound => anyhow!("{error}; start one with: tictactoe --share{seat}"),
        ErrorKind::ResourceBusy => anyhow!("{error}; you can still follow with: tictactoe watch"),
        ErrorKind::Unsupported => anyhow!("{error}; the host gives one with --x remote"),
        _ => error.into(),
    }
}
