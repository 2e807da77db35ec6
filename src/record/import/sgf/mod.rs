//! SGF: the main line of each game.

mod draft;
mod tree;

use encoding_rs::Encoding;

use super::format::{Content, Format, NextGame};
use super::input::{CHARSET_ADVICE, OpenFile, declared_charset};
use super::transcript::Transcript;
use crate::record::error::Fault;
use crate::record::options::ReadOptions;
use draft::Draft;
pub(in crate::record) use draft::{NOTATION, WIN_LENGTH};
use tree::{DEEPEST, Walk};

pub(super) const FORMAT: Format =
    Format { claims: |_, start| tree::find_game(start, 0).is_some(), open };

struct Collection {
    text: String,
    options: ReadOptions,
    declared: Option<&'static Encoding>,
    /// Where the present game starts, and on which line.
    start: usize,
    line: usize,
    walk: Walk,
}

fn open(input: OpenFile) -> Result<Content, Fault> {
    input.check_size()?;
    // Decoding comes before parsing, since the second byte of a character can be `]` or `\`.
    let declared = declared_charset(&input.head, b"CA[");
    let text = input.decode(declared);
    let (options, walk) = (input.options, Walk::default());
    Ok(Content::games(Collection { text, options, declared, start: 0, line: 1, walk }))
}

impl Collection {
    fn line_of(&self, at: usize) -> usize {
        self.line + self.text[self.start..at].matches('\n').count()
    }

    fn read(&self) -> Result<Transcript, Fault> {
        let located = |at, fault| Fault::Line(self.line_of(at), fault);
        let text = &self.text[self.start..self.walk.end];
        if let Some(flaw) = self.walk.cut_short {
            let last = self.text[..self.walk.end].trim_end().len().max(self.start);
            let advice =
                if text.contains(char::REPLACEMENT_CHARACTER) { CHARSET_ADVICE } else { "" };
            return Err(located(last, format!("{flaw} in the middle of a game{advice}")));
        }
        let (mut draft, mut read) = (Draft::new(self.start), Ok(()));
        tree::walk(&self.text, self.start, |property| {
            if read.is_ok() {
                read = draft.take(&property).map_err(|fault| (property.at, fault));
            }
        });
        let game = read.and_then(|()| draft.finish(&self.options));
        let mut game = game.map_err(|(at, fault)| located(at, fault))?;
        if self.walk.has_stray_text {
            game.leave_out("text outside the properties".to_owned());
        }
        if let Some(own) = declared_charset(text.as_bytes(), b"CA[").filter(|_| !text.is_ascii())
            && Some(own) != self.declared
        {
            game.caveats.push(format!("Text is garbled: the first game is not in {}.", own.name()));
        }
        game.caveats.extend(match self.walk.branches {
            0 => None,
            1 => Some("The main line is read, and one other branch is left out.".to_owned()),
            n => Some(format!("The main line is read, and {n} other branches are left out.")),
        });
        Ok(game)
    }
}

impl Iterator for Collection {
    type Item = NextGame;

    fn next(&mut self) -> Option<NextGame> {
        let start = tree::find_game(&self.text, self.walk.end)?;
        let is_first = self.walk.end == 0;
        self.line = self.line_of(start);
        self.start = start;
        self.walk = tree::walk(&self.text, start, |_| {});
        let next = tree::find_game(&self.text, self.walk.end).unwrap_or(self.text.len());
        let around = [if is_first { 0..start } else { 0..0 }, self.walk.end..next];
        let has_words = |part| str::contains(&self.text[part], char::is_alphanumeric);
        self.walk.has_stray_text |= around.into_iter().any(has_words);
        if self.walk.is_too_deep {
            let fault = format!("branches nest over {DEEPEST} deep");
            return Some(Err(Fault::Line(self.line_of(self.walk.end), fault)));
        }
        Some(Ok(self.read()))
    }
}
