//! What a view is told: the facts of the game, and the short answers to its commands.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize};

use super::{
    Action, Cell, Clock, Foul, Help, Mark, OptionalRowColumn, Player, Proposal, Reason, RowColumn,
    Rules, Score, Start, Termination, Value,
};
use crate::text;

/// Something that happened. Later versions add events and fields, so match with `..` and `_`.
///
/// The Model triggers the facts, and every subscriber gets them. From [`Event::MoveRejected`]
/// on they are answers, which the Controller gives to whoever asked and to no one else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Event {
    /// Draw afresh from the update's game. Every subscription starts with one, and one stands
    /// in for events that a slow subscriber missed.
    Snapshot,
    /// The board was initialized for a round.
    #[non_exhaustive]
    RoundStarted {
        /// The round's number, from 1. Only a round that counts uses one up.
        round: u64,
        /// The size, line length and rule of this round.
        #[serde(flatten)]
        rules: Rules,
        /// Who opens.
        mark: Mark,
        /// True for a round that counts for nobody.
        #[serde(default)]
        practice: bool,
        /// The set-up stones and the black side.
        #[serde(flatten)]
        start: Start,
    },
    /// A move was made, or made again by redo.
    #[non_exhaustive]
    MarkPlaced {
        /// Whose stone it is. In an opening, the other player may have placed it.
        mark: Mark,
        /// Where.
        #[serde(flatten, with = "RowColumn")]
        cell: Cell,
        /// In a replay, how long the move took, if the file says.
        #[serde(skip)]
        took: Option<Duration>,
        /// The clock after it, if there is one.
        #[serde(default, skip_serializing)]
        clock: Option<Clock>,
    },
    /// The last move was taken back, and with it any result that it brought.
    #[non_exhaustive]
    MoveUndone {
        /// Who had moved, and is to move again.
        mark: Mark,
        /// The cell that is free again.
        #[serde(flatten, with = "RowColumn")]
        cell: Cell,
        /// The clock after it, if there is one.
        #[serde(default, skip_serializing)]
        clock: Option<Clock>,
    },
    /// A player made an opening's choice, declaration or offer. A snapshot follows a swap.
    #[non_exhaustive]
    Decided {
        /// Who did.
        mark: Mark,
        /// What.
        action: Action,
        /// The clock after it, if there is one.
        #[serde(default, skip_serializing)]
        clock: Option<Clock>,
    },
    /// The last decision was taken back. A snapshot follows if it was a swap.
    #[non_exhaustive]
    DecisionUndone {
        /// Who had made it, and is to act again.
        mark: Mark,
        /// The clock after it, if there is one.
        #[serde(default, skip_serializing)]
        clock: Option<Clock>,
    },
    /// One side proposed something. A step, a result or a new round lets it lapse.
    #[non_exhaustive]
    Proposed {
        /// The proposer.
        mark: Mark,
        /// What is proposed.
        what: Proposal,
    },
    /// The other side said no.
    #[non_exhaustive]
    Declined {
        /// Who did.
        mark: Mark,
        /// What had been proposed.
        what: Proposal,
    },
    /// One side won the round.
    #[non_exhaustive]
    RoundWon {
        /// The winner.
        mark: Mark,
        /// The cells of the line, from end to end; none unless a line won.
        line: Vec<Cell>,
        /// The score, counting this round.
        score: Score,
        /// What won it.
        #[serde(default)]
        by: Termination,
        /// Where the clock stopped, if there is one.
        #[serde(default, skip_serializing_if = "is_default")]
        clock: Option<Clock>,
    },
    /// The round was drawn.
    #[non_exhaustive]
    RoundDrawn {
        /// The score, counting this round.
        score: Score,
        /// Left out for a draw on the board.
        #[serde(default, skip_serializing_if = "is_default")]
        by: Termination,
        /// Where the clock stopped, if there is one.
        #[serde(default, skip_serializing_if = "is_default")]
        clock: Option<Clock>,
    },
    /// The computer began to look for its move.
    #[non_exhaustive]
    Thinking {
        /// The side it plays.
        mark: Mark,
    },
    /// The round had this kind of help for the first time.
    #[non_exhaustive]
    HelpUsed {
        /// The kind.
        help: Help,
    },
    /// A mark passed to another player, or the computer to another level.
    #[non_exhaustive]
    PlayerChanged {
        /// The side.
        mark: Mark,
        /// Who plays it now.
        player: Player,
    },
    /// A guest took a remote seat, or gave a new name.
    #[non_exhaustive]
    GuestJoined {
        /// The seat.
        mark: Mark,
        /// The name that the guest gave.
        #[serde(default, skip_serializing_if = "is_default")]
        name: Option<String>,
    },
    /// A guest left a remote seat empty.
    #[non_exhaustive]
    GuestLeft {
        /// The seat.
        mark: Mark,
    },
    /// A puzzle was set, or a move in it was judged. The update's `puzzle` says how it stands.
    Puzzle,
    /// The game is over.
    #[non_exhaustive]
    GameEnded {
        /// The final score.
        score: Score,
        /// True if a snapshot of another game follows at once.
        #[serde(default, skip_serializing_if = "is_default")]
        more: bool,
        /// Where the clock stopped, if there is one.
        #[serde(default, skip_serializing_if = "is_default")]
        clock: Option<Clock>,
    },
    /// A move was refused.
    #[non_exhaustive]
    MoveRejected {
        /// The kind of fault.
        reason: Reason,
        /// The fault in words.
        #[serde(deserialize_with = "printable")]
        message: String,
        /// The cell, if one was read.
        #[serde(flatten, with = "OptionalRowColumn")]
        #[cfg_attr(test, schemars(with = "Option<RowColumn>"))]
        cell: Option<Cell>,
        /// What makes the cell forbidden, if it is.
        #[serde(default, skip_serializing_if = "is_default")]
        foul: Option<Foul>,
    },
    /// A move is suggested to the side to move.
    #[non_exhaustive]
    Hint {
        /// The move.
        #[serde(flatten, with = "RowColumn")]
        cell: Cell,
        /// What it is proved to lead to.
        value: Value,
        /// Why, in words.
        #[serde(deserialize_with = "printable")]
        reason: String,
        /// The play that is expected, starting with the move.
        #[serde(default)]
        line: Vec<Cell>,
    },
    /// A remark, or why a command did nothing.
    #[non_exhaustive]
    Notice {
        /// The remark.
        #[serde(deserialize_with = "printable")]
        message: String,
    },
    /// Something beside the game went wrong, and play goes on.
    #[non_exhaustive]
    Warning {
        /// What went wrong.
        #[serde(deserialize_with = "printable")]
        message: String,
    },
    /// A longer answer, which is the update's `reply`.
    #[serde(skip)]
    Reply,
    /// An event from a later version, read from a record or a socket. It changes nothing.
    #[serde(other)]
    #[cfg_attr(test, schemars(skip))]
    Unknown,
}

impl Event {
    /// The words of an event that has some.
    pub fn message(&self) -> Option<&str> {
        match self {
            Event::MoveRejected { message, .. }
            | Event::Notice { message }
            | Event::Warning { message } => Some(message),
            _ => None,
        }
    }

    /// True if the position, or how the round stands, may differ after it.
    pub fn changes_round(&self) -> bool {
        self.changes_turn() || matches!(self, Event::RoundWon { .. } | Event::RoundDrawn { .. })
    }

    /// True if the position, or who must do what, may differ after it.
    pub fn changes_turn(&self) -> bool {
        use Event::{Decided, DecisionUndone, MarkPlaced, MoveUndone, RoundStarted, Snapshot};
        matches!(self, Snapshot | RoundStarted { .. } | MarkPlaced { .. } | MoveUndone { .. })
            || matches!(self, Decided { .. } | DecisionUndone { .. })
    }

    pub(crate) fn clock_mut(&mut self) -> Option<&mut Option<Clock>> {
        match self {
            Event::MarkPlaced { clock, .. }
            | Event::MoveUndone { clock, .. }
            | Event::Decided { clock, .. }
            | Event::DecisionUndone { clock, .. }
            | Event::RoundWon { clock, .. }
            | Event::RoundDrawn { clock, .. }
            | Event::GameEnded { clock, .. } => Some(clock),
            _ => None,
        }
    }

    /// True for what only the Controller says, and for what a later version may.
    pub(crate) fn is_answer(&self) -> bool {
        self.message().is_some() || matches!(self, Event::Hint { .. } | Event::Unknown)
    }

    pub(crate) fn notice(message: &str) -> Event {
        Event::Notice { message: text::message(message) }
    }

    pub(crate) fn warning(message: &str) -> Event {
        Event::Warning { message: text::message(message) }
    }
}

fn printable<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    String::deserialize(from).map(|message| text::message(&message))
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
