//! What a view can ask for.

use serde::Deserialize;
use serde_json::Number;

use crate::model::{Cell, Level, Reason};
use crate::text;

/// A wish, which the Controller may refuse. What comes of it arrives as events.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Place the mark of the side to move.
    Place(Cell),
    /// Start the next round, abandoning this one if it is unfinished.
    NewRound,
    /// Take back a move; against the computer, back to the person's turn.
    Undo,
    /// Reverse an undo.
    Redo,
    /// Go back to the position after this many moves of the round, and play on from there.
    Retry(usize),
    /// Suggest a move.
    Hint,
    /// Judge each move of the round. The verdicts come in order, once all are in.
    Review,
    /// Like [`Command::Review`], but each verdict comes as it is found, from the last move
    /// to the first, and the game is not [busy](super::Context::is_busy) meanwhile.
    LiveReview,
    /// Start a round against the computer on another board, and keep the score.
    Difficulty(Difficulty),
    /// Move through a replay.
    Playback(Playback),
    /// Send every subscriber a snapshot.
    Snapshot,
    /// Announce input that the view could make no move of, as a rejected move.
    Reject(Reason, String),
    /// Announce a fault that does not stop play.
    Warn(String),
    /// End the game; as a guest or watcher, leave it.
    Quit,
}

/// A board size and a level in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// 3×3 against [`Level::Casual`].
    Easy,
    /// 5×5 against [`Level::Best`].
    Hard,
}

/// A way to move through a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    /// Show the position after this many moves of the round.
    Seek(usize),
    /// Start or stop playing the moves one by one.
    Autoplay,
    /// Go to the file's next round.
    NextRound,
    /// Go to the file's previous round.
    PreviousRound,
}

impl Difficulty {
    /// The size of its board.
    pub fn board_size(self) -> usize {
        match self {
            Difficulty::Easy => 3,
            Difficulty::Hard => 5,
        }
    }

    /// The level of its computer.
    pub fn level(self) -> Level {
        match self {
            Difficulty::Easy => Level::Casual,
            Difficulty::Hard => Level::Best,
        }
    }
}

/// A command as the JSON view and the socket take it.
#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Json {
    Place { row: Number, column: Number },
    NewRound,
    Undo,
    Redo,
    Hint,
    Review,
    Easy,
    Hard,
    Snapshot,
    Quit,
}

impl Command {
    /// Reads a line such as `{"command":"place","row":2,"column":3}`.
    /// One that is no command becomes a [`Command::Reject`] that says why.
    pub fn from_json(line: &str) -> Command {
        let unreadable = |fault: &str| {
            Command::Reject(Reason::Unreadable, format!("the line is not a command: {fault}"))
        };
        if !line.trim_start().starts_with('{') {
            return unreadable("expected a JSON object");
        }
        match serde_json::from_str(line) {
            Ok(Json::Place { row, column }) => match whole(&row).zip(whole(&column)) {
                Some((row, column)) => Command::Place(Cell::from_row_column(row, column)),
                None => unreadable("row and column are whole numbers"),
            },
            Ok(Json::NewRound) => Command::NewRound,
            Ok(Json::Undo) => Command::Undo,
            Ok(Json::Redo) => Command::Redo,
            Ok(Json::Hint) => Command::Hint,
            Ok(Json::Review) => Command::Review,
            Ok(Json::Easy) => Command::Difficulty(Difficulty::Easy),
            Ok(Json::Hard) => Command::Difficulty(Difficulty::Hard),
            Ok(Json::Snapshot) => Command::Snapshot,
            Ok(Json::Quit) => Command::Quit,
            Err(error) => unreadable(&text::json_fault(&error)),
        }
    }
}

/// Some languages write 2 as `2.0`. A huge number saturates, and stays off the board.
fn whole(number: &Number) -> Option<i64> {
    number.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}
