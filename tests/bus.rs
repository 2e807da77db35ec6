//! The bus, and the Controller that listens to it.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use crossbeam_channel::{Sender, unbounded};
use tictactoe::engine::Budget;
use tictactoe::{
    Cell, Command, Context, Controller, Error, Event, Game, Handle, Mark, Model, Opponent,
    Opponents, Player, Setup, Subscription, Update, View,
};

/// Makes `moves` moves, over as many rounds as that takes.
fn play(model: &mut Model, moves: usize) {
    for _ in 0..moves {
        if model.game().outcome().is_some() {
            model.new_round();
        }
        let cell = model.free_cells().next().unwrap();
        model.set(cell.i(), cell.j()).unwrap();
    }
}

fn lines(updates: Subscription) -> Vec<String> {
    updates.map(|update| update.to_string()).collect()
}

#[test]
fn all_subscribers_see_one_order() {
    let mut model = Model::default();
    let readers: Vec<_> =
        (0..8).map(|_| model.on()).map(|updates| thread::spawn(|| lines(updates))).collect();
    play(&mut model, 500);
    drop(model);
    let seen: Vec<Vec<String>> = readers.into_iter().map(|reader| reader.join().unwrap()).collect();
    assert!(seen.iter().all(|lines| lines == &seen[0]) && seen[0].len() > 500);
    assert!((0..).zip(&seen[0]).all(|(seq, line)| line.starts_with(&format!("seq={seq} "))));
}

#[test]
fn a_late_subscriber_starts_from_a_snapshot() {
    let mut model = Model::default();
    play(&mut model, 3);
    let mut late = model.on();
    let then = model.game().clone();
    play(&mut model, 1);
    let [snapshot, next] = [(); 2].map(|()| late.try_recv().unwrap());
    assert_eq!((snapshot.seq(), snapshot.event(), snapshot.game()), (3, &Event::Snapshot, &then));
    assert_eq!((next.seq(), next.game()), (4, model.game()));
    assert!(late.try_recv().is_err());
}

#[test]
fn a_stalled_subscriber_holds_little_and_catches_up() {
    let mut model = Model::default();
    let mut stalled = model.on();
    play(&mut model, 1_000_000);
    let held: Vec<Update> = std::iter::from_fn(|| stalled.try_recv().ok()).collect();
    assert!(held.len() <= 1024);
    assert_eq!(held[0].event(), &Event::Snapshot);
    assert!(held[0].missed() > 1_000_000);
    assert_eq!(held.last().unwrap().game(), model.game());
}

#[test]
fn a_slow_subscriber_never_sees_a_false_game() {
    let mut model = Model::default();
    let updates = model.on();
    let reader = thread::spawn(|| {
        updates.fold(0, |last, update| {
            let is_snapshot = update.event() == &Event::Snapshot;
            assert_eq!(update.seq(), last + if is_snapshot { update.missed() } else { 1 });
            assert_eq!(
                update.game().line().at(0).at(update.game().moves().len()),
                *update.game().line()
            );
            update.seq()
        })
    });
    play(&mut model, 200_000);
    let last = model.on().next().unwrap().seq();
    drop(model);
    assert_eq!(reader.join().unwrap(), last);
}

#[test]
fn a_dropped_or_panicking_subscriber_harms_nobody() {
    let mut model = Model::default();
    let (dropped, mut doomed, healthy) = (model.on(), model.on(), model.on());
    drop(dropped);
    assert!(
        thread::spawn(move || panic!("at {:?}", doomed.next().map(|u| u.seq()))).join().is_err()
    );
    play(&mut model, 4);
    drop(model);
    assert_eq!(lines(healthy).len(), 5);
}

/// Writes down each call, and fails on the event of this number.
struct Spy(Arc<Mutex<Vec<String>>>, Option<u64>);

impl Spy {
    fn note(&self, call: &str) -> io::Result<()> {
        assert_eq!(thread::current().name(), Some("controller"));
        self.0.lock().unwrap().push(call.to_owned());
        Ok(())
    }
}

impl View for Spy {
    fn open(&mut self, _: Handle) -> io::Result<()> {
        self.note("open")
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        self.note(&update.seq().to_string())?;
        if self.1 == Some(update.seq()) { Err(io::Error::other("out of ink")) } else { Ok(()) }
    }

    fn close(&mut self) -> io::Result<()> {
        self.note("close")
    }
}

#[test]
fn a_view_that_fails_ends_the_game_and_the_others_see_it_end() {
    let [failing, healthy] = [(); 2].map(|()| Arc::new(Mutex::new(Vec::new())));
    let controller = Controller::new(Model::default())
        .view(Spy(failing.clone(), Some(2)))
        .view(Spy(healthy.clone(), None));
    controller.handle().send(Command::Place(Cell::new(0, 0)));
    assert_eq!(controller.run().unwrap_err().to_string(), "out of ink");
    assert_eq!(*failing.lock().unwrap(), ["open", "0", "1", "2", "close"]);
    assert_eq!(*healthy.lock().unwrap(), ["open", "0", "1", "2", "3", "close"]);
}

#[test]
fn a_view_loses_nothing_however_long_the_game() {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let controller = Controller::new(Model::default()).view(Spy(calls.clone(), None));
    let (handle, game) = (controller.handle(), controller.spawn().unwrap());
    (0..5000).for_each(|_| assert!(handle.send(Command::NewRound)));
    drop(game);
    assert_eq!(
        calls.lock().unwrap().len(),
        ["open", "snapshot", "round 1", "end", "close"].len() + 5000
    );
}

#[test]
fn a_view_that_panics_is_an_error() {
    struct Bomb;
    impl View for Bomb {
        fn show(&mut self, _: &Update) -> io::Result<()> {
            Ok(())
        }
        fn poll(&mut self, _: &Context<'_>) -> io::Result<Option<Command>> {
            panic!("boom")
        }
    }
    assert!(matches!(Controller::new(Model::default()).view(Bomb).run(), Err(Error::Panicked)));
}

/// Thinks until it is cancelled, says so, and answers all the same.
struct Dreamer(Sender<()>);

impl Opponent for Dreamer {
    fn choose(&mut self, _: &Game, budget: &Budget) -> io::Result<Cell> {
        while !budget.is_spent() {
            thread::yield_now();
        }
        self.0.send(()).unwrap();
        Ok(Cell::new(2, 2))
    }
}

fn against(opponent: impl Opponent + 'static) -> Controller {
    let setup = Setup::default().with_player(Mark::X, Player::Engine("stand-in".into()));
    Controller::with_opponents(
        Model::new(setup),
        Opponents::default().think(Duration::MAX).seat(Mark::X, opponent),
    )
}

#[test]
fn undo_a_new_round_and_exit_cancel_the_search_and_join_every_thread() {
    let (cancelled, cancellations) = unbounded();
    let controller = against(Dreamer(cancelled));
    let handle = controller.handle();
    let (mut updates, game) = (handle.on(), controller.spawn().unwrap());
    for command in [Command::Undo, Command::NewRound, Command::Quit] {
        handle.send(Command::Place(Cell::new(0, 0)));
        let thinking =
            updates.find(|update| matches!(update.event(), Event::Thinking { .. })).unwrap();
        assert_eq!(thinking.game().moves(), [Cell::new(0, 0)]);
        // It is not this side's turn, so the game ends with one move.
        handle.send(Command::Place(Cell::new(1, 1)));
        handle.send(command);
    }
    assert_eq!(game.wait().unwrap().moves(), [Cell::new(0, 0)]);
    assert_eq!(cancellations.try_iter().count(), 3);
    assert!(
        cancellations.try_recv().unwrap_err().is_disconnected(),
        "a thread still holds the opponent"
    );
    assert!(matches!(updates.last().unwrap().event(), Event::GameEnded { .. }));
    assert!(!handle.send(Command::Undo));
    assert!(handle.on().all(|update| update.game().has_ended()));
}

#[test]
fn an_opponent_that_cheats_or_panics_is_an_error() {
    struct Faulty(fn() -> Cell);
    impl Opponent for Faulty {
        fn choose(&mut self, _: &Game, _: &Budget) -> io::Result<Cell> {
            Ok(self.0())
        }
    }
    let error = |opponent| {
        let controller = against(opponent);
        controller.handle().send(Command::Place(Cell::new(0, 0)));
        controller.run().unwrap_err().to_string()
    };
    assert_eq!(
        error(Faulty(|| Cell::new(0, 0))),
        "X cannot move: it chose the illegal move 1:1: 1:1 is taken by O"
    );
    assert_eq!(error(Faulty(|| panic!("boom"))), "a thread of the game panicked");
}
