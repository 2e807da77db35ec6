//! The host's Unix socket: a thread that accepts, and two for each client.

use std::fs;
use std::io::{self, BufReader, ErrorKind, Write};
use std::net::Shutdown;
use std::os::unix::fs::FileTypeExt;
use std::os::unix::net::{SocketAddr, UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::TryRecvError;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::Mode;
use rustix::process::umask;

use super::{Access, Hub, Peer};
use crate::controller::{Handle, Updates, View};

use crate::protocol::{Request, Update};
use crate::worker::Worker;
use crate::{disk, text};

/// How long the clients get, in all, to take the last events.
const DRAIN_TIMEOUT: Duration = Duration::from_millis(500);
/// The rest after each line, which keeps a flood from taking a core.
const LINE_PAUSE: Duration = Duration::from_millis(1);

/// A [`Hub`] on a Unix socket. Dropping it closes the clients and removes the socket.
#[derive(Debug)]
pub struct Server {
    path: PathBuf,
    identity: Option<(u64, u64)>,
    hub: Hub,
    listener: Option<UnixListener>,
    accepting: Option<Worker<()>>,
}

/// One client. Dropping it closes the socket and joins both threads.
struct Connection {
    stream: Arc<UnixStream>,
    /// Answers with the peer once the client has closed its sending half, since it still watches.
    _reader: Worker<Peer>,
    writer: Worker<()>,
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
    /// With [`ErrorKind::AddrInUse`] if a game is shared at `path` already or another file is
    /// there; or if the socket cannot be created.
    pub fn bind(path: &Path) -> io::Result<Server> {
        let listener = bind(path).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot share at {}: {error}", text::path(path)))
        })?;
        let (identity, listener) = (disk::identity(path), Some(listener));
        Ok(Server { path: path.into(), identity, hub: Hub::default(), listener, accepting: None })
    }
}

impl View for Server {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.hub.open(handle)?;
        if let Some(listener) = self.listener.take() {
            listener.set_nonblocking(true)?;
            let ((stop, stopped), hub) = (UnixStream::pair()?, self.hub.clone());
            let thread = Worker::spawn("share", || (), move |_| accept(&listener, &stopped, &hub))?;
            self.accepting = Some(thread.cancelled_by(|| drop(stop)));
        }
        Ok(())
    }

    fn show(&mut self, _: &Update) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Something else may have taken its place.
        if disk::identity(&self.path) == self.identity {
            let _ = fs::remove_file(&self.path);
        }
    }
}

pub(super) fn address(path: &Path) -> io::Result<SocketAddr> {
    let why =
        "the path is too long for a socket, which takes about 100 bytes; choose a shorter one";
    SocketAddr::from_pathname(path).map_err(|error| io::Error::new(error.kind(), why))
}

fn bind(path: &Path) -> io::Result<UnixListener> {
    let address = address(path)?;
    if let Ok(metadata) = fs::symlink_metadata(path) {
        let in_use = |why| Err(io::Error::new(ErrorKind::AddrInUse, why));
        if !metadata.file_type().is_socket() {
            return in_use("a file that is not a socket is there; choose another path");
        }
        match UnixStream::connect(path) {
            Ok(_) => return in_use("another game is shared there; choose another path"),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => fs::remove_file(path)?,
            Err(error) => return Err(error),
        }
    }
    // A chmod after the bind would leave a moment in which anyone could connect.
    let usual = umask(Mode::from_raw_mode(0o177));
    let listener = UnixListener::bind_addr(&address);
    umask(usual);
    listener
}

fn accept(listener: &UnixListener, stopped: &UnixStream, hub: &Hub) {
    let mut clients: Vec<Connection> = Vec::new();
    loop {
        let mut ready = [PollFd::new(stopped, PollFlags::IN), PollFd::new(listener, PollFlags::IN)];
        if poll(&mut ready, None).is_ok() && !ready[0].revents().is_empty() {
            break;
        }
        clients.retain(Connection::is_open);
        match listener.accept().and_then(|(stream, _)| Connection::open(stream, hub)) {
            Ok(client) => clients.extend(client),
            // Out of file descriptors, most likely. Trying again at once would spin.
            Err(_) => thread::sleep(Duration::from_millis(10)),
        }
    }
    let deadline = Instant::now() + DRAIN_TIMEOUT;
    clients.into_iter().for_each(|client| _ = client.writer.next_by(deadline));
}

impl Connection {
    /// `None` once the game is over.
    fn open(stream: UnixStream, hub: &Hub) -> io::Result<Option<Connection>> {
        // Some systems pass the listener's mode on.
        stream.set_nonblocking(false)?;
        let Some((peer, updates)) = hub.connect(Access::Guest) else { return Ok(None) };
        let stream = Arc::new(stream);
        let (input, output, both) = (stream.clone(), stream.clone(), stream.clone());
        let writer = Worker::spawn("to client", || (), move |_| write(&output, updates))?;
        let reader = Worker::spawn("from client", || (), move |keep| _ = keep(read(&input, peer)))?;
        let _reader = reader.cancelled_by(move || _ = both.shutdown(Shutdown::Both));
        Ok(Some(Connection { stream, _reader, writer }))
    }

    fn is_open(&self) -> bool {
        let mut socket = [PollFd::new(&*self.stream, PollFlags::OUT)];
        let _ = poll(&mut socket, Some(&Timespec::default()));
        self.writer.try_next() != Err(TryRecvError::Disconnected)
            && !socket[0].revents().contains(PollFlags::HUP)
    }
}

/// Sends a client its `updates` until they end, or it does.
fn write(mut stream: &UnixStream, mut updates: Updates) {
    let _ = updates.try_for_each(|update| stream.write_all(update.to_json_line().as_bytes()));
    let _ = stream.shutdown(Shutdown::Both);
}

fn read(stream: &UnixStream, peer: Peer) -> Peer {
    let mut input = BufReader::with_capacity(text::LINE_LIMIT, stream);
    while let Ok(Some(line)) = text::read_line(&mut input) {
        peer.send(Request::from_line(line));
        thread::sleep(LINE_PAUSE);
    }
    peer.leave_seat();
    peer
}
