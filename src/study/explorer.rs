//! The opening explorer: what was played in a position, and how it scored.
//!
//! A query looks at each game's first stones, in all eight orientations at once. Nearly every game
//! is ruled out by its first or second, so that needs no index of positions.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::opening_name;
use crate::model::{Cell, Game, Line, Mark, Outcome, RowColumn};

/// How many games a query names.
const EXAMPLES: usize = 20;

/// Games of any board size.
#[derive(Clone, Debug, Default)]
pub struct Database(Vec<Entry>);

#[derive(Clone, Debug)]
struct Entry {
    size: usize,
    /// The set-up stones, and then the moves. Each is twice its cell's index, and 1 more if white.
    stones: Box<[u16]>,
    set_up: usize,
    /// O stands for Black.
    outcome: Option<Outcome>,
    link: GameLink,
}

/// A part of the games that are being read.
#[derive(Debug, Default)]
pub struct Loaded {
    /// Those since the last part.
    pub games: Database,
    /// Why each bad file or game among them was passed over.
    pub faults: Vec<String>,
    /// How many files have been read, and of how many.
    pub files: (usize, usize),
}

/// A game in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct GameLink {
    /// Its players, event and result, as far as they are known.
    pub title: String,
    /// The file.
    pub path: PathBuf,
    /// Its number there.
    pub game: u64,
}

/// What the games say of one position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Explored {
    /// How many reach it, by any order of moves and in any orientation.
    pub games: usize,
    /// The name of its renju opening.
    pub opening: Option<String>,
    /// The most played first. Moves that the position's symmetry makes equal count as one.
    pub moves: Vec<Continuation>,
}

/// A move, and how the games with it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Continuation {
    /// The move.
    #[serde(flatten, with = "RowColumn")]
    pub cell: Cell,
    /// How many games have it, with a result or without.
    pub games: usize,
    /// How many of them Black won.
    pub black: usize,
    /// How many White won.
    pub white: usize,
    /// How many were drawn.
    pub draws: usize,
}

impl Database {
    /// Adds the round of `game`.
    pub fn add(&mut self, game: &Game, link: GameLink) {
        let (rules, board, start) = (game.rules(), game.board(), game.line().start());
        let set_up = rules.cells().filter(|&cell| start.get(cell).is_some());
        let stone = |cell| {
            let is_white = board.get(cell) != Some(board.black());
            Some(2 * rules.index(cell)? as u16 + u16::from(is_white))
        };
        let stones: Box<[u16]> =
            set_up.chain(game.moves().iter().copied()).filter_map(stone).collect();
        let outcome = game.outcome().map(|outcome| match outcome {
            Outcome::Won(mark) => Outcome::Won(mark.colour(board.black())),
            Outcome::Drawn => outcome,
        });
        let set_up = stones.len() - game.moves().len();
        self.0.push(Entry { size: rules.board_size(), stones, set_up, outcome, link });
    }

    /// Adds the games of `other`.
    pub fn append(&mut self, mut other: Database) {
        self.0.append(&mut other.0);
    }

    /// What was played at the place of `line`, and the first few of those games.
    pub fn explore(&self, line: &Line) -> (Explored, Vec<GameLink>) {
        let (board, rules) = (line.board(), line.board().rules());
        // For each stone of a game, a bit for each symmetry that takes it to one on the board.
        let fits = |stone: usize| {
            let mark = if stone.is_multiple_of(2) { board.black() } else { !board.black() };
            let is_there =
                |&it: &u8| board.get(rules.image(rules.cell(stone / 2), it)) == Some(mark);
            (0..8).filter(is_there).map(|symmetry| 1u8 << symmetry).sum()
        };
        let fits: Vec<u8> = (0..2 * rules.area()).map(fits).collect();
        let count = board.stone_count();
        let is_white = board.to_move() != board.black();
        let (mut games, mut examples, mut moves) = (0, Vec::new(), BTreeMap::new());
        for game in self.0.iter().filter(|it| it.size == rules.board_size() && it.set_up <= count) {
            let narrow =
                |all: u8, &stone: &u16| Some(all & fits[usize::from(stone)]).filter(|&it| it > 0);
            let symmetries =
                game.stones.get(..count).and_then(|it| it.iter().try_fold(u8::MAX, narrow));
            let next = game.stones.get(count).map(|&stone| usize::from(stone));
            let Some(symmetries) =
                symmetries.filter(|_| next.is_none_or(|it| (it % 2 == 1) == is_white))
            else {
                continue;
            };
            games += 1;
            if examples.len() < EXAMPLES {
                examples.push(game.link.clone());
            }
            let fitting = (0..8).filter(|symmetry| symmetries >> symmetry & 1 == 1);
            let images = fitting.filter_map(|it| Some(rules.image(rules.cell(next? / 2), it)));
            // Openings are written up and to the right.
            if let Some(cell) = images.min_by_key(|cell| (cell.i(), -cell.j())) {
                let new = Continuation { cell, games: 0, black: 0, white: 0, draws: 0 };
                moves.entry(cell).or_insert(new).count(game.outcome);
            }
        }
        let mut moves: Vec<Continuation> = moves.into_values().collect();
        moves.sort_by_key(|it| Reverse(it.games));
        (Explored { games, opening: opening_name(line), moves }, examples)
    }
}

impl Continuation {
    /// Such as `80 games: 50–25–5`, for Black's wins, White's and the draws.
    pub fn tally(&self) -> String {
        let Continuation { games, black, white, draws, .. } = *self;
        format!("{}: {black}–{white}–{draws}", crate::words::count(games, "game"))
    }

    fn count(&mut self, outcome: Option<Outcome>) {
        self.games += 1;
        match outcome {
            Some(Outcome::Won(Mark::O)) => self.black += 1,
            Some(Outcome::Won(Mark::X)) => self.white += 1,
            Some(Outcome::Drawn) => self.draws += 1,
            None => {}
        }
    }
}
