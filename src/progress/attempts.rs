//! The attempts at puzzles, and what follows from them: a rating, and what is due.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;

use super::PuzzleRecord;
use super::rating::{after, newcomer};
use crate::engine::{Problem, Puzzle};

const DAY: u64 = 24 * 60 * 60;
/// A failed puzzle comes back after the first of these, and after the next each time it is solved.
const INTERVALS: [u64; 3] = [DAY, 3 * DAY, 7 * DAY];

/// Less than in games, since a person's first puzzle can be far easier than their rating.
const FIRST_DEVIATION: f64 = 200.0;

/// One try at a puzzle, up to its first wrong move or its end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// In seconds since 1970.
    pub(crate) at: u64,
    pub(crate) solved: bool,
    /// True for a puzzle from the person's own games.
    pub(crate) own: bool,
    /// How many moves the solution has.
    pub(crate) length: u32,
    pub(crate) problem: Problem,
}

/// All of them, the earliest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Attempts(pub(crate) Vec<Attempt>);

/// The rating of a puzzle whose solution has that many moves.
fn difficulty(length: u32) -> u16 {
    600 + 200 * length.min(10) as u16
}

impl Attempts {
    /// With nothing counted as due.
    pub(crate) fn record(&self) -> PuzzleRecord {
        let (mut rating, mut seen) = (newcomer(difficulty(Puzzle::USUAL_MOVES)), HashSet::new());
        rating.deviation = FIRST_DEVIATION;
        for attempt in self.0.iter().filter(|attempt| seen.insert(&attempt.problem)) {
            let outcome = if attempt.solved { Outcomes::WIN } else { Outcomes::LOSS };
            rating = after(rating, difficulty(attempt.length), outcome);
        }
        let solved = self.0.iter().filter(|attempt| attempt.solved).count();
        PuzzleRecord {
            rating: rating.rating.round() as i32,
            solved,
            failed: self.0.len() - solved,
            due: 0,
        }
    }

    /// The length of win, up to `most`, whose puzzles are rated nearest to the person.
    pub(crate) fn fitting_length(&self, most: u32) -> u32 {
        let rating = self.record().rating;
        (1..=most).min_by_key(|&length| rating.abs_diff(difficulty(length).into())).unwrap_or(1)
    }

    /// The failed puzzles whose time has come, and then those of `found` that were never tried.
    pub(crate) fn due(&self, found: Vec<Problem>, now: u64) -> Vec<Problem> {
        // For each, when it was last tried, and how often it has been solved since it was failed.
        let mut tried: HashMap<&Problem, (u64, usize)> = HashMap::new();
        for attempt in self.0.iter().filter(|attempt| attempt.own) {
            let (at, solved) = tried.entry(&attempt.problem).or_insert((0, INTERVALS.len()));
            *at = attempt.at;
            *solved = if attempt.solved { *solved + 1 } else { 0 };
        }
        let is_due = |problem: &Problem| {
            let is_time = |&(at, solved): &(u64, usize)| {
                INTERVALS.get(solved).is_some_and(|&wait| at.saturating_add(wait) <= now)
            };
            tried.get(problem).is_none_or(is_time)
        };
        let again = self.0.iter().filter(|attempt| attempt.own).map(|it| it.problem.clone());
        let mut seen = HashSet::new();
        again.chain(found).filter(|it| is_due(it) && seen.insert(it.clone())).collect()
    }

    /// How many of a file's `problems` lie before the person's place in it.
    pub(crate) fn place_in(&self, problems: &[Problem]) -> usize {
        let places: HashMap<_, _> = problems.iter().zip(1..).collect();
        let last = self.0.iter().rev().find_map(|attempt| places.get(&attempt.problem));
        last.map_or(0, |&place| place % problems.len())
    }
}
