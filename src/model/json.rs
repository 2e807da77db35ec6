//! The one format of the JSON view, the record and the socket: an object a line.

use serde::{Deserialize, Serialize, Serializer};

use super::wire::pairs;
use super::{ByMark, Cell, Event, Game, Mark, Outcome, Score, Setup, Update};
use crate::bus::State;

/// The version of the format. Additions that an older reader can ignore leave it as it is.
const VERSION: u64 = 1;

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
        "it is in format version {0}, from a newer tictactoe; this one reads version {VERSION}"
    )]
    Newer(u64),
    #[error("{0}")]
    Damaged(String),
}

#[derive(Serialize)]
struct Line<'a> {
    seq: u64,
    #[serde(flatten)]
    event: &'a Event,
    #[serde(flatten)]
    snapshot: Option<Snapshot>,
}

/// What every version of the format has in common.
#[derive(Deserialize)]
struct Header {
    event: String,
    #[serde(default)]
    seq: u64,
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct Snapshot {
    version: u64,
    board: Vec<Vec<i8>>,
    turn: i8,
    score: Score,
    #[serde(flatten)]
    setup: Setup,
    round: u64,
    opener: Mark,
    #[serde(with = "pairs")]
    moves: Vec<Cell>,
    #[serde(with = "pairs")]
    undone: Vec<Cell>,
    outcome: Option<Outcome>,
    #[serde(with = "pairs")]
    line: Vec<Cell>,
    guests: ByMark<bool>,
    ended: bool,
}

impl Serialize for Update {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let snapshot = matches!(self.event(), Event::Snapshot).then(|| Snapshot::of(self.game()));
        Line { seq: self.seq(), event: self.event(), snapshot }.serialize(serializer)
    }
}

impl Update {
    /// The JSON line, with its newline, so that it can go out in one write.
    pub fn to_json_line(&self) -> String {
        // Only a map with keys that are not strings could fail, and there is none.
        serde_json::to_string(self).unwrap_or_default() + "\n"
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

impl Snapshot {
    fn of(game: &Game) -> Snapshot {
        Snapshot {
            version: VERSION,
            board: game.board.cells().to_vec(),
            turn: game.board.turn(),
            score: game.score,
            setup: game.setup.clone(),
            round: game.round,
            opener: game.opener,
            moves: game.moves.clone(),
            undone: game.undone.clone(),
            outcome: game.outcome,
            line: game.line.clone(),
            guests: game.guests,
            ended: game.ended,
        }
    }

    /// Plays the moves again, so that no snapshot can hold a game that could not have happened.
    fn into_game(self) -> Result<Game, String> {
        let mut game = Game::new(self.setup.checked().map_err(|error| error.to_string())?);
        let (round, rules) = (self.round, game.rules());
        game.apply(&Event::RoundStarted { round, rules, mark: self.opener });
        let play = |game: &mut Game, &cell: &Cell| {
            game.check_move(cell)
                .map_err(|error| format!("the move {cell} is illegal: {error}"))?;
            game.apply(&Event::MarkPlaced { mark: game.board.to_move(), cell });
            Ok::<(), String>(())
        };
        self.moves.iter().try_for_each(|cell| play(&mut game, cell))?;
        let mut redone = game.clone();
        self.undone.iter().rev().try_for_each(|cell| play(&mut redone, cell))?;
        if let Some(result) = game.due_result().filter(|_| self.outcome.is_some()) {
            game.apply(&result);
        }
        if game.board.cells() != self.board
            || game.board.turn() != self.turn
            || game.outcome != self.outcome
        {
            return Err("the snapshot's board does not match its moves".into());
        }
        let Snapshot { undone, score, guests, ended, .. } = self;
        Ok(Game { undone, score, guests, ended, ..game })
    }
}
