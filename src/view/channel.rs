//! The view for programs with a loop of their own.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};

use crate::controller::{Context, Handle, Outbox, Updates, View, queue};
use crate::lock;
use crate::model::{Event, Game};
use crate::protocol::{Command, NoUpdate, Reply, Request, Role, Update};

/// How many commands can wait for the Controller.
const COMMANDS: usize = 64;

/// The Controller's end of a [`channel`].
#[derive(Debug)]
pub struct ChannelView {
    outbox: Outbox,
    commands: Receiver<Request>,
    shared: Arc<Mutex<Shared>>,
    /// The role, and whether the game was busy and unsaved, as the port last heard.
    told: Option<(Role, bool, bool)>,
}

/// The far end of a [`channel`], for any thread. Dropping it quits the game.
///
/// As an iterator it waits for each update. Beside the facts and the answers it gets a
/// [`Reply::Status`] at the start, and whenever [`Port::status`] changes
/// without a move. One that stops reading holds nothing up: like a subscription, it
/// gets a snapshot in place of what it missed.
#[derive(Debug)]
pub struct Port {
    updates: Updates,
    /// The game after the last update that was taken.
    game: Option<Arc<Game>>,
    commands: Option<Sender<Request>>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Debug, Default)]
struct Shared {
    handle: Option<Handle>,
    status: Option<Context<'static>>,
}

/// A view to give to the Controller, and the port through which to follow and play the game.
pub fn channel() -> (ChannelView, Port) {
    let ((outbox, updates), (sender, commands)) = (queue(), bounded(COMMANDS));
    let shared = Arc::<Mutex<Shared>>::default();
    let port = Port { updates, game: None, commands: Some(sender), shared: shared.clone() };
    (ChannelView { outbox, commands, shared, told: None }, port)
}

impl View for ChannelView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        lock(&self.shared).handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.outbox.send(update.clone());
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        Ok(self.request(context)?.map(|request| request.command))
    }

    fn request(&mut self, context: &Context<'_>) -> io::Result<Option<Request>> {
        let now = Some((context.role(), context.is_busy(), context.is_unsaved()));
        if std::mem::replace(&mut self.told, now) != now {
            lock(&self.shared).status = Some(context.clone().into_owned());
            let status = Reply::Status(context.report());
            self.outbox.send(context.now.answered(Event::Reply, status.into()));
        }
        Ok(match self.commands.try_recv() {
            Ok(command) => Some(command),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Command::Quit.into()),
        })
    }
}

impl Port {
    /// The next update if one is waiting.
    ///
    /// # Errors
    ///
    /// If none is.
    pub fn try_recv(&mut self) -> Result<Update, NoUpdate> {
        self.updates.try_recv().map(|update| self.taken(update))
    }

    /// Waits for the next update, for at most `time`.
    ///
    /// # Errors
    ///
    /// If none came.
    pub fn recv_timeout(&mut self, time: Duration) -> Result<Update, NoUpdate> {
        self.updates.recv_timeout(time).map(|update| self.taken(update))
    }

    /// As [`Updates::wake_with`].
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.updates.wake_with(wake);
    }

    /// How things stand after the last update that was taken; `None` until the game has begun.
    pub fn status(&self) -> Option<Context<'static>> {
        let mut status = lock(&self.shared).status.clone()?;
        status.now.to_mut().game = self.game.clone()?;
        Some(status)
    }

    /// Queues a command, and never waits. Returns false if the game is over, or 64 are waiting.
    pub fn send(&self, request: impl Into<Request>) -> bool {
        let is_queued =
            self.commands.as_ref().is_some_and(|queue| queue.try_send(request.into()).is_ok());
        self.wake_controller();
        is_queued
    }

    fn taken(&mut self, update: Update) -> Update {
        self.game = Some(update.game.clone());
        update
    }

    fn wake_controller(&self) {
        if let Some(handle) = &lock(&self.shared).handle {
            handle.wake();
        }
    }
}

impl Iterator for Port {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.updates.next().map(|update| self.taken(update))
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.commands = None;
        self.wake_controller();
    }
}
