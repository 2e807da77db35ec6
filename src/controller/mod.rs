//! The Controller: a thread that turns commands into Model calls, and drives the views with
//! the events that come back.

mod coach;
mod command;
mod context;
mod dispatch;
mod error;
mod event_loop;
mod games;
mod handle;
mod host;
mod job;
mod json;
mod kit;
mod options;
mod preset;
mod puzzles;
mod source;
mod view;

use std::{fmt, io};

pub use command::{Command, Difficulty, Playback, Query, Reach};
pub use context::{Context, Status};
pub use error::Error;
pub use handle::Handle;
pub use host::seats::Seat;
pub use host::{Opponent, Opponents};
pub use kit::Kit;
pub use options::{OptionError, Options};
pub use preset::Preset;
pub use view::View;

pub(crate) use games::Archive;
pub(crate) use handle::Ending;

pub(crate) use source::{Next, Source};

use crate::model::{Game, Invitation, Model};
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

    /// Hosts the game of `model`, with a say in how its programs play.
    pub fn with_opponents(model: Model, opponents: Opponents) -> Controller {
        Controller(EventLoop::new(opponents.take_seats(model), None)).opponents(opponents)
    }

    pub(crate) fn with_source(model: Model, source: impl Source + 'static) -> Controller {
        Controller(EventLoop::new(model, Some(Box::new(source))))
    }

    /// Sets puzzles, as [`Command::Puzzle`] does.
    ///
    /// # Errors
    ///
    /// If the options do not fit each other.
    pub fn puzzles(options: &Options) -> Result<Controller, OptionError> {
        let (game, puzzles) = puzzles::Puzzles::new(options)?;
        Ok(Controller::with_source(Model::of(game), puzzles))
    }

    /// Has a say in analyses, and in the games that follow a replay or a puzzle.
    pub(crate) fn opponents(mut self, opponents: Opponents) -> Controller {
        self.0.host.opponents = opponents;
        self
    }

    /// Saves the games that are hosted here, and offers them to the views.
    pub(crate) fn archive(mut self, archive: impl Archive + 'static) -> Controller {
        self.0.archive = Some(Box::new(archive));
        self
    }

    /// Answers each [`Command::Invite`] with what `invite` returns.
    pub fn inviter(
        mut self,
        invite: impl FnMut(Reach) -> io::Result<Invitation> + Send + 'static,
    ) -> Controller {
        self.0.inviter = Some(Box::new(invite));
        self
    }

    /// Adds a view. Any number can watch and play at once.
    pub fn view(mut self, view: impl View + 'static) -> Controller {
        self.0.views.push(Box::new(view));
        self
    }

    /// A way to send commands and to subscribe, before the game starts or while it runs.
    pub fn handle(&self) -> Handle {
        self.0.handle.clone()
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

impl fmt::Debug for Controller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controller").finish_non_exhaustive()
    }
}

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
