//! Names and tokens: text from a person that every view must be able to show.

use unicode_width::UnicodeWidthStr;

use crate::text::{self, ParseError};

const NAME_COLUMNS: usize = 32;
const TOKEN_COLUMNS: usize = 12;
/// Enough for the longest emoji; it stops endless runs of combining marks.
const BYTES_PER_COLUMN: usize = 24;

/// `given` without surrounding space, if it will do as a name.
pub(crate) fn name(given: &str) -> Result<String, ParseError> {
    check("name", given, NAME_COLUMNS)
}

pub(crate) fn tokens(o: &str, x: &str) -> Result<(String, String), ParseError> {
    let tokens = (check("token", o, TOKEN_COLUMNS)?, check("token", x, TOKEN_COLUMNS)?);
    if tokens.0 == tokens.1 {
        return Err(ParseError("the two tokens must differ".into()));
    }
    Ok(tokens)
}

fn check(what: &str, given: &str, columns: usize) -> Result<String, ParseError> {
    let label = text::trim(given);
    let fault = if given.contains(text::is_control) {
        "cannot hold control characters".to_owned()
    } else if label.contains(char::REPLACEMENT_CHARACTER) {
        "must be UTF-8".to_owned()
    } else if label.width() == 0 {
        "cannot be blank".to_owned()
    } else if label.width() > columns || label.len() > columns * BYTES_PER_COLUMN {
        format!("is at most {columns} letters long")
    } else {
        return Ok(label.to_owned());
    };
    Err(ParseError(format!("a {what} {fault}")))
}
