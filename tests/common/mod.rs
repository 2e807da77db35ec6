//! Running the real binary: on pipes, or on a pseudo-terminal.

// The benchmarks use only a part of this.
#![allow(dead_code)]

pub mod minimax;
pub mod party;
pub mod terminal;
pub mod web;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::thread;
use std::time::Duration;

use crossbeam_channel::{Receiver, RecvTimeoutError, unbounded};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_tictactoe");
/// How long to wait for something that should come at once, before calling it a hang.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// A folder that is the working, state and runtime folder of every program started in it.
pub struct Home(TempDir);

/// What a finished program left.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// A program that is still running. Dropping it kills it.
pub struct Live {
    pub child: Child,
    input: Option<ChildStdin>,
    pub lines: Lines,
}

/// Lines as they arrive from a program or a socket.
pub struct Lines(Receiver<String>);

/// Runs the game with `args`, and types each word of `typed` as a line. `_` is an empty line.
pub fn play(args: &str, typed: &str) -> Run {
    Home::new().play(args, typed)
}

pub fn parse(line: &str) -> Value {
    serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in {line:?}"))
}

pub fn place(row: i64, column: i64) -> String {
    format!(r#"{{"command":"place","row":{row},"column":{column}}}"#)
}

/// Builds the example of that name, and returns its path.
pub fn example(name: &str) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    // With the features of this test, it is built already unless the test was asked for alone.
    cargo.args(["build", "--quiet", "--offline", "--example", name]);
    cargo.args(cfg!(feature = "train").then_some("--all-features"));
    assert!(cargo.current_dir(env!("CARGO_MANIFEST_DIR")).status().unwrap().success());
    std::path::Path::new(BINARY).with_file_name("examples").join(name).display().to_string()
}

/// Python with `module`, or `None` where that is missing. CI must have it.
pub fn python(module: &str) -> Option<Command> {
    let probe = Command::new("python3").args(["-c", &format!("import {module}")]).output();
    if !probe.is_ok_and(|probe| probe.status.success()) && std::env::var_os("CI").is_none() {
        eprintln!("skipped: python3 with {module} is not installed");
        return None;
    }
    let mut python = Command::new("python3");
    python.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Some(python)
}

/// Runs the Python program at `path` in the project, with the game on its `PATH`.
pub fn python_program(path: &str, args: &str) -> Option<Run> {
    let (mut python, home) = (python("json")?, Home::new());
    python.envs(home.environment().into_iter().filter(|(name, _)| *name == "PATH"));
    python.arg(std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path));
    Some(Run::of(python.args(args.split(' ')), b""))
}

/// Asserts that the manual's JSON Schema describes each of `lines` in full.
#[track_caller]
pub fn hold_to_schema(lines: &str) {
    let Some(mut python) = python("jsonschema") else { return };
    python
        .args(["tests/common/schema.py", "docs/schema.json"])
        .current_dir(env!("CARGO_MANIFEST_DIR"));
    assert_eq!(Run::of(&mut python, lines.as_bytes()).tail(usize::MAX), [""; 0]);
}

impl Home {
    pub fn new() -> Home {
        // A socket's path is short, and some systems' own temporary folder is not.
        Home(TempDir::new_in("/tmp").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn saved_games(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.path("tictactoe")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect()
    }

    /// The whole environment of a program started here.
    pub fn environment(&self) -> Vec<(&'static str, String)> {
        let here = self.0.path().display().to_string();
        let binaries = std::path::Path::new(BINARY).parent().unwrap().display();
        let mut variables = Vec::from(
            ["HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"].map(|name| (name, here.clone())),
        );
        variables.push(("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap())));
        variables.extend([("TERM", "xterm-256color".into()), ("LANG", "C.UTF-8".into())]);
        variables
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env_clear().envs(self.environment()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(args.split(' ').filter(|arg| !arg.is_empty()));
        command
    }

    pub fn play(&self, args: &str, typed: &str) -> Run {
        let line = |word| if word == "_" { "\n".to_owned() } else { format!("{word}\n") };
        self.run(args, typed.split_whitespace().map(line).collect::<String>())
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(args), input.as_ref())
    }

    pub fn shell(&self, script: &str) -> Run {
        Run::of(self.program("sh").args(["-c", script]), b"")
    }

    pub fn start(&self, args: &str) -> Live {
        Live::of(&mut self.command(args))
    }
}

impl Run {
    pub fn of(command: &mut Command, input: &[u8]) -> Run {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // The program may well end before it has read everything.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// The last `count` lines of a run that ended quietly.
    #[track_caller]
    pub fn tail(&self, count: usize) -> Vec<&str> {
        assert_eq!((self.code, &*self.err), (Some(0), ""));
        let lines: Vec<&str> = self.out.lines().collect();
        lines[lines.len().saturating_sub(count)..].to_vec()
    }

    #[track_caller]
    pub fn last(&self) -> &str {
        self.tail(1)[0]
    }

    #[track_caller]
    pub fn events(&self) -> Vec<Value> {
        self.tail(usize::MAX).into_iter().map(parse).collect()
    }

    #[track_caller]
    pub fn named(&self, name: &str) -> Vec<Value> {
        self.events().into_iter().filter(|event| event["event"] == name).collect()
    }

    #[track_caller]
    pub fn says(&self, text: &str) -> &Run {
        assert!(self.code == Some(0) && self.out.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn fails(&self, code: i32, text: &str) {
        assert!(self.code == Some(code) && self.err.contains(text), "no {text:?} in {self:#?}");
    }
}

impl Live {
    pub fn of(command: &mut Command) -> Live {
        let mut child = command.spawn().unwrap();
        Live { input: child.stdin.take(), lines: Lines::of(child.stdout.take().unwrap()), child }
    }

    pub fn send(&mut self, line: &str) {
        writeln!(self.input.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the end, and returns what had not been read.
    pub fn finish(mut self) -> Run {
        let out = std::iter::from_fn(|| self.lines.next()).map(|line| line + "\n").collect();
        let err = std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap();
        Run { code: self.child.wait().unwrap().code(), out, err }
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Lines {
    pub fn of(source: impl Read + Send + 'static) -> Lines {
        let (sender, lines) = unbounded();
        thread::spawn(move || {
            BufReader::new(source)
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Lines(lines)
    }

    #[track_caller]
    pub fn next(&self) -> Option<String> {
        let line = self.0.recv_timeout(PATIENCE);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "the program hangs");
        line.ok()
    }

    /// Reads on to a line that holds `text`.
    #[track_caller]
    pub fn until(&self, text: &str) -> String {
        loop {
            match self.next() {
                Some(line) if line.contains(text) => return line,
                Some(_) => {}
                None => panic!("the output ended without {text:?}"),
            }
        }
    }

    /// Reads on to the event of that name.
    #[track_caller]
    pub fn event(&self, name: &str) -> Value {
        parse(&self.until(&format!(r#""event":"{name}""#)))
    }
}
