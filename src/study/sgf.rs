//! What SGF's properties do to the board, and a tree as SGF text.

use std::collections::HashMap;

use super::{NodeId, Ply, Tree};
use crate::model::{Board, Cell, Line, Mark, Notation, Rule, Rules};

const NODES_PER_LINE: usize = 12;
/// Our own properties, for the line length and for how cells are named.
pub(crate) const WIN_LENGTH: &str = "WINLENGTH";
pub(crate) const NOTATION: &str = "NOTATION";

impl Tree {
    /// The set-up stones of `line`, and its moves up to its place.
    pub fn of(line: &Line, notation: Notation) -> Tree {
        let (start, mut node) = (line.start(), Tree::ROOT);
        let (mut tree, black) = (Tree::new(start.rules()), start.black());
        tree.set_rules(notation);
        for (name, mark) in [("AB", black), ("AW", !black)] {
            for cell in start.stones(mark) {
                tree.push(Tree::ROOT, name, &point_name(cell));
            }
        }
        if !start.is_empty() || line.played().is_empty() && start.to_move() != black {
            tree.set(Tree::ROOT, "PL", if start.to_move() == black { "B" } else { "W" });
        }
        for (number, &cell) in line.played().iter().enumerate() {
            let colour = line.mover(number).colour(black);
            // No board has as many cells as a line can have moves.
            node = tree.add(node, Some(Ply { colour, cell: Some(cell) })).unwrap_or(node);
        }
        tree
    }

    /// Writes the rules into the root, and `notation` unless it is the usual one.
    pub(crate) fn set_rules(&mut self, notation: Notation) {
        let rules = self.rules;
        let rule = if rules.rule() == Rule::Freestyle { "" } else { rule_name(rules.rule()) };
        let name = if notation == Notation::Gomoku { "gomoku" } else { "any" };
        self.set(Tree::ROOT, "SZ", &rules.board_size().to_string());
        self.set(Tree::ROOT, WIN_LENGTH, &rules.win_length().to_string());
        self.set(Tree::ROOT, "RU", rule);
        self.set(Tree::ROOT, NOTATION, if notation == usual_notation(rules) { "" } else { name });
    }

    /// The position after the nodes of `path`, where the mark `black` has the black stones.
    ///
    /// A file can hold what no game does: a pass, set-up stones between moves, or an illegal move.
    /// The line then starts afresh from the board that they leave.
    pub fn position(&self, path: &[NodeId], black: Mark) -> Line {
        let mark = |colour| if colour == Mark::O { black } else { !black };
        let mut line = Line::new(Board::new(self.rules).with_black(black).with_turn(black));
        let turned = |line: &Line, mark| Line::new(line.board().clone().with_turn(mark));
        for &node in path {
            if let Some(board) = self.set_up(node, line.board()) {
                line = Line::new(board);
            }
            let Some(Ply { colour, cell }) = self.ply(node) else { continue };
            if line.board().to_move() != mark(colour) {
                line = turned(&line, mark(colour));
            }
            if cell.is_none_or(|cell| line.play(cell).is_err()) {
                let mut board = line.board().clone().with_turn(!mark(colour));
                // A cell that is taken, or off the board, gets no stone.
                let _ = cell.map(|cell| board.put(cell, mark(colour)));
                line = Line::new(board);
            }
        }
        let next =
            path.last().and_then(|&node| self.main_line(node).skip(1).find_map(|it| self.ply(it)));
        match next {
            Some(next) if line.moves().is_empty() => turned(&line, mark(next.colour)),
            _ => line,
        }
    }

    /// `board` after the set-up stones and the turn that `node` gives, if it gives any.
    fn set_up(&self, node: NodeId, board: &Board) -> Option<Board> {
        let is_edit = |(name, _): &(&str, &str)| matches!(*name, "AB" | "AW" | "AE" | "PL");
        self.properties(node).find(is_edit)?;
        let (mut board, black, mut turn) = (board.clone(), board.black(), None);
        for (name, value) in self.properties(node).filter(is_edit) {
            for cell in rectangle(value).into_iter().flatten() {
                board.take_back(cell);
                if name != "AE" {
                    let _ = board.put(cell, if name == "AB" { black } else { !black });
                }
            }
            match (name, value.trim().chars().next()) {
                ("PL", Some('B' | 'b' | '1')) => turn = Some(black),
                ("PL", Some('W' | 'w' | '2')) => turn = Some(!black),
                _ => {}
            }
        }
        let count = |mark| board.stones(mark).count();
        let turn = turn.unwrap_or(if count(black) > count(!black) { !black } else { black });
        Some(board.with_turn(turn))
    }

    /// This tree as one SGF game, in UTF-8.
    pub fn to_sgf(&self) -> String {
        let mut sgf = "(;FF[4]GM[4]CA[UTF-8]".to_owned();
        self.write_properties(Tree::ROOT, &mut sgf);
        // The nodes that are still to be written, the next one last. `None` closes a bracket.
        let mut pending = vec![None];
        pending.extend(self.children(Tree::ROOT).next().map(Some));
        let mut count = 0;
        while let Some(next) = pending.pop() {
            let Some(node) = next else {
                sgf.push(')');
                continue;
            };
            if count % NODES_PER_LINE == 0 {
                sgf.push('\n');
            }
            if self.parent(node).is_some_and(|parent| self.children(parent).nth(1).is_some()) {
                sgf.push('(');
                pending.extend(self.next_sibling(node).map(Some));
                pending.push(None);
            }
            sgf.push(';');
            if let Some(Ply { colour, cell }) = self.ply(node) {
                sgf += if colour == Mark::O { "B[" } else { "W[" };
                sgf.extend(cell.map(point_name));
                sgf.push(']');
            }
            self.write_properties(node, &mut sgf);
            count += 1;
            pending.extend(self.children(node).next().map(Some));
        }
        sgf + "\n"
    }

    /// SGF names a property once in a node, with all its values.
    fn write_properties(&self, node: NodeId, sgf: &mut String) {
        let (mut properties, mut places): (Vec<_>, _) =
            (self.properties(node).collect(), HashMap::new());
        properties.sort_by_cached_key(|&(name, _)| {
            let count = places.len();
            *places.entry(name).or_insert(count)
        });
        for values in properties.chunk_by(|a, b| a.0 == b.0) {
            *sgf += values[0].0;
            for &(name, value) in values {
                sgf.push('[');
                for (at, c) in value.char_indices() {
                    // A bare `[` is legal, but could pass for the start of a property.
                    if matches!(c, '\\' | ']' | '[') || c == ':' && name == "LB" && at > 2 {
                        sgf.push('\\');
                    }
                    sgf.push(c);
                }
                sgf.push(']');
            }
        }
    }
}

/// How a game from a file is shown, unless something says otherwise.
pub(crate) fn usual_notation(rules: Rules) -> Notation {
    if rules.win_length() == 5 { Notation::Gomoku } else { Notation::Any }
}

/// What we call a rule in a file.
pub(crate) fn rule_name(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Freestyle",
        Rule::Standard => "Standard",
        Rule::Renju => "Renju",
    }
}

/// The cell of two letters, column first.
pub(crate) fn point(value: &str) -> Option<Cell> {
    let index = |letter: u8| i32::from(letter.to_ascii_lowercase() - b'a');
    match *value.trim().as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Some(Cell::new(index(y), index(x)))
        }
        _ => None,
    }
}

/// The inverse of [`point`].
pub(crate) fn point_name(cell: Cell) -> String {
    [cell.j(), cell.i()].into_iter().map(|index| char::from(b'a' + index as u8)).collect()
}

/// The cells of a point such as `dd`, or of a rectangle such as `dd:fe`.
pub(crate) fn rectangle(value: &str) -> Option<impl Iterator<Item = Cell> + use<>> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let (a, b) = point(first).zip(point(last))?;
    let span = |a: i32, b: i32| a.min(b)..=a.max(b);
    Some(span(a.i(), b.i()).flat_map(move |i| span(a.j(), b.j()).map(move |j| Cell::new(i, j))))
}
