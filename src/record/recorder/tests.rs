//! Each call that changes the disk is made to fail in turn, and then the power is cut.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Mutex;

use super::journal::{Disk, Journal};
use super::{BACKLOG_LIMIT, Recorder};
use crate::lock;
use crate::model::{Event, Game, Model, Rule, Rules, Setup};
use crate::protocol::Update;
use crate::record::load;

/// A real disk, but for the calls whose numbers are in `failing`.
#[derive(Debug, Default)]
struct FaultyDisk(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    calls: usize,
    failing: std::ops::Range<usize>,
    /// What a power cut would leave, if the file's name has been synced too.
    platter: Vec<u8>,
    is_named: bool,
}

impl FaultyDisk {
    fn call(&self) -> io::Result<()> {
        let mut state = self.0.lock().unwrap();
        state.calls += 1;
        if state.failing.contains(&state.calls) { Err(io::Error::other("fault")) } else { Ok(()) }
    }
}

impl Disk for FaultyDisk {
    fn create(&self, path: &Path) -> io::Result<File> {
        self.call()?;
        File::options().read(true).write(true).create_new(true).open(path)
    }

    fn write(&self, file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
        file.write_all_at(&bytes[..(bytes.len() / 2).min(300)], offset)?;
        self.call().and_then(|()| file.write_all_at(bytes, offset))
    }

    fn cut(&self, file: &File, length: u64) -> io::Result<()> {
        self.call().and_then(|()| file.set_len(length))
    }

    fn sync(&self, file: &File) -> io::Result<()> {
        let (result, about) = (self.call(), file.metadata()?);
        let mut state = self.0.lock().unwrap();
        let (length, safe) = (about.len() as usize, state.platter.len().min(about.len() as usize));
        if about.is_dir() {
            state.is_named |= result.is_ok();
        } else if result.is_ok() {
            state.platter.resize(length, 0);
            file.read_exact_at(&mut state.platter, 0)?;
        } else {
            // As Linux may: what failed to sync is gone, and the next sync succeeds.
            file.write_all_at(&vec![0; length - safe], safe as u64)?;
        }
        result
    }
}

/// A won round with an undo in it, and the first move of the next.
fn updates(rule: Rule) -> Vec<Update> {
    let mut model = Model::new(Setup::new(Rules::new(9, 5).unwrap().with_rule(rule).unwrap()));
    let updates = model.on();
    for (i, j) in [(4, 0), (0, 0), (4, 1), (0, 2), (4, 2), (0, 4), (4, 3), (0, 6), (8, 8)] {
        model.set(i, j).unwrap();
    }
    model.undo();
    model.set(4, 4).unwrap();
    model.new_round();
    model.set(1, 1).unwrap();
    drop(model);
    updates.collect()
}

fn resumed(path: &Path) -> Option<Game> {
    load(path).ok().map(|model| model.game().clone())
}

/// Plays the game with those calls failing, and returns how many calls it made. With `earlier`,
/// the game goes on in a record of that many events and a torn line.
fn play(updates: &[Update], earlier: usize, failing: std::ops::Range<usize>) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let (path, cut) = (folder.path().join("games/game"), folder.path().join("cut"));
    let mut state = State { failing: failing.clone(), ..State::default() };
    let mut recorder = Recorder::at_first_move(&path);
    if earlier > 0 {
        let lines: String = updates[..earlier].iter().map(Update::to_json_line).collect();
        fs::create_dir(path.parent().unwrap()).unwrap();
        fs::write(&path, format!("{lines}{{\"seq\":{:400}", 9)).unwrap();
        (state.platter, state.is_named) = (lines.into_bytes(), true);
        recorder = Recorder::reopen(&path).unwrap().1;
        recorder.continue_game(1);
    }
    let disk = &*Box::leak(Box::new(FaultyDisk(Mutex::new(state))));
    lock(&recorder.journal).disk = disk;
    let after_power_cut = || {
        let state = disk.0.lock().unwrap();
        fs::write(&cut, &state.platter).unwrap();
        resumed(&cut).filter(|_| state.is_named)
    };

    let mut safe = earlier.saturating_sub(1);
    for (n, update) in updates.iter().enumerate().skip(earlier) {
        recorder.write(update);
        if recorder.is_writing && !recorder.is_behind() {
            assert_eq!(resumed(&path).as_ref(), Some(update.game()), "{failing:?} at {n}");
        }
        if recorder.is_writing && n % 3 == 0 {
            Journal::flush(&recorder.journal);
            safe = if recorder.is_behind() { safe } else { n };
        }
        if safe > 0 {
            let left = after_power_cut();
            let is_left = |update: &Update| Some(update.game()) == left.as_ref();
            assert!(updates[safe..=n].iter().any(is_left), "{failing:?} at {n}");
        }
    }
    let calls = disk.0.lock().unwrap().calls;

    disk.0.lock().unwrap().failing = 0..0;
    Journal::flush(&recorder.journal);
    assert!(!recorder.is_behind() && recorder.is_settled());
    assert_eq!(after_power_cut().as_ref(), updates.last().map(Update::game), "{failing:?}");
    assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), updates.len());
    calls
}

#[test]
fn what_was_shown_as_saved_is_what_resumes_whichever_call_fails() {
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let updates = updates(rule);
        for earlier in [0, 4] {
            let calls = play(&updates, earlier, 0..0);
            assert!(calls > 15);
            for first in 1..=calls {
                for length in [1, 4] {
                    play(&updates, earlier, first..first + length);
                }
            }
        }
    }
}

#[test]
fn a_disk_that_stays_full_costs_bounded_memory_and_no_position() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut model) = (folder.path().join("game"), Model::default());
    let (mut recorder, mut updates) = (Recorder::at_first_move(&path), model.on());
    let disk = &*Box::leak(Box::new(FaultyDisk(Mutex::new(State {
        failing: 3..usize::MAX,
        ..State::default()
    }))));
    lock(&recorder.journal).disk = disk;
    model.set(0, 0).unwrap();
    let remark = "a".repeat(1000);
    for _ in 0..BACKLOG_LIMIT / remark.len() {
        model.trigger(Event::notice(&remark)).unwrap();
        std::iter::from_fn(|| updates.try_recv().ok()).for_each(|update| recorder.write(&update));
    }
    model.set(1, 1).unwrap();
    recorder.write(&updates.try_recv().unwrap());
    assert!(recorder.is_behind() && lock(&recorder.journal).backlog() < BACKLOG_LIMIT / 2);

    disk.0.lock().unwrap().failing = 0..0;
    Journal::flush(&recorder.journal);
    assert_eq!(resumed(&path).as_ref(), Some(model.game()));
}
