//! Where a Controller's game comes from: this process, a socket or a file.

use std::time::Instant;

use super::{Command, Error, GuestAnswer, GuestRequest, Handle, Role};
use crate::model::{Event, Model};

/// Turns commands, and whatever else it listens to, into calls on the Model.
///
/// One call publishes fewer events than a subscription holds, so the views lose none.
pub(crate) trait Source: Send {
    fn role(&self) -> Role;

    /// See [`Context::is_busy`](super::Context::is_busy).
    fn is_busy(&self, model: &Model) -> bool;

    /// Does one step that needs no command, if one is due.
    fn advance(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error>;

    /// Carries out any command but [`Command::Quit`].
    fn obey(&mut self, model: &mut Model, command: Command) -> Result<(), Error>;

    fn answer(&mut self, _: &mut Model, _: GuestRequest) -> GuestAnswer {
        Err(Event::notice("this game has no seats"))
    }

    /// The last call, however the game ended.
    fn stop(&mut self, _: &mut Model) {}
}

/// When [`Source::advance`] will have more to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Next {
    Now,
    At(Instant),
    /// After a command, or once a thread of the source has called [`Handle::wake`].
    WhenWoken,
    Never,
}
