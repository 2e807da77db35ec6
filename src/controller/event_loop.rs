//! What the Controller's thread does.

use std::borrow::Cow;
use std::io;

use crossbeam_channel::{at, never, select};

use super::activities::{Activity, Next, play};
use super::archive::Archive;
use super::clients::Clients;
use super::coach::Coach;
use super::context::{Context, SessionState};
use super::error::Error;
use super::explorer::Explorer;
use super::handle::{Access, Asker, ClientId, Ending, Handle, Inbox, Message};
use super::progress::Tracker;
use super::session::{Audience, Session};
use super::studies::seat;
use super::view::View;
use crate::lock;
use crate::model::{Event, Game, Model, Setup};
use crate::protocol::{Invitation, Request, Role};

pub(super) struct EventLoop {
    /// First, so that after a panic it also closes before the views are dropped.
    inbox: Inbox,
    pub(super) clients: Clients,
    pub(super) session: Session,
    pub(super) activity: Box<dyn Activity>,
    pub(super) coach: Coach,
    pub(super) explorer: Explorer,
    pub(super) tracker: Tracker,
    pub(super) archive: Option<Box<dyn Archive>>,
    pub(super) views: Vec<Box<dyn View>>,
    pub(super) inviter: Option<Inviter>,
    /// That of the last game that was played here, which the next one starts from.
    pub(super) last_setup: Setup,
    was_unsaved: bool,
    is_quitting: bool,
    failure: Option<Error>,
}

type Inviter = Box<dyn FnMut(bool) -> io::Result<Invitation> + Send>;

impl EventLoop {
    pub(super) fn new(model: Model, role: Role, activity: Box<dyn Activity>) -> EventLoop {
        let (handle, inbox) = Handle::new(model.bus.tap().clone());
        EventLoop {
            inbox,
            clients: Clients::default(),
            session: Session::new(model, role, handle),
            activity,
            coach: Coach::default(),
            explorer: Explorer::default(),
            tracker: Tracker::default(),
            archive: None,
            views: Vec::new(),
            inviter: None,
            last_setup: Setup::default(),
            was_unsaved: false,
            is_quitting: false,
            failure: None,
        }
    }

    /// Opens the views, plays until the end, and closes them.
    pub(super) fn run(mut self) -> Result<Game, Error> {
        self.open();
        let played = self.play();
        self.coach = Coach::default();
        self.activity = Box::new(play::Play::default());
        if matches!(self.session.role, Role::Host | Role::Puzzle | Role::Study) {
            self.session.model.end(false);
        }
        self.publish();
        // A view may join a thread that is waiting on its Handle, or on a client's queue.
        drop((self.inbox, self.clients));
        let mut result = self.failure.map_or(played, Err);
        let archive = self.archive.map(|archive| archive as Box<dyn View>);
        for mut view in self.views.into_iter().rev().chain(archive) {
            result = result.and(view.close().map_err(Error::from));
        }
        match result {
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
                self.session.handle.set_ending(Ending::ClosedPipe);
            }
            result => result?,
        }
        Ok(self.session.game().clone())
    }

    pub(super) fn open(&mut self) {
        let handle = self.session.handle.clone();
        self.each_view(|view| view.open(handle.clone()));
        if self.session.role == Role::Host {
            if let Some(archive) = &mut self.archive {
                archive.begin();
            }
            let is_new = self.session.model.bus.seq() == 0;
            play::begin(&mut self.session.model, is_new);
        }
        self.refresh_studies();
        self.publish();
    }

    /// The loop: advance, poll, sleep.
    fn play(&mut self) -> Result<(), Error> {
        while !self.is_quitting {
            let mut next = self.advance()?;
            if next == Next::Never && !self.views.iter().any(|view| view.stays_open()) {
                self.session.handle.set_ending(Ending::Finished);
                break;
            }
            for request in self.poll() {
                self.receive(Message::Request(Asker::Local, request));
                next = Next::Now;
            }
            let ticks = self.views.iter().filter_map(|view| view.wake_at()).map(Next::At);
            if let Some(message) = self.wait(ticks.fold(next, Next::min)) {
                self.receive(message);
            }
        }
        Ok(())
    }

    /// Does the steps that need no command.
    fn advance(&mut self) -> Result<Next, Error> {
        self.check_flag();
        let next = self.activity.advance(&mut self.session)?;
        self.publish();
        let flag = self.session.game().flag_falls().filter(|_| self.session.role == Role::Host);
        let next = flag.map_or(next, |time| next.min(Next::At(time)));
        let next = next.min(self.coach.advance(&mut self.session)?);
        let next = next.min(self.tracker.advance(&mut self.session)?);
        let next = next.min(self.explorer.advance(&mut self.session)?);
        self.refresh_studies();
        let is_unsaved = self.is_unsaved();
        if std::mem::replace(&mut self.was_unsaved, is_unsaved) && !is_unsaved {
            self.session.tell_hosts(Event::notice("the game is saved again"));
        }
        self.publish();
        Ok(next)
    }

    /// Ends the round if a clock has run out. Only the host's time counts, and only while it runs.
    pub(super) fn check_flag(&mut self) {
        let pause = std::mem::take(&mut *lock(&self.session.handle.pause));
        let is_host = self.session.role == Role::Host;
        if is_host && !pause.is_zero() && self.session.game().running().is_some() {
            self.session.restate(|model| model.load(model.game().with_time_back(pause)));
        }
        if is_host && self.session.model.check_flag() {
            self.session.follow(None);
            self.publish();
        }
    }

    /// Has the views paint, and takes their commands.
    fn poll(&mut self) -> Vec<Request> {
        for id in self.clients.following_status() {
            let report = self.context(Asker::Client(id)).report();
            self.clients.send_status(id, report, &self.session.latest());
        }
        let (context, mut requests) = (self.context(Asker::Local), Vec::new());
        self.each_view(|view| view.request(&context).map(|request| requests.extend(request)));
        requests
    }

    /// Sleeps until `next`, a message or the bell.
    fn wait(&self, next: Next) -> Option<Message> {
        let timer = match next {
            _ if self.is_quitting => return None,
            Next::Now => return self.inbox.messages.try_recv().ok(),
            Next::At(time) => at(time),
            Next::WhenWoken | Next::Never => never(),
        };
        select! {
            recv(self.inbox.messages) -> message => message.ok(),
            recv(self.inbox.bell) -> _ => None,
            recv(timer) -> _ => None,
        }
    }

    fn receive(&mut self, message: Message) {
        match message {
            Message::Request(asker, request) => {
                if !self.is_quitting && self.clients.knows(asker) {
                    self.handle_request(asker, &request);
                }
            }
            Message::Connect(id, access, outbox) => {
                self.clients.connect(id, access, outbox, self.session.latest());
            }
            Message::LeaveSeat(id) => self.clients.leave_seat(&mut self.session, id),
            Message::Disconnect(id) => self.disconnect(id),
        }
        self.publish();
    }

    /// Shows what has happened to whoever it is for: the saved game first, so that whatever is
    /// shown has been written. Doing so after every step is why no view loses anything.
    pub(super) fn publish(&mut self) {
        while let Some((update, audience)) = self.session.next_update() {
            if !matches!(audience, Audience::Only(Asker::Client(_))) {
                self.each_view(|view| view.show(&update));
            }
            self.clients.show(&update, audience);
        }
    }

    pub(super) fn context(&self, asker: Asker) -> Context<'static> {
        let (access, role) = self.clients.access_and_role(asker, self.session.role);
        let (seat, is_host) = (seat(access, role), access == Access::Host);
        let state = SessionState {
            study: self.session.studies.state(seat).filter(|_| is_host || seat.is_some()),
            rating: self.tracker.words(&self.session).filter(|_| is_host),
            role,
            access,
            busy: self.activity.is_busy(&self.session)
                || self.coach.is_busy(asker)
                || self.tracker.is_busy(asker),
            unsaved: self.is_unsaved(),
            taken_seats: self.clients.taken_seats(),
            has_archive: self.archive.is_some(),
            can_invite: self.inviter.is_some(),
            limits: self.session.opponents.limits,
        };
        Context { now: Cow::Owned(self.session.latest()), state }
    }

    /// Ends the program, or for a guest or a watcher the connection.
    pub(super) fn quit(&mut self, asker: Asker) {
        let (access, role) = self.clients.access_and_role(asker, self.session.role);
        let (Asker::Client(id), Access::Guest | Access::Watcher) = (asker, access) else {
            self.is_quitting = true;
            return;
        };
        if let Role::Guest(mark) = role {
            self.session.studies.remove(Some(mark));
        }
        self.clients.give_up_seat(&mut self.session, id);
        self.disconnect(id);
    }

    fn disconnect(&mut self, id: ClientId) {
        self.coach.stop(Asker::Client(id));
        self.clients.leave_seat(&mut self.session, id);
        self.publish();
        self.clients.remove(id);
    }

    fn is_unsaved(&self) -> bool {
        self.archive.as_ref().is_some_and(|archive| archive.is_behind())
    }

    /// Calls every view, the archive first. One that fails is closed and dropped, and ends the game.
    fn each_view(&mut self, mut call: impl FnMut(&mut dyn View) -> io::Result<()>) {
        let mut survives = |view: &mut dyn View| {
            let Err(error) = call(view) else { return true };
            let _ = view.close();
            self.failure.get_or_insert(error.into());
            self.is_quitting = true;
            false
        };
        self.archive.take_if(|archive| !survives(archive.as_mut()));
        self.views.retain_mut(|view| survives(view.as_mut()));
    }
}
