//! An engine's process: its pipes, read within limits, and its end.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::error::{Fault, Remains};
use super::output::{Output, Patience};
use crate::engine::Budget;
use crate::text;

/// How long an engine has to leave by itself after `END`.
const FAREWELL: Duration = Duration::from_millis(100);

/// How long an engine that has closed its output has to end, so that we can say how it did.
const LAST_BREATH: Duration = Duration::from_secs(1);

/// A running engine. Dropping it ends the engine and whatever that started.
#[derive(Debug)]
pub(super) struct Process {
    commands: io::PipeWriter,
    output: BufReader<Output>,
    child: Child,
    _group: Group,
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
        let group = Group::new()?;
        let (pipe, theirs) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        let (input, commands) = io::pipe()?;
        // An engine that never reads must not be able to block us.
        rustix::io::ioctl_fionbio(&commands, true)?;
        let output = Output::new(pipe, errors)?;
        command.args(arguments).stdin(input).stdout(theirs).stderr(their_errors);
        let child = command.process_group(group.id().as_raw_pid()).spawn()?;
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
                    if let Some(answer) = heard(&line, &accept) {
                        return Ok(answer);
                    }
                    last = Some(text::printable(&line, 80));
                }
                Ok(Some(Err(text::TooLong))) => {}
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => {
                    return Err(Fault::Cancelled);
                }
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    return Err(Fault::Silent(self.remains(last)));
                }
                Err(error) if error.kind() == ErrorKind::QuotaExceeded => return Err(Fault::Flood),
                Ok(None) | Err(_) => return Err(Fault::Quit(self.remains_once_ended(last))),
            }
        }
    }

    /// The first line that `accept` takes among the whole ones that come unasked within `time`.
    pub(super) fn overhear<T>(
        &mut self,
        time: Duration,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        self.output.get_mut().patience = Patience::new(time);
        while self.output.fill_buf().is_ok_and(|waiting| waiting.contains(&b'\n')) {
            if let Ok(Some(Ok(line))) = text::read_line(&mut self.output)
                && let Some(found) = heard(&line, &accept)
            {
                return Some(found);
            }
        }
        None
    }

    fn remains_once_ended(&mut self, line: Option<String>) -> Remains {
        let time = Budget::new(LAST_BREATH);
        while !time.is_spent() && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.remains(line)
    }

    fn remains(&mut self, line: Option<String>) -> Remains {
        let status = self.child.try_wait().ok().flatten();
        Remains { status, line, errors: self.output.get_mut().last_errors() }
    }

    /// Sends `END`, and waits a moment for the engine to close its output.
    pub(super) fn dismiss(mut self) {
        self.commands.write_all(b"END\r\n").ok();
        self.output.get_mut().patience = Patience::new(FAREWELL);
        io::copy(&mut self.output, &mut io::sink()).ok();
    }
}

fn heard<T>(line: &str, accept: impl Fn(&str) -> Option<T>) -> Option<T> {
    if !line.is_empty() {
        log::trace!("engine: {}", text::printable(line, 200));
    }
    accept(line)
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
