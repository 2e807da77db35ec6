//! The plain view and the presets, through the real binary.

use crate::common::terminal::Terminal;
use crate::common::{Home, play};

const O_TO_MOVE: &str = "O: please enter the position of your mark (row:column):";
const X_TO_MOVE: &str = "X: please enter the position of your mark (row:column):";
const RETRY: &str = "The inserted field is not valid. Try again:";
const OPENER_WINS: &str = "1:1 2:1 1:2 2:2 1:3";
const DRAW: &str = "1:1 1:2 1:3 2:2 2:1 2:3 3:2 3:1 3:3";

#[test]
fn prompts_each_side_after_the_grid() {
    let grid = [
        "   1   2   3",
        "1  . | . | .",
        "  ---+---+---",
        "2  . | . | O",
        "  ---+---+---",
        "3  . | . | .",
    ];
    assert_eq!(play("", "").last(), O_TO_MOVE);
    assert_eq!(play("", "2:3").tail(7), [&grid[..], &[X_TO_MOVE]].concat());
}

#[test]
fn numbers_the_free_squares() {
    let run = play("--notation number --size 4", "16");
    assert_eq!(
        run.tail(2),
        [" 13 | 14 | 15 |  O", "X: please enter the number of your square (1-16):"]
    );
}

#[test]
fn widens_cells_to_fit_the_tokens() {
    play("--tokens 丸,vodka", "1 2").says("1    丸  | vodka |   .\n  -------+-------+-------\n");
}

#[test]
fn a_bad_move_gets_its_reason_and_costs_no_turn() {
    for (typed, reason) in [
        ("2:2", "2:2 is taken by O"),
        ("4:1", "rows go from 1 to 3"),
        ("e2", "columns go from 1 to 3"),
        ("99999999999999999999999999:1", "rows go from 1 to 3"),
        ("10", "squares go from 1 to 9"),
        ("\x1b[2J", "\"?[2J\" is not a cell; type row:column, such as 2:3"),
        ("_", "nothing was entered; type row:column, such as 2:3"),
    ] {
        assert_eq!(play("", &format!("2:2 {typed}")).tail(2), [reason, RETRY]);
        assert_eq!(play("", &format!("2:2 {typed} 1:1")).last(), O_TO_MOVE);
    }
    assert_eq!(Home::new().run("", b"\xff\xfe\n").last(), RETRY);
}

#[test]
fn case_space_crlf_and_a_byte_order_mark_never_matter() {
    let run = Home::new().run("", "\u{feff} B2 \r\n UNDO\r\n(1, 1)\r\nc3");
    assert_eq!(run.says("Took back O at 2:2.").last(), O_TO_MOVE);
}

#[test]
fn a_line_of_600_mb_is_refused_under_a_memory_cap() {
    let run = Home::new()
        .shell("ulimit -v 300000; (head -c 600000000 /dev/zero; echo; echo 2:2) | tictactoe");
    assert_eq!(run.says("the line is longer than 64 KiB").last(), X_TO_MOVE);
}

#[test]
fn announces_a_win_and_a_draw() {
    assert_eq!(play("--first x", OPENER_WINS).last(), "X won. Press enter to start a new round");
    assert_eq!(play("", "1 2 3 4 5 6 8 7 9").last(), "O won. Press enter to start a new round");
    assert_eq!(play("", DRAW).last(), "draw. Press enter to start a new round");
}

#[test]
fn a_cell_after_the_end_is_refused() {
    let run = play("", &format!("{OPENER_WINS} 3:3"));
    assert_eq!(run.tail(2), ["the round is over", "O won. Press enter to start a new round"]);
}

#[test]
fn the_next_round_shows_nothing_of_the_last() {
    let run = play("", &format!("{OPENER_WINS} _ 2:2"));
    assert!(!run.out.split_once("Round 2").unwrap().1.contains("won"));
    assert_eq!(run.last(), O_TO_MOVE);
}

#[test]
fn stats_come_at_any_prompt_and_enter_brings_it_back() {
    let run = play("", &format!("{OPENER_WINS} _ {OPENER_WINS} _ {OPENER_WINS} p"));
    assert_eq!(
        run.tail(4),
        ["X wins: 1", "O wins: 2", "Draws: 0", "Press enter to return to the game"]
    );
    for before in ["", "2:2", DRAW] {
        assert_eq!(play("", &format!("{before} p _")).tail(7), play("", before).tail(7));
    }
    assert_eq!(play("", "0:0 p _").last(), RETRY);
    assert_eq!(play("--preset levels", "p _").says("Draws: 0").last(), "What is your name?");
}

#[test]
fn exit_comes_at_any_prompt() {
    for (args, before) in [
        ("", ""),
        ("", "p"),
        ("", "0:0"),
        ("", DRAW),
        ("--preset levels", ""),
        ("--choose-token", ""),
    ] {
        for word in ["e", "Q", "quit", "exit"] {
            assert_eq!(
                play(args, &format!("{before} {word} 1 _")).last(),
                play(args, before).last()
            );
        }
    }
}

#[test]
fn a_closed_pipe_is_a_quiet_end() {
    for view in ["plain", "json"] {
        let run = Home::new()
            .shell(&format!("yes new | (tictactoe --view {view}; echo $? >&2) | head -1"));
        assert_eq!(run.err, "0\n");
    }
}

#[test]
fn the_other_words() {
    assert_eq!(play("", "0:0 help").says("undo, redo").last(), O_TO_MOVE);
    play("", "undo").says("nothing to undo");
    play("", "5 undo redo").says("O plays 2:2.");
    play("", "1 4 2 5 hint").says("Hint: 1:3").says("(proved)");
    assert_eq!(play("", "5 new").out.matches("Round 1").count(), 2);
    play("", "hard").says("easy and hard are for games against the computer");
}

#[test]
fn piped_lines_wait_for_the_computer() {
    let run = play("--x computer", "1 2 undo redo undo");
    run.says("X plays 2:2.").says("X plays 1:3.").says("Took back X at 1:3.\nTook back O at 1:2.");
    assert_eq!(run.last(), O_TO_MOVE);
    assert!(!run.out.contains(RETRY) && !run.out.contains(X_TO_MOVE));
}

#[test]
fn two_computers_need_no_input() {
    let run = play("--o computer --x computer --rounds 3", "");
    assert_eq!(run.tail(2), ["draw.", "Game over. X wins: 0, O wins: 0, Draws: 3"]);
    assert_eq!(
        play("--o computer --x computer", "").last(),
        "Game over. X wins: 0, O wins: 0, Draws: 1"
    );
}

#[test]
fn a_seed_repeats_a_game_and_another_varies_it() {
    let game = |seed: u32| {
        play(&format!("--o computer:casual --x computer --rounds 3 --seed {seed}"), "").out
    };
    assert_eq!(game(1), game(1));
    assert_ne!(game(1), game(2));
}

#[test]
fn at_a_terminal_stats_and_exit_do_not_wait_for_the_computer() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--view plain --size 15 --x computer --think 600000");
    terminal.sees(O_TO_MOVE).keys("8:8\rp\r").sees("Draws: 0").keys("e\r");
    assert!(terminal.finish().success());
    assert!(!terminal.raw.contains(&0x1b));
}

#[test]
fn preset_classic() {
    let run = play("--preset classic --size 5", &format!("{OPENER_WINS} _"));
    assert_eq!(run.says("O won.").last(), O_TO_MOVE);
}

#[test]
fn preset_rum_vodka() {
    const QUESTION: &str = "Player 1, choose your token (rum or vodka):";
    assert_eq!(
        play("--preset rum-vodka", "gin").tail(3),
        [QUESTION, "type rum or vodka, or 1 or 2", QUESTION]
    );
    for (answer, token) in [("rum", "rum"), ("VODKA", "vodka"), ("1", "rum"), ("2", "vodka")] {
        let run = play("--preset rum-vodka", &format!("{answer} 1 4 2 5 3 _"));
        run.says(&format!("{token} won. Press enter"));
        assert_eq!(run.last(), format!("{token}: please enter the number of your square (1-9):"));
    }
    play("--preset rum-vodka", "rum 5 5").says("square 5 is taken by rum");
}

#[test]
fn preset_rounds() {
    assert_eq!(play("--preset rounds", "5").last(), RETRY);
    assert_eq!(play("--preset rounds", "").last(), X_TO_MOVE);
    assert_eq!(play("--preset rounds", &format!("{OPENER_WINS} _")).last(), O_TO_MOVE);
    assert_eq!(play("--preset rounds", &format!("{OPENER_WINS} _ {DRAW} _")).last(), X_TO_MOVE);
    assert_eq!(play("--preset rounds --first o", "").last(), O_TO_MOVE);
}

#[test]
fn preset_parametric() {
    play("--preset parametric", "2 x 6")
        .says("the size is a number from 3 to 26")
        .says("6x6, 6 in a row");
    play("--preset parametric --win 5", "4 7").says("from 5 to 26").says("7x7, 5 in a row");
    assert_eq!(play("--preset parametric --size 4", OPENER_WINS).last(), X_TO_MOVE);
    play("--preset parametric --size 4", &format!("{OPENER_WINS} 2:3 1:4")).says("O won.");
}

#[test]
fn preset_levels() {
    let run = play("--preset levels", "Ada 5 hard");
    run.says("What is your name?\nHello, Ada!\nRound 1: 3x3")
        .says("X plays")
        .says("Round 1: 5x5, 3 in a row");
    assert_eq!(run.last(), O_TO_MOVE);
    play("--preset levels --name Bo --win 4", "hard easy")
        .says("Hello, Bo!")
        .says("5x5, 4 in a row")
        .says("Round 1: 3x3, 3 in a row");
    play("--preset levels", &"n".repeat(33)).says("a name is at most 32 letters long");
}

#[test]
fn without_the_grid_each_move_and_each_question_is_a_sentence() {
    let lines = "2:2\n1:2\nrow 2\ncolumn 2\nrow 3\nrow 4\nlast\nmoves\n1:1\nthreats\nresign\n";
    let run = Home::new().run("--no-grid", lines);
    let said: Vec<&str> =
        run.tail(usize::MAX).into_iter().filter(|line| !line.contains("please")).collect();
    assert_eq!(
        said[1..11],
        [
            "O plays 2:2.",
            "X plays 1:2.",
            "Row 2: O at 2:2.",
            "Column 2: X at 1:2, O at 2:2.",
            "Row 3 is empty.",
            "Rows go from 1 to 3.",
            "The last move was X at 1:2.",
            "1. O at 2:2, 2. X at 1:2.",
            "O plays 1:1.",
            "O can win at 3:3.",
        ]
    );
    assert_eq!(run.last(), "X resigned. O won. Press enter to start a new round");
    assert!(!run.out.contains('|'));
    play("--no-grid", "2:2 board").says("2  . | O | .");
}

#[test]
fn gomoku_notation_is_in_labels_prompts_and_messages() {
    let run = Home::new()
        .run("--preset renju --tokens b,w --moves h8a1i8a3j9a5j10a7", "j8\nh8\nrow 8\ncolumn j\n");
    run.says("    a b c d e f g h i j k l m n o\n15  .").says(" 8  . . . . . . . b b ! .");
    run.says("Forbidden to b: j8 (double three).\nb: please enter the position of your mark (such as h8):");
    run.says("j8 is forbidden: double three")
        .says("h8 is taken by b")
        .says("Row 8: b at h8, b at i8.");
    run.says("Column j: b at j10, b at j9.");
}

#[test]
fn the_coach_speaks_in_words() {
    let run = Home::new()
        .run("--no-grid", "1:1\n1:2\nanalyze 1\nhint\n2:2\n1:3\n3:3\nreview\npractice 1\n");
    run.says(" win in 3: ").says("(proved)\nThe line: ");
    run.says("! move 2, X at 1:2, turned a draw into a loss; 2:2 held\n    better: 2:2");
    run.says("    refuted by: ")
        .says("The turning point was move 2. To try it again, type: practice 1");
    assert_eq!(run.tail(2), ["Round 1: 3x3, 3 in a row, practice", X_TO_MOVE]);
}

#[test]
fn a_match_names_its_players_and_its_winner() {
    let run = play("--best-of 1 --names Ada,Bo", OPENER_WINS);
    assert_eq!(run.says("Ada plays O and Bo plays X.").tail(2)[0], "Ada won the match.");
}

#[test]
fn under_preset_rounds_p_and_e_need_no_enter_at_a_terminal() {
    let home = Home::new();
    let script = "stty -g > before; tictactoe --preset rounds; stty -g > after";
    let mut terminal = Terminal::shell(&home, script, (80, 50));
    terminal.sees(X_TO_MOVE).keys("help\n").sees("suggest a move").keys("p").sees("Draws: 0");
    assert!(terminal.keys("\n2:2\n").sees(O_TO_MOVE).keys("e").finish().success());
    assert_eq!(home.read("before"), home.read("after"));
}
