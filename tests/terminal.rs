//! The full-screen view: what it shows and how it is played, on a pseudo-terminal.

mod coach;
mod guests;
mod home;
mod input;
mod large;
mod library;
mod tournament;

use std::path::PathBuf;

use insta::assert_snapshot;
use vt100::Color;

use crate::common::Home;
use crate::common::terminal::{DOWN, ESC, LEFT, RIGHT, Terminal, UP};

/// Only Home's first menu shows this.
const HOME: &str = "With a friend";

const BLUE: Color = Color::Idx(26);
const PURPLE: Color = Color::Idx(91);
const ORANGE: Color = Color::Idx(208);

fn start(home: &Home, args: &str) -> Terminal {
    let mut terminal = Terminal::game(home, &format!("--first o {args}"));
    terminal.sees(" to move");
    terminal
}

fn settings_file(home: &Home) -> PathBuf {
    home.path("tictactoe/settings/home.json")
}

/// The backgrounds of the message, the board's frame and the board.
fn backgrounds(terminal: &Terminal) -> [Color; 3] {
    let (x, y) = terminal.find("╭")[0];
    [terminal.find("Press enter")[0], (x - 1, y), (x, y)]
        .map(|place| terminal.cell(place).bgcolor())
}

#[test]
fn the_main_screens() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "");
    assert_snapshot!("home", terminal.sees(HOME).text());
    assert_snapshot!("custom", terminal.keys("mc").sees("Board size").text());
    assert_snapshot!("playing", terminal.keys("\r51h").sees("O to move  ·  X played 1:1").text());
    assert_snapshot!("help", terminal.keys("?").sees("Keys").text());
    assert_snapshot!("won", terminal.keys("\r347").sees("O won!").text());
    assert_snapshot!("stats", terminal.keys("p").sees("O wins: 1").text());
    let mut terminal = start(&home, "--size 19 --name Ada");
    assert_snapshot!("gomoku", terminal.keys("\rh\rk\r").sees("Black played i9").text());
    assert_snapshot!("events", terminal.keys("b\r\x0c").sees("4 mark_placed").text());
}

#[test]
fn a_click_on_each_cell_places_there() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    for number in 1..=9 {
        let on_board = |&(x, y): &(u16, u16)| x > 24 && (3..22).contains(&y);
        let place = terminal.find(&number.to_string()).into_iter().find(on_board).unwrap();
        terminal.click(place).sees(&format!(
            "O played {}:{}",
            (number + 2) / 3,
            (number - 1) % 3 + 1
        ));
        terminal.keys("u").until("the undo", |terminal| !terminal.text().contains("played"));
    }
}

#[test]
fn mouse_arrows_letters_digits_and_typed_cells_work_together() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 12");
    let corner = terminal.find("┌")[0];
    terminal.click(corner).sees("Black played a1");
    terminal.keys([DOWN, RIGHT, " "].concat()).sees("White played b2");
    terminal.keys("jjlkL\r").sees("Black played d3");
    terminal.keys(":e5\r").sees("White played e5");
    terminal.keys("12:11\r").sees("Black played k12");
    terminal.keys([UP, LEFT, "\x1bOA\r"].concat()).sees("White played j10");
    terminal.keys("\r").sees("j10 is taken by White");
    terminal.keys(":13:1\r").sees("rows go from 1 to 12");
    terminal.keys("uur").sees("Black played k12");
    terminal
        .keys("n")
        .sees("press n again")
        .keys("n")
        .until("an empty board", |it| !it.text().contains("played"));
}

#[test]
fn a_win_is_blue_a_draw_purple_and_the_next_round_plain() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    assert_eq!(backgrounds(terminal.keys("14253").sees("O won!")), [BLUE, BLUE, Color::Default]);
    terminal.keys("9").sees("the round is over").click_on("Press enter").sees("X to move");
    assert!(
        !terminal.text().contains("won") && terminal.text().starts_with(" O: 1   X: 0   Draws: 0")
    );
    assert_eq!(terminal.cell(terminal.find("┼")[0]).bgcolor(), Color::Default);
    assert_eq!(
        backgrounds(terminal.keys("123546879").sees("draw")),
        [PURPLE, PURPLE, Color::Default]
    );
}

/// Loses a round on 3×3 by taking the first free cell each time.
fn lose(terminal: &mut Terminal) {
    terminal
        .keys("1")
        .sees("X played 2:2")
        .keys("2")
        .sees("X played 1:3")
        .keys("4")
        .sees("you lost");
}

#[test]
fn a_loss_is_orange_and_names_the_winner() {
    let home = Home::new();
    let mut terminal = start(&home, "--x computer");
    lose(&mut terminal);
    assert_eq!(backgrounds(terminal.sees("Computer won")), [ORANGE, ORANGE, Color::Default]);
}

#[test]
fn preset_levels_asks_greets_and_has_its_buttons() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--preset levels");
    terminal.sees("What is your name?").keys("Pete\x7f\x7f\r").sees("Hello, Pe!");
    terminal.click_on("Hard").sees("Computer (best)").sees("3 in a row");
    assert!(terminal.cell(terminal.find("Hard")[0]).inverse() && terminal.find("┬").len() == 4);
    terminal.keys("a\r").sees("Computer (casual)");
    assert!(
        terminal.cell(terminal.find("Easy")[0]).inverse()
            && terminal.text().starts_with(" O Pe: 0   X Computer (casual): 0")
    );
}

#[test]
fn the_marks_keep_their_colours_when_the_round_is_over() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home, "exec tictactoe --size 3", (40, 12));
    let colour = |terminal: &Terminal| {
        let (x, y) = terminal.find("│ X")[0];
        terminal.cell((x + 2, y)).fgcolor()
    };
    let before = colour(terminal.keys("1425").sees("X played 2:2"));
    assert_eq!(colour(terminal.keys("3").sees("O won!")), before);
}

#[test]
fn easy_and_hard_belong_to_the_preset_levels_and_ask_before_they_abandon_a_round() {
    let home = Home::new();
    let mut terminal = start(&home, "--preset levels --name Al --x computer");
    terminal.keys("1").sees("X played 2:2").click_on("Hard").sees("Abandon this round?").keys(ESC);
    terminal.sees("enter place").sees("Round 1").click_on("Hard").click_on("[ Abandon ]");
    terminal.sees("q exit").click_on("Easy").sees("(casual)").keys("/t3");
    assert!(!terminal.sees("(best)").keys("d1").sees("X played 2:2").text().contains("Hard"));

    let mut terminal = start(&home, "--x computer");
    assert!(!terminal.keys("d1").sees("X played 2:2").sees("Round 1").text().contains("Hard"));
}

#[test]
fn the_help_lists_only_what_works() {
    let home = Home::new();
    let words = ["place at once", "b2 enter", "n+enter", "Hard", "seat", "links", "undo"];
    for (args, listed) in [
        ("--x computer", &["place at once", "undo"][..]),
        ("--preset levels --name Al", &["place at once", "Hard", "undo"]),
        ("--preset gomoku", &["b2 enter", "n+enter", "undo"]),
        ("--x remote --share game.sock", &["place at once", "seat", "links", "undo"]),
    ] {
        let help = start(&home, args).keys("?").sees("Keys: Playing").text();
        let found: Vec<_> = words.into_iter().filter(|word| help.contains(word)).collect();
        assert_eq!(found, listed, "{help}");
    }
}

#[test]
fn the_greeting_goes_at_the_first_move() {
    let home = Home::new();
    let mut terminal = start(&home, "--name Ada");
    assert!(!terminal.sees("Hello, Ada!").keys("5").sees("O played").text().contains("Hello"));
}

#[test]
fn the_help_scrolls_in_a_small_window() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home, "exec tictactoe --size 3", (24, 8));
    terminal.sees("exit").keys("?").sees("cursor").keys(DOWN.repeat(40)).sees("ctrl-c exit");
}

#[test]
fn the_other_questions() {
    let home = Home::new();
    let mut terminal =
        Terminal::game(&home, "--preset parametric --tokens rum,vodka --choose-token");
    terminal.sees("How large").keys("99\r").sees("from 3 to 26").keys("4\r");
    terminal.click_on("[ vodka ]").sees("vodka to move").sees("4 in a row");
}

#[test]
fn keys_stay_live_while_the_computer_thinks() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 15 --x computer --think 600000");
    terminal
        .keys("\r")
        .sees("White is thinking")
        .keys("p")
        .sees("Draws: 0")
        .keys("\rh\r")
        .sees("it is White's turn");
    terminal.keys("u").sees("Black to move").keys("\r").sees("White is thinking").keys("qq");
    assert!(terminal.finish().success());
}

#[test]
fn a_match_ends_by_naming_its_winner_who_did_not_win_the_last_round() {
    let home = Home::new();
    let mut terminal = start(&home, "--rounds 3 --names Ada,Bo --next-round same");
    terminal.keys("14253").sees("Ada won!").keys("\r14253\r").sees("Round 3");
    terminal.keys("x").sees("Give this round to Bo?").keys("x").sees("Ada resigned. Bo won!");
    assert_snapshot!("match", terminal.sees("Ada won the match").text());
    terminal.click_on("Rematch").sees("O Ada: 0   X Bo: 0").sees("Round 1 of 3").keys("e");
    assert!(terminal.finish().success());
}

#[test]
fn no_color_loses_nothing() {
    let home = Home::new();
    let mut terminal =
        Terminal::shell(&home, "NO_COLOR=1 exec tictactoe --size 8 --win 2", (80, 16));
    terminal.keys("\rh\rkl\r").sees("O won!");
    let is_inverse = |text| {
        terminal
            .find(text)
            .into_iter()
            .map(|place| terminal.cell(place).inverse())
            .collect::<Vec<_>>()
    };
    assert_eq!((is_inverse("(O)"), is_inverse(" X  O")), (vec![true], vec![false]));
    assert!(terminal.cell(terminal.find("O  ·")[0]).inverse());
    assert!(!String::from_utf8_lossy(&terminal.raw).contains(";5;"));
}

#[test]
fn without_utf_8_every_byte_is_ascii() {
    for script in ["LC_ALL=C exec tictactoe", "exec tictactoe --ascii"] {
        let home = Home::new();
        let mut terminal = Terminal::shell(&home, script, (80, 24));
        terminal
            .sees(HOME)
            .keys("wt14b\x0c")
            .sees("Events")
            .keys("?")
            .sees("Keys")
            .keys("\r253v")
            .sees("accuracy");
        assert!(terminal.keys("e").finish().success() && terminal.raw.is_ascii());
    }
}

#[test]
fn a_console_gets_only_what_it_has_and_the_prompt_comes_back_below_the_board() {
    for (term, glyphs, colours) in [("linux", "─│┌┐└┘├┤┬┴┼·█", true), ("vt100", "", false)]
    {
        let home = Home::new();
        let mut terminal =
            Terminal::shell(&home, &format!("TERM={term} tictactoe; printf 'prompt$ '"), (80, 24));
        terminal.sees(HOME).keys("wt14253v").sees("Turning point").keys("s").sees("Best lines");
        terminal.keys("/gb").sees("5 in a row").keys("?").sees("Keys").keys("\r\x03").finish();
        let bytes = String::from_utf8(terminal.raw.clone()).unwrap();
        assert_eq!(bytes.chars().find(|&c| !c.is_ascii() && !glyphs.contains(c)), None);
        assert!(!bytes.contains("8;5;") && !bytes.contains("?1049"));
        assert_eq!(bytes.contains(";31m"), colours);
        assert!(terminal.text().ends_with("exit\nprompt$\n"), "{}", terminal.text());
    }
}

#[test]
fn the_keypads_enter_places_and_alt_e_is_not_e() {
    let home = Home::new();
    start(&home, "").keys("\x1be\x1bq\x1bOM").sees("O played 2:2");
}

#[test]
fn wide_tokens_keep_the_grid_straight() {
    for tokens in ["vodka,🥃", "丸,x"] {
        let home = Home::new();
        let mut terminal =
            Terminal::game(&home, &format!("--size 5 --tokens {tokens} --name 丸山"));
        terminal
            .keys("1:1\r1:2\r2:1\r2:2\rjjj")
            .until("the cursor", |terminal| terminal.text().contains('┺'));
        let walls = terminal.find("│");
        let row =
            |y| walls.iter().filter(|wall| wall.1 == y).map(|wall| wall.0).collect::<Vec<_>>();
        assert!(
            (0..5).all(|n| [vec![], row(walls[0].1)].contains(&row(walls[0].1 + n)))
                && row(walls[0].1).len() == 6
        );
    }
}

#[test]
fn a_resize_never_loses_the_game() {
    let home = Home::new();
    let mut terminal = start(&home, "");
    terminal.keys("5").sees("O played 2:2");
    let before = terminal.resize(20, 5).sees("Window too small").raw.len();
    // A key does nothing while its effect cannot be seen. Ctrl-L shows that it has been read.
    terminal.keys("1\x0c").until("a repaint", |terminal| terminal.raw.len() > before);
    terminal.resize(1, 1).sees("W");
    terminal.resize(480, 154).sees("X to move  ·  O played 2:2");
    assert!(terminal.find("█").len() > 500);
    terminal.resize(24, 8).sees("(O)").keys("9").sees("(X)");
}

#[test]
fn every_screen_is_drawn_at_every_size() {
    for (args, keys) in [
        ("", ""),
        ("", "g"),
        ("", "mckkkname"),
        ("", "oo"),
        ("", "zg"),
        ("--size 9 --moves e5e6", "#"),
        ("analyze h8i9", "\t"),
        ("--rounds 1", "14253"),
        ("--size 3", "14253v"),
        ("--size 3", "5n"),
        ("--choose-token", "x"),
        ("--size 26 --win 1 --tokens 丸丸丸丸丸丸,x", "b\r\rv\r?"),
    ] {
        let home = Home::new();
        let mut terminal = Terminal::game(&home, args);
        terminal.sees("exit").keys(keys);
        for (width, height) in [(24, 8), (25, 40), (200, 8), (37, 9), (2, 50), (61, 13), (60, 8)] {
            let before = terminal.resize(width, height).raw.len();
            terminal.until("a frame", |terminal| {
                terminal.raw.len() > before && !terminal.text().trim().is_empty()
            });
        }
        assert!(terminal.keys("\x03").finish().success());
    }
}

#[test]
fn a_board_that_cannot_fit_scrolls_with_the_cursor() {
    let home = Home::new();
    let mut terminal = Terminal::shell(&home, "exec tictactoe --size 26", (40, 12));
    terminal
        .sees("↑")
        .keys("j".repeat(20) + &"l".repeat(20) + "\r")
        .sees("Black played z26")
        .sees("⚫");
    terminal.keys("k".repeat(30) + &"h".repeat(30) + "\r").sees("White played a1").sees(" 1 ⚪");
    assert!(!terminal.text().contains("\n26"));
}

#[test]
fn a_key_repaints_only_what_changed() {
    let home = Home::new();
    let mut terminal = start(&home, "--size 19");
    let before = terminal.sees(" exit").raw.len();
    terminal.keys("000l").until("the cursor", |terminal| terminal.raw.len() > before);
    assert!(terminal.raw.len() - before < 250, "{} bytes", terminal.raw.len() - before);
}

#[test]
fn not_saved_shows_for_as_long_as_saving_fails() {
    let home = Home::new();
    let blocker = home.write("tictactoe", "a file where the folder of saved games belongs");
    let mut terminal = start(&home, "");
    let has_sign =
        |terminal: &Terminal| terminal.text().lines().next().unwrap().ends_with("not saved");
    terminal.keys("5").until("the sign", has_sign).keys("1").sees("X played 1:1");
    assert!(has_sign(&terminal));
    std::fs::remove_file(blocker).unwrap();
    terminal.keys("9").until("no sign", |terminal| !has_sign(terminal));
}

#[test]
fn the_log_leaves_the_screen_clean() {
    let home = Home::new();
    let mut terminal =
        Terminal::shell(&home, "RUST_LOG=trace exec tictactoe --x computer", (200, 24));
    terminal.sees("O to move").keys("1").sees("X played").keys("e").finish();
    assert!(!String::from_utf8_lossy(&terminal.raw).contains("seq="));
    let path = terminal.text().trim().strip_prefix("The log is in ").unwrap().to_owned();
    assert!(home.read(&path).contains("event=mark_placed mark=O row=1 column=1"));
}

#[test]
fn a_replay_steps_jumps_plays_itself_and_can_be_retried() {
    let home = Home::new();
    home.play("--record game", "1 2 5 3 9 _ 5");
    let mut terminal = Terminal::game(&home, "replay game");
    terminal
        .sees("move 0 of 5")
        .keys([RIGHT, RIGHT, LEFT].concat())
        .sees("move 1 of 5")
        .sees("O played 1:1 in 0.");
    terminal.keys(":4\r").sees("move 4 of 5").keys(" ").sees("O won!");
    terminal
        .keys("]")
        .sees("Round 2")
        .keys("]")
        .sees("the last game")
        .keys("[")
        .sees("move 0 of 5");
    terminal
        .keys("v")
        .sees("accuracy")
        .keys("m")
        .sees("move 2, X at 1:2, turned a draw into a loss; 2:2 held");
    terminal.keys("\r").sees("Practice").sees("O played 1:1").keys("5").sees("X played 2:2");
}
