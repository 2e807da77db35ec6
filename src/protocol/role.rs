//! What someone is to the game, and who is behind an event.

use std::fmt;

use serde::Serialize;

use crate::model::{Game, Line, Mark, Player, Proposal};

/// What a view is to the game that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The game runs here.
    Host,
    /// The game is someone else's, and this view plays the mark.
    Guest(Mark),
    /// The game is someone else's, and this view only follows it.
    Watcher,
    /// The game comes from a file.
    Replay,
    /// The game is a puzzle, set here.
    Puzzle,
    /// The game follows a study, in which both sides are played here.
    Study,
}

/// Who gave the command, or made the decision, behind an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Actor {
    /// A view of this process, a [`Handle`](crate::Handle), or the host's own page.
    View,
    /// The built-in engine.
    Computer,
    /// Another program in a seat.
    Engine,
    /// Any other client of a shared game.
    Guest,
    /// The file that is being replayed.
    File,
}

impl Role {
    /// True if a person in this role plays `mark`.
    pub(crate) fn plays(self, game: &Game, mark: Mark) -> bool {
        match self {
            Role::Host | Role::Puzzle | Role::Study => *game.setup().player(mark) == Player::Human,
            Role::Guest(seat) => seat == mark,
            Role::Watcher | Role::Replay => false,
        }
    }

    /// The side that a person in this role speaks for: of two at one view, the one to act.
    pub fn side(self, game: &Game) -> Mark {
        let mark = game.turn().mark;
        if self.plays(game, mark) { mark } else { !mark }
    }

    /// The same for a proposal. Of two at one view, whoever acted last asks for a takeback.
    pub(crate) fn proposer(self, game: &Game, what: Proposal) -> Mark {
        let last = game.last_step_by(|mark| self.plays(game, mark));
        let last = last.filter(|_| what == Proposal::Takeback);
        last.map_or(self.side(game), |step| game.history()[step].0)
    }

    /// The round's line of play. Only in a replay do the moves ahead belong to it.
    pub fn line_of_play(self, game: &Game) -> Line {
        if self == Role::Replay { game.line().clone() } else { game.line().without_ahead() }
    }
}

/// One word, as in the log.
impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Role::Host => "host",
            Role::Guest(_) => "guest",
            Role::Watcher => "watcher",
            Role::Replay => "replay",
            Role::Puzzle => "puzzle",
            Role::Study => "study",
        })
    }
}
