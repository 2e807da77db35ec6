//! What the Controller's thread does.

use std::io;

use crossbeam_channel::{at, never, select};

use super::coach::Coach;
use super::context::Facts;
use super::handle::{Ending, Inbox, Request};
use super::host::Host;
use super::host::seats::Seats;
use super::{Archive, Command, Context, Error, Handle, Next, Reach, Source, View};
use crate::model::{Event, Game, Invitation, Model, Role, Subscription};

pub(super) struct EventLoop {
    /// First, so that after a panic it also closes before the views are dropped.
    inbox: Inbox,
    pub(super) handle: Handle,
    pub(super) views: Vec<Box<dyn View>>,
    pub(super) model: Model,
    updates: Subscription,
    pub(super) host: Host,
    pub(super) seats: Seats,
    /// The socket, file or puzzles that the game comes from, in place of the host.
    pub(super) visited: Option<Box<dyn Source>>,
    /// One for this process, and one for each remote seat.
    pub(super) coaches: [Coach; 3],
    pub(super) archive: Option<Box<dyn Archive>>,
    /// True if the game at hand is one for the archive.
    pub(super) is_kept: bool,
    was_behind: bool,
    pub(super) inviter: Option<Inviter>,
    pub(super) quitting: bool,
    failure: Option<Error>,
}

type Inviter = Box<dyn FnMut(Reach) -> io::Result<Invitation> + Send>;

impl EventLoop {
    pub(super) fn new(model: Model, visited: Option<Box<dyn Source>>) -> EventLoop {
        let (handle, inbox) = Handle::new(model.tap().clone());
        EventLoop {
            inbox,
            handle,
            views: Vec::new(),
            updates: model.on(),
            model,
            host: Host::default(),
            seats: Seats::default(),
            is_kept: visited.is_none(),
            visited,
            coaches: Default::default(),
            archive: None,
            was_behind: false,
            inviter: None,
            quitting: false,
            failure: None,
        }
    }

    pub(super) fn run(mut self) -> Result<Game, Error> {
        let handle = self.handle.clone();
        self.each_view(true, |view| view.open(handle.clone()));
        if let Err(error) = self.play() {
            self.failure.get_or_insert(error);
        }
        self.coaches = Default::default();
        if matches!(self.source().role(), Role::Host | Role::Puzzle) {
            self.host.restart(&mut self.model);
            self.model.end(false);
        }
        self.show();
        // A view may join a thread that is waiting on its Handle.
        drop(self.inbox);
        let archive = self.archive.map(|archive| archive as Box<dyn View>);
        for mut view in self.views.into_iter().rev().chain(archive) {
            if let Err(error) = view.close() {
                self.failure.get_or_insert(error.into());
            }
        }
        match self.failure {
            Some(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.handle.note(Ending::ClosedPipe);
            }
            Some(error) => return Err(error),
            None => {}
        }
        Ok(self.model.game().clone())
    }

    fn play(&mut self) -> Result<(), Error> {
        if self.visited.is_none() {
            self.model.begin(self.model.seq() == 0);
            self.show();
        }
        while !self.quitting {
            let mut next = self.advance()?;
            if next == Next::Never && !self.views.iter().any(|view| view.stays_open()) {
                self.handle.note(Ending::Finished);
                break;
            }
            for command in self.poll() {
                self.obey_view(command)?;
                next = Next::Now;
            }
            if let Some(request) = self.wait(next) {
                self.answer(request)?;
            }
        }
        Ok(())
    }

    /// Does the steps that need no command.
    fn advance(&mut self) -> Result<Next, Error> {
        let source = self.visited.as_deref_mut().unwrap_or(&mut self.host);
        let mut next = source.advance(&mut self.model, &self.handle)?;
        self.show();
        for asker in 0..self.coaches.len() {
            next = next.min(self.coaches[asker].advance(&mut self.model)?);
            self.show();
        }
        let is_behind = self.facts().unsaved;
        if std::mem::replace(&mut self.was_behind, is_behind) && !is_behind && self.is_kept {
            self.remark(Event::notice("the game is saved again"));
            self.show();
        }
        Ok(next)
    }

    pub(super) fn source(&self) -> &dyn Source {
        self.visited.as_deref().unwrap_or(&self.host)
    }

    pub(super) fn facts(&self) -> Facts {
        Facts {
            role: self.source().role(),
            busy: self.source().is_busy(self.model.game()) || self.coaches[0].is_busy(),
            unsaved: self.is_kept && self.archive.as_ref().is_some_and(|saved| saved.is_behind()),
            has_archive: self.archive.is_some(),
            can_invite: self.inviter.is_some(),
            limits: self.host.opponents.limits(),
        }
    }

    /// Sleeps until `next`, a request or the bell.
    fn wait(&self, next: Next) -> Option<Request> {
        if self.quitting {
            return None;
        }
        let timer = match next {
            Next::Now => return self.inbox.requests.try_recv().ok(),
            Next::At(time) => at(time),
            Next::WhenWoken | Next::Never => never(),
        };
        select! {
            recv(self.inbox.requests) -> request => request.ok(),
            recv(self.inbox.bell) -> _ => None,
            recv(timer) -> _ => None,
        }
    }

    /// Empties the subscription into the views. Doing so after every step is why they lose nothing.
    pub(super) fn show(&mut self) {
        while let Some(update) = self.updates.try_next() {
            let update = update.traced(self.source().role(), self.model.origin);
            self.each_view(self.is_kept, |view| view.show(&update));
        }
    }

    fn poll(&mut self) -> Vec<Command> {
        let now = self.updates.latest();
        let context = Context { game: now.game(), facts: self.facts() };
        let mut commands = Vec::new();
        self.each_view(true, |view| view.poll(&context).map(|command| commands.extend(command)));
        commands
    }

    /// Calls every view, the archive first. One that fails is closed and dropped, and ends the game.
    fn each_view(
        &mut self,
        archive_too: bool,
        mut call: impl FnMut(&mut dyn View) -> io::Result<()>,
    ) {
        let mut survives = |view: &mut dyn View| {
            let Err(error) = call(view) else { return true };
            let _ = view.close();
            self.failure.get_or_insert(error.into());
            self.quitting = true;
            false
        };
        self.archive.take_if(|archive| archive_too && !survives(archive.as_mut()));
        self.views.retain_mut(|view| survives(view.as_mut()));
    }
}
