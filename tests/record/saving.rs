//! Saved games: nothing is lost whatever the disk does, and each can be found again.

use std::fs::{self, File};
use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};
use tictactoe::{Mark, record};
use unicode_width::UnicodeWidthStr;

use crate::common::terminal::Terminal;
use crate::common::{Home, Live, Run, parse, place};

fn moves(home: &Home, record: &str) -> usize {
    record::load(&home.path(record)).unwrap().game().moves().len()
}

/// Plays a game into the state folder, as if that was at that many seconds after 1970.
fn saved(home: &Home, name: &str, args: &str, typed: &str, time: u64) -> String {
    fs::create_dir_all(home.path("tictactoe")).unwrap();
    let path = format!("tictactoe/{name}.jsonl");
    home.play(&format!("{args} --record {path}"), typed).tail(0);
    let file = File::open(home.path(&path)).unwrap();
    file.set_modified(UNIX_EPOCH + Duration::from_secs(time)).unwrap();
    path
}

fn history(home: &Home) -> Vec<Value> {
    home.play("history --json", "").events()
}

fn command(name: &str, id: &Value) -> String {
    json!({"command": name, "id": id}).to_string()
}

/// Sends a move, and reads on until it is shown.
fn show(game: &mut Live, row: i64, column: i64) {
    game.send(&place(row, column));
    game.lines.event("mark_placed");
}

#[cfg(target_os = "linux")]
fn limit_file_size(game: u32, bytes: Option<u64>) {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let limit = Rlimit { current: bytes, maximum: None };
    prlimit(Pid::from_raw(game as i32), Resource::Fsize, limit).unwrap();
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_caught_up_with_as_soon_as_there_is_room() {
    for (rule, moves_on) in [("freestyle", true), ("standard", true), ("renju", false)] {
        let home = Home::new();
        let mut game = home.start(&format!("--size 9 --rule {rule} --view json --record game"));
        let is_unsaved = |game: &mut Live| {
            game.send(r#"{"command":"status"}"#);
            game.lines.event("status")["unsaved"] == true
        };
        show(&mut game, 1, 1);
        limit_file_size(game.child.id(), Some(home.read("game").len() as u64 + 20));
        (2..5).for_each(|row| show(&mut game, row, row));
        assert!(is_unsaved(&mut game) && moves(&home, "game") == 1);

        limit_file_size(game.child.id(), None);
        if moves_on {
            game.send(&place(9, 1));
        }
        game.lines.until("the game is saved again");
        assert!(!is_unsaved(&mut game));
        game.child.kill().unwrap();
        assert_eq!(game.finish().err.matches("not being saved").count(), 1);
        assert_eq!(moves(&home, "game"), 4 + usize::from(moves_on));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_fault_at_the_very_end_is_told_too() {
    let home = Home::new();
    let mut game = home.start("--view json --record game");
    show(&mut game, 1, 1);
    limit_file_size(game.child.id(), Some(home.read("game").len() as u64));
    game.close_input();
    game.finish().fails(0, "warning: the game is not being saved: game: ");
}

#[test]
#[cfg(target_os = "linux")]
fn the_full_screen_says_not_saved_for_as_long_as_that_is_true() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--size 3");
    let game = terminal.keys("5").sees("O played 2:2").child.process_id().unwrap();
    limit_file_size(game, Some(1));
    terminal.keys("1").sees("not saved");
    limit_file_size(game, None);
    terminal.until("no such sign", |terminal| !terminal.text().contains("not saved"));
    assert!(terminal.keys("e").finish().success() && terminal.text().contains("Saving caught up"));
    home.play("export", "").says(";B[bb];W[aa])");
}

#[test]
fn a_deleted_state_folder_is_written_again() {
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--size 3");
    terminal.keys("51").sees("X played 1:1");
    fs::remove_dir_all(home.path("tictactoe")).unwrap();
    assert!(terminal.keys("9").sees("Warning").keys("e").finish().success());
    assert!(terminal.text().replace('\n', "").contains("has been written again"));
    home.play("export", "").says(";B[bb];W[aa];B[cc])");
}

#[test]
fn zeros_at_the_end_are_dropped_however_many() {
    let home = Home::new();
    home.play("--record whole", "1 2 3");
    let whole = home.read("whole");
    let third = whole.match_indices('\n').nth(4).unwrap().0;
    for (length, kept) in [(third + 1, 3), (third, 3), (third - 1, 2), (third - 30, 2)] {
        for zeros in [1, 4096, 3_000_000] {
            home.write("cut", whole[..length].to_owned() + &"\0".repeat(zeros));
            home.play("--resume cut", "9").tail(0);
            assert_eq!(moves(&home, "cut"), kept + 1);
            assert!(!home.read("cut").contains('\0'));
        }
    }
    home.write("holed", format!("{}\0\0{}", &whole[..third], &whole[third..]));
    home.play("--resume holed", "").fails(1, "line 5: it holds zeros");
    home.play("--resume /dev/zero --no-save", "").fails(1, "no whole line");
}

#[test]
fn resume_names_a_ruined_or_busy_game_and_takes_the_next() {
    let home = Home::new();
    saved(&home, "good", "--size 4", "1", 10);
    let busy = saved(&home, "busy", "", "5", 20);
    let other = home.start(&format!("--view json --resume {busy}"));
    other.lines.event("snapshot");
    home.write("tictactoe/ruined.jsonl", "{\"seq\":\n");
    let run = home.play("--resume", "");
    assert!(run.says("4  . | . | . | .").err.contains("ruined.jsonl: line 1"));
    assert!(run.err.contains("busy.jsonl: another game is writing"));

    fs::remove_file(home.path("tictactoe/good.jsonl")).unwrap();
    home.play("--resume", "").fails(1, "no saved game can be resumed");
}

#[test]
fn a_record_at_a_terminal_is_the_only_copy_and_is_listed() {
    let home = Home::new();
    Terminal::game(&home, "--record mine").keys("5e").finish();
    Terminal::game(&home, "--resume mine").keys("1e").finish();
    Terminal::game(&home, "--resume").sees("X played 1:1").keys("9e").finish();
    let [listed] = &history(&home)[..] else { panic!() };
    assert_eq!((moves(&home, "mine"), &listed["moves"]), (3, &json!(3)));
    assert!(listed["path"].as_str().unwrap().ends_with("/mine"));

    home.run("--view json", command("delete_game", &listed["id"])).tail(0);
    assert!(history(&home).is_empty() && home.path("mine").exists());
}

#[test]
fn each_game_of_a_run_has_a_file_and_a_record_holds_them_all() {
    let script =
        [place(1, 1), r#"{"command":"new_game","size":5}"#.into(), place(5, 5), place(4, 4)];
    let home = Home::new();
    let mut terminal = Terminal::game(&home, "--view json");
    terminal.keys(&(script.join("\r") + "\r\x04")).finish();
    let shapes: Vec<_> =
        history(&home).iter().map(|g| json!([g["board_size"], g["moves"]])).collect();
    assert_eq!(shapes, [json!([3, 1]), json!([5, 2])]);

    home.run("--view json --record all", script.join("\n")).tail(0);
    assert_eq!(home.play("export all", "").out.matches("SZ[").count(), 2);
    home.run("--view json --resume all", script[1..3].join("\n")).says(r#""moves":[[5,5],[4,4]]"#);
    assert_eq!((moves(&home, "all"), history(&home).len()), (1, 2));
}

#[test]
fn the_explorer_counts_the_games_that_history_lists() {
    let home = Home::new();
    let explored = || home.run("explore --size 3 --json", "").events()[0]["games"].clone();
    let first = saved(&home, "first", "", "5", 10);
    let script = [place(1, 1), r#"{"command":"new_game"}"#.into(), place(1, 2)].join("\n");
    let record = "--view json --record tictactoe/both.jsonl";
    home.run(&format!("{record} --resume {first}"), &script).tail(0);
    assert_eq!((history(&home).len(), explored()), (2, json!(2)), "a copy is no game of its own");

    home.run("--view json --record tictactoe/two.jsonl", script).tail(0);
    home.run("--view json", command("delete_game", &history(&home)[3]["id"])).tail(0);
    assert_eq!((history(&home).len(), explored()), (3, json!(3)));
}

#[test]
fn a_view_lists_resumes_replays_and_deletes_by_id() {
    let home = Home::new();
    let (old, new) = (saved(&home, "old", "--size 4", "1", 10), saved(&home, "new", "", "5 1", 20));
    let mut game = home.start("--view json");
    game.send(r#"{"command":"list_games"}"#);
    let games = game.lines.event("games");
    let [new_id, old_id] = [0, 1].map(|n| games["games"][n]["id"].clone());

    for (id, size, cell) in [(&old_id, 4, 4), (&old_id, 4, 3), (&new_id, 3, 3), (&old_id, 4, 2)] {
        game.send(&command("resume_game", id));
        assert_eq!(game.lines.event("snapshot")["board_size"], size);
        show(&mut game, cell, cell);
    }
    assert_eq!((moves(&home, &old), moves(&home, &new)), (4, 3));

    for (id, why) in [
        (&old_id, "being played"),
        (&json!("new"), "no saved game"),
        (&json!("../x"), "no saved game"),
    ] {
        game.send(&command("delete_game", id));
        game.lines.until(why);
    }
    game.send(&command("delete_game", &new_id));
    assert_eq!(game.lines.event("games")["games"].as_array().unwrap().len(), 1);
    game.send(&command("replay_game", &old_id));
    assert_eq!(game.lines.event("snapshot")["undone"].as_array().unwrap().len(), 4);
    assert!(!home.path(&new).exists() && moves(&home, &old) == 4);
}

#[test]
fn history_fits_80_columns_and_its_ids_open_games() {
    let home = Home::new();
    let names = format!("--names {},{}", "丸".repeat(16), "b".repeat(32));
    saved(&home, "a", &format!("--size 26 --win 6 --rule standard {names}"), "1:1", 10);
    saved(&home, "b", "--name Ada", "1 4 2 5 3", 20);
    let run = home.play("history", "");
    assert!(
        run.says("丸丸..").says("Ada").out.lines().all(|line| line.width() <= 80),
        "{}",
        run.out
    );

    let games = history(&home);
    assert_eq!((&games[1]["names"]["o"], &games[1]["score"]["o"]), (&json!("Ada"), &json!(1)));
    let id = games[0]["id"].as_str().unwrap();
    run.says(id);
    home.play("export", "").says("SZ[3]");
    home.play("review", "").says("Game 1: 3x3");
    home.play("replay", "").says("3x3");
    home.play(&format!("export {id}"), "").says("SZ[26]");
    home.play(&format!("--resume {id}"), "").says("24 25 26");
    Home::new().play("replay", "").fails(1, "there is no saved game");
}

#[test]
fn the_index_of_many_games_is_never_stale() {
    let home = Home::new();
    let first = saved(&home, "first", "", "5", 10);
    for n in 0..150 {
        home.write(&format!("tictactoe/{n}.jsonl"), home.read(&first));
    }
    let unindexed = history(&home);
    let index = fs::read_dir(home.path("tictactoe/index")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(history(&home), unindexed);
    home.play(&format!("--resume {first}"), "1");
    fs::remove_file(home.path("tictactoe/7.jsonl")).unwrap();
    let changed = history(&home);
    assert_eq!((changed.len(), &changed[149]["moves"]), (150, &json!(2)));
    fs::write(index, "{\"damaged").unwrap();
    assert_eq!(history(&home), changed);
}

#[test]
fn a_given_view_is_saved_and_resumed_with_no_terminal() {
    const NAME: &str = "record::saving::a_given_view_is_saved_and_resumed_with_no_terminal";
    if let Ok(args) = std::env::var("GAME_ARGS") {
        tictactoe::app::run_from(args.split(' '), tictactoe::view::JsonView::new());
        return;
    }
    let home = Home::new();
    let play = |args: &str, cell: i64| {
        let mut test = home.program(std::env::current_exe().unwrap().to_str().unwrap());
        let run = Run::of(
            test.env("GAME_ARGS", args).args(["--exact", NAME]),
            place(cell, cell).as_bytes(),
        );
        parse(run.out.lines().find(|line| line.contains("mark_placed")).unwrap())["mark"].clone()
    };
    assert_eq!(play("mine --preset rounds --view terminal", 1), "X");
    assert_eq!(play("mine --resume", 2), "O");
    assert_eq!(play("mine --no-save", 3), "O");
    let [record] = &home.saved_games()[..] else { panic!() };
    let game = record::load(record).unwrap().game().clone();
    assert_eq!((game.opener(), game.moves().len()), (Mark::X, 2));
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    use rustix::process::{Pid, Signal, kill_process};
    let home = Home::new();
    let mut game =
        Live::of(home.program("sh").args(["-c", "trap '' HUP INT; exec tictactoe --view json"]));
    game.lines.event("round_started");
    for signal in [Signal::HUP, Signal::INT, Signal::TERM] {
        kill_process(Pid::from_child(&game.child), signal).unwrap();
    }
    let status = game.child.wait().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&status), Some(Signal::TERM.as_raw()));
}
