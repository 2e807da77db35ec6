//! Home, its settings, and the saved games.

use std::os::unix::fs::MetadataExt;

use super::{HOME, lose, settings_file, start};
use crate::common::Home;
use crate::common::terminal::{DOWN, ESC, LEFT, RIGHT, Terminal};

#[test]
fn a_child_plays_in_two_keys_and_each_level_stays_on_three_by_three() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    assert!(!terminal.sees(HOME).text().contains("vodka"));
    terminal.keys("\r\r").sees("(novice): 0").sees("3 in a row");
    terminal.keys("/t").click_on("Medium").sees("(casual): 0");
    terminal.keys("/t3").sees("(best): 0").keys("1").sees("X played 2:2").keys("\x03").finish();
    Terminal::game(&home, "").sees("Go on").keys("t\r").sees("(best): 0");
}

#[test]
fn one_key_picks_the_colour_and_the_game_and_level_are_remembered() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees(HOME).keys("gb").sees("White Computer (level 3): 0").sees("Black to move");
    terminal.keys(["/g", RIGHT, "k", LEFT].concat()).sees("Renju: ").sees("(level 2)");
    terminal
        .keys("w")
        .sees("renju")
        .sees("White to move  ·  Black played")
        .keys("/")
        .sees("back to round 1");
    // The computer's first stone is no round of the person's to leave.
    terminal.keys("gb").sees("Black to move").keys("\x03").finish();

    Terminal::game(&home, "").sees(HOME).keys("gb").sees("renju").sees("(level 2): 0");
    start(&home, "").sees("O: 0   X: 0").sees("3 in a row");
    home.play("", "5").says("Round 1: 3x3, 3 in a row");
}

#[test]
fn renju_puzzles_and_analysis_are_there_on_a_fresh_start() {
    let home = Home::new();
    Terminal::game(&home, "").sees(HOME).keys("zn").sees("Puzzle ·").sees("15×15, renju");
    Terminal::game(&home, "").sees(HOME).keys("on").sees("Best lines").sees("15×15, renju");
}

#[test]
fn the_settings_of_release_1_1_open_whole() {
    let home = Home::new();
    std::fs::create_dir_all(settings_file(&home).parent().unwrap()).unwrap();
    std::fs::write(settings_file(&home), include_str!("../release/stored/home.json")).unwrap();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees(HOME).keys("m").sees("15×15, renju · Computer (level 5)");
    terminal.keys("c").sees("4×4").sees("Eve").keys(ESC).sees("More games");
    terminal.keys("/g").sees("Renju: ").sees("(level 5)").keys(LEFT).sees("(level 4)");
    terminal.keys("/t\r").sees("O Eve: 0   X Computer (best): 0");
}

#[test]
fn the_folder_of_saved_games_is_private_even_if_the_settings_make_it() {
    let home = Home::new();
    Terminal::game(&home, "").sees(HOME).keys("gb").sees("to move");
    let folder = settings_file(&home).ancestors().nth(2).unwrap().metadata().unwrap();
    assert_eq!(folder.mode() & 0o777, 0o700);
}

#[test]
fn damaged_settings_give_one_warning_and_the_defaults() {
    let home = Home::new();
    Terminal::game(&home, "").sees(HOME).keys("gb").sees("to move");
    let (path, good) =
        (settings_file(&home), std::fs::read_to_string(settings_file(&home)).unwrap());
    let engine = good.replace("computer:3", "engine:/bin/sh");
    for damaged in
        [&good[..40], "\0\0\0", "7", &good.replace("\"size\": 3", "\"size\": 99"), &engine]
    {
        std::fs::write(&path, damaged).unwrap();
        let mut terminal = Terminal::game(&home, "");
        terminal.sees("settings are damaged").keys("m").sees("3×3, 3 in a row · Two players");
        terminal.keys("a").sees("O to move").keys("/").sees(HOME);
        assert!(!terminal.text().contains("damaged"));
    }
    std::fs::write(&path, format!("\u{feff}{}", good.replace('\n', "\r\n"))).unwrap();
    Terminal::game(&home, "").keys("m").sees("15×15, 5 in a row · Computer (level 3)");
}

#[test]
fn a_custom_game_has_its_board_rule_opener_match_and_names() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees(HOME).keys("mc").sees("Board size");
    terminal.keys([DOWN, "llll", DOWN, LEFT, DOWN, RIGHT, DOWN, RIGHT, DOWN, "ll"].concat());
    terminal.keys([DOWN, DOWN].concat());
    terminal.keys([DOWN, "Eve", DOWN, "Bo", DOWN, "\x7fX\r"].concat()).sees("must differ");
    terminal.keys("\x7f丸").click_on("[ Play ]").sees("丸 Eve: 0   X Bo: 0");
    terminal.sees("Round 1, best of 3  ·  exactly 4 in a row").keys("\r").sees("X played 4:4");
    terminal.keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.click_on("More games").click_on("Custom game").sees("Best of 3").sees("Eve").keys("/");
    terminal.click_on("Go on").sees("X played 4:4");
}

#[test]
fn the_presets_start_from_home_and_ask_their_questions() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.keys("m").click_on("Rum or vodka").click_on("[ vodka ]").sees("vodka to move");
    terminal.keys("/m4").sees("How large").keys("6\r").sees("6 in a row").sees("O to move");
    terminal
        .keys("/m3")
        .sees("X to move")
        .keys("/m5")
        .sees("your name")
        .keys("Al\r")
        .sees("Hello, Al!")
        .sees("[ Hard ]");
    terminal.keys("/m1").sees("O: 0   X: 0");
}

#[test]
fn the_preset_rounds_from_home_takes_row_and_column() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees(HOME).keys("m3").sees("X to move").keys("2:3\r").sees("X played 2:3");
}

#[test]
fn one_key_leads_home_from_anywhere_and_leaving_a_round_asks_first() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    terminal.keys("14253").sees("O won!");
    for (keys, seen) in [("?", "Keys"), (":", "Cell:")] {
        terminal.keys(keys).sees(seen).keys("/").sees(HOME).keys("\r").sees("O won!");
    }
    for (keys, seen) in [("v", "Review"), ("s", "Best lines")] {
        terminal.keys(keys).sees(seen).keys("/").sees("back to the study").keys("\r").sees(seen);
        terminal.keys(ESC).sees("O won!");
    }
    terminal.keys("\r5").sees("X played 2:2").keys(ESC).click_on("Five in a row");
    terminal
        .click_on("Play Black")
        .sees("Leave the round")
        .click_on("Cancel")
        .keys("/")
        .click_on("Go on")
        .sees("X played 2:2");
    terminal.keys("/glb").sees("Leave the round").keys("\r").sees("Round 1  ·  renju");
    assert_eq!(home.saved_games().len(), 1);
}

#[test]
fn games_resumes_replays_reviews_and_deletes() {
    let home = Home::new();
    Terminal::game(&home, "").sees(HOME).keys("oo").sees("No saved games");
    let mut terminal = start(&home, "--x computer:10 --name Ada");
    lose(&mut terminal);
    terminal.keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.sees(HOME).keys("oo").sees("Ada vs level 10").keys("r").sees("move 0 of 6");
    terminal.keys("/oo").sees("1 saved").keys("v").sees("Turning point: move");
    terminal.keys("/oo").sees("1 saved").keys("\r").sees("you lost");
    terminal.keys("/oy").sees("level 10: 0 won, 1 lost").keys("/wt").sees("O to move");
    terminal.keys("/oo").sees("1 saved").keys("d").sees("for good?").keys(ESC).sees("enter resume");
    assert_eq!(home.saved_games().len(), 1);
    terminal.keys("d\r").sees("No saved games");
    assert_eq!(home.saved_games().len(), 0);
}

#[test]
fn your_games_leads_to_a_study_of_this_game_and_to_the_games_of_a_file() {
    let home = Home::new();
    home.write("two.txt", "h8 i9 j7\nh8 h9 g7 f6\n");
    let mut terminal = start(&home, "");
    terminal.keys("5").sees("O played 2:2").keys("/os").sees("Best lines").keys(ESC);
    terminal.sees("enter place").keys("/oftwo.txt\r").sees("Leave the round").keys("\r");
    terminal.sees("Choose a game").keys(ESC).sees("Open a file").keys("ftwo.txt\r\r");
    terminal.sees("Choose a game").keys("j\r\r").sees("move 0 of 4");
}

#[test]
fn go_on_opens_a_study_if_that_was_changed_last_and_passes_over_a_damaged_one() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--preset gomoku");
    terminal.sees("to move").keys("h8\r").sees("White to move").keys("\x03").finish();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees(HOME).keys("on").sees("Study").keys("h8\rh9\r,i9\r").sees("2 i9");
    terminal.keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Go on").keys("r").sees("move 2 of 2").keys("\x19").sees("copied: h8 i9");
    terminal.keys("/oo").sees("Player 1 vs Player 2").keys("\x03").finish();

    home.write("tictactoe/zz.sgf", "(;B[hh");
    Terminal::game(&home, "").sees("Go on").keys("r").sees("White to move").sees("zz.sgf");
}
