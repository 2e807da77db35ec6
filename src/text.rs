//! Text from outside: read within a limit, and shown without control codes.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

/// The longest line that any reader takes, in bytes.
pub(crate) const LINE_LIMIT: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than 64 KiB")]
pub(crate) struct TooLong;

/// Text that will not do as a name, a token, a player or a clock.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(crate) String);

/// Has an enum print as its name in JSON.
macro_rules! display_by_name {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                serde::Serialize::serialize(self, f)
            }
        }
    };
}

/// Has a type that holds threads or closures debug-print as its name.
macro_rules! debug_by_name {
    ($name:ident $(<$parameter:ident $(: $bound:path)?>)?) => {
        impl$(<$parameter $(: $bound)?>)? std::fmt::Debug for $name$(<$parameter>)? {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use {debug_by_name, display_by_name};

/// A line without its ending, byte-order mark or surrounding space.
/// Bytes that are not UTF-8 become U+FFFD.
pub(crate) type Line = Result<String, TooLong>;

/// Reads the next line, or `None` at the end of input. One that is too long is skipped
/// without being held in memory.
pub(crate) fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    // The limit leaves out the line ending, which can be two bytes.
    input.take(LINE_LIMIT as u64 + 2).read_until(b'\n', &mut bytes)?;
    if bytes.is_empty() {
        return Ok(None);
    }
    let body = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
    if body.strip_suffix(b"\r").unwrap_or(body).len() > LINE_LIMIT {
        if body.len() == bytes.len() {
            input.skip_until(b'\n')?;
        }
        return Ok(Some(Err(TooLong)));
    }
    Ok(Some(Ok(trim(&String::from_utf8_lossy(body)).to_owned())))
}

/// `text` without surrounding space or byte-order marks.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// True for a character that moves the cursor, starts an escape code or reorders a line.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with `?` for each control character, and cut with `...` after `limit` characters.
pub(crate) fn printable(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|c| if is_control(c) { '?' } else { c });
    let mut shown: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        shown.push_str("...");
    }
    shown
}

/// `text` with its lines ending in `\n`, a space for each tab, and `?` for other control characters.
pub(crate) fn paragraphs(text: &str) -> String {
    let safe = |c| match c {
        '\n' | '\r' => '\n',
        '\t' => ' ',
        control if is_control(control) => '?',
        _ => c,
    };
    text.replace("\r\n", "\n").chars().map(safe).collect()
}

/// `text` made safe to show, and short enough for a line of a log.
pub(crate) fn message(text: &str) -> String {
    printable(text, 1000)
}

/// JSON leaves some control characters as they are, and a terminal would obey them.
pub(crate) fn escape_controls(line: String) -> String {
    if !line.contains(is_control) {
        return line;
    }
    let escape = |c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    line.chars().map(escape).collect()
}

/// What is wrong with one line of JSON. The parser's position would say "line 1" for any line.
pub(crate) fn json_fault(error: &serde_json::Error) -> String {
    let message = error.to_string();
    printable(message.rsplit_once(" at line ").map_or(&*message, |(fault, _)| fault), 160)
}

/// A value in a line of the log: a plain word as it is, and anything else as JSON.
pub(crate) fn field(value: &serde_json::Value) -> String {
    value.as_str().filter(|text| is_word(text)).map_or_else(|| value.to_string(), String::from)
}

/// True for a text that the log writes without quotes.
pub(crate) fn is_word(text: &str) -> bool {
    !["", "null", "true", "false"].contains(&text)
        && text.chars().all(|c| c.is_ascii_alphabetic() || c == '_')
}

/// A text as it is, and any other value as JSON.
pub(crate) fn unquoted(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

/// A typed path, with `~` as the home folder, as a shell would read it.
pub(crate) fn expand_home(path: &Path) -> PathBuf {
    let inside = path.strip_prefix("~").ok().zip(std::env::home_dir());
    inside.map_or(path.to_owned(), |(rest, home)| home.join(rest))
}

pub(crate) fn path(path: &Path) -> String {
    printable(&path.to_string_lossy(), 4096)
}
