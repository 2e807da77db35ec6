//! The computer player and its levels.

use std::fmt;

use fastrand::Rng;

use super::Budget;
use super::analyst::{Analyst, DEFAULT_MEMORY};
use super::tactics::Tactics;
use crate::{Board, Cell, Level};

/// How often `novice` notices a line that is one mark short.
const NOVICE_ATTENTION: f64 = 0.5;

/// How many moves, of both sides, `strong` looks ahead.
const STRONG_DEPTH: u32 = 2;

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
            Level::Novice => draw_lots(&tactics.weighed_cells(2.0), 2, rng),
            Level::Casual => draw_lots(&tactics.weighed_cells(3.0), 4, rng),
            Level::Strong => {
                let analyst = self.analyst.get_or_insert_with(new);
                analyst.estimate(board, budget, Some(STRONG_DEPTH), rng).map(|found| found.best)
            }
            Level::Best => self.analyst.get_or_insert_with(new).advise(board, budget, rng).best(),
        };
        choice.or_else(|| board.free_cells().next())
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computer").field("level", &self.level).finish_non_exhaustive()
    }
}

/// A random cell, with odds of its weight to the power of `focus`.
fn draw_lots(cells: &[(Cell, f64)], focus: i32, rng: &mut Rng) -> Option<Cell> {
    let total: f64 = cells.iter().map(|(_, weight)| weight.powi(focus)).sum();
    let mut lot = rng.f64() * total;
    let drawn = cells.iter().find(|(_, weight)| {
        lot -= weight.powi(focus);
        lot < 0.0
    });
    drawn.or_else(|| rng.choice(cells)).map(|&(cell, _)| cell)
}
