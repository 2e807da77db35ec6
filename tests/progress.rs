//! The rating, and puzzles that are rated, come from a file, or come back from one's own games.

use std::fs;
use std::time::Duration;

use serde_json::{Value, json};
use tictactoe::engine::{Budget, Computer};
use tictactoe::progress::{Progress, level_rating};
use tictactoe::{Mark, Model, NumberedLevel, Player, Rules, Setup};

use crate::common::party::{Party, command};
use crate::common::terminal::Terminal;
use crate::common::{Home, parse};

const ATTEMPTS: &str = "tictactoe/progress/attempts.jsonl";
/// O could win at 1:3 with its third move, plays 3:3, and loses to 2:3.
const MISSED_WIN: &str = "1 4 2 5 9 6";
/// Wins in one, in two and not at all.
const PROBLEMS: &str = "(;AB[aa][ba][ca][da]AW[ac][cc][ec][gc])\
    (;AB[hh][ih][jh]AW[aa][ca][ea])(;SZ[3]WINLENGTH[3]AB[bb]AW[aa])";

fn saved(games: &[(&str, &str)]) -> Home {
    let home = Home::new();
    fs::create_dir(home.path("tictactoe")).unwrap();
    for (number, (args, typed)) in games.iter().enumerate() {
        home.play(&format!("{args} --record tictactoe/{number}.jsonl"), typed).says("");
    }
    home
}

fn progress(home: &Home) -> Value {
    parse(&home.run("progress --json", "").says("").out)
}

/// Makes every attempt that many days older.
fn let_pass(home: &Home, days: u64) {
    let older = |line: &str| {
        let mut attempt = parse(line);
        attempt["at"] = (attempt["at"].as_u64().unwrap() - days * 24 * 60 * 60).into();
        format!("{attempt}\n")
    };
    home.write(ATTEMPTS, home.read(ATTEMPTS).lines().map(older).collect::<String>());
}

#[test]
fn only_whole_rounds_against_one_level_count_and_only_unaided_ones_are_rated() {
    let against = "--preset renju --x computer:4";
    let home = saved(&[
        (against, "h8 resign _ resign"),
        (against, "h8 hint resign"),
        (against, "h8 undo h8 resign"),
        (against, "h8 threats resign"),
        (against, "h8 analyze resign"),
        ("--preset renju --x computer:4 --moves h8i9", "j7 resign"),
        (against, "h8"),
        ("--preset renju", "h8 resign"),
        ("--o computer:1 --x computer:2", ""),
    ]);
    let found = progress(&home);
    let level = json!({"board_size": 15, "win_length": 5, "rule": "renju", "opponent": "computer:4",
        "won": 0, "lost": 6, "drawn": 0});
    assert_eq!(found["levels"], json!([level]));
    assert_eq!((&found["ratings"][0]["rounds"], &found["ratings"][1]), (&json!(2), &Value::Null));
    home.run("progress", "").says("15×15, renju: ").says("level 4: 0 won, 6 lost");
}

#[test]
fn a_rating_stops_at_zero() {
    let home = saved(&[(
        "--preset renju --x computer:novice --next-round same",
        &"h8 resign _ ".repeat(9),
    )]);
    assert_eq!(progress(&home)["ratings"][0]["rating"], 0);
}

#[test]
fn with_no_games_it_says_how_to_begin_and_writes_nothing() {
    let home = Home::new();
    home.run("progress", "").says("No rating yet");
    let puzzles = json!({"rating": 1200, "solved": 0, "failed": 0, "due": 0});
    assert_eq!(progress(&home), json!({"ratings": [], "levels": [], "puzzles": puzzles}));
    assert!(!home.path("tictactoe").exists());
}

#[test]
fn rounds_of_earlier_releases_are_not_rated_and_a_damaged_file_hides_nothing() {
    let home = saved(&[("--x computer:1", "5 resign")]);
    let new = progress(&home);
    home.write("tictactoe/one.jsonl", include_str!("data/version-1.jsonl"));
    home.write("tictactoe/two.jsonl", include_str!("release/stored/games.jsonl"));
    home.write("tictactoe/bad.jsonl", "{\"seq\":\n\n{}\n");
    let run = home.run("progress --json", "");
    assert!(run.err.contains("bad.jsonl"), "{run:?}");
    assert_eq!(parse(&run.out)["ratings"], new["ratings"]);
}

#[test]
fn the_screen_says_when_help_stops_the_rating_and_a_rated_round_ends_with_the_change() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--x computer:1");
    terminal.sees("Rated").keys("5").sees("X played").keys("x").sees("Resign").keys("\r");
    terminal.sees("Rating ").sees("(-").keys("\r").sees("Round 2").keys("t");
    terminal.sees("Not rated: threats").keys("/oy").sees("after 1 round").sees("0 won, 1 lost");
    terminal.sees("An even game: Computer (level 1)").keys("n").sees("Round 1");
}

#[test]
fn a_simulated_player_gets_the_rating_of_its_level() {
    const SEEDS: u64 = 8;
    let (rules, level) = (Rules::new(15, 5).unwrap(), NumberedLevel::new(4).unwrap());
    let rating = |seed: u64| {
        let mut rounds = Vec::new();
        for round in 0..30 {
            let (opponent, first) = Progress::of(&rounds).even_game(rules);
            let Player::Numbered(theirs) = opponent else { panic!("{opponent} has no number") };
            let seed = 100 * seed + 2 * round;
            let mut players = [Computer::ladder(level, seed), Computer::ladder(theirs, seed + 1)];
            let mut model =
                Model::new(Setup::new(rules).with_player(Mark::X, opponent).with_first(first));
            while model.game().outcome().is_none() {
                let player = &mut players[model.to_move() as usize];
                let cell =
                    player.choose(&model, &Budget::new(Duration::MAX).with_nodes(25_000)).unwrap();
                model.set(cell.i(), cell.j()).unwrap();
            }
            rounds.extend(model.game().finished_round());
        }
        Progress::of(&rounds).ratings[0].rating
    };
    let mean = (0..SEEDS).map(rating).sum::<i32>() / SEEDS as i32;
    let known = level_rating(&Player::Numbered(level), rules).unwrap();
    assert!(mean.abs_diff(known.into()) <= 100, "{mean} against {known}");
}

#[test]
fn a_missed_win_comes_back_as_a_puzzle_until_it_is_learnt() {
    let home = saved(&[("", MISSED_WIN)]);
    let puzzles = |home: &Home| home.run("puzzle --mistakes --json --count 9", "").events();
    let missed = json!([[1, 1], [2, 1], [1, 2], [2, 2]]);
    let is_due = |home: &Home| puzzles(home).iter().any(|puzzle| puzzle["moves"] == missed);
    assert!(is_due(&home));
    assert_eq!(progress(&home)["puzzles"]["due"], puzzles(&home).len());

    // The others are solved, so that this one alone is left.
    let mut terminal = Terminal::game(&home, "puzzle --mistakes");
    for (number, puzzle) in (1..).zip(puzzles(&home)) {
        terminal.sees(&format!("Puzzle {number} of")).sees("to move and");
        terminal.keys(if puzzle["moves"] == missed { "9" } else { "x" });
        terminal
            .sees(if puzzle["moves"] == missed { "Not that one" } else { "This is the solution" })
            .keys("]");
    }
    terminal
        .sees("No puzzle from your games is due")
        .sees("There are no more")
        .keys("\x03")
        .finish();
    let own: String = home.read(ATTEMPTS).lines().map(|it| format!("{it}\n")).collect();
    assert_eq!(own.lines().count(), progress(&home)["puzzles"]["failed"]);

    for days in [1, 3, 7] {
        let_pass(&home, days - 1);
        assert!(!is_due(&home));
        let_pass(&home, 1);
        let place = puzzles(&home).iter().position(|it| it["moves"] == missed).unwrap() + 1;
        let mut terminal = Terminal::game(&home, "puzzle --mistakes");
        for number in 1..place {
            terminal.sees(&format!("Puzzle {number} of")).sees("to move and").keys("]");
        }
        terminal.sees(&format!("Puzzle {place} of")).sees("O to move and win");
        terminal.keys("3").sees("Solved").keys("\x03").finish();
    }
    let_pass(&home, 365);
    assert!(!is_due(&home));
}

#[test]
fn with_nothing_due_no_next_puzzle_is_promised() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "puzzle --mistakes");
    terminal.sees("No puzzle from your").sees("/ leads Home");
    assert!(!terminal.text().contains("next puzzle"), "{}", terminal.text());
    assert!(terminal.keys("q").finish().success());
}

#[test]
fn each_puzzle_that_is_due_can_be_set_though_the_game_was_lost_in_the_long_run() {
    let home = saved(&[("--preset gomoku", "h8 g8 a1 h7 a15 f9 o1 e10 o15 d11")]);
    let puzzles = home.run("puzzle --mistakes --json --count 9", "").events();
    assert!(!puzzles.is_empty());
    assert_eq!(progress(&home)["puzzles"]["due"], puzzles.len());
}

#[test]
fn a_collection_keeps_its_place_and_says_what_it_cannot_prove() {
    let home = Home::new();
    home.write("problems.sgf", PROBLEMS);
    let mut terminal = Terminal::game(&home, "puzzle --from problems.sgf");
    terminal.sees("Puzzle 1 of 3").sees("to move and win").keys("e15\r").sees("Solved");
    terminal.keys("\x03").finish();
    assert!(progress(&home)["puzzles"]["rating"].as_i64() > Some(1200));

    // Either end of the three wins.
    let mut terminal = Terminal::game(&home, "puzzle --from problems.sgf");
    terminal.sees("Puzzle 2 of 3").sees("to move and win").keys("k8\r").sees("Right");
    terminal.keys("]").sees("proved in time").keys("\x03").finish();
    let mut party = Party::program(&home, "puzzle --from problems.sgf");
    assert_eq!(party.game()["puzzle"]["stage"], "failed");
    party.refusal(json!({"command": "place", "row": 3, "column": 3}));
}

#[test]
fn a_puzzle_has_no_analysis_a_hint_breaks_the_streak_and_a_wrong_line_leaves_the_board_clear() {
    let home = Home::new();
    home.write("problems.sgf", PROBLEMS);
    let mut terminal = Terminal::game(&home, "puzzle --from problems.sgf");
    terminal.sees("to move and win").keys("s").sees("once the puzzle is");
    terminal
        .keys("\t")
        .sees("Hint")
        .keys("\r")
        .sees("Solved")
        .sees("Streak: 0")
        .keys("\x03")
        .finish();
    let puzzles = &progress(&home)["puzzles"];
    assert_eq!((&puzzles["failed"], &puzzles["rating"]), (&json!(1), &json!(1014)));

    let mut party = Party::program(&home, "puzzle --moves-to-win 2 --seed 1");
    let board = party.game()["board"].clone();
    party.does(json!({"command": "place", "row": 15, "column": 1}));
    assert_eq!(
        (&party.game()["puzzle"]["stage"], &party.game()["board"]),
        (&json!("wrong"), &board)
    );
    party.does(command("resign"));
    assert_eq!(party.game()["puzzle"]["line"].as_array().unwrap().len(), 3);
}

#[test]
fn attempts_survive_a_cut_line_damage_and_two_programs_and_no_save_keeps_none() {
    let home = Home::new();
    home.write("problems.sgf", PROBLEMS);
    let open = |args: &str| {
        let mut terminal = Terminal::game(&home, &format!("puzzle --from problems.sgf {args}"));
        terminal.sees("to move and win");
        terminal
    };
    open("--no-save").keys("e15\r").sees("Solved").keys("\x03").finish();
    assert!(!home.path("tictactoe").exists());

    let mut both = [open(""), open("")];
    both.iter_mut().for_each(|terminal| _ = terminal.keys("e15\r"));
    both.iter_mut().for_each(|terminal| _ = terminal.sees("Solved"));
    let whole = home.read(ATTEMPTS);
    home.write(ATTEMPTS, format!("damage\n{{\"version\":2}}\n{whole}{}", &whole[..30]));
    open("").keys("x").sees("This is the solution");
    let run = home.run("progress --json", "");
    let found = &parse(&run.out)["puzzles"];
    assert_eq!((&found["solved"], &found["failed"]), (&json!(2), &json!(1)));
    assert!(
        run.err.contains("line 1") && run.err.contains("line 2: it is in version 2"),
        "{run:?}"
    );
    assert_eq!(run.err.lines().count(), 2);
}
