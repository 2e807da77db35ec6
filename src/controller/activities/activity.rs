//! The contract between the Controller and an activity.

use std::time::Instant;

use crate::controller::error::Error;
use crate::controller::refusal::Refusal;
use crate::controller::session::Session;
use crate::model::Game;
use crate::protocol::{Command, Request, Role};
use crate::study::Study;

/// Moves the Model on by itself, and gives its own meaning to some commands. It is only given
/// those that are authorized in its role.
///
/// One call publishes fewer events than a subscription holds, so the views lose none.
pub(crate) trait Activity: Send {
    /// See [`Context::is_busy`](crate::Context::is_busy).
    fn is_busy(&self, session: &Session) -> bool;

    /// Does one step that needs no command, if one is due.
    fn advance(&mut self, session: &mut Session) -> Result<Next, Error>;

    /// False if the game's players are not the people at this process.
    fn has_our_players(&self) -> bool {
        false
    }

    /// Passes `request` on, and returns true, if it is for another process to judge and answer.
    fn forward(&mut self, _: &mut Session, _: &Request) -> bool {
        false
    }

    /// Does a command whose meaning is its own, for someone in that role.
    fn execute(&mut self, _: &mut Session, _: Role, _: &Command) -> Result<(), Refusal> {
        Err(Refusal::NOT_HERE)
    }
}

/// An activity that is ready to start, with its first game and this process's role in it.
pub(crate) struct Launch {
    pub(crate) game: Game,
    pub(crate) role: Role,
    pub(crate) activity: Box<dyn Activity>,
    /// The study that it comes with, and whether that has a file already.
    pub(crate) study: Option<(Study, bool)>,
}

impl Launch {
    pub(crate) fn new(game: Game, role: Role, activity: impl Activity + 'static) -> Launch {
        Launch { game, role, activity: Box::new(activity), study: None }
    }
}

/// When there will be more to do, soonest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Next {
    Now,
    At(Instant),
    /// After a command, or once a thread of the activity has called `Handle::wake`.
    WhenWoken,
    Never,
}
