//! A Controller whose Model mirrors a game in another process.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;

use serde_json::json;

use super::socket::address;
use crate::controller::{Command, Controller, Error, Handle, Next, Source};
use crate::model::{Entry, Event, Game, Mark, Model, Role};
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

/// Like [`watch`], but it takes an empty remote seat and plays that mark.
///
/// # Errors
///
/// As [`watch`]; with [`ErrorKind::ResourceBusy`] if the remote seats are taken, and
/// [`ErrorKind::Unsupported`] if there is none.
pub fn join(path: &Path) -> io::Result<Controller> {
    join_as(path, None)
}

/// Like [`join`], under a name.
///
/// # Errors
///
/// As [`join`], or if the host cannot show the name.
pub fn join_as(path: &Path, name: Option<&str>) -> io::Result<Controller> {
    connect(path, Some(json!({"command": "join", "name": name}).to_string()))
}

struct Client {
    stream: UnixStream,
    role: Role,
    /// The socket's reading end, until its thread takes it.
    input: Option<BufReader<UnixStream>>,
    reader: Option<Worker<io::Result<Entry>>>,
    /// The command that the host has not answered yet.
    unanswered: Option<Command>,
    /// True if the host has said that another game follows the one that has ended.
    more: bool,
}

fn connect(path: &Path, request: Option<String>) -> io::Result<Controller> {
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
    let (model, role) = greet(&stream, &mut input, request)?;
    stream.set_read_timeout(None)?;
    let client =
        Client { stream, role, input: Some(input), reader: None, unanswered: None, more: false };
    Ok(Controller::with_source(model, client))
}

/// Reads the snapshot and, if there is a request for a seat, on to the answer.
fn greet(
    mut stream: &UnixStream,
    input: &mut BufReader<UnixStream>,
    request: Option<String>,
) -> io::Result<(Model, Role)> {
    let mut model = Model::default();
    let mut has_snapshot = false;
    loop {
        match Entry::parse(&read(input)?).map_err(garbled)? {
            Entry::Event(_, Event::Refused { message }) => {
                let game = model.game();
                let is_empty = Mark::ALL.iter().any(|&mark| game.is_seat_empty(mark));
                let kind = match (has_snapshot && !is_empty, game.setup().has_remote()) {
                    (false, _) => ErrorKind::Other,
                    (true, true) => ErrorKind::ResourceBusy,
                    (true, false) => ErrorKind::Unsupported,
                };
                return Err(io::Error::new(kind, message));
            }
            Entry::Event(_, Event::Seated { mark }) => return Ok((model, Role::Guest(mark))),
            entry => model.follow(entry).map_err(garbled)?,
        }
        let Some(request) = &request else { return Ok((model, Role::Watcher)) };
        if !std::mem::replace(&mut has_snapshot, true) {
            stream.write_all(format!("{request}\n").as_bytes()).map_err(|_| host_is_gone())?;
        }
    }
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

fn host_is_gone() -> io::Error {
    io::Error::other("the connection to the host was lost")
}

fn garbled(fault: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("cannot follow the host: {fault}"))
}

impl Client {
    fn listen(&mut self, mut input: BufReader<UnixStream>, handle: Handle) -> io::Result<()> {
        let reader = Worker::spawn(
            "from host",
            move || handle.wake(),
            move |deliver| {
                loop {
                    let entry =
                        read(&mut input).and_then(|line| Entry::parse(&line).map_err(garbled));
                    let is_last = entry.is_err();
                    if !deliver(entry) || is_last {
                        return;
                    }
                }
            },
        )?;
        let stream = self.stream.try_clone()?;
        self.reader = Some(reader.cancelled_by(move || _ = stream.shutdown(Shutdown::Both)));
        Ok(())
    }

    fn is_answer(&self, entry: &Entry, last_seq: u64) -> bool {
        match (&self.unanswered, entry) {
            (_, Entry::Snapshot(..))
            | (_, Entry::Event(_, Event::GameEnded { .. }))
            | (Some(Command::Resign), Entry::Event(_, Event::RoundWon { .. }))
            | (Some(Command::NewRound), Entry::Event(_, Event::RoundStarted { .. })) => true,
            (_, Entry::Event(_, Event::MarkPlaced { mark, .. })) => self.role == Role::Guest(*mark),
            // Only what is for us alone repeats a number.
            (_, Entry::Event(seq, event)) => *seq == last_seq && !event.is_passing(),
        }
    }
}

impl Source for Client {
    fn role(&self) -> Role {
        self.role
    }

    fn is_mirror(&self) -> bool {
        true
    }

    fn is_busy(&self, game: &Game) -> bool {
        let host_has_more = game.goes_on_by_itself() || game.due_result().is_some() || self.more;
        self.unanswered.is_some() || (self.role != Role::Watcher && host_has_more)
    }

    fn advance(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error> {
        if let Some(input) = self.input.take() {
            self.listen(input, handle.clone())?;
        }
        let is_over = model.game().has_ended() && !self.more;
        // A view that stays open follows the host into a rematch.
        let entry = match self.reader.as_ref().and_then(|reader| reader.try_next().ok()?) {
            None | Some(Err(_)) if is_over => return Ok(Next::Never),
            None => return Ok(Next::WhenWoken),
            Some(entry) => entry?,
        };
        if self.is_answer(&entry, model.seq()) {
            self.unanswered = None;
        }
        self.more = matches!(entry, Entry::Event(_, Event::GameEnded { more: true, .. }));
        model.origin.follow(None);
        model.follow(entry).map_err(garbled)?;
        if matches!(self.role, Role::Guest(mark) if !model.game().has_guest(mark)) {
            self.role = Role::Watcher;
        }
        Ok(Next::Now)
    }

    fn forward(&mut self, command: &Command) -> bool {
        // If the host is gone, our own permissions give the answer.
        let is_sent = matches!(command, Command::Place(_) | Command::NewRound | Command::Resign)
            && self.stream.write_all((command.to_json() + "\n").as_bytes()).is_ok();
        if is_sent {
            self.unanswered = Some(command.clone());
        }
        is_sent
    }
}
