//! The host's end of a shared game, over any transport.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use crate::controller::{Access, Asker, ClientId, Handle, Message, Updates, View, queue};
use crate::protocol::{Request, Update};

/// Tells hubs, and clients, apart.
static NEXT_NUMBER: AtomicU64 = AtomicU64::new(0);

/// The view through which at most 64 clients of each [`Access`] reach a game. Its clones share
/// that limit.
///
/// Each client is an asker of its own, and sees a move only after every view has. None can hold
/// up the game.
#[derive(Clone, Debug, Default)]
pub struct Hub(Arc<OnceLock<(Handle, u64)>>);

/// Takes one client's commands. Dropping it gives up the client's seat and ends its updates.
///
/// Like [`Handle::send`], it waits while the Controller's queue is full. So use it on a thread of
/// your own, and never in a method of a [`View`].
#[derive(Debug)]
pub struct Peer {
    handle: Handle,
    id: ClientId,
}

impl Hub {
    /// Takes on a client, once the game has started. Send it [`Update::to_json_line`] of each
    /// update. The first is a snapshot or, if there is no room, a refusal, which is the last too.
    pub fn connect(&self, access: Access) -> Option<(Peer, Updates)> {
        let (handle, hub) = self.0.get()?.clone();
        let id = ClientId { hub, number: NEXT_NUMBER.fetch_add(1, Ordering::Relaxed) };
        let (outbox, updates) = queue();
        handle.post(Message::Connect(id, access, outbox)).then(|| (Peer { handle, id }, updates))
    }
}

impl View for Hub {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.0.get_or_init(|| (handle, NEXT_NUMBER.fetch_add(1, Ordering::Relaxed)));
        Ok(())
    }

    fn show(&mut self, _: &Update) -> io::Result<()> {
        Ok(())
    }
}

impl Peer {
    /// Queues a command of the client's, such as [`Request::from_json`] of a line from it.
    /// Returns false if the Controller has stopped.
    pub fn send(&self, request: impl Into<Request>) -> bool {
        self.handle.post(Message::Request(Asker::Client(self.id), request.into()))
    }

    /// Gives up the client's seat. It goes on watching.
    pub fn leave_seat(&self) {
        self.handle.post(Message::LeaveSeat(self.id));
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.handle.post(Message::Disconnect(self.id));
    }
}
