//! Who is behind an event, and what this process is to the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Game, Mark, Player};

/// What this process is to the game that it shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// The game runs here.
    Host,
    /// The game runs elsewhere, and this process plays the mark.
    Guest(Mark),
    /// The game runs elsewhere, and this process only follows it.
    Watcher,
    /// The game comes from a file.
    Replay,
    /// The game is a puzzle, set here.
    Puzzle,
}

/// Who gave the command, or made the decision, behind an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sender {
    /// A view of this process, or a [`Handle`](crate::Handle).
    View,
    /// The built-in engine.
    Computer,
    /// Another program in a seat.
    Engine,
    /// The guest in a remote seat.
    Guest,
    /// The file that is being replayed.
    File,
}

/// What lies behind an event.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    pub(crate) sender: Option<Sender>,
    /// The id of the command or decision.
    pub(crate) cause: Option<u64>,
    last_id: u64,
}

impl Origin {
    /// Puts what follows down to a new command or decision of `sender`, and returns its id.
    pub(crate) fn begin(&mut self, sender: Sender) -> u64 {
        self.last_id += 1;
        (self.sender, self.cause) = (Some(sender), Some(self.last_id));
        self.last_id
    }

    /// Puts what follows down to what was behind an `earlier` event.
    pub(crate) fn resume(&mut self, earlier: Origin) {
        (self.sender, self.cause) = (earlier.sender, earlier.cause);
    }

    /// Puts what follows down to a file or another process, which gives no command here.
    pub(crate) fn follow(&mut self, sender: Option<Sender>) {
        (self.sender, self.cause) = (sender, None);
    }
}

impl Role {
    /// True if a person at this process plays `mark`.
    pub(crate) fn plays(self, game: &Game, mark: Mark) -> bool {
        match self {
            Role::Host | Role::Puzzle => *game.setup().player(mark) == Player::Human,
            Role::Guest(seat) => seat == mark,
            Role::Watcher | Role::Replay => false,
        }
    }

    pub(crate) fn is_to_move(self, game: &Game) -> bool {
        !game.has_ended() && game.to_move().is_some_and(|mark| self.plays(game, mark))
    }

    /// The moves of the round: in a replay, those still to come too.
    pub fn line_of_play(self, game: &Game) -> Vec<Cell> {
        let to_come = game.undone().iter().rev().filter(|_| self == Role::Replay);
        game.moves().iter().chain(to_come).copied().collect()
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
        })
    }
}
