//! Hints, threats, the review, the analysis board and puzzles.

use super::{lose, start};
use crate::common::terminal::{ESC, RIGHT, Terminal, UP};
use crate::common::{Home, parse};

/// O has an open three, and wins in two.
const OPEN_THREE: &str = "--preset gomoku --moves h8a1i8a15j8o1";

#[test]
fn a_hint_is_drawn_and_then_its_line_and_a_key_shows_the_threats() {
    let home = Home::new();
    let mut terminal = start(&home, OPEN_THREE);
    assert_eq!(terminal.keys("t").sees("! forks").find("o!").len(), 2);
    terminal.keys("t\t").sees("wins in 2").sees("*");
    let row = terminal.find("*")[0].1;
    terminal.keys("i\r").until("the line", |terminal| {
        ["1", "2", "3"]
            .iter()
            .all(|number| terminal.find(number).iter().any(|&(x, y)| x > 20 && y == row))
    });
}

#[test]
fn the_review_stays_where_it_is_and_practice_keeps_the_loss() {
    let home = Home::new();
    let mut terminal = start(&home, "--x computer");
    lose(&mut terminal);
    terminal.click_on("review").sees("O: accuracy").sees("move 6, X at 3:1, kept the win");
    terminal
        .click_on("Turning point: move 5")
        .sees("O at 2:1, turned a draw into a loss; 3:1 held");
    terminal.keys(" ").sees("Better, move 5").sees("move 5 of 9").keys(RIGHT).sees("move 6 of 9");
    terminal.keys(UP).sees("move 4").keys("m\r").sees("O to move  ·  X played 1:3");
    terminal.sees("Practice").sees("X Computer (best): 1");
    terminal.keys("i").sees("Hint: 3:1").keys("\r").sees("X played 2:1");
    terminal.keys("v").sees("Turning point: move 5").sees("3:1 held");
}

#[test]
fn a_study_takes_the_engines_line_keeps_both_branches_and_starts_a_game() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "analyze h8a1i8a15j8o1");
    terminal.sees("win in 2").sees("+2").sees(" 100%").sees("move 6 of 6");
    terminal.keys("\t").sees("enter takes this row").keys("\r").sees("move 7 of 9");
    terminal.sees("loss in 1").sees("Black wins, proved");
    terminal.keys("..").sees("Black has won").keys("a5\r").sees("is over");
    terminal.keys("<").sees("move 0 of 9").keys(".h8\r").sees("h8 is taken by Black");
    terminal.keys("g7\r").sees("move 2 of 2").keys("]").sees("move 2 of 9").keys("]y");
    terminal
        .sees("White Computer (best)")
        .sees("Black to move  ·  you play against the computer (best)");
}

#[test]
fn analysis_leaves_the_game_as_it_was() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    terminal.keys("5s").sees("draw").keys("2").sees("win in 3").keys(ESC);
    terminal.sees("X to move  ·  O played 2:2");
}

#[test]
fn a_wrong_move_in_a_puzzle_is_refuted_and_a_right_one_counts() {
    let home = Home::new();
    let options = "puzzle --moves-to-win 2 --seed 1";
    let puzzle = parse(home.run(&format!("{options} --json --count 1"), "").out.trim());
    let cell = |n: usize| format!("{}:{}\r", puzzle["line"][n][0], puzzle["line"][n][1]);
    let solve = |terminal: &mut Terminal| {
        terminal.keys(cell(0)).sees("win in 1").keys("\t").sees("Hint").keys("\r").sees("Solved!");
    };
    let mut terminal = Terminal::game(&home, options);
    solve(terminal.sees("to move and win in 2"));
    terminal.keys("\r").sees("to move and win in 2");

    let mut terminal = Terminal::game(&home, options);
    terminal.sees("to move and win in 2").keys("a1\r").sees("Not that one").sees("Streak: 0");
    terminal.keys("x").sees("This is the solution").keys("-").sees("Win in 1");
}

#[test]
fn the_keys_ask_for_no_longer_puzzle_than_there_is() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "puzzle --size 3 --moves-to-win 5");
    terminal.sees("No puzzle").keys("+").sees("win in 1 to 5 moves");
}
