//! Owning a thread: start it, take its answers, and cancel and join it on drop.

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded, never};

/// The work waits beyond this many answers, so they cannot pile up in memory.
pub(crate) const BACKLOG: usize = 32;

/// Work on a thread of its own. Its channel goes with it, so a stale answer has nowhere to arrive.
pub(crate) struct Worker<T> {
    answers: Receiver<T>,
    cancel: Option<Box<dyn FnOnce() + Send + Sync>>,
    thread: Option<JoinHandle<()>>,
}

/// Is called for each thing sent, and when it is dropped, which is after its channel has closed.
pub(crate) struct Waker<F: Fn()>(pub(crate) F);

/// Locks `mutex`, even after a panic in another thread, which ends the game in its own way.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Send + 'static> Worker<T> {
    /// Runs `work`, which passes each answer to its argument. That returns false once nobody
    /// listens. `wake` is called after each answer and after the end, even by a panic.
    pub(crate) fn spawn(
        name: &str,
        wake: impl Fn() + Send + 'static,
        work: impl FnOnce(&dyn Fn(T) -> bool) + Send + 'static,
    ) -> io::Result<Worker<T>> {
        let (sender, answers) = bounded(BACKLOG);
        let thread = thread::Builder::new().name(name.into()).spawn(move || {
            // Locals drop last to first: the channel closes, and then the owner wakes.
            let wake = Waker(wake);
            let sender: Sender<T> = sender;
            work(&|answer| sender.send(answer).inspect(|()| (wake.0)()).is_ok());
        })?;
        Ok(Worker { answers, cancel: None, thread: Some(thread) })
    }

    /// Has the drop call `cancel` before it joins, for work that would not end by itself.
    pub(crate) fn cancelled_by(mut self, cancel: impl FnOnce() + Send + Sync + 'static) -> Self {
        self.cancel = Some(Box::new(cancel));
        self
    }

    /// Waits for an answer; `None` once the work has ended.
    pub(crate) fn next(&self) -> Option<T> {
        self.answers.recv().ok()
    }

    pub(crate) fn next_by(&self, deadline: Instant) -> Option<T> {
        self.answers.recv_deadline(deadline).ok()
    }

    /// Disconnected once the work has returned or panicked, and all its answers were taken.
    pub(crate) fn try_next(&self) -> Result<T, TryRecvError> {
        self.answers.try_recv()
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        // The thread either works or waits to answer. End both.
        self.answers = never();
        if let Some(cancel) = self.cancel.take() {
            cancel();
        }
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

crate::text::debug_by_name!(Worker<T>);

impl<F: Fn()> Drop for Waker<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
