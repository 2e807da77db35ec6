//! Matches from even openings, each played with both colours.

use std::io;

use fastrand::Rng;

use super::math::rng_for;
use super::opening::opening;
use super::tally::Tally;
use crate::engine::budget::Budget;
use crate::engine::search::Searcher;
use crate::engine::search::weights::Weights;
use crate::engine::solver::DEFAULT_MEMORY;
use crate::model::{Cell, Line, Outcome, Rules};

/// An opening's score is at most this far from even, in a search of this many nodes.
const OPENING: (i32, u64) = (100, 3000);

/// A player for one game, which answers the game so far with its move, if it has one.
pub(crate) type Mover = Box<dyn FnMut(&Line, &Budget) -> io::Result<Option<Cell>>>;

/// The heuristic search without the solver.
pub(crate) fn search_alone(weights: &'static Weights, rules: Rules, seed: u64) -> Mover {
    let (mut searcher, mut rng) = (Searcher::new(rules, DEFAULT_MEMORY / 2), Rng::with_seed(seed));
    searcher.weights = weights;
    Box::new(move |line, budget| {
        Ok(searcher.search(line.board(), budget, &mut rng).map(|estimate| estimate.best))
    })
}

/// Plays the next opening of a match with both colours, and adds the results to `tally`.
///
/// The openings follow from `seed` and the built-in weights. For side 0 or 1, `seat` makes a player
/// from a seed, and `budget` gives the limits of a move.
///
/// # Errors
///
/// If a player fails, or makes a move that is not allowed.
pub(crate) fn play_pair(
    tally: &mut Tally,
    rules: Rules,
    seed: u64,
    seat: impl Fn(usize, u64) -> io::Result<Mover>,
    budget: impl Fn(usize) -> Budget,
) -> io::Result<()> {
    let mut rng = rng_for(seed, tally.games() as usize);
    let opening = opening(rules, OPENING.1, OPENING.0, &mut rng);
    // Side 0's half points from a game in which `side` moves first.
    let mut play = |mut side: usize| -> io::Result<usize> {
        let mut movers = [seat(0, rng.u64(..))?, seat(1, rng.u64(..))?];
        let mut line = opening.clone();
        while line.outcome().is_none() {
            let cell = movers[side](&line, &budget(side))?;
            let cell = cell.ok_or_else(|| io::Error::other("no move is allowed"))?;
            line.play(cell).map_err(io::Error::other)?;
            side = 1 - side;
        }
        Ok(if line.outcome() == Some(Outcome::Drawn) { 1 } else { 2 * side })
    };
    tally.pairs.push([play(0)?, play(1)?]);
    Ok(())
}
