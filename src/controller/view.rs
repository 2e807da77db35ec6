//! The contract between the Controller and a view. It lives here, with its caller.

use std::io;

use super::host::permissions;
use super::{Command, Handle};
use crate::model::{Cell, Game, Mark, Player, Update};

/// Shows a game and, if it likes, plays in it. A view holds no rule.
///
/// # What is called, and when
///
/// Every method runs on the Controller's thread, so a view needs no lock.
///
/// 1. [`open`](View::open), once.
/// 2. [`show`](View::show) for every event, in order and with none left out, starting with a
///    snapshot. Views get each event in the order in which they were added.
/// 3. [`poll`](View::poll) whenever all events so far have been shown, and after
///    [`Handle::wake`]. Once no view has a command, the Controller sleeps.
/// 4. [`close`](View::close), once, however the game ended, if `open` was called.
///
/// The game waits while a method runs. A view that is the only source of input can simply
/// read it in `poll`. To stay live while the computer thinks, read on another thread, pass
/// the input over a channel and call [`Handle::wake`].
///
/// # After an error
///
/// The view gets no further call but `close`. The game ends, the other views are shown that,
/// and [`Running::wait`](super::Running::wait) returns the error. [`io::ErrorKind::BrokenPipe`]
/// counts as a normal end. After a panic, every view is dropped without being closed.
pub trait View: Send {
    /// Starts the view. Keep `handle` to wake the Controller from another thread.
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        let _ = handle;
        Ok(())
    }

    /// Takes note of an event.
    fn show(&mut self, update: &Update) -> io::Result<()>;

    /// Paints or prompts, and returns the person's next command if there is one.
    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let _ = context;
        Ok(None)
    }

    /// Whether to keep being polled after the last round, until [`Command::Quit`].
    /// A view that takes its picture with it when it closes says yes.
    fn stays_open(&self) -> bool {
        false
    }

    /// Ends the view.
    fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// How things stand when a view is polled.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub(super) game: &'a Game,
    pub(super) role: Role,
    pub(super) busy: bool,
}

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
}

impl Context<'_> {
    /// The game now.
    pub fn game(&self) -> &Game {
        self.game
    }

    /// What this process is to the game.
    pub fn role(&self) -> Role {
        self.role
    }

    /// True while events are due that need no command: the computer's move, a hint, a host's
    /// answer or a replay's next move. A view that takes a script in order waits them out.
    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// True if `command` would go ahead now. A view asks this to know what to offer.
    pub fn allows(&self, command: &Command) -> bool {
        permissions::check(self.role, self.game, command).is_ok()
    }

    /// True if a person at this process plays `mark`.
    pub fn plays(&self, mark: Mark) -> bool {
        self.role.plays(self.game, mark)
    }

    /// True if the game is waiting for a move from a person at this process.
    pub fn is_our_move(&self) -> bool {
        self.role.is_to_move(self.game)
    }
}

impl Role {
    pub(super) fn plays(self, game: &Game, mark: Mark) -> bool {
        match self {
            Role::Host => *game.setup().player(mark) == Player::Human,
            Role::Guest(seat) => seat == mark,
            Role::Watcher | Role::Replay => false,
        }
    }

    pub(super) fn is_to_move(self, game: &Game) -> bool {
        game.outcome().is_none() && !game.has_ended() && self.plays(game, game.board().to_move())
    }

    /// The moves of the round: in a replay, those still to come too.
    pub(super) fn line_of_play(self, game: &Game) -> Vec<Cell> {
        let to_come = game.undone().iter().rev().filter(|_| self == Role::Replay);
        game.moves().iter().chain(to_come).copied().collect()
    }
}
