//! A position, and what to point out on it.

use super::signs::{self, Sign};
use crate::model::Board;
use crate::study::StudyState;
use crate::view::terminal::widgets::prelude::*;

/// The most ghosts of a line that is not proved.
const GUESSES: usize = 8;

pub struct Picture<'a> {
    pub(super) legend: Legend<'a>,
    pub(super) board: &'a Board,
    /// The moves that led to it.
    pub(super) moves: &'a [Cell],
    pub(super) cursor: Option<Cell>,
    pub(super) line: Vec<Cell>,
    /// The colours of a finished round.
    pub(super) tint: Option<Style>,
    /// Of two on one cell, the later shows.
    signs: Vec<(Cell, Sign)>,
}

impl<'a> Picture<'a> {
    /// `board`, which `moves` led to, with its forbidden cells and what the person has turned on.
    pub fn new(scene: &Scene<'a>, board: &'a Board, moves: &'a [Cell]) -> Picture<'a> {
        let line = moves.last().and_then(|&last| board.winning_line(last)).unwrap_or_default();
        let mut signs = Vec::new();
        if scene.ui.shows_numbers {
            let numbered = |(number, &cell)| Some((cell, Sign::Move(number, board.get(cell)?)));
            signs.extend((1..).zip(moves).filter_map(numbered));
        }
        if line.is_empty() {
            if scene.shows_threats() {
                signs.extend(signs::threats(board));
            }
            signs.extend(board.forbidden().into_iter().map(|(cell, _)| (cell, Sign::Forbidden)));
        }
        Picture { legend: scene.legend(), board, moves, cursor: None, line, tint: None, signs }
    }

    /// The round as it stands, with the opening's square and offers.
    pub fn of_round(scene: &Scene<'a>, tint: Option<Style>) -> Picture<'a> {
        let (game, black) = (scene.game, scene.game.board().black());
        let offers = (1..).zip(game.offered()).map(|(n, cell)| (cell, Sign::Ghost(n, black)));
        let square = game.allowed_square().into_iter().filter(|&it| game.board().get(it).is_none());
        let mut picture = Picture { tint, ..Picture::new(scene, game.board(), game.moves()) };
        picture.signs.splice(..0, square.map(|cell| (cell, Sign::Allowed)));
        picture.signs(offers)
    }

    pub fn cursor(self, cursor: Option<Cell>) -> Picture<'a> {
        Picture { cursor, ..self }
    }

    pub fn signs(mut self, signs: impl IntoIterator<Item = (Cell, Sign)>) -> Picture<'a> {
        self.signs.extend(signs);
        self
    }

    /// Writes a study's letters, marks and labels.
    pub fn labels(self, study: &StudyState) -> Picture<'a> {
        let (board, labels) = (self.board, study.labels.iter());
        self.signs(labels.map(|it| (it.cell, Sign::Label(it.text.clone(), board.get(it.cell)))))
    }

    /// Shows moves to come as numbered ghosts, in place of any other numbers. A line that
    /// does not end the round is a guess, and only its start is worth the room.
    pub fn ghosts(mut self, line: &[Cell]) -> Picture<'a> {
        self.signs.retain(|(_, sign)| line.is_empty() || !matches!(sign, Sign::Move(..)));
        let mut end = self.board.clone();
        for &cell in line {
            let _ = end.place(cell);
        }
        let line = if end.outcome().is_some() { line } else { &line[..line.len().min(GUESSES)] };
        let first = self.board.to_move();
        let ghost = |n: usize| Sign::Ghost(n, if n % 2 == 1 { first } else { !first });
        self.signs((1..).zip(line).map(|(number, &cell)| (cell, ghost(number))))
    }

    pub(super) fn sign(&self, cell: Cell) -> Option<&Sign> {
        self.signs.iter().rfind(|(at, _)| *at == cell).map(|(_, sign)| sign)
    }

    /// The last move, unless a sign covers it.
    pub(super) fn last(&self) -> Option<Cell> {
        self.moves.last().copied().filter(|&last| self.sign(last).is_none())
    }

    /// True if the moves are numbered, which takes wider cells.
    pub(super) fn is_numbered(&self) -> bool {
        self.signs.iter().any(|(_, sign)| matches!(sign, Sign::Move(..)))
    }

    /// True for the points that a large board marks, to steer by.
    pub(super) fn is_star(&self, cell: Cell) -> bool {
        let size = self.board.board_size() as i32;
        let inset = if size >= 13 { 3 } else { 2 };
        let is_corner = |n| n == inset || n == size - 1 - inset;
        let is_middle = |n| size % 2 == 1 && n == size / 2;
        let is_either = |n| is_corner(n) || is_middle(n);
        let (i, j) = (cell.i(), cell.j());
        let is_star = is_corner(i) && is_corner(j) || is_middle(i) && is_middle(j);
        self.board.rules().is_large() && (is_star || size >= 19 && is_either(i) && is_either(j))
    }
}
