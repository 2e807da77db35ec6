//! A queue of updates for one reader on another thread. Like the bus, it never waits or grows.
//!
//! A bus of whole updates would do the same, at twice the time for each.

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, unbounded};

use crate::bus::QUEUE_LENGTH;
use crate::model::Event;
use crate::protocol::{NoUpdate, Update};
use crate::worker::{Waker, lock};

type SharedWaker = Mutex<Waker<Box<dyn Fn() + Send + Sync>>>;

/// The facts, and one asker's answers among them. As an iterator it waits for each.
///
/// A reader that falls 1,024 updates behind gets a snapshot in their place.
#[derive(Debug)]
pub struct Updates {
    receiver: Receiver<Update>,
    waker: Weak<SharedWaker>,
    seq: u64,
}

/// The sending end. Dropping it ends the queue.
pub(crate) struct Outbox {
    sender: Sender<Update>,
    /// For emptying a full queue.
    receiver: Receiver<Update>,
    /// Last, so that its drop wakes a reader whose queue has closed.
    waker: Arc<SharedWaker>,
}

pub(crate) fn queue() -> (Outbox, Updates) {
    let (sender, receiver) = unbounded();
    let waker = Arc::new(SharedWaker::new(Waker(Box::new(|| {}))));
    let updates = Updates { receiver: receiver.clone(), waker: Arc::downgrade(&waker), seq: 0 };
    (Outbox { sender, receiver, waker }, updates)
}

impl Outbox {
    pub(crate) fn send(&self, mut update: Update) {
        if self.sender.len() >= QUEUE_LENGTH {
            self.receiver.try_iter().for_each(drop);
            let snapshot = Update { missed: 1, ..update.to_snapshot() };
            if update.is_answer() {
                let _ = self.sender.send(snapshot);
            } else {
                update = snapshot;
            }
        }
        // It cannot fail while we hold a receiver.
        let _ = self.sender.send(update);
        (lock(&self.waker).0)();
    }
}

impl Updates {
    /// The next update if one is waiting.
    ///
    /// # Errors
    ///
    /// If none is.
    pub fn try_recv(&mut self) -> Result<Update, NoUpdate> {
        Ok(self.take(Receiver::try_recv)?)
    }

    /// Waits for the next update, for at most `time`.
    ///
    /// # Errors
    ///
    /// If none came.
    pub fn recv_timeout(&mut self, time: Duration) -> Result<Update, NoUpdate> {
        Ok(self.take(|queue| queue.recv_timeout(time))?)
    }

    /// As [`Subscription::wake_with`](crate::Subscription).
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        let Some(waker) = self.waker.upgrade() else { return wake() };
        lock(&waker).0 = Box::new(wake);
        (lock(&waker).0)();
    }

    fn take<E>(
        &mut self,
        receive: impl Fn(&Receiver<Update>) -> Result<Update, E>,
    ) -> Result<Update, E> {
        loop {
            let mut update = receive(&self.receiver)?;
            let step = update.seq.saturating_sub(self.seq);
            if !matches!(update.event, Event::Snapshot) && step > u64::from(!update.is_answer()) {
                // The sender is emptying the queue, and a snapshot is on its way.
                continue;
            }
            update.missed *= step;
            self.seq = update.seq;
            return Ok(update);
        }
    }
}

impl Iterator for Updates {
    type Item = Update;

    fn next(&mut self) -> Option<Update> {
        self.take(Receiver::recv).ok()
    }
}

crate::text::debug_by_name!(Outbox);
