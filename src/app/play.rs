//! Wiring up a game that runs here.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::args::{GameArgs, SaveArgs, ViewArgs, ViewKind};
use super::frontend::{Launcher, new_seed};
use super::messages::usage;
use super::start::{self, Start};
use super::{files, paths, trace};
use crate::controller::{Controller, Ending, Error, Opponents, setup_to_resume};
use crate::gomocup::Engine;
use crate::model::{Game, Mark, Model, Notation, Player, Rules, Setup};
use crate::options::{Options, Preset};
use crate::protocol::Role;
use crate::record::{Recorder, Store};
use crate::share::Server;
use crate::words::Style;
use crate::{lock, text};

pub fn run(
    args: &GameArgs,
    saving: &SaveArgs,
    mut view: ViewArgs,
    mut launcher: Launcher<'_>,
) -> Result<Ending> {
    let (seed, notation) = (args.options.seed.or_else(new_seed), launcher.notation);
    let options = Options { seed, notation, ..args.options.clone() };
    if matches!(options.preset, Some(Preset::RumVodka | Preset::Rounds)) {
        view.view.get_or_insert(ViewKind::Plain);
    }
    view.quick_keys = options.preset == Some(Preset::Rounds);
    // A game keeps the gomoku notation itself, and the next game may have another.
    launcher.notation =
        launcher.notation.or(options.with_preset().notation.filter(|&n| n != Notation::Gomoku));
    let given = saving.resume.as_ref().and_then(Option::as_deref);
    let (record, game) = given.map(files::resolve).unzip();
    if saving.resume == Some(None) && args.source.game.is_some() {
        return Err(usage("--game picks a game of a record; give --resume its path"));
    }
    let mut frontend =
        launcher.open(&view, Role::Host, &[&record, &saving.record, &args.source.from])?;
    if let Some(id) = given.and_then(Path::to_str).filter(|id| frontend.store.is_study(id)) {
        return Err(usage(format!("that is a study; go on with: tictactoe study {id}")));
    }
    if let Some(preset) = options.preset {
        frontend = frontend.with_terminal(|view| view.preset(preset));
    }

    let model = if saving.resume.is_some() {
        let game = args.source.game.or(game.flatten());
        let model = resume(&mut frontend.store, record.as_deref(), game, &options)?;
        let Options { think, seed, threads, .. } = options;
        log_start(&Options { think, seed, threads, ..trace::options_of(model.game()) }, args);
        model
    } else {
        log_start(&options, args);
        Start::new(&options, &args.source, &[])?.open_game()?.into()
    };
    check_remote(model.game().setup(), saving, &view)?;
    let is_bare = saving.resume.is_none() && saving.record.is_none() && saving.share.is_none();
    if is_bare && *args == GameArgs::default() {
        let has_games = !frontend.store.is_empty();
        frontend = frontend.with_terminal(|view| view.on_home(has_games));
    }

    let opponents = seat_engines(frontend.opponents(&options), args, model.rules())?;
    // Last, since a signal during an engine's start would leave an empty file.
    if let Some(path) = &saving.record {
        frontend.store.record(Recorder::create(path)?);
    }
    let saved_in = frontend.store.last_file.clone();
    let mut controller = Controller::with_opponents(model, opponents);
    if let Some(given) = &saving.share {
        controller = controller.view(share(given.as_deref())?);
        frontend = frontend.with_terminal(|view| view.shared_at(given.as_deref()));
    }
    let handle = controller.handle();
    frontend.run(controller).map_err(|error| match (&error, handle.on().next()) {
        (Error::Opponent { .. }, Some(last)) => {
            anyhow!("{error}{}", how_to_resume(last.game(), lock(&saved_in).take()))
        }
        _ => error.into(),
    })
}

fn resume(
    store: &mut Store,
    path: Option<&Path>,
    game: Option<u64>,
    options: &Options,
) -> Result<Model> {
    let mut model = match path {
        Some(path) => store.resume_file(path, game)?,
        None => store.resume_latest()?,
    };
    let saved = setup_to_resume(model.game());
    for mark in Mark::ALL {
        if let (program @ Player::Engine(_), None) = (saved.player(mark), options.player(mark)) {
            let flag = flag(mark);
            return Err(usage(format!(
                "this record seats {program} as {mark}, and a record never starts a program; \
                 add {flag} engine:PATH or {flag} computer to --resume"
            )));
        }
    }
    model.load(model.game().reopened(start::apply(options, saved)?));
    Ok(model)
}

fn log_start(options: &Options, args: &GameArgs) {
    let mut words = trace::words(options);
    let source = &args.source;
    words.extend(source.from.iter().map(|path| format!("--from={}", path.display())));
    words.extend(source.game.map(|number| format!("--game={number}")));
    words.extend(source.charset.map(|charset| format!("--charset={}", charset.name())));
    words.extend(source.moves.iter().map(|list| format!("--moves={list}")));
    words.extend(args.engine_arg.iter().map(|arg| format!("--engine-arg={}", arg.display())));
    trace::begin(options.seed, Some(words));
}

fn check_remote(setup: &Setup, saving: &SaveArgs, view: &ViewArgs) -> Result<()> {
    match Mark::ALL.into_iter().find(|&mark| *setup.player(mark) == Player::Remote) {
        Some(mark) if saving.share.is_none() && !view.invites() => {
            let to_what = if saving.resume.is_some() { " to --resume" } else { "" };
            let or_link = if cfg!(feature = "web") { "; for a browser, add --invite" } else { "" };
            Err(usage(format!(
                "{mark} is a remote seat; add --share or {} human{to_what}{or_link}",
                flag(mark)
            )))
        }
        _ => Ok(()),
    }
}

/// From the options and never from the setup, which can come from a file.
fn seat_engines(mut opponents: Opponents, args: &GameArgs, rules: Rules) -> Result<Opponents> {
    let mut has_engine = false;
    for mark in Mark::ALL {
        if let Some(Player::Engine(path)) = args.options.player(mark) {
            opponents = opponents.seat(mark, start_engine(path, &args.engine_arg, rules)?);
            has_engine = true;
        }
    }
    if !has_engine && !args.engine_arg.is_empty() {
        return Err(usage("--engine-arg has no engine to go to; add --x engine:PATH"));
    }
    Ok(opponents)
}

fn start_engine(path: &str, arguments: &[OsString], rules: Rules) -> Result<Engine> {
    Engine::start(Path::new(path), arguments, rules).map_err(|error| {
        match (error.is_about_the_board(), rules.win_length()) {
            (true, 5) => anyhow!("{error}; try --size 15 or --size 20"),
            (true, _) => anyhow!("{error}; use --win 5 with --size 5 or more, such as 15"),
            (false, _) => error.into(),
        }
    })
}

fn share(given: Option<&Path>) -> Result<Server> {
    Server::bind(&paths::socket(given, true)?).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => anyhow!("{error}; give --share another path"),
        _ => error.into(),
    })
}

fn how_to_resume(game: &Game, saved_in: Option<PathBuf>) -> String {
    let moves = Style::PLAIN.names(game).cells(game.moves());
    match saved_in.filter(|path| path.exists()) {
        Some(path) => format!(
            "\nThe game is saved. Go on with: tictactoe --resume {} {} WHO",
            text::path(&path),
            flag(game.turn().mark)
        ),
        None if moves.is_empty() => String::new(),
        None => format!("\nThe moves so far: {moves}"),
    }
}

fn flag(mark: Mark) -> &'static str {
    if mark == Mark::O { "--o" } else { "--x" }
}
