//! An engine's process: its pipes, read within limits, and its end.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, ErrorKind, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{Pid, Signal, kill_process_group};

use super::error::EngineFault;
use super::wire::split_word;
use crate::engine::Budget;
use crate::text;

/// How many bytes an engine may write before one answer.
const OUTPUT_LIMIT: usize = 4 << 20;
/// How many of the last bytes on its standard error are kept.
const ERRORS_KEPT: usize = 300;
const PIPE_CAPACITY: usize = 64 << 10;
/// A cancelled [`Budget`] wakes nobody, so it is checked this often.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long an engine has to leave by itself after `END`.
const END_TIMEOUT: Duration = Duration::from_millis(100);
/// How long an engine that has closed its output has to end, so that we can say how it did.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// A running engine. Dropping it ends the engine and whatever that started.
#[derive(Debug)]
pub(super) struct Process {
    commands: io::PipeWriter,
    /// Standard output and standard error, each until it is closed. The second is read too, so that
    /// the engine never blocks there.
    pipes: [Option<PipeReader>; 2],
    unread: [VecDeque<u8>; 2],
    /// The last line that was not accepted.
    last_line: Option<String>,
    child: Child,
    _group: ProcessGroup,
}

impl Process {
    /// Runs the file at `path`, or else the program of that name on `PATH`, with `arguments`.
    pub(super) fn spawn(path: &Path, arguments: &[OsString]) -> io::Result<Process> {
        let mut command = Command::new(path);
        if path.is_file() {
            let file = path::absolute(path)?;
            command = Command::new(&file);
            // Engines look for their settings and weights in the folder they run in.
            command.current_dir(file.parent().unwrap_or(&file));
        }
        let group = ProcessGroup::new()?;
        let (output, theirs) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        let (input, commands) = io::pipe()?;
        // An engine that never reads or writes must not be able to block us.
        for pipe in [commands.as_fd(), output.as_fd(), errors.as_fd()] {
            rustix::io::ioctl_fionbio(pipe, true)?;
        }
        command.args(arguments).stdin(input).stdout(theirs).stderr(their_errors);
        let child = command.process_group(Pid::from_child(&group.leader).as_raw_pid()).spawn()?;
        let (pipes, unread) = ([Some(output), Some(errors)], Default::default());
        Ok(Process { commands, pipes, unread, last_line: None, child, _group: group })
    }

    /// Sends `lines`, and returns the first answer that `read` understands. Messages and banners
    /// are passed over.
    pub(super) fn ask<T>(
        &mut self,
        lines: &str,
        time: Duration,
        caller: &Budget,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, EngineFault> {
        match self.commands.write_all(lines.replace('\n', "\r\n").as_bytes()) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(EngineFault::Deaf),
            // An engine that has quit may have said why, which reading finds out.
            _ => {}
        }
        let accept = |line: &str| match split_word(line).0.as_str() {
            "ERROR" | "UNKNOWN" => Some(Err(EngineFault::Refused(text::printable(line, 120)))),
            _ => read(line).map(Ok),
        };
        self.find(time, caller, accept).map_err(|fault| match fault {
            EngineFault::Silent(_) => EngineFault::Silent(self.report(Duration::ZERO)),
            EngineFault::Quit(_) => EngineFault::Quit(self.report(EXIT_TIMEOUT)),
            fault => fault,
        })?
    }

    /// The first line that `accept` takes within `time`, unless the `caller` is cancelled first.
    /// Its faults have no [report](Process::report).
    pub(super) fn find<T>(
        &mut self,
        time: Duration,
        caller: &Budget,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Result<T, EngineFault> {
        let (time, mut quota, mut is_late) = (Budget::new(time), OUTPUT_LIMIT, false);
        // The protocol lets a brain end its lines with CR alone.
        let (is_end, mut searched) = (|&byte: &u8| byte == b'\r' || byte == b'\n', 0);
        self.last_line = None;
        loop {
            while let Some(end) = self.unread[0].range(searched..).position(is_end) {
                let line: Vec<u8> = self.unread[0].drain(..=searched + end).collect();
                searched = 0;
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
                return Err(EngineFault::Cancelled);
            } else if self.pipes[0].is_none() {
                return Err(EngineFault::Quit(String::new()));
            } else if is_late {
                return Err(EngineFault::Silent(String::new()));
            }
            // There is one more poll after the time is up, as it may be we who were suspended.
            is_late = time.is_spent();
            searched = self.unread[0].len();
            let count = self.read(time.left().min(POLL_INTERVAL));
            quota = quota.checked_sub(count).ok_or(EngineFault::Flood)?;
        }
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

    /// What there is to tell of an engine that gave no answer, after waiting `time` for its exit.
    fn report(&mut self, time: Duration) -> String {
        let time = Budget::new(time);
        while !time.is_spent() && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.read(Duration::ZERO);
        let errors = String::from_utf8_lossy(self.unread[1].make_contiguous());
        let lines: Vec<_> = errors.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let end = text::printable(&lines.join(" | "), usize::MAX);
        let parts = [
            self.child.try_wait().ok().flatten().map(|status| format!(" ({status})")),
            self.last_line.take().map(|line| format!("; its last line was \"{line}\"")),
            (!end.is_empty()).then(|| format!("; its standard error ended \"{end}\"")),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Sends `END`, and waits a moment for the engine to close its output.
    pub(super) fn end(mut self) {
        self.commands.write_all(b"END\r\n").ok();
        self.find(END_TIMEOUT, &Budget::new(END_TIMEOUT), |_| None::<()>).ok();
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
struct ProcessGroup {
    leader: Child,
}

impl ProcessGroup {
    fn new() -> io::Result<ProcessGroup> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(ProcessGroup { leader: shell.spawn()? })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The leader is reaped only afterwards, so its id cannot have gone to another process.
        kill_process_group(Pid::from_child(&self.leader), Signal::KILL).ok();
        self.leader.wait().ok();
    }
}
