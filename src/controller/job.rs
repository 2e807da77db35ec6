//! The engine at work beside the Controller.

use std::io;

use super::error::Error;
use super::handle::Handle;
use crate::engine::Budget;
use crate::worker::Worker;

/// A search that wakes the Controller with each answer. Dropping it cancels it.
pub(crate) struct Job<T>(Worker<Option<T>>);

pub(crate) enum Progress<T> {
    Working,
    Answer(T),
    Done,
}

impl<T: Send + 'static> Job<T> {
    /// Runs `work` within `budget`. It passes each answer to its second argument.
    pub(crate) fn start(
        budget: Budget,
        handle: &Handle,
        work: impl FnOnce(&Budget, &dyn Fn(T)) + Send + 'static,
    ) -> io::Result<Job<T>> {
        let (handle, shared) = (handle.clone(), budget.clone());
        let worker = Worker::spawn(
            "search",
            move || handle.wake(),
            move |answer| {
                work(&shared, &|found| _ = answer(Some(found)));
                answer(None);
            },
        )?;
        Ok(Job(worker.cancelled_by(move || budget.cancel())))
    }

    pub(crate) fn progress(&self) -> Result<Progress<T>, Error> {
        match self.0.try_next() {
            Ok(found) => Ok(found.map_or(Progress::Done, Progress::Answer)),
            Err(error) => error.is_empty().then_some(Progress::Working).ok_or(Error::Panicked),
        }
    }
}
