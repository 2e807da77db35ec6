//! The JSON view, through the real binary.

mod common;

use common::{Home, Run, parse, place};
use serde_json::{Value, json};

fn json_game(args: &str, lines: &[&str]) -> Run {
    Home::new().run(&format!("--view json {args}"), lines.join("\n"))
}

#[test]
fn a_round_from_first_line_to_last() {
    let moves =
        [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)].map(|(row, column)| place(row, column)).join("\n");
    let events = json_game(
        "--tokens rum,vodka",
        &[&moves, r#"{"command":"undo"}"#, r#"{"command":"new_round","later":1}"#],
    )
    .events();
    let (none, one) = (json!({"o": 0, "x": 0, "draws": 0}), json!({"o": 1, "x": 0, "draws": 0}));
    let snapshot = json!({"event": "snapshot", "seq": 0, "version": 1, "turn": 0, "board_size": 3,
        "win_length": 3, "score": none, "board": [[-1, -1, -1], [-1, -1, -1], [-1, -1, -1]]});
    assert!(snapshot.as_object().unwrap().iter().all(|(key, value)| &events[0][key] == value));
    let started = |seq, round| {
        json!({"event": "round_started", "seq": seq, "round": round, "board_size": 3, "win_length": 3, "mark": "O",
        "rule": "freestyle", "practice": false, "to_move": "O", "waiting_for": "human"})
    };
    assert_eq!(events[1], started(1, 1));
    let expected = [
        json!({"event": "mark_placed", "seq": 6, "mark": "O", "row": 1, "column": 3, "to_move": null, "waiting_for": null}),
        json!({"event": "round_won", "seq": 7, "mark": "O", "line": [[1, 1], [1, 2], [1, 3]], "score": one, "by": "line"}),
        json!({"event": "move_undone", "seq": 8, "mark": "O", "row": 1, "column": 3, "to_move": "O", "waiting_for": "human"}),
        started(9, 2),
        json!({"event": "game_ended", "seq": 10, "score": none, "winner": null}),
    ];
    assert_eq!(events[6..], expected);
}

#[test]
fn each_rejection_has_its_reason_and_play_goes_on() {
    let long = "x".repeat(70_000);
    let huge = r#"{"command":"place","row":1e30,"column":1}"#;
    let unreadable = [
        "",
        "5",
        r#"["undo"]"#,
        r#"{"command":"fly"}"#,
        r#"{"command":"place","row":1.5,"column":1}"#,
        &long,
    ];
    let run = json_game(
        "--win 2",
        &[
            &place(1, 1),
            &place(1, 1),
            &place(0, 1),
            huge,
            &unreadable.join("\n"),
            &place(3, 3),
            &place(1, 2),
            &place(2, 2),
        ],
    );
    let reasons: Vec<Value> =
        run.named("move_rejected").iter().map(|event| event["reason"].clone()).collect();
    assert_eq!(
        reasons,
        [&["occupied", "out_of_bounds", "out_of_bounds"][..], &["unreadable"; 6], &["round_over"]]
            .concat()
    );
    assert_eq!(run.named("move_rejected")[0]["message"], "1:1 is taken by O");
}

#[test]
fn commands_wait_for_the_computer_and_for_hints() {
    let commands = [
        &place(1, 1),
        r#"{"command":"hint"}"#,
        r#"{"command":"snapshot"}"#,
        r#"{"command":"quit"}"#,
        &place(3, 3),
    ];
    let events = json_game("--x computer", &commands).events();
    let names: Vec<&Value> = events.iter().map(|event| &event["event"]).collect();
    assert_eq!(
        names[2..],
        ["mark_placed", "thinking", "mark_placed", "hint", "snapshot", "game_ended"]
    );
    assert_eq!((&events[5]["value"], &events[6]["seq"]), (&json!("draw"), &events[5]["seq"]));
    assert_eq!(events[6]["board"], json!([[0, -1, -1], [-1, 1, -1], [-1, -1, -1]]));
}

#[test]
fn each_line_comes_as_it_happens() {
    let home = Home::new();
    let mut game = home.start("--view json --preset levels");
    assert_eq!(parse(&game.lines.next().unwrap())["event"], "snapshot");
    game.send(r#"{"command":"hard"}"#);
    assert_eq!(game.lines.event("player_changed")["player"], "computer:best");
    assert_eq!(game.lines.event("round_started")["board_size"], 5);
}
