//! The browser view's server beside the Unix socket, on loopback: `cargo bench --bench web`.

#[path = "../common/mod.rs"]
mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::net::UnixStream;
use std::time::Instant;

use common::web::{Client, Link};
use common::{Home, Live, place};

const MOVES: usize = 2_000;

fn main() {
    let home = Home::new();
    let (mut web, link) = invite(&home);
    let mut browser = link.connect();
    let mut shared = home.start("--view json --size 15 --share socket");
    shared.lines.event("round_started");
    let mut socket = BufReader::new(UnixStream::connect(home.path("socket")).unwrap()).lines();

    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..MOVES {
        times[0].push(a_move(&mut web, |name| _ = browser.event(name)));
        times[1].push(a_move(&mut shared, |name| {
            socket.find(|line| line.as_ref().unwrap().contains(name));
        }));
    }
    let [ours, baseline] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[MOVES / 2] * 1e6
    });
    let ratio = ours / baseline;
    println!("a move to a browser / the Unix socket: {ours:.0} µs / {baseline:.0} µs = {ratio:.2}");

    match memory_of_clients(&home) {
        Some(kib) => println!("64 clients: {:.1} MiB more", kib / 1024.0),
        None => println!("memory is read from /proc, which this system lacks"),
    }
    println!("the page: {:.1} KiB", link.page_size() as f64 / 1024.0);
}

fn invite(home: &Home) -> (Live, Link) {
    let mut program = home.start("--view json --size 15");
    program.send(r#"{"command":"invite"}"#);
    let link = Link::of(program.lines.event("invitation")["watch"].as_str().unwrap());
    (program, link)
}

/// The seconds from the host's command until a watcher has read its event.
fn a_move(host: &mut Live, mut read_to: impl FnMut(&str)) -> f64 {
    let start = Instant::now();
    host.send(&place(8, 8));
    read_to("mark_placed");
    let time = start.elapsed().as_secs_f64();
    host.send(r#"{"command":"undo"}"#);
    read_to("move_undone");
    host.lines.event("move_undone");
    time
}

/// The KiB by which the resident set grows with 64 watchers who follow 100 moves.
fn memory_of_clients(home: &Home) -> Option<f64> {
    let (mut host, link) = invite(home);
    let status = format!("/proc/{}/status", host.child.id());
    let resident = || -> Option<f64> {
        let status = fs::read_to_string(&status).ok()?;
        status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse().ok()
    };
    let before = resident()?;
    let mut clients: Vec<Client> = (0..64).map(|_| link.connect()).collect();
    clients
        .iter_mut()
        .for_each(|client| _ = client.send(r#"{"command":"status"}"#).event("status"));
    for _ in 0..100 {
        a_move(&mut host, |name| clients.iter_mut().for_each(|client| _ = client.event(name)));
    }
    Some(resident()? - before)
}
