//! The browser view's server, on loopback. The page's own tests are in `tests/web`.

use std::fs;
use std::io::Write;
use std::net::TcpListener;
use std::process::Command;
use std::time::Instant;

use serde_json::json;
use tictactoe::view::WebView;
use tictactoe::{Controller, Model};

use crate::common::terminal::Terminal;
use crate::common::web::{Client, Link};
use crate::common::{BINARY, Home, Lines, Live, PATIENCE, place};

/// A running game, and its links.
struct Served {
    program: Live,
    host: Link,
    guest: Link,
    watch: Link,
}

fn serve(home: &Home, args: &str) -> Served {
    let mut command = home.command(&format!("--view web --invite {args}"));
    let mut program = Live::of(command.env("RUST_LOG", "trace").args(["--log-file", "log"]));
    let first = program.lines.next().unwrap();
    assert!(first.starts_with("http://"), "{first}");
    let told = Lines::of(program.child.stderr.take().unwrap());
    let [guest, watch] = ["guest: ", "watch: "].map(|role| Link::of(&told.until(role)));
    Served { program, host: Link::of(&first), guest, watch }
}

fn seated(link: &Link, pass: &str) -> Client {
    let mut client = link.connect();
    client.send(&json!({"command": "join", "pass": pass}).to_string()).event("seated");
    client
}

#[test]
#[ignore = "the games in a real browser need Node.js and Chromium; see docs/browser.md"]
fn the_page_in_browsers() {
    let mut npm = Command::new("npm");
    npm.arg("test").current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/web"));
    assert!(npm.env("TICTACTOE", BINARY).status().expect("npm is not installed").success());
}

#[test]
fn nothing_is_served_without_a_key_or_to_another_site() {
    let home = Home::new();
    let Served { host, guest, watch, program: _program } = serve(&home, "");
    let page = watch.get("/?key=KEY");
    assert!(page.starts_with("HTTP/1.1 200") && page.contains("policy: default-src 'none';"));
    assert!(host.get("/invitation.svg?key=KEY&for=127.0.0.1:8080").contains("<svg"));
    for path in ["/", "/?key=", "/?key=KEY0", "/?key=0KEY", "/invitation.svg?key=KEY"] {
        assert!(guest.get(path).starts_with("HTTP/1.1 403"), "{path}");
    }
    for path in ["/../log?key=KEY", "/log?key=KEY", "/%2e%2e/log", "//main.js"] {
        assert!(host.get(path).starts_with("HTTP/1.1 404"), "{path}");
    }

    let (own, port) = (&host.address, host.address.split_once(':').unwrap().1);
    for (path, headers, status) in [
        ("/socket?key=KEY", format!("Host: {own}\r\nOrigin: http://{own}"), "101"),
        ("/socket?key=KEY", format!("Host: localhost:{port}"), "101"),
        ("/socket", format!("Host: {own}"), "403"),
        (&format!("/socket?key={:032}", 0), format!("Host: {own}"), "403"),
        ("/socket?key=KEY", format!("Host: {own}\r\nOrigin: http://example.com"), "403"),
        ("/socket?key=KEY", format!("Host: {own}\r\nOrigin: http://127.0.0.1:1"), "403"),
        ("/socket?key=KEY", format!("Host: {own}\r\nOrigin: null"), "403"),
        ("/socket?key=KEY", "Host: example.com\r\nOrigin: http://example.com".into(), "403"),
        ("/?key=KEY", format!("Host: example.com:{port}"), "403"),
        ("/?key=KEY", "Accept: */*".into(), "403"),
    ] {
        assert_eq!(host.upgrade(path, &headers), status, "{path} {headers}");
    }

    let next_run = serve(&home, "");
    let mut keys = [&host, &guest, &watch, &next_run.host].map(|link| &link.key).to_vec();
    keys.sort();
    keys.dedup();
    assert!(keys.len() == 4 && keys.iter().all(|key| key.len() == 32));
}

#[test]
fn each_key_does_what_its_role_may_and_reaches_no_file() {
    let home = Home::new();
    let mut served = serve(&home, "--x remote");
    let (mut host, mut watcher) = (served.host.connect(), served.watch.connect());
    watcher.send(r#"{"command":"join"}"#).event("refused");
    assert_eq!(watcher.send(r#"{"command":"status"}"#).event("status")["allows"], json!([]));
    let mut guest = seated(&served.guest, "a");
    for client in [&mut guest, &mut watcher] {
        assert_eq!(client.send(&place(1, 1)).event("move_rejected")["reason"], "not_your_turn");
        for command in ["new_game", "list_games", "invite", "undo", "resume_game"] {
            client.send(&json!({"command": command}).to_string()).event("notice");
        }
    }
    let engine = r#"{"command":"new_game","x":"engine:true"}"#;
    assert!(host.send(engine).event("notice")["message"].as_str().unwrap().starts_with("x: "));
    host.send(r#"{"command":"delete_game","id":"../log"}"#).event("notice");
    let links = host.send(r#"{"command":"invite"}"#).event("invitation");
    assert_eq!(Link::of(links["guest"].as_str().unwrap()).key, served.guest.key);

    host.send(&place(1, 1));
    while let Ok(message) = watcher.0.read() {
        assert!(!message.to_string().contains(&served.guest.key));
        if message.to_string().contains("mark_placed") {
            break;
        }
    }
    assert_eq!(watcher.event("snapshot")["moves"], json!([[1, 1]]));
    assert_eq!(watcher.send(r#"{"command":"quit"}"#).end().0, 1000);
    assert_eq!(guest.send(&place(2, 2)).event("mark_placed")["mark"], "O");
    assert_eq!(guest.event("mark_placed")["mark"], "X");
    host.send(r#"{"command":"quit"}"#);
    assert_eq!(guest.end().0, 1000);
    assert!(served.program.child.wait().unwrap().success());

    let kept = home.read("log") + &fs::read_to_string(&home.saved_games()[0]).unwrap();
    assert!(kept.contains("mark_placed"));
    assert!([served.host, served.guest, served.watch].iter().all(|it| !kept.contains(&it.key)));
}

#[test]
fn a_seat_is_kept_for_its_pass_until_it_is_given_up_or_freed() {
    let home = Home::new();
    let served = serve(&home, "--o remote");
    let mut host = served.host.connect();
    let (first, mut second) = (seated(&served.guest, "a"), seated(&served.guest, "a"));
    let mut stranger = served.guest.connect();
    let refusal = stranger.send(r#"{"command":"join","pass":"b"}"#).event("refused");
    assert_eq!(refusal["message"], "that seat is taken");
    drop(first);
    second.send(r#"{"command":"join","name":"\u001b[2J"}"#).event("refused");
    second.send(r#"{"command":"join","name":"Ada"}"#).send(&place(2, 2));
    host.event("mark_placed");
    assert_eq!(host.event("snapshot")["names"]["o"], "Ada");
    drop(second);
    stranger.event("guest_left");
    let refusal = stranger.send(r#"{"command":"join","pass":"b"}"#).event("refused");
    assert_eq!(refusal["message"], "that seat is kept for its guest, until the host frees it");

    assert_eq!(host.send(r#"{"command":"status"}"#).event("status")["seat_to_free"], "O");
    host.send(r#"{"command":"free_seat","mark":"O","ack":true}"#).event("done");
    let mut first = served.guest.connect();
    let refusal = first.send(r#"{"command":"join","pass":"a"}"#).event("refused");
    assert_eq!(refusal["message"], "the host has freed your seat");
    stranger.send(r#"{"command":"join","pass":"b"}"#).event("guest_joined");
    assert_eq!(stranger.event("snapshot")["names"]["o"], "Guest");
    stranger.send(r#"{"command":"quit"}"#).end();
    first.send(r#"{"command":"join","pass":"a","mark":"O"}"#).event("seated");
}

#[test]
fn a_guest_keeps_seat_and_name_through_a_finished_match_and_any_new_game() {
    let home = Home::new();
    let served = serve(&home, "--x remote --rounds 1");
    let (mut host, mut guest) = (served.host.connect(), seated(&served.guest, "a"));
    guest.send(r#"{"command":"join","name":"Bo"}"#).send(r#"{"command":"resign"}"#);
    host.event("game_ended");
    drop(guest);
    host.event("guest_left");
    let mut guest = seated(&served.guest, "a");
    for (players, role, names) in [
        (json!({"x": "remote"}), "guest", json!({"o": null, "x": "Bo"})),
        (json!({}), "watcher", json!({"o": null, "x": null})),
        (json!({"o": "remote"}), "guest", json!({"o": "Bo", "x": null})),
    ] {
        let mut command = json!({"command": "new_game", "fresh": true});
        command.as_object_mut().unwrap().extend(players.as_object().unwrap().clone());
        host.send(&command.to_string());
        guest.event("round_started");
        assert_eq!(guest.send(r#"{"command":"snapshot"}"#).event("snapshot")["names"], names);
        let mut tab = served.guest.connect();
        tab.send(r#"{"command":"join","pass":"a"}"#).send(r#"{"command":"status"}"#);
        assert_eq!(tab.event("status")["role"], role);
    }
    assert_eq!(guest.send(&place(1, 1)).event("mark_placed")["mark"], "O");
}

#[test]
fn whoever_passes_a_limit_is_sent_away_and_holds_nobody_up() {
    let home = Home::new();
    let served = serve(&home, "");
    let mut long = served.watch.connect();
    let refusal = (1009, "a message is text of at most 16384 bytes".into());
    assert_eq!(long.send(&" ".repeat(16 * 1024 + 1)).end(), refusal);
    let mut binary = served.watch.connect();
    binary.0.send(vec![0].into()).unwrap();
    assert_eq!(binary.end().0, 1003);
    let head = format!("Host: {}\r\nCookie: {}", served.host.address, "a".repeat(32 * 1024));
    assert_eq!(served.host.upgrade("/socket?key=KEY", &head), "431");
    let mut flood = served.watch.connect();
    (0..1000).for_each(|_| flood.0.write("{}".into()).unwrap());
    assert_eq!(flood.send("{}").end(), (1008, "at most 100 messages a second".into()));

    let mut silent: Vec<Client> = (0..64).map(|_| served.guest.connect()).collect();
    silent.iter_mut().for_each(|client| _ = client.event("snapshot"));
    let mut extra = served.guest.connect();
    assert!(extra.event("refused")["message"].as_str().unwrap().contains("64 clients"));
    assert_eq!(extra.end().0, 1013);
    let mut stalled: Vec<_> = (0..100).map(|_| served.watch.dial()).collect();
    stalled.iter_mut().for_each(|stream| _ = stream.write_all(b"GET / HT"));
    served.host.connect().send(&place(2, 2)).event("mark_placed");
}

#[test]
fn the_page_is_under_120_kib() {
    let home = Home::new();
    let size = serve(&home, "").host.page_size();
    assert!((20_000..120 * 1024).contains(&size), "{size}");
}

#[test]
fn a_port_in_use_is_named_and_a_bad_address_refused() {
    let (home, taken) = (Home::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = taken.local_addr().unwrap().port();
    for args in ["--view web --listen 127.0.0.1", "--invite --listen localhost"] {
        let run = home.run(&format!("{args}:{port}"), "");
        run.fails(1, &format!("cannot listen on 127.0.0.1:{port}: port {port} is in use"));
        assert_eq!(run.out, "");
    }
    home.run("--view web --listen 8080", "").fails(2, "such as 192.168.1.5:8080");
    assert_eq!(home.saved_games().len(), 0);
}

#[test]
fn any_view_can_invite_in_mid_game() {
    let home = Home::new();
    let mut program = home.start("--view json");
    program.send(&place(2, 2));
    program.lines.event("mark_placed");
    let threads = fs::read_dir(format!("/proc/{}/task", program.child.id())).into_iter().flatten();
    let mut names = threads.flatten().flat_map(|task| fs::read_to_string(task.path().join("comm")));
    assert!(!names.any(|name| name == "web\n"), "the server runs before it is needed");
    program.send(r#"{"command":"invite"}"#);
    let link = Link::of(program.lines.event("invitation")["watch"].as_str().unwrap());
    let mut watcher = link.connect();
    assert_eq!(watcher.event("snapshot")["moves"], json!([[2, 2]]));
    program.close_input();
    watcher.event("game_ended");
    assert_eq!(watcher.end().0, 1000);
    assert_eq!(program.finish().code, Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn at_a_terminal_the_browser_opens_and_the_code_is_drawn() {
    let home = Home::new();
    home.write("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    let script = "chmod +x xdg-open; mkfifo opened; (echo \"opened: $(cat opened).\" &); \
                  PATH=$PWD:$PATH exec tictactoe --view web --invite";
    let mut terminal = Terminal::shell(&home, script, (160, 40));
    let screen = terminal.sees("█ ▄▄▄▄▄ █").sees("They work on this machine alone").text();
    terminal.sees(&format!("opened: {}.", screen.lines().next().unwrap().trim()));
}

#[test]
fn a_given_address_bounds_an_invitation_and_closes_with_the_game() {
    let web = WebView::on("127.0.0.1:0".parse().unwrap());
    let link = Link::of(&web.invite(true).unwrap().watch);
    let running = Controller::new(Model::default()).view(web.clone()).spawn().unwrap();
    let mut watcher = link.connect();
    watcher.event("snapshot");
    drop(running);
    assert_eq!(watcher.end().0, 1000);
    // A process that another test is starting holds a copy of the port for a moment.
    let deadline = Instant::now() + PATIENCE;
    while let Err(error) = TcpListener::bind(&link.address) {
        assert!(Instant::now() < deadline, "{error}");
        std::thread::yield_now();
    }
}
