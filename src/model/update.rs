//! What a subscriber receives.

use std::fmt;
use std::time::Duration;

use crossbeam_channel::RecvTimeoutError;

use super::{Event, Game, Origin, Role, Sender, Setup};
use crate::bus::{self, Bus, Delivery};

/// An event, its number, and the game just after it.
///
/// It serializes as a line of the JSON view, and prints as a line of the log.
#[derive(Clone, Debug)]
pub struct Update {
    pub(crate) delivery: Delivery<Game>,
    trace: Option<(Role, Origin)>,
}

/// Why a [`Subscription`] gave no update.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoUpdate {
    /// None has come yet.
    #[error("no update has come yet")]
    NotYet,
    /// The game is gone, and none will come.
    #[error("the game is over")]
    Over,
}

/// One subscriber's queue of [`Update`]s. Dropping it unsubscribes.
///
/// As an iterator it waits for each update, and ends when the [`Model`](super::Model) is gone.
/// All subscribers see the same events in the same order. None can hold up the game: one that
/// falls 1,024 events behind gets a snapshot in their place. To miss nothing, be a
/// [`View`](crate::View).
pub struct Subscription(pub(crate) bus::Subscription<Game>);

/// Passes updates on to one [`Subscription`], at the pace of a [`View`](crate::View). Like the bus,
/// it never waits and never grows. Dropping it ends the subscription.
pub struct Relay(Bus<Game>);

impl Relay {
    /// A relay, and the subscription at its far end. Pass it a snapshot first.
    pub fn new() -> (Relay, Subscription) {
        let bus = Bus::new(Game::new(Setup::default()));
        let mut updates = Subscription(bus.tap().on());
        updates.try_next();
        (Relay(bus), updates)
    }

    /// Passes on the next update.
    pub fn pass(&mut self, update: &Update) {
        match update.event() {
            Event::Snapshot => self.0.reset(update.seq(), update.game()),
            remark if remark.is_remark() && update.seq() == self.0.seq() => self.0.aside(remark),
            event => self.0.trigger(event),
        }
    }

    /// Sends a snapshot, or an event that changes nothing, to the far end alone.
    pub fn answer(&mut self, event: Event) {
        match event {
            Event::Snapshot => self.0.repeat(),
            remark if remark.is_remark() => self.0.aside(&remark),
            _ => {}
        }
    }
}

impl fmt::Debug for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relay").finish_non_exhaustive()
    }
}

impl Update {
    /// The event's number, which rises by one from one change of the game to the next.
    ///
    /// A [passing](Event::is_passing) answer repeats the number before it, as do the remarks that
    /// a guest, a watcher or a replay makes to itself. So does a snapshot, unless it stands in for
    /// missed events or comes from a record, where it can have any number.
    pub fn seq(&self) -> u64 {
        self.delivery.seq
    }

    /// What happened.
    pub fn event(&self) -> &Event {
        self.delivery.event.as_ref().unwrap_or(&Event::Snapshot)
    }

    /// The game just after the event.
    pub fn game(&self) -> &Game {
        &self.delivery.state
    }

    /// The snapshot that stands for this update and all before it.
    #[must_use]
    pub fn to_snapshot(&self) -> Update {
        Update::new(Delivery { event: None, missed: 0, ..self.delivery.clone() })
    }

    /// What this process was to the game. Only a [`View`](crate::View) is told.
    pub fn role(&self) -> Option<Role> {
        self.trace.map(|(role, _)| role)
    }

    /// Who is behind the event. Only a view is told, and nobody is behind a game's start
    /// or the events of another process.
    pub fn sender(&self) -> Option<Sender> {
        self.trace?.1.sender
    }

    /// The id, in the log, of the command or decision behind the event. Only a view is told.
    pub fn cause(&self) -> Option<u64> {
        self.trace?.1.cause
    }

    pub(crate) fn traced(self, role: Role, origin: Origin) -> Update {
        Update { trace: Some((role, origin)), ..self }
    }

    fn new(delivery: Delivery<Game>) -> Update {
        Update { delivery, trace: None }
    }

    /// How many events this snapshot stands in for. It is 0 unless the subscriber fell behind.
    pub fn missed(&self) -> u64 {
        self.delivery.missed
    }
}

impl Subscription {
    /// The next update if one is waiting.
    pub fn try_next(&mut self) -> Option<Update> {
        self.try_recv().ok()
    }

    /// Like [`Subscription::try_next`], but it tells "nothing yet" from "over".
    ///
    /// # Errors
    ///
    /// If no update is waiting.
    pub fn try_recv(&mut self) -> Result<Update, NoUpdate> {
        let delivery = self.0.try_recv().map(Update::new);
        delivery.map_err(|error| if error.is_empty() { NoUpdate::NotYet } else { NoUpdate::Over })
    }

    /// Waits for the next update, for at most `time`.
    ///
    /// # Errors
    ///
    /// If none came.
    pub fn recv_timeout(&mut self, time: Duration) -> Result<Update, NoUpdate> {
        self.0.recv_timeout(time).map(Update::new).map_err(|error| match error {
            RecvTimeoutError::Timeout => NoUpdate::NotYet,
            RecvTimeoutError::Disconnected => NoUpdate::Over,
        })
    }

    /// Has `wake` called now, after each new update and at the end, in place of any earlier waker.
    ///
    /// It runs on the publisher's thread, and the game waits for it. So it should only nudge
    /// a loop of yours, and must not subscribe.
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.0.wake_with(Box::new(wake));
    }

    /// A snapshot of the game after the last update that was taken.
    pub fn latest(&self) -> Update {
        Update::new(self.0.snapshot())
    }
}

impl Iterator for Subscription {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.0.recv().map(Update::new)
    }
}

impl fmt::Debug for Subscription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Subscription").finish_non_exhaustive()
    }
}

/// The JSON fields as `key=value`, such as `seq=2 event=mark_placed mark=O row=2 column=2`.
impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = serde_json::to_value(self).map_err(|_| fmt::Error)?;
        for (n, (key, value)) in fields.as_object().into_iter().flatten().enumerate() {
            let space = if n == 0 { "" } else { " " };
            write!(f, "{space}{key}={}", crate::text::field(value))?;
        }
        Ok(())
    }
}
