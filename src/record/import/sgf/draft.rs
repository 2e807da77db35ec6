//! What SGF's properties mean.

use std::time::Duration;

use super::tree::Property;
use crate::model::{Board, Cell, Mark, Outcome, Rules};
use crate::record::ReadOptions;
use crate::record::import::input::CHARSET_ADVICE;
use crate::record::import::transcript::{PlyKind, Transcript, label, quote, rule_named};

/// Our own properties, for the line length and for how cells are named.
pub(in crate::record) const WIN_LENGTH: &str = "WINLENGTH";
pub(in crate::record) const NOTATION: &str = "NOTATION";
/// The properties that export hands on as they are: the event, round, place and so on.
const FACTS: [&str; 13] =
    ["EV", "RO", "PC", "GN", "SO", "AN", "US", "CP", "BT", "WT", "TM", "OT", "ON"];
/// One for each letter that can name a row or a column.
const SIDE: usize = 26;

/// A fault, and where in the text it lies.
type Located = (usize, String);

/// A game so far. Its properties come in any order, so the board is made last.
#[derive(Default)]
pub(super) struct Draft {
    game: Transcript,
    size: Option<usize>,
    win: Option<usize>,
    /// Where the rules were last touched.
    rules_at: usize,
    /// Each set-up stone, and where it was added.
    stones: Vec<[Option<(Mark, usize)>; SIDE]>,
    stones_at: usize,
    to_move: Option<Mark>,
    /// The node of the last move, and a comment that waits to see if its node has a move.
    move_node: usize,
    early_comment: Option<(usize, String)>,
    /// The node of each move, and each time left with its node and whether it is Black's.
    move_nodes: Vec<usize>,
    times: Vec<(usize, bool, f64)>,
    /// True once set-up stones have come after a move.
    is_edited: bool,
}

impl Draft {
    pub(super) fn new(at: usize) -> Draft {
        Draft { rules_at: at, stones_at: at, ..Draft::default() }
    }

    pub(super) fn take(&mut self, property: &Property<'_>) -> Result<(), String> {
        if property.has_lost_its_end() {
            return Err(format!("garbled text would swallow a move{CHARSET_ADVICE}"));
        }
        let (name, text) = (property.name, property.text());
        let value = text.trim();
        let number = |digits: &str| {
            digits.trim().parse().map_err(|_| format!("{name}[{}] is not a number", quote(value)))
        };
        if let Some((_, comment)) = self.early_comment.take_if(|(node, _)| *node != property.node) {
            self.game.comment(&comment);
        }
        if matches!(name, "SZ" | "RU" | WIN_LENGTH) {
            self.rules_at = property.at;
        }
        match name {
            "AB" => self.set_up(property, value, Some(Mark::O))?,
            "AW" => self.set_up(property, value, Some(Mark::X))?,
            "AE" => self.set_up(property, value, None)?,
            // A second value of anything else is stray text, unless it looks like a move.
            "B" | "W" if property.index > 0 && point(value).is_none() => {
                self.leave_out(name, value)
            }
            "B" => self.play(Mark::O, value, property.node)?,
            "W" => self.play(Mark::X, value, property.node)?,
            "C" if property.node == self.move_node => self.comment(value),
            "C" => {
                let (_, comment) = self.early_comment.get_or_insert((property.node, String::new()));
                comment.extend(["\n", value]);
            }
            // These say how the file was written, or belong to Go.
            "FF" | "CA" | "AP" | "ST" | "FG" | "PM" | "KM" | "HA" => {}
            _ if property.index > 0 => self.leave_out(name, ""),
            "PL" => match value.to_ascii_uppercase().as_str() {
                _ if self.game.count > 0 => {}
                "B" | "BLACK" | "1" => self.to_move = Some(Mark::O),
                "W" | "WHITE" | "2" => self.to_move = Some(Mark::X),
                _ => self.leave_out(name, value),
            },
            "BL" | "WL" => match value.parse::<f64>() {
                Ok(seconds) if seconds.is_finite() => {
                    self.times.push((property.node, name == "BL", seconds))
                }
                _ => self.leave_out(name, value),
            },
            "PB" => self.game.notes.names.o = label(value),
            "PW" => self.game.notes.names.x = label(value),
            "BR" => self.game.notes.ranks.o = label(value),
            "WR" => self.game.notes.ranks.x = label(value),
            // RenLib writes `B+Draw`.
            "RE" if value.to_lowercase().ends_with("+draw") => self.game.notes.result = label("0"),
            "RE" => self.game.notes.result = label(value),
            "RU" => self.game.notes.rule = label(value),
            "DT" => self.game.date(value),
            "GC" => self.game.summarize(value),
            // It marks a good move, but some programs put a title there.
            "TE" if self.game.count == 0 => self.game.summarize(value),
            NOTATION => {
                self.game.notation = serde_json::from_value(value.to_lowercase().into()).ok()
            }
            "SZ" => {
                let (width, height) = value.split_once([':', 'x']).unwrap_or((value, value));
                if number(width)? != number(height)? {
                    return Err(format!("SZ[{}]: only square boards are supported", quote(value)));
                }
                self.size = Some(number(width)?);
            }
            WIN_LENGTH => self.win = Some(number(value)?),
            "GM" => match number(value)? {
                4 => {}
                // Gomoku programs write all sorts of numbers, but not Othello's or chess's.
                other @ (2 | 3) => {
                    return Err(format!("GM[{other}] is another game; gomoku is GM[4]"));
                }
                other => {
                    let name = if other == 1 { "Go" } else { "another game" };
                    self.game.caveats = vec![format!(
                        "The file calls this {name}, GM[{other}]. It is read as gomoku."
                    )];
                }
            },
            _ => match FACTS.into_iter().find(|&fact| fact == name) {
                Some(fact) => self.game.fact(fact, value),
                None => self.leave_out(name, ""),
            },
        }
        Ok(())
    }

    pub(super) fn finish(mut self, options: &ReadOptions) -> Result<Transcript, Located> {
        if let Some((_, comment)) = self.early_comment.take() {
            self.game.comment(&comment);
        }
        for &(node, is_black, seconds) in &self.times {
            let index = self.move_nodes.binary_search(&node).ok();
            let is_mover = |&index: &usize| (self.game.turns[index].mark == Mark::O) == is_black;
            let left = (seconds * 1000.0).round() as u64;
            self.game.notes.left.extend(index.filter(is_mover).map(|index| (index + 1, left)));
        }
        self.game.rule = self.game.notes.rule.as_deref().and_then(rule_named);
        let rules = options.rules(self.size, self.win, self.game.rule);
        self.game.start = self.board(rules.map_err(|error| (self.rules_at, error.to_string()))?)?;
        Ok(self.game)
    }

    fn leave_out(&mut self, name: &str, value: &str) {
        self.game.leave_out(format!("{}[{}]", quote(name), quote(value)));
    }

    /// The set-up stones. Unless the file says who is to move, White is if Black has more.
    fn board(&self, rules: Rules) -> Result<Board, Located> {
        let (mut board, mut lead) = (Board::new(rules), 0);
        for (i, row) in (0..).zip(&self.stones) {
            for (j, (mark, at)) in (0..).zip(row).filter_map(|(j, stone)| Some((j, (*stone)?))) {
                let cell = Cell::new(i, j);
                let off_board = |error| (at, format!("a set-up stone is at {cell}, and {error}"));
                board.put(cell, mark).map_err(off_board)?;
                lead += if mark == Mark::O { 1 } else { -1 };
            }
        }
        if let Some(Outcome::Won(_)) = board.outcome() {
            return Err((self.stones_at, "the set-up stones hold a winning line already".into()));
        }
        Ok(board.with_turn(self.to_move.unwrap_or(if lead > 0 { Mark::X } else { Mark::O })))
    }

    /// Fills a point such as `dd`, or a rectangle such as `dd:fe`, with `mark` or with nothing.
    fn set_up(
        &mut self,
        property: &Property<'_>,
        value: &str,
        mark: Option<Mark>,
    ) -> Result<(), String> {
        if value.is_empty() {
            return Ok(());
        }
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let (Some(a), Some(b)) = (point(first), point(last)) else {
            let (name, value) = (property.name, quote(value));
            return Err(format!("{name}[{value}] is not a point; expected two letters"));
        };
        if self.game.count > 0 {
            self.is_edited = true;
            return Ok(());
        }
        let span = |a: i32, b: i32| a.min(b) as usize..=a.max(b) as usize;
        self.stones_at = property.at;
        self.stones.resize(SIDE, [None; SIDE]);
        for row in &mut self.stones[span(a.i(), b.i())] {
            row[span(a.j(), b.j())].fill(mark.map(|mark| (mark, property.at)));
        }
        Ok(())
    }

    fn play(&mut self, mark: Mark, value: &str, node: usize) -> Result<(), String> {
        let is_pass = value.is_empty() || value == "tt" && self.size.is_none_or(|size| size < 20);
        let action = if self.is_edited {
            PlyKind::Edit
        } else if is_pass {
            PlyKind::Pass
        } else {
            let fault = || format!("[{}] is not a move; expected two letters", quote(value));
            PlyKind::Place(point(value).ok_or_else(fault)?)
        };
        self.game.push(mark, action, None);
        self.move_node = node;
        self.move_nodes.resize(self.game.turns.len(), node);
        if let Some((_, comment)) = self.early_comment.take() {
            self.comment(comment.trim());
        }
        Ok(())
    }

    /// Keeps a comment on the last move. Match runners put its time there, as `578ms`.
    fn comment(&mut self, text: &str) {
        self.game.comment(text);
        let took = text.strip_suffix("ms").and_then(|digits| digits.parse().ok());
        if let (Some(turn), Some(took)) = (self.game.turns.last_mut(), took) {
            turn.took = Some(Duration::from_millis(took));
        }
    }
}

/// A cell as two letters, column first.
fn point(value: &str) -> Option<Cell> {
    let index = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
    match *value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Some(Cell::new(index(y), index(x)))
        }
        _ => None,
    }
}
