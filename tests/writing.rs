//! The files that we write: none damages another, and a record outlives what is done to its path.

use std::fs;

use tictactoe::record::{self, Recorder};
use tictactoe::{Model, View};

use crate::common::terminal::Terminal;
use crate::common::{Home, Live, Run, parse, place};

fn moves(home: &Home, record: &str) -> usize {
    record::load(&home.path(record)).unwrap().game().moves().len()
}

fn show(game: &mut Live, row: i64, column: i64) {
    game.send(&place(row, column));
    game.lines.event("mark_placed");
}

/// Makes two moves, runs `script`, and makes two more. `older` is the record after one move.
fn interrupted_by(script: &str) -> (Home, Run) {
    let home = Home::new();
    let mut game = home.start("--view json --size 9 --record game");
    show(&mut game, 1, 1);
    home.write("older", home.read("game"));
    show(&mut game, 2, 2);
    home.shell(script).says("");
    show(&mut game, 3, 3);
    show(&mut game, 4, 4);
    game.close_input();
    (home, game.finish())
}

#[test]
fn a_record_that_is_replaced_by_its_copy_goes_on() {
    for script in ["cp game new; mv new game", "mv older game", "cp older game", "touch game"] {
        let (home, run) = interrupted_by(script);
        assert_eq!((moves(&home, "game"), &*run.err), (4, ""), "{script}");
    }
}

#[test]
fn a_record_that_is_moved_away_is_written_again() {
    let (home, run) = interrupted_by("mv game away");
    assert_eq!((moves(&home, "game"), moves(&home, "away")), (4, 2));
    run.fails(0, "has been written again");
}

#[test]
fn other_content_is_left_alone_and_the_game_goes_on_beside_it() {
    for script in ["echo mine > new; mv new game", "echo mine > game", "echo mine >> game"] {
        let (home, run) = interrupted_by(&format!("{script}; cp game theirs"));
        assert_eq!((home.read("game"), moves(&home, "game-2.jsonl")), (home.read("theirs"), 4));
        run.fails(0, "the game is now saved in game-2.jsonl");
    }
}

#[test]
fn a_long_record_is_written_again_whole() {
    let home = Home::new();
    home.play("--size 9 --record game", "1:1");
    let whole = home.read("game") + &format!("{:999}\n", "").repeat(5000);
    home.write("game", &whole);
    let mut game = home.start("--view json --resume game");
    show(&mut game, 2, 2);
    fs::remove_file(home.path("game")).unwrap();
    show(&mut game, 3, 3);
    assert!(home.read("game").starts_with(&whole) && moves(&home, "game") == 3);
}

#[test]
fn a_file_that_cannot_be_written_gives_way_to_the_fallback() {
    let home = Home::new();
    let path = home.write("no-folder", "").join("game");
    let mut recorder = Recorder::at_first_move(&path).with_fallback(&home.path("state"));
    let mut model = Model::default();
    let updates = model.on();
    model.set(0, 0).unwrap();
    drop(model);
    updates.for_each(|update| recorder.show(&update).unwrap());
    assert_eq!((recorder.is_behind(), recorder.path()), (false, home.path("state/game-2.jsonl")));
    assert_eq!(moves(&home, "state/game-2.jsonl"), 1);
}

#[test]
fn only_a_log_is_appended_to() {
    let home = Home::new();
    home.play("--record record", "5");
    home.write("sgf", "(;B[hh])");
    home.write("list", "[Event \"Info\"]\nh8");
    home.write("data", r#"{"time":"2020-01-01T00:00:00Z","rain":3}"#);
    for file in ["record", "sgf", "list", "data"] {
        let before = home.read(file);
        home.play(&format!("--log-file {file}"), "1").fails(1, "it is not a log");
        assert_eq!(home.read(file), before);
    }
    for (file, format) in [("a", "text"), ("b", "json"), ("a", "json"), ("b", "text")] {
        home.play(&format!("--log-file {file} --log-format {format}"), "1").tail(0);
    }
    assert_eq!(["a", "b"].map(|log| home.read(log).matches("mark_placed").count()), [2, 2]);
}

#[test]
fn silencing_one_target_leaves_the_rest_of_the_log() {
    for filter in ["tictactoe::event=off", "tictactoe::event=warn"] {
        let home = Home::new();
        Run::of(home.command("--log-file log").env("RUST_LOG", filter), b"5\n");
        let log = home.read("log");
        assert!(log.contains("tictactoe::game") && !log.contains("tictactoe::event"), "{log}");
    }
}

#[test]
fn control_codes_in_arguments_and_paths_stay_text() {
    let home = Home::new();
    for args in ["--size \u{9b}2J", "--\u{9b}2J", "\u{9b}2J", "--preset \u{9b}"] {
        let run = home.play(args, "");
        assert!(run.code == Some(2) && !run.err.contains('\u{9b}'), "{run:?}");
    }
    let brain = home.shell("pbrain-tictactoe \u{9b}2J");
    assert!(brain.code == Some(2) && !brain.err.contains('\u{9b}'));
    fs::create_dir(home.path("tictactoe")).unwrap();
    home.play("--record tictactoe/a\u{9b}.jsonl", "5");
    let line = home.play("history --json", "").out;
    assert!(!line.contains('\u{9b}'));
    assert!(parse(&line)["path"].as_str().unwrap().ends_with("a\u{9b}.jsonl"));
}

#[test]
fn a_record_opens_under_another_formats_extension() {
    let home = Home::new();
    for name in ["game.sav", "game.pos"] {
        home.play(&format!("--record {name}"), "5");
        home.play(&format!("export {name}"), "").says(";B[bb])");
    }
}

/// A game whose files cannot grow past 512 bytes, which is less than a record's first line.
const ON_A_FULL_DISK: &str = "ulimit -f 1; tictactoe";

#[test]
fn a_record_that_cannot_be_written_goes_on_among_the_saved_games() {
    let home = Home::new();
    fs::create_dir(home.path("stick")).unwrap();
    let mut game = home.start("--view json --record stick/game --log-file log");
    show(&mut game, 1, 1);
    home.shell("mv stick unplugged; touch stick").says("");
    show(&mut game, 2, 2);
    game.close_input();
    game.finish().fails(0, "the game is now saved in");
    assert_eq!(moves(&home, "tictactoe/game-2.jsonl"), 2);
    let log = home.read("log");
    assert!(
        log.contains(r#"saved="stick/game" game=1"#) && log.contains(r#"game-2.jsonl" game=1"#)
    );
}

#[test]
fn moves_that_are_lost_are_named_and_the_status_is_1() {
    let home = Home::new();
    home.shell(&format!("echo 5 | ({ON_A_FULL_DISK} --record game)"))
        .fails(1, "the last moves were not saved");
}

#[test]
fn a_terminal_asks_before_it_loses_moves() {
    for (args, play, exit, question) in [
        ("--size 3", "5", "e", "lose the moves"),
        ("--size 3", "5", "\x03", "lose the moves"),
        ("--view plain", "5\r", "e\r", "Exit again"),
        ("--view plain", "5\r", "\x04", "Exit again"),
    ] {
        let home = Home::new();
        let mut terminal = Terminal::shell(&home, &format!("{ON_A_FULL_DISK} {args}"), (80, 24));
        terminal.sees("O").keys(play).sees("saved").keys(exit).sees(question).keys(exit);
        assert_eq!(terminal.finish().exit_code(), 1);
    }
}

#[test]
fn a_file_that_takes_the_sockets_place_is_left_alone() {
    let home = Home::new();
    let mut game = home.start("--view json --share socket");
    show(&mut game, 1, 1);
    home.shell("echo mine > new; mv new socket").says("");
    game.close_input();
    game.finish().tail(0);
    assert_eq!(home.read("socket"), "mine\n");
}
