//! What the properties of a game's main line mean.

use std::time::Duration;

use super::syntax::Property;
use crate::model::{Board, Cell, Mark};
use crate::record::ReadOptions;
use crate::record::import::transcript::{Transcript, label, quote, rule_named};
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
    rules_at: usize,
    /// Where the last set-up stones were added, and the one that needs the largest board.
    stones_at: usize,
    farthest: Option<(i32, Cell, usize)>,
    to_move: Option<Mark>,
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
            "AB" | "AW" | "AE" if !value.is_empty() => self.set_up(property, value)?,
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
                n @ (2 | 3) => return Err(format!("GM[{n}] is another game; gomoku is GM[4]")),
                n => {
                    let name = if n == 1 { "Go" } else { "another game" };
                    let caveat =
                        format!("The file calls this {name}, GM[{n}]. It is read as gomoku.");
                    self.game.caveats = vec![caveat];
                }
            },
            _ => match FACTS.into_iter().find(|&fact| fact == name) {
                Some(fact) => self.game.fact(fact, value),
                None => return Ok(false),
            },
        }
        Ok(property.index == 0 && !matches!(name, "AB" | "AW" | "AE" | "PL" | "B" | "W"))
    }

    pub(super) fn finish(
        mut self,
        mut tree: Tree,
        options: &ReadOptions,
    ) -> Result<Transcript, Located> {
        self.game.rule = self.game.notes.rule.as_deref().and_then(rule_named);
        let rules = options.rules(self.size, self.win, self.game.rule);
        tree.rules = rules.map_err(|error| (self.rules_at, error.to_string()))?;
        self.game.start = self.board(&tree)?;
        let moves = tree.main_line(Tree::ROOT).filter(|&node| tree.ply(node).is_some());
        for (node, turn) in moves.zip(&mut self.game.turns) {
            let left = tree.values(node, if turn.mark == Mark::O { "BL" } else { "WL" }).next();
            let left = left.and_then(|it| it.trim().parse::<f64>().ok());
            turn.left = left.filter(|it| it.is_finite()).map(|it| (it * 1000.0).round() as u64);
            // Match runners give a move's time as its comment, such as `578ms`.
            let took = |comment: &str| comment.trim().strip_suffix("ms")?.parse().ok();
            turn.took = tree.values(node, "C").find_map(took).map(Duration::from_millis);
        }
        self.game.notes.tree = Some(tree);
        Ok(self.game)
    }

    fn leave_out(&mut self, name: &str, value: &str) {
        self.game.leave_out(format!("{}[{}]", quote(name), quote(value)));
    }

    fn board(&self, tree: &Tree) -> Result<Board, Located> {
        if let Some((_, cell, at)) = self.farthest {
            let off_board = |error| (at, format!("a set-up stone is at {cell}, and {error}"));
            Board::new(tree.rules).check_free(cell).map_err(off_board)?;
        }
        let before: Vec<_> =
            tree.main_line(Tree::ROOT).take_while(|&it| tree.ply(it).is_none()).collect();
        let board = tree.position(&before, Mark::O).board().clone();
        if !board.is_empty() && board.line_owner().is_some() {
            return Err((self.stones_at, "the set-up stones hold a winning line already".into()));
        }
        let to_move = self.to_move.unwrap_or(board.to_move());
        Ok(board.with_turn(to_move))
    }

    /// Takes note of a point such as `dd`, or a rectangle such as `dd:fe`.
    fn set_up(&mut self, property: &Property<'_>, value: &str) -> Result<(), String> {
        let Property { name, at, .. } = *property;
        let fault = || format!("{name}[{}] is not a point; expected two letters", quote(value));
        let corner = rectangle(value).ok_or_else(fault)?.last().filter(|_| name != "AE");
        if self.game.count > 0 {
            self.game.edited_at.get_or_insert(self.game.count);
        } else {
            self.stones_at = at;
            self.farthest = self.farthest.max(corner.map(|it| (it.i().max(it.j()), it, at)));
        }
        Ok(())
    }

    fn play(&mut self, mark: Mark, value: &str) -> Result<(), String> {
        let is_pass = value.is_empty() || value == "tt" && self.size.is_none_or(|size| size < 20);
        if point(value).is_none() && !is_pass && self.game.edited_at.is_none() {
            return Err(format!("[{}] is not a move; expected two letters", quote(value)));
        }
        self.game.push(mark, point(value).filter(|_| !is_pass), None);
        Ok(())
    }
}
