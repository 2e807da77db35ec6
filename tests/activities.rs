//! Going from one activity to the next: what is saved, and who is credited with what.

use serde_json::{Value, json};

use crate::common::party::{Party, RECORD, command};
use crate::common::terminal::Terminal;
use crate::common::{Home, parse};

const O_WINS: [i64; 5] = [1, 4, 2, 5, 3];

fn history(home: &Home) -> Vec<Value> {
    home.run("history --json", "").events()
}

fn with_id(name: &str, game: &Value) -> Value {
    json!({"command": name, "id": game["id"]})
}

#[test]
fn play_that_starts_in_a_replay_is_a_saved_game() {
    let home = Home::new();
    let mut host = Party::host(&home, "--names Ada,Bo");
    host.plays(&O_WINS);
    let first = host.games().remove(0);
    host.does(with_id("replay_game", &first));
    (0..2).for_each(|_| _ = host.does(json!({"command": "step", "by": 2})));
    assert_eq!(host.game()["moves"].as_array().unwrap().len(), 4);
    host.does(json!({"command": "practice", "move": 4}));
    host.plays(&[9, 6]);
    host.does(command("new_round"));
    host.plays(&O_WINS);
    host.does(command("new_round"));
    host.plays(&[7]);
    let played = host.game();
    assert_eq!((&played["round"], &played["names"]["o"]), (&json!(2), &json!("Ada")));
    host.quit();

    let games = history(&home);
    assert_eq!(
        (games.len(), &games[0]["id"], &games[1]["score"]["o"]),
        (2, &first["id"], &json!(1))
    );
    assert_eq!(home.run("--resume --view json", "").events()[0]["board"], played["board"]);
}

#[test]
fn the_terminal_saves_a_game_that_was_taken_over_from_a_file() {
    let home = Home::new();
    home.write("game.sgf", "(;SZ[3]PB[Nakamura]PW[Meritee];B[aa];W[bb];B[ab])");
    let mut terminal = Terminal::game(&home, "replay game.sgf --win 3");
    terminal.sees("Nakamura").keys("v").sees("Review").keys("\r").sees("Practice");
    assert!(!terminal.text().contains("Nakamura") && !terminal.text().contains("Meritee"));
    terminal.keys("e").finish();
    assert_eq!(history(&home).len(), 1);
}

#[test]
fn each_game_of_a_record_is_listed_and_can_be_resumed_and_deleted() {
    let home = Home::new();
    let mut host = Party::host(&home, "");
    host.plays(&O_WINS);
    host.does(json!({"command": "new_game", "size": 4}));
    host.plays(&[1, 2]);
    host.does(json!({"command": "new_game", "preset": "gomoku"}));
    let sizes =
        |games: Vec<Value>| games.iter().map(|game| game["board_size"].clone()).collect::<Value>();
    assert_eq!(sizes(host.games()), json!([4, 3]));

    // Going back to the first makes no third, and the empty one buries neither.
    let [second, first] = <[Value; 2]>::try_from(host.games()).unwrap();
    host.does(with_id("resume_game", &first));
    host.does(command("new_round"));
    host.plays(&[9]);
    assert_eq!(sizes(host.games()), json!([3, 4]));
    assert!(host.refusal(with_id("delete_game", &first)).contains("being played"));
    host.does(json!({"command": "new_game", "preset": "gomoku"}));
    host.quit();

    let resumed = |args: &str| {
        home.run(&format!("--resume {args} --no-save --view json"), "").events().remove(0)
    };
    let second_id = second["id"].as_str().unwrap();
    assert_eq!(
        (&resumed("")["moves"], &resumed(RECORD)["score"]["o"]),
        (&json!([[3, 3]]), &json!(1))
    );
    assert_eq!(resumed(&format!("{RECORD} --game 2"))["board_size"], 4);
    assert_eq!(resumed(second_id)["board_size"], 4);
    home.run(&format!("--resume {RECORD} --game 3"), "").fails(1, "its games are 1 to 2");
    home.run("--resume --game 1", "").fails(2, "--game");
    let exported = |args: &str| home.run(&format!("export {args}"), "").out.matches("(;").count();
    assert_eq!([exported(""), exported(second_id), exported(RECORD)], [2, 1, 3]);

    let mut host = Party::program(&home, "");
    assert_eq!(
        sizes(host.ask(with_id("delete_game", &first))[0]["games"].as_array().unwrap().clone()),
        json!([4])
    );
    assert_eq!(resumed("")["board_size"], 4);
    host.does(with_id("delete_game", &second));
    assert!(host.games().is_empty() && !home.path(RECORD).exists());
}

#[test]
fn a_saved_game_that_is_resumed_beside_a_record_is_listed_once() {
    let home = Home::new();
    std::fs::create_dir(home.path("tictactoe")).unwrap();
    home.play("--record tictactoe/old.jsonl", "1 4");
    let mut host = Party::host(&home, "--size 4");
    host.plays(&[1]);
    let old = host.games().into_iter().find(|game| game["board_size"] == 3).unwrap();
    host.does(with_id("resume_game", &old));
    host.plays(&[2]);
    let games = host.games();
    let resumed = games.iter().find(|game| game["id"] == old["id"]).unwrap();
    assert_eq!((games.len(), &resumed["moves"]), (2, &json!(3)));

    // A game that has been left is no longer being played.
    host.does(command("new_game"));
    host.does(with_id("delete_game", &old));
    assert_eq!(host.games().len(), 1);
}

#[test]
fn a_result_stays_with_whoever_played_it() {
    let home = Home::new();
    let mut host = Party::host(&home, "--x remote --name Ada");
    let mut guest = Party::client(&home, "guest");
    guest.does(json!({"command": "join", "name": "Bo"}));
    host.plays(&[1]);
    host.does(command("resign"));
    guest.quit();
    Party::client(&home, "guest").does(json!({"command": "join", "name": "Cy"}));
    host.quit();
    home.run(&format!("--resume {RECORD} --x human --names Di,Ed"), "").says("X won");

    home.run("export", "").says("PB[Ada]PW[Bo]RE[W+R]");
    assert_eq!(history(&home)[0]["rounds"][0]["names"], json!({"o": "Ada", "x": "Bo"}));
    let listed = home.run("history", "").out;
    assert!(listed.contains("Bo") && !listed.contains("Cy") && !listed.contains("Ed"), "{listed}");
}

#[test]
fn a_round_keeps_its_level_its_board_and_its_help() {
    let home = Home::new();
    let mut host = Party::host(&home, "--preset levels --name Ada --moves 1 4 2 5");
    host.plays(&[3]);
    host.does(command("new_round"));
    host.does(command("hint"));
    host.does(command("resign"));
    host.does(command("new_round"));
    host.does(command("resign"));
    host.does(command("hard"));
    let game = host.games().remove(0);
    host.quit();

    let field = |key| {
        game["rounds"].as_array().unwrap().iter().map(|round| round[key].clone()).collect::<Value>()
    };
    assert_eq!(field("help"), json!([["position"], ["hint"], []]));
    assert_eq!(field("board_size"), json!([3, 3, 3]));
    assert_eq!(game["rounds"][2]["players"]["x"], "computer:casual");
    assert_eq!(
        (&game["board_size"], &game["players"]["x"]),
        (&json!(3), &json!("computer:casual"))
    );
}

#[test]
fn rounds_that_count_for_nobody_use_no_number() {
    let home = Home::new();
    let mut host = Party::program(&home, "--best-of 3");
    for _ in 0..3 {
        host.plays(&[1, 2]);
        host.does(json!({"command": "practice", "move": 1}));
        host.does(command("new_round"));
    }
    assert_eq!(host.game()["round"], 1);
}

#[test]
fn after_practice_in_a_finished_match_comes_the_rematch() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--best-of 1");
    terminal.sees("to move").keys("14253").sees("the match").keys("v").sees("Review").keys("\r");
    terminal.sees("Practice").keys("3").sees("won").keys("\r").sees("Round 1, best of 1");
    terminal.sees("O to move");
}

#[test]
fn a_review_has_one_turning_point() {
    let home = Home::new();
    let mut host = Party::host(&home, "");
    host.plays(&[1, 2, 3, 4, 6, 5, 9]);
    host.does(command("review"));
    host.game();
    let last = host.heard.iter().rfind(|line| line["event"] == "review").unwrap().clone();
    host.quit();
    let said = format!("The turning point was move {}.", last["turning_point"].as_u64().unwrap());
    assert_eq!(home.run("review", "").last(), said);
    assert_eq!(parse(home.run("review --json", "").last())["turning_point"], last["turning_point"]);
}

#[test]
fn no_activity_leaks_its_players_into_the_next() {
    let home = Home::new();
    let mut host = Party::host(&home, "--names Ada,Bo");
    host.plays(&[1]);
    assert!(host.refusal(json!({"command": "puzzle", "moves_to_win": 7})).contains("moves_to_win"));
    assert_eq!(host.game()["moves"], json!([[1, 1]]));
    host.does(json!({"command": "puzzle", "size": 5, "win": 4, "moves_to_win": 1}));
    host.does(command("new_game"));
    let game = host.game();
    assert_eq!(game["players"], json!({"o": "human", "x": "human"}));
    assert_eq!((&game["board_size"], &game["names"]["x"]), (&json!(3), &json!("Bo")));

    // From a position, the person takes the side to move, with their name, against their level.
    host.does(json!({"command": "new_game", "fresh": true, "name": "Ada", "x": "computer:3"}));
    let said = host.does(json!({"command": "play_from", "moves": "2:2"}));
    assert_eq!(said["message"], "you play against the computer (level 3)");
    let game = host.game();
    assert_eq!(game["players"], json!({"o": "computer:3", "x": "human"}));
    assert_eq!(game["names"], json!({"o": null, "x": "Ada"}));
}
