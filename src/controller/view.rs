//! The contract between the Controller and a view. It lives here, with its caller.

use std::io;
use std::time::Instant;

use super::context::Context;
use super::handle::Handle;
use crate::protocol::{Command, Request, Update};

/// Shows a game and, if it likes, plays in it. A view holds no rule.
///
/// # What is called, and when
///
/// Every method runs on the Controller's thread, so a view needs no lock.
///
/// 1. [`open`](View::open), once.
/// 2. [`show`](View::show) for every fact, in order and with none left out, starting with a
///    snapshot, and for the answer to each command from this process. Views get each update in
///    the order in which they were added.
/// 3. [`poll`](View::poll) whenever all events so far have been shown, and after
///    [`Handle::wake`]. Once no view has a command, the Controller sleeps.
/// 4. [`close`](View::close), once, however the game ended, if `open` was called.
///
/// The game waits while a method runs. A view that is the only source of input can simply
/// read it in `poll`. To stay live while the computer thinks, read on another thread, pass
/// the input over a channel and call [`Handle::wake`].
///
/// # After an error
///
/// The view gets no further call but `close`. The game ends, the other views are shown that,
/// and [`Running::wait`](super::Running::wait) returns the error. [`io::ErrorKind::BrokenPipe`]
/// counts as a normal end. After a panic, every view is dropped without being closed.
pub trait View: Send {
    /// Starts the view. Keep `handle` to wake the Controller from another thread.
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        let _ = handle;
        Ok(())
    }

    /// Takes note of an event.
    fn show(&mut self, update: &Update) -> io::Result<()>;

    /// Paints or prompts, and returns the person's next command if there is one.
    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        let _ = context;
        Ok(None)
    }

    /// [`View::poll`] for a view that puts its commands in an [`Envelope`](crate::Envelope).
    /// This is the one that the Controller calls, so a view that wraps another passes it on too.
    fn request(&mut self, context: &Context<'_>) -> io::Result<Option<Request>> {
        Ok(self.poll(context)?.map(Request::from))
    }

    /// When to be polled again even if nothing happens, as for a clock's
    /// [next tick](crate::words::Names::next_tick). It is asked after each poll.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// Whether to keep being polled after the last round, until [`Command::Quit`].
    /// A view that takes its picture with it when it closes says yes.
    fn stays_open(&self) -> bool {
        false
    }

    /// Ends the view.
    fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl<V: View + 'static> From<V> for Box<dyn View> {
    fn from(view: V) -> Box<dyn View> {
        Box::new(view)
    }
}
