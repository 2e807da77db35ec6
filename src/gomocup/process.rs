//! An engine's process: its pipes, read within limits, and its end.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::error::Fault;
use crate::engine::Budget;
use crate::text;

/// How many bytes an engine may write before one answer.
const OUTPUT_LIMIT: usize = 4 << 20;

/// How long an engine has to leave by itself after `END`.
const FAREWELL: Duration = Duration::from_millis(100);

/// A cancelled [`Budget`] wakes nobody, so a wait looks at it this often.
const GLANCE: Timespec = Timespec { tv_sec: 0, tv_nsec: 10_000_000 };

/// A running engine. Dropping it ends the engine and whatever that started.
#[derive(Debug)]
pub(super) struct Process {
    commands: io::PipeWriter,
    output: BufReader<Output>,
    child: Child,
    _group: Group,
}

impl Process {
    /// Runs the file at `path`, or else the program of that name on `PATH`.
    pub(super) fn spawn(path: &Path) -> io::Result<Process> {
        let mut command = Command::new(path);
        if path.is_file() {
            let file = path::absolute(path)?;
            command = Command::new(&file);
            // Engines look for their settings and weights in the folder they run in.
            command.current_dir(file.parent().unwrap_or(&file));
        }
        let group = Group::new()?;
        let (pipe, theirs) = io::pipe()?;
        let (input, commands) = io::pipe()?;
        // An engine that never reads must not be able to block us.
        rustix::io::ioctl_fionbio(&commands, true)?;
        command.stdin(input).stdout(theirs).stderr(Stdio::null());
        let child = command.process_group(group.id().as_raw_pid()).spawn()?;
        let output = Output { pipe, patience: Patience::new(Duration::ZERO) };
        Ok(Process { commands, output: BufReader::new(output), child, _group: group })
    }

    /// Sends `lines`, then gives each line that comes back to `accept` until it takes one.
    pub(super) fn ask<T>(
        &mut self,
        lines: &str,
        patience: Patience,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        match self.commands.write_all(lines.replace('\n', "\r\n").as_bytes()) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(Fault::Deaf),
            // An engine that has quit may have said why, which reading finds out.
            _ => {}
        }
        self.output.get_mut().patience = patience;
        let mut last = None;
        loop {
            match text::read_line(&mut self.output) {
                Ok(Some(Ok(line))) if line.is_empty() => {}
                Ok(Some(Ok(line))) => {
                    log::trace!("engine: {}", text::printable(&line, 200));
                    if let Some(answer) = accept(&line) {
                        return Ok(answer);
                    }
                    last = Some(text::printable(&line, 80));
                }
                Ok(Some(Err(text::TooLong))) => {}
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {
                    return Err(Fault::Cancelled);
                }
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    return Err(Fault::Silent(last));
                }
                Err(error) if error.kind() == ErrorKind::QuotaExceeded => return Err(Fault::Flood),
                Ok(None) | Err(_) => return Err(Fault::Quit(last)),
            }
        }
    }

    /// Sends `END`, and waits a moment for the engine to close its output.
    pub(super) fn dismiss(mut self) {
        self.ask("END\n", Patience::new(FAREWELL), |_| None::<()>).ok();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if the engine is gone already.
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// A process group that ends when it is dropped, or when we do.
///
/// No code of ours runs after SIGKILL, and some engines spin for ever at the end of their
/// input. So a shell leads the group, waits on a pipe that only we hold, and then kills it.
#[derive(Debug)]
struct Group {
    leader: Child,
}

impl Group {
    fn new() -> io::Result<Group> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(Group { leader: shell.spawn()? })
    }

    fn id(&self) -> Pid {
        Pid::from_child(&self.leader)
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The leader is reaped only afterwards, so its id cannot have gone to another process.
        kill_process_group(self.id(), Signal::KILL).ok();
        self.leader.wait().ok();
    }
}

/// How long to wait for one answer, and how much to read on the way to it.
#[derive(Debug)]
pub(super) struct Patience {
    time: Budget,
    caller: Option<Budget>,
    bytes: usize,
    is_over: bool,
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

    /// Returns once `pipe` can be read.
    fn wait(&mut self, pipe: &io::PipeReader) -> io::Result<()> {
        loop {
            if self.caller.as_ref().is_some_and(Budget::is_cancelled) {
                return Err(ErrorKind::ConnectionAborted.into());
            } else if self.is_over {
                return Err(ErrorKind::TimedOut.into());
            }
            // There is one more look after the time is up, as it may be we who were suspended.
            self.is_over = self.time.is_spent();
            if poll(&mut [PollFd::new(pipe, PollFlags::IN)], Some(&GLANCE))? > 0 {
                return Ok(());
            }
        }
    }
}

/// An engine's output, which fails once the `patience` is used up.
#[derive(Debug)]
struct Output {
    pipe: io::PipeReader,
    patience: Patience,
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.patience.wait(&self.pipe)?;
        let count = self.pipe.read(buffer)?;
        self.patience.bytes =
            self.patience.bytes.checked_sub(count).ok_or(ErrorKind::QuotaExceeded)?;
        // The protocol lets a brain end its lines with CR alone.
        buffer[..count].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(count)
    }
}
