//! Home, its settings, and the saved games.

use std::os::unix::fs::MetadataExt;

use super::{lose, settings_file, start};
use crate::common::Home;
use crate::common::terminal::{DOWN, ESC, LEFT, RIGHT, Terminal};

#[test]
fn gomoku_against_the_computer_is_three_keys_away_and_enter_plays_it_next_time() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Play").keys([DOWN, DOWN, "\r"].concat()).sees("X Computer (level 3): 0");
    terminal.sees("5 in a row").keys("/").sees("back to round 1").keys("kkkk");
    terminal.keys([RIGHT, "\r"].concat()).sees("X Computer (level 4): 0").keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.sees("15×15, 5 in a row · Computer (level 4)").keys("\r").sees("(level 4): 0");
    start(&home, "").sees("O: 0   X: 0").sees("3 in a row");
    home.play("", "5").says("Round 1: 3x3, 3 in a row");
}

#[test]
fn the_folder_of_saved_games_is_private_even_if_the_settings_make_it() {
    let home = Home::new();
    Terminal::game(&home, "").sees("Play").keys("g").sees("to move");
    let folder = settings_file(&home).ancestors().nth(2).unwrap().metadata().unwrap();
    assert_eq!(folder.mode() & 0o777, 0o700);
}

#[test]
fn damaged_settings_give_one_warning_and_the_defaults() {
    let home = Home::new();
    Terminal::game(&home, "").sees("Play").keys("g").sees("to move");
    let (path, good) =
        (settings_file(&home), std::fs::read_to_string(settings_file(&home)).unwrap());
    let engine = good.replace("computer:3", "engine:/bin/sh");
    for damaged in
        [&good[..40], "\0\0\0", "7", &good.replace("\"size\": 3", "\"size\": 99"), &engine]
    {
        std::fs::write(&path, damaged).unwrap();
        let mut terminal = Terminal::game(&home, "");
        terminal.sees("settings are damaged").sees("3×3, 3 in a row · Two players");
        terminal.keys("\r").sees("O to move").keys("/").sees("Presets");
        assert!(!terminal.text().contains("damaged"));
    }
    std::fs::write(&path, format!("\u{feff}{}", good.replace('\n', "\r\n"))).unwrap();
    Terminal::game(&home, "").sees("15×15, 5 in a row · Computer (level 3)");
}

#[test]
fn a_custom_game_has_its_board_rule_opener_match_and_names() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Play").keys("c").sees("Board size");
    terminal.keys([DOWN, "llll", DOWN, LEFT, DOWN, RIGHT, DOWN, RIGHT, DOWN, "ll"].concat());
    terminal.keys([DOWN, "Eve", DOWN, "Bo", DOWN, "\x7fX\r"].concat()).sees("must differ");
    terminal.keys("\x7f丸").click_on("[ Play ]").sees("丸 Eve: 0   X Bo: 0");
    terminal.sees("Round 1, best of 3  ·  exactly 4 in a row").keys("\r").sees("X played 4:4");
    terminal.keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.click_on("Custom game").sees("Best of 3").sees("Eve").keys(ESC);
    terminal.click_on("Resume").sees("X played 4:4");
}

#[test]
fn the_presets_start_from_home_and_ask_their_questions() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.click_on("rum-vodka").click_on("[ vodka ]").sees("vodka to move");
    terminal.keys("/4").sees("How large").keys("6\r").sees("6 in a row").sees("O to move");
    terminal
        .keys("/3")
        .sees("X to move")
        .keys("/5")
        .sees("your name")
        .keys("Al\r")
        .sees("Hello, Al!");
    terminal.keys("/1").sees("O: 0   X: 0");
}

#[test]
fn the_preset_rounds_from_home_takes_row_and_column() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Presets").keys("3").sees("X to move").keys("2:3\r").sees("X played 2:3");
}

#[test]
fn one_key_leads_home_from_anywhere_and_leaving_a_round_asks_first() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    terminal.keys("14253").sees("O won!");
    for (keys, seen) in [("v", "Review"), ("vs", "Best lines"), ("?", "Keys"), (":", "Cell:")] {
        terminal.keys(keys).sees(seen).keys("/").sees("Presets").keys("\r").sees("O won!");
    }
    terminal.keys("\r5").sees("X played 2:2").keys(ESC).click_on("Renju").sees("Leave the round");
    terminal.click_on("Cancel").click_on("Continue").sees("X played 2:2");
    terminal.keys("/n").sees("Leave the round").keys("\r").sees("Round 1  ·  renju");
    assert_eq!(home.saved_games().len(), 1);
}

#[test]
fn games_shows_the_record_and_resumes_replays_reviews_and_deletes() {
    let home = Home::new();
    Terminal::game(&home, "").sees("Play").keys("o").sees("No saved games");
    let mut terminal = start(&home, "--x computer:10 --name Ada");
    lose(&mut terminal);
    terminal.keys("\x03").finish();

    let mut terminal = Terminal::game(&home, "");
    terminal.sees("Play").keys("o").sees("Ada vs level 10").sees("level 10 0–1–0");
    terminal.sees("Try next: level 9").keys("r").sees("move 0 of 6");
    terminal.keys("/o").sees("1 saved").keys("v").sees("Turning point: move");
    terminal.keys("/o").sees("1 saved").keys("\r").sees("you lost");
    terminal.keys("/o").sees("1 saved").keys("n").sees("(level 9): 0");
    terminal.keys("/o").sees("1 saved").keys("d").sees("for good?").keys(ESC).sees("enter resume");
    assert_eq!(home.saved_games().len(), 1);
    terminal.keys("d\r").sees("No saved games");
    assert_eq!(home.saved_games().len(), 0);
}
