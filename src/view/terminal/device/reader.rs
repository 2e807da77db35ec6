//! The thread that waits for keys and for the window to change.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use signal_hook::SigId;
use signal_hook::consts::{SIGCONT, SIGWINCH};
use signal_hook::low_level::{pipe, unregister};

use super::framing::{Framer, TtyInput};
use crate::controller::Handle;
use crate::view::stdio::{Feed, Stdin};

/// The signals after which the screen must be painted afresh, as bytes on a socket.
struct Signals {
    socket: UnixStream,
    handlers: Vec<SigId>,
}

pub fn spawn(handle: Handle) -> io::Result<Feed<TtyInput>> {
    let (socket, writer) = UnixStream::pair()?;
    let mut signals = Signals { socket, handlers: Vec::new() };
    for signal in [SIGWINCH, SIGCONT] {
        signals.handlers.push(pipe::register(signal, writer.try_clone()?)?);
    }
    Feed::spawn(handle, move |mut stdin, deliver| {
        let mut framer = Framer::default();
        while let Some(inputs) = read(&mut stdin, &signals, &mut framer) {
            if !inputs.into_iter().all(deliver) {
                return;
            }
        }
        deliver(TtyInput::Closed);
    })
}

/// Sleeps until something comes in; `None` once nothing more will.
fn read(stdin: &mut Stdin, signals: &Signals, framer: &mut Framer) -> Option<Vec<TtyInput>> {
    let keyboard = rustix::stdio::stdin();
    let mut sources = [
        PollFd::new(&signals.socket, PollFlags::IN),
        PollFd::new(&keyboard, PollFlags::IN),
        PollFd::new(&stdin.stop, PollFlags::IN),
    ];
    let timeout = framer.timeout().and_then(|time| Timespec::try_from(time).ok());
    let (mut buffer, mut inputs) = ([0; 4096], Vec::new());
    match poll(&mut sources, timeout.as_ref()) {
        Ok(0) => inputs.extend(framer.time_out()),
        Ok(_) if !sources[0].revents().is_empty() => {
            let _ = (&signals.socket).read(&mut buffer);
            inputs.push(TtyInput::Refresh);
        }
        Ok(_) => {
            let count = stdin.read(&mut buffer).ok().filter(|&count| count > 0)?;
            inputs = framer.feed(&buffer[..count]);
        }
        Err(Errno::INTR) => {}
        Err(_) => return None,
    }
    Some(inputs)
}

impl Drop for Signals {
    fn drop(&mut self) {
        for &handler in &self.handlers {
            unregister(handler);
        }
    }
}
