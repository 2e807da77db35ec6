//! Measures the tables of `src/progress/rating.rs`: `cargo bench --bench ratings -- GAMES [TABLE…]`.
//!
//! Each level meets the two below it from an empty board, as a person does, and opens every other
//! game. The ratings are the Bradley–Terry fit of all results, with level 1 at [`ANCHOR`].

use std::time::Duration;

use tictactoe::engine::{Budget, Computer};
use tictactoe::{Board, Level, Mark, NumberedLevel, Outcome, Rule, Rules};

const ANCHOR: f64 = 1000.0;
/// Levels 1 to 10, and then `novice`, `casual` and `strong`.
const PLAYERS: usize = 13;
/// Each named level, with the numbered ones that it meets.
const NAMED: [(usize, [usize; 2]); 3] = [(10, [0, 1]), (11, [1, 2]), (12, [3, 4])];
/// What `best` searches in about a fifth of a second.
const BEST_NODES: u64 = 200_000;
/// A game that lasts this long is drawn.
const MOST_MOVES: usize = 120;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let games = args.first().map_or(200, |games| games.parse().expect("a number of games"));
    for (name, size, win, rule) in [
        ("TIC_TAC_TOE", 3, 3, Rule::Freestyle),
        ("SMALL", 5, 4, Rule::Freestyle),
        ("FREESTYLE", 15, 5, Rule::Freestyle),
        ("STANDARD", 15, 5, Rule::Standard),
        ("RENJU", 15, 5, Rule::Renju),
    ] {
        if args.len() < 2 || args.iter().any(|arg| arg == name) {
            let rules = Rules::new(size, win).and_then(|it| it.with_rule(rule));
            println!("{name}: {:?}", fit(&results(rules.expect("these rules exist"), games)));
        }
    }
}

fn computer(player: usize, seed: u64) -> Computer {
    match NumberedLevel::new(player as u8 + 1) {
        Some(level) => Computer::ladder(level, seed),
        None => Computer::new(Level::ALL[player - 10], seed),
    }
}

/// The points that each player took from each other.
fn results(rules: Rules, games: u64) -> [[f64; PLAYERS]; PLAYERS] {
    let numbered = (1..10usize).flat_map(|a| (a.saturating_sub(2)..a).map(move |b| (a, b)));
    let named = NAMED.into_iter().flat_map(|(a, others)| others.map(|b| (a, b)));
    let mut points = [[0.0; PLAYERS]; PLAYERS];
    for (a, b) in numbered.chain(named) {
        // Level 10 takes far longer than all the others together.
        for game in 0..if a == 9 { games / 4 } else { games } {
            let [first, second] = if game % 2 == 0 { [a, b] } else { [b, a] };
            let score = play(rules, [computer(first, 2 * game), computer(second, 2 * game + 1)]);
            points[first][second] += score;
            points[second][first] += 1.0 - score;
        }
        // One more draw keeps a clean sweep finite.
        points[a][b] += 0.5;
        points[b][a] += 0.5;
    }
    points
}

/// The opener's score.
fn play(rules: Rules, mut players: [Computer; 2]) -> f64 {
    let mut board = Board::new(rules);
    for turn in 0..MOST_MOVES {
        let budget = Budget::new(Duration::MAX).with_nodes(BEST_NODES);
        let cell = players[turn % 2].choose(&board, &budget).expect("the game is not over");
        board.place(cell).expect("the computer plays legal moves");
        match board.outcome() {
            Some(Outcome::Won(mark)) => return f64::from(mark == Mark::O),
            Some(_) => break,
            None => {}
        }
    }
    0.5
}

/// By Zermelo's iteration, to the nearest ten.
fn fit(points: &[[f64; PLAYERS]; PLAYERS]) -> [i32; PLAYERS] {
    let mut strengths = [1.0; PLAYERS];
    for _ in 0..100_000 {
        strengths = std::array::from_fn(|a| {
            let share = |b: usize| (points[a][b] + points[b][a]) / (strengths[a] + strengths[b]);
            points[a].iter().sum::<f64>() / (0..PLAYERS).map(share).sum::<f64>()
        });
    }
    strengths.map(|it| ((ANCHOR + 400.0 * (it / strengths[0]).log10()) / 10.0).round() as i32 * 10)
}
