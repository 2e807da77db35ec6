//! What the Controller's services answer with: puzzles, threats, saved games and more.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::wire::{message, pairs, row_column};
use super::{ByMark, Cell, Game, Mark, Player, Rules, Score, Threat};

/// How a puzzle stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PuzzleState {
    /// What happened last.
    pub stage: Stage,
    /// How many moves the person has left to win in.
    pub wins_in: u32,
    /// How many puzzles in a row were solved without a wrong move.
    pub streak: u32,
    /// After a wrong move, that move and what refutes it; the board stays as it was.
    #[serde(with = "pairs")]
    pub line: Vec<Cell>,
    /// The same in words.
    #[serde(deserialize_with = "message")]
    pub message: String,
}

/// What happened last in a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    /// The puzzle is being made.
    Preparing,
    /// It waits for its first move.
    Ready,
    /// A move was right, and the defence has answered.
    Right,
    /// A move was wrong. The person can try another.
    Wrong,
    /// The person has won.
    Solved,
    /// The person gave up, and the solution is on the board.
    Shown,
    /// No such puzzle was found.
    Failed,
}

/// A cell on which one side would make a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Danger {
    /// The side.
    pub mark: Mark,
    /// The cell.
    #[serde(flatten, with = "row_column")]
    pub cell: Cell,
    /// What its mark would make there.
    pub threat: Threat,
}

/// A line in the list of saved games.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SavedGame {
    /// What to give the commands that resume, replay and delete it.
    pub id: String,
    /// When it was last played, in seconds since 1970.
    pub played: u64,
    /// The rules of its last round.
    #[serde(flatten)]
    pub rules: Rules,
    /// The score.
    pub score: Score,
    /// How many moves its last round has.
    pub moves: usize,
    /// True if that round has begun, and has no result.
    pub unfinished: bool,
    players: ByMark<Player>,
    names: ByMark<Option<String>>,
}

impl SavedGame {
    pub(crate) fn new(id: String, played: SystemTime, game: &Game) -> SavedGame {
        let name = |mark| game.setup().player_name(mark).map(String::from);
        SavedGame {
            id,
            played: played.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |time| time.as_secs()),
            rules: game.rules(),
            score: game.score(),
            moves: game.moves().len(),
            unfinished: game.to_move().is_some() && !game.moves().is_empty(),
            players: game.setup.players.clone(),
            names: ByMark { o: name(Mark::O), x: name(Mark::X) },
        }
    }

    /// Who plays `mark`.
    pub fn player(&self, mark: Mark) -> &Player {
        &self.players[mark]
    }

    /// What to call them, as [`Setup::player_name`](super::Setup::player_name) does.
    pub fn player_name(&self, mark: Mark) -> Option<&str> {
        self.names[mark].as_deref()
    }
}

/// What a view is to the game, and may do, for one that has no [`Context`](crate::Context) to ask.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// The [`Role`](super::Role), as it prints.
    pub role: String,
    /// The marks that this view plays.
    pub plays: Vec<Mark>,
    /// As [`Context::is_busy`](crate::Context::is_busy).
    pub busy: bool,
    /// As [`Context::is_unsaved`](crate::Context::is_unsaved).
    pub unsaved: bool,
    /// The JSON names of the commands that would go ahead now.
    pub allows: Vec<String>,
}

/// The links by which others reach a game in a browser. Each holds a key, so neither is
/// logged or recorded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Invitation {
    /// The link that takes a remote seat.
    pub guest: String,
    /// The link that only follows the game.
    pub watch: String,
}

impl Invitation {
    /// An invitation with these two links.
    pub fn new(guest: String, watch: String) -> Invitation {
        Invitation { guest, watch }
    }
}
