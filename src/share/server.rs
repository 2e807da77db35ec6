//! The host's socket.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::Mode;
use rustix::process::umask;

use super::connection::Connection;
use super::protocol::{Answer, to_line};
use crate::{Handle, text};

/// Each client costs two threads and a queue.
const MOST_CLIENTS: usize = 64;
/// How long the clients get, in all, to take the last events.
const FAREWELL: Duration = Duration::from_millis(250);

/// Serves a game on a Unix socket, to at most 64 clients.
///
/// Drop it after the game has ended. That closes the clients and removes the socket.
#[derive(Debug)]
pub struct Server {
    path: PathBuf,
    stop: UnixStream,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Serves the game of `handle` at `path`, which only this user can open. A socket left by
    /// a game that was killed is replaced.
    ///
    /// The process's umask is narrowed while the socket is made, so call this before other
    /// threads create files.
    ///
    /// # Errors
    ///
    /// If a game is shared at `path` already, another file is there, or it cannot be created.
    pub fn start(path: &Path, handle: Handle) -> io::Result<Server> {
        let (stop, stopped) = UnixStream::pair()?;
        let listener = bind(path).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot share at {}: {error}", text::path(path)))
        })?;
        let mut server = Server { path: path.to_owned(), stop, thread: None };
        listener.set_nonblocking(true)?;
        let thread = thread::Builder::new().name("share".into());
        server.thread = Some(thread.spawn(move || accept(&listener, &stopped, &handle))?);
        Ok(server)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        let _ = self.stop.shutdown(Shutdown::Both);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

fn bind(path: &Path) -> io::Result<UnixListener> {
    if let Ok(metadata) = fs::symlink_metadata(path) {
        let in_use = |why| Err(io::Error::new(ErrorKind::AddrInUse, why));
        if !metadata.file_type().is_socket() {
            return in_use("a file that is not a socket is there; give --share another path");
        }
        match UnixStream::connect(path) {
            Ok(_) => return in_use("another game is shared there; give --share another path"),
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

fn accept(listener: &UnixListener, stopped: &UnixStream, handle: &Handle) {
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
                Connection::open(stream, handle).inspect_err(|e| log::debug!("client failed: {e}")),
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
