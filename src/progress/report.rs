//! A person's progress, worked out from their rounds.

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::Glicko2Rating;

use super::level_rating;
use super::rating::{after, first_rating, nearest_level, newcomer};
use crate::model::{FinishedRound, Mark, Outcome, Player, Rules};
use crate::words;

/// What `tictactoe progress` prints.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Progress {
    /// One for each kind of game that has a rated round, the one played last first.
    pub ratings: Vec<Rating>,
    /// One for each level that was met in each kind of game, the weakest first.
    pub levels: Vec<LevelRecord>,
    /// How the puzzles have gone.
    pub puzzles: PuzzleRecord,
}

/// The rating in one kind of game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Rating {
    /// The kind.
    #[serde(flatten)]
    pub rules: Rules,
    /// By Glicko-2, on the scale of [`level_rating`].
    pub rating: i32,
    /// How far off that may be.
    pub deviation: i32,
    /// How many rounds it rests on.
    pub rounds: usize,
    /// The rating at first, and after each of them.
    #[serde(skip)]
    pub history: Vec<i32>,
}

/// The rounds against one level in one kind of game, with help or without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct LevelRecord {
    /// The kind.
    #[serde(flatten)]
    pub rules: Rules,
    /// The level.
    pub opponent: Player,
    /// The rounds that the person won.
    pub won: usize,
    /// Those that they lost.
    pub lost: usize,
    /// Those that were drawn.
    pub drawn: usize,
}

/// How the puzzles have gone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct PuzzleRecord {
    /// By Glicko-2, from the first attempt at each puzzle.
    pub rating: i32,
    /// The attempts with no wrong move and no help.
    pub solved: usize,
    /// The others.
    pub failed: usize,
    /// How many puzzles from the person's own games wait to be tried.
    pub due: usize,
}

impl Progress {
    /// What to tell someone who has no rated round.
    pub const HOW_TO_BEGIN: &str = "No rating yet. Finish a round against the computer with no hint, undo, threats or analysis.";

    /// The ratings and records after `rounds`, which are in the order of play.
    pub fn of<'a>(rounds: impl IntoIterator<Item = &'a FinishedRound>) -> Progress {
        let (mut levels, mut kinds) = (Vec::<LevelRecord>::new(), Vec::new());
        for round in rounds {
            let Some(own) = round.person_against_computer() else { continue };
            let (rules, opponent) = (round.rules, round.players[!own].clone());
            let Some(theirs) = level_rating(&opponent, rules) else { continue };
            let known = levels.iter().position(|it| (it.rules, &it.opponent) == (rules, &opponent));
            let new = LevelRecord { rules, opponent, won: 0, lost: 0, drawn: 0 };
            let mut record = known.map_or(new, |place| levels.swap_remove(place));
            let (outcome, count) = match round.outcome {
                Outcome::Won(winner) if winner == own => (Outcomes::WIN, &mut record.won),
                Outcome::Won(_) => (Outcomes::LOSS, &mut record.lost),
                Outcome::Drawn => (Outcomes::DRAW, &mut record.drawn),
            };
            *count += 1;
            levels.push(record);
            if round.help.is_empty() {
                rate(&mut kinds, rules, theirs, outcome);
            }
        }
        levels.sort_by_cached_key(|it| {
            (it.rules.to_string(), level_rating(&it.opponent, it.rules), it.opponent.to_string())
        });
        let ratings = kinds.into_iter().map(|(rating, _)| rating).collect();
        Progress { ratings, levels, puzzles: PuzzleRecord::default() }
    }

    /// The level nearest to the person's under `rules`, and who opens. The person is O, and opens
    /// every other rated round.
    pub fn even_game(&self, rules: Rules) -> (Player, Mark) {
        let known = self.ratings.iter().find(|it| it.rules == rules);
        let (rating, rounds) =
            known.map_or((first_rating(rules).into(), 0), |it| (it.rating, it.rounds));
        (nearest_level(rating, rules), Mark::ALL[rounds % 2])
    }

    /// Each kind of game that was played, those with a rating first.
    pub fn kinds(&self) -> Vec<Rules> {
        let mut kinds: Vec<Rules> = self.ratings.iter().map(|it| it.rules).collect();
        for record in &self.levels {
            kinds.extend((!kinds.contains(&record.rules)).then_some(record.rules));
        }
        kinds
    }

    /// The rating under `rules`, if there is one.
    pub fn rating(&self, rules: Rules) -> Option<&Rating> {
        self.ratings.iter().find(|it| it.rules == rules)
    }

    /// Such as `15×15, renju: 1240 ± 90 after 14 rounds`.
    pub fn headline(&self, rules: Rules) -> String {
        let rated = |it: &Rating| {
            format!("{} ± {} after {}", it.rating, it.deviation, words::count(it.rounds, "round"))
        };
        format!("{}: {}", words::board(rules), self.rating(rules).map_or("not rated".into(), rated))
    }

    /// A line for each level under `rules`, such as `level 4: 6 won, 7 lost, 1 drawn`.
    pub fn records(&self, rules: Rules) -> Vec<String> {
        let line = |LevelRecord { opponent, won, lost, drawn, .. }: &LevelRecord| {
            let level = words::level(opponent).unwrap_or_default();
            format!("{level}: {won} won, {lost} lost, {drawn} drawn")
        };
        self.levels.iter().filter(|it| it.rules == rules).map(line).collect()
    }
}

/// Counts a round, and moves its kind to the front.
fn rate(kinds: &mut Vec<(Rating, Glicko2Rating)>, rules: Rules, other: u16, outcome: Outcomes) {
    let (mut history, own) = match kinds.iter().position(|(it, _)| it.rules == rules) {
        Some(place) => {
            let (known, own) = kinds.remove(place);
            (known.history, own)
        }
        None => (vec![first_rating(rules).into()], newcomer(first_rating(rules))),
    };
    let own = after(own, other, outcome);
    let (rating, deviation) = (own.rating.round() as i32, own.deviation.round() as i32);
    history.push(rating);
    kinds.insert(0, (Rating { rules, rating, deviation, rounds: history.len() - 1, history }, own));
}

impl Rating {
    /// What the last round did, such as `Rating 1240 (+12)`.
    pub fn change(&self) -> String {
        let before = self.history.iter().nth_back(1).unwrap_or(&self.rating);
        format!("Rating {} ({:+})", self.rating, self.rating - before)
    }
}

/// Such as `Puzzles: rating 1310, 40 solved, 9 failed, 3 due from your games`.
impl std::fmt::Display for PuzzleRecord {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let PuzzleRecord { rating, solved, failed, due } = self;
        write!(
            f,
            "Puzzles: rating {rating}, {solved} solved, {failed} failed, {due} due from your games"
        )
    }
}
