//! A list of moves as text, which also covers PlayOK's export.
//!
//! ```text
//! [Black "first"]                              headers, if at all
//! [GameType "61,15"]
//!
//! 1. h8 i9 2. j7 white 3. -- g9 4. h9 1-0      `white`, `black` and `--` are a choice of colour
//! ```
//!
//! PlayOK's two seats take turns at every item, moves or not. Its headers and its result speak of
//! those seats, and the seat that it calls Black can have ended up with white.

use std::ops::Range;

use super::transcript::{
    Action, MOST_TURNS, Transcript, label, quote, result_of_score, rule_named,
};
use super::{Content, Format, Games};
use crate::model::{Mark, Notation, NotationError, Reason, Rule};
use crate::record::error::Fault;
use crate::record::{Cure, ReadOptions};
use crate::text::{self, LINE_LIMIT, TooLong};

/// The headers that export hands on as they are, and their SGF properties.
const FACTS: [(&str, &str); 3] = [("event", "EV"), ("round", "RO"), ("site", "PC")];
/// How far into a file its first header or move can be.
const FIRST_LINES: usize = 20;

pub(super) const FORMAT: Format = Format {
    claims: |_, start| {
        let lines = start.split(['\n', '\r']).map(content).filter(|line| !line.is_empty());
        lines.take(FIRST_LINES).any(|line| header(line).is_some() || starts_with_move(line))
    },
    open: |input| Ok(Content::Games(Box::new(Lists { text: input.text()?, game: 0..0, line: 1 }))),
};

struct Lists {
    text: String,
    /// The present game, and its first line.
    game: Range<usize>,
    line: usize,
}

/// The moves of one game so far.
struct Body {
    game: Transcript,
    notation: Notation,
    has_size: bool,
    /// How many items the seats have taken turns at, and whether the first seat has white.
    items: usize,
    is_swapped: bool,
}

impl Lists {
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (self.line..).zip(self.text[self.game.clone()].lines().map(content));
        lines.filter(|(_, line)| !line.is_empty())
    }

    fn header(&self, wanted: &str) -> Option<(usize, &str)> {
        self.lines().find_map(|(number, line)| {
            let (name, value) = header(line)?;
            let is_given = name.eq_ignore_ascii_case(wanted) && !matches!(value, "" | "?" | "-");
            is_given.then_some((number, value))
        })
    }

    /// The game with its facts, and with its names and result by colour.
    fn with_headers(&self, Body { mut game, is_swapped, .. }: Body) -> Transcript {
        let value = |name| self.header(name).map_or("", |(_, value)| value);
        let first_seat = if is_swapped { Mark::X } else { Mark::O };
        game.notes.names[first_seat] = label(value("black"));
        game.notes.names[!first_seat] = label(value("white"));
        let by_seats = result_of_score(game.notes.result.as_deref().unwrap_or(value("result")));
        game.notes.result = by_seats.map(|result| match (result, is_swapped) {
            ("B+", true) => "W+".to_owned(),
            ("W+", true) => "B+".to_owned(),
            _ => result.to_owned(),
        });
        game.fact("DT", &value("date").replace('.', "-"));
        FACTS.into_iter().for_each(|(name, property)| game.fact(property, value(name)));
        game
    }

    /// The size from `[GameType "61,15"]` or `[Size "15"]`, and its line.
    fn size(&self) -> Result<(usize, Option<usize>), Fault> {
        let of_type =
            self.header("gametype").and_then(|(n, kind)| Some((n, kind.split(',').nth(1)?)));
        let Some((line, size)) = of_type.or(self.header("size")) else {
            return Ok((self.line, None));
        };
        let fault = |_| Fault::Line(line, format!("the size \"{}\" is not a number", quote(size)));
        Ok((line, Some(size.trim().parse().map_err(fault)?)))
    }
}

impl Games for Lists {
    /// A game ends with its result, or where headers or the move numbers start again.
    fn advance(&mut self) -> Result<bool, Fault> {
        self.line += self.text[self.game.clone()].matches('\n').count();
        let is_first = self.game.end == 0;
        self.game.start = self.game.end;
        let (mut has_headers, mut has_moves) = (false, false);
        for whole in self.text[self.game.start..].split_inclusive('\n') {
            let (line, is_header) = (content(whole), header(content(whole)).is_some());
            if has_moves && (is_header || line.starts_with("1.") && !line.starts_with("1..")) {
                break;
            }
            self.game.end += whole.len();
            has_headers |= is_header;
            has_moves |= !is_header && holds_move(line);
            // A title can end in a score too.
            if is_result(line) || has_moves && words(line).next_back().is_some_and(is_result) {
                break;
            }
        }
        Ok(is_first || has_headers || has_moves || self.game.end < self.text.len())
    }

    fn read(&mut self, options: &ReadOptions) -> Result<Transcript, Fault> {
        let moves = || self.lines().filter(|(_, line)| header(line).is_none());
        let rule_name = self.header("rule").and_then(|(_, name)| label(name));
        // A choice of colour is the opening Swap2, which is played with exactly five.
        let items = moves().skip_while(|(_, line)| !holds_move(line)).flat_map(|(_, l)| words(l));
        let swap2 = items.filter_map(colour).next().map(|_| Rule::Standard);
        let rule = rule_name.as_deref().map_or(swap2, rule_named);
        let (line, size) = self.size()?;
        let rules =
            options.rules(size, None, rule).map_err(|e| Fault::Line(line, e.to_string()))?;
        let mut body = Body {
            game: Transcript { rule, ..Transcript::new(rules) },
            notation: options.notation.unwrap_or(Notation::Gomoku),
            has_size: size.is_some(),
            items: 0,
            is_swapped: false,
        };
        moves().try_for_each(|(number, line)| body.take(number, line))?;

        body.game.notes.rule = rule_name;
        Ok(self.with_headers(body))
    }
}

impl Body {
    fn take(&mut self, number: usize, line: &str) -> Result<(), Fault> {
        if line.len() > LINE_LIMIT {
            return Err(Fault::Line(number, TooLong.to_string()));
        } else if self.items > MOST_TURNS {
            let fault = "no game is this long; end each with its result, or start each with \"1.\"";
            return Err(Fault::Line(number, fault.into()));
        }
        let is_title = self.items == 0 && !holds_move(line) && !words(line).all(is_result);
        if is_title {
            if self.game.caveats.is_empty() {
                self.game.caveats.push(format!("Line {number} holds no move, and is passed over."));
            }
            return Ok(());
        }
        let mut cells = Vec::new();
        for word in words(line) {
            if is_result(word) || word == "--" || is_pass(word) || colour(word).is_some() {
                self.cells(number, &std::mem::take(&mut cells))?;
                self.marker(word);
            } else {
                cells.push(word);
            }
        }
        self.cells(number, &cells)
    }

    fn cells(&mut self, number: usize, words: &[&str]) -> Result<(), Fault> {
        let (list, rules) = (words.join(" ").replace('"', " "), self.game.start.rules());
        let fault = |error: NotationError| {
            let cure = match error.reason() {
                Reason::OutOfBounds => (!self.has_size).then_some(Cure::Size),
                _ => Notation::Any.parse_list(&list, rules).ok().map(|_| Cure::Notation),
            };
            Fault::Line(number, error.to_string()).cured_by(cure)
        };
        let cells = self.notation.parse_list(&list, rules).map_err(fault)?;
        cells.into_iter().for_each(|cell| self.turn(Action::Place(cell)));
        Ok(())
    }

    fn marker(&mut self, word: &str) {
        if is_result(word) {
            self.game.notes.result = label(word).filter(|_| word != "*");
        } else if is_pass(word) {
            self.turn(Action::Pass);
        } else {
            self.seat(colour(word));
        }
    }

    fn turn(&mut self, action: Action) {
        self.seat(Some(self.game.next_mark()));
        self.game.push(self.game.next_mark(), action, None);
    }

    /// Counts an item, which may show the colour of the seat whose turn it is.
    fn seat(&mut self, colour: Option<Mark>) {
        self.is_swapped = colour.map_or(self.is_swapped, |own| own != Mark::ALL[self.items % 2]);
        self.items += 1;
    }
}

/// A line without its `#` comment, or the backquotes of a chat message.
fn content(line: &str) -> &str {
    let is_header = line.trim_start().starts_with('[');
    text::trim(line.split_once('#').filter(|_| !is_header).map_or(line, |(content, _)| content))
        .trim_matches('`')
}

/// The name and value of `[Name "value"]`.
fn header(line: &str) -> Option<(&str, &str)> {
    let (name, value) =
        line.strip_prefix('[')?.strip_suffix(']')?.trim().split_once([' ', '\t'])?;
    let value = value.trim().strip_prefix(['"', '“'])?.strip_suffix(['"', '”'])?;
    name.chars().all(char::is_alphanumeric).then_some((name, value))
}

fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> {
    line.split_whitespace()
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
fn holds_move(line: &str) -> bool {
    starts_with_move(line) || words(line).any(looks_like_cell)
}

/// True if the line's first item, which can follow a move's number, is a cell.
fn starts_with_move(line: &str) -> bool {
    let is_square = |word: &str| word.trim_end_matches([',', ';']).parse::<u16>().is_ok();
    let is_move_number = |word: &&str| word.strip_suffix(['.', ')']).is_some_and(is_square);
    words(line).find(|w| !is_move_number(w)).is_some_and(|w| is_square(w) || looks_like_cell(w))
}

fn is_result(word: &str) -> bool {
    word == "*" || result_of_score(word).is_some()
}

fn is_pass(word: &str) -> bool {
    word.eq_ignore_ascii_case("pass")
}

fn colour(word: &str) -> Option<Mark> {
    let colours = [("black", Mark::O), ("white", Mark::X)];
    colours.into_iter().find_map(|(name, mark)| word.eq_ignore_ascii_case(name).then_some(mark))
}
