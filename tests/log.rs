//! The log: who caused each event, how to get the game again, and how it ended.

use std::collections::BTreeSet;
use std::process::ExitCode;
use std::sync::Mutex;

use log::kv::Key;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tictactoe::view::{self, LogView};
use tictactoe::{Cell, Command, Controller, Event, Model, app};

use crate::common::terminal::Terminal;
use crate::common::{Home, Run, parse, place};

const JSON: &str = "--log-file log --log-format json";

fn lines(home: &Home) -> Vec<Value> {
    home.read("log").lines().map(parse).collect()
}

fn of<'a>(lines: &'a [Value], target: &str) -> Vec<&'a Value> {
    lines.iter().filter(|line| line["target"] == format!("tictactoe::{target}")).collect()
}

/// A line of text as the object that the other format would give.
fn from_text(line: &str) -> Value {
    let (head, mut rest) = line[1..].split_once(']').unwrap();
    let head: Vec<&str> = head.split_whitespace().collect();
    let mut object = json!({"time": head[0], "level": head[1].to_lowercase(), "target": head[2]});
    while let Some((key, text)) = rest.split_once('=') {
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let word = text.split(' ').next().unwrap();
        let value = values.next().unwrap().ok();
        rest = &text[if value.is_some() { values.byte_offset() } else { word.len() }..];
        object[key.trim()] = value.unwrap_or(json!(word));
    }
    object
}

#[test]
fn each_move_leads_back_to_its_command_or_decision() {
    let home = Home::new();
    let mut game = home.command(&format!("--x computer:novice --seed 3 {JSON}"));
    Run::of(game.env("RUST_LOG", "debug"), b"5\n5\n1\n9\n3\n7\n").says("X plays");
    let log = lines(&home);
    let moves: Vec<_> = log.iter().filter(|line| line["event"] == "mark_placed").collect();
    assert!(moves.len() >= 4);
    for event in moves {
        let (target, sender) =
            if event["mark"] == "O" { ("command", "view") } else { ("decision", "computer") };
        let causes: Vec<_> = log.iter().filter(|line| line["id"] == event["cause"]).collect();
        assert_eq!((causes.len(), &event["sender"]), (1, &json!(sender)), "{event}");
        assert_eq!(causes[0]["target"], format!("tictactoe::{target}"));
        let cause = if sender == "view" { &causes[0]["fields"] } else { causes[0] };
        assert_eq!((&cause["row"], &cause["column"]), (&event["row"], &event["column"]));
    }
    for decision in of(&log, "decision") {
        assert!(decision["nodes"].is_u64() && decision["ms"].is_number(), "{decision}");
        assert!(decision["source"].is_string() && decision["value"].is_string(), "{decision}");
        assert_eq!(decision["line"][0], json!([decision["row"], decision["column"]]));
    }
}

#[test]
fn no_line_of_a_search_names_a_move_that_was_not_played() {
    for seed in 0..5 {
        let home = Home::new();
        let args = format!("--size 9 --o computer:strong --think 30 --seed {seed} {JSON}");
        Run::of(home.command(&args).env("RUST_LOG", "trace"), b"").says("O plays");
        let log = lines(&home);
        let played = log.iter().find(|line| line["event"] == "mark_placed").unwrap();
        let played = format!("{}:{}", played["row"], played["column"]);
        for message in log.iter().filter_map(|line| line["message"].as_str()) {
            let is_cell = |word: &&str| {
                word.split_once(':').is_some_and(|(row, _)| row.parse::<u8>().is_ok())
            };
            assert!(message.split(' ').filter(is_cell).all(|cell| cell == played), "{message}");
            assert!(!message.contains("Cell {"), "{message}");
        }
    }
}

#[test]
fn the_first_line_repeats_the_game() {
    for args in [
        "--o computer:novice --x computer:casual --size 4 --rounds 3 --tokens it's,=",
        "--preset renju --size 9 --o computer:1 --x computer:2 --moves e5 f6 --names=-a,b",
        "--preset rounds --o computer:novice --x computer:novice --win line --best-of 3",
    ] {
        let home = Home::new();
        let original = home.play(&format!("{args} --think 60000 --view json {JSON}"), "");
        let first = &lines(&home)[0];
        assert_eq!(first["version"], env!("CARGO_PKG_VERSION"));
        let options = first["options"].as_str().unwrap();
        assert!(options.contains(&format!("--seed {}", first["seed"])));
        assert_eq!(
            home.shell(&format!("tictactoe {options} --view json")).events(),
            original.events()
        );
    }
}

#[test]
fn a_later_game_of_the_run_has_a_first_line_of_its_own() {
    let home = Home::new();
    let next =
        r#"{"command":"new_game","size":5,"o":"computer:novice","x":"computer:novice","seed":8}"#;
    let original = home.run(&format!("--view json {JSON}"), next);
    let log = lines(&home);
    let again =
        format!("tictactoe {} --view json", of(&log, "game")[1]["options"].as_str().unwrap());
    let cells = |run: Run| -> Vec<_> {
        run.named("mark_placed")
            .iter()
            .map(|event| json!([event["row"], event["column"]]))
            .collect()
    };
    let again = cells(home.shell(&again));
    assert!(again.len() >= 7 && again == cells(original));
}

#[test]
fn the_last_line_says_how_it_ended() {
    for (args, typed, exit) in [
        ("", "5 quit 1", "quit"),
        ("", "5", "end_of_input"),
        ("--preset parametric", "quit", "quit"),
        ("--preset parametric", "99", "end_of_input"),
        ("--view json", r#"{"command":"quit"}"#, "quit"),
        ("--view json", "", "end_of_input"),
        ("--rounds 1", "1 4 2 5 3", "finished"),
        ("--resume missing", "", "error"),
        ("--x remote", "", "error"),
    ] {
        let home = Home::new();
        let run = home.play(&format!("{args} {JSON}"), typed);
        let log = lines(&home);
        assert!(log[0]["version"].is_string());
        assert_eq!(log.last().unwrap()["exit"], exit, "{args} {typed}");
        let errors = log.iter().filter(|line| line["level"] == "error");
        let errors: String =
            errors.map(|e| format!("error: {}\n", e["message"].as_str().unwrap())).collect();
        assert_eq!(errors, run.err);
    }
    let home = Home::new();
    home.shell(&format!("yes new | tictactoe {JSON} | head -1"));
    assert_eq!(lines(&home).last().unwrap()["exit"], "closed_pipe");
}

#[test]
fn a_signal_is_in_the_log() {
    let home = Home::new();
    let game = home.start(&format!("--view json {JSON}"));
    game.lines.event("round_started");
    kill_process(Pid::from_child(&game.child), Signal::TERM).unwrap();
    assert_eq!(game.finish().code, None);
    let [.., ended, why, last] = &lines(&home)[..] else { panic!() };
    assert_eq!(
        (&ended["event"], &why["message"]),
        (&json!("game_ended"), &json!("ended by SIGTERM"))
    );
    assert_eq!((&why["level"], &last["exit"]), (&json!("error"), &json!("signal")));
}

#[test]
fn a_panic_is_in_the_log() {
    if std::env::var_os("PANIC_IN_A_VIEW").is_some() {
        let view = view::from_fn(|update| {
            assert!(matches!(update.event(), Event::Snapshot), "boom");
            Ok(())
        });
        assert_ne!(app::run_from(format!("game {JSON}").split(' '), view), ExitCode::SUCCESS);
    }
    let home = Home::new();
    let mut test = home.program(std::env::current_exe().unwrap().to_str().unwrap());
    test.env("PANIC_IN_A_VIEW", "1").args(["--nocapture", "--exact", "log::a_panic_is_in_the_log"]);
    Run::of(&mut test, b"").fails(1, "boom");
    let [.., why, last] = &lines(&home)[..] else { panic!() };
    assert!(why["message"].as_str().unwrap().ends_with("boom") && last["exit"] == "panic");
}

#[test]
fn the_two_formats_hold_the_same_values() {
    for name in [r#"a "b" c=d\"#, "null", "true", "12", "Ada"] {
        let logged = |format: &str| {
            let home = Home::new();
            let mut game = home.command(&format!("--seed 1 --log-file log --log-format {format}"));
            game.args(["--name", name, "--tokens", &format!("{name},]")]).env("RUST_LOG", "debug");
            Run::of(&mut game, "5\n\x1b[2J\u{9b}\u{202e} x=1\n".as_bytes());
            let log = home.read("log");
            assert!(!log.contains(['\x1b', '\u{9b}', '\u{202e}']));
            let read = if format == "json" { parse } else { from_text };
            let lasting = |mut line: Value| {
                assert!(line["pid"].take().is_u64() && line["time"].take().is_string());
                line
            };
            log.lines().map(read).map(lasting).collect::<Vec<_>>()
        };
        let text = logged("text");
        assert_eq!(text, logged("json"));
        assert_eq!(of(&text, "event")[0]["name"], name);
    }
}

#[test]
fn host_guest_and_watcher_share_one_file() {
    let home = Home::new();
    let start = |args: &str| home.start(&format!("{args} --view json {JSON}"));
    let mut host = start("--share --x remote");
    host.lines.event("round_started");
    let watcher = start("watch");
    watcher.lines.event("snapshot");
    let mut guest = start("join --name Bo");
    guest.lines.event("snapshot");
    host.send(&place(1, 1));
    guest.lines.event("mark_placed");
    guest.send(&place(2, 2));
    host.lines.until(r#""mark":"X","row":2"#);
    (0..200).for_each(|_| host.send("nonsense"));
    host.close_input();
    let expected = [(&host, "host"), (&guest, "guest"), (&watcher, "watcher")]
        .map(|(live, role)| format!("{} \"{role}\"", live.child.id()));
    assert!([host, guest, watcher].into_iter().all(|live| live.finish().code == Some(0)));

    let log = lines(&home);
    let writers: BTreeSet<_> =
        log.iter().map(|line| format!("{} {}", line["pid"], line["role"])).collect();
    assert_eq!(writers, BTreeSet::from(expected));
    let is_guests = |line: &&Value| {
        line["role"] == "host" && line["event"] == "mark_placed" && line["mark"] == "X"
    };
    assert_eq!(log.iter().find(is_guests).unwrap()["sender"], "guest");
    home.play("export log", "").says("PW[Bo]").says(";B[aa];W[bb])");
}

#[test]
fn rust_log_narrows_the_file_only_where_it_speaks_of_us() {
    let targets = |filter: &str| {
        let home = Home::new();
        Run::of(home.command(JSON).env("RUST_LOG", filter), b"5\n");
        let names = ["game", "event", "command"].into_iter();
        names.filter(|target| !of(&lines(&home), target).is_empty()).collect::<Vec<_>>().join(" ")
    };
    for filter in ["", "another_crate=debug", "tictactoe_gui=trace", "info"] {
        assert_eq!(targets(filter), "game event", "{filter}");
    }
    assert_eq!(targets("another_crate=off,debug"), "game event command");
    assert_eq!(targets("tictactoe::event=info"), "event");
    assert_eq!(targets("warn"), "");

    let home = Home::new();
    let mut terminal =
        Terminal::shell(&home, "RUST_LOG=another=debug exec tictactoe --size 3", (80, 24));
    assert!(terminal.sees("O to move").keys("e").finish().success());
    assert!(!terminal.text().contains("The log is in"));
}

#[test]
fn warnings_are_logged_as_warnings() {
    let home = Home::new();
    std::fs::create_dir(home.path("tictactoe")).unwrap();
    home.play("--record tictactoe/a.jsonl", "5");
    home.write("tictactoe/b.jsonl", "{}\n");
    for args in ["--resume", "history", "export"] {
        home.write("log", "");
        std::fs::File::open(home.path("tictactoe/a.jsonl"))
            .unwrap()
            .set_modified(std::time::UNIX_EPOCH)
            .unwrap();
        let run = Run::of(home.command(&format!("{args} {JSON}")).env("RUST_LOG", "warn"), b"");
        let [warning] = &lines(&home)[..] else { panic!("{args}") };
        assert_eq!(format!("warning: {}\n", warning["message"].as_str().unwrap()), run.err);
        assert!(warning["level"] == "warn" && run.err.contains("b.jsonl"));
    }
}

#[test]
fn a_log_that_cannot_be_written_gives_one_message_and_play_goes_on() {
    let run = Home::new()
        .shell("ulimit -f 2; yes '1\n4\n2\n5\n3\n' | head -60 | tictactoe --log-file log");
    assert!(run.says("Round 10").err.starts_with("warning: cannot write the log: log: "));
    assert_eq!(run.err.lines().count(), 1);
}

#[test]
fn analysis_and_lists_stay_out_of_logs_and_records() {
    let home = Home::new();
    let script =
        ["analyze", "review", "list_games"].map(|name| format!(r#"{{"command":"{name}"}}"#));
    let run = home.run(
        &format!("--view json --record game {JSON}"),
        format!("{}\n{}", place(2, 2), script.join("\n")),
    );
    for name in ["analysis", "review", "games"] {
        assert_eq!(run.named(name).len(), 1);
        assert!(!home.read("game").contains(&format!(r#""event":"{name}""#)));
        assert_eq!(lines(&home).iter().any(|line| line["event"] == name), name == "review");
    }
    assert_eq!(home.play("export log", "").last(), home.play("export game", "").last());
}

#[test]
fn another_logger_gets_the_fields_as_data() {
    static MOVES: Mutex<Vec<(u64, String, String)>> = Mutex::new(Vec::new());
    struct Collector;
    impl log::Log for Collector {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            let field = |key| record.key_values().get(Key::from_str(key));
            if let Some((row, sender)) = field("row").zip(field("sender")) {
                let sender = sender.to_borrowed_str().unwrap().to_owned();
                MOVES.lock().unwrap().push((
                    row.to_u64().unwrap(),
                    sender,
                    record.args().to_string(),
                ));
            }
        }
        fn flush(&self) {}
    }
    log::set_logger(&Collector).unwrap();
    log::set_max_level(log::LevelFilter::Info);
    let controller = Controller::new(Model::default()).view(LogView::new());
    controller.handle().send(Command::Place(Cell::new(2, 0)));
    controller.handle().send(Command::Quit);
    controller.run().unwrap();
    let [(row, sender, message)] = &MOVES.lock().unwrap()[..] else { panic!() };
    assert_eq!((*row, &**sender), (3, "view"));
    assert!(message.starts_with("seq=2 event=mark_placed mark=O row=3 column=1"));
}
