//! The opening explorer.

use std::collections::HashSet;

use serde_json::{Value, json};
use tictactoe::study::opening_name;
use tictactoe::{Board, Cell, Line, Rules};

use super::paste;
use crate::common::party::Party;
use crate::common::{Home, parse};

/// The same five stones: as they are, in another order, mirrored, and turned.
fn games() -> Home {
    let home = Home::new();
    std::fs::create_dir_all(home.path("games/more")).unwrap();
    home.write(
        "games/a.txt",
        "1. h8 h9 2. i9 g7 3. j10 k11 1-0\n1. h8 g7 2. j10 h9 3. i9 k11 0-1\n",
    );
    home.write("games/more/b.txt", "h8 h9 g9 i7 f10 e11 1/2-1/2\n");
    home.write("games/more/c.txt", "h8 i8 i7 g9 j6 a1 1-0\n");
    home.write("games/small.sgf", "(;SZ[9];B[ee])");
    home
}

fn explore(home: &Home, args: &str) -> Value {
    parse(home.run(&format!("explore games --json {args}"), "").says("").out.trim())
}

#[test]
fn a_position_is_found_by_any_order_of_moves_and_in_any_orientation() {
    let home = games();
    let found = explore(&home, "--moves h8h9i9g7j10");
    assert_eq!((&found["games"], &found["moves"][1]["games"]), (&json!(4), &json!(1)));
    let most = json!({"row": 5, "column": 11, "games": 3, "black": 1, "white": 1, "draws": 1});
    assert_eq!(found["moves"][0], most);
    assert_eq!(explore(&home, "--moves h8h9i9")["opening"], "D4 Kagetsu");
    assert_eq!(explore(&home, "--moves a1"), json!({"games": 0, "opening": null, "moves": []}));
    assert_eq!(explore(&home, "")["games"], 4);
    assert_eq!(explore(&home, "--size 9")["moves"][0]["row"], 5);
}

#[test]
fn a_bad_file_is_named_and_passed_over_and_none_counts_twice() {
    let home = games();
    home.write("games/bad.sgf", "(;B[hh");
    std::os::unix::fs::symlink("..", home.path("games/more/loop")).unwrap();
    let run = home.run("explore games games/a.txt --json", "");
    assert!(run.says(r#""games":4"#).err.contains("bad.sgf"), "{run:?}");
    home.run("explore nowhere --json", "").fails(1, "nowhere");
}

#[test]
fn there_are_26_openings_each_with_its_own_name() {
    let (rules, mut names) = (Rules::new(15, 5).unwrap(), HashSet::new());
    let near = |reach: i32| {
        rules.cells().filter(move |it| (it.i() - 7).abs().max((it.j() - 7).abs()) <= reach)
    };
    for (second, third) in near(1).flat_map(|second| near(2).map(move |third| (second, third))) {
        let mut line = Line::new(Board::new(rules));
        if [Cell::new(7, 7), second, third].into_iter().all(|cell| line.play(cell).is_ok()) {
            names.insert(opening_name(&line).unwrap());
        }
    }
    assert_eq!(names.len(), 26);
}

#[test]
fn a_study_has_the_explorer_over_the_named_files_and_the_saved_games() {
    let home = games();
    std::fs::create_dir(home.path("tictactoe")).unwrap();
    home.play("--preset gomoku --record tictactoe/own.jsonl", "h8 h9 i9 a1");
    let mut party = Party::program(&home, "study");
    party.does(json!({"command": "study", "action": "explore", "paths": ["games"]}));
    party.does(paste("h8 h9 i9"));
    let loaded = std::iter::repeat_with(|| party.study()["explorer"].clone());
    let explorer = loaded.into_iter().find(|it| it["loading"].is_null()).unwrap();
    assert_eq!(explorer["games"], 4);
    let example = &explorer["examples"][1];
    party.does(json!({"command": "open_file", "path": example["path"], "game": example["game"], "move": 3}));
    assert_eq!(party.game()["moves"], json!([[8, 8], [7, 8], [7, 9]]));
}
