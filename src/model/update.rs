//! What a subscriber receives.

use std::fmt;

use super::{Event, Game, Setup};
use crate::bus::{self, Bus, Delivery};

/// An event, its number, and the game just after it.
///
/// It serializes as a line of the JSON view, and prints as a line of the log.
#[derive(Clone, Debug)]
pub struct Update(pub(crate) Delivery<Game>);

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
}

impl fmt::Debug for Relay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Relay").finish_non_exhaustive()
    }
}

impl Update {
    /// The event's number. It rises by one; a snapshot repeats the number before it.
    pub fn seq(&self) -> u64 {
        self.0.seq
    }

    /// What happened.
    pub fn event(&self) -> &Event {
        self.0.event.as_ref().unwrap_or(&Event::Snapshot)
    }

    /// The game just after the event.
    pub fn game(&self) -> &Game {
        &self.0.state
    }

    /// `event` with this update's number and game, as an answer for one listener alone.
    /// With [`Event::Snapshot`], it stands for everything up to here.
    #[must_use]
    pub fn answering(&self, event: Event) -> Update {
        Update(Delivery { event: Some(event), missed: 0, ..self.0.clone() })
    }

    /// How many events this snapshot stands in for. It is 0 unless the subscriber fell behind.
    pub fn missed(&self) -> u64 {
        self.0.missed
    }
}

impl Subscription {
    /// The next update if one is waiting.
    pub fn try_next(&mut self) -> Option<Update> {
        self.0.try_recv().ok().map(Update)
    }
}

impl Iterator for Subscription {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.0.recv().map(Update)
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
        let is_word = |text: &&str| text.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
        let fields = serde_json::to_value(self).map_err(|_| fmt::Error)?;
        for (n, (key, value)) in fields.as_object().into_iter().flatten().enumerate() {
            let space = if n == 0 { "" } else { " " };
            match value.as_str().filter(is_word) {
                Some(word) => write!(f, "{space}{key}={word}")?,
                None => write!(f, "{space}{key}={value}")?,
            }
        }
        Ok(())
    }
}
