//! What an engine writes, read within limits of time and size.

use std::collections::VecDeque;
use std::io::{self, PipeReader, Read};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};

use crate::engine::Budget;
use crate::text;

/// How many bytes an engine may write before one answer.
const OUTPUT_LIMIT: usize = 4 << 20;
/// How many of the last bytes on its standard error are kept.
const ERRORS_KEPT: usize = 300;
const PIPE_CAPACITY: usize = 64 << 10;
/// A cancelled [`Budget`] wakes nobody, so it is checked this often.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// Why no line was accepted.
pub(super) enum NoAnswer {
    Cancelled,
    TimedOut,
    Flood,
    Closed,
}

/// An engine's standard output. Its standard error is read too, so that it never blocks there.
#[derive(Debug, Default)]
pub(super) struct EngineOutput {
    /// Standard output and standard error, each until it is closed.
    pipes: [Option<PipeReader>; 2],
    unread: [VecDeque<u8>; 2],
    /// The last line that was not accepted.
    pub(super) last_line: Option<String>,
}

impl EngineOutput {
    pub(super) fn new(output: PipeReader, errors: PipeReader) -> io::Result<EngineOutput> {
        rustix::io::ioctl_fionbio(&output, true)?;
        rustix::io::ioctl_fionbio(&errors, true)?;
        Ok(EngineOutput { pipes: [Some(output), Some(errors)], ..EngineOutput::default() })
    }

    /// The first line that `accept` takes within `time`, unless the `caller` is cancelled first.
    pub(super) fn find<T>(
        &mut self,
        time: Duration,
        caller: &Budget,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Result<T, NoAnswer> {
        let (time, mut quota, mut is_late) = (Budget::new(time), OUTPUT_LIMIT, false);
        self.last_line = None;
        loop {
            // The protocol lets a brain end its lines with CR alone.
            while let Some(end) = self.unread[0].iter().position(|byte| b"\r\n".contains(byte)) {
                let line: Vec<u8> = self.unread[0].drain(..=end).collect();
                let line = String::from_utf8_lossy(&line);
                let line = text::trim(&line);
                if !line.is_empty() {
                    log::trace!("engine: {}", text::printable(line, 200));
                    if let Some(answer) = accept(line) {
                        return Ok(answer);
                    }
                    self.last_line = Some(text::printable(line, 80));
                }
            }
            if caller.is_cancelled() {
                return Err(NoAnswer::Cancelled);
            } else if self.pipes[0].is_none() {
                return Err(NoAnswer::Closed);
            } else if is_late {
                return Err(NoAnswer::TimedOut);
            }
            // There is one more poll after the time is up, as it may be we who were suspended.
            is_late = time.is_spent();
            let count = self.read(time.left().min(POLL_INTERVAL));
            quota = quota.checked_sub(count).ok_or(NoAnswer::Flood)?;
        }
    }

    /// The end of what came on standard error, as one printable line.
    pub(super) fn last_errors(&mut self) -> Option<String> {
        self.read(Duration::ZERO);
        let text = String::from_utf8_lossy(self.unread[1].make_contiguous());
        let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        (!lines.is_empty()).then(|| text::printable(&lines.join(" | "), usize::MAX))
    }

    /// Takes in what comes within `time`, and returns how much of it is standard output.
    fn read(&mut self, time: Duration) -> usize {
        let open = self.pipes.iter().flatten();
        let mut open: Vec<_> = open.map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        let _ = poll(&mut open, time.try_into().ok().as_ref());
        let (before, mut buffer) = (self.unread[0].len(), [0; PIPE_CAPACITY]);
        for (pipe, unread) in self.pipes.iter_mut().zip(&mut self.unread) {
            match pipe.as_mut().map(|pipe| pipe.read(&mut buffer)) {
                Some(Ok(0)) => {
                    *pipe = None;
                    unread.push_back(b'\n');
                }
                Some(Ok(count)) => unread.extend(&buffer[..count]),
                Some(Err(_)) | None => {}
            }
        }
        self.unread[1].drain(..self.unread[1].len().saturating_sub(ERRORS_KEPT));
        self.unread[0].len() - before
    }
}
