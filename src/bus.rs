//! A publish/subscribe bus for any state that changes by events. It knows nothing of the game.
//!
//! Only events travel. Each [`Subscription`] folds them into its own copy of the state, so
//! publishing costs the same however large the state is, and no subscriber shares a lock
//! with the publisher while it reads.

use std::sync::{Arc, Mutex, Weak};

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::worker::{Waker, lock};

/// How many events a subscriber can fall behind before they give way to a snapshot.
pub(crate) const QUEUE_LENGTH: usize = 1024;

/// A state that is the sum of its events.
pub trait State: Clone {
    /// What changes it.
    type Event: Clone;

    /// Makes the change.
    fn apply(&mut self, event: &Self::Event);
}

/// An event with the state after it, or, with no event, a snapshot.
#[derive(Clone, Debug)]
pub(crate) struct Delivery<T: State> {
    pub(crate) seq: u64,
    pub(crate) event: Option<T::Event>,
    pub(crate) state: Arc<T>,
    /// How many events this snapshot stands in for.
    pub(crate) missed: u64,
}

/// The publishing end. Dropping it ends every subscription.
pub(crate) struct Bus<T: State>(Tap<T>);

/// A way to subscribe from any thread.
#[derive(Clone)]
pub(crate) struct Tap<T: State>(Arc<Mutex<Hub<T>>>);

/// The receiving end.
pub struct Subscription<T: State> {
    queue: Receiver<Message<T>>,
    seq: u64,
    state: Arc<T>,
    /// Tells the hub that this subscription is alive, and which outlet is its own.
    alive: Arc<()>,
    tap: Tap<T>,
}

struct Hub<T: State> {
    seq: u64,
    state: T,
    outlets: Vec<Outlet<T>>,
    closed: bool,
}

struct Outlet<T: State> {
    sender: Sender<Message<T>>,
    /// For emptying a full queue. It also keeps the channel connected, hence `alive`.
    receiver: Receiver<Message<T>>,
    alive: Weak<()>,
    waker: Waker<Box<dyn Fn() + Send + Sync>>,
}

pub(crate) enum Message<T: State> {
    /// With true, it stands in for events that did not fit in the queue.
    Snapshot(u64, Arc<T>, bool),
    Event(u64, T::Event),
}

impl<T: State> Bus<T> {
    pub(crate) fn new(state: T) -> Bus<T> {
        Bus(Tap(Arc::new(Mutex::new(Hub { seq: 0, state, outlets: Vec::new(), closed: false }))))
    }

    pub(crate) fn tap(&self) -> &Tap<T> {
        &self.0
    }

    pub(crate) fn seq(&self) -> u64 {
        lock(&self.0.0).seq
    }

    /// Numbers `event` and sends it to every subscriber. It never blocks.
    pub(crate) fn trigger(&mut self, event: &T::Event) {
        let mut hub = lock(&self.0.0);
        hub.seq = hub.seq.saturating_add(1);
        hub.state.apply(event);
        hub.broadcast(|seq| Message::Event(seq, event.clone()));
    }

    /// Replaces the state, and sends it to every subscriber as a snapshot.
    pub(crate) fn reset(&mut self, seq: u64, state: &T) {
        let mut hub = lock(&self.0.0);
        hub.seq = seq;
        hub.state.clone_from(state);
        let shared = Arc::new(state.clone());
        hub.broadcast(|seq| Message::Snapshot(seq, shared.clone(), false));
    }
}

impl<T: State> Drop for Bus<T> {
    fn drop(&mut self) {
        let mut hub = lock(&self.0.0);
        hub.closed = true;
        hub.outlets.clear();
    }
}

impl<T: State> Tap<T> {
    /// Subscribes. The snapshot is queued under the lock that `trigger` takes,
    /// so nothing can fall between it and the first event.
    pub(crate) fn on(&self) -> Subscription<T> {
        let (sender, queue) = bounded(QUEUE_LENGTH);
        let alive = Arc::new(());
        let mut hub = lock(&self.0);
        let (seq, state) = (hub.seq, Arc::new(hub.state.clone()));
        let _ = sender.try_send(Message::Snapshot(seq, state.clone(), false));
        hub.outlets.retain(|outlet| outlet.alive.strong_count() > 0);
        if !hub.closed {
            let (receiver, alive) = (queue.clone(), Arc::downgrade(&alive));
            hub.outlets.push(Outlet { sender, receiver, alive, waker: Waker(Box::new(|| {})) });
        }
        let count = hub.outlets.len();
        drop(hub);
        log::debug!("subscribed at seq={seq} subscribers={count}");
        Subscription { queue, seq, state, alive, tap: self.clone() }
    }
}

impl<T: State> Hub<T> {
    fn broadcast(&mut self, message: impl Fn(u64) -> Message<T>) {
        self.outlets.retain(|outlet| outlet.alive.strong_count() > 0);
        for outlet in &self.outlets {
            if outlet.sender.try_send(message(self.seq)).is_err() {
                outlet.receiver.try_iter().for_each(drop);
                let newest = Message::Snapshot(self.seq, Arc::new(self.state.clone()), true);
                let _ = outlet.sender.try_send(newest);
            }
            (outlet.waker.0)();
        }
    }
}

impl<T: State> Subscription<T> {
    /// Has `wake` called now, after each new update and at the end, in place of any earlier waker.
    ///
    /// It runs on the publisher's thread, and the game waits for it. So it should only nudge
    /// a loop of yours, and must not subscribe.
    pub fn wake_with(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        let mut hub = lock(&self.tap.0);
        wake();
        let is_ours = |outlet: &&mut Outlet<T>| outlet.alive.as_ptr() == Arc::as_ptr(&self.alive);
        if let Some(outlet) = hub.outlets.iter_mut().find(is_ours) {
            outlet.waker = Waker(Box::new(wake));
        }
    }

    pub(crate) fn snapshot(&self) -> Delivery<T> {
        Delivery { seq: self.seq, event: None, state: self.state.clone(), missed: 0 }
    }

    /// The next delivery, for which `receive` waits as long as it likes.
    pub(crate) fn deliver<E>(
        &mut self,
        receive: impl Fn(&Receiver<Message<T>>) -> Result<Message<T>, E>,
    ) -> Result<Delivery<T>, E> {
        loop {
            match receive(&self.queue)? {
                Message::Snapshot(seq, state, is_gap) => {
                    let missed = if is_gap { seq.saturating_sub(self.seq) } else { 0 };
                    (self.seq, self.state) = (seq, state);
                    return Ok(Delivery { missed, ..self.snapshot() });
                }
                // The publisher is emptying this queue, and a snapshot is on its way.
                Message::Event(seq, _) if seq != self.seq.saturating_add(1) => {}
                Message::Event(seq, event) => {
                    self.seq = seq;
                    // This copies the state only if the subscriber kept the last delivery.
                    Arc::make_mut(&mut self.state).apply(&event);
                    return Ok(Delivery { event: Some(event), ..self.snapshot() });
                }
            }
        }
    }
}

crate::text::debug_by_name!(Subscription<T: State>);
