//! Options, exit statuses and the small commands.

use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::common::{Home, parse, play};

#[test]
fn wrong_usage_is_status_2_with_the_cause() {
    for (args, cause) in [
        ("--size 0", "from 3 to 26"),
        ("--size -3", "from 3 to 26"),
        ("--size 99999999999999999999999", "from 3 to 26"),
        ("--win 0", "from 1 to the board's size"),
        ("--size 4 --win 5", "--win 5 does not fit on a 4x4 board"),
        ("--preset levels --win 6", "does not fit"),
        ("--tokens a", "give two"),
        ("--tokens a,a", "must differ"),
        ("--tokens a,", "cannot be blank"),
        ("--tokens a,\x1b[31m", "control characters"),
        ("--tokens a,丸丸丸丸丸丸丸", "at most 12 letters"),
        ("--name A\u{202e}da", "control characters"),
        ("--x computer:god", "computer:novice|casual|strong|best"),
        ("--x remote", "add --share"),
        ("--resume g --log-file g", "a file of its own"),
        ("--rounds 0", "from 1 up"),
        ("--view terminal", "try --view plain"),
        ("--resume --size 4", "cannot be used with"),
        ("solve 2:2 2:2", "move 2: 2:2 is taken by O"),
        ("solve 1 4 2 5 3 6", "move 6: the round is over"),
        ("--rule renju", "--rule: "),
        ("--rule go", "freestyle, standard, renju"),
        ("--x computer:11", "computer:"),
        ("--names a", "give two"),
        ("--names a,", "--names: a name cannot be blank"),
        ("--best-of 0", "from 1 up"),
        ("--best-of 3 --rounds 2", "cannot be used with"),
        ("--threads 65", "from 1 to 64"),
        ("--engine-arg -v", "add --x engine:PATH"),
        ("--game 2", "--from"),
        ("--resume --moves 5", "cannot be used with"),
        ("--preset gomoku --moves h8 i9 h8", "move 3: h8 is taken by O"),
        ("--moves 1 4 2 5 3", "move 5: "),
        ("--record g --log-file ./g", "a file of its own"),
        ("replay g --log-file g", "a file of its own"),
        ("join --name \x1b", "--name: "),
        ("analyze h8 z9", "move 2: "),
        ("analyze --size 3 1 4 2 5 3", "move 5: "),
        ("analyze --lines 0", "from 1 to"),
        ("analyze --time 1 --nodes 5", "cannot be used with"),
        ("puzzle --moves-to-win 0", "from 1 to"),
        ("puzzle --count 2", "--json"),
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
fn solve_gives_the_winning_line_and_repeats_at_a_number_of_nodes() {
    let answer = parse(play("solve --json --first x 1 4 2 5", "").last());
    assert_eq!((&answer["line"], &answer["wins_in"]), (&json!([[1, 3]]), &json!(1)));
    play("solve --first x --notation gomoku a3 a2 b3 b2", "")
        .says("X to move: win, proved; the best move is c3\nX wins in 1: c3\n");
    play("solve 1 4 2 5 3", "").says("X to move: loss; the round is over");
    let limited = || {
        let mut answer = parse(play("solve --json --size 15 --nodes 3000 8:8", "").last());
        answer["seconds"].take();
        answer
    };
    assert!(limited() == limited() && limited()["value"] == "unknown");
}

#[test]
fn a_list_of_moves_is_taken_in_every_form() {
    let home = Home::new();
    let forms = ["h8 i9 j7", "H8, I9, J7", "h8i9j7", "1. h8 i9 2. j7", "8:8 7:9 9:10"];
    for list in forms.into_iter().flat_map(|list| [list.to_owned(), format!("'{list}'")]) {
        let run = home.shell(&format!("tictactoe --preset gomoku --moves {list} --view json"));
        assert_eq!(run.events()[0]["moves"], json!([[8, 8], [7, 9], [9, 10]]), "{list}");
    }
    let one_cell = home.shell("tictactoe --moves '1 2' --first x --view json").events();
    assert_eq!((&one_cell[0]["moves"], &one_cell[0]["to_move"]), (&json!([[1, 2]]), &json!("O")));
}

#[test]
fn from_takes_a_files_rules_stones_and_last_position() {
    let home = Home::new();
    home.write("two.sgf", "(;GM[4]SZ[9];B[aa])(;GM[4]SZ[11]RU[Renju]AB[bb][cc]AW[dd]PL[W];W[ee])");
    let start = |args: &str| home.play(&format!("--view json --from two.sgf {args}"), "").out;
    let first = |args: &str| parse(start(args).lines().next().unwrap());
    let last = first("--moves 1:1 --x computer:1");
    assert_eq!(json!([last["board_size"], last["rule"], last["black"]]), json!([11, "renju", "O"]));
    assert_eq!(
        json!([last["moves"], last["board"][1][1], last["to_move"]]),
        json!([[[5, 5], [1, 1]], 0, "X"])
    );
    assert_eq!(first("--game 1")["moves"], json!([[1, 1]]));
    assert_eq!(first("--rule standard")["rule"], "standard");
    home.play("solve --from two.sgf --nodes 100", "").says("renju, O to move");
    home.play("--from two.sgf --size 15", "").fails(2, "the file's game is 11x11");
    home.play("--from two.sgf --game 3", "").fails(1, "no game 3");
}

#[test]
fn presets_names_and_matches_reach_the_game() {
    let snapshot = play("--preset renju --names Ada,Bo --view json", "").events().remove(0);
    let fields = ["board_size", "win_length", "rule", "names"].map(|name| snapshot[name].clone());
    assert_eq!(json!(fields), json!([15, 5, "renju", {"o": "Ada", "x": "Bo"}]));
    let run = play("--best-of 3 --next-round same", "1 4 2 5 3 _ 1 4 2 5 3 _ 9");
    assert!(run.says("Round 2").out.matches("Round ").count() == 2);
    assert!(!play("--no-grid", "5").says("2:2").out.contains("---+"));
}

#[test]
fn analyze_prints_the_best_lines_of_gomoku_by_default() {
    let position = "--lines 2 --nodes 20000 h8 a1 i8 a3 j8 a5";
    let answer = parse(play(&format!("analyze --json {position}"), "").last());
    let best = &answer["lines"][0];
    assert_eq!(answer["lines"].as_array().unwrap().len(), 2);
    assert_eq!(
        json!([best["value"], best["wins_in"], best["chance"], best["row"]]),
        json!(["win", 2, 1.0, 8])
    );
    assert_eq!(best["line"][0], json!([best["row"], best["column"]]));
    assert!(answer["nodes"].is_u64() && answer["seconds"].is_f64());
    let letter = char::from(b'a' + best["column"].as_u64().unwrap() as u8 - 1);
    play(&format!("analyze {position}"), "")
        .says(&format!("O to move\n 1. win in 2    {letter}8 "));
}

#[test]
fn printed_puzzles_repeat_and_are_won_as_they_say() {
    let puzzles = play("puzzle --json --count 2 --moves-to-win 2 --seed 4", "").events();
    assert_eq!(puzzles[..1], play("puzzle --json --moves-to-win 2 --seed 4", "").events());
    assert!(puzzles.len() == 2 && puzzles[0] != puzzles[1]);
    for puzzle in puzzles {
        let pairs = puzzle["moves"].as_array().unwrap().iter();
        let cells: String = pairs.map(|cell| format!(" {}:{}", cell[0], cell[1])).collect();
        let answer =
            parse(play(&format!("solve --json --size {}{cells}", puzzle["size"]), "").last());
        assert_eq!(
            json!([answer["value"], answer["wins_in"], puzzle["wins_in"]]),
            json!(["win", 2, 2])
        );
    }
    assert_eq!(
        play("puzzle --view json --seed 4", "").named("puzzle").last().unwrap()["stage"],
        "ready"
    );
}

#[test]
fn an_engine_gets_its_arguments() {
    let home = Home::new();
    home.write("script", "#!/bin/sh\nprintf '<%s>' \"$@\" > seen\nexec pbrain-tictactoe\n");
    let game =
        "tictactoe --size 15 --think 1 --o engine:./brain --engine-arg --fast --engine-arg 'a b'";
    home.shell(&format!("cp script brain; chmod +x brain; {game}")).says("O plays");
    assert_eq!(home.read("seen"), "<--fast><a b>");
    play("--x engine:pbrain-tictactoe", "").fails(1, "use --win 5");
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
