//! Home's choices, and the file that remembers them.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::model::{
    Level, Mark, Notation, NumberedLevel, Opening, Player, Rule, Rules, RulesError, Setup,
    TimeControl, Win,
};
use crate::options::Options;
use crate::{disk, text};

/// No settings file of ours comes near this many bytes.
const LARGEST: u64 = 64 * 1024;
const FIRST_RUNG: u8 = 3;

#[derive(Debug, Default)]
pub struct SettingsFile {
    pub path: Option<PathBuf>,
    pub settings: Settings,
    is_read: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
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
    pub opening: Opening,
    pub clock: TimeControl,
    pub first: Mark,
    pub best_of: Option<NonZeroU64>,
    pub names: [String; 2],
    pub tokens: [String; 2],
}

/// A second person, and then the ladder.
pub fn opponents() -> Vec<Player> {
    let ladder = (1..).map_while(NumberedLevel::new).map(Player::Numbered);
    [Player::Human].into_iter().chain(ladder).collect()
}

/// [`opponents`], and the computer's named levels.
pub fn all_opponents() -> Vec<Player> {
    opponents().into_iter().chain(Level::ALL.iter().copied().map(Player::Computer)).collect()
}

impl SettingsFile {
    /// Reads the file, the first time. A damaged one leaves the defaults, and returns a warning.
    pub fn load(&mut self) -> Option<String> {
        let path = self.path.as_ref().filter(|_| !std::mem::replace(&mut self.is_read, true))?;
        let error = read(path).map(|settings| self.settings = settings).err()?;
        let is_damaged = !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory);
        is_damaged.then(|| warn("the settings are damaged, so the defaults stand", path, &error))
    }

    /// Writes the file. If that fails, it returns a warning and does not try again.
    pub fn save(&mut self) -> Option<String> {
        let json = serde_json::to_string_pretty(&self.settings).ok()? + "\n";
        let error = disk::replace(self.path.as_ref()?, json.as_bytes()).err()?;
        Some(warn("these choices cannot be remembered", &self.path.take()?, &error))
    }
}

fn warn(what: &str, path: &Path, error: &io::Error) -> String {
    let cause = text::printable(&error.to_string(), 80);
    let message = format!("{what}: {}: {cause}", text::path(path));
    log::warn!("{message}");
    message
}

fn read(path: &Path) -> io::Result<Settings> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let json = io::read_to_string(File::open(path)?.take(LARGEST))?;
    let settings: Settings = serde_json::from_str(text::trim(&json))?;
    let last = settings.last.apply(Setup::default()).map_err(io::Error::other)?;
    settings.custom.options().apply(Setup::default()).map_err(io::Error::other)?;
    let seated = [last.player(Mark::O), last.player(Mark::X), &settings.custom.opponent];
    if settings.opponents.iter().chain(seated).any(|player| !all_opponents().contains(player)) {
        return Err(io::Error::other("it names a player that Home does not offer"));
    }
    Ok(settings)
}

/// `options` on this board. A large one is labelled as gomoku players label it.
pub fn on_board(options: Options, size: usize, win: Win, rule: Rule) -> Options {
    let notation = (size >= Rules::LARGE).then_some(Notation::Gomoku);
    Options { size: Some(size), win: Some(win), rule: Some(rule), notation, ..options }
}

impl Custom {
    /// Fails if the rule does not fit the board.
    pub fn rules(&self) -> Result<Rules, RulesError> {
        self.win.on(self.size)?.with_rule(self.rule)
    }

    pub fn options(&self) -> Options {
        let win = match self.win {
            Win::Marks(marks) => Win::Marks(marks.min(self.size)),
            win => win,
        };
        Options {
            opening: Some(self.opening),
            clock: Some(self.clock),
            first: Some(self.first),
            best_of: self.best_of,
            tokens: Some(self.tokens.clone().into()),
            ..on_board(self.against(self.opponent.clone()), self.size, win, self.rule)
        }
    }

    /// The default game, with `opponent` as X and with the names from the form.
    pub fn against(&self, opponent: Player) -> Options {
        let given = |name: &String| (!name.trim().is_empty()).then(|| name.clone());
        let [o, x] = self.names.each_ref().map(given);
        let mut options = Options { fresh: true, ..Options::default() };
        match (x, &opponent) {
            (Some(x), Player::Human) => options.names = Some((o.unwrap_or("Player 1".into()), x)),
            _ => options.name = o,
        }
        Options { x: Some(opponent), ..options }
    }
}

impl Default for Settings {
    fn default() -> Settings {
        let opponent = NumberedLevel::new(FIRST_RUNG).map_or(Player::Human, Player::Numbered);
        let last = Options { fresh: true, ..Options::default() };
        Settings { last, opponents: [(); 3].map(|()| opponent.clone()), custom: Custom::default() }
    }
}

impl Default for Custom {
    fn default() -> Custom {
        let setup = Setup::default();
        Custom {
            opponent: Player::Human,
            size: setup.rules().board_size(),
            win: setup.win(),
            rule: Rule::Freestyle,
            opening: Opening::None,
            clock: TimeControl::default(),
            first: Mark::O,
            best_of: None,
            names: Default::default(),
            tokens: Mark::ALL.map(|mark| mark.to_string()),
        }
    }
}
