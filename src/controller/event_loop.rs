//! What the Controller's thread does.

use std::io;

use crossbeam_channel::{at, never, select};

use super::handle::{Inbox, Request};
use super::{Command, Context, Error, Handle, Next, Source, View};
use crate::model::{Game, Model, Subscription};

pub(super) struct EventLoop {
    /// First, so that after a panic it also closes before the views are dropped.
    inbox: Inbox,
    pub(super) views: Vec<Box<dyn View>>,
    pub(super) handle: Handle,
    source: Box<dyn Source>,
    model: Model,
    updates: Subscription,
    quitting: bool,
    failure: Option<Error>,
}

impl EventLoop {
    pub(super) fn new(model: Model, source: Box<dyn Source>) -> EventLoop {
        let (handle, inbox) = Handle::new(model.tap().clone());
        let (views, updates) = (Vec::new(), model.on());
        EventLoop { views, handle, source, model, updates, inbox, quitting: false, failure: None }
    }

    pub(super) fn run(mut self) -> Result<Game, Error> {
        let handle = self.handle.clone();
        self.each_view(|view| view.open(handle.clone()));
        if let Err(error) = self.play() {
            self.failure.get_or_insert(error);
        }
        self.source.stop(&mut self.model);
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
        while !self.quitting {
            let mut next = self.source.advance(&mut self.model, &self.handle)?;
            self.show();
            if next == Next::Never && !self.views.iter().any(|view| view.stays_open()) {
                break;
            }
            for command in self.poll() {
                self.obey(command)?;
                next = Next::Now;
            }
            match self.wait(next) {
                Some(Request::Command(command)) => self.obey(command)?,
                Some(Request::Guest(request, reply)) => {
                    log::debug!("guest {request:?}");
                    let answer = self.source.answer(&mut self.model, request);
                    self.show();
                    let _ = reply.send(answer);
                }
                None => {}
            }
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<(), Error> {
        log::debug!("command {command:?}");
        self.quitting |= command == Command::Quit;
        if !self.quitting {
            self.source.obey(&mut self.model, command)?;
            self.show();
        }
        Ok(())
    }

    /// Sleeps until `next`, a request or the bell.
    fn wait(&self, next: Next) -> Option<Request> {
        let timer = match next {
            _ if self.quitting => return None,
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
        let (role, busy) = (self.source.role(), self.source.is_busy(&self.model));
        let now = self.updates.0.snapshot();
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
