//! The computer player and its levels.

use std::fmt;
use std::time::Duration;

use fastrand::Rng;

use super::Chance;
use super::budget::Budget;
use super::decision::{Decision, Source};
use super::ladder::Handicap;
use super::search::Searcher;
use super::solver::{DEFAULT_MEMORY, Prover, Solver, prover};
use super::tactics::{after, ranked_cells, urgent_cells};
use crate::model::{Board, Cell, Level, NumberedLevel, Outcome, Rules, Value};

/// How often `novice` notices a line that is one mark short.
const NOVICE_ATTENTION: f64 = 0.5;

/// How far each level strays from the heaviest cell; see [`ranked_cells`].
const NOVICE_NOISE: f64 = 0.6;
const CASUAL_NOISE: f64 = 0.25;
const STRONG_NOISE: f64 = 0.1;

/// `strong` sees wins and losses that take the winner up to this many moves. The heuristic
/// search would not do here: at its least depth it already matches `best` on small boards.
const STRONG_DEPTH: u32 = 3;

/// `best` ponders for this many times as long as its last move was given, up to this time.
const PONDER_FACTOR: u32 = 5;
const MAX_PONDER_TIME: Duration = Duration::from_secs(10);

/// A computer player. It keeps what it has learnt from one move to the next.
///
/// Two with the same level and seed play the same moves on one thread, wherever the clock cuts
/// no search.
pub struct Computer {
    skill: Skill,
    rng: Rng,
    memory: usize,
    /// What the level searches with, made on first use for the `rules` of the last board.
    rules: Rules,
    prover: Option<Box<dyn Prover>>,
    searcher: Option<Searcher>,
    /// How long [`Computer::ponder`] may think.
    ponder_time: Duration,
}

#[derive(Clone, Copy, Debug)]
enum Skill {
    Named(Level),
    Handicapped(Handicap),
}

impl Computer {
    /// A player of `level` whose choices among equal moves follow from `seed`.
    pub fn new(level: Level, seed: u64) -> Computer {
        Computer {
            skill: Skill::Named(level),
            rng: Rng::with_seed(seed),
            memory: DEFAULT_MEMORY,
            rules: Rules::default(),
            prover: None,
            searcher: None,
            ponder_time: Duration::ZERO,
        }
    }

    /// A player on `rung` of the ladder, whose choices and oversights follow from `seed`.
    /// Below the top rung it searches a fixed number of nodes, on one thread.
    pub fn ladder(rung: NumberedLevel, seed: u64) -> Computer {
        let best = Computer::new(Level::Best, seed);
        Computer { skill: Handicap::of(rung).map_or(best.skill, Skill::Handicapped), ..best }
    }

    /// Caps all tables together at `bytes`, in place of 256 MiB.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Computer {
        Computer { memory: bytes, prover: None, searcher: None, ..self }
    }

    /// A legal move for the side to move, or `None` if it has none.
    ///
    /// It returns at once if the move is forced or the result is proved, and otherwise by
    /// the time `budget` is spent. Any board may follow any other.
    pub fn choose(&mut self, board: &Board, budget: &Budget) -> Option<Cell> {
        self.decide(board, budget).map(|decision| decision.cell)
    }

    /// Like [`Computer::choose`], and says why.
    pub fn decide(&mut self, board: &Board, budget: &Budget) -> Option<Decision> {
        if std::mem::replace(&mut self.rules, board.rules()) != board.rules() {
            self.prover = None;
            self.searcher = None;
        }
        let time = budget.left();
        let decision = self.forced(board).or_else(|| self.consider(board, budget));
        let is_timed = budget.nodes().is_none() && budget.is_spent();
        self.ponder_time = match self.skill {
            Skill::Named(Level::Best) if is_timed => {
                time.saturating_mul(PONDER_FACTOR).min(MAX_PONDER_TIME)
            }
            _ => Duration::ZERO,
        };
        decision.or_else(|| {
            let cell = board.free_cells().find(|&cell| board.foul(cell).is_none())?;
            Some(Decision::bare(cell, Source::Chance))
        })
    }

    /// Thinks about `board`, on which the other side is to move, so that the next move is better.
    /// Returns how many positions it looked at.
    ///
    /// It stops when `budget` is spent or cancelled, or else after five times the time that its
    /// last move was given, and ten seconds at most. It thinks once for each move, only at the
    /// level `best`, and only after a move that the clock ended. So searches by nodes repeat.
    pub fn ponder(&mut self, board: &Board, budget: &Budget) -> u64 {
        let budget = budget.at_most(std::mem::take(&mut self.ponder_time));
        let Some(prover) = &mut self.prover else { return 0 };
        if budget.is_spent() || board.rules() != self.rules || board.outcome().is_some() {
            return 0;
        }
        let estimate = prover.searcher().search(board, &budget, &mut Rng::with_seed(0));
        estimate.map_or(0, |estimate| estimate.nodes)
    }

    /// A win in one or else a block of one, if there is any and the level looks for it.
    fn forced(&mut self, board: &Board) -> Option<Decision> {
        let attention = match self.skill {
            Skill::Named(Level::Novice) => NOVICE_ATTENTION,
            Skill::Named(_) => 1.0,
            Skill::Handicapped(handicap) => handicap.attention,
        };
        if attention < 1.0 && self.rng.f64() >= attention {
            return None;
        }
        let cell = self.rng.choice(urgent_cells(board))?;
        let decision = Decision::bare(cell, Source::Forced);
        let wins = after(board, cell).outcome() == Some(Outcome::Won(board.to_move()));
        Some(if wins {
            Decision { value: Value::Win, chance: Some(Chance::WON), ..decision }
        } else {
            decision
        })
    }

    fn consider(&mut self, board: &Board, budget: &Budget) -> Option<Decision> {
        let Computer { rules, memory, rng, .. } = self;
        let prover = || prover(*rules, *memory);
        let mut ranked = |noise| ranked_cells(board, noise, rng);
        let by_chance = |cells: Vec<Cell>| Some(Decision::bare(*cells.first()?, Source::Chance));
        match self.skill {
            Skill::Named(Level::Novice) => by_chance(ranked(NOVICE_NOISE)),
            Skill::Named(Level::Casual) => by_chance(ranked(CASUAL_NOISE)),
            Skill::Named(Level::Strong) => {
                let mut solver = Solver::new(&mut **self.prover.get_or_insert_with(prover), budget);
                let cell = solver.look_ahead(board, &ranked(STRONG_NOISE), STRONG_DEPTH)?;
                log::debug!("look-ahead: {} nodes", solver.meter.nodes);
                Some(Decision { nodes: solver.meter.nodes, ..Decision::bare(cell, Source::Search) })
            }
            Skill::Named(Level::Best) => {
                let mut solver = Solver::new(&mut **self.prover.get_or_insert_with(prover), budget);
                Decision::found(solver.advise(board, rng)?, solver.meter.nodes)
            }
            Skill::Handicapped(handicap) => {
                let searcher = || Searcher::new(*rules, Handicap::MEMORY.min(*memory));
                handicap.decide(self.searcher.get_or_insert_with(searcher), board, budget, rng)
            }
        }
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Computer").field("skill", &self.skill).finish_non_exhaustive()
    }
}
