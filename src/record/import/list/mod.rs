//! A list of moves as text, which also covers PlayOK's export.
//!
//! ```text
//! [Black "first"]                              headers, if at all
//! [GameType "61,15"]
//!
//! 1. h8 i9 2. j7 white 3. -- g9 4. h9 1-0      `white` or `black` is Swap2's choice of colour
//! ```
//!
//! PlayOK's two seats take turns at every item, moves or not. Its headers and its result speak of
//! those seats, and the seat that it calls Black can have ended up with white. A seat that has
//! nothing to do in the opening writes `--`, which is a pass anywhere else.

mod syntax;

use std::collections::HashSet;
use std::ops::Range;

use super::input::CHARSET_ADVICE;
use super::transcript::{MOST_TURNS, Transcript, label, quote, result_of_score, rule_named};
use super::{Content, NextGame, OpenFile};
use crate::model::{Board, Mark, Notation, Reason, Rule};
use crate::record::error::Fault;
use crate::record::options::ReadOptions;
use crate::text::{LINE_LIMIT, TooLong};
use crate::words::NotationError;
use syntax::{colour, content, header, holds_move, is_marker, is_result, starts_with_move};

/// How far into a file its first header or move can be.
const FIRST_LINES: usize = 20;
/// Swap2's choice of colour comes after five stones at most.
const OPENING_STONES: usize = 5;

pub(super) fn claims(start: &str) -> bool {
    let lines = start.lines().map(content).filter(|line| !line.is_empty());
    lines.take(FIRST_LINES).any(|line| header(line).is_some() || starts_with_move(line))
}

pub(super) fn open(input: OpenFile) -> Result<Content, Fault> {
    let (text, options) = (input.text()?, input.options);
    Content::games(Lists { text, options, game: 0..0, line: 1, split_until: 0 })
}

struct Lists {
    text: String,
    options: ReadOptions,
    /// The present game, and its first line.
    game: Range<usize>,
    line: usize,
    /// Up to here, each line is a game.
    split_until: usize,
}

#[derive(Default)]
struct Body {
    game: Transcript,
    notation: Notation,
    has_size: bool,
    /// How many items the seats have taken turns at.
    items: usize,
    /// Which item chose a colour, and the colour.
    choice: Option<(usize, Mark)>,
    is_swap2: bool,
    is_over: bool,
}

impl Lists {
    fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let lines = (self.line..).zip(self.text[self.game.clone()].lines().map(content));
        lines.filter(|(_, line)| !line.is_empty())
    }

    fn notation(&self) -> Notation {
        self.options.notation.unwrap_or(Notation::Gomoku)
    }

    /// A game ends with its result, or where headers or the move numbers start again.
    fn end_of_game(&self) -> usize {
        let (mut end, mut has_moves, mut is_over) = (self.game.start, false, false);
        let is_split = end < self.split_until;
        for whole in self.text[end..].split_inclusive('\n') {
            let line = content(whole);
            let is_header = header(line).is_some();
            let is_moves = !is_header && holds_move(line);
            let restarts = is_header || line.starts_with("1.") && !line.starts_with("1..");
            if has_moves && restarts || is_over && (is_header || is_moves) {
                break;
            }
            end += whole.len();
            has_moves |= is_moves;
            // A title can end in a score too.
            let has_result = line.split_whitespace().next_back().is_some_and(is_result);
            is_over |= is_result(line) || has_moves && (is_split || has_result);
        }
        end
    }

    /// Whether each line must be a game, since they repeat a cell or go on after a win.
    /// `None` where headers, move numbers or a short first line show that they are one game.
    fn is_game_a_line(&self) -> Option<bool> {
        let rules = self.options.rules(None, None, None).ok()?;
        let (mut taken, mut is_won, mut count) = (HashSet::new(), false, 0);
        for (_, line) in self.lines().filter(|(_, line)| holds_move(line) || header(line).is_some())
        {
            if line.len() > LINE_LIMIT || line.starts_with("1.") || line.starts_with("1)") {
                return None;
            }
            let cells = self.notation().parse_list(line, rules).ok()?;
            if count == 0 && cells.len() < 3 {
                return None;
            } else if is_won || cells.iter().any(|cell| taken.contains(cell)) {
                return Some(true);
            }
            let mut board = Board::new(rules);
            is_won =
                cells.iter().all(|&cell| board.place(cell).is_ok()) && board.outcome().is_some();
            taken.extend(cells);
            count += 1;
        }
        (count > 1).then_some(false)
    }

    fn headers(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.lines().filter_map(|(number, line)| {
            let (name, value) = header(line)?;
            (!matches!(value, "" | "?" | "-")).then_some((number, name, value))
        })
    }

    fn header(&self, wanted: &str) -> Option<(usize, &str)> {
        let (line, _, value) =
            self.headers().find(|header| header.1.eq_ignore_ascii_case(wanted))?;
        Some((line, value))
    }

    /// The game with its facts, and with its names and result by colour.
    fn with_headers(&self, Body { mut game, choice, .. }: Body) -> Transcript {
        let is_swapped = choice.is_some_and(|(item, colour)| colour != Mark::ALL[item % 2]);
        let first_seat = if is_swapped { Mark::X } else { Mark::O };
        for (_, name, value) in self.headers() {
            match name.to_lowercase().as_str() {
                "black" => game.notes.names[first_seat] = label(value),
                "white" => game.notes.names[!first_seat] = label(value),
                "blackelo" => game.notes.ranks[first_seat] = label(value),
                "whiteelo" => game.notes.ranks[!first_seat] = label(value),
                "result" if value == "*" || game.notes.result.as_deref() == Some(value) => {}
                "result" if game.notes.result.is_none() && is_result(value) => {
                    game.notes.result = label(value);
                }
                "rule" => game.notes.rule = label(value),
                "date" => game.date(value),
                "event" => game.fact("EV", value),
                "round" => game.fact("RO", value),
                "site" => game.fact("PC", value),
                "size" | "gametype" => {}
                _ => game.summarize(&format!("{name}: {value}")),
            }
        }
        let by_seats = game.notes.result.as_deref().and_then(result_of_score);
        game.notes.result = by_seats.map(|result| match (result, is_swapped) {
            ("B+", true) => "W+".to_owned(),
            ("W+", true) => "B+".to_owned(),
            _ => result.to_owned(),
        });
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

    fn read(&self, caveat: Option<&str>) -> Result<Transcript, Fault> {
        let moves = || self.lines().filter(|(_, line)| header(line).is_none());
        let items = moves()
            .skip_while(|(_, line)| !holds_move(line))
            .flat_map(|(_, l)| l.split_whitespace());
        let is_swap2 = items.take_while(|word| !is_result(word)).any(|word| colour(word).is_some());
        // Swap2 is played with exactly five.
        let unnamed = is_swap2.then_some(Rule::Standard);
        let rule = self.header("rule").map_or(unnamed, |(_, name)| rule_named(name));
        let (line, size) = self.size()?;
        let rules = self.options.rules(size, None, rule);
        let rules = rules.map_err(|error| Fault::Line(line, error.to_string()))?;
        let caveats = caveat.into_iter().map(String::from).collect();
        let mut body = Body {
            game: Transcript { start: Board::new(rules), rule, caveats, ..Transcript::default() },
            notation: self.notation(),
            has_size: size.is_some(),
            is_swap2,
            ..Body::default()
        };
        for (number, line) in moves() {
            let is_title = body.items == 0 && !holds_move(line) && !is_result(line);
            if is_title || body.is_over {
                body.game.leave_out(format!("line {number}"));
            } else {
                body.take(line).map_err(|fault| Fault::Line(number, fault))?;
                body.is_over |= self.game.start < self.split_until;
            }
        }
        Ok(self.with_headers(body))
    }
}

impl Iterator for Lists {
    type Item = NextGame;

    fn next(&mut self) -> Option<NextGame> {
        self.line += self.text[self.game.clone()].matches('\n').count();
        self.game.start = self.game.end;
        self.game.end = self.end_of_game();
        let caveat = match self.is_game_a_line() {
            Some(true) => {
                self.split_until = self.game.end;
                self.game.end = self.end_of_game();
                Some("Each line is read as a game, since the lines make no one game together.")
            }
            Some(false) => Some("The lines are joined into one game; \"1.\" starts another."),
            None => None,
        };
        (!self.game.is_empty()).then(|| Ok(self.read(caveat)))
    }
}

impl Body {
    fn take(&mut self, line: &str) -> Result<(), String> {
        if line.len() > LINE_LIMIT {
            return Err(TooLong.to_string());
        } else if self.items > MOST_TURNS {
            let fault = "no game is this long; end each with its result, or start each with \"1.\"";
            return Err(fault.into());
        }
        let mut cells = Vec::new();
        for word in line.split_whitespace() {
            if self.is_over {
                return Err(format!("\"{}\" follows the result; give it a new line", quote(word)));
            } else if is_marker(word) {
                self.cells(&std::mem::take(&mut cells))?;
                self.marker(word)?;
            } else {
                cells.push(word);
            }
        }
        self.cells(&cells)
    }

    fn cells(&mut self, words: &[&str]) -> Result<(), String> {
        let (list, rules) = (words.join(" ").replace('"', " "), self.game.start.rules());
        let advise = |error: NotationError| {
            let advice = match error.reason() {
                Reason::OutOfBounds if self.has_size => "",
                Reason::OutOfBounds => "; give the board's size with --size",
                _ if list.contains(char::REPLACEMENT_CHARACTER) => CHARSET_ADVICE,
                _ if Notation::Any.parse_list(&list, rules).is_err() => "",
                _ => "; say how its cells are written with --notation",
            };
            format!("{error}{advice}")
        };
        for cell in self.notation.parse_list(&list, rules).map_err(advise)? {
            self.game.add(Some(cell));
            self.items += 1;
        }
        if list.contains(char::is_alphabetic) {
            self.game.notation = Some(self.notation);
        }
        Ok(())
    }

    fn marker(&mut self, word: &str) -> Result<(), String> {
        // A seat waits before the other's choice after five stones, and after a choice of white.
        let waits = match self.choice {
            None => self.is_swap2 && self.items == OPENING_STONES,
            Some((item, colour)) => colour == Mark::X && self.items == item + 1,
        };
        if is_result(word) {
            self.game.notes.result = label(word).filter(|_| word != "*");
            self.is_over = true;
        } else if let Some(colour) = colour(word) {
            if self.choice.is_some() || self.game.count > OPENING_STONES {
                return Err(format!("\"{word}\" is too late to be a choice of colour"));
            }
            self.choice = Some((self.items, colour));
        } else if !(waits && word == "--") {
            self.game.add(None);
        }
        self.items += 1;
        Ok(())
    }
}
