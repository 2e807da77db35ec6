//! The way to the Controller from other threads.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use crossbeam_channel::{Receiver, Sender, bounded, select};

use super::Command;
use super::host::seats::Ticket;
use crate::bus::Tap;
use crate::model::{Event, Game, Mark, Subscription};

/// Senders wait beyond this many requests, so that a flood cannot grow memory.
const INBOX_LENGTH: usize = 64;

/// Reaches a [`Controller`](super::Controller) from any thread. It is cheap to clone.
#[derive(Clone)]
pub struct Handle {
    requests: Sender<Request>,
    bell: Sender<()>,
    /// Carries nothing, and closes when the Controller stops.
    running: Receiver<()>,
    tap: Tap<Game>,
    ending: Arc<Mutex<Ending>>,
}

/// Why a Controller stopped without an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Ending {
    /// The rounds, the file or the host's game came to an end.
    Finished,
    Quit,
    EndOfInput,
    ClosedPipe,
}

pub(super) enum Request {
    Command(Command),
    /// Take this remote seat, or any that is empty, under this name.
    Join(Option<Mark>, Option<String>, Reply<Ticket>),
    Rename(Ticket, String, Reply<()>),
    Guest(Ticket, Command, Reply<()>),
}

/// Takes the answer to a guest, or a refusal for that guest alone.
type Reply<T> = Sender<Result<T, Event>>;

/// The Controller's ends of a [`Handle`].
pub(super) struct Inbox {
    pub(super) requests: Receiver<Request>,
    pub(super) bell: Receiver<()>,
    _running: Sender<()>,
}

impl Handle {
    pub(super) fn new(tap: Tap<Game>) -> (Handle, Inbox) {
        let requests = bounded(INBOX_LENGTH);
        let bell = bounded(1);
        let running = bounded(0);
        let inbox = Inbox { requests: requests.1, bell: bell.1, _running: running.0 };
        let ending = Arc::new(Mutex::new(Ending::Quit));
        (Handle { requests: requests.0, bell: bell.0, running: running.1, tap, ending }, inbox)
    }

    /// Queues a command, and returns false if the Controller has stopped.
    ///
    /// It waits while the queue is full, so a view returns its commands from
    /// [`View::poll`](super::View::poll) instead.
    pub fn send(&self, command: Command) -> bool {
        self.requests.send(Request::Command(command)).is_ok()
    }

    /// Has the Controller poll its views. It never waits.
    pub fn wake(&self) {
        // A full channel means that the bell is ringing already.
        let _ = self.bell.try_send(());
    }

    /// Subscribes in mid-game, as [`Model::on`](crate::Model::on) does.
    pub fn on(&self) -> Subscription {
        Subscription(self.tap.on())
    }

    /// Puts a later [`Command::Quit`] down to the end of a view's input, for the log's last line.
    pub fn note_end_of_input(&self) {
        self.note(Ending::EndOfInput);
    }

    pub(super) fn note(&self, ending: Ending) {
        *self.ending.lock().unwrap_or_else(PoisonError::into_inner) = ending;
    }

    /// To be asked once the Controller has stopped.
    pub(crate) fn ending(&self) -> Ending {
        *self.ending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Asks on behalf of a guest, and waits for the answer.
    pub(super) fn ask<T>(&self, request: impl FnOnce(Reply<T>) -> Request) -> Result<T, Event> {
        let (reply, answer) = bounded(1);
        // If the Controller has stopped, both channels below are closed.
        let _ = self.requests.send(request(reply));
        let answer = select! {
            recv(answer) -> answer => answer.ok(),
            recv(self.running) -> _ => None,
        };
        answer.unwrap_or_else(|| Err(Event::notice("the game is over")))
    }
}

impl fmt::Debug for Handle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Handle").finish_non_exhaustive()
    }
}
