//! What an engine writes, read within limits of time and size.

use std::io::{self, ErrorKind, PipeReader, Read};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::engine::Budget;
use crate::text;

/// How many bytes an engine may write before one answer.
const OUTPUT_LIMIT: usize = 4 << 20;

/// How many of the last bytes on its standard error are kept.
const ERRORS_KEPT: usize = 300;

/// What a pipe holds at most.
const PIPEFUL: usize = 64 << 10;

/// A cancelled [`Budget`] wakes nobody, so a wait looks at it this often.
const GLANCE: Duration = Duration::from_millis(10);

/// How long to wait for one answer, and how much to read on the way to it.
#[derive(Debug)]
pub(super) struct Patience {
    time: Budget,
    caller: Option<Budget>,
    bytes: usize,
    is_over: bool,
}

/// An engine's standard output, which fails once the `patience` is used up. Its standard error
/// is read on the side, so that it never blocks there.
#[derive(Debug)]
pub(super) struct Output {
    pub(super) patience: Patience,
    pipe: PipeReader,
    /// Until it is closed.
    errors: Option<PipeReader>,
    last_errors: Vec<u8>,
}

impl Patience {
    /// Patience that lasts for `time`.
    pub(super) fn new(time: Duration) -> Patience {
        Patience { time: Budget::new(time), caller: None, bytes: OUTPUT_LIMIT, is_over: false }
    }

    /// The same, but it ends at once when the `caller`'s budget is cancelled.
    pub(super) fn cancelled_with(self, caller: &Budget) -> Patience {
        Patience { caller: Some(caller.clone()), ..self }
    }

    /// How long the next look may take.
    fn next_glance(&mut self) -> io::Result<Timespec> {
        if self.caller.as_ref().is_some_and(Budget::is_cancelled) {
            return Err(ErrorKind::ConnectionAborted.into());
        } else if self.is_over {
            return Err(ErrorKind::TimedOut.into());
        }
        // There is one more look after the time is up, as it may be we who were suspended.
        self.is_over = self.time.is_spent();
        self.time.left().min(GLANCE).try_into().map_err(io::Error::other)
    }
}

impl Output {
    /// Reads `pipe` and `errors`, with no patience yet.
    pub(super) fn new(pipe: PipeReader, errors: PipeReader) -> io::Result<Output> {
        rustix::io::ioctl_fionbio(&errors, true)?;
        let patience = Patience::new(Duration::ZERO);
        Ok(Output { patience, pipe, errors: Some(errors), last_errors: Vec::new() })
    }

    /// The end of what came on standard error, as one printable line.
    pub(super) fn last_errors(&mut self) -> Option<String> {
        self.read_errors();
        let text = String::from_utf8_lossy(&self.last_errors);
        let lines: Vec<&str> =
            text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then(|| text::printable(&lines.join(" | "), usize::MAX))
    }

    fn read_errors(&mut self) {
        let Some(errors) = &self.errors else { return };
        // Its end is the only way for this to succeed with less than was asked for.
        let read = errors.take(PIPEFUL as u64).read_to_end(&mut self.last_errors);
        if read.is_ok_and(|count| count < PIPEFUL) {
            self.errors = None;
        }
        self.last_errors.drain(..self.last_errors.len().saturating_sub(ERRORS_KEPT));
    }

    /// Returns once standard output can be read.
    fn wait(&mut self) -> io::Result<()> {
        loop {
            let glance = self.patience.next_glance()?;
            let pipes = [&self.pipe].into_iter().chain(&self.errors);
            let mut pipes: Vec<_> = pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
            poll(&mut pipes, Some(&glance))?;
            if !pipes[0].revents().is_empty() {
                return Ok(());
            }
            self.read_errors();
        }
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait()?;
        let count = self.pipe.read(buffer)?;
        self.patience.bytes =
            self.patience.bytes.checked_sub(count).ok_or(ErrorKind::QuotaExceeded)?;
        // The protocol lets a brain end its lines with CR alone.
        buffer[..count].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(count)
    }
}
