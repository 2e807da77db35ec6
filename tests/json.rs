//! The JSON view, through the real binary.

use serde_json::{Value, json};

use crate::common;
use crate::common::{Home, Run, parse, place};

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
    let snapshot = json!({"event": "snapshot", "seq": 0, "version": 2, "turn": 0, "board_size": 3,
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
        started(9, 1),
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
        ["mark_placed", "thinking", "mark_placed", "help_used", "hint", "snapshot", "game_ended"]
    );
    assert_eq!((&events[6]["value"], &events[7]["seq"]), (&json!("draw"), &events[5]["seq"]));
    assert_eq!(events[7]["board"], json!([[0, -1, -1], [-1, 1, -1], [-1, -1, -1]]));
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

const RENJU: &str = r#"{"command":"new_game","preset":"renju","moves":"h8 a1 i8 a3 j9 a5 j10 a7"}"#;

fn command(name: &str) -> String {
    format!(r#"{{"command":"{name}"}}"#)
}

fn moves(cells: &[(i64, i64)]) -> String {
    cells.iter().map(|&(row, column)| place(row, column)).collect::<Vec<_>>().join("\n")
}

fn opener_wins() -> String {
    moves(&[(1, 1), (1, 2), (2, 2), (1, 3), (3, 3)])
}

/// Each event's name, with the value of `field` where it has one.
fn outline(events: &[Value], field: &str) -> Vec<String> {
    let line = |event: &Value| {
        let value = event.get(field).map(|value| format!(" {value}")).unwrap_or_default();
        format!("{}{value}", event["event"]).replace('"', "")
    };
    events.iter().map(line).collect()
}

#[test]
fn the_events_say_whose_move_is_awaited() {
    let events = json_game("--x computer", &[&place(1, 1), &command("undo")]).events();
    let expected = ["snapshot human", "round_started human", "mark_placed computer", "thinking"];
    assert_eq!(outline(&events, "waiting_for")[..4], expected);
    assert_eq!(
        outline(&events, "to_move")[4..7],
        ["mark_placed O", "move_undone X", "move_undone O"]
    );
}

#[test]
fn renju_lists_and_refuses_forbidden_cells() {
    let run = json_game("", &[RENJU, &place(8, 10), &place(1, 15)]);
    let (snapshot, refusal) = (&run.named("snapshot")[1], &run.named("move_rejected")[0]);
    assert_eq!(
        [&snapshot["version"], &snapshot["rule"], &snapshot["black"]],
        [&json!(2), &json!("renju"), &json!("O")]
    );
    assert_eq!(snapshot["forbidden"], json!([[8, 10]]));
    assert_eq!(
        [&refusal["reason"], &refusal["foul"], &refusal["column"]],
        [&json!("forbidden"), &json!("double_three"), &json!(10)]
    );
    assert!(refusal["message"].as_str().unwrap().starts_with("j8 is forbidden"));
    assert_eq!(run.named("mark_placed")[0]["forbidden"], json!([]));
}

#[test]
fn undo_takes_back_a_resignation_alone() {
    let events =
        json_game("", &[&place(1, 1), &command("resign"), &command("resign"), &command("undo")])
            .events();
    let expected = ["mark_placed", "round_won", "notice", "snapshot 2", "game_ended"];
    assert_eq!(outline(&events[2..], "version"), expected);
    let score = json!({"o": 1, "x": 0, "draws": 0});
    assert_eq!(
        events[3],
        json!({"event": "round_won", "seq": 3, "mark": "O", "line": [], "score": score, "by": "resignation"})
    );
    assert_eq!(
        [&events[5]["moves"], &events[5]["to_move"], &events[5]["score"]["o"]],
        [&json!([[1, 1]]), &json!("X"), &json!(0)]
    );
    // Against the computer it is the person who resigns.
    assert_eq!(json_game("--o computer", &[&command("resign")]).named("round_won")[0]["mark"], "O");
}

#[test]
fn practice_counts_for_nobody_and_passes_nothing_on() {
    let practice = |moves| format!(r#"{{"command":"practice","move":{moves}}}"#);
    let rest = moves(&[(2, 2), (3, 1), (3, 2)]);
    let run = json_game(
        "",
        &[
            &opener_wins(),
            &practice(5),
            &practice(9),
            &practice(1),
            &moves(&[(1, 2), (3, 3)]),
            &rest,
            &command("new_round"),
        ],
    );
    assert_eq!(run.named("notice").len(), 2);
    assert_eq!(
        outline(&run.named("round_started"), "practice"),
        ["false", "true", "false"].map(|is| format!("round_started {is}"))
    );
    let won = run.named("round_won");
    assert_eq!([&won[1]["mark"], &won[1]["score"]], [&json!("X"), &won[0]["score"]]);
    assert_eq!(
        run.named("round_started")[2]["mark"],
        "X",
        "the loser of the round that counted opens"
    );
}

#[test]
fn a_new_game_has_its_own_score_and_keeps_what_is_left_out() {
    let next = r#"{"command":"new_game","size":15,"rule":"standard","names":"Ada,Bo","first":"x"}"#;
    let events = json_game("--tokens a,b", &[&opener_wins(), next]).events();
    assert_eq!(
        outline(&events[8..], "winner"),
        ["game_ended O", "snapshot", "round_started", "game_ended null"]
    );
    let expected = json!({"seq": events[8]["seq"], "board_size": 15, "win_length": 5, "rule": "standard", "round": 1, "to_move": "X",
        "tokens": {"o": "a", "x": "b"}, "names": {"o": "Ada", "x": "Bo"}, "score": {"o": 0, "x": 0, "draws": 0}});
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(&events[9][key], value, "{key}"));
}

#[test]
fn a_bad_field_is_named_and_the_game_is_untouched() {
    for (name, field, value) in [
        ("new_game", "size", "99"),
        ("new_game", "size", r#""big""#),
        ("new_game", "sise", "5"),
        ("new_game", "win", "4"),
        ("new_game", "rule", r#""renju""#),
        ("new_game", "rule", r#""go""#),
        ("new_game", "x", r#""engine:/bin/sh""#),
        ("new_game", "o", r#""computer:11""#),
        ("new_game", "tokens", r#""a,a""#),
        ("new_game", "names", r#"["\u001b","b"]"#),
        ("new_game", "rounds", "0"),
        ("new_game", "moves", r#""1:1 1:1""#),
        ("analyze", "lines", "0"),
        ("analyze", "lines", r#""all""#),
        ("practice", "move", "-1"),
    ] {
        let line = format!(r#"{{"command":"{name}","{field}":{value}}}"#);
        let events = json_game("", &[&place(1, 1), &line, &command("snapshot")]).events();
        assert!(events[3]["message"].as_str().unwrap().contains(field), "{}", events[3]);
        assert_eq!(events[4]["moves"], json!([[1, 1]]));
    }
}

#[test]
fn a_match_ends_as_soon_as_it_is_decided() {
    let start = r#"{"command":"new_game","best_of":3,"next_round":"same"}"#;
    let round = [opener_wins(), command("new_round")].join("\n");
    let run = json_game("", &[start, &round, &round, &round]);
    assert_eq!(
        (run.named("round_won").len(), &run.named("game_ended")[1]["winner"]),
        (2, &json!("O"))
    );
}

#[test]
fn analysis_and_review_take_no_number_and_are_waited_for() {
    let elsewhere = r#"{"command":"analyze","lines":1,"moves":[[1,1],[1,2]]}"#;
    let run = json_game("", &[&opener_wins(), &command("analyze"), elsewhere, &command("review")]);
    assert_eq!(run.named("notice")[0]["message"], "move 5: 3:3 ends the round");
    let (analysis, reviews) = (&run.named("analysis")[0], run.named("review"));
    assert_eq!(
        [&analysis["lines"][0]["value"], &analysis["lines"][0]["wins_in"]],
        [&json!("win"), &json!(3)]
    );
    assert_eq!(outline(&reviews, "move"), [1, 2, 3, 4, 5].map(|number| format!("review {number}")));
    assert_eq!(reviews[1]["better"], json!({"row": 2, "column": 2}));
    assert!(reviews.iter().chain([analysis]).all(|event| event["seq"] == 7));
    assert_eq!(run.named("game_ended")[0]["seq"], 8);
}

#[test]
fn a_puzzle_refutes_a_wrong_move_and_keeps_a_streak() {
    let home = Home::new();
    let mut game = home.start("--view json");
    game.send(r#"{"command":"puzzle","size":9,"moves_to_win":2,"seed":1}"#);
    let stage = |game: &common::Live, stage: &str| {
        parse(&game.lines.until(&format!(r#""event":"puzzle","stage":"{stage}""#)))
    };
    let solve = |game: &mut common::Live| {
        ["right", "solved"].map(|expected| {
            // Another process finds the move, since this one's help would end the streak.
            game.send(&command("snapshot"));
            let moves = game.lines.event("snapshot")["moves"].to_string();
            let cells = moves.replace("],[", " ").replace(['[', ']'], "").replace(',', ":");
            let best =
                &parse(home.run(&format!("solve --size 9 --json {cells}"), "").last())["best"];
            game.send(&place(best["row"].as_i64().unwrap(), best["column"].as_i64().unwrap()));
            stage(game, expected)["streak"].clone()
        })
    };
    assert_eq!(stage(&game, "ready")["wins_in"], 2);
    assert_eq!(solve(&mut game), [0, 1]);

    game.send(&command("new_round"));
    stage(&game, "ready");
    game.send(&place(1, 1));
    let wrong = stage(&game, "wrong");
    assert!(
        wrong["line"][0] == json!([1, 1]) && wrong["line"][1].is_array() && wrong["streak"] == 0
    );
    assert_eq!(solve(&mut game), [0, 0]);
}

#[test]
fn real_output_is_what_the_schema_says() {
    let commands = [
        &*opener_wins(),
        r#"{"command":"review"}"#,
        r#"{"command":"practice","move":2}"#,
        r#"{"command":"analyze"}"#,
        r#"{"command":"new_game","preset":"levels","think":20}"#,
        &place(1, 1),
        &[
            "hint",
            "undo",
            "hard",
            "threats",
            "status",
            "stop_analysis",
            "list_games",
            "resign",
            "fly",
        ]
        .map(command)
        .join("\n"),
        r#"{"command":"new_game","fresh":true}"#,
        &moves(&[(1, 1), (1, 2), (1, 3), (2, 2), (2, 1), (2, 3), (3, 2), (3, 1), (3, 3)]),
        RENJU,
        &place(8, 10),
        &command("threats"),
        r#"{"command":"puzzle","size":9,"moves_to_win":2,"seed":1}"#,
        &["resign", "snapshot"].map(command).join("\n"),
    ];
    let home = Home::new();
    let run = home.run("--view json --record game.jsonl", commands.join("\n"));
    let kinds: std::collections::HashSet<String> = outline(&run.events(), "").into_iter().collect();
    assert_eq!(kinds.len(), 19, "{kinds:?}");
    common::hold_to_schema(&(run.out + &home.read("game.jsonl")));
}
