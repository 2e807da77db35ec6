//! One client, as the host sees it: a thread that reads and a thread that writes.
//!
//! Only a legal move reaches the bus. Every other answer goes to this client alone, so no
//! client can fill the host's screen, log or record.

use std::io::{self, BufReader, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender, TryRecvError, bounded};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use super::protocol::{Answer, ONLY_WATCHING, Request, only_for_the_host, to_line};
use crate::bus::{Delivery, Subscription};
use crate::controller::GuestRequest;
use crate::text;
use crate::{Command, Event, Game, Handle, Mark, Reason, Update};

/// The rest after each line, which keeps a flood from taking a core.
const LINE_PAUSE: Duration = Duration::from_millis(1);

/// Dropping it closes the socket and joins both threads.
pub(super) struct Connection {
    stream: Arc<UnixStream>,
    /// Carries nothing, and closes when the writer is done.
    writing: Receiver<()>,
    threads: Vec<JoinHandle<()>>,
}

/// An answer for this client alone.
enum Reply {
    Event(Event),
    Seated(Mark),
    Refused(String),
}

/// A reply, and a channel that closes once it is written.
type Letter = (Reply, Sender<()>);

struct Reader {
    handle: Handle,
    seat: Option<Mark>,
}

impl Connection {
    pub(super) fn open(
        stream: UnixStream,
        updates: Subscription<Game>,
        handle: &Handle,
    ) -> io::Result<Connection> {
        // Some systems pass the listener's mode on.
        stream.set_nonblocking(false)?;
        let (still_writing, writing) = bounded::<()>(0);
        let mut connection = Connection { stream: Arc::new(stream), writing, threads: Vec::new() };
        // With no buffer, no letter can be left in it when the writer ends.
        let (reply, replies) = bounded(0);

        let stream = connection.stream.clone();
        connection.threads.push(thread::Builder::new().name("to client".into()).spawn(
            move || {
                let _ = write(&stream, updates, &replies);
                drop(still_writing);
                let _ = stream.shutdown(Shutdown::Both);
            },
        )?);
        let (stream, reader) =
            (connection.stream.clone(), Reader { handle: handle.clone(), seat: None });
        let thread = thread::Builder::new().name("from client".into());
        connection.threads.push(thread.spawn(move || reader.run(&stream, &reply))?);
        Ok(connection)
    }

    pub(super) fn is_open(&self) -> bool {
        self.writing.try_recv() == Err(TryRecvError::Empty)
    }

    /// Closes once everything is written, or at `deadline`.
    pub(super) fn close_by(self, deadline: Instant) {
        let _ = self.writing.recv_deadline(deadline);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}

/// Sends events and replies until the game, the reader or the socket ends.
fn write(
    mut stream: &UnixStream,
    mut updates: Subscription<Game>,
    replies: &Receiver<Letter>,
) -> io::Result<()> {
    loop {
        updates.wait_with(replies);
        // Taken first and sent last, so that it follows every event that came before it.
        let letter = replies.try_recv();
        let game_is_gone = loop {
            match updates.try_recv() {
                Ok(update) => stream.write_all(Update(update).to_json_line().as_bytes())?,
                Err(error) => break error.is_disconnected(),
            }
        };
        let now = updates.snapshot();
        let (reply, _unwritten) = match letter {
            Ok(letter) => letter,
            Err(error) if error.is_disconnected() || game_is_gone => return Ok(()),
            Err(_) => continue,
        };
        let line = match reply {
            Reply::Event(event) => Update(Delivery { event: Some(event), ..now }).to_json_line(),
            Reply::Seated(mark) => to_line(&Answer::Seated { seq: now.seq, mark }),
            Reply::Refused(message) => to_line(&Answer::Refused { seq: now.seq, message }),
        };
        stream.write_all(line.as_bytes())?;
    }
}

/// Waits until `reply` is written, so that what the next command brings cannot overtake it.
fn post(reply: Reply, replies: &Sender<Letter>) -> bool {
    let (unwritten, written) = bounded(0);
    replies.send((reply, unwritten)).map(|()| written.recv()).is_ok()
}

impl Reader {
    fn run(mut self, stream: &UnixStream, replies: &Sender<Letter>) {
        let mut input = BufReader::with_capacity(text::LINE_LIMIT, stream);
        let said_quit = loop {
            let Ok(Some(line)) = text::read_line(&mut input) else { break false };
            let reply = match line {
                Err(too_long) => {
                    self.obey(Command::Reject(Reason::Unreadable, too_long.to_string()))
                }
                Ok(line) => match (serde_json::from_str(&line), Command::from_json(&line)) {
                    (Ok(request), _) => self.join(request),
                    (Err(_), Command::Quit) => break true,
                    (Err(_), command) => self.obey(command),
                },
            };
            if reply.is_some_and(|reply| !post(reply, replies)) {
                break false;
            }
            thread::sleep(LINE_PAUSE);
        };
        if let Some(mark) = self.seat {
            self.handle.ask(GuestRequest::Leave(mark));
        }
        // A client that only closed its sending half still watches. Asking for no
        // event waits for the whole connection to go.
        let mut hang_up = [PollFd::new(stream, PollFlags::empty())];
        while !said_quit && poll(&mut hang_up, None) == Err(Errno::INTR) {}
    }

    fn join(&mut self, Request::Join { mark }: Request) -> Option<Reply> {
        let answer = self.seat.map(Ok).or_else(|| self.handle.ask(GuestRequest::Join(mark)))?;
        Some(match answer {
            Ok(mark) => Reply::Seated(*self.seat.insert(mark)),
            Err(Event::Notice { message }) => Reply::Refused(message),
            Err(event) => Reply::Event(event),
        })
    }

    fn obey(&self, command: Command) -> Option<Reply> {
        let refusal = match (command, self.seat) {
            (Command::Snapshot, _) => Event::Snapshot,
            (Command::Reject(reason, message), _) => Event::rejected(reason, &message),
            (Command::Place(cell), Some(mark)) => {
                self.handle.ask(GuestRequest::Place(mark, cell))?.err()?
            }
            (Command::NewRound, Some(mark)) => {
                self.handle.ask(GuestRequest::NewRound(mark))?.err()?
            }
            (Command::Place(_), None) => Event::rejected(Reason::NotYourTurn, ONLY_WATCHING),
            (_, seat) => only_for_the_host(seat.is_some()),
        };
        Some(Reply::Event(refusal))
    }
}
