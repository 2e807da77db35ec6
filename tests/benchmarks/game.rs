//! The Model, the bus and the binary, each beside its baseline: `cargo bench --bench game`.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod measure;

use std::fs::{self, File};
use std::hint::black_box;
use std::io::Read;
use std::process::Command;
use std::time::Instant;
use std::{env, thread};

use common::terminal::{LEFT, RIGHT, Terminal};
use common::{BINARY, Home, place};
use crossbeam_channel::bounded;
use measure::{compare, median, seconds_each, time};
use portable_pty::{PtySize, native_pty_system};
use tictactoe::{Board, Cell, Event, Model, Rules, View};

/// Python can reach the C++ rollouts only through a search. One simulation is one batch of them.
const ROLLOUTS: &str = "
import pyspiel, sys, time
game, games = pyspiel.load_game(sys.argv[1]), int(sys.argv[2])
bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(games, 1), 2, 1, 100, False, 1, False)
start = time.perf_counter()
bot.mcts_search(game.new_initial_state())
print((time.perf_counter() - start) / games)
";

fn main() {
    println!("{:44}{:>12}{:>12}{:>8}", "", "ours", "baseline", "ratio");
    for (name, size, win, games) in [("tic_tac_toe", 3, 3, 100_000), ("gomoku", 15, 5, 2_000)] {
        let rules = Rules::new(size, win).unwrap();
        let ours = || random_games(rules, games * 5);
        match open_spiel(name, 1) {
            Some(_) => compare(&format!("a random game of {name} / OpenSpiel"), 9, ours, || {
                open_spiel(name, games).unwrap()
            }),
            None => println!(
                "a random game of {name}: {}; pip install open_spiel for its baseline",
                time(ours())
            ),
        }
    }
    for count in [1, 8, 64] {
        compare(
            &format!("an event to {count} threads / bare channels"),
            21,
            || bus(count),
            || bare_channels(count),
        );
    }
    compare("through the channel view / a bare channel", 21, channel_view, || bare_channels(1));
    compare("a move on 26x26 / on 3x3", 21, || moves(26), || moves(3));
    files::run();

    let home = Home::new();
    home.write("empty.rs", "fn main() {}");
    let built = Command::new("rustc")
        .args(["-O", "-Cstrip=symbols", "empty.rs"])
        .current_dir(home.path(""))
        .status();
    assert!(built.unwrap().success());
    compare(
        "start to first frame / an empty program",
        201,
        || first_frame(&home),
        || empty_program(&home),
    );
    compare(
        "key to repaint, thinking / idle",
        9,
        || key_to_repaint(&home, true),
        || key_to_repaint(&home, false),
    );
    compare(
        "key to repaint, analysing / idle",
        9,
        || key_on_board(&home, true),
        || key_on_board(&home, false),
    );
    let first = median((0..21).map(|_| first_analysis(&home)).collect());
    println!("{:44}{:>12}", "key to the first analysis on screen", time(first));
    match peak_memory(&home) {
        Some([early, late]) => println!(
            "{:44}{late:>8} KiB{early:>8} KiB{:8.2}",
            "peak memory, 1,000,000 / 100,000 moves",
            late / early
        ),
        None => println!("peak memory is read from /proc, which this system lacks"),
    }
}

/// Swaps a random one of `cells[played..]` to the front of them, and returns it.
fn draw(cells: &mut [Cell], played: usize, rng: &mut fastrand::Rng) -> Cell {
    cells.swap(played, rng.usize(played..cells.len()));
    cells[played]
}

fn random_games(rules: Rules, games: usize) -> f64 {
    let (mut board, mut rng) = (Board::new(rules), fastrand::Rng::with_seed(1));
    let mut cells: Vec<Cell> = rules.cells().collect();
    seconds_each(games, || {
        for _ in 0..games {
            board.initialize();
            black_box((0..cells.len()).any(|played| {
                let cell = draw(&mut cells, played, &mut rng);
                board.place(cell).unwrap();
                board.check_lanes(cell.i(), cell.j())
            }));
        }
    })
}

fn open_spiel(game: &str, games: usize) -> Option<f64> {
    let python = env::var("OPEN_SPIEL_PYTHON").unwrap_or("python3".into());
    let output =
        Command::new(python).args(["-c", ROLLOUTS, game, &games.to_string()]).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse().ok()
}

/// Sends bursts that fit a queue, so that every reader, on its own thread, gets every event.
fn fan_out<T>(readers: Vec<impl Iterator<Item = T> + Send>, mut send: impl FnMut()) -> f64 {
    const BURST: usize = 1000;
    const BURSTS: usize = 10;
    let barrier = &std::sync::Barrier::new(readers.len() + 1);
    thread::scope(|scope| {
        for mut reader in readers {
            scope.spawn(move || {
                for _ in 0..BURSTS {
                    reader.by_ref().take(BURST).for_each(|item| drop(black_box(item)));
                    barrier.wait();
                }
            });
        }
        seconds_each(BURST * BURSTS, || {
            for _ in 0..BURSTS {
                (0..BURST).for_each(|_| send());
                barrier.wait();
            }
        })
    })
}

/// A move and its undo, in turn for ever.
fn events() -> impl Iterator<Item = Event> {
    let mut model = Model::default();
    let updates = model.on();
    model.set(1, 1).unwrap();
    model.undo();
    updates
        .skip(1)
        .take(2)
        .map(|update| update.event().clone())
        .collect::<Vec<_>>()
        .into_iter()
        .cycle()
}

fn bus(count: usize) -> f64 {
    let (mut model, mut events) = (Model::default(), events());
    fan_out((0..count).map(|_| model.on().skip(1)).collect(), || {
        model.trigger(events.next().unwrap()).unwrap()
    })
}

fn channel_view() -> f64 {
    let mut model = Model::default();
    let mut updates = model.on();
    model.set(1, 1).unwrap();
    model.undo();
    let (mut view, port) = tictactoe::view::channel();
    view.show(&updates.next().unwrap()).unwrap();
    let moves: Vec<_> = updates.take(2).collect();
    let mut moves = moves.iter().cycle();
    fan_out(vec![port.skip(1)], || view.show(moves.next().unwrap()).unwrap())
}

fn bare_channels(count: usize) -> f64 {
    let (senders, receivers): (Vec<_>, Vec<_>) = (0..count).map(|_| bounded(1024)).unzip();
    let mut events = events();
    fan_out(receivers.into_iter().map(IntoIterator::into_iter).collect(), || {
        let event = events.next().unwrap();
        senders.iter().for_each(|sender| sender.try_send(event.clone()).unwrap());
    })
}

/// A move through `Model::set` and on to a subscriber, in random games of three in a row.
fn moves(size: usize) -> f64 {
    const MOVES: usize = 100_000;
    let (mut model, mut rng) = (Model::initialize(size).unwrap(), fastrand::Rng::with_seed(1));
    let (mut cells, mut updates): (Vec<Cell>, _) = (model.rules().cells().collect(), model.on());
    seconds_each(MOVES, || {
        for _ in 0..MOVES {
            if model.game().outcome().is_some() {
                model.new_round();
            }
            let cell = draw(&mut cells, model.game().moves().len(), &mut rng);
            model.set(cell.i(), cell.j()).unwrap();
            while black_box(updates.try_recv().ok()).is_some() {}
        }
    })
}

/// Starts the game on a pseudo-terminal with no shell between, and waits for Home.
fn first_frame(home: &Home) -> f64 {
    let pty = native_pty_system().openpty(PtySize::default()).unwrap();
    let tty =
        || File::options().read(true).write(true).open(pty.master.tty_name().unwrap()).unwrap();
    let (mut screen, mut command) = (pty.master.try_clone_reader().unwrap(), home.program(BINARY));
    command.stdin(tty()).stdout(tty()).stderr(tty());
    let (start, mut child) = (Instant::now(), command.spawn().unwrap());
    let (mut bytes, mut buffer) = (Vec::new(), [0; 4096]);
    while !bytes.windows(4).any(|word| word == b"exit") {
        let count = screen.read(&mut buffer).unwrap();
        bytes.extend_from_slice(&buffer[..count]);
    }
    let seconds = start.elapsed().as_secs_f64();
    child.kill().and_then(|()| child.wait()).unwrap();
    seconds
}

fn empty_program(home: &Home) -> f64 {
    let mut command = home.program(home.path("empty").to_str().unwrap());
    seconds_each(1, || assert!(command.status().unwrap().success()))
}

fn key_to_repaint(home: &Home, is_thinking: bool) -> f64 {
    let opponent = if is_thinking { "computer" } else { "human" };
    let mut terminal =
        Terminal::game(home, &format!("--size 19 --x {opponent} --think 600000 --no-save"));
    terminal.sees("Black to move").keys("\r").sees("Black played");
    let press = |key| {
        let before = terminal.raw.len();
        seconds_each(1, || {
            _ = terminal.keys(key).until("a frame", |terminal| terminal.raw.len() > before)
        })
    };
    let seconds = median(["h", "l"].into_iter().cycle().take(200).map(press).collect());
    assert_eq!(terminal.text().contains("is thinking"), is_thinking);
    seconds
}

/// An even middle game, in which an analysis goes on improving.
fn middle_game(home: &Home) -> Terminal {
    let mut terminal = Terminal::game(home, "--preset gomoku --moves h8h9i9g7g9i7 --no-save");
    terminal.sees("Black to move");
    terminal
}

fn first_analysis(home: &Home) -> f64 {
    let mut terminal = middle_game(home);
    seconds_each(1, || _ = terminal.keys("s").sees("nodes"))
}

/// The analysis paints too, so this waits for the cursor itself.
fn key_on_board(home: &Home, is_analysing: bool) -> f64 {
    let mut terminal = middle_game(home);
    if is_analysing {
        terminal.keys("s").sees("nodes");
    }
    let (home_key, page_up) = ("\x1b[H", "\x1b[5~");
    terminal.keys([home_key, page_up].concat());
    let corner = terminal.sees("┌").find("┌")[0];
    let mut press = |(key, is_on_corner)| {
        let has_moved = |terminal: &Terminal| {
            (terminal.cell(corner).bgcolor() == vt100::Color::Idx(33)) == is_on_corner
        };
        seconds_each(1, || _ = terminal.keys(key).until("the cursor", has_moved))
    };
    press(("", true));
    median([(RIGHT, false), (LEFT, true)].into_iter().cycle().take(200).map(press).collect())
}

/// The peak in KiB of one recorded game, after 100 thousand moves and after a million.
fn peak_memory(home: &Home) -> Option<[f64; 2]> {
    let round =
        [(1, 1), (2, 1), (1, 2), (2, 2), (1, 3)].map(|(row, column)| place(row, column) + "\n");
    let round = round.concat() + r#"{"command":"new_round"}"#;
    let mut game = home.start("--view json --record memory");
    let mut peak_after = |moves: usize| {
        for _ in 0..moves / 5 {
            game.send(&round);
            game.lines.until("round_won");
        }
        let status = fs::read_to_string(format!("/proc/{}/status", game.child.id())).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    Some([peak_after(100_000)?, peak_after(900_000)?])
}
