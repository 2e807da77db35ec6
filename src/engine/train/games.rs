//! Games that the search plays against itself, and the file that keeps them.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::math::rng_for;
use super::opening::opening;
use crate::engine::budget::Budget;
use crate::engine::search::Searcher;
use crate::engine::search::evaluator::Evaluator;
use crate::engine::search::network::RATING_SCALE;
use crate::engine::search::score::is_decided;
use crate::engine::search::weights::Weights;
use crate::model::{Board, Cell, Rule, Rules};

/// A game that lasts longer teaches little for its time, and counts as drawn.
const MAX_TURNS: usize = 100;
/// An opening's score is at most this far from even, in a search of this many nodes.
const OPENING: (i32, u64) = (300, 200);
/// Random moves are played in up to this many of a game's first turns.
const MAX_RANDOM_TURNS: usize = 30;
/// A side with this score is ahead.
const AHEAD: i32 = 250;
/// How often a side plays a random move when it is ahead, and when it is not. They show the network
/// the poor moves that a search is full of, and even the game up.
const RANDOM_MOVE_RATES: [f32; 2] = [0.25, 0.05];
/// The softmax temperature of the policy for a random move.
const TEMPERATURE: f32 = 1.5;

/// A run of games under all three rules, in which `weights` search `nodes` for each move.
pub(crate) struct SelfPlay {
    pub(crate) weights: &'static Weights,
    pub(crate) nodes: u64,
    pub(crate) seed: u64,
}

/// One line of a file of games. Cells are numbered from 0 in reading order, and O opens.
#[derive(Serialize, Deserialize)]
pub(super) struct Game {
    pub(super) rules: Rules,
    pub(super) opening: Vec<usize>,
    pub(super) turns: Vec<Turn>,
    /// From this turn on, every move was the search's.
    pub(super) careful_from: usize,
}

/// The move that was played, the search's move, and its score.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Turn(pub(super) usize, pub(super) usize, pub(super) i32);

impl SelfPlay {
    /// Adds games to the file at `path` until it has `count`, and tells `progress` how many it
    /// has. A run that was stopped and is run again leaves the same file as one that was not.
    ///
    /// # Errors
    ///
    /// If the file cannot be read or written, or holds something else than games.
    pub(crate) fn fill(
        &self,
        path: &Path,
        count: usize,
        mut progress: impl FnMut(usize),
    ) -> io::Result<()> {
        let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        file.try_lock().map_err(|_| io::Error::other("another run is writing it"))?;
        let text = io::read_to_string(&file)?;
        let (games, length) = parse(&text)?;
        file.set_len(length as u64)?;
        progress(games.len());
        for number in games.len()..count {
            let game = self.play(&mut rng_for(self.seed, number));
            file.write_all((serde_json::to_string(&game)? + "\n").as_bytes())?;
            progress(number + 1);
        }
        Ok(())
    }

    /// Plays until a search sees the end.
    fn play(&self, rng: &mut Rng) -> Game {
        let rules = any_rules(rng);
        let number = |cell| rules.index(cell).unwrap_or_default();
        let opening = opening(rules, OPENING.1, OPENING.0, rng);
        let (mut board, mut searcher) = (opening.board().clone(), Searcher::new(rules, 1 << 19));
        searcher.weights = self.weights;
        let budget = Budget::unlimited().with_nodes(self.nodes);
        let (mut turns, careful_from) = (Vec::new(), rng.usize(..=MAX_RANDOM_TURNS));
        while turns.len() < MAX_TURNS
            && let Some(found) = searcher.search(&board, &budget, rng)
        {
            let rate = RANDOM_MOVE_RATES[usize::from(found.score < AHEAD)];
            let is_random =
                turns.len() < careful_from && found.wins_in.is_none() && rng.f32() < rate;
            let cell =
                is_random.then(|| self.random_move(&board, rng)).flatten().unwrap_or(found.best);
            turns.push(Turn(number(cell), number(found.best), found.score));
            if found.wins_in.is_some_and(|moves| moves.abs() <= 3) || board.place(cell).is_err() {
                break;
            }
        }
        let opening = opening.moves().iter().copied().map(number).collect();
        Game { rules, opening, turns, careful_from }
    }

    /// A random move, more likely the better it looks.
    fn random_move(&self, board: &Board, rng: &mut Rng) -> Option<Cell> {
        let evaluator = Evaluator::new(self.weights, board, &[]);
        let moves = evaluator.rated_moves(evaluator.position.candidates());
        let rated = moves.into_iter().map(|(square, rating)| {
            (rating as f32 / RATING_SCALE - TEMPERATURE * (-rng.f32().ln()).ln(), square)
        });
        Some(rated.max_by(|a, b| a.0.total_cmp(&b.0))?.1.into())
    }
}

impl Game {
    /// The result for the side that made turn `number`: 1, ½ or 0.
    pub(super) fn result(&self, number: usize) -> f32 {
        let Some(&Turn(_, _, score)) = self.turns.last().filter(|turn| is_decided(turn.2)) else {
            return 0.5;
        };
        f32::from((score > 0) == ((self.turns.len() - number) % 2 == 1))
    }

    fn is_legal(&self) -> bool {
        let mut board = Board::new(self.rules);
        let cell = |number: usize| self.rules.cell(number.min(self.rules.area()));
        self.opening.iter().all(|&played| board.place(cell(played)).is_ok())
            && self.turns.iter().all(|&Turn(played, best, _)| {
                board.check_free(cell(best)).is_ok() && board.place(cell(played)).is_ok()
            })
    }
}

/// The games in `text`, and its length without a last game that was cut short.
pub(super) fn parse(text: &str) -> io::Result<(Vec<Game>, usize)> {
    const START: &str = r#"{"rules":"#;
    let last = text.rsplit('\n').next().unwrap_or_default();
    let is_cut = last.starts_with(START) || START.starts_with(last);
    let whole = &text[..text.len() - if is_cut { last.len() } else { 0 }];
    let game = |(index, line): (usize, &str)| {
        let fault = || format!("line {} is no game of self-play", index + 1);
        let game = serde_json::from_str(line).ok().filter(Game::is_legal);
        game.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, fault()))
    };
    Ok((whole.lines().enumerate().map(game).collect::<io::Result<_>>()?, whole.len()))
}

/// Mostly five in a row on 15×15, under any rule.
fn any_rules(rng: &mut Rng) -> Rules {
    let (size, win) = match rng.u32(..50) {
        0 => (rng.usize(7..=12), 6),
        1..=2 => (rng.usize(5..=8), 4),
        3..=6 => (rng.usize(7..=20), 5),
        _ => (15, 5),
    };
    let rule = match rng.u32(..10) {
        0..2 => Rule::Standard,
        2..5 => Rule::Renju,
        _ => Rule::Freestyle,
    };
    let rules = Rules::new(size, win).unwrap_or_default();
    rules.with_rule(rule).unwrap_or(rules)
}
