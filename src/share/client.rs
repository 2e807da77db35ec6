//! A Controller whose Model mirrors a game in another process.

use std::io::{self, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crossbeam_channel::{Receiver, bounded, never};
use serde_json::json;

use super::protocol::{Answer, Request, only_for_the_host, to_line};
use crate::controller::{Next, Source, goes_on_by_itself};
use crate::model::Entry;
use crate::{Command, Controller, Error, Event, Handle, Model, Role, text};

/// How long a host may take to greet us. A suspended one never does.
const GREETING_TIME: Duration = Duration::from_secs(5);

/// A Controller that follows the game shared at `path`, until the host ends it.
///
/// # Errors
///
/// If no game is shared there, or it takes no more clients.
pub fn watch(path: &Path) -> io::Result<Controller> {
    connect(path, false)
}

/// Like [`watch`], but it takes an empty remote seat and plays that mark.
///
/// # Errors
///
/// As [`watch`], or if no remote seat is empty.
pub fn join(path: &Path) -> io::Result<Controller> {
    connect(path, true)
}

struct Client {
    stream: UnixStream,
    role: Role,
    /// The socket's reading end, until its thread takes it.
    input: Option<BufReader<UnixStream>>,
    entries: Receiver<io::Result<Entry>>,
    thread: Option<JoinHandle<()>>,
    /// The command that the host has not answered yet.
    unanswered: Option<Command>,
}

fn connect(path: &Path, wants_seat: bool) -> io::Result<Controller> {
    let stream = UnixStream::connect(path).map_err(|error| {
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
    let (model, role) = greet(&stream, &mut input, wants_seat)?;
    stream.set_read_timeout(None)?;
    let client = Client {
        stream,
        role,
        input: Some(input),
        entries: never(),
        thread: None,
        unanswered: None,
    };
    Ok(Controller::with_source(model, client))
}

/// Reads the snapshot and, if a seat is wanted, on to the answer about it.
fn greet(
    mut stream: &UnixStream,
    input: &mut BufReader<UnixStream>,
    wants_seat: bool,
) -> io::Result<(Model, Role)> {
    let mut model = Model::default();
    let mut has_snapshot = false;
    loop {
        let line = read(input)?;
        match serde_json::from_str(&line) {
            Ok(Answer::Refused { message, .. }) => {
                return Err(io::Error::other(text::printable(&message, 200)));
            }
            Ok(Answer::Seated { mark, .. }) => return Ok((model, Role::Guest(mark))),
            Err(_) => model.follow(Entry::parse(&line).map_err(garbled)?).map_err(garbled)?,
        }
        if !wants_seat {
            return Ok((model, Role::Watcher));
        } else if !std::mem::replace(&mut has_snapshot, true) {
            let request = to_line(&Request::Join { mark: None });
            stream.write_all(request.as_bytes()).map_err(|_| host_is_gone())?;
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
        let (sender, entries) = bounded(32);
        self.entries = entries;
        self.thread = Some(thread::Builder::new().name("from host".into()).spawn(move || {
            loop {
                let entry = read(&mut input).and_then(|line| Entry::parse(&line).map_err(garbled));
                let is_last = entry.is_err();
                let is_heard = sender.send(entry).is_ok();
                handle.wake();
                if is_last || !is_heard {
                    return;
                }
            }
        })?);
        Ok(())
    }

    fn send(&mut self, command: Command, request: &serde_json::Value) {
        // If the host is gone, the reader says so.
        if self.stream.write_all(to_line(request).as_bytes()).is_ok() {
            self.unanswered = Some(command);
        }
    }

    fn is_answer(&self, entry: &Entry, last_seq: u64) -> bool {
        match (&self.unanswered, entry) {
            (_, Entry::Snapshot(..))
            | (Some(Command::NewRound), Entry::Event(_, Event::RoundStarted { .. })) => true,
            (_, Entry::Event(_, Event::MarkPlaced { mark, .. })) => self.role == Role::Guest(*mark),
            // Only what is for us alone repeats a number.
            (_, Entry::Event(seq, _)) => *seq == last_seq,
        }
    }
}

impl Source for Client {
    fn role(&self) -> Role {
        self.role
    }

    fn is_busy(&self, model: &Model) -> bool {
        let game = model.game();
        let host_has_more = goes_on_by_itself(game) || game.due_result().is_some();
        self.unanswered.is_some() || (self.role != Role::Watcher && host_has_more)
    }

    fn advance(&mut self, model: &mut Model, handle: &Handle) -> Result<Next, Error> {
        if let Some(input) = self.input.take() {
            self.listen(input, handle.clone())?;
        }
        if model.game().has_ended() {
            return Ok(Next::Never);
        }
        let Ok(entry) = self.entries.try_recv() else { return Ok(Next::WhenWoken) };
        let entry = entry?;
        if self.is_answer(&entry, model.seq()) {
            self.unanswered = None;
        }
        model.follow(entry).map_err(garbled)?;
        Ok(Next::Now)
    }

    fn obey(&mut self, model: &mut Model, command: Command) -> Result<(), Error> {
        match command {
            Command::Place(cell) => {
                self.send(
                    command,
                    &json!({"command": "place", "row": cell.row(), "column": cell.column()}),
                );
            }
            Command::NewRound => self.send(command, &json!({"command": "new_round"})),
            Command::Snapshot => model.publish(Event::Snapshot),
            Command::Reject(reason, message) => model.aside(&Event::rejected(reason, &message)),
            Command::Warn(message) => model.aside(&Event::warning(&message)),
            _ => model.aside(&only_for_the_host(self.role != Role::Watcher)),
        }
        Ok(())
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        // The thread waits either to send or to read. End both.
        self.entries = never();
        let _ = self.stream.shutdown(Shutdown::Both);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
