//! The computer player and its levels.

use std::fmt;

use fastrand::Rng;

use super::Budget;
use super::analyst::{Analyst, DEFAULT_MEMORY};
use super::tactics::Tactics;
use crate::model::{Board, Cell, Level};

/// How often `novice` notices a line that is one mark short.
const NOVICE_ATTENTION: f64 = 0.5;

/// How far each level strays from the heaviest cell; see [`Tactics::ranked_cells`].
const NOVICE_NOISE: f64 = 0.6;
const CASUAL_NOISE: f64 = 0.25;
const STRONG_NOISE: f64 = 0.1;

/// `strong` sees wins and losses that take the winner up to this many moves. The heuristic
/// search would not do here: at its least depth it already matches `best` on small boards.
const STRONG_SIGHT: u32 = 3;

/// A computer player. It keeps what it has learnt from one move to the next.
///
/// Two with the same level and seed play the same moves, wherever the clock cuts no search.
pub struct Computer {
    level: Level,
    rng: Rng,
    memory: usize,
    analyst: Option<Analyst>,
}

impl Computer {
    /// A player of `level` whose choices among equal moves follow from `seed`.
    pub fn new(level: Level, seed: u64) -> Computer {
        Computer { level, rng: Rng::with_seed(seed), memory: DEFAULT_MEMORY, analyst: None }
    }

    /// Caps all tables together at `bytes`, in place of 256 MiB.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Computer {
        Computer { memory: bytes, analyst: None, ..self }
    }

    /// A move for the side to move, or `None` if no cell is free.
    ///
    /// It returns at once if the move is forced or the result is proved, and otherwise by
    /// the time `budget` is spent. Any board may follow any other.
    pub fn choose(&mut self, board: &Board, budget: &Budget) -> Option<Cell> {
        let tactics = Tactics::of(board);
        let attentive = self.level > Level::Novice || self.rng.f64() < NOVICE_ATTENTION;
        if attentive && let Some(cell) = self.rng.choice(tactics.urgent_cells()) {
            return Some(cell);
        }
        let rules = board.rules();
        self.analyst.take_if(|analyst| analyst.rules() != rules);
        let new = || Analyst::new(rules, self.memory);
        let rng = &mut self.rng;
        let choice = match self.level {
            Level::Novice => tactics.ranked_cells(NOVICE_NOISE, rng).first().copied(),
            Level::Casual => tactics.ranked_cells(CASUAL_NOISE, rng).first().copied(),
            Level::Strong => {
                let cells = tactics.ranked_cells(STRONG_NOISE, rng);
                self.analyst.get_or_insert_with(new).look_ahead(board, &cells, STRONG_SIGHT, budget)
            }
            Level::Best => self
                .analyst
                .get_or_insert_with(new)
                .advise(board, budget, rng)
                .lines
                .pop()
                .map(|best| best.cell),
        };
        choice.or_else(|| board.free_cells().next())
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computer").field("level", &self.level).finish_non_exhaustive()
    }
}
