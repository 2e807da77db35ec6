//! What a view can ask for. Each command's JSON is derived from its variant.

use std::path::PathBuf;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::model::{Cell, Choice, Mark, Player, Proposal, Question, Reason, RowColumn};
use crate::options::{Difficulty, MoveList, Options};
use crate::study::{FileChoice, StudyAction};

/// Something for the Controller to do. What it changes arrives as events, and if it is refused,
/// its sender is told why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Command {
    /// Place the next stone. Where an opening asks for it, offer the cell or keep that offer.
    /// In a study, follow or add a branch.
    #[serde(with = "RowColumn")]
    Place(Cell),
    /// In an opening, take a colour or a branch.
    #[serde(with = "OptionField")]
    Choose(Choice),
    /// In an opening, say how many fifth moves Black must offer.
    #[serde(with = "CountField")]
    Declare(usize),
    /// Propose a draw, a takeback or a rematch to the other side.
    #[serde(with = "WhatField")]
    Propose(Proposal),
    /// Accept the other side's proposal.
    Accept,
    /// Decline it.
    Decline,
    /// Start the next round, abandoning this one if it is unfinished.
    NewRound,
    /// Take back a result that is not on the board, or a step; against the computer, back to the person's turn.
    Undo,
    /// Reverse an undo.
    Redo,
    /// Lose the round: the sender's side or, with two people at one view, the side to move.
    /// In a puzzle, show the solution.
    Resign,
    /// Start a round against the computer on another board, and keep the score.
    Difficulty(Difficulty),
    /// Play on from the position after this many moves, in a round that counts for nobody.
    #[serde(with = "MoveField")]
    Practice(usize),
    /// Answer one of the game's open questions. An empty answer takes the default.
    #[serde(with = "AnswerFields")]
    Answer(Question, String),
    /// Suggest a move.
    Hint,
    /// List the cells where either side would win, or force an answer.
    Threats,
    /// Find the best few moves. It takes the place of the sender's last analysis.
    Analyze(Query),
    /// Judge each move of the round.
    Review,
    /// Stop the sender's analysis and review.
    StopAnalysis,
    /// End this game and start another, with its own score and saved file.
    NewGame(Box<Options>),
    /// End this game and start one from a position of this round, with the person to move.
    PlayFrom {
        /// The moves that lead to it.
        moves: MoveList,
        /// Who plays the other side, if not this game's own opponent.
        opponent: Option<Player>,
    },
    /// End this game and set puzzles, on the board of the options or else that of gomoku.
    Puzzle(Box<Options>),
    /// End this game and set the puzzles that are due from the person's own games.
    Mistakes,
    /// End this game and set the positions of a file as puzzles.
    #[serde(with = "PathField")]
    Problems(PathBuf),
    /// Report the person's ratings, records and puzzles.
    Progress,
    /// End this game and start a study, on the board of the options or else that of gomoku.
    NewStudy(Box<Options>),
    /// Do something in the sender's study.
    Study(StudyAction),
    /// Set the comment on the move at hand in the sender's study.
    #[serde(with = "TextField")]
    Comment(String),
    /// End this game and step through a file.
    OpenFile(FileChoice),
    /// List the saved games.
    ListGames,
    /// End this game and go on with the saved game or study of this id, or with the latest.
    #[serde(with = "OptionalIdField")]
    ResumeGame(Option<String>),
    /// End this game and step through the saved one of this id.
    #[serde(with = "IdField")]
    ReplayGame(String),
    /// Delete the saved game of this id, and list the rest.
    #[serde(with = "IdField")]
    DeleteGame(String),
    /// In a replay or a study, show the position after this many moves of the round.
    #[serde(with = "MoveField")]
    Seek(usize),
    /// In a replay or a study, go on or back from the position that is shown.
    Step {
        /// How many moves, or steps of an opening; back if it is negative.
        by: isize,
    },
    /// In a replay, start or stop playing the moves one by one.
    Autoplay,
    /// In a replay, go to the file's next round.
    NextRound,
    /// In a replay, go to the file's previous round.
    PreviousRound,
    /// Serve links for a guest and for watchers.
    Invite {
        /// Serve the local network, without encryption, unless an address was given.
        #[serde(default)]
        network: bool,
    },
    /// As a client of a shared game, take a remote seat, or give a new name in one.
    Join {
        /// The seat, if not any that is empty.
        mark: Option<Mark>,
        /// The guest's name.
        name: Option<String>,
        /// A secret. Clients that give the same one share a seat.
        pass: Option<String>,
    },
    /// Empty a remote seat, whose guest may have frozen.
    FreeSeat {
        /// The seat.
        mark: Mark,
    },
    /// Send the sender a snapshot.
    Snapshot,
    /// Say what the sender is to the game, and may do.
    Status,
    /// Report input that the view could make no move of. It comes back as a rejected move.
    #[serde(with = "RejectFields")]
    Reject(Reason, String),
    /// Report a fault that does not stop play.
    #[serde(with = "MessageField")]
    Warn(String),
    /// End the game; as a guest or watcher, leave it.
    Quit,
}

impl Command {
    /// True for what an open study takes for itself, in place of the game.
    pub(crate) fn is_step(&self) -> bool {
        use Command::{Place, Redo, Seek, Step, Undo};
        matches!(self, Place(_) | Undo | Redo | Seek(_) | Step { .. })
    }
}

/// What to analyse. The default is three lines of the position at hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Query {
    /// How many moves to find, from 1 to 32.
    pub lines: usize,
    /// The moves, from the start of the round, of another position. The game does not change.
    pub moves: Option<MoveList>,
}

impl Query {
    /// The most lines that one analysis gives.
    pub const MOST_LINES: usize = 32;

    /// This query for that many moves.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Query {
        Query { lines, ..self }
    }
}

impl Default for Query {
    fn default() -> Query {
        Query { lines: 3, moves: None }
    }
}

/// Gives the values of a tuple variant their names in JSON.
macro_rules! fields {
    ($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty),+ }) => {
        #[derive(Serialize, Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline))]
        struct $name { $($(#[$attribute])* $field: $type),+ }

        #[allow(unused_parens, clippy::ptr_arg)]
        impl $name {
            fn serialize<S: Serializer>($($field: &$type,)+ to: S) -> Result<S::Ok, S::Error> {
                Serialize::serialize(&$name { $($field: $field.to_owned()),+ }, to)
            }

            fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<($($type),+), D::Error> {
                Deserialize::deserialize(from).map(|$name { $($field),+ }| ($($field),+))
            }
        }
    };
}

fields!(MoveField { r#move: usize });
fields!(OptionField { option: Choice });
fields!(CountField { count: usize });
fields!(WhatField { what: Proposal });
fields!(IdField { id: String });
fields!(OptionalIdField { id: Option<String> });
fields!(PathField { path: PathBuf });
fields!(TextField { text: String });
fields!(MessageField { message: String });
fields!(RejectFields { reason: Reason, message: String });
fields!(AnswerFields {
    question: Question,
    #[serde(default, deserialize_with = "any_as_text")]
    #[cfg_attr(test, schemars(with = "Value"))]
    answer: String
});

/// A size can be answered with a number.
fn any_as_text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Value::deserialize(from).map(|given| crate::text::unquoted(&given))
}
