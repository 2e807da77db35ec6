//! A search on its own thread.

use std::io;
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, TryRecvError, bounded};

use super::{Error, Handle};
use crate::engine::Budget;

/// Work that answers once. Dropping it cancels the work and its channel, so a stale answer
/// has nowhere to arrive.
pub(super) struct Task<T> {
    answer: Receiver<T>,
    budget: Budget,
    thread: Option<JoinHandle<()>>,
}

/// Wakes the Controller when a thread ends, even by a panic.
struct WakeOnDrop(Handle);

impl<T: Send + 'static> Task<T> {
    pub(super) fn spawn(
        budget: Budget,
        handle: &Handle,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> io::Result<Task<T>> {
        let (reply, answer) = bounded(1);
        let (wake, shared) = (WakeOnDrop(handle.clone()), budget.clone());
        let thread = thread::Builder::new().name("search".into()).spawn(move || {
            // Locals drop last to first: the channel closes, and then the bell rings.
            let (_wake, reply) = (wake, reply);
            let _ = reply.send(work(&shared));
        })?;
        Ok(Task { answer, budget, thread: Some(thread) })
    }

    /// The answer, if it is in.
    pub(super) fn answer(&self) -> Result<Option<T>, Error> {
        match self.answer.try_recv() {
            Ok(answer) => Ok(Some(answer)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(Error::Panicked),
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.budget.cancel();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        self.0.wake();
    }
}
