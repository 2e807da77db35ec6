//! SGF's syntax: where a game ends, and its nodes, branches and properties.
//!
//! Real files leave out the `;` between moves and have stray text between nodes, so this takes
//! properties in the order in which they stand. It does not recurse, so no nesting overflows it.

use crate::study::Tree;

/// Only the first node of a game has these.
const ROOT_ONLY: [&str; 3] = ["GM", "FF", "SZ"];

pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Value(Property<'a>),
}

pub(super) struct Property<'a> {
    /// In capitals.
    pub(super) name: &'a str,
    /// As it stands in the file, with its escapes.
    pub(super) raw: &'a str,
    pub(super) at: usize,
    /// How many values of this property came before.
    pub(super) index: usize,
    pub(super) is_on_main_line: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walk {
    /// Where the search for the next game starts.
    pub(super) end: usize,
    pub(super) has_stray_text: bool,
    pub(super) is_too_deep: bool,
    /// What happens before the game is closed, if anything does.
    pub(super) cut_short: Option<&'static str>,
}

/// Where the next game starts, past any text around the games.
pub(in crate::record) fn find_game(text: &str, from: usize) -> Option<usize> {
    let opens = |&at: &usize| starts_node(&text[at + 1..]);
    text[from..].match_indices('(').map(|(at, _)| from + at).find(opens)
}

/// Walks the game that starts at `start`, and shows `visit` all that is in it.
pub(super) fn walk(text: &str, start: usize, mut visit: impl FnMut(Token<'_>)) -> Walk {
    let (mut depth, mut asides, mut is_on_main_line) = (0, 0, true);
    let (mut name, mut nodes, mut index) = (String::new(), 0usize, 0);
    // The last `(`, for as long as its first node lasts.
    let (mut opening, mut has_begun) = (None, false);
    let (mut at, mut has_stray_text) = (start, false);
    let cut_short = loop {
        let Some(next) = text[at..].chars().next() else { break Some("the file ends") };
        let (here, rest) = (at, &text[at + next.len_utf8()..]);
        at += next.len_utf8();
        match next {
            _ if depth > Tree::DEEPEST => break None,
            '(' if !starts_node(rest) => asides += 1,
            '(' => {
                visit(Token::Open);
                (depth, opening) = (depth + 1, has_begun.then_some((here, nodes + 1)));
            }
            ')' if asides > 0 => asides -= 1,
            ')' if main_line_goes_on(rest) => {}
            ')' if depth == 1 => break None,
            // The main line takes the first branch at each fork, so it ends at the first `)`.
            ')' => {
                visit(Token::Close);
                (depth, is_on_main_line) = (depth - 1, false);
            }
            ';' => {
                visit(Token::Node);
                (name, nodes, asides) = (String::new(), nodes + 1, 0);
            }
            '[' => {
                let is_root = ROOT_ONLY.contains(&name.as_str());
                let is_move = matches!(name.as_str(), "B" | "W");
                let inside = is_move.then(|| game_in_move(rest)).flatten().map(|game| at + game);
                let unclosed = opening.filter(|&(_, node)| is_root && node == nodes);
                if let Some(game) = inside.or(unclosed.map(|(game, _)| game)) {
                    at = game;
                    break Some("another game starts");
                }
                let Some(raw) = value(rest) else {
                    at = text.len();
                    break Some("the file ends");
                };
                let label = garbled_label(raw).filter(|_| name == "LB");
                let (raw, length) = label.map_or((raw, raw.len() + 1), |it| (it, it.len()));
                visit(Token::Value(Property { name: &name, raw, at, index, is_on_main_line }));
                has_begun |= is_root || is_move;
                (at, index, asides) = (at + length, index + 1, 0);
            }
            letter if is_in_name(letter) && letter != '-' => {
                let word = word(&text[here..]);
                (at, name, index) = (here + word.len(), capitals(word), 0);
                has_stray_text |= !text[at..].trim_start().starts_with('[');
            }
            other => has_stray_text |= other.is_alphanumeric(),
        }
    };
    Walk { end: at, has_stray_text, is_too_deep: depth > Tree::DEEPEST, cut_short }
}

impl Property<'_> {
    /// True if the value runs on into the next property. In the wrong charset, the `]` that ends
    /// it can pass for half of a character, and half of a character for an escape.
    pub(super) fn has_lost_its_end(&self) -> bool {
        self.raw.rsplit_once('[').is_some_and(|(before, after)| {
            let ends_in_name = before.ends_with(|c: char| c.is_ascii_alphabetic());
            ends_in_name && !before.is_ascii() && !after.contains(']')
        })
    }

    /// The value without its escapes and soft line breaks.
    pub(super) fn text(&self) -> String {
        let (mut characters, mut text) = (self.raw.chars(), String::new());
        while let Some(next) = characters.next() {
            let escaped = (next == '\\').then(|| characters.next().filter(|&c| c != '\n'));
            text.extend(escaped.unwrap_or(Some(next)));
        }
        text
    }
}

fn value(text: &str) -> Option<&str> {
    let mut is_escaped = false;
    let ends = |byte| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b']' && !was_escaped
    };
    text.bytes().position(ends).map(|length| &text[..length])
}

/// A label without the next property, if it [runs on](Property::has_lost_its_end) into that.
/// Unlike a comment, it cannot be meant so.
fn garbled_label(raw: &str) -> Option<&str> {
    let is_syntax =
        |c: char| c.is_ascii_uppercase() || c.is_ascii_whitespace() || "();".contains(c);
    let label = raw.split_once('[')?.0.trim_end_matches(is_syntax);
    label.ends_with(|c: char| !c.is_ascii()).then_some(label)
}

/// Where a game starts inside a move that was cut short. A move is short, so this looks no further.
fn game_in_move(text: &str) -> Option<usize> {
    let (end, _) = text.char_indices().take(16).take_while(|&(_, c)| c != ']').last()?;
    find_game(&text[..end], 0)
}

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || c == '-'
}

/// The word that `text` starts with. Two dashes end it.
fn word(text: &str) -> &str {
    let ends = |&(at, c): &(usize, char)| !is_in_name(c) || text[at..].starts_with("--");
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

/// Old files pad names with small letters, as in `SiZe`, and careless ones have no capitals.
fn capitals(word: &str) -> String {
    let name: String = word.chars().filter(|c| !c.is_ascii_lowercase()).collect();
    let is_odd = matches!(&*name, "B" | "W") && !matches!(word, "B" | "W" | "Black" | "White");
    if is_odd || !word.contains(char::is_uppercase) { word.to_ascii_uppercase() } else { name }
}

fn starts_property(text: &str) -> bool {
    let (text, name) = (text.trim_start(), word(text.trim_start()));
    !name.is_empty() && text[name.len()..].trim_start().starts_with('[')
}

/// True after a `(` that opens a branch, and false after one in stray text.
fn starts_node(text: &str) -> bool {
    text.trim_start().starts_with(';') || starts_property(text)
}

/// True after a `)` in stray text: a real one is never followed by another node.
fn main_line_goes_on(text: &str) -> bool {
    let next = text.find(['(', ')', ';']).map_or("", |at| &text[at..]);
    next.strip_prefix(';').is_some_and(starts_property)
}
