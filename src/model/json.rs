//! The one format of the JSON view, the record and the socket: an object a line.

use serde::{Deserialize, Serialize, Serializer};

use super::snapshot::Snapshot;
use super::wire::pairs;
use super::{By, Cell, Event, Game, Mark, Player, Rule, Setup, Update};

/// The newest version of the format. A game is written in the oldest that tells it rightly.
pub(super) const VERSION: u64 = 2;

/// A line read back, with its `seq`.
#[derive(Debug)]
pub(crate) enum Entry {
    Snapshot(u64, Box<Game>),
    Event(u64, Event),
}

/// Why a line cannot be read back.
#[derive(Debug, thiserror::Error)]
pub(crate) enum EntryError {
    #[error(
        "it is in format version {0}, from a newer tictactoe; this one reads up to version {VERSION}"
    )]
    Newer(u64),
    #[error("{0}")]
    Damaged(String),
}

/// An event, and what a reader would otherwise have to work out from the game.
#[derive(Serialize)]
struct Line<'a> {
    seq: u64,
    #[serde(flatten)]
    event: &'a Event,
    #[serde(flatten)]
    snapshot: Option<Snapshot>,
    #[serde(flatten)]
    turn: Option<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Option<Mark>>,
}

#[derive(Serialize)]
struct Turn {
    to_move: Option<Mark>,
    waiting_for: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Cells>,
}

#[derive(Serialize)]
struct Cells(#[serde(with = "pairs")] Vec<Cell>);

/// What every version of the format has in common.
#[derive(Deserialize)]
struct Header {
    event: String,
    #[serde(default)]
    seq: u64,
    version: Option<u64>,
}

impl Serialize for Update {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use Event::{GameEnded, MarkPlaced, MoveUndone, RoundStarted};
        let (event, game) = (self.event(), self.game());
        let is_snapshot = *event == Event::Snapshot;
        let is_move = matches!(event, RoundStarted { .. } | MarkPlaced { .. } | MoveUndone { .. });
        let line = Line {
            seq: self.seq(),
            event,
            snapshot: is_snapshot.then(|| Snapshot::of(game)),
            turn: (is_snapshot || is_move).then(|| Turn::of(game)),
            winner: matches!(event, GameEnded { .. }).then(|| game.score().leader()),
        };
        line.serialize(serializer)
    }
}

impl Update {
    /// The JSON line, with its newline, so that it can go out in one write.
    pub fn to_json_line(&self) -> String {
        // Only a map with keys that are not strings could fail, and there is none.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

impl Turn {
    fn of(game: &Game) -> Turn {
        let to_move = game.to_move();
        let fouls = || to_move.into_iter().flat_map(|_| game.board().forbidden());
        Turn {
            to_move,
            waiting_for: game.waiting_for().map(|player| match player {
                Player::Human => "human",
                Player::Remote => "remote",
                Player::Computer(_) | Player::Ladder(_) | Player::Engine(_) => "computer",
            }),
            forbidden: (game.rules().rule() == Rule::Renju)
                .then(|| Cells(fouls().map(|(cell, _)| cell).collect())),
        }
    }
}

impl Event {
    /// The oldest version of the format whose readers take this event rightly.
    #[inline]
    pub(super) fn version(&self) -> u64 {
        let is_new = match self {
            Event::RoundStarted { rules, practice, start, .. } => {
                *practice || start.has_stones() || rules.rule() != Rule::Freestyle
            }
            Event::RoundWon { by, .. } | Event::RoundDrawn { by, .. } => *by != By::Line,
            Event::PlayerChanged { player, .. } => matches!(player, Player::Ladder(_)),
            _ => false,
        };
        if is_new { 2 } else { 1 }
    }
}

impl Setup {
    /// The oldest version of the format whose readers take this setup rightly.
    pub(super) fn version(&self) -> u64 {
        let has_ladder =
            Mark::ALL.iter().any(|&mark| matches!(self.player(mark), Player::Ladder(_)));
        if has_ladder || self.rules().rule() != Rule::Freestyle { 2 } else { 1 }
    }
}

impl Entry {
    pub(crate) fn parse(line: &str) -> Result<Entry, EntryError> {
        let header: Header = serde_json::from_str(line)?;
        if header.event != "snapshot" {
            return Ok(Entry::Event(header.seq, serde_json::from_str(line)?));
        } else if let Some(version) = header.version.filter(|&version| version > VERSION) {
            return Err(EntryError::Newer(version));
        }
        let game = serde_json::from_str::<Snapshot>(line)?.into_game();
        Ok(Entry::Snapshot(header.seq, Box::new(game.map_err(EntryError::Damaged)?)))
    }
}

impl From<serde_json::Error> for EntryError {
    fn from(error: serde_json::Error) -> EntryError {
        EntryError::Damaged(crate::text::json_fault(&error))
    }
}
