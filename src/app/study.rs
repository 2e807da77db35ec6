//! Wiring up a study: `study`, and `analyze` and `explore` where they have a board to show.

use std::path::Path;

use anyhow::Result;

use super::args::{AnalyzeArgs, ExploreArgs, StudyArgs};
use super::frontend::Launcher;
use super::messages::usage;
use super::{files, tools};
use crate::controller::{Controller, Ending, study_of};
use crate::model::{Notation, Rules};
use crate::options::Options;
use crate::protocol::{Command, Role};
use crate::study::{Study, StudyAction, Tree};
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

pub fn explore(args: &ExploreArgs, launcher: Launcher<'_>) -> Result<Ending> {
    let notation = launcher.notation;
    let frontend = launcher.open(&args.view, Role::Study, &[])?;
    let game = tools::explore::position(args, notation)?.game;
    let controller = Controller::from(study_of(Study::of(&game), game.setup(), false));
    controller.handle().send(Command::Study(StudyAction::Explore { paths: args.paths.clone() }));
    frontend.visit(controller, &Options::default())
}

/// A file's study opens after that many `moves` of its main line, and then any that are typed.
/// With neither, a saved one opens where it was left.
pub fn open(
    args: &AnalyzeArgs,
    record: Option<&Path>,
    moves: usize,
    launcher: Launcher<'_>,
) -> Result<Ending> {
    let (position, source, notation) = (&args.position, &args.position.source, launcher.notation);
    let mut frontend =
        launcher.open(&args.view, Role::Study, &[&source.from, &record.map(Into::into)])?;
    let mut remark = None;
    let (study, game) = match &source.from {
        Some(path) => {
            let round = files::last_round(path, source, &position.options(notation))?;
            if source.game.is_none() && round.number() > 1 {
                let (path, number) = (text::path(path), round.number());
                remark = Some(format!("this is game {number} of {path}; --game opens another"));
            }
            let mut study = round.study();
            let is_untold = moves == 0 && source.moves.is_empty() && position.cells.is_empty();
            if !is_untold || study.node() == Tree::ROOT {
                study.seek(moves.min(round.game().moves().len()));
            }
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
    let store = &mut frontend.store;
    let own = id.filter(|id| store.is_study(id) && !args.view.no_save);
    if let Some(path) = record {
        store.keep_study(path, Some(&study.tree)).map_err(|it| files::not_created(path, &it))?;
    } else if let Some(id) = own {
        store.keep_study(&store.find(id)?.path, None)?;
    }
    let controller =
        Controller::from(study_of(study, game.setup(), record.is_some() || own.is_some()));
    if let Some(remark) = remark {
        controller.handle().send(Command::Warn(remark));
    }
    let think = position.time.and_then(|time| time.as_millis().try_into().ok());
    let options = Options { threads: Some(position.threads), think, ..Options::default() };
    frontend.with_terminal(|view| view.lines(args.lines)).visit(controller, &options)
}
