//! SGF: the main line of each game.

mod draft;
mod tree;

use encoding_rs::UTF_8;

use super::input::{self, Input};
use super::transcript::Transcript;
use super::{Content, Format, Games};
use crate::model::Rule;
use crate::record::ReadOptions;
use crate::record::error::Fault;
use draft::Draft;
use tree::{DEEPEST, Flaw, Tree};

/// SGF has no property for the line length, so this one is ours.
pub(in crate::record) const WIN_LENGTH: &str = "WINLENGTH";

pub(super) const FORMAT: Format =
    Format { claims: |_, start| tree::find_game(start, 0).is_some(), open };

struct Collection {
    text: String,
    /// Where the present game starts, and on which line.
    start: usize,
    line: usize,
    tree: Tree,
}

/// What we write in `RU`.
pub(in crate::record) fn name_of(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
    }
}

fn open(input: Input) -> Result<Content, Fault> {
    input.check_size()?;
    let text = decode(&input.head);
    Ok(Content::Games(Box::new(Collection { text, start: 0, line: 1, tree: Tree::default() })))
}

/// The file as text. A `CA` holds from the start of its game until a game declares another.
///
/// This comes before parsing, since the second byte of a character can be `]` or `\`.
fn decode(bytes: &[u8]) -> String {
    let (mut text, mut done, mut charset, mut game) = (String::new(), 0, None, None);
    for (at, &byte) in bytes.iter().enumerate() {
        let rest = &bytes[at + 1..];
        if byte == b'(' && rest.trim_ascii_start().starts_with(b";") {
            game = Some(at);
        } else if let Some(declared) = declaration(byte, rest)
            && let Some(start) = game.take()
            && let Some(before) = charset.replace(declared).filter(|&before| before != declared)
        {
            text += &input::decode(&bytes[done..start], before);
            done = start;
        }
    }
    text + &input::decode(&bytes[done..], charset.unwrap_or(UTF_8))
}

/// The charset of the `CA[…]` that `rest` starts with, after the byte `before`.
fn declaration(before: u8, rest: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let (name, value) = rest.split_at_checked(3)?;
    if !name.eq_ignore_ascii_case(b"CA[") || before.is_ascii_alphanumeric() {
        return None;
    }
    let length = value.iter().take(40).position(|&byte| byte == b']')?;
    input::charset(str::from_utf8(&value[..length]).ok()?)
}

impl Collection {
    fn line_of(&self, at: usize) -> usize {
        self.line + self.text[self.start..at].matches('\n').count()
    }
}

impl Games for Collection {
    fn advance(&mut self) -> Result<bool, Fault> {
        let Some(start) = tree::find_game(&self.text, self.tree.end) else { return Ok(false) };
        (self.line, self.start) = (self.line_of(start), start);
        self.tree = tree::walk(&self.text, start, |_| {});
        if self.tree.flaw == Some(Flaw::TooDeep) {
            let fault = format!("branches nest over {DEEPEST} deep");
            return Err(Fault::Line(self.line_of(self.tree.end), fault));
        }
        Ok(true)
    }

    fn read(&mut self, options: &ReadOptions) -> Result<Transcript, Fault> {
        let located = |at, fault| Fault::Line(self.line_of(at), fault);
        if let Some(flaw) = self.tree.flaw {
            let last = self.text[..self.tree.end].trim_end().len().max(self.start);
            let what = if flaw == Flaw::FileEnds { "the file ends" } else { "another game starts" };
            return Err(located(last, format!("{what} in the middle of a game")));
        }
        let (mut draft, mut read) = (Draft::new(self.start), Ok(()));
        tree::walk(&self.text, self.start, |property| {
            if read.is_ok() {
                read = draft.take(&property).map_err(|fault| (property.at, fault));
            }
        });
        let game = read.and_then(|()| draft.finish(options));
        let mut game = game.map_err(|(at, fault)| located(at, fault))?;
        game.caveats.extend(match self.tree.branches {
            0 => None,
            1 => Some("The main line is read, and one other branch is left out.".to_owned()),
            n => Some(format!("The main line is read, and {n} other branches are left out.")),
        });
        Ok(game)
    }
}
