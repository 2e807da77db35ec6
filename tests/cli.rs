//! Options, exit statuses and the small commands.

mod common;

use std::os::unix::fs::PermissionsExt;

use common::{Home, parse, play};
use serde_json::json;

#[test]
fn wrong_usage_is_status_2_with_the_cause() {
    for (args, cause) in [
        ("--size 0", "from 3 to 26"),
        ("--size -3", "from 3 to 26"),
        ("--size 99999999999999999999999", "from 3 to 26"),
        ("--win 0", "from 1 to the board's size"),
        ("--size 4 --win 5", "--win 5 does not fit on a 4x4 board"),
        ("--preset levels --win 6", "does not fit"),
        ("--tokens a", "two tokens"),
        ("--tokens a,a", "must differ"),
        ("--tokens a,", "cannot be blank"),
        ("--tokens a,\x1b[31m", "control characters"),
        ("--tokens a,丸丸丸丸丸丸丸", "at most 12 columns"),
        ("--name A\u{202e}da", "control characters"),
        ("--x computer:god", "computer:novice|casual|strong|best"),
        ("--x remote", "add --share"),
        ("--resume g --log-file g", "a file of its own"),
        ("--rounds 0", "from 1 up"),
        ("--view terminal", "try --view plain"),
        ("--resume --size 4", "cannot be used with"),
        ("solve 2:2 2:2", "move 2: 2:2 is taken by O"),
        ("solve 1 4 2 5 3 6", "move 6: the round is over"),
        ("solve --time nan", "number of seconds"),
    ] {
        play(args, "").fails(2, cause);
    }
}

#[test]
fn other_errors_are_status_1_with_the_way_out() {
    play("--log-file no/such/folder", "").fails(1, "cannot open the log file no/such/folder");
    play("--resume", "").fails(1, "no saved game");
    play("replay missing.sgf", "").fails(1, "missing.sgf");
    play("--size 15 --x engine:./missing", "").fails(1, "missing");
}

#[test]
fn help_version_completions_and_man_page() {
    play("--help", "").says("Examples:\n  tictactoe ");
    assert_eq!(play("--version", "").last(), concat!("tictactoe ", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish"] {
        play(&format!("completions {shell}"), "").says("next-round");
    }
    play("man", "").says(".TH tictactoe 1");
}

#[test]
fn solve_judges_the_side_to_move() {
    let answer = parse(play("solve --json 1:1 b1 2:2 9", "").last());
    assert!(answer["value"] == "win" && answer["nodes"].is_u64() && answer["seconds"].is_f64());
    let answer = parse(play("solve --json 1 4 2", "").last());
    assert_eq!(
        (&answer["value"], &answer["best"]),
        (&json!("loss"), &json!({"row": 1, "column": 3}))
    );
    assert_eq!(parse(play("solve --json --size 15 --time 0.05", "").last())["value"], "unknown");
    play("solve --size 4 --win 3", "").says("O to move: win, proved");
}

#[test]
fn a_gomocup_engine_takes_a_seat() {
    let run = play("--size 15 --think 20 --x engine:pbrain-tictactoe", "8:8 1:1 undo");
    assert_eq!(run.says("Took back X").out.matches("X plays").count(), 2);
}

#[test]
fn an_engine_that_dies_leaves_the_game_to_be_resumed() {
    let home = Home::new();
    let script = "#!/bin/sh\nwhile read line; do case $line in START*) echo OK;; BOARD*|TURN*) exit;; esac; done\n";
    home.write("script", script);
    // A file that this process has had open for writing cannot always be run at once.
    home.shell("cp script quitter");
    std::fs::set_permissions(home.path("quitter"), PermissionsExt::from_mode(0o755)).unwrap();
    home.play("--size 15 --x engine:./quitter", "8:8").fails(1, "The moves so far: 8:8");
    home.play("--size 15 --x engine:./quitter --record g", "8:8")
        .fails(1, "tictactoe --resume g --x WHO");
    home.play("--resume g", "").fails(2, "a record never starts a program");
    home.play("--resume g --x computer --think 1", "").says("X plays");
}
