//! A line of moves, and a place in it.

use super::{Board, Cell, Mark, MoveError, Outcome};

/// Moves from some position, of which the first so many are on the board. The rest lie ahead,
/// as they do after an undo or in the middle of a replay. It needs no bus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub(super) board: Board,
    moves: Vec<Cell>,
    played: usize,
}

impl Line {
    /// A line with no moves. Any marks on `start` are set-up stones.
    pub fn new(start: Board) -> Line {
        Line { board: start, moves: Vec::new(), played: 0 }
    }

    /// The position at this place in the line.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Every move, on the board or ahead.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The moves that are on the board.
    pub fn played(&self) -> &[Cell] {
        &self.moves[..self.played]
    }

    /// The moves that are still to come, the next one first.
    pub fn ahead(&self) -> &[Cell] {
        &self.moves[self.played..]
    }

    /// Who makes the move of that index, from 0.
    pub fn mover(&self, index: usize) -> Mark {
        if index % 2 == self.played % 2 { self.board.to_move() } else { !self.board.to_move() }
    }

    /// This line at the place after that many moves, or at its end if it has fewer.
    #[must_use]
    pub fn at(&self, moves: usize) -> Line {
        let mut line = self.clone();
        line.seek(moves);
        line
    }

    /// This line up to the place in it.
    #[must_use]
    pub fn without_ahead(&self) -> Line {
        Line { board: self.board.clone(), moves: self.played().to_vec(), played: self.played }
    }

    /// The position before the first move.
    pub fn start(&self) -> Board {
        self.at(0).board
    }

    /// The win or draw that stands on the board.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        let is_won = |last: &Cell| self.board.check_lanes(last.i(), last.j());
        if self.played().last().is_some_and(is_won) {
            return Some(Outcome::Won(!self.board.to_move()));
        }
        self.board.stalemate()
    }

    /// The cells that have won, from end to end, if any have.
    pub fn winning_cells(&self) -> Vec<Cell> {
        self.played().last().and_then(|&last| self.board.winning_line(last)).unwrap_or_default()
    }

    /// The cells that renju forbids to the side to move; none once the line is decided.
    pub(crate) fn forbidden(&self) -> Vec<Cell> {
        let fouls = self.outcome().map_or_else(|| self.board.forbidden(), |_| Vec::new());
        fouls.into_iter().map(|(cell, _)| cell).collect()
    }

    /// Plays `cell` here. The moves ahead stay if it is the first of them.
    ///
    /// # Errors
    ///
    /// If the move is illegal, or the line is decided. Nothing changes then.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        if self.outcome().is_some() {
            return Err(MoveError::RoundOver);
        }
        self.board.check_move(cell).map(|()| self.push(cell))
    }

    /// Goes to the place after that many moves, or to the end if there are fewer.
    pub fn seek(&mut self, moves: usize) {
        while self.played > moves {
            self.played -= 1;
            self.board.take_back(self.moves[self.played]);
        }
        while self.played < moves.min(self.moves.len()) {
            self.push(self.moves[self.played]);
        }
    }

    /// [`Line::play`] for a move that is known to be legal.
    #[inline]
    pub(super) fn push(&mut self, cell: Cell) {
        let mark = self.board.to_move();
        self.board.fill(cell, mark);
        self.board.set_turn(!mark);
        if self.ahead().first() != Some(&cell) {
            self.moves.truncate(self.played);
            self.moves.push(cell);
        }
        self.played += 1;
    }

    pub(super) fn clear(&mut self) {
        self.moves.clear();
        self.played = 0;
    }
}
