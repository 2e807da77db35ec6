//! The Controller: a thread that turns commands into Model calls, and drives the views with
//! the events that come back.

mod activities;
mod archive;
mod clients;
mod coach;
mod context;
mod dispatch;
mod error;
mod event_loop;
mod explorer;
mod games;
mod handle;
mod job;
mod kit;
mod opponents;
mod permissions;
mod progress;
mod queue;
mod refusal;
mod session;
mod studies;
mod study_commands;
mod view;

use std::io;

pub use context::Context;
pub use error::Error;
pub use handle::{Access, Handle};
pub use kit::Kit;
pub use opponents::{Opponent, Opponents};
pub use queue::Updates;
pub use view::View;

pub(crate) use activities::play::goes_on_by_itself;
pub(crate) use activities::puzzles::{Source, launch as puzzles_from};
pub(crate) use activities::study::launch as study_of;
pub(crate) use activities::{Activity, Launch, Next};
pub(crate) use archive::{Archive, Library};
pub(crate) use coach::review;
pub(crate) use games::setup_to_resume;
pub(crate) use handle::{Asker, ClientId, Ending, Message};
pub(crate) use queue::{Outbox, queue};
pub(crate) use refusal::Refusal;
pub(crate) use session::{Origin, Session};

use crate::model::{Game, Model};
use crate::protocol::{Command, Invitation, Role};
use crate::worker::Worker;
use event_loop::EventLoop;

/// A game that is ready to run, and the views it will drive.
#[must_use = "a Controller does nothing until it is run or spawned"]
pub struct Controller(EventLoop);

/// A [`Controller`] on its thread. Dropping this ends the game and joins the thread.
#[derive(Debug)]
#[must_use = "dropping this ends the game"]
pub struct Running(Worker<Result<Game, Error>>);

impl Controller {
    /// Hosts the game of `model`, with default [`Opponents`].
    pub fn new(model: Model) -> Controller {
        Controller::with_opponents(model, Opponents::default())
    }

    /// Hosts the game of `model`, with these settings for its programs.
    pub fn with_opponents(model: Model, opponents: Opponents) -> Controller {
        let play = Box::new(activities::play::Play::default());
        Controller::of(opponents.take_seats(model), Role::Host, play).opponents(opponents)
    }

    pub(crate) fn of(model: Model, role: Role, activity: Box<dyn Activity>) -> Controller {
        Controller(EventLoop::new(model, role, activity))
    }

    /// Sets the time and the threads for analyses, and for any game that is played here later.
    pub(crate) fn opponents(mut self, opponents: Opponents) -> Controller {
        self.0.session.opponents = opponents;
        self
    }

    /// Saves the games that are hosted here, and offers them to the views.
    pub(crate) fn archive(mut self, archive: impl Archive + 'static) -> Controller {
        self.0.session.library = Some(archive.library());
        self.0.archive = Some(Box::new(archive));
        self
    }

    /// Answers each [`Command::Invite`] with what `invite` returns for its `network`.
    pub fn inviter(
        mut self,
        invite: impl FnMut(bool) -> io::Result<Invitation> + Send + 'static,
    ) -> Controller {
        self.0.inviter = Some(Box::new(invite));
        self
    }

    /// Adds a view, boxed or not. Any number can watch and play at once.
    pub fn view(mut self, view: impl Into<Box<dyn View>>) -> Controller {
        self.0.views.push(view.into());
        self
    }

    /// A way to send commands and to subscribe, before the game starts or while it runs.
    pub fn handle(&self) -> Handle {
        self.0.session.handle.clone()
    }

    /// Starts the Controller's thread.
    ///
    /// # Errors
    ///
    /// If the system has no thread to give.
    pub fn spawn(self) -> io::Result<Running> {
        let handle = self.handle();
        let thread = Worker::spawn("controller", || (), |end| _ = end(self.0.run()))?;
        Ok(Running(thread.cancelled_by(move || _ = handle.send(Command::Quit))))
    }

    /// Starts the thread and waits for the game to end.
    ///
    /// # Errors
    ///
    /// As [`Controller::spawn`] and [`Running::wait`].
    pub fn run(self) -> Result<Game, Error> {
        self.spawn()?.wait()
    }
}

impl From<Launch> for Controller {
    fn from(Launch { game, role, activity, study }: Launch) -> Controller {
        let mut controller = Controller::of(game.into(), role, activity);
        controller.0.session.studies.start(study, role);
        controller
    }
}

crate::text::debug_by_name!(Controller);

impl Running {
    /// Waits for the game to end, and returns its last state. By then every view is closed,
    /// every search has stopped and every subscription has been sent its last event.
    ///
    /// # Errors
    ///
    /// If a view or an opponent failed or panicked.
    pub fn wait(self) -> Result<Game, Error> {
        self.0.next().unwrap_or(Err(Error::Panicked))
    }
}
