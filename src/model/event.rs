//! The facts that the Model announces.

use serde::{Deserialize, Serialize};

use super::wire::{clean, message, pairs, row_column};
use super::{Cell, Mark, MoveError, Player, Reason, Rules, Score, Value, Verdict};

/// Something that happened. Later versions add events and fields, so match with `..` and `_`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// Draw afresh from [`Update::game`](super::Update::game). Every subscription starts
    /// with one, and one stands in for events that a slow subscriber missed.
    Snapshot,
    /// The board was initialized for a round.
    #[non_exhaustive]
    RoundStarted {
        /// The round's number, from 1.
        round: u64,
        /// The size and line length of this round.
        #[serde(flatten)]
        rules: Rules,
        /// Who opens.
        mark: Mark,
    },
    /// A move was made, or made again by redo.
    #[non_exhaustive]
    MarkPlaced {
        /// Who moved.
        mark: Mark,
        /// Where.
        #[serde(flatten, with = "row_column")]
        cell: Cell,
    },
    /// The last move was taken back, and with it any result that it brought.
    #[non_exhaustive]
    MoveUndone {
        /// Who had moved, and is to move again.
        mark: Mark,
        /// The cell that is free again.
        #[serde(flatten, with = "row_column")]
        cell: Cell,
    },
    /// A move was refused. Nothing changed.
    #[non_exhaustive]
    MoveRejected {
        /// The kind of fault.
        reason: Reason,
        /// The fault in words.
        #[serde(deserialize_with = "message")]
        message: String,
    },
    /// The last move made a line.
    #[non_exhaustive]
    RoundWon {
        /// The winner.
        mark: Mark,
        /// The cells of the line, from end to end.
        #[serde(with = "pairs")]
        line: Vec<Cell>,
        /// The score, counting this round.
        score: Score,
    },
    /// The last move filled the board and made no line.
    #[non_exhaustive]
    RoundDrawn {
        /// The score, counting this round.
        score: Score,
    },
    /// The computer began to look for its move.
    #[non_exhaustive]
    Thinking {
        /// The side it plays.
        mark: Mark,
    },
    /// A move was suggested to the side to move.
    #[non_exhaustive]
    Hint {
        /// The move.
        #[serde(flatten, with = "row_column")]
        cell: Cell,
        /// What it is proved to lead to.
        value: Value,
        /// Why, in words.
        #[serde(deserialize_with = "message")]
        reason: String,
    },
    /// The verdict on one move, in answer to [`Command::Review`](crate::Command::Review).
    /// It takes no number of its own, and is not recorded.
    #[non_exhaustive]
    Review {
        /// The round's number.
        round: u64,
        /// What the move did.
        #[serde(flatten)]
        verdict: Box<Verdict>,
    },
    /// A mark passed to another player, or the computer to another level.
    #[non_exhaustive]
    PlayerChanged {
        /// The side.
        mark: Mark,
        /// Who plays it now.
        player: Player,
    },
    /// A guest took a remote seat.
    #[non_exhaustive]
    GuestJoined {
        /// The seat.
        mark: Mark,
    },
    /// A guest left a remote seat empty.
    #[non_exhaustive]
    GuestLeft {
        /// The seat.
        mark: Mark,
    },
    /// The answer to a client of a shared game that asked for a seat, and got it.
    #[non_exhaustive]
    Seated {
        /// The seat.
        mark: Mark,
    },
    /// The answer to a client of a shared game that gets no seat.
    #[non_exhaustive]
    Refused {
        /// Why not.
        #[serde(deserialize_with = "message")]
        message: String,
    },
    /// A remark for the players, such as "nothing to undo".
    #[non_exhaustive]
    Notice {
        /// The remark.
        #[serde(deserialize_with = "message")]
        message: String,
    },
    /// Something beside the game went wrong, and play goes on.
    #[non_exhaustive]
    Warning {
        /// What went wrong.
        #[serde(deserialize_with = "message")]
        message: String,
    },
    /// The game is over.
    #[non_exhaustive]
    GameEnded {
        /// The final score.
        score: Score,
    },
    /// An event from a later version, read from a record or a socket. It changes nothing.
    #[serde(other)]
    Unknown,
}

impl Event {
    /// A [`Event::Notice`] to [`trigger`](super::Model::trigger).
    /// Control characters become `?`, here and in every other message.
    pub fn notice(message: &str) -> Event {
        Event::Notice { message: clean(message) }
    }

    /// An [`Event::Seated`].
    pub fn seated(mark: Mark) -> Event {
        Event::Seated { mark }
    }

    /// An [`Event::Refused`].
    pub fn refused(message: &str) -> Event {
        Event::Refused { message: clean(message) }
    }

    /// True for an answer that is no part of the game's history, so that a record leaves it out.
    pub fn is_passing(&self) -> bool {
        matches!(self, Event::Review { .. } | Event::Seated { .. } | Event::Refused { .. })
    }

    /// True for an event that can be told to one listener alone, as it changes nothing.
    pub(crate) fn is_remark(&self) -> bool {
        use Event::{MoveRejected, Notice, Unknown, Warning};
        self.is_passing()
            || matches!(self, MoveRejected { .. } | Notice { .. } | Warning { .. } | Unknown)
    }

    pub(crate) fn warning(message: &str) -> Event {
        Event::Warning { message: clean(message) }
    }

    pub(crate) fn refusal(error: MoveError) -> Event {
        Event::rejected(error.reason(), &error.to_string())
    }

    /// An [`Event::MoveRejected`].
    pub fn rejected(reason: Reason, message: &str) -> Event {
        Event::MoveRejected { reason, message: clean(message) }
    }
}
