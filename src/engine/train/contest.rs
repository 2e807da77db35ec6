//! Matches from even openings, each played with both colours.

use std::io;
use std::time::Duration;

use fastrand::Rng;

use super::math::rng_for;
use super::opening::opening;
use super::tally::Tally;
use super::weights::Weights;
use crate::engine::analyst::DEFAULT_MEMORY;
use crate::engine::budget::Budget;
use crate::engine::computer::Computer;
use crate::engine::search::Searcher;
use crate::model::{Board, Cell, Rules};

/// An opening's score is at most this far from even, in a search of this many nodes.
const OPENING: (i32, u64) = (100, 3000);

/// A player for one game. It is given the board, the moves that led to it, and its limits.
type Mover<'a> = Box<dyn FnMut(&Board, &[Cell], &Budget) -> io::Result<Cell> + 'a>;

/// One side of a [`Match`], with its limits for a move: none, unless they are set.
pub struct Contestant<'a> {
    /// Makes a player for a game, from a seed.
    seat: Box<dyn Fn(Rules, u64) -> io::Result<Mover<'a>> + 'a>,
    time: Duration,
    nodes: Option<u64>,
    threads: usize,
}

/// Two contestants, and their results so far.
pub struct Match<'a> {
    contestants: [Contestant<'a>; 2],
    rules: Rules,
    seed: u64,
    tally: Tally,
}

impl<'a> Contestant<'a> {
    /// Any program. `seat` makes it afresh for each game, from the rules and a seed.
    pub fn new<M>(seat: impl Fn(Rules, u64) -> io::Result<M> + 'a) -> Contestant<'a>
    where
        M: FnMut(&Board, &[Cell], &Budget) -> io::Result<Cell> + 'a,
    {
        let seat = Box::new(move |rules, seed| Ok(Box::new(seat(rules, seed)?) as Mover<'a>));
        Contestant { seat, time: Duration::MAX, nodes: None, threads: 1 }
    }

    /// The [`Computer`] that `seat` makes from a seed.
    pub fn computer(seat: impl Fn(u64) -> Computer + 'a) -> Contestant<'a> {
        Contestant::new(move |_, seed| {
            let mut computer = seat(seed);
            Ok(move |board: &Board, _: &[Cell], budget: &Budget| {
                computer.choose(board, budget).ok_or_else(no_move)
            })
        })
    }

    /// The heuristic search alone, with these `weights`.
    pub fn search(weights: Weights) -> Contestant<'a> {
        Contestant::new(move |rules, seed| {
            let mut searcher = Searcher::with_networks(weights.0, rules, DEFAULT_MEMORY / 2);
            let mut rng = Rng::with_seed(seed);
            Ok(move |board: &Board, _: &[Cell], budget: &Budget| {
                Ok(searcher.search(board, budget, &mut rng).ok_or_else(no_move)?.best)
            })
        })
    }

    /// Gives each move this `time`, these `nodes` and `threads`.
    #[must_use]
    pub fn limited(self, time: Duration, nodes: Option<u64>, threads: usize) -> Contestant<'a> {
        Contestant { time, nodes, threads, ..self }
    }

    fn budget(&self) -> Budget {
        let budget = Budget::new(self.time).with_threads(self.threads);
        self.nodes.into_iter().fold(budget, Budget::with_nodes)
    }
}

impl<'a> Match<'a> {
    /// A match under `rules`, whose openings follow from `seed` and the built-in weights.
    pub fn new(contestants: [Contestant<'a>; 2], rules: Rules, seed: u64) -> Match<'a> {
        Match { contestants, rules, seed, tally: Tally::default() }
    }

    /// Plays the next opening with both colours, and returns all results so far.
    ///
    /// # Errors
    ///
    /// If a contestant fails, or makes a move that is not allowed.
    pub fn play_pair(&mut self) -> io::Result<Tally> {
        let mut rng = rng_for(self.seed, self.tally.games() as usize);
        let (board, moves) = opening(self.rules, OPENING.1, OPENING.0, &mut rng);
        let mut game = |first| self.play(board.clone(), moves.clone(), first, &mut rng);
        let pair = [game(0)?, game(1)?];
        self.tally.add(pair);
        Ok(self.tally)
    }

    /// The first contestant's half points from a game in which number `first` moves first.
    fn play(
        &self,
        mut board: Board,
        mut moves: Vec<Cell>,
        first: usize,
        rng: &mut Rng,
    ) -> io::Result<usize> {
        let [a, b] = self.contestants.each_ref().map(|side| (side.seat)(self.rules, rng.u64(..)));
        let (mut movers, mut side) = ([a?, b?], first);
        while !board.is_stuck() {
            let cell = movers[side](&board, &moves, &self.contestants[side].budget())?;
            board.place(cell).map_err(io::Error::other)?;
            if board.check_lanes(cell.i(), cell.j()) {
                return Ok(2 - 2 * side);
            }
            moves.push(cell);
            side = 1 - side;
        }
        Ok(1)
    }
}

fn no_move() -> io::Error {
    io::Error::other("no move is allowed")
}
