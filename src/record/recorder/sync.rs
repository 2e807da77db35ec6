//! The thread that syncs a record, and tries again while it is behind. Otherwise it sleeps.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, after, at, bounded, never, select};

use super::journal::Journal;
use crate::controller::Handle;
use crate::lock;
use crate::worker::Worker;

/// The least time between two syncs within a round.
const SPACING: Duration = Duration::from_millis(250);
const RETRY: Duration = Duration::from_secs(1);

/// Dropping it waits for a last sync.
#[derive(Debug)]
pub(super) struct SyncThread {
    // These close first, which is what ends the thread.
    soon: Sender<()>,
    now: Sender<()>,
    _thread: Worker<()>,
}

impl SyncThread {
    /// The Controller is woken after each attempt, so that views see how it went.
    pub(super) fn start(
        journal: Arc<Mutex<Journal>>,
        handle: Option<Handle>,
    ) -> io::Result<SyncThread> {
        let (soon, now) = (bounded(1), bounded(1));
        let thread = Worker::spawn("sync", || {}, move |_| run(&journal, &soon.1, &now.1, handle))?;
        Ok(SyncThread { soon: soon.0, now: now.0, _thread: thread })
    }

    /// Asks for a sync, and never waits.
    pub(super) fn request(&self, is_urgent: bool) {
        let _ = if is_urgent { &self.now } else { &self.soon }.try_send(());
    }
}

fn run(journal: &Mutex<Journal>, soon: &Receiver<()>, now: &Receiver<()>, handle: Option<Handle>) {
    let (mut earliest, mut is_open) = (Instant::now(), true);
    while is_open {
        let retry = if lock(journal).fault().is_some() { after(RETRY) } else { never() };
        is_open = select! {
            recv(now) -> request => request.is_ok(),
            recv(retry) -> _ => true,
            recv(soon) -> _ => select! {
                recv(now) -> request => request.is_ok(),
                recv(at(earliest)) -> _ => true,
            },
        };
        let _ = soon.try_recv();
        Journal::flush(journal);
        earliest = Instant::now() + SPACING;
        if let Some(handle) = &handle {
            handle.wake();
        }
    }
}
