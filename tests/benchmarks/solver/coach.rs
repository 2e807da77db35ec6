//! What the engine's explanations take on 15×15, and how true they are.

use std::time::{Duration, Instant};

use tictactoe::engine::{Budget, Puzzle, REVIEW_NODES, analyze, review_by_nodes, solve_in_steps};
use tictactoe::{Board, Cell, Notation, Outcome, Rule, Rules, Value};

const QUIET_WINS: &str = include_str!("../../data/quiet-wins.tsv");
const REVIEWED_MOVES: usize = 60;
const PUZZLES: u64 = 20;

/// The games under each rule on which chances are checked, and the nodes of each of their moves.
const GAMES: u64 = 100;
const MOVE_NODES: u64 = 10_000;
const OPENING_MOVES: usize = 5;

fn gomoku(rule: Rule) -> Rules {
    Rules::new(15, 5).unwrap().with_rule(rule).unwrap()
}

fn unlimited() -> Budget {
    Budget::new(Duration::MAX)
}

/// The moves of each game in which the side to move has a win.
fn games() -> Vec<Vec<Cell>> {
    let moves = |row: &str| {
        Notation::Any.parse_list(row.split_once('\t').unwrap().0, gomoku(Rule::Freestyle)).unwrap()
    };
    QUIET_WINS.lines().skip(1).map(moves).collect()
}

fn position(moves: &[Cell]) -> Board {
    let mut board = Board::new(gomoku(Rule::Freestyle));
    moves.iter().for_each(|&cell| board.place(cell).unwrap());
    board
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn quiet() {
    println!("| time | proved | median nodes |\n|---|---|---|");
    for time in [1, 10].map(Duration::from_secs) {
        let mut nodes = Vec::new();
        for moves in games() {
            let budget = Budget::new(time);
            let solution = solve_in_steps(&position(&moves), &budget, |_| (), |_| budget.cancel());
            assert!(matches!(solution.value, Value::Win | Value::Unknown), "{moves:?}");
            nodes.extend((solution.value == Value::Win).then_some(solution.nodes));
        }
        nodes.sort();
        println!(
            "| {time:?} | {} of {} | {} |",
            nodes.len(),
            games().len(),
            nodes[nodes.len() / 2]
        );
    }
    println!();
}

pub fn waits() {
    println!("| wait | runs | median | longest | target |\n|---|---|---|---|---|");
    let row = |name: &str, mut times: Vec<Duration>, target: &str| {
        times.sort();
        let (median, longest) = (times[times.len() / 2], times[times.len() - 1]);
        println!("| {name} | {} | {median:.1?} | {longest:.1?} | {target} |", times.len());
    };
    let first_answer = |moves: &Vec<Cell>| {
        let (board, budget) = (position(moves), unlimited());
        timed(|| drop(analyze(&board, 3, &budget, |_| budget.cancel())))
    };
    row(
        "the first three lines of an analysis",
        games().iter().map(first_answer).collect(),
        "100 ms",
    );
    let review = |moves: &[Cell]| {
        timed(|| review_by_nodes(&position(&[]), moves, REVIEW_NODES, &unlimited(), drop))
    };
    let games = games();
    let long = games.iter().filter_map(|moves| moves.get(..REVIEWED_MOVES));
    row("a review of 60 moves", long.take(3).map(review).collect(), "15 s");
    for &rule in Rule::ALL {
        let make = |seed| timed(|| drop(Puzzle::new(gomoku(rule), 4, seed, &unlimited()).unwrap()));
        row(&format!("a win in 4, {rule}"), (0..PUZZLES).map(make).collect(), "1 s");
    }
    println!();
}

/// Sets the chances that analyses gave the side ahead beside what it went on to score.
pub fn chance() {
    println!("| said, and scored | 50-60% | 60-70% | 70-80% | 80-90% | 90-99% |");
    println!("|---|---|---|---|---|---|");
    for &rule in Rule::ALL {
        let mut bands = [const { Vec::new() }; 5];
        for (said, scored) in (0..GAMES).flat_map(|seed| self_play(gomoku(rule), seed)) {
            let (said, scored) =
                if said < 0.5 { (1.0 - said, 1.0 - scored) } else { (said, scored) };
            bands[(said * 10.0) as usize - 5].push([said, scored]);
        }
        let means = bands.map(|band| {
            let mean =
                |n: usize| 100.0 * band.iter().map(|pair| pair[n]).sum::<f64>() / band.len() as f64;
            format!("{:.0}, {:.0}", mean(0), mean(1))
        });
        println!("| {rule} | {} |", means.join(" | "));
    }
}

/// For each move of a game that was no sure thing, the mover's chance and its final score.
fn self_play(rules: Rules, seed: u64) -> Vec<(f64, f64)> {
    let (mut board, mut rng, mut said) =
        (Board::new(rules), fastrand::Rng::with_seed(seed), Vec::new());
    let (i, j) = (rng.i32(3..12), rng.i32(3..12));
    while board.free_cells().count() > 15 * 15 - OPENING_MOVES {
        let _ = board.place(Cell::new(i + rng.i32(-3..=3), j + rng.i32(-3..=3)));
    }
    while let Some(best) =
        analyze(&board, 1, &unlimited().with_nodes(MOVE_NODES), |_| ()).lines.pop()
    {
        said.push((board.to_move(), best.chance.fraction()));
        board.place(best.cell).unwrap();
    }
    let score = |mark| match board.outcome() {
        Some(Outcome::Won(winner)) => f64::from(u8::from(winner == mark)),
        _ => 0.5,
    };
    said.retain(|(_, chance)| (0.01..=0.99).contains(chance));
    said.into_iter().map(|(mark, chance)| (chance, score(mark))).collect()
}
