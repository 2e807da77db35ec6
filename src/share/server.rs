//! The host's socket.

use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, fs};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::Mode;
use rustix::process::umask;

use super::connection::Connection;
use super::protocol::{Answer, to_line};
use crate::bus::{Bus, Tap};
use crate::{Event, Game, Handle, Update, View, text};

/// Each client costs two threads and a queue.
const MOST_CLIENTS: usize = 64;
/// How long the clients get, in all, to take the last events.
const FAREWELL: Duration = Duration::from_millis(500);

/// The view that serves a game on a Unix socket, to at most 64 clients.
///
/// It passes each event on to a bus of its own, on which the clients subscribe. So if it is
/// added after a [`Recorder`](crate::record::Recorder), no client sees a move that is not saved.
/// Dropping it closes the clients and removes the socket.
pub struct Server {
    path: PathBuf,
    listener: Option<UnixListener>,
    handle: Option<Handle>,
    serving: Option<Serving>,
}

struct Serving {
    bus: Bus<Game>,
    /// Closing it stops the thread.
    stop: UnixStream,
    thread: JoinHandle<()>,
}

impl Server {
    /// Makes a socket at `path` that only this user can open. One left by a game that was
    /// killed is replaced.
    ///
    /// The process's umask is narrowed while the socket is made, so call this before other
    /// threads create files.
    ///
    /// # Errors
    ///
    /// If a game is shared at `path` already, another file is there, or it cannot be created.
    pub fn bind(path: &Path) -> io::Result<Server> {
        let listener = bind(path).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot share at {}: {error}", text::path(path)))
        })?;
        Ok(Server { path: path.to_owned(), listener: Some(listener), handle: None, serving: None })
    }
}

impl View for Server {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        match (&mut self.serving, update.event()) {
            (Some(serving), Event::Snapshot) => serving.bus.reset(update.seq(), update.game()),
            (Some(serving), event) => serving.bus.trigger(event),
            (None, _) => {
                let parts = self.listener.take().zip(self.handle.take());
                self.serving =
                    parts.map(|(listener, handle)| serve(listener, handle, update)).transpose()?;
            }
        }
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        if let Some(Serving { bus, stop, thread }) = self.serving.take() {
            drop((bus, stop));
            let _ = thread.join();
        }
    }
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Server").field("path", &self.path).finish_non_exhaustive()
    }
}

fn serve(listener: UnixListener, handle: Handle, snapshot: &Update) -> io::Result<Serving> {
    let mut bus = Bus::new(snapshot.game().clone());
    bus.reset(snapshot.seq(), snapshot.game());
    let ((stop, stopped), tap) = (UnixStream::pair()?, bus.tap().clone());
    listener.set_nonblocking(true)?;
    let thread = thread::Builder::new().name("share".into());
    Ok(Serving {
        bus,
        stop,
        thread: thread.spawn(move || accept(&listener, &stopped, &tap, &handle))?,
    })
}

fn bind(path: &Path) -> io::Result<UnixListener> {
    if let Ok(metadata) = fs::symlink_metadata(path) {
        let in_use = |why| Err(io::Error::new(ErrorKind::AddrInUse, why));
        if !metadata.file_type().is_socket() {
            return in_use("a file that is not a socket is there");
        }
        match UnixStream::connect(path) {
            Ok(_) => return in_use("another game is shared there"),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => fs::remove_file(path)?,
            Err(error) => return Err(error),
        }
    }
    // A chmod after the bind would leave a moment in which anyone could connect.
    let usual = umask(Mode::from_raw_mode(0o177));
    let listener = UnixListener::bind(path);
    umask(usual);
    listener
}

fn accept(listener: &UnixListener, stopped: &UnixStream, tap: &Tap<Game>, handle: &Handle) {
    let mut clients: Vec<Connection> = Vec::new();
    loop {
        let mut ready = [PollFd::new(stopped, PollFlags::IN), PollFd::new(listener, PollFlags::IN)];
        if poll(&mut ready, None).is_ok() && !ready[0].revents().is_empty() {
            break;
        }
        let Ok((mut stream, _)) = listener.accept() else {
            // Out of file descriptors, most likely. Trying again at once would spin.
            thread::sleep(Duration::from_millis(10));
            continue;
        };
        clients.retain(Connection::is_open);
        if clients.len() < MOST_CLIENTS {
            clients.extend(
                Connection::open(stream, tap.on(), handle)
                    .inspect_err(|e| log::debug!("client failed: {e}")),
            );
        } else {
            let message =
                format!("the game has its limit of {MOST_CLIENTS} clients; try again later");
            let _ = stream.write_all(to_line(&Answer::Refused { seq: 0, message }).as_bytes());
        }
    }
    let deadline = Instant::now() + FAREWELL;
    clients.into_iter().for_each(|client| client.close_by(deadline));
}
