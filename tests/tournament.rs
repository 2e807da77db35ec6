//! Opening rules, the clock and proposals.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use serde_json::{Value, json};
use tictactoe::engine::{Budget, plan};
use tictactoe::record::{self, Recorder};
use tictactoe::{
    Action, Ask, Cell, Choice, Game, Mark, Model, MoveError, Notation, Opening, OpeningFault,
    Proposal, Rule, Rules, Setup, View,
};

use crate::common::party::{Party, RECORD, command, square_3x3};
use crate::common::{Home, hold_to_schema, play, seeded};

fn renju() -> Rules {
    Rules::new(15, 5).unwrap().with_rule(Rule::Renju).unwrap()
}

fn cell(name: &str) -> Cell {
    Notation::Gomoku.parse(name, renju()).unwrap()
}

/// The command that a word stands for: a cell, an option, a number or a proposal.
fn order(word: &str) -> Value {
    match (word, word.parse::<u64>()) {
        (_, Ok(count)) => json!({"command": "declare", "count": count}),
        ("black" | "white" | "add_two" | "offer_ten", _) => {
            json!({"command": "choose", "option": word})
        }
        ("draw" | "takeback" | "rematch", _) => json!({"command": "propose", "what": word}),
        _ if word.len() > 3 => command(word),
        _ => json!({"command": "place", "row": cell(word).row(), "column": cell(word).column()}),
    }
}

/// Has `party` do each of `words`, and returns the game after them.
#[track_caller]
fn does(party: &mut Party, words: &str) -> Value {
    for word in words.split(' ') {
        party.does(order(word));
    }
    party.game()
}

fn script(words: &str) -> String {
    words.split(' ').map(|word| format!("{}\n", order(word))).collect()
}

fn model(opening: Opening, words: &str) -> Model {
    let mut model = Model::new(Setup::new(renju()).with_opening(opening));
    for word in words.split_whitespace() {
        let action = match (serde_json::from_value(word.into()), word.parse()) {
            (Ok(option), _) => Action::Choose(option),
            (_, Ok(count)) => Action::Declare(count),
            _ => model.game().action_at(cell(word)),
        };
        model.act(action).unwrap();
    }
    model
}

/// Who acted at each step, and who is to act.
fn actors(opening: Opening, words: &str) -> String {
    let model = model(opening, words);
    let marks = model.game().history().into_iter().map(|(mark, _)| mark);
    marks.chain(model.game().to_move()).map(|mark| mark.to_string()).collect()
}

#[test]
fn each_rule_gives_each_step_to_the_right_player() {
    use Opening::{Soosyrv8, Swap2, Taraguchi10};
    assert_eq!(actors(Swap2, "a1 b5 c9 black d4"), "OOOXOX");
    assert_eq!(actors(Swap2, "a1 b5 c9 white d4"), "OOOXXO");
    assert_eq!(actors(Swap2, "a1 b5 c9 add_two d4 e8 white"), "OOOXXXOO");
    assert_eq!(actors(Swap2, "a1 b5 c9 add_two d4 e8 black"), "OOOXXXOX");
    assert_eq!(actors(Soosyrv8, "h8 h9 j10 black a1 2 white b2 c3 c3 d4"), "OOOXOOXOOXXO");
    assert_eq!(
        actors(Taraguchi10, "h8 black h9 black j10 white e5 white l12 black"),
        "OXOXXOOXOXO"
    );
    let ten = "h8 white h9 black j10 white e5 offer_ten a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 a4";
    assert_eq!(actors(Taraguchi10, ten), "OXXOOXXOOOOOOOOOOOXX");
}

#[test]
fn an_offer_mirrors_another_by_the_shape_of_the_stones() {
    let twin = |words: &str, offer| match model(Opening::Soosyrv8, words)
        .set(cell(offer).i(), cell(offer).j())
    {
        Err(MoveError::Opening(OpeningFault::Mirrors(_, twin))) => Some(twin),
        other => other.map(|()| None).unwrap(),
    };
    assert_eq!(twin("h8 h9 h10 white h7 2 black g9", "i9"), Some(cell("g9")));
    // This axis runs between two rows, and misses the board's centre.
    assert_eq!(twin("h8 i8 h9 white i9 2 black g7", "g10"), Some(cell("g7")));
    // That reflection would exchange the colours.
    assert_eq!(twin("h8 i8 h9 white i9 2 black g7", "j7"), None);
    assert_eq!(twin("h8 h9 h10 white i7 2 black g9", "i9"), None);
}

#[test]
fn the_json_says_what_each_step_asks_and_refuses_the_rest() {
    let home = Home::new();
    let mut host = Party::host(&home, "--preset renju --opening soosyrv-8 --clock 5+3");
    let refuses = |host: &mut Party, word, message: &str| {
        let answer = &host.ask(order(word))[0];
        assert_eq!([&answer["reason"], &answer["message"]], ["opening", message]);
    };
    assert_eq!(does(&mut host, "h8")["within"], 3);
    refuses(&mut host, "h10", "h10 is outside the central 3×3");
    refuses(&mut host, "black", "this step asks for a cell");
    assert_eq!(does(&mut host, "h9 h10")["options"], json!(["black", "white"]));
    refuses(&mut host, "add_two", "choose one of this step's options");
    let game = does(&mut host, "black");
    assert_eq!([&game["black"], &game["opener"], &game["to_move"]], ["X", "O", "O"]);
    assert_eq!([&game["board"][7][7], &game["board"][6][7]], [1, 0]);
    assert_eq!(does(&mut host, "h7")["asks"], "declare");
    refuses(&mut host, "9", "declare a number from 1 to 8");
    let game = does(&mut host, "2 black g9");
    assert_eq!([&game["count"], &game["offered"]], [&json!(1), &json!([[7, 7]])]);
    refuses(&mut host, "i9", "i9 mirrors the offer g9: both make the same shape");
    assert_eq!(does(&mut host, "undo redo e5")["asks"], "pick");
    refuses(&mut host, "a1", "a1 is not one of the offers");
    let game = does(&mut host, "e5 draw decline takeback accept g9 draw accept");
    assert_eq!([&game["asks"], &game["by"]], ["place", "agreement"]);
    hold_to_schema(&host.quit().iter().map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn an_option_that_cannot_be_says_why() {
    play("--opening taraguchi-10", "").fails(2, "taraguchi-10 needs the rule renju on 15x15");
    play("--preset renju --size 19 --opening soosyrv-8", "").fails(2, "renju on 15x15");
    play("--opening swap2", "").fails(2, "swap2 needs a board from 9x9 up");
    for clock in ["0", "0+5", "-1", "5+-1", "5+", "nan", "inf", "1e9", "five"] {
        play(&format!("--clock {clock}"), "").fails(2, "such as 5+3");
    }
    let mut host = Party::program(&Home::new(), "--preset tournament-renju --no-save");
    assert!(host.refusal(json!({"command": "new_game", "size": 9})).starts_with("opening: "));
    host.does(json!({"command": "new_game", "opening": "none", "clock": 0.5}));
    assert_eq!(host.game()["clock"], json!({"o": 30_000, "x": 30_000}));
    host.does(json!({"command": "new_game", "clock": "none"}));
    assert_eq!(host.game()["version"], 2);
}

#[test]
fn the_flag_falls_with_no_input_and_sgf_carries_the_times_both_ways() {
    let home = Home::new();
    let mut host = Party::host(&home, "--clock 0.005+60");
    host.send(&square_3x3(5).to_string());
    let won = host.event("round_won");
    assert_eq!([&won["mark"], &won["by"]], ["O", "time"]);
    assert_eq!(won["clock"], json!({"o": 60_300, "x": 0}));
    assert_eq!(host.refusal(square_3x3(1)), "the round is over");
    host.quit();
    let sgf = home.play(&format!("export {RECORD}"), "").out;
    for part in ["TM[0.3]OT[60 fischer]", "RE[B+T]", ";B[bb]BL[60.3]"] {
        assert!(sgf.contains(part), "{sgf}");
    }
    home.write("game.sgf", "(;GM[4]TM[60]OT[2 fischer]RE[W+T];BL[58.5]B[hh];W[ii]WL[41])");
    home.play("export game.sgf", "").says(";B[hh]BL[58.5];W[ii]WL[41])").says("RE[W+T]");
    let replay = home.play("replay game.sgf --view json", "");
    assert_eq!(replay.named("mark_placed")[1]["clock"], json!({"o": 58_500, "x": 41_000}));
    assert_eq!(replay.named("round_won")[0]["by"], "time");
}

#[test]
fn undo_puts_the_clocks_back_and_a_resumed_game_has_them_as_they_stopped() {
    let home = Home::new();
    let args = "--preset gomoku --clock 5+3 --view json --record game";
    let run = home.run(args, script("h8 h9 h10 undo takeback accept"));
    let (placed, undone) = (run.named("mark_placed"), run.named("move_undone"));
    assert_eq!(placed[0]["clock"], json!({"o": 303_000, "x": 300_000}));
    assert_eq!(
        [&undone[0]["clock"], &undone[1]["clock"]],
        [&placed[1]["clock"], &placed[0]["clock"]]
    );
    let stopped = record::load(&home.path("game")).unwrap().game().time_left(Mark::X).unwrap();
    assert_eq!(run.named("game_ended")[0]["clock"]["x"], stopped.as_millis() as u64);
    let resumed = home.run("--resume game --view json", script("redo"));
    assert_eq!(resumed.events()[0]["running"], "X");
    assert_eq!(resumed.named("mark_placed")[0]["clock"], placed[1]["clock"]);
}

#[test]
fn the_clock_of_a_new_or_resumed_game_stands_until_its_guest_has_come() {
    let home = Home::new();
    let mut host = Party::host(&home, "--preset gomoku --clock 5 --x remote");
    does(&mut host, "h8");
    assert_eq!(host.game()["running"], Value::Null);
    let mut guest = Party::program(&home, "join");
    while guest.game()["running"] != "X" {}
    guest.quit();
    while host.game()["guests"]["x"] == true {}
    assert_eq!(host.game()["running"], "X");
    host.quit();
    assert_eq!(home.run("history --json", "").events().len(), 1);
    let mut host = Party::program(&home, "--resume --share");
    let stopped = host.game();
    assert_eq!(stopped["running"], Value::Null);
    let mut watcher = Party::program(&home, "watch");
    assert_eq!(watcher.game()["clock"], stopped["clock"]);
    let mut guest = Party::program(&home, "join");
    while guest.game()["running"] != "X" {}
    assert_eq!(does(&mut guest, "h9")["running"], "O");
}

#[test]
fn a_move_is_not_stale_for_a_clock_that_starts_or_a_round_that_is_announced() {
    let home = Home::new();
    let mut host = Party::host(&home, "--clock 5 --x remote");
    let place = |square, seen: &Value| {
        let mut place = square_3x3(square);
        place["after"] = seen["seq"].clone();
        place
    };
    host.send(&square_3x3(5).to_string());
    let seen = host.event("mark_placed");
    let mut guest = Party::client(&home, "guest");
    guest.does(command("join"));
    guest.does(place(1, &seen));
    guest.does(command("resign"));

    host.send(&command("new_game").to_string());
    host.event("game_ended");
    let seen = host.event("snapshot");
    host.does(place(5, &seen));
}

#[test]
fn a_guest_takes_part_in_the_opening_and_in_proposals() {
    let home = Home::new();
    let mut host = Party::host(&home, "--preset tournament-gomoku --x remote");
    let mut guest = Party::program(&home, "join");
    does(&mut host, "h8 h9 h10");
    assert_eq!(host.refusal(order("black")), "it is X's turn");
    while guest.game()["asks"] != "choose" {}
    let game = does(&mut guest, "black takeback");
    assert_eq!([&game["black"], &game["running"]], ["X", "O"]);
    assert_eq!(guest.refusal(command("accept")), "nothing has been proposed to you");
    assert_eq!(host.refusal(order("draw")), "a proposal is waiting for its answer");
    assert_eq!(
        Party::client(&home, "watcher").game()["proposal"],
        json!({"mark": "X", "what": "takeback"})
    );
    assert_eq!(does(&mut host, "accept")["black"], "O");
    while guest.game()["asks"] != "choose" {}
    assert_eq!(does(&mut guest, "white draw a1")["proposal"], Value::Null);
    assert_eq!(host.refusal(order("rematch")), "the round is not over yet");
    does(&mut host, "resign rematch");
    while guest.game()["proposal"].is_null() {}
    assert_eq!(does(&mut guest, "accept")["round"], 2);
}

#[test]
fn an_agreed_draw_makes_a_record_version_3() {
    let versions = |words| {
        let home = Home::new();
        home.run("--size 9 --view json --record game", script(words)).tail(0);
        home.play("replay game", "").tail(0);
        home.read("game").matches(r#""version":3"#).count()
    };
    assert_eq!([versions("h8 draw decline takeback accept"), versions("h8 draw accept")], [0, 1]);
}

#[test]
fn the_computer_accepts_a_draw_unless_it_stands_better() {
    let answer = |moves: &str, typed| play(&format!("--x computer --moves {moves}"), typed);
    answer("2:2,1:1", "draw").says("Both sides agreed. draw");
    answer("1:2,1:1,2:1,2:2", "takeback").says("Took back O at 2:1");
    answer("1:2,2:2,3:2,1:1", "draw").says("Computer declines the draw");
    play("--x computer", "5 resign rematch").says("Round 2");
}

#[test]
fn the_computer_plays_every_step_at_every_level_and_varies_by_the_seed() {
    for opening in ["swap2", "soosyrv-8", "taraguchi-10"] {
        let starts = ["novice", "casual", "3", "strong", "best"].into_iter().zip(1..).map(
            |(level, seed)| {
                let players = format!("--o computer:{level} --x computer:novice --seed {seed}");
                let run = play(
                    &format!("--preset renju --opening {opening} {players} --think 20 --view json"),
                    "",
                );
                assert_eq!(run.named("game_ended").len(), 1);
                run.named("mark_placed")[..5]
                    .iter()
                    .map(|it| format!("{}:{} ", it["row"], it["column"]))
                    .collect()
            },
        );
        assert!(starts.collect::<std::collections::HashSet<String>>().len() >= 4, "{opening}");
    }
}

#[test]
fn the_computer_takes_the_better_colour_and_keeps_the_weakest_offer() {
    let budget = Budget::new(Duration::MAX).with_nodes(5_000);
    let first = |opening, words| plan(model(opening, words).game(), 1, &budget).unwrap().actions[0];
    assert_eq!(first(Opening::Swap2, "h8 a1 h9"), Action::Choose(Choice::Black));
    assert_eq!(first(Opening::Swap2, "a1 h8 o15"), Action::Choose(Choice::White));
    let offers = "h8 h9 i9 white g7 3 black i8 a15 j10";
    assert_eq!(first(Opening::Soosyrv8, offers), Action::Place(cell("a15")));
}

#[test]
fn the_computer_opens_swap2_on_the_second_or_third_line() {
    let model = model(Opening::Swap2, "");
    let first = |seed| plan(model.game(), seed, &Budget::unlimited()).unwrap().actions[0];
    let distance = |seed| match first(seed) {
        Action::Place(stone) => (stone.i() - 7).abs().max((stone.j() - 7).abs()),
        other => panic!("{other:?}"),
    };
    assert_eq!((0..50).map(distance).collect::<HashSet<_>>(), HashSet::from([5, 6]));
}

#[test]
fn the_plain_view_leads_through_an_opening_with_a_hint_at_each_step() {
    let typed = "hint h8 hint h9 h10 hint black h7 hint 2 black hint g9 e5 hint e5 clock";
    let run = play("--preset renju --opening soosyrv-8 --clock 5 --think 20", typed);
    assert_eq!(run.out.matches("Hint: ").count(), 6, "{}", run.out);
    run.says(" 9  . . . . . . + + + . . . . . .")
        .says("X: take Black, or take White. Type black or white:")
        .says("X takes Black: X is Black and O is White.")
        .says(" 9  . . . . . . 1 O . . . . . . .")
        .says("On offer: 1. g9, 2. e5.")
        .says("Time left: O ");
}

#[test]
fn a_game_that_stops_among_the_offers_replays_and_exports_from_its_record_and_its_log() {
    let home = Home::new();
    let args = "--preset tournament-renju --view json --record game --log-file log";
    home.run(args, script("h8 black h9 white j10 white e5 offer_ten a1 a2")).tail(0);
    for file in ["game", "log", "game --game 1"] {
        let replay = home.play(&format!("replay {file} --view json"), "");
        assert_eq!(replay.named("decided").last().unwrap()["count"], 8);
        assert!(replay.events().iter().all(|line| line["running"].is_null()));
        home.play(&format!("export {file}"), "").says("RU[Taraguchi-10]").says("offers a2.]");
        home.play(&format!("review {file} --think 5"), "").says("move 4");
    }
    std::fs::create_dir_all(home.path("tictactoe")).unwrap();
    std::fs::copy(home.path("game"), home.path(RECORD)).unwrap();
    let mut host = Party::program(&home, "--resume game");
    assert_eq!(does(&mut host, "a3 undo undo")["offered"], json!([[15, 1]]));
    let id = host.games()[0]["id"].clone();
    host.does(json!({"command": "replay_game", "id": id}));
    host.does(json!({"command": "seek", "move": 4}));
    assert_eq!(host.game()["asks"], "choose");
    host.does(json!({"command": "step", "by": 2}));
    assert_eq!(host.game()["count"], 9);
    host.does(json!({"command": "seek", "move": 1}));
    assert_eq!(host.game()["black"], "O");
}

/// One thing that a player might try, legal or not.
fn try_something(model: &mut Model, kind: u8, n: usize) {
    let game = model.game().clone();
    let near = Cell::new(4 + n as i32 % 7, 4 + n as i32 / 7 % 7);
    let legal: Vec<_> = renju()
        .cells()
        .filter(|&it| it.i().abs_diff(7) < 4 && game.check_action(game.action_at(it)).is_ok())
        .collect();
    let _ = match (kind, game.turn().ask) {
        (0, _) => model.propose(Mark::ALL[n % 2], Proposal::ALL[n % 3]),
        (1, _) => model.act([Action::Accept, Action::Decline][n % 2]),
        (2, _) if n.is_multiple_of(2) => {
            return model.undo_to(game.steps().saturating_sub(1 + n % 3));
        }
        (2, _) => {
            model.redo_step();
            return;
        }
        (3, _) => model.act(game.action_at(near)),
        (_, Ask::Choose { options }) => model.act(Action::Choose(options[n % options.len()])),
        (_, Ask::Declare { .. }) => model.act(Action::Declare(n % 10)),
        _ if legal.is_empty() => return model.new_round(),
        _ => model.act(game.action_at(legal[n % legal.len()])),
    };
}

/// All that a resumed game must agree on, but for the time that has passed since its last event.
fn state(game: &Game) -> impl PartialEq + std::fmt::Debug + use<> {
    let round = (game.history(), game.steps(), game.line().clone(), game.opener(), game.offered());
    (round, game.pending(), game.outcome(), game.score(), game.time_control())
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_game_resumes_after_each_random_step(
        rule in 0..Opening::ALL.len(),
        tries in prop::collection::vec((0..12u8, 0..1000usize), 50),
    ) {
        let home = Home::new();
        let setup = Setup::new(renju()).with_opening(Opening::ALL[rule]);
        let mut model = Model::new(setup.with_time_control("60+3".parse().ok()));
        let mut recorder = Recorder::create(&home.path("game")).unwrap();
        let mut updates = model.on();
        for (kind, n) in tries {
            try_something(&mut model, kind, n);
            while let Ok(update) = updates.try_recv() {
                recorder.show(&update).unwrap();
            }
            let game = model.game();
            let from_events = record::load(&home.path("game")).unwrap();
            let snapshot = home.write("snapshot", updates.latest().to_json_line());
            let from_snapshot = record::load(&snapshot).unwrap();
            for resumed in [from_events.game(), from_snapshot.game()] {
                prop_assert_eq!(state(resumed), state(game));
                for mark in Mark::ALL {
                    let (saved, live) = (resumed.time_left(mark), game.time_left(mark));
                    prop_assert!(saved == live || saved > live && game.running() == Some(mark));
                }
            }
        }
    }
}
