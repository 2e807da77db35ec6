//! The host's end of the protocol, over any transport.

use std::collections::HashMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use serde::Deserialize;
use serde_json::json;

use crate::controller::{Command, Context, Handle, Seat, View};
use crate::model::{Event, Mark, Reason, Relay, Role, Subscription, Update};

const MOST_CLIENTS: usize = 64;
const ONLY_WATCHING: &str = "you are only watching";

/// The view that serves a game to at most 64 clients of each [`Access`]. Its clones share them.
///
/// No client can hold up the game. Add it after a [`Recorder`](crate::record::Recorder), and
/// no client sees a move that is not saved.
#[derive(Clone, Debug, Default)]
pub struct Hub {
    clients: Arc<Mutex<Clients>>,
    /// The seats that were taken with a pass. It is held while a seat is taken or given up,
    /// which waits for the Controller, so the Controller never locks it.
    passes: Arc<Mutex<HashMap<String, Weak<Seat>>>>,
}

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
    seat: Option<Arc<Seat>>,
}

#[derive(Debug, Default)]
struct Clients {
    handle: Option<Handle>,
    latest: Option<Update>,
    all: Vec<Client>,
    last_id: u64,
}

#[derive(Debug)]
struct Client {
    id: u64,
    access: Access,
    relay: Relay,
    mark: Option<Mark>,
    /// Once the client has asked for its status, the last that it was sent.
    status: Option<Event>,
}

/// What a shared game adds to the JSON view's commands.
#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Request {
    /// Clients that give the same `pass` share one seat, until the last of them has gone.
    Join { mark: Option<Mark>, name: Option<String>, pass: Option<String> },
}

impl Hub {
    /// Takes on a client. Send it [`Update::to_json_line`] of all that the subscription gives.
    ///
    /// # Errors
    ///
    /// With the line that tells the client that there is no room.
    pub fn connect(&self, access: Access) -> Result<(Peer, Subscription), String> {
        let mut clients = self.lock();
        if clients.all.iter().filter(|client| client.access == access).count() >= MOST_CLIENTS {
            let message =
                format!("the game has its limit of {MOST_CLIENTS} clients; try again later");
            return Err(
                json!({"event": "refused", "seq": 0, "message": message}).to_string() + "\n"
            );
        }
        clients.last_id += 1;
        let (id, (mut relay, updates)) = (clients.last_id, Relay::new());
        clients.latest.iter().for_each(|now| relay.pass(now));
        clients.all.push(Client { id, access, relay, mark: None, status: None });
        Ok((Peer { hub: self.clone(), id, access, seat: None }, updates))
    }

    fn lock(&self) -> MutexGuard<'_, Clients> {
        self.clients.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Client {
    fn status_in(&self, context: &Context<'_>) -> Event {
        match (self.access, self.mark) {
            (Access::Host, _) => context.to_event(),
            (_, Some(mark)) => context.seen_by(Role::Guest(mark)).to_event(),
            (access, None) => {
                let mut status = context.seen_by(Role::Watcher).to_event();
                if let Event::Status { standing, .. } = &mut status {
                    let may_join = access == Access::Guest && context.game().setup().has_remote();
                    standing.allows = may_join.then(|| "join".into()).into_iter().collect();
                }
                status
            }
        }
    }
}

impl View for Hub {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.lock().handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        let (mut clients, event) = (self.lock(), update.event());
        for client in &mut clients.all {
            client.mark.take_if(|&mut mark| !update.game().has_guest(mark));
            if client.access == Access::Host || !event.is_private() {
                client.relay.pass(update);
            }
        }
        clients.latest = Some(update.to_snapshot());
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        for client in self.lock().all.iter_mut().filter(|client| client.status.is_some()) {
            let status = client.status_in(context);
            if client.status.replace(status.clone()).as_ref() != Some(&status) {
                client.relay.answer(status);
            }
        }
        Ok(None)
    }

    fn close(&mut self) -> io::Result<()> {
        self.lock().all.clear();
        Ok(())
    }
}

impl Peer {
    /// Acts on a line from the client. Returns false if that was `quit`: drop the peer then.
    pub fn hear(&mut self, line: &str) -> bool {
        let Ok(Request::Join { mark, name, pass }) = serde_json::from_str(line) else {
            return self.obey(Command::from_json(line));
        };
        let answer = self.join(mark, name.as_deref(), pass).map_or_else(|no| no, Event::seated);
        let mark = self.seat.as_deref().map(Seat::mark);
        self.change(|client| {
            client.mark = mark;
            client.relay.answer(answer);
        });
        self.handle().inspect(Handle::wake);
        true
    }

    /// Acts on a command as if the client had sent it.
    pub fn obey(&mut self, command: Command) -> bool {
        let answer = match (command, &self.seat, self.access) {
            (Command::Snapshot, ..) => Event::Snapshot,
            (Command::Reject(reason, message), ..) => Event::rejected(reason, &message),
            (Command::Status, ..) => {
                self.change(|client| client.status = Some(Event::Unknown));
                return self.handle().inspect(Handle::wake).is_some();
            }
            (command, _, Access::Host) => {
                return self.handle().is_some_and(|game| game.send(command));
            }
            (Command::Quit, ..) => return false,
            (command, Some(seat), _) => match seat.send(command) {
                Ok(()) => return true,
                Err(refusal) => refusal,
            },
            (Command::Place(cell), None, _) => {
                Event::rejected_at(Reason::NotYourTurn, Some(cell), ONLY_WATCHING)
            }
            (_, None, _) => Event::notice(ONLY_WATCHING),
        };
        self.change(|client| client.relay.answer(answer));
        true
    }

    /// Gives up the client's seat. It goes on watching.
    pub fn leave_seat(&mut self) {
        let _passes = self.hub.passes.lock();
        self.seat = None;
    }

    /// Takes a seat. A client that has one already, itself or by its pass, only gives its name.
    fn join(
        &mut self,
        wish: Option<Mark>,
        name: Option<&str>,
        pass: Option<String>,
    ) -> Result<Mark, Event> {
        let handle = self.handle().filter(|_| self.access == Access::Guest);
        let handle = handle.ok_or_else(|| Event::refused("there is no seat for you"))?;
        let mut passes = self.hub.passes.lock().unwrap_or_else(PoisonError::into_inner);
        passes.retain(|_, seat| seat.upgrade().is_some_and(|seat| seat.is_held()));
        let own = self.seat.take().filter(|seat| seat.is_held());
        self.seat = own.or_else(|| passes.get(pass.as_ref()?)?.upgrade());
        if let Some(seat) = &self.seat {
            return name.map_or(Ok(()), |name| seat.rename(name)).map(|()| seat.mark());
        }
        let seat = self.seat.insert(Arc::new(handle.join(wish, name)?));
        passes.extend(pass.map(|pass| (pass, Arc::downgrade(seat))));
        Ok(seat.mark())
    }

    fn change(&self, change: impl FnOnce(&mut Client)) {
        if let Some(client) = self.hub.lock().all.iter_mut().find(|client| client.id == self.id) {
            change(client);
        }
    }

    fn handle(&self) -> Option<Handle> {
        self.hub.lock().handle.clone()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.leave_seat();
        self.hub.lock().all.retain(|client| client.id != self.id);
    }
}
