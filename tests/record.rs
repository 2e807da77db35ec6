//! Our own records: writing, resuming, replaying and reviewing them.

mod saving;

use proptest::prelude::*;
use serde_json::{Value, json};
use tictactoe::record::{self, Recorder, Rounds};
use tictactoe::{Cell, Command, Controller, Game, Mark, Model, Notation, Rule, Rules, Setup};

use crate::common;
use crate::common::terminal::Terminal;
use crate::common::{Home, parse, place};

/// Written by the first release. Never change it: it must open in every later one.
const VERSION_1: &str = include_str!("data/version-1.jsonl");
/// The same for version 2: renju against a numbered level, with a resignation and a practice round.
const VERSION_2: &str = include_str!("data/version-2.jsonl");
const O_WINS: &str = "1 4 2 5 3";

/// The lines of a record without their times, each of which is checked.
fn timeless(record: &str) -> Vec<Value> {
    let strip = |mut line: Value| {
        let fields = line.as_object_mut().unwrap();
        fields.remove("at").unwrap().as_str().unwrap().parse::<jiff::Timestamp>().unwrap();
        fields.retain(|name, _| name != "game");
        line
    };
    record.lines().map(parse).map(strip).collect()
}

/// Later releases add fields, and change none.
fn assert_replays_as_written(home: &Home, record: &str) {
    let replayed = home.play("replay game --view json", "").events();
    assert_eq!(replayed.len(), record.lines().count());
    for (written, replayed) in record.lines().map(parse).zip(replayed) {
        let mut fields = written
            .as_object()
            .unwrap()
            .iter()
            .filter(|(name, _)| !["at", "version"].contains(&name.as_str()));
        assert!(fields.all(|(name, value)| replayed[name] == *value), "{written}\n{replayed}");
    }
}

#[test]
fn a_version_2_record_opens_whole() {
    let home = Home::new();
    let model = record::load(&home.write("game", VERSION_2)).unwrap();
    let (game, setup) = (model.game(), model.game().setup());
    assert_eq!(
        (game.rules().rule(), game.is_practice(), game.moves().len()),
        (Rule::Renju, true, 4)
    );
    assert_eq!((game.score().wins(Mark::X), game.score().rounds()), (1, 1));
    assert_eq!((setup.player_name(Mark::O), setup.notation()), (Some("Ada"), Notation::Gomoku));
    assert_eq!(setup.player(Mark::X).to_string(), "computer:3");
    assert_replays_as_written(&home, VERSION_2);
    home.play("--resume game", "a1").says(" 1  O . .");
    assert!(record::load(&home.path("game")).unwrap().get(Cell::new(14, 0)).is_some());
}

#[test]
fn a_version_1_record_opens_whole() {
    let home = Home::new();
    let model = record::load(&home.write("game", VERSION_1)).unwrap();
    let (game, setup) = (model.game(), model.game().setup());
    assert_eq!(
        (game.round(), game.rules(), model.to_move()),
        (3, Rules::new(5, 4).unwrap(), Mark::O)
    );
    assert_eq!((game.score().wins(Mark::X), game.score().rounds()), (1, 1));
    assert_eq!((game.moves().len(), game.line().ahead().len()), (2, 2));
    assert_eq!((setup.name(), setup.token(Mark::X)), (Some("Ada"), "🥃"));
    assert_eq!(setup.player(Mark::X).to_string(), "computer:best");
    assert_replays_as_written(&home, VERSION_1);
    home.play("--resume game", "redo").says("rum plays 1:1.");
}

#[test]
fn a_record_is_the_json_views_facts() {
    let home = Home::new();
    let run =
        home.run("--view json --x computer --record game", format!("{}\nnonsense", place(2, 2)));
    let mut facts = run.events();
    facts.retain(|line| line["event"] != "move_rejected");
    home.play("--record game", "5").fails(1, "the file exists");
    assert_eq!(timeless(&home.read("game")), facts);
}

#[test]
fn a_record_cut_at_any_byte_opens_as_an_earlier_state() {
    let home = Home::new();
    let load = |length: usize| {
        record::load(&home.write("cut", &VERSION_1.as_bytes()[..length])).map(|m| m.game().clone())
    };
    let ends: Vec<usize> = VERSION_1.match_indices('\n').map(|(at, _)| at).collect();
    let states: Vec<Game> = ends.iter().map(|&end| load(end + 1).unwrap()).collect();
    for length in 0..=VERSION_1.len() {
        match ends.iter().rposition(|&end| end <= length) {
            Some(line) => assert_eq!(load(length).unwrap(), states[line], "at {length}"),
            None => assert!(load(length).unwrap_err().to_string().contains("no whole line")),
        }
    }
}

#[test]
fn resume_drops_a_torn_line_and_settles_a_result_that_was_cut_off() {
    let home = Home::new();
    home.play("--record whole", O_WINS);
    let whole = home.read("whole");
    let result = whole.find(r#"{"seq":7"#).unwrap();
    for torn in [
        &whole[..result - 1],
        &whole[..result],
        &whole[..result + 20],
        &format!("{}\0\0\0", &whole[..result]),
    ] {
        home.write("torn", torn);
        home.play("--resume torn", "p _ _ 5").says("O won. Press enter").says("O wins: 1");
        let model = record::load(&home.path("torn")).unwrap();
        assert_eq!((model.game().round(), model.game().moves()), (2, &[Cell::new(1, 1)][..]));
    }
}

#[test]
fn resume_has_the_same_board_players_and_undo_history() {
    let home = Home::new();
    let first =
        home.play("--record game --size 4 --tokens a,b --first x --next-round same", "1 2 3 undo");
    assert_eq!(home.play("--resume game", "").tail(9), first.tail(9));
    home.play("--resume game", "redo undo undo undo undo")
        .says("b plays 1:3.")
        .says("nothing to undo");
}

#[test]
fn other_damage_is_reported_by_line_and_left_alone() {
    let home = Home::new();
    home.play("--record whole", O_WINS);
    let whole = home.read("whole");
    for (from, to, report) in [
        (r#""row":2,"column":1,"#, r#""row":2,"colu"#, "line 4: "),
        (r#""row":2,"column":1,"#, r#""row":1,"column":1,"#, "line 4: 1:1 is taken by O"),
        ("\n", "\r", "line 1: it ends in a carriage return alone"),
        ("{", "{\n", "one whole JSON object a line"),
        (r#""seq":3"#, r#""seq":4"#, "line 4: seq 4 follows 2"),
        (r#""score":{"o":1"#, r#""score":{"o":9"#, "line 8: the result does not match"),
        (r#""board_size":3"#, r#""board_size":300"#, "line 1: the board size goes from 3 to 26"),
        (r#""win":"usual""#, r#""win":"Usual""#, "line 1: win must be usual, line or a number"),
        (r#""turn":0"#, r#""turn":1"#, "line 1: the snapshot's board does not match"),
        (
            r#""name":null"#,
            r#""name":"\u001b[2J""#,
            "line 1: a name cannot hold control characters",
        ),
        (r#""version":2,"board""#, r#""version":9,"grid""#, "version 9, from a newer tictactoe"),
    ] {
        let damaged = whole.replacen(from, to, 1);
        home.write("damaged", &damaged);
        home.play("--resume damaged", "").fails(1, report);
        assert_eq!(home.read("damaged"), damaged);
    }
}

#[test]
fn a_reader_passes_over_what_it_does_not_know() {
    let home = Home::new();
    let extended = VERSION_1
        .replace(r#""event":"thinking""#, r#""event":"pondering""#)
        .replace(r#""seq""#, r#""weather":9,"seq""#);
    let saved_on_windows = format!("\u{feff}{}\r\n", extended.replace('\n', "\r\n"));
    let game = |text: &str| record::load(&home.write("game", text)).unwrap().game().clone();
    assert_eq!(game(&saved_on_windows), game(VERSION_1));
}

#[test]
fn text_from_a_record_stays_text() {
    let home = Home::new();
    home.play("--record game --name a]\\b", "5");
    home.write(
        "game",
        home.read("game") + r#"{"seq":4,"event":"notice","message":"\u001b[2J\u009b"}"#,
    );
    let run = home.play("replay game --log-file log", "");
    assert!(!(run.says("?[2J?").out.clone() + &home.read("log")).contains(['\x1b', '\u{9b}']));
    home.play("export game", "").says(r"PB[a\]\\b]");
}

#[test]
fn two_games_never_write_one_record() {
    let home = Home::new();
    let mut first = home.start("--view json --record game");
    first.send(&place(1, 1));
    first.lines.event("mark_placed");
    home.play("--resume game", "5").fails(1, "another game is writing this record");
}

#[test]
fn a_full_disk_gives_one_warning_and_play_goes_on() {
    let home = Home::new();
    let run = home.shell("ulimit -f 2; yes '1\n4\n2\n5\n3\n' | head -60 | tictactoe --record game");
    assert!(run.out.contains("Round 10") && run.code == Some(1));
    assert_eq!(run.err.matches("the game is not being saved").count(), 1);
    home.play("--resume game", "").says("please enter");
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_warning_and_play_goes_on() {
    let home = Home::new();
    home.write("tictactoe", "a file is in the folder's way");
    let mut terminal = Terminal::game(&home, "--size 3");
    terminal
        .sees("O to move")
        .keys("1")
        .sees("Warning: the game is not being saved")
        .keys("4253")
        .sees("O won!")
        .keys("ee");
    assert_eq!(terminal.finish().exit_code(), 1);
    assert_eq!(terminal.text().matches("not being saved").count(), 1);
}

#[test]
fn after_kill_9_every_move_that_was_shown_is_there() {
    let home = Home::new();
    Terminal::game(&home, "--size 3").keys("51").sees("X played 1:1");
    Terminal::game(&home, "--resume").sees("X played 1:1").keys("9").sees("O played 3:3");
    assert_eq!(record::load(&home.saved_games()[0]).unwrap().game().moves().len(), 3);
    assert_eq!(home.saved_games().len(), 1);
}

#[test]
fn games_that_leave_no_file() {
    let home = Home::new();
    home.play("", "5");
    home.play("--record empty", "new 0:0");
    Terminal::game(&home, "--size 3").sees("O to move");
    Terminal::game(&home, "--size 3 --no-save").keys("5e").finish();
    assert!(home.saved_games().is_empty() && !home.path("empty").exists());
    home.play("history", "").says("No saved games");
}

#[test]
fn history_lists_the_games() {
    let home = Home::new();
    Terminal::game(&home, "--name Ada").keys("14253\r14253e").finish();
    Terminal::game(&home, "--size 4 --win 2 --first x").keys("1\r9\r2\re").finish();
    home.write("tictactoe/damaged.jsonl", "{}\n");
    let run = home.play("history", "");
    run.says("Ada  X  3x3        1-1-0").says("4x4 win 2  0-1-0");
    assert!(run.err.contains("damaged.jsonl: line 1"));
}

#[test]
fn review_names_the_mistake_and_the_move_that_held() {
    let home = Home::new();
    home.play("--record game", "5 _ new 1 2 5 3 9");
    home.play("review game", "")
        .says("Game 2")
        .says("! move 2, X at 1:2, turned a draw into a loss; 2:2 held");
    let verdicts = home.play("review game --json --game 2", "").events();
    let fields =
        ["move", "mark", "before", "after", "proved", "better"].map(|key| verdicts[1][key].clone());
    assert_eq!(json!(fields), json!([2, "X", "draw", "loss", true, {"row": 2, "column": 2}]));
    assert_eq!(verdicts.len(), 5);
    home.play("--record big --size 15", "8:8 1:1");
    home.play("review big --think 5", "").says("(estimated)");
}

fn commands() -> impl Strategy<Value = Vec<Command>> {
    let cell = (0..5, 0..5).prop_map(|(i, j)| Command::Place(Cell::new(i, j)));
    let other = prop::sample::select(vec![
        Command::Undo,
        Command::Redo,
        Command::NewRound,
        Command::Snapshot,
    ]);
    prop::collection::vec(prop_oneof![8 => cell, 1 => other], 30..120)
}

proptest! {
    #![proptest_config(common::seeded(64))]

    #[test]
    fn any_game_replays_and_exports_as_itself(size in 3..=5usize, win in 2..=3usize, commands in commands()) {
        let home = Home::new();
        let path = home.path("game");
        let model = Model::new(Setup::new(Rules::new(size, win).unwrap()));
        let controller = Controller::new(model).view(Recorder::create(&path).unwrap());
        let (handle, running) = (controller.handle(), controller.spawn().unwrap());
        commands.into_iter().chain([Command::Quit]).for_each(|command| assert!(handle.send(command)));
        let game = running.wait().unwrap();

        let copy = Recorder::create(&home.path("copy")).unwrap();
        prop_assert_eq!(record::replay(&path, None).unwrap().view(copy).run().unwrap(), game);
        prop_assert_eq!(timeless(&home.read("copy")), timeless(&home.read("game")));

        let boards = |path| Rounds::open(path, &Default::default()).unwrap().map(|round| round.unwrap().game().board().clone()).collect::<Vec<_>>();
        let sgf = home.write("sgf", Rounds::open(&path, &Default::default()).unwrap().map(|round| round.unwrap().to_sgf()).collect::<String>());
        prop_assert_eq!(boards(&sgf), boards(&path));
    }
}
