//! The facts that the Model announces.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::wire::{clean, is_default, message, optional_cell, pairs, row_column};
use super::{
    Analysis, Board, By, Cell, Danger, Foul, Game, Grounds, Invitation, Mark, MoveError, Player,
    PuzzleState, Reason, Rules, SavedGame, Score, Standing, Start, Value, Verdict,
};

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
        /// The size, line length and rule of this round.
        #[serde(flatten)]
        rules: Rules,
        /// Who opens.
        mark: Mark,
        /// True for a round that counts for nobody.
        #[serde(default)]
        practice: bool,
        /// The set-up stones and the black side, which [`Game::start`] shows.
        #[serde(flatten)]
        start: Start,
    },
    /// A move was made, or made again by redo.
    #[non_exhaustive]
    MarkPlaced {
        /// Who moved.
        mark: Mark,
        /// Where.
        #[serde(flatten, with = "row_column")]
        cell: Cell,
        /// In a replay, how long the move took, if the file says.
        #[serde(skip)]
        took: Option<Duration>,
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
        /// The cell, if one was read.
        #[serde(flatten, with = "optional_cell")]
        cell: Option<Cell>,
        /// What makes the cell forbidden, if it is.
        #[serde(default, skip_serializing_if = "is_default")]
        foul: Option<Foul>,
    },
    /// One side won the round.
    #[non_exhaustive]
    RoundWon {
        /// The winner.
        mark: Mark,
        /// The cells of the line, from end to end; none unless a line won.
        #[serde(with = "pairs")]
        line: Vec<Cell>,
        /// The score, counting this round.
        score: Score,
        /// What won it.
        #[serde(default)]
        by: By,
    },
    /// The last move left no other, and made no line; or a file calls the round a draw.
    #[non_exhaustive]
    RoundDrawn {
        /// The score, counting this round.
        score: Score,
        /// [`By::Line`] for a draw on the board.
        #[serde(default, skip_serializing_if = "is_default")]
        by: By,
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
        /// Why, as facts. The records of release 1.0 have none.
        #[serde(default)]
        grounds: Option<Grounds>,
        /// The play that is expected, starting with the move.
        #[serde(default, with = "pairs")]
        line: Vec<Cell>,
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
        /// True if a snapshot of another game follows at once.
        #[serde(default, skip_serializing_if = "is_default")]
        more: bool,
    },
    /// A puzzle was set, or a move in it was judged.
    #[non_exhaustive]
    Puzzle {
        /// How it stands now.
        #[serde(flatten)]
        state: Box<PuzzleState>,
    },
    /// The best few moves, in answer to [`Command::Analyze`](crate::Command::Analyze).
    #[non_exhaustive]
    Analysis {
        /// What was found.
        #[serde(flatten)]
        analysis: Box<Analysis>,
        /// The moves, from the start of the round, that lead to the position.
        #[serde(with = "pairs")]
        moves: Vec<Cell>,
        /// The cells that are forbidden there to the side to move.
        #[serde(with = "pairs")]
        forbidden: Vec<Cell>,
        /// False if a better answer may follow.
        done: bool,
    },
    /// The answer to [`Command::Threats`](crate::Command::Threats).
    #[non_exhaustive]
    Threats {
        /// Both sides' threats.
        threats: Vec<Danger>,
    },
    /// The answer to [`Command::StopAnalysis`](crate::Command::StopAnalysis).
    #[non_exhaustive]
    AnalysisStopped {},
    /// The saved games, the latest first. No guest or watcher is sent this.
    #[non_exhaustive]
    Games {
        /// The games.
        games: Vec<SavedGame>,
    },
    /// The answer to [`Command::Invite`](crate::Command::Invite). No guest or watcher is sent this.
    #[non_exhaustive]
    Invitation {
        /// The links.
        #[serde(flatten)]
        links: Box<Invitation>,
    },
    /// The answer to [`Command::Status`](crate::Command::Status).
    #[non_exhaustive]
    Status {
        /// What the view is to the game, and may do.
        #[serde(flatten)]
        standing: Box<Standing>,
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

    /// The words of an event that has some.
    pub fn message(&self) -> Option<&str> {
        match self {
            Event::MoveRejected { message, .. }
            | Event::Refused { message }
            | Event::Notice { message }
            | Event::Warning { message } => Some(message),
            _ => None,
        }
    }

    /// True for an answer that is no part of the game's history. It repeats the number of the
    /// event before it, and a record leaves it out.
    #[inline]
    pub fn is_passing(&self) -> bool {
        use Event::{Analysis, AnalysisStopped, Refused, Review, Seated, Status, Threats};
        self.is_private()
            || matches!(
                self,
                Review { .. }
                    | Analysis { .. }
                    | Threats { .. }
                    | AnalysisStopped {}
                    | Seated { .. }
                    | Refused { .. }
                    | Status { .. }
            )
    }

    /// True for an answer that is for the host's own views, and for no other process or log.
    #[inline]
    pub fn is_private(&self) -> bool {
        matches!(self, Event::Games { .. } | Event::Invitation { .. })
    }

    /// True for an event that can be told to one listener alone, as it changes nothing.
    pub(crate) fn is_remark(&self) -> bool {
        use Event::{MoveRejected, Notice, Unknown, Warning};
        self.is_passing()
            || matches!(self, MoveRejected { .. } | Notice { .. } | Warning { .. } | Unknown)
    }

    pub(crate) fn threats(board: &Board) -> Event {
        let of = |mark| {
            board.threats(mark).into_iter().map(move |(cell, threat)| Danger { mark, cell, threat })
        };
        Event::Threats { threats: Mark::ALL.into_iter().flat_map(of).collect() }
    }

    pub(crate) fn warning(message: &str) -> Event {
        Event::Warning { message: clean(message) }
    }

    /// Why `cell` cannot be played in `game`.
    pub(crate) fn refusal(error: MoveError, cell: Cell, game: &Game) -> Event {
        let (reason, message) =
            (error.reason(), error.describe(game.setup().notation(), game.rules()));
        Event::MoveRejected { reason, message, cell: Some(cell), foul: error.foul() }
    }

    /// An [`Event::MoveRejected`] for input that names no cell.
    pub fn rejected(reason: Reason, message: &str) -> Event {
        Event::rejected_at(reason, None, message)
    }

    /// An [`Event::MoveRejected`].
    pub fn rejected_at(reason: Reason, cell: Option<Cell>, message: &str) -> Event {
        Event::MoveRejected { reason, message: clean(message), cell, foul: None }
    }
}
