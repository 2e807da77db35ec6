//! Who plays a mark.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{ByMark, Mark};
use crate::text::{self, ParseError};

/// Who plays a mark. It prints and parses as on the command line, such as `computer:casual`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Player {
    /// A person, through a view of this process.
    #[default]
    Human,
    /// The built-in engine.
    Computer(Level),
    /// Another program, by its path. Naming it starts nothing: see
    /// [`Opponents::seat`](crate::Opponents::seat).
    Engine(String),
    /// A person, through the socket or the link of a shared game.
    Remote,
    /// The built-in engine at a numbered level.
    Numbered(NumberedLevel),
}

/// How well the computer plays, weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Level {
    /// Overlooks threats; a child can beat it.
    Novice,
    /// Takes a win in one and blocks one, but can be forked.
    Casual,
    /// Looks a few moves ahead.
    Strong,
    /// Plays as well as it can in the time it has.
    Best,
}

/// One of the computer's ten levels, from 1, the weakest, to 10, which is `best`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NumberedLevel(u8);

impl Player {
    /// True for a person, here or remote.
    pub fn is_person(&self) -> bool {
        matches!(self, Player::Human | Player::Remote)
    }

    /// True for the built-in engine, at any level.
    pub fn is_computer(&self) -> bool {
        matches!(self, Player::Computer(_) | Player::Numbered(_))
    }
}

impl ByMark<Player> {
    /// The person's mark, if one person here plays the computer.
    pub(crate) fn person_against_computer(&self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self[mark] == Player::Human && self[!mark].is_computer())
    }
}

impl NumberedLevel {
    /// The level with this `number`, if it is from 1 to 10.
    pub fn new(number: u8) -> Option<NumberedLevel> {
        (1..=10).contains(&number).then_some(NumberedLevel(number))
    }

    /// Its number.
    pub fn get(self) -> u8 {
        self.0
    }
}

impl Level {
    /// Every level, weakest first.
    pub const ALL: &[Level] = &[Level::Novice, Level::Casual, Level::Strong, Level::Best];
}

crate::text::display_by_name!(Level);

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Player::Human => f.write_str("human"),
            Player::Computer(level) => write!(f, "computer:{level}"),
            Player::Numbered(level) => write!(f, "computer:{}", level.get()),
            Player::Engine(path) => write!(f, "engine:{path}"),
            Player::Remote => f.write_str("remote"),
        }
    }
}

impl FromStr for Player {
    type Err = ParseError;

    fn from_str(who: &str) -> Result<Player, ParseError> {
        const FORM: &str = "a player is human, computer, computer:novice|casual|strong|best, \
                            computer:1 to computer:10, engine:PATH or remote";
        let (kind, detail) = who.split_once(':').map_or((who, None), |(k, d)| (k, Some(d)));
        let player = match (kind.to_ascii_lowercase().as_str(), detail) {
            ("human", None) => Some(Player::Human),
            ("remote", None) => Some(Player::Remote),
            ("computer", None) => Some(Player::Computer(Level::Best)),
            ("computer", Some(name)) => {
                let is_named = |level: &&Level| level.to_string().eq_ignore_ascii_case(name);
                let numbered = name.parse().ok().and_then(NumberedLevel::new).map(Player::Numbered);
                numbered.or_else(|| Level::ALL.iter().find(is_named).copied().map(Player::Computer))
            }
            ("engine", Some(path)) if !path.is_empty() && !path.contains(text::is_control) => {
                Some(Player::Engine(path.to_owned()))
            }
            _ => None,
        };
        player.ok_or_else(|| ParseError(FORM.into()))
    }
}

impl From<Player> for String {
    fn from(player: Player) -> String {
        player.to_string()
    }
}

impl TryFrom<String> for Player {
    type Error = ParseError;

    fn try_from(who: String) -> Result<Player, ParseError> {
        who.parse()
    }
}
