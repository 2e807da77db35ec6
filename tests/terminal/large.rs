//! Large boards: how they look, and how their cells are typed.

use super::start;
use crate::common::Home;
use crate::common::terminal::{ESC, Terminal};

#[test]
fn a_letter_and_a_digit_are_a_cell_and_nothing_else() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 26");
    for (letter, n) in ('a'..='z').zip(0..) {
        let cell = format!("{letter}{}", n * 7 % 26 + 1);
        terminal
            .keys(&cell)
            .sees(&format!("Cell: {cell}"))
            .keys("\r")
            .sees(&format!("played {cell}"));
    }
    terminal.sees("Round 1").keys("A2\r").sees("O played a2");
}

#[test]
fn a_letter_alone_keeps_its_meaning_and_shows_while_it_waits() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 15");
    terminal.keys("hk\r").sees("O played g7").keys("q5\r").sees("columns go from a to o");
    terminal.keys("8\r").sees("\"8\" is not a cell").keys("g7\r").sees("g7 is taken by O");
    terminal.keys("e\x7fu").sees("O to move").keys("e").sees("Cell: e").sees("alone: exit");
    assert!(terminal.finish().success());
}

#[test]
fn rows_count_from_the_bottom_in_gomoku_notation_and_fouls_are_marked_and_named() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--preset renju --moves g8a1i8a3h7a5h9a7");
    let (top, cross) = (terminal.sees("O to move").find("15 ")[0], terminal.find("×")[0]);
    assert_eq!((terminal.find("×").len(), cross.1 - top.1), (1, 7));
    terminal.click(cross).sees("h8 is forbidden: double three");
    terminal.keys("o15\r").sees("O played o15");
    assert_eq!((terminal.find("(●)")[0].1, terminal.find("×").len()), (top.1, 0));
}

#[test]
fn stones_differ_in_colour_and_in_shape_and_show_their_numbers() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 15 --moves h8i8j8k8");
    let stones = terminal.find("●──◉──●");
    let colour = |n: u16| terminal.cell((stones[0].0 + 3 * n, stones[0].1)).fgcolor();
    assert!(colour(0) != colour(1) && colour(0) == colour(2));
    terminal.keys("#").sees(" 1  2  3  4 ");
    let script = "NO_COLOR=1 exec tictactoe --size 15 --moves h8i8j8k8";
    let mut terminal = Terminal::shell(&home, script, (80, 24));
    assert_eq!(terminal.sees("●  ○  ● (○)").find("+").len(), 4);
}

#[test]
fn twenty_by_twenty_fits_whole() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 20 --names Ada,Bo");
    terminal.sees("a  b  c").sees("s  t").sees(" 1  ┌").sees("20  └").sees("Ada").sees("exit");
}

#[test]
fn set_up_stones_are_on_the_board_of_a_replay_and_of_its_analysis() {
    let home = Home::new();
    home.write("set.sgf", "(;GM[4]SZ[15]PB[Ada]PW[Bo]AB[aa][ba]AW[ca]PL[W];W[hh])");
    let mut terminal = Terminal::game(&home, "replay set.sgf --notation gomoku");
    terminal.sees("15  ●──●──◉──┬").sees("O Ada").sees("X Bo").sees("X to move  ·  move 0 of 1");
    terminal.keys("s").sees("Best lines").sees("15  ●──●──◉").keys(ESC).sees("Replay");
}
