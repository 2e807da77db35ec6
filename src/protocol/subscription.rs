//! The bus's deliveries, as [`Update`]s.

use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, TryRecvError};

use super::Update;
use crate::bus;
use crate::model::Game;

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

impl Subscription {
    /// The next update if one is waiting.
    ///
    /// # Errors
    ///
    /// If none is.
    pub fn try_recv(&mut self) -> Result<Update, NoUpdate> {
        Ok(self.deliver(Receiver::try_recv)?.into())
    }

    /// Waits for the next update, for at most `time`.
    ///
    /// # Errors
    ///
    /// If none came.
    pub fn recv_timeout(&mut self, time: Duration) -> Result<Update, NoUpdate> {
        Ok(self.deliver(|queue| queue.recv_timeout(time))?.into())
    }

    /// A snapshot of the game after the last update that was taken.
    pub fn latest(&self) -> Update {
        self.snapshot().into()
    }
}

impl Iterator for Subscription {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.deliver(Receiver::recv).ok().map(Update::from)
    }
}

impl From<TryRecvError> for NoUpdate {
    fn from(error: TryRecvError) -> NoUpdate {
        if error.is_empty() { NoUpdate::NotYet } else { NoUpdate::Over }
    }
}

impl From<RecvTimeoutError> for NoUpdate {
    fn from(error: RecvTimeoutError) -> NoUpdate {
        if error.is_timeout() { NoUpdate::NotYet } else { NoUpdate::Over }
    }
}
