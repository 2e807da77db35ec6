//! The nested array, and whose turn it is.

use super::{Cell, Mark, MoveError, Outcome, Rule, Rules};

pub(super) const EMPTY: i8 = -1;

/// A position: the marks on the board, the side to move, and the side that is black.
///
/// It announces nothing and keeps no history, so a copy is the cheap way to try moves out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    cells: Vec<Vec<i8>>,
    turn: Mark,
    black: Mark,
    rules: Rules,
    free: usize,
}

impl Board {
    /// An empty board, with O to move and O as black.
    pub fn new(rules: Rules) -> Board {
        let size = rules.board_size();
        let cells = vec![vec![EMPTY; size]; size];
        Board { cells, turn: Mark::O, black: Mark::O, rules, free: rules.area() }
    }

    /// An empty board that `opener` opens. Where there are colours, the opener is black.
    pub fn opened_by(rules: Rules, opener: Mark) -> Board {
        let has_colours = rules.is_large() || rules.rule() == Rule::Renju;
        Board::new(rules).with_turn(opener).with_black(if has_colours { opener } else { Mark::O })
    }

    /// This position with `mark` to move.
    #[must_use]
    pub fn with_turn(self, mark: Mark) -> Board {
        Board { turn: mark, ..self }
    }

    /// This position with `mark` as black.
    #[must_use]
    pub fn with_black(self, mark: Mark) -> Board {
        Board { black: mark, ..self }
    }

    /// Sets every cell to −1 and gives O the move and black.
    pub fn initialize(&mut self) {
        self.cells.iter_mut().for_each(|row| row.fill(EMPTY));
        (self.turn, self.black) = (Mark::O, Mark::O);
        self.free = self.rules.area();
    }

    /// The nested array, row by row: −1 is empty, 0 is O and 1 is X.
    pub fn cells(&self) -> &[Vec<i8>] {
        &self.cells
    }

    /// 0 when O is to move, 1 when X is.
    pub fn turn(&self) -> i8 {
        self.turn as i8
    }

    /// The side to move: [`Board::turn`] as a [`Mark`].
    pub fn to_move(&self) -> Mark {
        self.turn
    }

    /// The side that has the black stones, which is the one that renju limits.
    #[inline]
    pub fn black(&self) -> Mark {
        self.black
    }

    /// The length of the board's side.
    pub fn board_size(&self) -> usize {
        self.rules.board_size()
    }

    /// The size, the line length and the rule.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// True off the board, negative coordinates included.
    #[inline]
    pub fn is_out_of_bounds(&self, i: i32, j: i32) -> bool {
        self.value(i, j).is_none()
    }

    /// The mark on `cell`, or `None` if it is free or off the board.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Mark> {
        let value = self.value(cell.i(), cell.j()).filter(|&value| value != EMPTY)?;
        Some(if value == 0 { Mark::O } else { Mark::X })
    }

    /// The free cells, in reading order.
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules.cells().filter(|&cell| self.get(cell).is_none())
    }

    /// The cells that hold `mark`, in reading order.
    pub(crate) fn stones(&self, mark: Mark) -> impl Iterator<Item = Cell> + '_ {
        self.rules.cells().filter(move |&cell| self.get(cell) == Some(mark))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.free == self.rules.area()
    }

    pub(crate) fn stone_count(&self) -> usize {
        self.rules.area() - self.free
    }

    /// Gives each side the other's colour, with its stones and its turn.
    pub(super) fn swap_marks(&mut self) {
        for value in self.cells.iter_mut().flatten().filter(|value| **value != EMPTY) {
            *value = 1 - *value;
        }
        self.turn = !self.turn;
        self.black = !self.black;
    }

    /// True when no cell is free.
    pub fn is_full(&self) -> bool {
        self.free == 0
    }

    /// The cells that [`Board::place`] takes, in reading order; none once a line has won.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> + '_ {
        let is_open = self.line_owner().is_none();
        self.free_cells().filter(move |&cell| is_open && self.foul(cell).is_none())
    }

    /// The win or draw that stands on the board. It looks at every cell, so right after a move
    /// [`Board::check_lanes`] is quicker.
    pub fn outcome(&self) -> Option<Outcome> {
        self.line_owner().map(Outcome::Won).or_else(|| self.stalemate())
    }

    /// True if the side to move has no cell: the board is full, or every free cell is forbidden.
    #[inline]
    pub fn is_stuck(&self) -> bool {
        self.is_full()
            || self.has_limits() && self.free_cells().all(|cell| self.foul(cell).is_some())
    }

    /// The result if the side to move is stuck: a loss if that leaves the other side a cell that
    /// wins, and otherwise a draw.
    #[inline]
    pub(super) fn stalemate(&self) -> Option<Outcome> {
        let wins = |cell: Cell| {
            let mut next = self.clone();
            next.fill(cell, !self.turn);
            next.check_lanes(cell.i(), cell.j())
        };
        let is_lost = self.is_stuck().then(|| self.free_cells().any(wins))?;
        Some(if is_lost { Outcome::Won(!self.turn) } else { Outcome::Drawn })
    }

    /// The side that has a winning line, if one has.
    pub(crate) fn line_owner(&self) -> Option<Mark> {
        self.get(self.rules.cells().find(|cell| self.check_lanes(cell.i(), cell.j()))?)
    }

    /// Puts the mark of the side to move on `cell` and passes the turn.
    /// [`Board::check_lanes`] tells whether that won.
    ///
    /// # Errors
    ///
    /// If the cell is off the board, taken or forbidden. Nothing changes then.
    #[inline]
    pub fn place(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check_move(cell)?;
        self.fill(cell, self.turn);
        self.turn = !self.turn;
        Ok(())
    }

    /// Puts a set-up stone on `cell`. It is no move, so it is never a foul and the turn stays.
    ///
    /// # Errors
    ///
    /// If the cell is off the board or taken. Nothing changes then.
    pub fn put(&mut self, cell: Cell, mark: Mark) -> Result<(), MoveError> {
        self.check_free(cell).map(|()| self.fill(cell, mark))
    }

    /// Takes the mark off `cell`, if there is one, and gives its side the move.
    pub fn take_back(&mut self, cell: Cell) {
        if let Some(mark) = self.get(cell) {
            self.cells[cell.i() as usize][cell.j() as usize] = EMPTY;
            self.turn = mark;
            self.free += 1;
        }
    }

    pub(crate) fn set_turn(&mut self, mark: Mark) {
        self.turn = mark;
    }

    #[inline]
    pub(crate) fn check_move(&self, cell: Cell) -> Result<(), MoveError> {
        self.check_free(cell)?;
        self.foul(cell).map_or(Ok(()), |foul| Err(MoveError::Forbidden(cell, foul)))
    }

    #[inline]
    pub(crate) fn check_free(&self, cell: Cell) -> Result<(), MoveError> {
        if self.is_out_of_bounds(cell.i(), cell.j()) {
            return Err(MoveError::OutOfBounds(cell, self.board_size()));
        }
        self.get(cell).map_or(Ok(()), |by| Err(MoveError::Occupied(cell, by)))
    }

    /// Writes `mark` on a cell that is known to be free.
    #[inline]
    pub(super) fn fill(&mut self, cell: Cell, mark: Mark) {
        self.cells[cell.i() as usize][cell.j() as usize] = mark as i8;
        self.free -= 1;
    }

    #[inline]
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.value(cell.i(), cell.j()) == Some(EMPTY)
    }

    #[inline]
    pub(super) fn value(&self, i: i32, j: i32) -> Option<i8> {
        // A negative coordinate wraps to an index past the end.
        self.cells.get(i as usize)?.get(j as usize).copied()
    }
}

/// The empty board of tic-tac-toe.
impl Default for Board {
    fn default() -> Board {
        Board::new(Rules::default())
    }
}
