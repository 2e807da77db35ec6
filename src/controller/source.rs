//! Where a Controller's game comes from: this process, a socket, a file or the puzzles.

use std::time::Instant;

use super::{Command, Error, Handle};
use crate::model::{Game, Model, Role};

/// Turns commands, and whatever else it listens to, into calls on the Model.
///
/// One call publishes fewer events than a subscription holds, so the views lose none.
pub(crate) trait Source: Send {
    /// What this process is to the game. A source that says [`Role::Host`] hands it over to the host.
    fn role(&self) -> Role;

    /// True if the events keep the numbers of another Model, so that our own remarks get none.
    fn is_mirror(&self) -> bool {
        false
    }

    /// See [`Context::is_busy`](super::Context::is_busy).
    fn is_busy(&self, game: &Game) -> bool;

    /// Does one step that needs no command, if one is due.
    fn advance(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error>;

    /// Passes `command` on, and returns true, if it is for another process to judge.
    fn forward(&mut self, _: &Command) -> bool {
        false
    }

    /// Carries out a command about the game, which is allowed to the role of its sender.
    fn obey(&mut self, _: &mut Model, _: Role, _: Command, _: &Handle) -> Result<(), Error> {
        Ok(())
    }
}

/// When there will be more to do, soonest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Next {
    Now,
    At(Instant),
    /// After a command, or once a thread of the source has called [`Handle::wake`].
    WhenWoken,
    Never,
}
