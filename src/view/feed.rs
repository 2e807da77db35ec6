//! Standard input, read on a thread that can be stopped and joined.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::{Arc, OnceLock};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;

use crate::controller::Handle;
use crate::worker::{BACKLOG, Worker};

/// What a reading thread makes of standard input. Dropping it ends the thread.
#[derive(Debug)]
pub(super) struct Feed<T> {
    reader: Worker<T>,
    /// Items are taken in batches, or a long script would wake the reader for each line.
    taken: VecDeque<T>,
    handle: Arc<OnceLock<Handle>>,
}

/// Standard input as the reading thread sees it: it also ends when the [`Feed`] is dropped.
pub(super) struct Stdin {
    pub(super) stop: UnixStream,
}

impl<T: Send + 'static> Feed<T> {
    /// Runs `read` on a thread. It passes each item to its second argument, which
    /// returns false once nobody listens.
    pub(super) fn spawn(
        read: impl FnOnce(Stdin, &dyn Fn(T) -> bool) + Send + 'static,
    ) -> io::Result<Feed<T>> {
        let (stop, stopped) = UnixStream::pair()?;
        let handle = Arc::new(OnceLock::<Handle>::new());
        let waker = handle.clone();
        let wake = move || waker.get().into_iter().for_each(Handle::wake);
        let reader =
            Worker::spawn("input", wake, |deliver| read(Stdin { stop: stopped }, deliver))?;
        let reader = reader.cancelled_by(move || _ = stop.shutdown(Shutdown::Both));
        Ok(Feed { reader, taken: VecDeque::new(), handle })
    }

    /// From now on, each item wakes the Controller.
    pub(super) fn attach(&self, handle: &Handle) {
        self.handle.get_or_init(|| handle.clone());
    }

    /// An item, if one is waiting. The Controller will poll again for the one after it.
    pub(super) fn try_next(&mut self) -> Option<T> {
        if self.taken.is_empty() {
            self.taken.extend(std::iter::from_fn(|| self.reader.try_next().ok()?).take(BACKLOG));
        }
        let item = self.taken.pop_front()?;
        self.handle.get().inspect(|handle| handle.wake());
        Some(item)
    }
}

impl Read for Stdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let stdin = rustix::stdio::stdin();
        loop {
            let mut ready =
                [PollFd::new(&self.stop, PollFlags::IN), PollFd::new(&stdin, PollFlags::IN)];
            let read = poll(&mut ready, None).and_then(|_| match ready[0].revents().is_empty() {
                true => rustix::io::read(stdin, &mut *buffer),
                false => Ok(0),
            });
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
