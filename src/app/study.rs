//! Wiring up a study: `study`, and `analyze` and `explore` where they have a board to show.

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Result, anyhow};

use super::args::{AnalyzeArgs, ExploreArgs, SaveArgs, StudyArgs};
use super::frontend::Launcher;
use super::messages::usage;
use super::{files, play, tools, trace, visit};
use crate::controller::{Controller, Ending, study_of};
use crate::model::{Notation, Rules};
use crate::options::Options;
use crate::protocol::{Command, Role};
use crate::record::ReadOptions;
use crate::study::{Study, StudyAction};
use crate::text;
use crate::words::Style;

pub fn study(mut args: StudyArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let position = &mut args.analyze.position;
    let largest = Rules::new(*Rules::SIZES.end(), 5)?;
    let is_file = |word: &String| {
        Notation::Any.parse_list(word, largest).is_err() || files::resolve(word.as_ref()).0.exists()
    };
    if position.source.from.is_none() && position.cells.first().is_some_and(is_file) {
        position.source.from = Some(position.cells.remove(0).into());
    }
    if position.json {
        return Err(usage("a study has no one answer to print; for JSON, give --view json"));
    }
    open(&args.analyze, args.record.as_deref(), 0, launcher)
}

pub fn analyze(args: &AnalyzeArgs, launcher: Launcher<'_>) -> Result<Ending> {
    open(args, None, usize::MAX, launcher)
}

pub fn explore(args: &ExploreArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let notation = launcher.notation;
    let frontend = launcher.open(&args.view, Role::Study, &[])?;
    trace::begin(None, None);
    let game = tools::explore::position(args, notation)?.game;
    let controller = Controller::from(study_of(Study::of(&game), game.setup(), false));
    controller.handle().send(Command::Study(StudyAction::Explore { paths: args.paths.clone() }));
    let store = play::store(&frontend, &SaveArgs::default())?;
    visit::run_with_store(frontend, controller, &Options::default(), store)
}

/// A file's study opens after that many `moves` of its main line, and then any that are typed.
fn open(
    args: &AnalyzeArgs,
    record: Option<&Path>,
    moves: usize,
    launcher: Launcher<'_>,
) -> Result<Ending> {
    let (position, source, notation) = (&args.position, &args.position.source, launcher.notation);
    let frontend =
        launcher.open(&args.view, Role::Study, &[&source.from, &record.map(Into::into)])?;
    trace::begin(None, None);
    let mut store = play::store(&frontend, &SaveArgs::default())?;
    let (study, game) = match &source.from {
        Some(path) => {
            let Options { rule, size, win, .. } = position.board.0.with_preset();
            let (game, charset) = (source.game, source.charset);
            let options =
                ReadOptions { game, saved_game: None, rule, size, win, notation, charset };
            let round = files::last_round(path, options)?;
            let mut study = round.study();
            study.seek(moves.min(round.game().moves().len()));
            let names = Style::PLAIN.with_notation(notation).names(round.game());
            for list in source.moves.iter().chain(&position.cells) {
                study.play_list(list, names).map_err(usage)?;
            }
            (study, round.game().clone())
        }
        None => {
            let game = tools::position::to_analyze(position, notation)?.game;
            (Study::of(&game), game)
        }
    };
    let id = source.from.as_deref().filter(|path| !path.exists()).and_then(Path::to_str);
    let own = id
        .filter(|id| store.is_study(id) && !frontend.no_save)
        .map(|id| store.find(id))
        .transpose()?;
    match (record, &own) {
        (Some(path), _) => {
            store.keep_study(path, Some(&study.tree)).map_err(|error| match error.kind() {
                ErrorKind::AlreadyExists => {
                    anyhow!("{}: the file exists; choose another name", text::path(path))
                }
                _ => anyhow!("{}: {error}", text::path(path)),
            })?
        }
        (None, Some(at)) => store.keep_study(&at.path, None)?,
        (None, None) => {}
    }
    let launch = study_of(study, game.setup(), record.is_some() || own.is_some());
    let think = position.time.and_then(|time| time.as_millis().try_into().ok());
    let options = Options { threads: Some(position.threads), think, ..Options::default() };
    visit::run_with_store(
        frontend.with_terminal(|view| view.lines(args.lines)),
        launch.into(),
        &options,
        store,
    )
}
