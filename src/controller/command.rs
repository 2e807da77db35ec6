//! What a view can ask for.

use super::Options;
use crate::model::{Board, Cell, Game, Level, Mark, Model, Question, Reason};

/// A wish, which the Controller may refuse. What comes of it arrives as events, and one that
/// does nothing is answered with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Command {
    /// Place the mark of the side to move.
    Place(Cell),
    /// Start the next round, abandoning this one if it is unfinished.
    NewRound,
    /// Take back a resignation, or a move; against the computer, back to the person's turn.
    Undo,
    /// Reverse an undo.
    Redo,
    /// Go back to the position after this many moves of the round, and play on from there.
    Retry(usize),
    /// Suggest a move.
    Hint,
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
    /// Lose the round: the sender's side or, with two people at one view, the side to move.
    /// In a puzzle, show the solution.
    Resign,
    /// Play on from the position after this many moves, in a round that counts for nobody.
    Practice(usize),
    /// Judge each move of the round. The verdicts come in order, once all are in.
    Review,
    /// Like [`Command::Review`], but each verdict comes as it is found, from the last move
    /// to the first, and the game is not [busy](super::Context::is_busy) meanwhile.
    LiveReview,
    /// Find the best few moves. It takes the place of the sender's last analysis.
    Analyze(Query),
    /// Stop the sender's analysis and review.
    StopAnalysis,
    /// List the cells where either side would win, or force an answer.
    Threats,
    /// End this game and start another, with its own score and saved file.
    NewGame(Box<Options>),
    /// End this game and set puzzles, on the board of the options or else that of gomoku.
    /// [`Command::NewRound`] brings the next.
    Puzzle(Box<Options>),
    /// Answer one of [`Game::questions`]. An empty answer takes the default.
    Answer(Question, String),
    /// List the saved games.
    ListGames,
    /// End this game and go on with the saved one of this id, or with the latest.
    ResumeGame(Option<String>),
    /// End this game and step through the saved one of this id.
    ReplayGame(String),
    /// Delete the saved game of this id, and list the rest.
    DeleteGame(String),
    /// Serve links for a guest and for watchers.
    Invite(Reach),
    /// Empty a remote seat, whose guest may have frozen.
    FreeSeat(Mark),
    /// Say what the sender is to the game, and may do.
    Status,
}

/// What to analyse, and how. The default is three lines of the position at hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Query {
    /// How many moves to find, from 1 to [`Query::MOST_LINES`].
    pub lines: usize,
    /// The moves, from the start of the round, of a position other than the one at hand.
    /// The game does not change.
    pub moves: Option<Vec<Cell>>,
    /// Report each improvement until stopped, in place of one answer when the time for a move is
    /// up. The game is not [busy](super::Context::is_busy) meanwhile.
    pub live: bool,
}

/// Who can reach the links of an invitation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reach {
    /// Whoever the program was told to listen for: by default, this machine alone.
    Usual,
    /// The local network, without encryption.
    Network,
}

impl Query {
    /// The most lines that one analysis gives.
    pub const MOST_LINES: usize = 32;

    /// This query for that many moves.
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Query {
        Query { lines, ..self }
    }

    /// The position to analyse, or why there is none.
    pub(super) fn position(&self, game: &Game) -> Result<Board, String> {
        let moves = self.moves.as_deref().unwrap_or(game.moves());
        let model = Model::starting_at(game.setup().clone(), &game.start(), moves);
        Ok(model.map_err(|error| error.to_string())?.game().board().clone())
    }
}

impl Default for Query {
    fn default() -> Query {
        Query { lines: 3, moves: None, live: false }
    }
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
