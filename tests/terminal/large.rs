//! Large boards: how they look, and how their cells are typed.

use vt100::Color;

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
    terminal.sees("Round 1").keys("A2\r").sees("Black played a2");
}

#[test]
fn a_column_waits_for_its_row_however_long_that_takes() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 15");
    terminal.keys("e").sees("Cell: e").sees("press enter: exit");
    // The other game is the clock: it plays a whole round, at a pace made for people.
    Terminal::game(&home, "--o computer --x computer").sees("The game has ended");
    terminal.keys("9\r").sees("Black played e9").keys("hk\r").sees("White played d8");
    terminal.keys("8\r").sees("\"8\" is not a cell").keys("e9\r").sees("e9 is taken by Black");
    terminal.keys("n\r").sees("Abandon this round?").keys("n4\r").sees("Black played n4");
}

#[test]
fn no_single_slip_exits() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 15");
    terminal
        .sees("q exit")
        .keys("e\r")
        .sees("Exit in mid-round?")
        .keys("e9\r")
        .sees("Black played e9");
    terminal.keys("q").sees("press q again").keys("a1\r").sees("White played a1").keys("qq");
    assert!(terminal.finish().success());
}

#[test]
fn rows_count_from_the_bottom_in_gomoku_notation_and_fouls_are_marked_and_named() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--preset renju --moves g8a1i8a3h7a5h9a7");
    let (top, cross) = (terminal.sees("Black to move").find("15 ")[0], terminal.find("×")[0]);
    assert_eq!((terminal.find("×").len(), cross.1 - top.1), (1, 7));
    terminal.click(cross).sees("h8 is forbidden: double three");
    terminal.keys("o15\r").sees("Black played o15");
    assert_eq!((terminal.find("⚫")[0].1, terminal.find("×").len()), (top.1, 0));
}

#[test]
fn stones_fill_square_cells_and_differ_without_colour() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 15 --moves h8i8j8k8");
    terminal.sees("┼─⚫⚪⚫⚪┼─").keys("#").sees("1  2  3  4");
    let (x, y) = terminal.find("1  2  3")[0];
    let colours = |x| (terminal.cell((x, y)).fgcolor(), terminal.cell((x, y)).bgcolor());
    assert!(colours(x).0 != colours(x + 3).0 && colours(x).1 == colours(x + 3).1);
    let script = "NO_COLOR=1 exec tictactoe --size 15 --moves h8i8j8k8";
    let mut terminal = Terminal::shell(&home, script, (80, 24));
    assert_eq!(terminal.sees("● ○ ●(○)").find("+").len(), 4);
    assert_eq!(terminal.resize(120, 36).sees("╰──╯").find("╰──╯").len(), 2);
}

#[test]
fn the_board_grows_with_the_window_and_neighbours_stay_apart() {
    let home = Home::new();
    for (window, height) in [((120, 36), 2), ((160, 50), 3), ((200, 66), 4)] {
        let script = "exec tictactoe --size 15 --moves a1o15b1o14";
        let mut terminal = Terminal::shell(&home, script, window);
        let gap = " ".repeat(2 * usize::from(height) - 1);
        let (x, y) = terminal.sees("Black to move").find(&format!("a{gap}b"))[0];
        // The last column of a1 shows wood, and does not fill its character.
        let rim = terminal.cell((x + height, y + 1 + height / 2));
        assert!(rim.fgcolor() == Color::Idx(16) && rim.contents() != "█", "{}", terminal.text());
    }
}

#[test]
fn the_moves_are_beside_the_board_where_there_is_room() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--size 15 --moves h8i8j8");
    terminal.sees("1 h8       2 i8").sees("3 j8").resize(50, 24);
    terminal
        .until("the board alone", |t| t.text().contains("⚫⚪⚫") && !t.text().contains("Moves"));
}

#[test]
fn twenty_by_twenty_fits_whole() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 20 --names Ada,Bo");
    terminal.sees("a b c").sees("s t").sees(" 1 ┌").sees("20 └").sees("Ada").sees("exit");
}

#[test]
fn set_up_stones_are_on_the_board_of_a_replay_and_of_its_analysis() {
    let home = Home::new();
    home.write("set.sgf", "(;GM[4]SZ[15]PB[Ada]PW[Bo]AB[aa][ba]AW[ca]PL[W];W[hh])");
    let mut terminal = Terminal::game(&home, "replay set.sgf --notation gomoku");
    terminal
        .sees("15 ⚫⚫⚪┬")
        .sees("Black Ada")
        .sees("White Bo")
        .sees("White to move  ·  move 0 of 1");
    terminal.keys("s").sees("Best lines").sees("15 ⚫⚫⚪").keys(ESC).sees("Replay");
}
