//! What the log and the saved games cost.

use std::fs::{self, File};
use std::process::{Command as Program, Stdio};
use std::{env, io, iter};

use tictactoe::view::LogView;
use tictactoe::{Cell, Command, Context, Controller, Model, Update, View};

use super::common::{BINARY, Home};
use super::{compare, seconds_each};

const ROUND: [(i32, i32); 5] = [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)];
const ROUNDS: usize = 4_000;
const GAMES: usize = 10_000;

pub fn run() {
    compare("a move, log off / with no LogView", 41, || hosted(true), || hosted(false));

    let home = Home::new();
    home.write("moves", "1\n4\n2\n5\n3\n\n".repeat(ROUNDS));
    let piped = |program: &str, args: &str| {
        home.write("log", "");
        let mut game = home.program(program);
        game.args(args.split_whitespace()).stdin(File::open(home.path("moves")).unwrap());
        seconds_each(ROUNDS * ROUND.len(), || succeed(&mut game))
    };
    match env::var("TICTACTOE_OTHER") {
        Ok(old) => compare(
            "a piped move, log off / another build",
            21,
            || piped(BINARY, ""),
            || piped(&old, ""),
        ),
        Err(_) => println!("name another build in TICTACTOE_OTHER to compare a piped move"),
    }
    for format in ["text", "json"] {
        let args = format!("--log-file log --log-format {format}");
        let what = format!("a piped move, {format} log / log off");
        compare(&what, 9, || piped(BINARY, &args), || piped(BINARY, ""));
    }

    home.play("--size 15 --o computer:1 --x computer:1 --seed 1 --record game", "").tail(0);
    fs::create_dir(home.path("tictactoe")).unwrap();
    (0..GAMES).for_each(|n| _ = home.write(&format!("tictactoe/{n}.jsonl"), home.read("game")));
    let history = || seconds_each(1, || succeed(&mut home.command("history")));
    let unindexed = || {
        fs::remove_dir_all(home.path("tictactoe/index")).unwrap();
        history()
    };
    history();
    compare("history of 10,000 games / with no index", 5, history, unindexed);
}

fn succeed(program: &mut Program) {
    assert!(program.stdout(Stdio::null()).status().unwrap().success());
}

/// A move from a view, through the Controller and back, with no logger installed.
fn hosted(has_log: bool) -> f64 {
    struct Script<I>(I);
    impl<I: Iterator<Item = Command> + Send> View for Script<I> {
        fn show(&mut self, _: &Update) -> io::Result<()> {
            Ok(())
        }
        fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
            Ok(self.0.next().or(Some(Command::Quit)))
        }
    }
    let round =
        ROUND.map(|(i, j)| Command::Place(Cell::new(i, j))).into_iter().chain([Command::NewRound]);
    let game =
        Controller::new(Model::default()).view(Script(iter::repeat_n(round, ROUNDS).flatten()));
    let game = if has_log { game.view(LogView::new()) } else { game };
    seconds_each(ROUNDS * ROUND.len(), || _ = game.run().unwrap())
}
