//! How closely the best level keeps to the clock on big boards.
//! Its strength is measured in matches, which `docs/gomoku.md` describes.

use std::time::{Duration, Instant};

use tictactoe::engine::{Budget, Computer};
use tictactoe::{Board, Level, Rules};

const MOVES: usize = 60;

fn main() {
    println!("size  win  budget ms  median ms  slowest ms  moves");
    for (size, win) in [(15, 5), (26, 5), (19, 6)] {
        for budget in [10, 100] {
            let rules = Rules::new(size, win).expect("these rules exist");
            let times = move_times(rules, Duration::from_millis(budget));
            let [median, slowest] =
                [MOVES / 2, MOVES - 1].map(|rank| times[rank].as_secs_f64() * 1e3);
            println!("{size:4}  {win:3}  {budget:9}  {median:9.2}  {slowest:10.2}  {MOVES:5}");
        }
    }
}

/// The times of [`MOVES`] moves of self-play, shortest first, setting up included.
fn move_times(rules: Rules, budget: Duration) -> Vec<Duration> {
    let (mut computer, mut board) = (Computer::new(Level::Best, 0), Board::new(rules));
    let mut times = Vec::new();
    while times.len() < MOVES {
        let started = Instant::now();
        let cell = computer.choose(&board, &Budget::new(budget)).expect("the board is not full");
        times.push(started.elapsed());
        board.place(cell).expect("the computer plays free cells");
        if board.check_lanes(cell.i(), cell.j()) {
            board.initialize();
        }
    }
    times.sort();
    times
}
