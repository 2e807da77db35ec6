//! What the Controller's thread does.

use std::io;

use crossbeam_channel::{at, never, select};

use super::coach::Coach;
use super::handle::{Inbox, Request};
use super::host::permissions::{self, Permission};
use super::host::{Host, seats};
use super::{Command, Context, Error, Handle, Next, Opponents, Role, Source, View};
use crate::model::{Event, Game, Model, Subscription};

pub(super) struct EventLoop {
    /// First, so that after a panic it also closes before the views are dropped.
    inbox: Inbox,
    pub(super) views: Vec<Box<dyn View>>,
    pub(super) handle: Handle,
    host: Host,
    /// The socket or file that the game comes from, in place of the host.
    visited: Option<Box<dyn Source>>,
    coach: Coach,
    model: Model,
    updates: Subscription,
    quitting: bool,
    failure: Option<Error>,
}

impl EventLoop {
    pub(super) fn new(
        model: Model,
        opponents: Opponents,
        visited: Option<Box<dyn Source>>,
    ) -> Self {
        let (handle, inbox) = Handle::new(model.tap().clone());
        let (mut host, coach, views, updates) =
            (Host::default(), Coach::default(), vec![], model.on());
        host.opponents = opponents;
        let (quitting, failure) = (false, None);
        EventLoop { inbox, views, handle, host, visited, coach, model, updates, quitting, failure }
    }

    pub(super) fn run(mut self) -> Result<Game, Error> {
        let handle = self.handle.clone();
        self.each_view(|view| view.open(handle.clone()));
        if let Err(error) = self.play() {
            self.failure.get_or_insert(error);
        }
        let (source, model) = self.source();
        source.stop(model);
        self.show();
        // A view may join a thread that is waiting on its Handle.
        drop(self.inbox);
        while let Some(mut view) = self.views.pop() {
            if let Err(error) = view.close() {
                self.failure.get_or_insert(error.into());
            }
        }
        match self.failure {
            Some(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
            Some(error) => return Err(error),
            None => {}
        }
        Ok(self.model.game().clone())
    }

    fn play(&mut self) -> Result<(), Error> {
        let handle = self.handle.clone();
        while !self.quitting {
            let (source, model) = self.source();
            let mut next =
                source.advance(model, &handle)?.min(self.coach.advance(&mut self.model)?);
            self.show();
            if next == Next::Never && !self.views.iter().any(|view| view.stays_open()) {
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

    fn answer(&mut self, request: Request) -> Result<(), Error> {
        match request {
            Request::Command(command) => self.obey_view(command)?,
            Request::Join(wish, reply) => {
                let answer = match self.visited {
                    Some(_) => Err(Event::refused("this game has no seats")),
                    None => seats::join(&mut self.model, wish),
                };
                self.show();
                let _ = reply.send(answer);
            }
            Request::Guest(mark, command, reply) => {
                let answer = self.obey(Role::Guest(mark), command)?;
                self.show();
                let _ = reply.send(answer);
            }
        }
        Ok(())
    }

    /// Obeys a command of this process, and publishes a refusal.
    fn obey_view(&mut self, command: Command) -> Result<(), Error> {
        let (role, is_mirror) = (self.source().0.role(), self.source().0.is_mirror());
        self.quitting |= command == Command::Quit;
        if !self.quitting && !self.source().0.forward(&command) {
            match self.obey(role, command)? {
                Err(answer) if is_mirror => self.model.aside(answer),
                Err(answer) => self.model.announce(answer),
                Ok(()) => {}
            }
            self.show();
        }
        Ok(())
    }

    /// Carries out `command` for someone in `role`, or returns the answer that takes its place.
    fn obey(&mut self, role: Role, command: Command) -> Result<Permission, Error> {
        log::debug!("command {command:?}");
        if let Err(refusal) = permissions::check(role, self.model.game(), &command) {
            return Ok(Err(refusal));
        }
        let handle = self.handle.clone();
        match (command, role) {
            (Command::Snapshot, _) => return Ok(Err(Event::Snapshot)),
            (Command::Reject(reason, message), _) => {
                return Ok(Err(Event::rejected(reason, &message)));
            }
            (Command::Warn(message), _) => return Ok(Err(Event::warning(&message))),
            (Command::Quit, Role::Guest(mark)) => self.model.announce(Event::GuestLeft { mark }),
            (review @ (Command::Review | Command::LiveReview), _) => {
                self.coach.review(self.model.game(), role, review != Command::Review, &handle)?;
            }
            (command, _) => {
                let (source, model) = self.source();
                source.obey(model, command, &handle)?;
                self.visited.take_if(|source| source.role() == Role::Host);
            }
        }
        Ok(Ok(()))
    }

    fn source(&mut self) -> (&mut dyn Source, &mut Model) {
        (self.visited.as_deref_mut().unwrap_or(&mut self.host), &mut self.model)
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
    fn show(&mut self) {
        while let Some(update) = self.updates.try_next() {
            self.each_view(|view| view.show(&update));
        }
    }

    fn poll(&mut self) -> Vec<Command> {
        let now = self.updates.0.snapshot();
        let role = self.source().0.role();
        let busy = self.source().0.is_busy(&now.state) || self.coach.is_busy();
        let context = Context { game: &now.state, role, busy };
        let mut commands = Vec::new();
        self.each_view(|view| view.poll(&context).map(|command| commands.extend(command)));
        commands
    }

    /// Calls every view. One that fails is closed and dropped, and ends the game.
    fn each_view(&mut self, mut call: impl FnMut(&mut dyn View) -> io::Result<()>) {
        self.views.retain_mut(|view| {
            let Err(error) = call(view.as_mut()) else { return true };
            let _ = view.close();
            self.failure.get_or_insert(error.into());
            self.quitting = true;
            false
        });
    }
}
