//! Shared games, with real processes and real sockets.

use std::fs;
use std::io::Write;
use std::net::Shutdown;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::common;
use crate::common::terminal::Terminal;
use crate::common::{Home, Lines, Live, parse, place};

const SOCKET: &str = "tictactoe.sock";

fn host(home: &Home, args: &str) -> Live {
    let host = home.start(&format!("--view json --share {args}"));
    host.lines.event("round_started");
    host
}

fn client(home: &Home, command: &str) -> Live {
    let client = home.start(&format!("{command} --view json"));
    client.lines.event("snapshot");
    client
}

/// A client that is not ours.
fn connect(home: &Home) -> (UnixStream, Lines) {
    let stream = UnixStream::connect(home.path(SOCKET)).unwrap();
    (stream.try_clone().unwrap(), Lines::of(stream))
}

/// Makes a move, and waits until both sides have seen it.
fn make(mover: &mut Live, other: &Live, row: i64, column: i64) {
    mover.send(&place(row, column));
    assert_eq!(mover.lines.event("mark_placed"), other.lines.event("mark_placed"));
}

#[test]
fn a_whole_game_with_a_late_watcher() {
    let home = Home::new();
    let mut host = host(&home, "--x remote");
    let mut guest = client(&home, "join");
    make(&mut host, &guest, 1, 1);
    make(&mut guest, &host, 2, 1);

    let mut watcher = home.start("watch --view json");
    watcher.close_input();
    assert_eq!(
        parse(&watcher.lines.next().unwrap())["board"],
        json!([[0, -1, -1], [1, -1, -1], [-1, -1, -1]])
    );
    make(&mut host, &guest, 1, 2);
    make(&mut guest, &host, 2, 2);
    make(&mut host, &guest, 1, 3);
    guest.send(r#"{"command":"new_round"}"#);
    host.lines.event("round_started");
    host.close_input();

    let watched = watcher.finish().events();
    assert_eq!(watched[3..], guest.finish().events());
    assert_eq!(
        (&watched[3]["event"], &watched[5]["event"]),
        (&json!("round_won"), &json!("game_ended"))
    );
    assert_eq!(host.finish().code, Some(0));
    assert!(!home.path(SOCKET).exists());
}

#[test]
fn a_guest_moves_only_its_mark_and_only_on_its_turn() {
    let home = Home::new();
    let mut host = host(&home, "--x remote");
    let (mut guest, mut watcher) = (client(&home, "join"), client(&home, "watch"));
    let refused = |who: &mut Live, row| {
        who.send(&place(row, row));
        who.lines.event("move_rejected")["reason"].clone()
    };
    assert_eq!(refused(&mut guest, 1), "not_your_turn");
    make(&mut host, &guest, 1, 1);
    assert_eq!([refused(&mut guest, 1), refused(&mut guest, 9)], ["occupied", "out_of_bounds"]);
    assert_eq!([refused(&mut watcher, 2), refused(&mut host, 2)], ["not_your_turn"; 2]);
    for command in ["undo", "new_round"] {
        guest.send(&format!(r#"{{"command":"{command}"}}"#));
        guest.lines.event("notice");
    }
    host.send(r#"{"command":"undo"}"#);
    assert_eq!(host.lines.event("notice")["message"], "undo is off in a game with a guest");
    home.play("join", "").fails(1, "that seat is taken");
    make(&mut guest, &host, 2, 2);
}

#[test]
fn a_guest_who_drops_out_can_join_again() {
    let home = Home::new();
    let mut host = Terminal::game(&home, "--share --x remote");
    host.sees("tictactoe join").keys("5").sees("X's seat is empty");
    let mut guest = Terminal::game(&home, "join");
    guest.sees("You play X").keys("1").sees("X played 1:1");
    host.sees("X played 1:1").keys("9").sees("X to move");
    drop(guest);
    host.sees("X's seat is empty  ·  Guest left");
    home.play("join", "1 3").says("1:1 is taken by X").says("1  X | . | X");
    let mut watcher = Terminal::game(&home, "watch");
    watcher.sees("Watching").sees("X played 1:3");
    host.keys("ee");
    assert!(watcher.sees("The game has ended").keys("e").finish().success());
}

#[test]
fn a_plain_guests_last_line_is_the_end_of_the_game() {
    let home = Home::new();
    let mut host = host(&home, "--x remote");
    let guest = home.start("join");
    guest.lines.until("Waiting for O to move.");
    host.close_input();
    assert_eq!(guest.finish().tail(9), ["Game over. X wins: 0, O wins: 0, Draws: 0"]);
}

#[test]
fn the_socket_protocol_in_the_raw() {
    let home = Home::new();
    let host = host(&home, "--o remote --x remote");
    let (mut stream, lines) = connect(&home);
    for line in [r#"{"command":"join","mark":"O"}"#, &place(2, 2), r#"{"command":"quit"}"#] {
        writeln!(stream, "{line}").unwrap();
    }
    let events: Vec<_> = std::iter::from_fn(|| lines.next()).map(|line| parse(&line)).collect();
    let names: Vec<_> = events.iter().map(|event| event["event"].as_str().unwrap()).collect();
    assert_eq!(names, ["snapshot", "guest_joined", "seated", "mark_placed", "guest_left"]);
    assert_eq!(events[2], json!({"event": "seated", "seq": 2, "mark": "O"}));
    host.lines.event("guest_left");
    assert!(home.path(SOCKET).exists(), "a guest's quit ended the game");
}

#[test]
fn when_the_host_is_killed_clients_say_so_and_its_socket_is_replaced() {
    let home = Home::new();
    let first = host(&home, "--x remote");
    let clients = [client(&home, "join"), client(&home, "watch")];
    drop(first);
    clients
        .into_iter()
        .for_each(|client| client.finish().fails(1, "the connection to the host was lost"));
    home.play("watch", "").fails(1, "start one with: tictactoe --share");
    let _second = host(&home, "");
    home.play("join", "").fails(1, "no remote seat");
}

#[test]
fn the_socket_is_private_replaces_nothing_else_and_goes_on_a_signal() {
    let home = Home::new();
    let host = host(&home, "");
    assert_eq!(fs::metadata(home.path(SOCKET)).unwrap().permissions().mode() & 0o777, 0o600);
    home.play("--share", "").fails(1, "another game is shared there");
    home.write("notes", "mine");
    home.play("--share notes", "").fails(1, "not a socket");
    assert_eq!(home.read("notes"), "mine");
    kill_process(Pid::from_child(&host.child), Signal::TERM).unwrap();
    assert!(host.finish().out.contains("game_ended") && !home.path(SOCKET).exists());
}

#[test]
fn a_stalled_client_stops_nothing_and_gets_a_fresh_snapshot() {
    let home = Home::new();
    let mut host = host(&home, "");
    let [mut stalled, _never_reads] =
        [(); 2].map(|()| UnixStream::connect(home.path(SOCKET)).unwrap());
    std::io::Read::read_exact(&mut stalled, &mut [0; 1]).unwrap();
    (0..20_000).for_each(|_| host.send(r#"{"command":"new_round"}"#));
    host.send(&place(3, 3));
    host.lines.event("mark_placed");

    let lines = Lines::of(stalled);
    lines.next();
    while lines.event("snapshot")["seq"].as_u64().unwrap() < 18_000 {}
    host.close_input();
    lines.event("game_ended");
    assert_eq!(host.finish().code, Some(0));
}

#[test]
fn garbage_and_endless_lines_are_answered_to_their_sender_alone() {
    let home = Home::new();
    let mut host = host(&home, "");
    let (mut stream, lines) = connect(&home);
    stream.write_all(&[b"\xff\x1b[2J\n", &vec![b'x'; 5_000_000][..], b"\n"].concat()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    assert_eq!(lines.event("move_rejected")["reason"], "unreadable");
    assert_eq!(lines.event("move_rejected")["message"], "the line is longer than 64 KiB");
    host.send(&place(1, 1));
    assert_eq!(parse(&host.lines.next().unwrap()), lines.event("mark_placed"));
}

#[test]
fn sixty_four_clients_watch_and_the_next_is_told_so() {
    let home = Home::new();
    let mut host = host(&home, "");
    let mut watchers: Vec<_> = (0..64).map(|_| connect(&home)).collect();
    watchers.iter().for_each(|(_, lines)| drop(lines.event("snapshot")));
    home.play("watch", "").fails(1, "limit of 64 clients");
    host.send(&place(1, 1));
    assert!(watchers.iter().all(|(_, lines)| lines.event("mark_placed")["row"] == 1));

    let (mut leaver, lines) = watchers.remove(0);
    writeln!(leaver, r#"{{"command":"quit"}}"#).unwrap();
    assert_eq!(lines.next(), None);
    client(&home, "watch");
}

#[test]
fn clients_follow_the_host_into_a_new_game_and_see_nothing_private() {
    let home = Home::new();
    let mut host = host(&home, "--x remote");
    let mut guest = client(&home, "join --name Bo");
    let (mut stream, lines) = connect(&home);
    writeln!(stream, r#"{{"command":"status"}}"#).unwrap();
    assert_eq!(lines.event("status")["role"], "watcher");
    host.send(r#"{"command":"list_games"}"#);
    host.send(r#"{"command":"new_game","size":4,"first":"x"}"#);
    assert_eq!(guest.lines.event("snapshot")["names"]["x"], "Bo");
    make(&mut guest, &host, 4, 4);
    host.send(r#"{"command":"free_seat","mark":"X"}"#);
    guest.lines.event("guest_left");
    guest.send(r#"{"command":"resign"}"#);
    assert_eq!(guest.lines.event("notice")["message"], "you are only watching");
    host.close_input();
    let heard: Vec<String> = std::iter::from_fn(|| lines.next()).collect();
    assert!(heard.iter().all(|line| parse(line)["event"] != "games"));
    common::hold_to_schema(&heard.join("\n"));
}

#[test]
fn the_plain_view_frees_a_seat_that_is_kept_for_an_absent_guest() {
    let home = Home::new();
    let mut host = home.start("--view plain --share --o remote");
    let hears = |host: &Live, words: &str| {
        assert!(std::iter::from_fn(|| host.lines.next()).any(|line| line.contains(words)));
    };
    hears(&host, "seat is empty");
    let (mut stream, lines) = connect(&home);
    writeln!(stream, r#"{{"command":"join","name":"Bo","pass":"a"}}"#).unwrap();
    lines.event("seated");
    stream.shutdown(Shutdown::Both).unwrap();
    hears(&host, "Bo left");

    host.send("free");
    host.send("undo");
    hears(&host, "undo is off");
    let (mut stream, lines) = connect(&home);
    writeln!(stream, r#"{{"command":"join","pass":"b"}}"#).unwrap();
    assert_eq!(lines.event("seated")["mark"], "O");
}

#[test]
fn a_path_that_is_too_long_for_a_socket_says_so() {
    let path = "s".repeat(200);
    for command in ["--share", "join", "watch"] {
        Home::new().play(&format!("{command} {path}"), "").fails(1, "too long for a socket");
    }
}

#[test]
fn the_python_view_follows_a_game() {
    let Some(mut python) = common::python("json") else { return };
    let home = Home::new();
    let mut host = host(&home, "--win 2");
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/watch.py");
    let view = Live::of(python.current_dir(home.path("")).args([script, SOCKET]));
    view.lines.until(". . .");
    [(1, 1), (3, 3), (1, 2)].into_iter().for_each(|(row, column)| host.send(&place(row, column)));
    host.close_input();
    assert_eq!(view.finish().tail(5), ["O O .", ". . .", ". . X", "", "O won"]);
}
