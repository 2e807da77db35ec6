//! The bus's deliveries, as [`Update`]s.

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::Receiver;

use super::Update;
use crate::bus::{self, Bus, Delivery, State};
use crate::model::{Game, Model};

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

/// One subscriber's queue of the game's facts. Dropping it unsubscribes.
///
/// As an iterator it waits for each update, and ends when the [`Model`](crate::Model) is gone.
/// All subscribers see the same events in the same order. None can hold up the game: one that
/// falls 1,024 events behind gets a snapshot in their place. To miss nothing, be a
/// [`View`](crate::View).
pub type Subscription = bus::Subscription<Game>;

/// The same for the facts with one asker's answers among them.
pub type Updates = bus::Subscription<Update>;

/// The sending end of [`Updates`]: a bus with one subscriber. Dropping it ends them.
pub(crate) type Outbox = Bus<Update>;

/// On such a bus the state is the last update, whose snapshot can stand for all before it.
impl State for Update {
    type Event = Arc<Update>;

    fn apply(&mut self, update: &Arc<Update>) {
        self.clone_from(update);
    }
}

impl From<Delivery<Update>> for Update {
    fn from(Delivery { event, state, missed, .. }: Delivery<Update>) -> Update {
        event.map_or_else(|| Update { missed, ..state.to_snapshot() }, Arc::unwrap_or_clone)
    }
}

impl Outbox {
    /// Both ends, with nothing sent yet.
    pub(crate) fn open() -> (Outbox, Updates) {
        let outbox = Bus::new(Model::default().on().latest());
        let mut updates = outbox.tap().on();
        // The first snapshot is of no game.
        let _ = updates.try_recv();
        (outbox, updates)
    }

    pub(crate) fn send(&mut self, update: Update) {
        self.trigger(&update.into());
    }
}

impl<T: State> bus::Subscription<T>
where
    Update: From<Delivery<T>>,
{
    /// The next update if one is waiting.
    ///
    /// # Errors
    ///
    /// If none is.
    pub fn try_recv(&mut self) -> Result<Update, NoUpdate> {
        let delivery = self.deliver(Receiver::try_recv).map(Update::from);
        delivery.map_err(|error| if error.is_empty() { NoUpdate::NotYet } else { NoUpdate::Over })
    }

    /// Waits for the next update, for at most `time`.
    ///
    /// # Errors
    ///
    /// If none came.
    pub fn recv_timeout(&mut self, time: Duration) -> Result<Update, NoUpdate> {
        let delivery = self.deliver(|queue| queue.recv_timeout(time)).map(Update::from);
        delivery.map_err(|error| if error.is_timeout() { NoUpdate::NotYet } else { NoUpdate::Over })
    }

    /// A snapshot of the game after the last update that was taken.
    pub fn latest(&self) -> Update {
        self.snapshot().into()
    }
}

impl<T: State> Iterator for bus::Subscription<T>
where
    Update: From<Delivery<T>>,
{
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.deliver(Receiver::recv).ok().map(Update::from)
    }
}
