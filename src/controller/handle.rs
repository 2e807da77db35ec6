//! The way to the Controller from other threads.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::queue::Outbox;
use crate::bus::Tap;
use crate::lock;
use crate::model::Game;
use crate::protocol::{Request, Subscription};

/// Senders wait beyond this many messages, so that a flood cannot grow memory.
const INBOX_LENGTH: usize = 64;

/// Reaches a [`Controller`](super::Controller) from any thread. It is cheap to clone.
#[derive(Clone)]
pub struct Handle {
    messages: Sender<Message>,
    bell: Sender<()>,
    tap: Tap<Game>,
    ending: Arc<Mutex<Ending>>,
    /// How long a view has had the program suspended, until the clock has made up for it.
    pub(crate) pause: Arc<Mutex<Duration>>,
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

/// Who gets the answer to a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Asker {
    /// The views of this process, all together.
    #[default]
    Local,
    Client(ClientId),
}

/// A client of a socket or a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ClientId {
    /// Each hub has its own limit of clients.
    pub(crate) hub: u64,
    pub(crate) number: u64,
}

/// What a client may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Follow the game.
    Watcher,
    /// Also take a remote seat, and play its mark.
    Guest,
    /// Whatever a view of this process may.
    Host,
}

pub(crate) enum Message {
    Request(Asker, Request),
    Connect(ClientId, Access, Outbox),
    /// The client gives up its seat, and goes on watching.
    LeaveSeat(ClientId),
    Disconnect(ClientId),
}

/// The Controller's ends of a [`Handle`].
pub(super) struct Inbox {
    pub(super) messages: Receiver<Message>,
    pub(super) bell: Receiver<()>,
}

impl Handle {
    pub(super) fn new(tap: Tap<Game>) -> (Handle, Inbox) {
        let (messages, bell) = (bounded(INBOX_LENGTH), bounded(1));
        let ending = Arc::new(Mutex::new(Ending::Quit));
        let inbox = Inbox { messages: messages.1, bell: bell.1 };
        (Handle { messages: messages.0, bell: bell.0, tap, ending, pause: Arc::default() }, inbox)
    }

    /// Queues a command, and returns false if the Controller has stopped. The views get its answer.
    ///
    /// It waits while the queue is full, so a view returns its commands from
    /// [`View::poll`](super::View::poll) instead.
    pub fn send(&self, request: impl Into<Request>) -> bool {
        self.post(Message::Request(Asker::Local, request.into()))
    }

    /// Has the Controller poll its views. It never waits.
    pub fn wake(&self) {
        // A full channel means that the bell is ringing already.
        let _ = self.bell.try_send(());
    }

    /// Subscribes in mid-game, as [`Model::on`](crate::Model::on) does.
    pub fn on(&self) -> Subscription {
        self.tap.on()
    }

    /// Has the log's last line give the end of a view's input as the reason for quitting.
    #[doc(hidden)]
    pub fn note_end_of_input(&self) {
        self.set_ending(Ending::EndOfInput);
    }

    pub(crate) fn post(&self, message: Message) -> bool {
        self.messages.send(message).is_ok()
    }

    pub(super) fn set_ending(&self, ending: Ending) {
        *lock(&self.ending) = ending;
    }

    /// To be asked once the Controller has stopped.
    pub(crate) fn ending(&self) -> Ending {
        *lock(&self.ending)
    }
}

/// A client that was still waiting to be connected sees its queue close.
impl Drop for Inbox {
    fn drop(&mut self) {
        self.messages.try_iter().take(INBOX_LENGTH).for_each(drop);
    }
}

crate::text::debug_by_name!(Handle);
