//! Opening rules and the clock.

use super::start;
use crate::common::Home;
use crate::common::terminal::{ESC, RIGHT, Terminal};

/// How many characters have the colour of the square that an opening allows.
fn shaded(terminal: &Terminal) -> usize {
    let all = (0..80).flat_map(|x| (0..24).map(move |y| (x, y)));
    all.filter(|&at| terminal.cell(at).bgcolor() == vt100::Color::Idx(223)).count()
}

#[test]
fn each_step_of_an_opening_says_who_acts_and_what_is_asked() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--preset renju --opening soosyrv-8 --names Ada,Bo");
    terminal.sees("Ada: place stone 1 (black) on the centre").keys("\r").sees("central 3×3");
    // Each cell is two characters wide, and the cursor covers the centre.
    terminal.until("the shaded square", |it| shaded(it) == 16);
    terminal.keys("h9\rj10\r").sees("Bo: take Black, or take White").click_on("1  take Black");
    terminal.sees("Bo takes Black: Bo is Black").keys("g9\r").sees("2  2 fifth moves").keys("2");
    terminal.sees("Bo: take Black").keys("1").sees("offer fifth move 1 of 2").keys("a1\r");
    terminal.sees("2 of 2").keys("a2\r").sees("Ada: pick the offer");
    terminal.until("the numbered offers", |it| {
        it.text().contains(" 1 1 ") && it.text().contains(" 2 2 ")
    });
    terminal.keys("a2\r").sees("White to move").sees("5 a2");
    terminal.keys("u").sees("Ada: pick the offer").keys("1\r").sees("White to move").sees("5 a1");
}

#[test]
fn the_clock_ticks_in_tenths_until_the_flag_falls() {
    let home = Home::new();
    let mut terminal = start(&home, "--clock 0.05 --names Ada,Bo");
    terminal.sees("0:03.0").keys("5").sees("Bo ran out of time").sees("0:00.0");
    // Every frame counts, since a slow machine may not look at the screen in time.
    let mut emulator = vt100::Parser::default();
    let is_ticking = |frame| {
        emulator.process(frame);
        ["0:02.", "0:01."].iter().any(|it| emulator.screen().contents().contains(it))
    };
    assert!(terminal.raw.split_inclusive(|&byte| byte == b'm').any(is_ticking));
}

#[test]
fn home_starts_a_tournament_game_and_can_change_its_clock() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Five in a row").keys(["g", RIGHT, RIGHT, RIGHT].concat());
    terminal.sees("Tournament renju").sees("Taraguchi-10").sees("10 min + 5 s");
    terminal.keys(["jjjj", RIGHT].concat()).sees("30 min + 10 s").keys("b");
    terminal.sees("place stone 1").sees("30:00");
}

#[test]
fn a_custom_game_has_an_opening_rule_that_fits_its_board_and_a_clock() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.keys("mcjjjh").sees("15×15").keys("jjjh").sees("Taraguchi-10");
    terminal
        .keys("kkkkkh")
        .sees("14×14")
        .until("no opening", |it| !it.text().contains("Taraguchi"));
    terminal.keys("jjjjjljll").sees("Swap2").sees("3 min + 2 s").keys("\r");
    terminal.sees("place stone 1").sees("3:00").keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.keys("mc").sees("Swap2").sees("3 min + 2 s").keys(ESC).sees("More games");
    terminal.keys("/wt").sees("3 in a row").sees("O to move");
}
