//! The thread that syncs a record, and tries again while it is behind. Otherwise it sleeps.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, after, at, bounded, never, select};

use super::journal::Journal;
use crate::controller::Handle;
use crate::worker::Worker;

/// The least time between two syncs within a round.
const SPACING: Duration = Duration::from_millis(250);
/// How long to wait before trying again, if no event comes first.
const RETRY: Duration = Duration::from_secs(1);

/// A [`Journal`] that the Controller's thread writes, and the [`SyncThread`] syncs.
#[derive(Clone, Debug)]
pub(super) struct SharedJournal(Arc<Mutex<Journal>>);

/// Dropping it waits for a last sync.
#[derive(Debug)]
pub(super) struct SyncThread {
    // These close first, which is what ends the thread.
    soon: Sender<()>,
    now: Sender<()>,
    _thread: Worker<()>,
}

impl SharedJournal {
    pub(super) fn new(journal: Journal) -> SharedJournal {
        SharedJournal(Arc::new(Mutex::new(journal)))
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, Journal> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes and syncs all that there is.
    pub(super) fn flush(&self) {
        let mut journal = self.lock();
        journal.write();
        let Some(sync) = journal.begin_sync() else { return };
        drop(journal);
        let result = sync.run();
        self.lock().end_sync(&sync, result);
    }
}

impl SyncThread {
    /// The Controller is woken after each attempt, so that views see how it went.
    pub(super) fn start(journal: SharedJournal, handle: Option<Handle>) -> io::Result<SyncThread> {
        let (soon, now) = (bounded(1), bounded(1));
        let thread = Worker::spawn("sync", || {}, move |_| run(&journal, &soon.1, &now.1, handle))?;
        Ok(SyncThread { soon: soon.0, now: now.0, _thread: thread })
    }

    /// Asks for a sync, and never waits.
    pub(super) fn request(&self, is_urgent: bool) {
        let _ = if is_urgent { &self.now } else { &self.soon }.try_send(());
    }
}

fn run(journal: &SharedJournal, soon: &Receiver<()>, now: &Receiver<()>, handle: Option<Handle>) {
    let (mut earliest, mut is_open) = (Instant::now(), true);
    while is_open {
        let retry = if journal.lock().fault().is_some() { after(RETRY) } else { never() };
        is_open = select! {
            recv(now) -> request => request.is_ok(),
            recv(retry) -> _ => true,
            recv(soon) -> _ => select! {
                recv(now) -> request => request.is_ok(),
                recv(at(earliest)) -> _ => true,
            },
        };
        let _ = soon.try_recv();
        journal.flush();
        earliest = Instant::now() + SPACING;
        if let Some(handle) = &handle {
            handle.wake();
        }
    }
}
