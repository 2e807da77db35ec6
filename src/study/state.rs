//! A study as a view draws it.

use serde::Serialize;

use super::sgf::point;
use super::study::{MARKS, PROVED};
use super::{Explored, GameLink, NodeId, ReviewState, Study, Tree};
use crate::engine::Analysis;
use crate::model::{Cell, Line, Mark, Outcome};
use crate::words::Names;

/// How many moves before and after the one at hand are listed, and how many branches of each.
const REACH: usize = 250;

/// All that a view needs to draw a study.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct StudyState {
    /// False while a replay is only stepped through, and the board to show is the game's.
    pub open: bool,
    /// True if changes are written to a file.
    pub saved: bool,
    /// The game's name, event, round, date and players, as far as they are known.
    pub about: String,
    /// The move at hand.
    pub node: NodeId,
    /// The moves that lead here. `null` is a pass.
    pub path: Vec<Option<Cell>>,
    /// How many moves the line at hand has.
    pub length: usize,
    /// The position here.
    #[serde(skip)]
    pub position: Line,
    /// Its moves since the last pass or set-up stone.
    pub moves: Vec<Cell>,
    /// The position as the nested array.
    pub board: Vec<Vec<i8>>,
    /// The side to move, unless the position is decided.
    pub to_move: Option<Mark>,
    /// The cells that renju forbids to it.
    pub forbidden: Vec<Cell>,
    /// The result that stands on the board.
    pub outcome: Option<Outcome>,
    /// The cells that have won.
    pub line: Vec<Cell>,
    /// The side that is proved to win after this move.
    pub proved: Option<Mark>,
    /// The name of the branch, if it has one.
    pub name: Option<String>,
    /// The comment on this move.
    pub comment: String,
    /// What is written on the board: a letter on each next move, and the marks and labels.
    pub labels: Vec<Label>,
    /// The line at hand, with the other branches at each move.
    pub rows: Vec<Row>,
    /// True if something that was deleted can be brought back.
    pub can_restore: bool,
    /// The latest analysis of this position.
    pub analysis: Option<Analysis>,
    /// The review of the main line.
    pub review: ReviewState,
    /// The name of the renju opening, if this is one.
    pub opening: Option<String>,
    /// The explorer, once it has been asked for.
    pub explorer: Option<ExplorerState>,
}

/// A text on a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Label {
    /// Where.
    pub cell: Cell,
    /// What.
    pub text: String,
    /// True if a branch goes on there.
    pub is_next: bool,
}

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Row {
    /// The move's number, from 1.
    pub number: usize,
    /// The line's own node.
    pub node: NodeId,
    /// Every node that can stand there, the main one first.
    pub branches: Vec<Branch>,
}

/// A node in a [`Row`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Branch {
    /// What to give `go`.
    pub node: NodeId,
    /// Its move, if it places a stone.
    pub cell: Option<Cell>,
    /// What follows the cell's name, or stands for it: `pass`, `…` for no move, `!` and `?` for a
    /// good and a bad move, `#` for a proved win, and `*` for a comment.
    pub text: String,
}

/// What the explorer says of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ExplorerState {
    /// While it loads, how many files it has read, and of how many.
    pub loading: Option<(usize, usize)>,
    /// What was played here.
    #[serde(flatten)]
    pub explored: Explored,
    /// Some of those games.
    pub examples: Vec<GameLink>,
}

impl Study {
    pub(crate) fn state(&self, open: bool, saved: bool) -> StudyState {
        let (tree, node, position) = (&self.tree, self.node(), self.position());
        let plies =
            |nodes: &[NodeId]| nodes.iter().filter_map(|&it| tree.ply(it)).collect::<Vec<_>>();
        let (board, outcome, so_far) =
            (position.board(), position.outcome(), &self.path[..=self.at]);

        let winner = |colour| if colour == "B" { self.black } else { !self.black };
        let name = so_far.iter().rev().find_map(|&it| tree.values(it, "N").next());
        // The comment on the game stands in for one on its start.
        let has_own = tree.values(node, "C").next().is_some();
        let comment: Vec<_> = tree.values(node, if has_own { "C" } else { "GC" }).collect();
        StudyState {
            open,
            saved,
            about: tree.title(),
            node,
            path: plies(so_far).iter().map(|ply| ply.cell).collect(),
            length: plies(&self.path).len(),
            moves: position.played().to_vec(),
            board: board.cells().to_vec(),
            to_move: outcome.is_none().then_some(board.to_move()),
            forbidden: position.forbidden(),
            outcome,
            line: position.winning_cells(),
            proved: tree.values(node, PROVED).next().map(winner),
            name: self.explanation().map(|it| &*it.name).or(name).map(String::from),
            comment: comment.join("\n"),
            labels: self.labels(open),
            rows: self.rows(),
            can_restore: !self.deleted.is_empty(),
            analysis: self.analysis().cloned(),
            review: self.review(),
            opening: super::opening_name(&position),
            explorer: None,
            position,
        }
    }

    /// What to call it in a list: its game's name, or its opening, or its first moves.
    pub(crate) fn title(&self, names: Names<'_>) -> String {
        let line = self.main_moves().0;
        let first = names.cells(&line.moves()[..line.moves().len().min(4)]);
        let about = Some(self.tree.title()).filter(|it| !it.is_empty());
        about.or_else(|| super::opening_name(&line)).unwrap_or(first)
    }

    /// Of two on one cell, a label hides a mark, and a mark a letter.
    fn labels(&self, open: bool) -> Vec<Label> {
        let (tree, node) = (&self.tree, self.node());
        let next: Vec<Cell> = tree.children(node).filter_map(|it| tree.ply(it)?.cell).collect();
        // A replay does not give its one next move away.
        let letters = ('a'..='z').chain(std::iter::repeat('+')).map(String::from);
        let letters = letters.take(if open || next.len() > 1 { next.len() } else { 0 });
        let marks = self.marks().into_iter().map(|(cell, kind)| (cell, MARKS[kind].1.to_owned()));
        let labels = tree.values(node, "LB").filter_map(|value| {
            let (cell, text) = value.split_once(':')?;
            Some((point(cell)?, text.to_owned()))
        });
        let all = next.iter().copied().zip(letters).chain(marks).chain(labels);
        let all: std::collections::BTreeMap<_, _> =
            all.filter(|&(cell, _)| tree.rules().index(cell).is_some()).collect();
        all.into_iter()
            .map(|(cell, text)| Label { cell, text, is_next: next.contains(&cell) })
            .collect()
    }

    fn rows(&self) -> Vec<Row> {
        let (mut number, mut rows) = (0, Vec::new());
        for (at, step) in (1usize..).zip(self.path.windows(2)) {
            number += usize::from(self.tree.ply(step[1]).is_some());
            if at.abs_diff(self.at) <= REACH {
                let all = self.tree.children(step[0]).enumerate();
                let shown = all.filter(|&(place, node)| place < REACH || node == step[1]);
                let branches = shown.map(|(_, node)| self.listed(node)).collect();
                rows.push(Row { number, node: step[1], branches });
            }
        }
        rows
    }

    fn listed(&self, node: NodeId) -> Branch {
        const SIGNS: [(&str, &str); 6] =
            [("TE", "!"), ("BM", "?"), ("IT", "!?"), ("DO", "?!"), (PROVED, "#"), ("C", "*")];
        let ply = self.tree.ply(node);
        let cell = ply.and_then(|ply| ply.cell).filter(|&it| self.tree.rules().index(it).is_some());
        let mut text = match (ply, cell) {
            (None, _) => "…",
            (_, None) => "pass",
            (_, Some(_)) => "",
        }
        .to_owned();
        let has = |name| self.tree.values(node, name).next().is_some();
        text.extend(SIGNS.into_iter().filter(|sign| has(sign.0)).map(|sign| sign.1));
        Branch { node, cell, text }
    }
}

impl Tree {
    /// The game's name, players, event, round and date, as far as the root gives them.
    pub fn title(&self) -> String {
        let value = |name| self.values(Tree::ROOT, name).map(str::trim).find(|it| !it.is_empty());
        let players =
            value("PB").zip(value("PW")).filter(|&pair| !matches!(pair, ("O", "X") | ("X", "O")));
        let players = players.map(|(black, white)| format!("{black} – {white}"));
        let parts = [value("GN"), players.as_deref(), value("EV"), value("RO"), value("DT")];
        crate::text::printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" · "), 200)
    }
}

impl StudyState {
    /// The moves that lead here, as they can be typed or pasted.
    pub fn moves_text(&self, names: Names<'_>) -> String {
        let name =
            |cell: &Option<Cell>| cell.map_or("pass".to_owned(), |cell| names.cells(&[cell]));
        self.path.iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// Which branch this is, and what is proved of it, such as `Better, move 7 · Black wins, proved`.
    pub fn heading(&self, names: Names<'_>) -> Option<String> {
        let proved = self.proved.map(|winner| format!("{} wins, proved", names.side(winner)));
        let parts: Vec<_> = self.name.clone().into_iter().chain(proved).collect();
        (!parts.is_empty()).then(|| parts.join(" · "))
    }
}

impl Branch {
    /// Such as `h8?*`.
    pub fn name(&self, names: Names<'_>) -> String {
        names.cells(self.cell.as_slice()) + &self.text
    }
}
