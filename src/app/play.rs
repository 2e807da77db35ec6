//! Wiring up a game that runs here.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::args::{GameArgs, SaveArgs, ViewArgs, ViewKind};
use super::frontend::{ChosenView, Frontend, Launcher};
use super::messages::usage;
use super::start::{self, Start};
use super::{files, paths, trace};
use crate::controller::{Controller, Ending, Error, Opponents, setup_to_resume};
use crate::gomocup::Engine;
use crate::model::{Game, Mark, Model, Notation, Player, Rules, Setup};
use crate::options::{Options, Preset};
use crate::protocol::Role;
use crate::record::{LastFile, Recorder, Saving, Store};
use crate::share::Server;
use crate::text;

/// Slow enough to follow two programs on the full screen.
const PACE: Duration = Duration::from_millis(350);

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
    // A game keeps the gomoku notation itself, and the next game may have another.
    launcher.notation =
        launcher.notation.or(options.with_preset().notation.filter(|&n| n != Notation::Gomoku));
    let given = saving.resume.as_ref().and_then(Option::as_deref).map(files::resolve);
    if let Some(id) = saving
        .resume
        .iter()
        .flatten()
        .filter_map(|it| it.to_str())
        .find(|id| paths::store().is_ok_and(|it| it.is_study(id)))
    {
        return Err(usage(format!("that is a study; go on with: tictactoe study {id}")));
    }
    let (record, game) = given.map_or((None, None), |(path, game)| (Some(path), game));
    if saving.resume == Some(None) && args.source.game.is_some() {
        return Err(usage("--game picks a game of a record; give --resume its path"));
    }
    let mut frontend =
        launcher.open(&view, Role::Host, &[&record, &saving.record, &args.source.from])?;

    if let (ChosenView::Plain(view), Some(Preset::Rounds)) = (&mut frontend.view, options.preset) {
        **view = std::mem::take(&mut **view).quick_keys();
    }

    if let Some(preset) = options.preset {
        frontend = frontend.with_terminal(|view| view.preset(preset));
    }

    let mut store = store(&frontend, saving)?;
    let model = if saving.resume.is_some() {
        let model = resume(&mut store, record.as_deref(), args.source.game.or(game), &options)?;
        let Options { think, seed, threads, .. } = options;
        log_start(&Options { think, seed, threads, ..trace::options_of(model.game()) }, args);
        check_remote(model.game().setup(), saving, &view)?;
        model
    } else {
        log_start(&options, args);
        let game = Start::new(&options, &args.source, &[])?.open_game()?;
        check_remote(game.setup(), saving, &view)?;
        game.into()
    };
    let is_bare = saving.resume.is_none() && saving.record.is_none() && saving.share.is_none();
    if is_bare && *args == GameArgs::default() {
        frontend = frontend.with_terminal(|view| view.on_home(!store.is_empty()));
    }

    let opponents = seat_engines(opponents(&options, &frontend), args, model.rules())?;
    // Last, since a signal during an engine's start would leave an empty file.
    if let Some(path) = &saving.record {
        store.record(create_record(path)?);
    }
    let saved_in = store.last_file();
    let mut controller = Controller::with_opponents(model, opponents).archive(store);
    if let Some(given) = &saving.share {
        controller = controller.view(share(given.as_deref())?);
        frontend =
            frontend.with_terminal(|view| given.iter().fold(view, |view, at| view.shared_at(at)));
    }
    let handle = controller.handle();
    frontend.run(controller).map_err(|error| match (&error, handle.on().next()) {
        (Error::Opponent { .. }, Some(last)) => {
            anyhow!("{error}{}", how_to_resume(last.game(), &saved_in))
        }
        _ => error.into(),
    })
}

/// Small enough to type, and for any reader of JSON to keep exactly.
pub fn new_seed() -> Option<u64> {
    Some(fastrand::u32(..).into())
}

/// Where the games of this run are saved.
pub fn store(frontend: &Frontend, saving: &SaveArgs) -> Result<Store> {
    let which = Saving::of(frontend.no_save, frontend.has_person());
    let store = match paths::store() {
        Ok(store) => store,
        Err(fault) if saving.resume == Some(None) => return Err(fault),
        Err(fault) => Store::without_folder(&fault.to_string()),
    };
    Ok(store.saving(which))
}

pub fn opponents(options: &Options, frontend: &Frontend) -> Opponents {
    let mut opponents =
        Opponents::default().pace(if frontend.is_live() { PACE } else { Duration::ZERO });
    opponents.adjust(options);
    opponents
}

fn create_record(path: &Path) -> Result<Recorder> {
    Recorder::create(path).map_err(|error| match error.io_kind() {
        Some(ErrorKind::AlreadyExists) => {
            anyhow!("{error}; choose another name, or go on with it by --resume")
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

/// Logs the command line that starts this game again.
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
    for (mark, player) in Mark::ALL.into_iter().zip([&args.options.o, &args.options.x]) {
        if let Some(Player::Engine(path)) = player {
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

/// How to go on with a game that an engine broke off.
fn how_to_resume(game: &Game, saved_in: &LastFile) -> String {
    let name = |&cell| game.setup().notation().name(cell, game.rules());
    let moves: Vec<String> = game.moves().iter().map(name).collect();
    match saved_in.get().filter(|path: &PathBuf| path.exists()) {
        Some(path) => format!(
            "\nThe game is saved. Go on with: tictactoe --resume {} {} WHO",
            text::path(&path),
            flag(game.turn().mark)
        ),
        None if moves.is_empty() => String::new(),
        None => format!("\nThe moves so far: {}", moves.join(" ")),
    }
}

fn flag(mark: Mark) -> &'static str {
    match mark {
        Mark::O => "--o",
        Mark::X => "--x",
    }
}
