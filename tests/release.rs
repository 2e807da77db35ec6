//! What release 1.1 promised: the programs of its manual run, and what it stored opens whole.

use std::path::Path;

use serde_json::{Value, json};

use crate::common::{self, Home, Run};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release");

/// A home whose saved games are those of release 1.1, with its log beside them.
fn stored() -> Home {
    let home = Home::new();
    std::fs::create_dir(home.path("tictactoe")).unwrap();
    for name in ["games.log", "tictactoe/renamed.jsonl", "tictactoe/games.jsonl"] {
        let file = Path::new(FOLDER).join("stored").join(Path::new(name).file_name().unwrap());
        std::fs::copy(file, home.path(name)).unwrap();
    }
    home
}

#[test]
fn the_rust_programs_of_its_manual_run() {
    let program = common::example("released_manual");
    for (name, args, typed, says) in [
        ("readme", "--o computer --x computer", "", "X takes "),
        ("view", "--preset levels", "Ada\n2:2\n2:2\n", "2:2 is taken"),
        ("port", "", "", ""),
        ("wiring", "", "8:8\n", "O plays 8:8"),
        ("kit", "", "", ""),
        ("commentator", "", "", "Honours even."),
        ("own_view", "--preset rounds", "1\n1\n", "1:1 is taken by X"),
        ("own_loop", "--x computer --no-save", "", "X"),
    ] {
        let home = Home::new();
        let mut command = home.program(&program);
        Run::of(command.env("PROGRAM", name).args(args.split_whitespace()), typed.as_bytes())
            .says(says);
    }
}

#[test]
fn the_python_player_of_its_manual_runs() {
    let args = "--size 7 --think 20 --x computer:strong";
    let Some(run) = common::python_program("tests/release/manual/player.py", args) else { return };
    run.says("X won");
}

#[test]
fn each_game_and_round_that_it_saved_is_there() {
    let home = stored();
    let mut games = home.run("history --json", "").events();
    games.sort_by_key(|game| (game["path"].to_string(), game["game"].as_u64()));
    let field = |key: &str| games.iter().map(|game| game.pointer(key).cloned()).collect::<Value>();
    assert_eq!(field("/rule"), json!(["freestyle", "renju", "freestyle"]));
    assert_eq!(field("/rounds/0/outcome"), json!(["O", "X", "O"]));
    assert_eq!(field("/rounds/0/names/o"), json!(["Ada", "Cy", "Ada"]));
    assert_eq!(field("/rounds/0/help"), json!([["unknown"], ["unknown"], ["unknown"]]));

    let resumed =
        |args: &str| home.run(&format!("--resume {args} --view json"), "").events().remove(0);
    let practice = resumed("tictactoe/games.jsonl");
    assert_eq!(
        (&practice["moves"], &practice["practice"]),
        (&json!([[8, 8], [7, 8]]), &json!(true))
    );
    let first = resumed("tictactoe/games.jsonl --game 1");
    assert_eq!((&first["moves"], &first["score"]["o"]), (&json!([[2, 2]]), &json!(1)));
    assert_eq!(home.run("history --json", "").events().len(), 3);
}

#[test]
fn its_log_and_its_record_tell_the_same_rounds() {
    let home = stored();
    let sgf = home.run("export games.log", "").out;
    assert_eq!(sgf, home.run("export tictactoe/games.jsonl", "").out);
    assert!(sgf.matches("(;").count() == 4 && sgf.contains("PB[Cy]PW[Di]RE[W+R]"));
    for file in ["games.log", "tictactoe/games.jsonl"] {
        home.run(&format!("replay {file}"), "").says("2:2 is taken by X");
    }
}

/// Its rules drew a round that White now wins, since Black may not block the four.
#[test]
fn a_stalemate_that_it_drew_stays_drawn() {
    let home = Home::new();
    std::fs::copy(Path::new(FOLDER).join("stored/stalemate.jsonl"), home.path("game")).unwrap();
    let resumed = home.run("--resume game --view json", "").events().remove(0);
    assert_eq!(resumed["score"], json!({"o": 0, "x": 0, "draws": 1}));
    let replay = home.run("replay game --view json", "");
    assert_eq!((replay.named("round_drawn").len(), replay.named("round_won").len()), (1, 0));
    home.run("export game", "").says("RE[0]");
}
