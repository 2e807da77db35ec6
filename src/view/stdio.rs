//! Standard input, read on a thread that can be stopped and joined, and standard output.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};

use crate::controller::Handle;
use crate::worker::{BACKLOG, Worker};

/// What a reading thread makes of standard input. Dropping it ends the thread.
#[derive(Debug)]
pub(super) struct Feed<T> {
    reader: Worker<T>,
    /// Items are taken in batches, or a long script would wake the reader for each line.
    taken: VecDeque<T>,
    pub(super) handle: Handle,
}

/// Standard input as the reading thread sees it: it also ends when the [`Feed`] is dropped.
pub(super) struct Stdin {
    pub(super) stop: UnixStream,
}

impl<T: Send + 'static> Feed<T> {
    /// Runs `read` on a thread. It passes each item to its second argument, which wakes the
    /// Controller, and returns false once nobody listens.
    pub(super) fn spawn(
        handle: Handle,
        read: impl FnOnce(Stdin, &dyn Fn(T) -> bool) + Send + 'static,
    ) -> io::Result<Feed<T>> {
        let (stop, stopped) = UnixStream::pair()?;
        let (stdin, waker) = (Stdin { stop: stopped }, handle.clone());
        let reader = Worker::spawn("input", move || waker.wake(), |deliver| read(stdin, deliver))?;
        let reader = reader.cancelled_by(move || _ = stop.shutdown(Shutdown::Both));
        Ok(Feed { reader, taken: VecDeque::new(), handle })
    }

    /// An item, if one is waiting. The Controller will poll again for the one after it.
    pub(super) fn try_next(&mut self) -> Option<T> {
        if self.taken.is_empty() {
            self.taken.extend(std::iter::from_fn(|| self.reader.try_next().ok()).take(BACKLOG));
        }
        let item = self.taken.pop_front()?;
        self.handle.wake();
        Some(item)
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdin = rustix::stdio::stdin();
        loop {
            let read = match first_ready(&[self.stop.as_fd(), stdin], None)? {
                Some(0) => Ok(0),
                _ => rustix::io::read(stdin, &mut *buffer),
            };
            match read {
                Err(Errno::INTR | Errno::AGAIN) => {}
                // A terminal whose window was closed.
                Err(Errno::IO) => return Ok(0),
                Err(error) => {
                    return Err(io::Error::other(format!("cannot read the input: {error}")));
                }
                Ok(count) => return Ok(count),
            }
        }
    }
}

/// Sleeps until one of `sources` can be read, and returns its index; `None` if the time runs out.
pub(super) fn first_ready(
    sources: &[BorrowedFd<'_>],
    timeout: Option<&Timespec>,
) -> io::Result<Option<usize>> {
    let mut polled: Vec<_> = sources.iter().map(|it| PollFd::new(it, PollFlags::IN)).collect();
    retry_on_intr(|| poll(&mut polled, timeout))?;
    Ok(polled.iter().position(|it| !it.revents().is_empty()))
}

/// Writes to standard output at once. Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| match error.raw_os_error() {
        // A terminal whose window was closed is as good as a closed pipe.
        Some(code) if code == Errno::IO.raw_os_error() => io::ErrorKind::BrokenPipe.into(),
        _ => io::Error::new(error.kind(), format!("cannot write the output: {error}")),
    })
}
