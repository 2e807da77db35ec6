//! Cells as people type them.

use crate::model::{Cell, MoveError, Notation, Reason, Rules};
use crate::text;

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
        let takes_numbers = matches!(self, Notation::Any | Notation::Number);
        if let Some(number) = integer(&text).filter(|_| takes_numbers) {
            return match usize::try_from(number) {
                Ok(number) if (1..=rules.area()).contains(&number) => Ok(rules.cell(number - 1)),
                _ => Err(off_board(format!("squares go from 1 to {}", rules.area()))),
            };
        }
        let any_pair = || pair(unbracket(&text), ":,;- ");
        let upwards = |(row, column)| ((rules.board_size() as i64 + 1).saturating_sub(row), column);
        let coordinates = match self {
            Notation::Any => spreadsheet(&text).or_else(any_pair),
            Notation::Gomoku => spreadsheet(&text).map(upwards).or_else(any_pair),
            Notation::RowColumn => pair(&text, ":"),
            Notation::Number => None,
        };
        let (row, column) = coordinates.ok_or_else(|| self.unreadable(typed, rules))?;
        let cell = Cell::from_row_column(row, column);
        let error = MoveError::OutOfBounds(cell, rules.board_size());
        let outside =
            || error.sentence(|_| String::new(), |_| String::new(), |j| self.column_label(j));
        rules.index(cell).map(|_| cell).ok_or_else(|| off_board(outside()))
    }

    /// The cells of a list such as `h8 i9 j7`, `H8, I9, J7`, `h8i9j7`, `1. h8 i9 2. j7` or
    /// `8:8 9:9 7:10`. A text that is one cell, such as `1 2`, stays one cell.
    ///
    /// ```
    /// # use tictactoe::{Cell, Notation, Rules};
    /// let cells = Notation::Gomoku.parse_list("1. h8 i9", Rules::new(15, 5)?)?;
    /// assert_eq!(cells, [Cell::new(7, 7), Cell::new(6, 8)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Notation::parse`], for the first item that is no cell of the board.
    pub fn parse_list(self, typed: &str, rules: Rules) -> Result<Vec<Cell>, NotationError> {
        match self.parse(typed, rules) {
            Err(error) if error.reason == Reason::Unreadable => {
                let (text, mut cells) = (text::trim(typed).chars().map(narrow), Vec::new());
                self.split(&text.collect::<String>(), &CUTS, rules, &mut cells).map(|()| cells)
            }
            one => one.map(|cell| vec![cell]),
        }
    }

    /// What a game keeps of this. The other notations belong to a view.
    pub(crate) fn kept(self) -> Notation {
        if self == Notation::Gomoku { self } else { Notation::Any }
    }

    /// Adds the cells of `text`, which is cut finer and finer until each piece is a cell.
    fn split(
        self,
        text: &str,
        cuts: &[Cut],
        rules: Rules,
        cells: &mut Vec<Cell>,
    ) -> Result<(), NotationError> {
        let item = without_move_number(text.trim_matches(|c| " ,;".contains(c)));
        if item.is_empty() {
            return Ok(());
        }
        // Words come apart first, or the squares of `1. 5 9` would be one cell.
        let whole = (cuts.len() < CUTS.len()).then(|| self.parse(item, rules));
        match (whole, cuts) {
            (Some(Ok(cell)), _) => cells.push(cell),
            (Some(Err(NotationError { reason: reason @ Reason::OutOfBounds, message })), _) => {
                let message = format!("{} is off the board: {message}", text::printable(item, 20));
                return Err(NotationError { reason, message });
            }
            (_, []) => return Err(self.unreadable(item, rules)),
            (_, [cut, finer @ ..]) => {
                cut(item).iter().try_for_each(|piece| self.split(piece, finer, rules, cells))?;
            }
        }
        Ok(())
    }

    /// What to call `cell`, which is also a way to type it: `2:3`, `6` or `h8`.
    /// A cell off the board is always `row:column`.
    pub fn name(self, cell: Cell, rules: Rules) -> String {
        match (self, rules.index(cell)) {
            (Notation::Number, Some(index)) => (index + 1).to_string(),
            (Notation::Gomoku, Some(_)) => {
                self.column_label(cell.j()) + &self.row_label(cell.i(), rules)
            }
            _ => cell.to_string(),
        }
    }

    /// What stands beside row `i`, which is counted from 0 at the top.
    pub fn row_label(self, i: i32, rules: Rules) -> String {
        let from_top = i64::from(i) + 1;
        let from_bottom = rules.board_size() as i64 + 1 - from_top;
        if self == Notation::Gomoku { from_bottom } else { from_top }.to_string()
    }

    /// What stands above or below column `j`, which is counted from 0.
    pub fn column_label(self, j: i32) -> String {
        match (self, j) {
            (Notation::Gomoku, 0..26) => char::from(b'a' + j as u8).to_string(),
            _ => (i64::from(j) + 1).to_string(),
        }
    }

    fn unreadable(self, typed: &str, rules: Rules) -> NotationError {
        let wanted = match self {
            Notation::Number => format!("a number from 1 to {}", rules.area()),
            Notation::Any | Notation::RowColumn => "row:column, such as 2:3".to_owned(),
            Notation::Gomoku => {
                let centre = self.name(rules.middle(), rules);
                format!("a column's letter and a row, such as {centre}")
            }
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

type Cut = fn(&str) -> Vec<&str>;
/// The coarsest first.
const CUTS: [Cut; 3] =
    [|text| outside_brackets(text, " "), |text| outside_brackets(text, ",;"), before_letters];

fn outside_brackets<'a>(text: &'a str, separators: &str) -> Vec<&'a str> {
    let mut is_inside = false;
    let is_cut = |c| {
        is_inside = matches!(c, '(' | '[') || is_inside && !matches!(c, ')' | ']');
        !is_inside && separators.contains(c)
    };
    text.split(is_cut).collect()
}

/// `h8i9` and `h8-i9` as `h8` and `i9`. A word with no digit before a letter stays whole.
fn before_letters(text: &str) -> Vec<&str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(|c: char| c.is_ascii_lowercase()) {
        let before = &text[start..at];
        let piece = before.strip_suffix('-').unwrap_or(before);
        if before.starts_with(char::is_alphabetic) && piece.ends_with(|c: char| c.is_ascii_digit())
        {
            pieces.push(piece);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// `item` without a `12.`, `12...` or `12)` in front.
fn without_move_number(item: &str) -> &str {
    let rest = item.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = rest.len() < item.len() && rest.starts_with(['.', ')']);
    if is_numbered { rest.trim_start_matches(['.', ')', ' ']) } else { item }
}

/// Lower case, and ASCII for the full-width forms that East Asian keyboards type.
fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8).to_ascii_lowercase(),
        '\u{3001}' => ',',
        space if space.is_whitespace() => ' ',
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
