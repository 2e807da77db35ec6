//! The contract between the Controller and an activity.

use std::time::Instant;

use crate::controller::error::Error;
use crate::controller::refusal::Refusal;
use crate::controller::session::Session;
use crate::model::{Cell, Game};
use crate::protocol::{Request, Role};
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

    fn place(&mut self, _: &mut Session, _: Cell) -> Result<(), Refusal> {
        Err(self.not_here())
    }

    fn new_round(&mut self, _: &mut Session) -> Result<(), Refusal> {
        Err(self.not_here())
    }

    /// Gives up for someone in that role.
    fn resign(&mut self, _: &mut Session, _: Role) -> Result<(), Refusal> {
        Err(self.not_here())
    }

    /// Shows the position after that many steps.
    fn seek(&mut self, _: &mut Session, _steps: usize) -> Result<(), Refusal> {
        Err(self.not_here())
    }

    fn autoplay(&mut self, _: &mut Session) -> Result<(), Refusal> {
        Err(self.not_here())
    }

    /// Goes to the file's next round, or to its previous one.
    fn change_round(&mut self, _: &mut Session, _is_forward: bool) -> Result<(), Refusal> {
        Err(self.not_here())
    }

    /// The refusal of a command that it has no meaning for.
    fn not_here(&self) -> Refusal {
        Refusal::new("that cannot be done here")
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
