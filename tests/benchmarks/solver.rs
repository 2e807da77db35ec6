//! The solver's speed beside two baselines, the quiet wins that it proves, how soon the engine
//! explains, and how true its chances are.
//!
//! `cargo bench --bench solver [speed|quiet|coach|chance]`. OpenSpiel is run through the Python
//! that `OPEN_SPIEL_PYTHON` names, or `python3`.

#[path = "solver/coach.rs"]
mod coach;

use std::process::Command;
use std::time::{Duration, Instant};

use tictactoe::engine::{Budget, solve};
use tictactoe::{Board, Rules, Value};

/// Size, line length and the published value of the empty board.
const BOARDS: [(usize, usize, Value); 9] = [
    (3, 3, Value::Draw),
    (4, 3, Value::Win),
    (4, 4, Value::Draw),
    (5, 3, Value::Win),
    (5, 4, Value::Draw),
    (5, 5, Value::Draw),
    (6, 4, Value::Win),
    (6, 5, Value::Draw),
    (7, 5, Value::Draw),
];

const RUNS: usize = 5;
const TEXTBOOK_TIME: Duration = Duration::from_secs(10);

fn main() {
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let parts: [(_, fn()); 4] = [
        ("speed", speed),
        ("quiet", coach::quiet),
        ("coach", coach::waits),
        ("chance", coach::chance),
    ];
    for (name, part) in parts {
        if wanted.as_deref().is_none_or(|wanted| wanted == name) {
            part();
        }
    }
}

fn speed() {
    println!("| size, win | value | time | nodes | textbook time | textbook nodes |");
    println!("|---|---|---|---|---|---|");
    for (size, win, value) in BOARDS {
        let rules = Rules::new(size, win).unwrap();
        let (time, nodes) = time_solver(rules, value);
        let mut textbook = Textbook::new(rules);
        let start = Instant::now();
        let baseline = match textbook.search(0, 0, -1, 1) {
            Some(score) => {
                assert_eq!(score, i8::from(value == Value::Win), "textbook on {rules}");
                format!("{:.1?} | {}", start.elapsed(), textbook.nodes)
            }
            None => format!("over {TEXTBOOK_TIME:?} | over {}", textbook.nodes),
        };
        println!("| {size},{win} | {value} | {time:.1?} | {nodes} | {baseline} |");
    }
    let (ours, _) = time_solver(Rules::new(4, 3).unwrap(), Value::Win);
    match time_open_spiel() {
        Ok(theirs) => {
            let ratio = theirs.div_duration_f64(ours);
            println!("\nOpenSpiel on 4,3: {theirs:.2?}, {ratio:.0} times as long\n");
        }
        Err(why) => println!("\nOpenSpiel was not measured (pip install open_spiel): {why}\n"),
    }
}

/// The median time of a proof from nothing, and its nodes.
fn time_solver(rules: Rules, value: Value) -> (Duration, u64) {
    let mut runs = [(); RUNS].map(|()| {
        let start = Instant::now();
        let solution = solve(&Board::new(rules), &Budget::new(Duration::MAX), |_| ());
        assert_eq!(solution.value, value, "{rules}");
        (start.elapsed(), solution.nodes)
    });
    runs.sort();
    runs[RUNS / 2]
}

/// OpenSpiel's module exports its C++ alpha-beta but has no Python binding for it, so this
/// calls the symbols as libstdc++ lays them out.
const OPEN_SPIEL: &str = r#"
import time, pyspiel
from ctypes import *
class Text(Structure): _fields_ = [("data", c_char_p), ("size", c_size_t), ("spare", c_size_t * 2)]
class Found(Structure): _fields_ = [("value", c_double), ("action", c_int64)]
library = CDLL(pyspiel.__file__)
load = library["_ZN10open_spiel8LoadGameERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"]
search = library[
    "_ZN10open_spiel10algorithms15AlphaBetaSearchERKNS_4GameEPKNS_5StateESt8functionIFdRS5_EEiib"]
search.restype = Found
name, game, no_estimate = b"mnk(m=4,n=4,k=3)", (c_void_p * 2)(), (c_void_p * 4)()
load(game, byref(Text(name, len(name))))
start = time.perf_counter()
assert search(c_void_p(game[0]), None, no_estimate, -1, 0, True).value == 1
print(time.perf_counter() - start)
"#;

fn time_open_spiel() -> Result<Duration, String> {
    let python = std::env::var_os("OPEN_SPIEL_PYTHON").unwrap_or("python3".into());
    let output = Command::new(python).args(["-c", OPEN_SPIEL]).output();
    let output = output.map_err(|error| error.to_string())?;
    let seconds = String::from_utf8_lossy(&output.stdout).trim().parse();
    seconds.map(Duration::from_secs_f64).map_err(|_| {
        let errors = String::from_utf8_lossy(&output.stderr);
        errors.lines().last().map_or(output.status.to_string(), str::to_owned)
    })
}

/// Alpha-beta on bit boards, with a transposition table and moves in reading order.
struct Textbook {
    /// The winning combinations through each cell.
    lines: Vec<Vec<u64>>,
    /// Both sides' marks, and the bounds on their score.
    table: Vec<((u64, u64), i8, i8)>,
    nodes: u64,
    budget: Budget,
}

impl Textbook {
    const TABLE_BITS: u32 = 23;

    fn new(rules: Rules) -> Textbook {
        let combinations = rules.winning_combinations();
        let through = |cell| {
            let lines = combinations.iter().filter(|line| line.contains(&cell));
            lines.map(|line| line.iter().map(|&c| 1 << rules.index(c).unwrap()).sum()).collect()
        };
        Textbook {
            lines: rules.cells().map(through).collect(),
            table: vec![((0, 0), -1, 1); 1 << Self::TABLE_BITS],
            nodes: 0,
            budget: Budget::new(TEXTBOOK_TIME),
        }
    }

    /// The score for the side with the marks `own`, or `None` when the time is up.
    fn search(&mut self, own: u64, other: u64, alpha: i8, beta: i8) -> Option<i8> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(4096) && self.budget.is_spent() {
            return None;
        }
        let free = (0..self.lines.len()).filter(|cell| (own | other) >> cell & 1 == 0);
        let wins = |cell: usize| self.lines[cell].iter().any(|line| line & !own == 1 << cell);
        if free.clone().next().is_none() {
            return Some(0);
        } else if free.clone().any(wins) {
            return Some(1);
        }
        let mix = |marks: u64| marks.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (mix(mix(own).rotate_left(32) ^ other) >> (64 - Self::TABLE_BITS)) as usize;
        let (low, high) = match self.table[slot] {
            (key, low, high) if key == (own, other) => (low, high),
            _ => (-1, 1),
        };
        if low >= beta || low == high {
            return Some(low);
        } else if high <= alpha {
            return Some(high);
        }
        let mut best = -1;
        for cell in free {
            best = best.max(-self.search(other, own | 1 << cell, -beta, -alpha.max(best))?);
            if best >= beta {
                break;
            }
        }
        let (low, high) =
            (if best > alpha { best } else { low }, if best < beta { best } else { high });
        self.table[slot] = ((own, other), low, high);
        Some(best)
    }
}
