//! What the properties of a game's main line mean.

use std::collections::BTreeMap;
use std::time::Duration;

use super::syntax::Property;
use crate::model::{Board, Cell, Mark, Outcome, Rules};
use crate::record::ReadOptions;
use crate::record::import::transcript::{PlyKind, Transcript, label, quote, rule_named};
use crate::study::Tree;
use crate::study::sgf::{NOTATION, WIN_LENGTH, point, rectangle};

/// The properties that export hands on as they are: the event, round, place and so on.
const FACTS: [&str; 13] =
    ["EV", "RO", "PC", "GN", "SO", "AN", "US", "CP", "BT", "WT", "TM", "OT", "ON"];

/// A fault, and where in the text it lies.
pub(super) type Located = (usize, String);

/// A game so far. Its properties come in any order, so the board is made last.
#[derive(Default)]
pub(super) struct Draft {
    game: Transcript,
    size: Option<usize>,
    win: Option<usize>,
    /// Where the rules were last touched.
    rules_at: usize,
    /// Each set-up stone, and where it was added.
    stones: BTreeMap<Cell, (Mark, usize)>,
    stones_at: usize,
    to_move: Option<Mark>,
    /// True once set-up stones have come after a move.
    is_edited: bool,
}

impl Draft {
    pub(super) fn new(at: usize) -> Draft {
        Draft { rules_at: at, stones_at: at, ..Draft::default() }
    }

    /// Reads a value. True if that is now among the game's facts, and need not be kept as it stands.
    pub(super) fn take(&mut self, property: &Property<'_>) -> Result<bool, String> {
        let (name, text) = (property.name, property.text());
        let value = text.trim();
        let number = |digits: &str| {
            digits.trim().parse().map_err(|_| format!("{name}[{}] is not a number", quote(value)))
        };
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
            "B" => self.play(Mark::O, value)?,
            "W" => self.play(Mark::X, value)?,
            _ if property.index > 0 => {}
            "PL" => match value.to_ascii_uppercase().as_str() {
                _ if self.game.count > 0 => {}
                "B" | "BLACK" | "1" => self.to_move = Some(Mark::O),
                "W" | "WHITE" | "2" => self.to_move = Some(Mark::X),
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
                None => return Ok(false),
            },
        }
        Ok(property.index == 0 && !matches!(name, "AB" | "AW" | "AE" | "PL" | "B" | "W"))
    }

    /// The game, of which `tree` is the whole.
    pub(super) fn finish(
        mut self,
        tree: Tree,
        options: &ReadOptions,
    ) -> Result<Transcript, Located> {
        let moves = tree.main_line(Tree::ROOT).filter(|&node| tree.ply(node).is_some());
        for (number, (node, turn)) in (1..).zip(moves.zip(&mut self.game.turns)) {
            let left = tree.values(node, if turn.mark == Mark::O { "BL" } else { "WL" }).next();
            let left =
                left.and_then(|it| it.trim().parse::<f64>().ok()).filter(|it| it.is_finite());
            self.game
                .notes
                .left
                .extend(left.map(|seconds| (number, (seconds * 1000.0).round() as u64)));
            // Match runners give a move's time as its comment, such as `578ms`.
            let took =
                tree.values(node, "C").find_map(|it| it.trim().strip_suffix("ms")?.parse().ok());
            turn.took = took.map(Duration::from_millis);
        }
        self.game.notes.tree = Some(tree);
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
        for (&cell, &(mark, at)) in &self.stones {
            let off_board = |error| (at, format!("a set-up stone is at {cell}, and {error}"));
            board.put(cell, mark).map_err(off_board)?;
            lead += if mark == Mark::O { 1 } else { -1 };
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
        let Some(cells) = rectangle(value) else {
            let (name, value) = (property.name, quote(value));
            return Err(format!("{name}[{value}] is not a point; expected two letters"));
        };
        if self.game.count > 0 {
            self.is_edited = true;
            return Ok(());
        }
        self.stones_at = property.at;
        for cell in cells {
            match mark {
                Some(mark) => self.stones.insert(cell, (mark, property.at)),
                None => self.stones.remove(&cell),
            };
        }
        Ok(())
    }

    fn play(&mut self, mark: Mark, value: &str) -> Result<(), String> {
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
        Ok(())
    }
}
