//! The lines and words of a list of moves.

use crate::model::Mark;
use crate::record::import::transcript::result_of_score;
use crate::text;

/// A line without its `#` comment, or the backquotes of a chat message.
pub(super) fn content(line: &str) -> &str {
    let is_header = line.trim_start().starts_with('[');
    text::trim(line.split_once('#').filter(|_| !is_header).map_or(line, |(content, _)| content))
        .trim_matches('`')
}

/// The name and value of `[Name "value"]`.
pub(super) fn header(line: &str) -> Option<(&str, &str)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once([' ', '\t'])?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.chars().all(char::is_alphanumeric).then_some((name, value))
}

/// True for a word that starts as a cell does: `h8`, `8:8`, `8,8` or `(8,`. Whether all of it
/// is cells is for the notation to say, so that a slip in it is an error.
fn looks_like_cell(word: &str) -> bool {
    let is_letter = |c| matches!(c, 'a'..='z' | 'A'..='Z' | 'ａ'..='ｚ' | 'Ａ'..='Ｚ');
    let word = word.trim_start_matches('"');
    let after_digits = word.trim_start_matches(char::is_numeric);
    let after_mark = if after_digits.len() < word.len() {
        let after_number =
            after_digits.strip_prefix(['.', ')']).and_then(|w| w.strip_prefix(is_letter));
        after_number.or(after_digits.strip_prefix([':', ',']))
    } else {
        word.strip_prefix(is_letter)
            .or(word.strip_prefix(['(', '[']).filter(|w| w.contains([',', ':'])))
    };
    after_mark.is_some_and(|rest| rest.starts_with(char::is_numeric))
}

/// True unless the line is prose, in which a bare number is no square.
pub(super) fn holds_move(line: &str) -> bool {
    starts_with_move(line) || line.split_whitespace().any(looks_like_cell)
}

/// True if the line's first item, which can follow a move's number, is a cell.
pub(super) fn starts_with_move(line: &str) -> bool {
    let is_square = |word: &str| word.trim_end_matches([',', ';']).parse::<u16>().is_ok();
    let is_move_number = |word: &&str| word.strip_suffix(['.', ')']).is_some_and(is_square);
    let first = line.split_whitespace().find(|w| !is_move_number(w));
    first.is_some_and(|w| is_square(w) || looks_like_cell(w))
}

pub(super) fn is_result(word: &str) -> bool {
    word == "*" || result_of_score(word).is_some()
}

/// True for an item that is no cell: a result, a choice of colour or a pass.
pub(super) fn is_marker(word: &str) -> bool {
    is_result(word) || colour(word).is_some() || word == "--" || word.eq_ignore_ascii_case("pass")
}

pub(super) fn colour(word: &str) -> Option<Mark> {
    let colours = [("black", Mark::O), ("white", Mark::X)];
    colours.into_iter().find_map(|(name, mark)| word.eq_ignore_ascii_case(name).then_some(mark))
}
