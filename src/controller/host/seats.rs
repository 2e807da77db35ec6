//! The remote seats, and the guests in them.

use std::sync::{Arc, Weak};

use crate::controller::Command;
use crate::controller::handle::{Handle, Request};
use crate::model::{ByMark, Event, Game, Mark, Model, Player};

/// A remote seat, taken with [`Handle::join`]. Dropping it leaves the seat empty.
///
/// Its methods, and the drop, wait for the Controller. So use it on a thread of your own, and
/// never in a method of a [`View`](crate::View).
#[derive(Debug)]
pub struct Seat {
    handle: Handle,
    ticket: Ticket,
}

/// The right to a seat, until the host takes it back.
#[derive(Clone, Debug)]
pub(crate) struct Ticket {
    pub(crate) mark: Mark,
    held: Weak<()>,
}

/// The host's half of each [`Ticket`].
#[derive(Default)]
pub(crate) struct Seats(ByMark<Option<Arc<()>>>);

impl Handle {
    /// Takes the remote seat of `wish`, or any that is empty, for a guest of that `name`.
    ///
    /// # Errors
    ///
    /// With an [`Event::Refused`] that says why not, which is not published.
    pub fn join(&self, wish: Option<Mark>, name: Option<&str>) -> Result<Seat, Event> {
        let ticket = self.ask(|reply| Request::Join(wish, name.map(String::from), reply))?;
        Ok(Seat { handle: self.clone(), ticket })
    }
}

impl Seat {
    /// The mark that this seat plays.
    pub fn mark(&self) -> Mark {
        self.ticket.mark
    }

    /// False once the host has freed the seat, or has gone on to a game without it.
    pub fn is_held(&self) -> bool {
        self.ticket.is_held()
    }

    /// Has the guest go by `name`. A new name is announced as an [`Event::GuestJoined`].
    ///
    /// # Errors
    ///
    /// As [`Handle::join`].
    pub fn rename(&self, name: &str) -> Result<(), Event> {
        self.handle.ask(|reply| Request::Rename(self.ticket.clone(), name.to_owned(), reply))
    }

    /// Gives `command` as this seat's guest, and waits until every view has seen what came of it.
    ///
    /// # Errors
    ///
    /// With the event that refuses it. That is not published, so no guest can fill the host's
    /// screen, log or record.
    pub fn send(&self, command: Command) -> Result<(), Event> {
        self.handle.ask(|reply| Request::Guest(self.ticket.clone(), command, reply))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        // To a guest, quitting is leaving.
        let _ = self.send(Command::Quit);
    }
}

impl Ticket {
    pub(crate) fn is_held(&self) -> bool {
        self.held.strong_count() > 0
    }

    pub(crate) fn rename(&self, model: &mut Model, name: String) -> Result<(), Event> {
        if !self.is_held() {
            return Err(Event::refused("the seat is no longer yours"));
        } else if model.game().setup().player_name(self.mark) == Some(&name) {
            return Ok(());
        }
        let joined = model.trigger(Event::GuestJoined { mark: self.mark, name: Some(name) });
        joined.map_err(|error| Event::refused(&error.to_string()))
    }
}

impl Seats {
    pub(crate) fn join(
        &mut self,
        model: &mut Model,
        wish: Option<Mark>,
        name: Option<String>,
    ) -> Result<Ticket, Event> {
        let game = model.game();
        let fits = |&mark: &Mark| game.is_seat_empty(mark) && wish.is_none_or(|wish| wish == mark);
        let mark = Mark::ALL.into_iter().find(fits).filter(|_| !game.has_ended());
        let mark = mark.ok_or_else(|| {
            Event::refused(match (game.has_ended(), game.setup().has_remote()) {
                (true, _) => "the game is over",
                (false, true) => "that seat is taken",
                (false, false) => "this game has no remote seat",
            })
        })?;
        let joined = model.trigger(Event::GuestJoined { mark, name });
        joined.map_err(|error| Event::refused(&error.to_string()))?;
        Ok(Ticket { mark, held: Arc::downgrade(self.0[mark].insert(Arc::new(()))) })
    }

    pub(crate) fn free(&mut self, model: &mut Model, mark: Mark) {
        if self.0[mark].take().is_some() {
            model.announce(Event::GuestLeft { mark });
        }
    }

    /// `next`, with each guest of the Model's game for whom it has a seat. The others leave.
    pub(crate) fn carry_over(&mut self, model: &mut Model, next: Game, is_hosted: bool) -> Game {
        for mark in Mark::ALL {
            if !is_hosted || *next.setup().player(mark) != Player::Remote {
                self.free(model, mark);
            }
        }
        next.with_guests(|mark| self.0[mark].is_some())
    }
}
