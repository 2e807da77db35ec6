//! What both ends of the protocol have to agree on.

use std::num::IntErrorKind;

use crate::model::{Cell, Rule};
use crate::text::Line;

/// The only line length that the protocol knows.
pub(super) const WIN_LENGTH: usize = 5;

/// The number of each rule in `INFO rule`.
pub(super) const RULES: [(Rule, i64); 3] =
    [(Rule::Freestyle, 0), (Rule::Standard, 1), (Rule::Renju, 4)];

/// True if `line` is this `command` and nothing more.
pub(super) fn is_command(line: &Line, command: &str) -> bool {
    line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case(command))
}

/// The first word of `line` in capitals, and the rest.
pub(super) fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// Reads a whole number. One that is too large to hold becomes the largest there is.
pub(super) fn read_number(text: &str) -> Option<i64> {
    match text.trim().parse() {
        Ok(number) => Some(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Some(i64::MAX),
        Err(error) => (*error.kind() == IntErrorKind::NegOverflow).then_some(i64::MIN),
    }
}

/// Reads `x,y`: the column, then the row, from 0. The cell may be off the board.
pub(super) fn read_cell(text: &str) -> Option<Cell> {
    let (x, y) = text.split_once(',')?;
    let from_one = |text| read_number(text).map(|number| number.saturating_add(1));
    Some(Cell::from_row_column(from_one(y)?, from_one(x)?))
}

/// `cell` as `x,y`.
pub(super) fn write_cell(cell: Cell) -> String {
    format!("{},{}", cell.j(), cell.i())
}
