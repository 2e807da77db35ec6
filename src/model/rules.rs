//! The size of the board, and what wins on it.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Cell;
use super::checks::LANES;

/// A board size, a line length and a [`Rule`] that fit each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Rules {
    board_size: u8,
    win_length: u8,
    rule: Rule,
}

/// What a run longer than the line length counts for. It prints as its name in small letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Rule {
    /// A run of the line length or more wins.
    #[default]
    Freestyle,
    /// Only a run of exactly the line length wins.
    Standard,
    /// White wins with five or more. Black wins only with exactly five, and may not play a
    /// [`Foul`](super::Foul).
    Renju,
}

/// How the line length follows from the size, for a game whose board can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", expecting = "win must be usual, line or a number")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Win {
    /// 3 on 3×3, 4 on 4×4 and 5×5, and 5 on larger boards.
    #[default]
    Usual,
    /// The whole row, column or long diagonal.
    Line,
    /// This many marks, or the whole line on a board too small for them.
    #[serde(untagged)]
    Marks(usize),
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Unchecked {
    board_size: usize,
    win_length: usize,
    #[serde(default)]
    rule: Rule,
}

/// Why there are no such [`Rules`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// A board of that size is too small or too large.
    #[error("the board size goes from 3 to 26, not {0}")]
    Size(usize),
    /// On a board of the first size, a line of the second is empty or too long.
    #[error("a winning line on {0}x{0} has 1 to {0} marks, not {1}")]
    Win(usize, usize),
    /// Renju is a game of five in a row, and not of that many.
    #[error("renju needs five in a row, not {0}")]
    Renju(usize),
}

impl Rules {
    /// The sizes a board can have. The largest has one letter for each column.
    pub const SIZES: RangeInclusive<usize> = 3..=26;

    /// A `size`×`size` board on which `win` or more marks in a row win.
    ///
    /// # Errors
    ///
    /// If `size` is not in [`Rules::SIZES`], or `win` is not from 1 to `size`.
    pub fn new(size: usize, win: usize) -> Result<Rules, RulesError> {
        if !Rules::SIZES.contains(&size) {
            Err(RulesError::Size(size))
        } else if !(1..=size).contains(&win) {
            Err(RulesError::Win(size, win))
        } else {
            Ok(Rules { board_size: size as u8, win_length: win as u8, rule: Rule::Freestyle })
        }
    }

    /// The same board and line length under `rule`.
    ///
    /// # Errors
    ///
    /// For [`Rule::Renju`] with a line length other than five.
    pub fn with_rule(self, rule: Rule) -> Result<Rules, RulesError> {
        if rule == Rule::Renju && self.win_length != 5 {
            return Err(RulesError::Renju(self.win_length()));
        }
        Ok(Rules { rule, ..self })
    }

    /// Freestyle, standard or renju.
    #[inline]
    pub fn rule(self) -> Rule {
        self.rule
    }

    /// The length of the board's side.
    pub fn board_size(self) -> usize {
        self.board_size.into()
    }

    /// How many marks in a row win.
    pub fn win_length(self) -> usize {
        self.win_length.into()
    }

    /// True if an unbroken run of this many marks wins for the side that is black, or for the
    /// other. The Model's checks ask this, and the engine builds its tables from it.
    #[inline]
    pub fn wins(self, run: usize, is_black: bool) -> bool {
        let longer_wins = || match self.rule {
            Rule::Freestyle => true,
            Rule::Standard => false,
            Rule::Renju => !is_black,
        };
        run >= self.win_length() && (run == self.win_length() || longer_wins())
    }

    pub(crate) const LARGE: usize = 9;

    /// True from 9×9 up, where the marks are black and white stones.
    pub fn is_large(self) -> bool {
        self.board_size() >= Rules::LARGE
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + use<> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The cell in the middle or, on an even board, the one below and to the right of it.
    pub fn middle(self) -> Cell {
        let half = i32::from(self.board_size / 2);
        Cell::new(half, half)
    }

    /// True if `cell` is in the square of that odd `side` around the middle.
    pub fn is_central(self, cell: Cell, side: usize) -> bool {
        cell.distance(self.middle()) <= side / 2
    }

    /// The position of `cell` in reading order, from 0, or `None` off the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let side = 0..i32::from(self.board_size);
        (side.contains(&cell.i()) && side.contains(&cell.j()))
            .then(|| cell.i() as usize * self.board_size() + cell.j() as usize)
    }

    /// The cells `start + t·(di, dj)` for `t = 0, 1, …`, up to the edge of the board.
    pub fn line(self, start: Cell, (di, dj): (i32, i32)) -> impl Iterator<Item = Cell> + use<> {
        let along = |origin: i32, t: i32, step: i32| origin.saturating_add(t.saturating_mul(step));
        (0..self.board_size() as i32)
            .map(move |t| Cell::new(along(start.i(), t, di), along(start.j(), t, dj)))
            .take_while(move |&cell| self.index(cell).is_some())
    }

    /// Every run of the line length, each once: 8 on 3×3, 572 in gomoku on 15×15.
    pub fn winning_combinations(self) -> Vec<Vec<Cell>> {
        // A line of one cell is the same in every direction.
        let lanes = if self.win_length() == 1 { &LANES[..1] } else { &LANES };
        lanes
            .iter()
            .flat_map(|&[_, on]| self.cells().map(move |start| self.line(start, on)))
            .map(|line| line.take(self.win_length()).collect::<Vec<_>>())
            .filter(|cells| cells.len() == self.win_length())
            .collect()
    }

    /// The inverse of [`Rules::index`].
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell::new((index / self.board_size()) as i32, (index % self.board_size()) as i32)
    }

    /// Where `cell` goes under one of the board's turns and reflections, from 0 to 7.
    pub(crate) fn image(self, cell: Cell, symmetry: u8) -> Cell {
        cell.image(symmetry, i32::from(self.board_size) - 1)
    }

    pub(crate) fn area(self) -> usize {
        self.board_size() * self.board_size()
    }
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[Rule::Freestyle, Rule::Standard, Rule::Renju];
}

crate::text::display_by_name!(Rule);

impl Win {
    /// The freestyle rules on a `size`×`size` board.
    ///
    /// # Errors
    ///
    /// If `size` is not in [`Rules::SIZES`], or for a line of no marks.
    pub fn on(self, size: usize) -> Result<Rules, RulesError> {
        let marks = match self {
            Win::Usual if size <= 5 => 4,
            Win::Usual => 5,
            Win::Line => size,
            Win::Marks(marks) => marks,
        };
        Rules::new(size, marks.min(size))
    }
}

impl TryFrom<Unchecked> for Rules {
    type Error = RulesError;

    fn try_from(rules: Unchecked) -> Result<Rules, RulesError> {
        Rules::new(rules.board_size, rules.win_length)?.with_rule(rules.rule)
    }
}

/// Tic-tac-toe: 3×3, three in a row.
impl Default for Rules {
    fn default() -> Rules {
        Rules { board_size: 3, win_length: 3, rule: Rule::Freestyle }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { board_size: size, win_length: win, rule } = self;
        match rule {
            Rule::Freestyle => write!(f, "{size}x{size}, {win} in a row"),
            Rule::Standard => write!(f, "{size}x{size}, exactly {win} in a row"),
            Rule::Renju => write!(f, "{size}x{size}, {win} in a row, renju"),
        }
    }
}
