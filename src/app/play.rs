//! Wiring up a game that runs here.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::args::{GameArgs, KeepingArgs, ViewArgs};
use super::front::{Front, at_terminal};
use super::{options, paths, tell, usage};
use crate::controller::{Controller, Error, Opponents};
use crate::gomocup::Engine;
use crate::model::{Game, Mark, Model, Player, Rules, Setup};
use crate::record::{self, Recorder};
use crate::share::Server;
use crate::view::MenuChoice;

/// Slow enough to follow two programs on the full screen.
const PACE: Duration = Duration::from_millis(350);

/// A game about to start, and the record that it goes on in.
struct Start {
    model: Model,
    record: Option<(PathBuf, Recorder)>,
}

pub fn run(mut game: GameArgs, keeping: &KeepingArgs, mut view: ViewArgs) -> Result<()> {
    options::apply_preset(&mut game, &mut view);
    let setup = game.new_setup()?;
    check_remote(&setup, keeping, "")?;
    check_log_file(keeping, &view)?;
    let mut front = Front::open(&view)?;
    let is_bare =
        game == GameArgs::default() && keeping.record.is_none() && keeping.share.is_none();
    let start = match (&keeping.resume, &mut front) {
        (Some(path), _) => resume(path.as_deref(), &game, keeping)?,
        (None, Front::Terminal(view)) if is_bare => {
            let can_resume = paths::store()
                .is_ok_and(|store| store.records().is_ok_and(|mut all| all.next().is_some()));
            match view.menu(setup, can_resume)? {
                MenuChoice::Play(setup) => fresh(setup, keeping),
                MenuChoice::Resume => resume(None, &game, keeping)?,
                _ => return Ok(()),
            }
        }
        (None, _) => match front.ask(setup, &game.questions())? {
            Some(setup) => fresh(setup, keeping),
            None => return Ok(()),
        },
    };

    let opponents = opponents(start.model.game().setup(), &game, front.is_full_screen())?;
    let mut controller = Controller::with_opponents(start.model, opponents);
    // Records come first, so that whatever was shown has been saved.
    let named = keeping.record.as_ref().map(|path| create_record(path).map(|r| (path.clone(), r)));
    let mut saved_in = None;
    for (path, recorder) in start.record.into_iter().chain(named.transpose()?) {
        (controller, saved_in) = (controller.view(recorder), Some(path));
    }
    if let Some(path) = &keeping.share {
        let server = Server::bind(&paths::socket(path.as_deref(), true)?);
        controller = controller.view(server.map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => anyhow!("{error}; give --share another path"),
            _ => error.into(),
        })?);
    }
    let handle = controller.handle();
    front.run(controller).map_err(|error| match (&error, handle.on().next()) {
        (Error::Opponent { .. }, Some(last)) => {
            anyhow!("{error}{}", way_back(last.game(), saved_in))
        }
        _ => error.into(),
    })
}

fn create_record(path: &Path) -> Result<Recorder> {
    Recorder::create(path).map_err(|error| match error.io_kind() {
        Some(ErrorKind::AlreadyExists) => {
            anyhow!("{error}; choose another name, or go on with it by --resume")
        }
        _ => error.into(),
    })
}

fn start_engine(path: &str, rules: Rules) -> Result<Engine> {
    Engine::start(Path::new(path), rules).map_err(|error| {
        match (error.is_about_the_board(), rules.win_length()) {
            (true, 5) => anyhow!("{error}; try --size 15 or --size 20"),
            (true, _) => anyhow!("{error}; use --win 5 with --size 5 or more, such as 15"),
            (false, _) => error.into(),
        }
    })
}

fn fresh(setup: Setup, keeping: &KeepingArgs) -> Start {
    let path = (at_terminal() && !keeping.no_save)
        .then(|| paths::store().map(|store| store.new_path()))
        .and_then(|path| {
            path.inspect_err(|error| {
                tell(&format!("warning: the game is not being saved: {error}"))
            })
            .ok()
        });
    let record = path.map(|path| (path.clone(), Recorder::at_first_move(&path)));
    Start { model: Model::new(setup), record }
}

fn resume(path: Option<&Path>, args: &GameArgs, keeping: &KeepingArgs) -> Result<Start> {
    let path = match path {
        Some(path) => path.to_owned(),
        None => {
            let latest = paths::store()?.records()?.max();
            latest.context("there is no saved game to resume; play one first")?.1
        }
    };
    let (mut model, record) = match keeping.no_save {
        true => (record::load(&path)?, None),
        false => {
            Recorder::resume(&path).map(|(model, recorder)| (model, Some((path, recorder))))?
        }
    };
    let (saved, played) = (model.game().setup().clone(), model.game().score().rounds());
    for mark in Mark::ALL {
        if let (program @ Player::Engine(_), None) = (saved.player(mark), args.player(mark)) {
            let flag = flag(mark);
            return Err(usage(format!(
                "this record seats {program} as {mark}, and a record never starts a program; \
                 add {flag} engine:PATH or {flag} computer to --resume"
            )));
        }
    }
    // A limit that has been reached would end the game again at once.
    let rounds = saved.rounds().filter(|rounds| rounds.get() > played);
    let setup = args.adjust(saved.with_rounds(rounds))?;
    check_remote(&setup, keeping, " to --resume")?;
    model.reopen(setup);
    Ok(Start { model, record })
}

fn check_remote(setup: &Setup, keeping: &KeepingArgs, to_what: &str) -> Result<()> {
    match Mark::ALL.into_iter().find(|&mark| *setup.player(mark) == Player::Remote) {
        Some(mark) if keeping.share.is_none() => Err(usage(format!(
            "{mark} is a remote seat; add --share or {} human{to_what}",
            flag(mark)
        ))),
        _ => Ok(()),
    }
}

/// Log lines would ruin a record.
fn check_log_file(keeping: &KeepingArgs, view: &ViewArgs) -> Result<()> {
    let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let mut records = keeping.resume.iter().flatten().chain(&keeping.record);
    if records.any(|record| view.log_file.as_ref().map(real) == Some(real(record))) {
        return Err(usage("--log-file is the game's record; give the log a file of its own"));
    }
    Ok(())
}

fn opponents(setup: &Setup, args: &GameArgs, is_watched: bool) -> Result<Opponents> {
    let mut opponents = Opponents::default().pace(if is_watched { PACE } else { Duration::ZERO });
    if let Some(think) = args.think {
        opponents = opponents.think(Duration::from_millis(think));
    }
    if let Some(seed) = args.seed {
        opponents = opponents.seed(seed);
    }
    for mark in Mark::ALL {
        // From the options and not from the setup, which can come from a file.
        if let Some(Player::Engine(path)) = args.player(mark) {
            opponents = opponents.seat(mark, start_engine(path, setup.rules())?);
        }
    }
    Ok(opponents)
}

/// How to go on with a game that an engine broke off.
fn way_back(game: &Game, saved_in: Option<PathBuf>) -> String {
    let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
    match saved_in.filter(|path| path.exists()) {
        Some(path) => format!(
            "\nThe game is saved. Go on with: tictactoe --resume {} {} WHO",
            path.display(),
            flag(game.board().to_move())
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
