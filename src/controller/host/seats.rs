//! The remote seats, and the guests in them.

use crate::controller::Command;
use crate::controller::handle::{Handle, Request};
use crate::model::{Event, Mark, Model};

/// A remote seat, taken with [`Handle::join`]. Dropping it leaves the seat empty.
///
/// Its methods, and the drop, wait for the Controller. So use it on a thread of your own, and
/// never in a method of a [`View`](crate::View).
#[derive(Debug)]
pub struct Seat {
    handle: Handle,
    mark: Mark,
}

impl Handle {
    /// Takes the remote seat of `wish`, or any that is empty.
    ///
    /// # Errors
    ///
    /// With an [`Event::Refused`] that says why not, which is not published.
    pub fn join(&self, wish: Option<Mark>) -> Result<Seat, Event> {
        let mark = self.ask(|reply| Request::Join(wish, reply))?;
        Ok(Seat { handle: self.clone(), mark })
    }
}

impl Seat {
    /// The mark that this seat plays.
    pub fn mark(&self) -> Mark {
        self.mark
    }

    /// Gives `command` as this seat's guest, and waits until every view has seen what came of it.
    ///
    /// # Errors
    ///
    /// With the event that refuses it. That is not published, so no guest can fill the host's
    /// screen, log or record.
    pub fn send(&self, command: Command) -> Result<(), Event> {
        self.handle.ask(|reply| Request::Guest(self.mark, command, reply))
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        // To a guest, quitting is leaving.
        let _ = self.send(Command::Quit);
    }
}

/// Seats a guest.
pub(crate) fn join(model: &mut Model, wish: Option<Mark>) -> Result<Mark, Event> {
    let game = model.game();
    let fits = |&mark: &Mark| game.is_seat_empty(mark) && wish.is_none_or(|wish| wish == mark);
    let mark = Mark::ALL.into_iter().find(fits).filter(|_| !game.has_ended()).ok_or_else(|| {
        Event::refused(match (game.has_ended(), game.setup().has_remote()) {
            (true, _) => "the game is over",
            (false, true) => "that seat is taken",
            (false, false) => "this game has no remote seat",
        })
    })?;
    model.announce(Event::GuestJoined { mark });
    Ok(mark)
}
