//! SGF: each game with its variations.

mod branches;
mod draft;
mod syntax;

use encoding_rs::Encoding;

use super::input::{CHARSET_ADVICE, declared_charset};
use super::transcript::Transcript;
use super::{Content, NextGame, OpenFile};
use crate::record::error::Fault;
use crate::record::options::ReadOptions;
use crate::study::TooLarge;
use branches::Branches;
use draft::{Draft, Located};
pub(super) use syntax::find_game;
use syntax::{Token, Walk};

struct Collection {
    text: String,
    options: ReadOptions,
    declared: Option<&'static Encoding>,
    /// Where the present game starts, and on which line.
    start: usize,
    line: usize,
    walk: Walk,
}

pub(super) fn open(mut input: OpenFile) -> Result<Content, Fault> {
    input.read_library()?;
    // Decoding comes before parsing, since the second byte of a character can be `]` or `\`.
    let declared = declared_charset(&input.head, b"CA[");
    let text = input.decode(declared);
    let (options, walk) = (input.options, Walk::default());
    Content::games(Collection { text, options, declared, start: 0, line: 1, walk })
}

impl Collection {
    fn line_of(&self, at: usize) -> usize {
        self.line + self.text[self.start..at].matches('\n').count()
    }

    /// Walks the game at `start`, up to its end even if it has a fault.
    fn walk(&mut self) -> Result<Transcript, Located> {
        let (mut draft, mut branches, mut read) = (Draft::new(self.start), Branches::new(), Ok(()));
        let mut at = self.start;
        let mut take = |token: Token<'_>| {
            let mut is_read = false;
            if let Token::Value(property) = &token {
                at = property.at;
                if property.has_lost_its_end() {
                    return Err((at, format!("garbled text would swallow a move{CHARSET_ADVICE}")));
                }
                is_read =
                    property.is_on_main_line && draft.take(property).map_err(|it| (at, it))?;
            }
            branches.take(&token, is_read).map_err(|error| (at, error.to_string()))
        };
        self.walk = syntax::walk(&self.text, self.start, |token| {
            if read.is_ok() {
                read = take(token);
            }
        });
        read.and_then(|()| draft.finish(branches.tree, &self.options))
    }

    /// What is wrong with the text comes before what is wrong with the `game` in it.
    fn check(&self, game: Result<Transcript, Located>) -> Result<Transcript, Fault> {
        let located = |at, fault| Fault::Line(self.line_of(at), fault);
        let text = &self.text[self.start..self.walk.end];
        if let Some(flaw) = self.walk.cut_short {
            let last = self.text[..self.walk.end].trim_end().len().max(self.start);
            let advice =
                if text.contains(char::REPLACEMENT_CHARACTER) { CHARSET_ADVICE } else { "" };
            return Err(located(last, format!("{flaw} in the middle of a game{advice}")));
        }
        let mut game = game.map_err(|(at, fault)| located(at, fault))?;
        if self.walk.has_stray_text {
            game.leave_out("text outside the properties".to_owned());
        }
        if let Some(own) = declared_charset(text.as_bytes(), b"CA[").filter(|_| !text.is_ascii())
            && Some(own) != self.declared
        {
            game.caveats.push(format!("Text is garbled: the first game is not in {}.", own.name()));
        }
        Ok(game)
    }
}

impl Iterator for Collection {
    type Item = NextGame;

    fn next(&mut self) -> Option<NextGame> {
        let start = find_game(&self.text, self.walk.end)?;
        let is_first = self.walk.end == 0;
        self.line = self.line_of(start);
        self.start = start;
        let game = self.walk();
        let next = find_game(&self.text, self.walk.end).unwrap_or(self.text.len());
        let around = [if is_first { 0..start } else { 0..0 }, self.walk.end..next];
        let has_words = |part| str::contains(&self.text[part], char::is_alphanumeric);
        self.walk.has_stray_text |= around.into_iter().any(has_words);
        if self.walk.is_too_deep {
            let line = self.line_of(self.walk.end);
            return Some(Err(Fault::Line(line, TooLarge::Depth.to_string())));
        }
        Some(Ok(self.check(game)))
    }
}
