//! The computer on big boards: how closely it keeps to the clock, how fast it searches, and how
//! its levels compare. Name `clock`, `speed` or `levels` to run only that.

use std::time::{Duration, Instant};

use tictactoe::engine::{Budget, Computer};
use tictactoe::{Board, Cell, Level, Mark, NumberedLevel, Outcome, Rule, Rules};

const MOVES: usize = 60;
const GAMES: u64 = 40;

/// About what `best` searches in a tenth of a second.
const BEST_NODES: u64 = 100_000;

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, part) in [("clock", clock as fn()), ("speed", speed), ("levels", levels)] {
        if named.is_empty() || named.iter().any(|arg| arg == name) {
            part();
        }
    }
}

fn gomoku(rule: Rule) -> Rules {
    Rules::new(15, 5).and_then(|rules| rules.with_rule(rule)).expect("these rules exist")
}

fn clock() {
    println!("size  win  threads  budget ms  median ms  slowest ms");
    for (size, win, threads) in [(15, 5, 1), (15, 5, 2), (26, 5, 1), (19, 6, 1)] {
        for time in [10, 100] {
            let rules = Rules::new(size, win).expect("these rules exist");
            let budget = || Budget::new(Duration::from_millis(time)).with_threads(threads);
            let mut times: Vec<_> = self_play(rules, budget).map(|(time, _)| time).collect();
            times.sort();
            let [median, slowest] = [MOVES / 2, MOVES - 1].map(|n| times[n].as_secs_f64() * 1e3);
            println!("{size:4}  {win:3}  {threads:7}  {time:9}  {median:9.2}  {slowest:10.2}");
        }
    }
}

/// The count of nodes changes only if the play does.
fn speed() {
    println!("rule           nodes  million a second");
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        let moves = self_play(gomoku(rule), by_nodes);
        let (time, nodes) =
            moves.fold((Duration::ZERO, 0), |all, one| (all.0 + one.0, all.1 + one.1));
        let speed = nodes as f64 / time.as_secs_f64() / 1e6;
        println!("{:9}  {nodes:9}  {speed:16.2}", rule.to_string());
    }
}

fn by_nodes() -> Budget {
    Budget::new(Duration::MAX).with_nodes(BEST_NODES)
}

/// The time and the nodes of each of [`MOVES`] moves of `best`, setting up included.
fn self_play(rules: Rules, budget: impl Fn() -> Budget) -> impl Iterator<Item = (Duration, u64)> {
    let (mut computer, mut board) = (Computer::new(Level::Best, 0), Board::new(rules));
    (0..MOVES).map(move |_| {
        let started = Instant::now();
        let decision = computer.decide(&board, &budget()).expect("the game is not over");
        let time = started.elapsed();
        board.place(decision.cell).expect("the computer plays legal moves");
        if board.outcome().is_some() {
            board.initialize();
        }
        (time, decision.nodes)
    })
}

fn levels() {
    println!("| on 15x15, {GAMES} games | score |\n|---|---|");
    for pair in Level::ALL.windows(2) {
        let score = score(|side, seed| Computer::new(pair[side], seed));
        println!("| {} against {} | {score}% |", pair[1], pair[0]);
    }
    for lower in 1..10 {
        let rung = |side| NumberedLevel::new(lower + side as u8).expect("there are ten rungs");
        let score = score(|side, seed| Computer::ladder(rung(side), seed));
        println!("| {} against {lower} | {score}% |", lower + 1);
    }
}

/// The percentage that side 1 scores against side 0. Each opening is played with both colours.
fn score(player: impl Fn(usize, u64) -> Computer) -> u64 {
    let half_points = |game: u64| {
        let (mut board, mut rng) =
            (Board::new(gomoku(Rule::Freestyle)), fastrand::Rng::with_seed(game / 2));
        // In the middle of an empty board, the opener's edge would hide the players' difference.
        for _ in 0..4 {
            board.place(Cell::new(rng.i32(1..7), rng.i32(1..14))).ok();
        }
        let side = |mark: Mark| (mark as u64 ^ game) as usize % 2;
        let mut players = [0, 1].map(|side| player(side, 2 * game + side as u64));
        while board.outcome().is_none() {
            let cell = players[side(board.to_move())].choose(&board, &by_nodes());
            board.place(cell.expect("the game is not over")).expect("the move is legal");
        }
        match board.outcome() {
            Some(Outcome::Won(mark)) => 2 * side(mark) as u64,
            _ => 1,
        }
    };
    50 * (0..GAMES).map(half_points).sum::<u64>() / GAMES
}
