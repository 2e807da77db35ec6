//! The clients of sockets and pages, and the remote seats that they hold.

use std::sync::Arc;

use super::handle::{Access, Asker, ClientId};
use super::queue::Outbox;
use super::refusal::{Refusal, require};
use super::session::{Audience, Session};
use crate::model::{ByMark, Event, Game, Mark, Player};
use crate::protocol::{Actor, Reply, Role, StatusReport, Update};

/// Of each [`Access`], on one hub.
const MOST_CLIENTS: usize = 64;
/// How many events guests can cause while nobody plays, by joining, leaving, taking names,
/// resigning and starting rounds. Each is saved, so there has to be a limit.
const MOST_IDLE_CHANGES: u32 = 100;

#[derive(Default)]
pub(super) struct Clients {
    all: Vec<Client>,
    seats: ByMark<Seat>,
    /// The passes of the guests that the host has sent away.
    freed: Vec<String>,
    idle_changes: u32,
}

/// What is kept of a seat while its guest is away, and from one game to the next.
#[derive(Default)]
struct Seat {
    /// The pass of whoever it belongs to. With none, it is theirs while they are connected.
    pass: Option<String>,
    /// The name that its last guest gave.
    name: Option<String>,
}

struct Client {
    id: ClientId,
    access: Access,
    outbox: Outbox,
    seat: Option<Mark>,
    /// Clients that gave the same pass share a seat.
    pass: Option<String>,
    /// Once the client has asked for its status, the last that it was sent.
    status: Option<StatusReport>,
}

impl Client {
    /// What it is to a game to which this process is `own`.
    fn role(&self, own: Role) -> Role {
        if self.access == Access::Host { own } else { self.seat.map_or(Role::Watcher, Role::Guest) }
    }

    fn send(&self, update: Update) {
        self.outbox.send(Update { role: update.role.map(|own| self.role(own)), ..update });
    }
}

impl Clients {
    /// Takes on a client and sends it the snapshot `now`, or says that there is no room.
    pub(super) fn connect(&mut self, id: ClientId, access: Access, outbox: Outbox, now: Update) {
        let client = Client { id, access, outbox, seat: None, pass: None, status: None };
        let alike = self.all.iter().filter(|it| (it.id.hub, it.access) == (id.hub, access));
        if alike.count() >= MOST_CLIENTS {
            let message =
                format!("the game has its limit of {MOST_CLIENTS} clients; try again later");
            let refusal = now.answered(Event::Reply, Reply::Refused { message }.into());
            return client.send(Update { seq: 0, ..refusal });
        }
        client.send(now);
        self.all.push(client);
    }

    pub(super) fn remove(&mut self, id: ClientId) {
        self.all.retain(|client| client.id != id);
    }

    /// False for a client that has gone, or got no room.
    pub(super) fn knows(&self, asker: Asker) -> bool {
        asker == Asker::Local || self.find(asker).is_some()
    }

    /// What `asker` may do, and is to a game to which this process is `own`.
    pub(super) fn access_and_role(&self, asker: Asker, own: Role) -> (Access, Role) {
        self.find(asker).map_or((Access::Host, own), |client| (client.access, client.role(own)))
    }

    pub(super) fn show(&mut self, update: &Update, audience: Audience) {
        let is_guest = update.sender() == Some(Actor::Guest);
        let is_play =
            matches!(update.event(), Event::MarkPlaced { .. }) && update.game().moves().len() > 1;
        if is_play || !is_guest && audience == Audience::Everyone {
            self.idle_changes = 0;
        } else if audience == Audience::Everyone {
            self.idle_changes = self.idle_changes.saturating_add(1);
        }
        for client in &self.all {
            let is_for_it = match audience {
                Audience::Everyone => true,
                Audience::Hosts => client.access == Access::Host,
                Audience::Only(asker) => asker == Asker::Client(client.id),
            };
            if is_for_it {
                client.send(update.clone());
            }
        }
    }

    /// Refuses a command that a guest could repeat for ever, once that is past the limit.
    pub(super) fn check_allowance(&self, asker: Asker) -> Result<(), Refusal> {
        let is_guest = self.find(asker).is_some_and(|client| client.access != Access::Host);
        let is_spent = is_guest && self.idle_changes >= MOST_IDLE_CHANGES;
        require(!is_spent, "that is too many changes with no play; wait for the host's next move")
    }

    /// Has `asker`, which is being sent `report`, told of each change to it.
    pub(super) fn follow_status(&mut self, asker: Asker, report: &StatusReport) {
        if let Some(client) = self.all.iter_mut().find(|it| Asker::Client(it.id) == asker) {
            client.status = Some(report.clone());
        }
    }

    pub(super) fn following_status(&self) -> Vec<ClientId> {
        self.all.iter().filter(|client| client.status.is_some()).map(|client| client.id).collect()
    }

    /// Sends `report` if it is news to that client.
    pub(super) fn send_status(&mut self, id: ClientId, report: StatusReport, now: &Update) {
        let is_news =
            |client: &&mut Client| client.id == id && client.status.as_ref() != Some(&report);
        if let Some(client) = self.all.iter_mut().find(is_news) {
            client.status = Some(report.clone());
            client.send(now.answered(Event::Reply, Reply::Status(report).into()));
        }
    }

    /// Which seats have a guest in them, or are kept for one.
    pub(super) fn taken_seats(&self) -> ByMark<bool> {
        ByMark::from_fn(|mark| self.seats[mark].pass.is_some() || self.is_occupied(mark))
    }

    /// Seats the client that is asking. One that is in its seat already only gives its name.
    pub(super) fn join(
        &mut self,
        session: &mut Session,
        wish: Option<Mark>,
        name: &Option<String>,
        pass: &Option<String>,
    ) -> Result<(), Refusal> {
        let (game, asker) = (session.game(), session.origin.asker);
        require(session.role == Role::Host, "this game has no seats")?;
        let is_kept = |&mark: &Mark| {
            pass.is_some() && self.seats[mark].pass == *pass && is_remote(game, mark)
        };
        let held = self.find(asker).and_then(|it| it.seat).or(Mark::ALL.into_iter().find(is_kept));
        let was_freed = pass.as_ref().is_some_and(|pass| self.freed.contains(pass));
        let mark = held.map_or_else(|| self.vacancy(game, wish, was_freed), Ok)?;
        // A newcomer does not go by the last guest's name.
        let is_inherited = held.is_none() && self.seats[mark].name.is_some();
        let name = name.clone().or(is_inherited.then(|| "Guest".to_owned()));
        let is_renamed = name.is_some() && name.as_deref() != game.setup().player_name(mark);
        if !game.has_guest(mark) || is_renamed {
            session.model.trigger(Event::GuestJoined { mark, name: name.clone() })?;
        }
        let seat = &mut self.seats[mark];
        seat.name = name.or(seat.name.take());
        seat.pass = seat.pass.take().or(pass.clone());
        if let Some(client) = self.all.iter_mut().find(|it| Asker::Client(it.id) == asker) {
            client.seat = Some(mark);
            client.pass.clone_from(&seat.pass);
        }
        session.reply(Reply::Seated { mark });
        Ok(())
    }

    /// The seat for a newcomer. A guest who was sent away has to name it, so that one who only
    /// reconnects stays away.
    fn vacancy(&self, game: &Game, wish: Option<Mark>, was_freed: bool) -> Result<Mark, Refusal> {
        require(!was_freed || wish.is_some(), "the host has freed your seat")?;
        require(!game.has_ended(), "the game is over")?;
        let fits = |&mark: &Mark| game.is_seat_empty(mark) && wish.is_none_or(|wish| wish == mark);
        let mut empty = Mark::ALL.into_iter().filter(fits).peekable();
        require(empty.peek().is_some(), "that seat is taken")?;
        let vacant = empty.find(|&mark| self.seats[mark].pass.is_none());
        vacant.ok_or(Refusal::new("that seat is kept for its guest, until the host frees it"))
    }

    /// Takes a client out of its seat, which is empty once the last one in it has gone.
    pub(super) fn leave_seat(&mut self, session: &mut Session, id: ClientId) {
        let seat = self.all.iter_mut().find(|client| client.id == id).and_then(|it| it.seat.take());
        if let Some(mark) = seat.filter(|&mark| !self.is_occupied(mark)) {
            session.follow(Some(Actor::Guest));
            session.model.trigger_or_log(Event::GuestLeft { mark });
        }
    }

    /// The same for a client that leaves for good, so that its seat is kept no longer.
    pub(super) fn give_up_seat(&mut self, session: &mut Session, id: ClientId) {
        let pass = self.find(Asker::Client(id)).and_then(|client| client.pass.clone());
        self.leave_seat(session, id);
        for mark in Mark::ALL {
            if self.seats[mark].pass == pass && !self.is_occupied(mark) {
                self.seats[mark].pass = None;
            }
        }
    }

    pub(super) fn free_seat(&mut self, session: &mut Session, mark: Mark) {
        self.freed.extend(self.seats[mark].pass.take());
        self.unseat(session, mark);
    }

    /// Seats the guests in the `next` game, under their names. One with a pass moves to the other
    /// mark if that is the remote one, and watches for as long as neither is.
    pub(super) fn keep_seats(&mut self, session: &mut Session, next: &mut Game, role: Role) {
        let is_open = ByMark::from_fn(|mark| role == Role::Host && is_remote(next, mark));
        let setup = Arc::make_mut(&mut next.setup);
        for mark in Mark::ALL.into_iter().filter(|&mark| !is_open[mark]) {
            self.unseat(session, mark);
            if self.seats[mark].pass.is_some() && is_open[!mark] && !self.taken_seats()[!mark] {
                setup.names[mark].take_if(|name| self.seats[mark].name.as_ref() == Some(name));
                self.seats[!mark] = std::mem::take(&mut self.seats[mark]);
            }
        }
        for mark in Mark::ALL.into_iter().filter(|&mark| is_open[mark]) {
            let Seat { pass, name } = &self.seats[mark];
            if name.is_some() && self.taken_seats()[mark] {
                setup.names[mark].clone_from(name);
            }
            for client in self.all.iter_mut().filter(|it| pass.is_some() && it.pass == *pass) {
                client.seat = Some(mark);
            }
        }
        next.guests = ByMark::from_fn(|mark| self.is_occupied(mark));
    }

    /// True if anyone but the host is connected.
    pub(super) fn has_onlookers(&self) -> bool {
        self.all.iter().any(|client| client.access != Access::Host)
    }

    fn unseat(&mut self, session: &mut Session, mark: Mark) {
        let seated = self.all.iter_mut().filter_map(|it| it.seat.take_if(|seat| *seat == mark));
        if seated.count() > 0 {
            session.model.trigger_or_log(Event::GuestLeft { mark });
        }
    }

    fn is_occupied(&self, mark: Mark) -> bool {
        self.all.iter().any(|client| client.seat == Some(mark))
    }

    fn find(&self, asker: Asker) -> Option<&Client> {
        self.all.iter().find(|client| Asker::Client(client.id) == asker)
    }
}

fn is_remote(game: &Game, mark: Mark) -> bool {
    *game.setup().player(mark) == Player::Remote
}
