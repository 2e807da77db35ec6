//! The activity whose Model mirrors a game in another process.

use std::collections::VecDeque;
use std::io::{self, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::socket::address;
use crate::controller::{
    Activity, Controller, Error, Handle, Next, Origin, Session, goes_on_by_itself,
};
use crate::model::{Event, Model};
use crate::protocol::{Answer, Body, Command, Entry, Envelope, Reply, Request, Role};
use crate::text;
use crate::worker::Worker;

/// How long a host may take to greet us. A suspended one never does.
const GREETING_TIME: Duration = Duration::from_secs(5);

/// A Controller that follows the game shared at `path`, until the host ends it.
///
/// # Errors
///
/// With [`ErrorKind::NotFound`] if no game is shared there; or if it takes no more clients.
pub fn watch(path: &Path) -> io::Result<Controller> {
    connect(path, None)
}

/// Like [`watch`], but it takes an empty remote seat, under `name` if there is one, and plays
/// that mark.
///
/// # Errors
///
/// As [`watch`]; with [`ErrorKind::ResourceBusy`] if the remote seats are taken, and
/// [`ErrorKind::Unsupported`] if there is none; or if the host cannot show the name.
pub fn join(path: &Path, name: Option<&str>) -> io::Result<Controller> {
    connect(path, Some(Command::Join { mark: None, name: name.map(String::from), pass: None }))
}

struct Remote {
    stream: UnixStream,
    /// The socket's reading end, until its thread takes it.
    input: Option<BufReader<UnixStream>>,
    reader: Option<Worker<io::Result<String>>>,
    /// The commands that the host has yet to accept or refuse, and whether each asked for `ack`.
    unanswered: VecDeque<(Origin, bool)>,
    /// True if the host has said that another game follows the one that has ended.
    more: bool,
}

fn connect(path: &Path, join: Option<Command>) -> io::Result<Controller> {
    let stream = address(path).and_then(|at| UnixStream::connect_addr(&at)).map_err(|error| {
        let path = text::path(path);
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::ConnectionRefused => {
                io::Error::new(ErrorKind::NotFound, format!("no game is shared at {path}"))
            }
            _ => io::Error::other(format!("cannot reach {path}: {error}")),
        }
    })?;
    stream.set_read_timeout(Some(GREETING_TIME))?;
    let mut input = BufReader::new(stream.try_clone()?);
    let (model, role) = greet(&mut input, join)?;
    stream.set_read_timeout(None)?;
    let (input, unanswered) = (Some(input), VecDeque::new());
    let remote = Remote { stream, input, reader: None, unanswered, more: false };
    Ok(Controller::of(model, role, Box::new(remote)))
}

/// Reads the snapshot and, if there is a request for a seat, on to the answer.
fn greet(
    input: &mut BufReader<UnixStream>,
    mut join: Option<Command>,
) -> io::Result<(Model, Role)> {
    let (mut model, is_guest) = (Model::default(), join.is_some());
    loop {
        let line = read(input)?;
        match serde_json::from_str(&line) {
            Ok(Reply::Seated { mark }) => return Ok((model, Role::Guest(mark))),
            Ok(Reply::Refused { message }) => {
                let game = model.game();

                let kind = match is_guest && join.is_none() && !game.lacks_guest() {
                    true if game.setup().has_remote() => ErrorKind::ResourceBusy,
                    true => ErrorKind::Unsupported,
                    false => ErrorKind::Other,
                };
                return Err(io::Error::new(kind, text::message(&message)));
            }
            _ => {}
        }
        let entry = parse(&line)?;
        if is_guest && matches!(entry.body, Body::Snapshot(_, Some(_))) {
            return Err(io::Error::other("the host runs an older tictactoe; it has to be updated"));
        }
        entry.repeat_on(&mut model).map_err(garbled)?;
        match join.take() {
            Some(join) => send(input.get_ref(), &join.into()).map_err(|_| host_is_gone())?,
            None if !is_guest => return Ok((model, Role::Watcher)),
            None => {}
        }
    }
}

fn send(mut stream: &UnixStream, request: &Request) -> io::Result<()> {
    stream.write_all((request.to_json() + "\n").as_bytes())
}

fn read(input: &mut BufReader<UnixStream>) -> io::Result<String> {
    match text::read_line(input) {
        Ok(Some(line)) => line.map_err(garbled),
        Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
            Err(io::Error::other("the host does not answer; is its game suspended?"))
        }
        Ok(None) | Err(_) => Err(host_is_gone()),
    }
}

fn parse(line: &str) -> io::Result<Entry> {
    let mut entry = Entry::parse(line).map_err(garbled)?;
    entry.start_clock();
    Ok(entry)
}

fn host_is_gone() -> io::Error {
    io::Error::other("the connection to the host was lost")
}

fn garbled(fault: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot follow the host: {fault}"))
}

impl Remote {
    fn listen(&mut self, mut input: BufReader<UnixStream>, handle: Handle) -> io::Result<()> {
        let pass_on = move |deliver: &dyn Fn(io::Result<String>) -> bool| loop {
            let line = read(&mut input);
            let is_last = line.is_err();
            if !deliver(line) || is_last {
                return;
            }
        };
        let reader = Worker::spawn("from host", move || handle.wake(), pass_on)?;
        let stream = self.stream.try_clone()?;
        self.reader = Some(reader.cancelled_by(move || _ = stream.shutdown(Shutdown::Both)));
        Ok(())
    }
}

impl Activity for Remote {
    fn is_busy(&self, session: &Session) -> bool {
        let game = session.game();
        let host_has_more = goes_on_by_itself(game) || game.due_result().is_some() || self.more;
        !self.unanswered.is_empty() || (session.role != Role::Watcher && host_has_more)
    }

    fn advance(&mut self, session: &mut Session) -> Result<Next, Error> {
        if let Some(input) = self.input.take() {
            self.listen(input, session.handle.clone())?;
        }
        let is_over = session.game().has_ended() && !self.more;
        // A view that stays open follows the host into a rematch.
        let line = match self.reader.as_ref().and_then(|reader| reader.try_next().ok()) {
            None | Some(Err(_)) if is_over => {
                self.unanswered.clear();
                return Ok(Next::Never);
            }
            None => return Ok(Next::WhenWoken),
            Some(line) => line?,
        };
        let entry = parse(&line)?;
        self.more = matches!(entry.body, Body::Event(Event::GameEnded { more: true, .. }));
        match entry.body {
            Body::Event(Event::Puzzle) => {
                session.puzzle = serde_json::from_str(&line).ok().map(Arc::new);
            }
            Body::Snapshot(ref game, _) if !game.is_practice() => session.puzzle = None,
            _ => {}
        }
        session.follow(None);
        // The host answers each command once and in order: with a refusal, or else with `done`.
        if let Some(answer) = entry.repeat_on(&mut session.model).map_err(garbled)?
            && let Some((origin, wants_ack)) = self.unanswered.pop_front()
        {
            session.origin = origin;
            if answer.message().is_some() {
                session.answer(answer, Answer::default());
            } else if wants_ack {
                session.reply(Reply::Done);
            }
        }
        if matches!(session.role, Role::Guest(mark) if !session.game().has_guest(mark)) {
            session.role = Role::Watcher;
        }
        Ok(Next::Now)
    }

    fn forward(&mut self, session: &mut Session, request: &Request) -> bool {
        use Command::{Accept, Choose, Declare, Decline, NewRound, Place, Propose, Resign};
        let Request { command, envelope } = request;
        // The person has not seen what is still on its way from the host.
        let after = envelope.after.or(Some(session.model.bus.seq()));
        let onward = Envelope { after, ack: true, ..Envelope::default() };
        // Once the game is over or the host is gone, our own permissions give the answer.
        let is_for_host = match command {
            Place(_) | Choose(_) | Declare(_) | NewRound | Resign => !session.game().has_ended(),
            // A rematch can follow the end.
            Propose(_) | Accept | Decline => true,
            _ => false,
        };
        let is_sent = is_for_host
            && send(&self.stream, &Request { command: command.clone(), envelope: onward }).is_ok();
        if is_sent {
            self.unanswered.push_back((session.origin.clone(), envelope.ack));
        }
        is_sent
    }
}
