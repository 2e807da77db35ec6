//! An engine's process: its pipes, read within limits, and its end.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::error::EngineFault;
use super::output::{EngineOutput, NoAnswer};
use crate::engine::Budget;

/// How long an engine has to leave by itself after `END`.
const END_TIMEOUT: Duration = Duration::from_millis(100);

/// How long an engine that has closed its output has to end, so that we can say how it did.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

/// A running engine. Dropping it ends the engine and whatever that started.
#[derive(Debug)]
pub(super) struct Process {
    commands: io::PipeWriter,
    pub(super) output: EngineOutput,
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
        let (pipe, theirs) = io::pipe()?;
        let (errors, their_errors) = io::pipe()?;
        let (input, commands) = io::pipe()?;
        // An engine that never reads must not be able to block us.
        rustix::io::ioctl_fionbio(&commands, true)?;
        let output = EngineOutput::new(pipe, errors)?;
        command.args(arguments).stdin(input).stdout(theirs).stderr(their_errors);
        let child = command.process_group(group.id().as_raw_pid()).spawn()?;
        Ok(Process { commands, output, child, _group: group })
    }

    /// Sends `lines`, then gives each line that comes back to `accept` until it takes one.
    pub(super) fn ask<T>(
        &mut self,
        lines: &str,
        time: Duration,
        caller: &Budget,
        accept: impl Fn(&str) -> Option<T>,
    ) -> Result<T, EngineFault> {
        match self.commands.write_all(lines.replace('\n', "\r\n").as_bytes()) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => return Err(EngineFault::Deaf),
            // An engine that has quit may have said why, which reading finds out.
            _ => {}
        }
        self.output.find(time, caller, accept).map_err(|cause| match cause {
            NoAnswer::Cancelled => EngineFault::Cancelled,
            NoAnswer::TimedOut => EngineFault::Silent(self.report(Duration::ZERO)),
            NoAnswer::Flood => EngineFault::Flood,
            NoAnswer::Closed => EngineFault::Quit(self.report(EXIT_TIMEOUT)),
        })
    }

    /// What there is to tell of an engine that gave no answer, after waiting `time` for its exit.
    fn report(&mut self, time: Duration) -> String {
        let time = Budget::new(time);
        while !time.is_spent() && matches!(self.child.try_wait(), Ok(None)) {
            std::thread::sleep(Duration::from_millis(1));
        }
        let parts = [
            self.child.try_wait().ok().flatten().map(|status| format!(" ({status})")),
            self.output.last_line.take().map(|line| format!("; its last line was \"{line}\"")),
            self.output.last_errors().map(|end| format!("; its standard error ended \"{end}\"")),
        ];
        parts.into_iter().flatten().collect()
    }

    /// Sends `END`, and waits a moment for the engine to close its output.
    pub(super) fn end(mut self) {
        self.commands.write_all(b"END\r\n").ok();
        self.output.find(END_TIMEOUT, &Budget::new(END_TIMEOUT), |_| None::<()>).ok();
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

    fn id(&self) -> Pid {
        Pid::from_child(&self.leader)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // The leader is reaped only afterwards, so its id cannot have gone to another process.
        kill_process_group(self.id(), Signal::KILL).ok();
        self.leader.wait().ok();
    }
}
