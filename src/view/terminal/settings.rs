//! Home's choices, and the file that remembers them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::legend::LARGE;
use super::scene::Ui;
use crate::controller::Options;
use crate::model::{Level, Mark, Notation, Player, Rule, Rung, Setup, Win};
use crate::{disk, text};

/// No settings file of ours comes near this many bytes.
const LARGEST: u64 = 64 * 1024;
const FIRST_RUNG: u8 = 3;

#[derive(Debug, Default)]
pub struct Memory {
    pub path: Option<PathBuf>,
    pub settings: Settings,
    is_read: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// What Enter plays.
    pub last: Options,
    /// For tic-tac-toe, gomoku and renju.
    pub opponents: [Player; 3],
    pub custom: Custom,
}

/// What the form of a custom game holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Custom {
    pub opponent: Player,
    pub size: usize,
    pub win: Win,
    pub rule: Rule,
    pub first: Mark,
    pub best_of: Option<NonZeroU64>,
    pub names: [String; 2],
    pub tokens: [String; 2],
}

/// A second person, and then the ladder.
pub fn opponents() -> Vec<Player> {
    [Player::Human].into_iter().chain((1..).map_while(Rung::new).map(Player::Ladder)).collect()
}

/// [`opponents`], and the computer's named levels.
pub fn all_opponents() -> Vec<Player> {
    opponents().into_iter().chain(Level::ALL.iter().copied().map(Player::Computer)).collect()
}

/// Reads the file, the first time. A damaged one gives a warning, and the defaults.
pub fn load(ui: &mut Ui) {
    let is_read = std::mem::replace(&mut ui.memory.is_read, true);
    let Some(path) = ui.memory.path.clone().filter(|_| !is_read) else { return };
    match read(&path) {
        Ok(settings) => ui.memory.settings = settings,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
        Err(error) => warn(ui, "the settings are damaged, so the defaults stand", &path, &error),
    }
}

/// Changes the settings, and the file with them.
pub fn change(ui: &mut Ui, change: impl FnOnce(&mut Settings)) {
    change(&mut ui.memory.settings);
    if let Some(path) = ui.memory.path.clone()
        && let Err(error) = write(&path, &ui.memory.settings)
    {
        ui.memory.path = None;
        warn(ui, "these choices cannot be remembered", &path, &error);
    }
}

fn warn(ui: &mut Ui, what: &str, path: &Path, error: &io::Error) {
    let message =
        format!("{what}: {}: {}", text::path(path), text::printable(&error.to_string(), 80));
    log::warn!("{message}");
    ui.warn(&message);
}

fn read(path: &Path) -> io::Result<Settings> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let json = io::read_to_string(File::open(path)?.take(LARGEST))?;
    let settings: Settings = serde_json::from_str(text::trim(&json))?;
    let last = settings.last.apply(Setup::default()).map_err(io::Error::other)?;
    settings.custom.options().apply(Setup::default()).map_err(io::Error::other)?;
    let players = settings.opponents.iter().chain([&settings.custom.opponent]);
    if players
        .chain(Mark::ALL.map(|mark| last.player(mark)))
        .any(|player| !all_opponents().contains(player))
    {
        return Err(io::Error::other("it names a player that Home does not offer"));
    }
    Ok(settings)
}

fn write(path: &Path, settings: &Settings) -> io::Result<()> {
    disk::replace(path, (serde_json::to_string_pretty(settings)? + "\n").as_bytes())
}

impl Settings {
    /// Options that start from the defaults, but for the names that the person has given.
    pub fn against(&self, opponent: Player) -> Options {
        let mut options = Options { fresh: true, ..Options::default() };
        self.custom.name_in(&mut options, opponent);
        options
    }
}

impl Custom {
    pub fn of(setup: &Setup) -> Custom {
        let name = |mark| setup.player_name(mark).filter(|_| *setup.player(mark) == Player::Human);
        Custom {
            opponent: setup.player(Mark::X).clone(),
            size: setup.rules().board_size(),
            win: setup.win(),
            rule: setup.rules().rule(),
            first: setup.first(),
            best_of: setup.best_of(),
            names: [
                setup.name().or(name(Mark::O)),
                name(Mark::X).filter(|&x| Some(x) != setup.name()),
            ]
            .map(|name| name.unwrap_or_default().to_owned()),
            tokens: Mark::ALL.map(|mark| setup.token(mark).to_owned()),
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        let win = if let Win::Marks(marks) = self.win {
            Win::Marks(marks.min(self.size))
        } else {
            self.win
        };
        (options.size, options.win, options.rule) = (Some(self.size), Some(win), Some(self.rule));
        (options.first, options.best_of) = (Some(self.first), self.best_of);
        options.tokens = Some(self.tokens.clone().into());
        self.name_in(&mut options, self.opponent.clone());
        options
    }

    /// As a game of its own, in which a large board is written as gomoku players write it.
    pub fn fresh_options(&self) -> Options {
        let mut options = self.options();
        (options.fresh, options.notation) =
            (true, (self.size >= LARGE).then_some(Notation::Gomoku));
        options
    }

    /// Seats `opponent` as X, with the names that are given.
    fn name_in(&self, options: &mut Options, opponent: Player) {
        let [o, x] = self
            .names
            .each_ref()
            .map(|name| Some(name.clone()).filter(|name| !name.trim().is_empty()));
        match x.filter(|_| opponent == Player::Human) {
            Some(x) => options.names = Some((o.unwrap_or("Player 1".into()), x)),
            None => options.name = o,
        }
        options.x = Some(opponent);
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let opponent = Rung::new(FIRST_RUNG).map_or(Player::Human, Player::Ladder);
        let last = Options { fresh: true, ..Options::default() };
        Settings { last, opponents: [(); 3].map(|()| opponent.clone()), custom: Custom::default() }
    }
}

impl Default for Custom {
    fn default() -> Custom {
        Custom::of(&Setup::default())
    }
}
