//! Someone who gives JSON commands one at a time, and waits for each to be accepted or refused.

use std::io::Write;
use std::os::unix::net::UnixStream;

use serde_json::{Value, json};

use super::{Home, Lines, Live, Run, parse};

/// The record of a [`Party::host`]. It lies among the saved games, where a pipe saves none itself.
pub const RECORD: &str = "tictactoe/games.jsonl";

pub struct Party {
    /// The start of each `ref` that it gives.
    pub name: &'static str,
    end: End,
    /// Every line that it has been sent.
    pub heard: Vec<Value>,
    asked: usize,
}

enum End {
    Program(Live),
    Socket(UnixStream, Lines),
}

impl Party {
    /// The JSON view of a shared game that is saved in [`RECORD`].
    pub fn host(home: &Home, args: &str) -> Party {
        std::fs::create_dir_all(home.path("tictactoe")).unwrap();
        Party::program(home, &format!("--share --record {RECORD} {args}"))
    }

    pub fn program(home: &Home, args: &str) -> Party {
        Party::of("host", End::Program(home.start(&format!("{args} --view json"))))
    }

    pub fn client(home: &Home, name: &'static str) -> Party {
        let stream = UnixStream::connect(home.path("tictactoe.sock")).unwrap();
        Party::of(name, End::Socket(stream.try_clone().unwrap(), Lines::of(stream)))
    }

    fn of(name: &'static str, end: End) -> Party {
        let mut party = Party { name, end, heard: Vec::new(), asked: 0 };
        party.game();
        party
    }

    /// Gives `command`, and returns its answers up to `done` or its refusal.
    #[track_caller]
    pub fn ask(&mut self, mut command: Value) -> Vec<Value> {
        self.asked += 1;
        let reference = json!(format!("{} {}", self.name, self.asked));
        command["ref"] = reference.clone();
        command["ack"] = true.into();
        // An answer to `status` shows that the command before it has been dealt with.
        let fence = json!(format!("{} fence {}", self.name, self.asked));
        self.send(&format!("{command}\n{}", json!({"command": "status", "ref": fence})));
        let start = self.heard.len();
        while self.next().expect("the game has ended")["ref"] != fence {}
        self.heard[start..].iter().filter(|line| line["ref"] == reference).cloned().collect()
    }

    /// Gives a command that must be accepted, and returns its first answer.
    #[track_caller]
    pub fn does(&mut self, command: Value) -> Value {
        let answers = self.ask(command.clone());
        assert!(answers.iter().any(|line| line["event"] == "done"), "{command}: {answers:?}");
        answers[0].clone()
    }

    /// Gives a command that must be refused, and returns why.
    #[track_caller]
    pub fn refusal(&mut self, command: Value) -> String {
        let answers = self.ask(command.clone());
        assert!(answers.len() == 1 && answers[0]["event"] != "done", "{command}: {answers:?}");
        answers[0]["message"].as_str().unwrap().to_owned()
    }

    /// Plays squares of a 3×3 board, counted from 1.
    #[track_caller]
    pub fn plays(&mut self, squares: &[i64]) {
        squares.iter().for_each(|&square| _ = self.does(square_3x3(square)));
    }

    /// A snapshot of the game now.
    #[track_caller]
    pub fn game(&mut self) -> Value {
        self.does(command("snapshot"))
    }

    /// The saved games, the latest first.
    #[track_caller]
    pub fn games(&mut self) -> Vec<Value> {
        self.does(command("list_games"))["games"].as_array().unwrap().clone()
    }

    /// The state of its study.
    #[track_caller]
    pub fn study(&mut self) -> Value {
        self.does(command("status"))["study"].clone()
    }

    /// The id of a host's process.
    pub fn process(&self) -> u32 {
        let End::Program(live) = &self.end else { panic!("a client has no process") };
        live.child.id()
    }

    pub fn send(&mut self, lines: &str) {
        match &mut self.end {
            End::Program(live) => live.send(lines),
            End::Socket(stream, _) => writeln!(stream, "{lines}").unwrap(),
        }
    }

    #[track_caller]
    pub fn next(&mut self) -> Option<Value> {
        let (End::Program(Live { lines, .. }) | End::Socket(_, lines)) = &self.end;
        let line = parse(&lines.next()?);
        self.heard.push(line.clone());
        Some(line)
    }

    /// Reads on to the event of that name.
    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        std::iter::from_fn(|| self.next()).find(|line| line["event"] == name).unwrap()
    }

    /// Quits, and returns all that it was sent.
    #[track_caller]
    pub fn quit(mut self) -> Vec<Value> {
        self.send(r#"{"command":"quit"}"#);
        while self.next().is_some() {}
        if let End::Program(live) = self.end {
            assert!(matches!(live.finish(), Run { code: Some(0), .. }));
        }
        self.heard
    }
}

pub fn command(name: &str) -> Value {
    json!({"command": name})
}

pub fn square_3x3(square: i64) -> Value {
    json!({"command": "place", "row": (square - 1) / 3 + 1, "column": (square - 1) % 3 + 1})
}
