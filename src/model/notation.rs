//! Cells as people type them.

use super::{Cell, MoveError, Reason, Rules};
use crate::text;

/// The ways of naming a cell that are accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `2:3`, `2,3`, `2 3`, `2-3`, `(2, 3)`, `c2` or `6`, which are one cell on 3×3.
    #[default]
    Any,
    /// Only `row:column`.
    RowColumn,
    /// Only the cell's number in reading order, from 1.
    Number,
}

/// Why a text names no cell of the board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct NotationError {
    reason: Reason,
    message: String,
}

impl Notation {
    /// The cell that `typed` names. Case and surrounding space do not matter.
    ///
    /// # Errors
    ///
    /// If the text is no cell in this notation, or the cell is off the board.
    pub fn parse(self, typed: &str, rules: Rules) -> Result<Cell, NotationError> {
        let text: String = text::trim(typed).chars().map(narrow).collect();
        let off_board = |message| NotationError { reason: Reason::OutOfBounds, message };
        if let Some(number) = integer(&text).filter(|_| self != Notation::RowColumn) {
            return match usize::try_from(number) {
                Ok(number) if (1..=rules.area()).contains(&number) => Ok(rules.cell(number - 1)),
                _ => Err(off_board(format!("squares go from 1 to {}", rules.area()))),
            };
        }
        let coordinates = match self {
            Notation::Any => spreadsheet(&text).or_else(|| pair(unbracket(&text), ":,;- ")),
            Notation::RowColumn => pair(&text, ":"),
            Notation::Number => None,
        };
        let (row, column) = coordinates.ok_or_else(|| self.unreadable(typed, rules))?;
        let cell = Cell::from_row_column(row, column);
        let outside = MoveError::OutOfBounds { cell, size: rules.board_size() };
        rules.index(cell).map(|_| cell).ok_or_else(|| off_board(outside.to_string()))
    }

    fn unreadable(self, typed: &str, rules: Rules) -> NotationError {
        let wanted = match self {
            Notation::Number => format!("a number from 1 to {}", rules.area()),
            Notation::Any | Notation::RowColumn => "row:column, such as 2:3".to_owned(),
        };
        let message = match text::trim(typed) {
            "" => format!("nothing was entered; type {wanted}"),
            typed => format!("\"{}\" is not a cell; type {wanted}", text::printable(typed, 20)),
        };
        NotationError { reason: Reason::Unreadable, message }
    }
}

impl NotationError {
    /// [`Reason::Unreadable`] or [`Reason::OutOfBounds`].
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// Lower case, and ASCII for the full-width forms that East Asian keyboards type.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        _ if c.is_whitespace() => ' ',
        _ => c.to_ascii_lowercase(),
    }
}

/// A whole number. One too large to hold is still a number, and off every board.
fn integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(i64::MAX))
}

fn unbracket(text: &str) -> &str {
    let inside = |(open, close)| text.strip_prefix(open)?.strip_suffix(close);
    [('(', ')'), ('[', ']')].into_iter().find_map(inside).map_or(text, str::trim)
}

fn pair(text: &str, separators: &str) -> Option<(i64, i64)> {
    separators.chars().find_map(|separator| {
        let (row, column) = text.split_once(separator)?;
        Some((integer(row.trim())?, integer(column.trim())?))
    })
}

fn spreadsheet(text: &str) -> Option<(i64, i64)> {
    let letter = text.bytes().next().filter(u8::is_ascii_lowercase)?;
    Some((integer(text[1..].trim_start())?, i64::from(letter - b'a') + 1))
}
