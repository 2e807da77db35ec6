//! The view for programs with a loop of their own.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};

use crate::controller::{Command, Context, Handle, Status, View};
use crate::model::{NoUpdate, Relay, Role, Subscription, Update};

/// How many commands can wait for the Controller.
const COMMANDS: usize = 64;

/// The Controller's end of a [`channel`].
#[derive(Debug)]
pub struct ChannelView {
    relay: Relay,
    commands: Receiver<Command>,
    shared: Arc<Mutex<Shared>>,
    /// The role, and whether the game was busy and unsaved, as the port last heard.
    told: Option<(Role, bool, bool)>,
}

/// The far end of a [`channel`], for any thread. Dropping it quits the game.
///
/// As an iterator it waits for each update. Beside the game's events it gets an
/// [`Event::Status`](crate::Event::Status) at the start, and whenever [`Port::status`] changes
/// without a move. One that stops reading holds nothing up: like a [`Subscription`], it
/// gets a snapshot in place of what it missed.
#[derive(Debug)]
pub struct Port {
    updates: Subscription,
    commands: Option<Sender<Command>>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Debug, Default)]
struct Shared {
    handle: Option<Handle>,
    status: Option<Status>,
}

/// A view to give to the Controller, and the port through which to follow and play the game.
pub fn channel() -> (ChannelView, Port) {
    let ((relay, updates), (sender, commands)) = (Relay::new(), bounded(COMMANDS));
    let shared = Arc::<Mutex<Shared>>::default();
    let port = Port { updates, commands: Some(sender), shared: shared.clone() };
    (ChannelView { relay, commands, shared, told: None }, port)
}

impl View for ChannelView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        lock(&self.shared).handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.relay.pass(update);
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let now = Some((context.role(), context.is_busy(), context.is_unsaved()));
        if std::mem::replace(&mut self.told, now) != now {
            lock(&self.shared).status = Some(context.status());
            self.relay.answer(context.to_event());
        }
        Ok(match self.commands.try_recv() {
            Ok(command) => Some(command),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Command::Quit),
        })
    }
}

impl Port {
    /// The next update if one is waiting.
    ///
    /// # Errors
    ///
    /// As [`Subscription::try_recv`].
    pub fn try_recv(&mut self) -> Result<Update, NoUpdate> {
        self.updates.try_recv()
    }

    /// Waits for the next update, for at most `time`.
    ///
    /// # Errors
    ///
    /// As [`Subscription::recv_timeout`].
    pub fn recv_timeout(&mut self, time: Duration) -> Result<Update, NoUpdate> {
        self.updates.recv_timeout(time)
    }

    /// As [`Subscription::wake_with`].
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.updates.wake_with(wake);
    }

    /// How things stand after the last update that was taken; `None` until the game has begun.
    pub fn status(&self) -> Option<Status> {
        Some(lock(&self.shared).status.as_ref()?.at(&self.updates.latest()))
    }

    /// Queues a command, and never waits. Returns false if the game is over, or 64 are waiting.
    pub fn send(&self, command: Command) -> bool {
        let is_queued = self.commands.as_ref().is_some_and(|queue| queue.try_send(command).is_ok());
        self.wake_controller();
        is_queued
    }

    fn wake_controller(&self) {
        lock(&self.shared).handle.iter().for_each(Handle::wake);
    }
}

impl Iterator for Port {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.updates.next()
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        self.commands = None;
        self.wake_controller();
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
