//! The host's end of the protocol, over any transport.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::Deserialize;

use crate::controller::{Command, Handle, Seat, View};
use crate::model::{Event, Mark, Reason, Relay, Subscription, Update};

const MOST_CLIENTS: usize = 64;
const ONLY_WATCHING: &str = "you are only watching";

/// The view that serves a game to at most 64 clients. Its clones share them.
///
/// No client can hold up the game. Add it after a [`Recorder`](crate::record::Recorder), and
/// no client sees a move that is not saved.
#[derive(Clone, Debug, Default)]
pub struct Hub(Arc<Mutex<Clients>>);

/// What a client may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Access {
    /// Follow the game.
    Watcher,
    /// Also take a remote seat, and play its mark.
    Guest,
    /// Whatever a view of this process may.
    Host,
}

/// Takes one client's commands. Dropping it gives up the client's seat and ends its subscription.
///
/// It waits for the Controller, as a [`Seat`] does.
#[derive(Debug)]
pub struct Peer {
    hub: Hub,
    id: u64,
    access: Access,
    seat: Option<Seat>,
}

#[derive(Debug, Default)]
struct Clients {
    handle: Option<Handle>,
    latest: Option<Update>,
    relays: Vec<(u64, Relay)>,
    last_id: u64,
}

/// What a shared game adds to the JSON view's commands.
#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Request {
    Join { mark: Option<Mark> },
}

impl Hub {
    /// Takes on a client. Send it [`Update::to_json_line`] of all that the subscription gives.
    ///
    /// # Errors
    ///
    /// With the line that tells the client that there is no room.
    pub fn connect(&self, access: Access) -> Result<(Peer, Subscription), String> {
        let mut clients = self.lock();
        if clients.relays.len() >= MOST_CLIENTS {
            let message =
                format!("the game has its limit of {MOST_CLIENTS} clients; try again later");
            return Err(format!(
                "{}\n",
                serde_json::json!({"event": "refused", "seq": 0, "message": message})
            ));
        }
        clients.last_id += 1;
        let (id, (relay, updates)) = (clients.last_id, Relay::new());
        clients.relays.push((id, relay));
        clients.tell(id, Event::Snapshot);
        Ok((Peer { hub: self.clone(), id, access, seat: None }, updates))
    }

    fn lock(&self) -> MutexGuard<'_, Clients> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl View for Hub {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.lock().handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        let mut clients = self.lock();
        clients.relays.iter_mut().for_each(|(_, relay)| relay.pass(update));
        clients.latest = Some(update.clone());
        Ok(())
    }

    fn close(&mut self) -> io::Result<()> {
        self.lock().relays.clear();
        Ok(())
    }
}

impl Clients {
    /// Answers one client alone, after every event so far.
    fn tell(&mut self, id: u64, answer: Event) {
        let client = self.relays.iter_mut().find(|client| client.0 == id);
        if let Some(((_, relay), now)) = client.zip(self.latest.as_ref()) {
            relay.pass(&now.answering(answer));
        }
    }
}

impl Peer {
    /// Acts on a line from the client. Returns false if that was `quit`: drop the peer then.
    pub fn hear(&mut self, line: &str) -> bool {
        let Ok(Request::Join { mark }) = serde_json::from_str(line) else {
            return self.obey(Command::from_json(line));
        };
        let handle = self.hub.lock().handle.clone().filter(|_| self.access == Access::Guest);
        let answer = match self.seat.take().map(Ok).or_else(|| Some(handle?.join(mark))) {
            Some(Ok(seat)) => Event::seated(self.seat.insert(seat).mark()),
            Some(Err(refusal)) => refusal,
            None => Event::refused("there is no seat for you"),
        };
        self.hub.lock().tell(self.id, answer);
        true
    }

    /// Acts on a command as if the client had sent it.
    pub fn obey(&mut self, command: Command) -> bool {
        let handle = self.hub.lock().handle.clone();
        let answer = match (command, &self.seat, self.access) {
            (Command::Snapshot, ..) => Event::Snapshot,
            (Command::Reject(reason, message), ..) => Event::rejected(reason, &message),
            (command, _, Access::Host) => return handle.is_some_and(|game| game.send(command)),
            (Command::Quit, ..) => return false,
            (command, Some(seat), _) => match seat.send(command) {
                Ok(()) => return true,
                Err(refusal) => refusal,
            },
            (Command::Place(_), None, _) => Event::rejected(Reason::NotYourTurn, ONLY_WATCHING),
            (_, None, _) => Event::notice(ONLY_WATCHING),
        };
        self.hub.lock().tell(self.id, answer);
        true
    }

    /// Gives up the client's seat. It goes on watching.
    pub fn leave_seat(&mut self) {
        self.seat = None;
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.leave_seat();
        self.hub.lock().relays.retain(|&(id, _)| id != self.id);
    }
}
