//! A tree with a path in it, and the edits that a person makes there.

use std::collections::BTreeMap;

use super::review::Explanation;
use super::sgf::{point_name, rectangle};
use super::{NodeId, Ply, TooLarge, Tree};
use crate::engine::{Analysis, Verdict};
use crate::model::{Cell, Game, Line, Mark, Value};
use crate::text;
use crate::words::Names;

/// SGF's marks, in the order in which a cell is given them, and how each is drawn.
pub(super) const MARKS: [(&str, &str); 5] =
    [("TR", "△"), ("CR", "○"), ("SQ", "□"), ("MA", "×"), ("SL", "•")];
/// Our own property: the colour that the solver has proved to win from this node.
pub(super) const PROVED: &str = "PROVED";
/// Another, on the root: the branch taken at each step to where the last change was made.
const PLACE: &str = "PLACE";

#[derive(Clone, Debug)]
pub(crate) struct Study {
    pub(crate) tree: Tree,
    /// The mark that has the black stones.
    pub(crate) black: Mark,
    /// From the root to a leaf, so that stepping back and on again stays in one branch.
    pub(super) path: Vec<NodeId>,
    /// The place in `path` of the move at hand.
    pub(super) at: usize,
    /// The latest analysis, with the position that it is of.
    pub(super) analysis: Option<(Line, Analysis)>,
    /// The last move of the game that is studied. What follows it was only tried or foreseen.
    pub(super) end: Option<NodeId>,
    /// The review of the main line so far.
    pub(super) verdicts: BTreeMap<NodeId, Verdict>,
    /// The better line or refutation that was last asked for. One move can start both: the
    /// refutation of a mistake is often what the next mistake should have been.
    pub(super) explained: Option<Explanation>,
    /// Each node that was cut off, with its place among its siblings.
    pub(super) deleted: Vec<(NodeId, usize)>,
}

impl From<TooLarge> for String {
    fn from(error: TooLarge) -> String {
        format!("the study is full: {error}")
    }
}

impl Study {
    /// At the root of `tree`, or where it was saved. The mark `black` has the black stones.
    pub(crate) fn new(mut tree: Tree, black: Mark) -> Study {
        let place: String = tree.values(Tree::ROOT, PLACE).collect();
        tree.set(Tree::ROOT, PLACE, "");
        let mut branches = place.split_whitespace();
        let next = |&node: &NodeId| tree.children(node).nth(branches.next()?.parse().ok()?);
        let mut path: Vec<_> = std::iter::successors(Some(Tree::ROOT), next).collect();
        let at = path.len() - 1;
        path.extend(tree.main_line(path[at]).skip(1));
        let (end, verdicts, deleted) = Default::default();
        Study { tree, black, path, at, analysis: None, end, verdicts, explained: None, deleted }
    }

    /// The tree, with the place at hand.
    pub(crate) fn to_save(&self) -> Tree {
        let branch = |step: &[NodeId]| self.tree.children(step[0]).position(|it| it == step[1]);
        let place = self.path[..=self.at].windows(2).filter_map(branch).map(|it| it.to_string());
        let mut tree = self.tree.clone();
        tree.set(Tree::ROOT, PLACE, &place.collect::<Vec<_>>().join(" "));
        tree
    }

    /// The round of `game` with the moves that lie ahead, where it stands.
    pub(crate) fn of(game: &Game) -> Study {
        let (setup, black) = (game.played_by(), game.board().black());
        let mut tree = Tree::of(&game.line().at(usize::MAX), setup.notation());
        for (property, mark) in [("PB", black), ("PW", !black)] {
            tree.set(Tree::ROOT, property, setup.player_name(mark).unwrap_or_default());
        }
        let mut study = Study::new(tree, black);
        study.seek(game.moves().len());
        study
    }

    pub(crate) fn node(&self) -> NodeId {
        self.path[self.at]
    }

    pub(crate) fn position(&self) -> Line {
        self.tree.position(&self.path[..=self.at], self.black)
    }

    /// Keeps to the path if `node` is on it.
    pub(crate) fn go(&mut self, node: NodeId) -> Result<(), String> {
        self.explained = None;
        if let Some(at) = self.path.iter().position(|&own| own == node) {
            self.at = at;
            return Ok(());
        }
        self.path = self.tree.path_to(node).ok_or("the study has no such node")?;
        self.at = self.path.len() - 1;
        self.path.extend(self.tree.main_line(node).skip(1));
        Ok(())
    }

    pub(crate) fn step(&mut self, by: isize) {
        self.at = self.at.saturating_add_signed(by).min(self.path.len() - 1);
    }

    /// Goes to the place after that many moves of the path, or to its end. Set-up stones come first.
    pub(crate) fn seek(&mut self, moves: usize) {
        let mut places = (0..self.path.len()).filter(|&at| self.tree.ply(self.path[at]).is_some());
        self.at = moves
            .checked_sub(1)
            .map_or(self.start(), |n| places.nth(n).unwrap_or(self.path.len() - 1));
    }

    /// The same on the main line.
    pub(crate) fn seek_main(&mut self, moves: usize) {
        self.path = self.tree.main_line(Tree::ROOT).collect();
        self.seek(moves);
    }

    /// Goes round the branches of the last fork on the way here.
    pub(crate) fn branch(&mut self, by: isize) -> Result<(), String> {
        let forks = self.path[..=self.at].windows(2).rev();
        let mut forks =
            forks.map(|step| (step[1], self.tree.children(step[0]).collect::<Vec<_>>()));
        let (own, all) = forks.find(|(_, all)| all.len() > 1).ok_or("no branch leads here")?;
        let place = all.iter().position(|&node| node == own).unwrap_or(0);
        self.go(all[(place + by.rem_euclid(all.len() as isize) as usize) % all.len()])
    }

    /// The branch here that plays `cell`, or with `None` passes.
    pub(crate) fn child(&self, cell: Option<Cell>) -> Option<NodeId> {
        self.tree
            .children(self.node())
            .find(|&it| self.tree.ply(it).is_some_and(|it| it.cell == cell))
    }

    /// Follows or adds a move that is known to be legal, or a pass.
    pub(crate) fn play(&mut self, cell: Option<Cell>) -> Result<(), String> {
        let known = self.child(cell);
        let ply = self.ply(self.position().board().to_move(), cell);
        let node = known.map_or_else(|| self.tree.add(self.node(), Some(ply)), Ok)?;
        self.go(node)
    }

    /// Plays a typed list of moves, all or none: from the start if it starts as this line does,
    /// and otherwise from here.
    pub(crate) fn play_list(&mut self, list: &str, names: Names<'_>) -> Result<(), String> {
        let mut moves = Vec::new();
        for part in list.to_lowercase().split("pass") {
            let cells = names.notation().parse_list(part, self.tree.rules());
            moves.extend(cells.map_err(|error| error.to_string())?.into_iter().map(Some));
            moves.push(None);
        }
        moves.pop();
        let mut next = self.clone();
        let first = self.path[..=self.at].iter().find_map(|&node| self.tree.ply(node));
        if first.is_some_and(|first| moves.first() == Some(&first.cell)) {
            next.at = self.start();
        }
        for (number, cell) in (1..).zip(moves) {
            if let Some(cell) = cell.filter(|_| next.child(cell).is_none()) {
                let refusal = |error| format!("move {number}: {}", names.move_error(error));
                next.position().play(cell).map_err(refusal)?;
            }
            next.play(cell)?;
        }
        *self = next;
        Ok(())
    }

    /// Follows or adds the moves of a round, and goes to the last. False if it starts elsewhere.
    pub(crate) fn merge(&mut self, round: &Line) -> bool {
        let mut next = self.clone();
        next.seek_main(0);
        let is_ours = next.position().board() == &round.start();
        let is_merged = is_ours && next.add_moves(round.played(), Value::Unknown).is_ok();
        if is_merged {
            next.at += round.played().len();
            *self = next;
        }
        is_merged
    }

    /// This study, with its main line as a game that was played.
    pub(crate) fn ended(self) -> Study {
        Study { end: self.main_moves().1.last().copied(), ..self }
    }

    /// Makes the way here the main line, and the game that was played.
    pub(crate) fn end_here(&mut self) {
        self.promote();
        self.end = Some(self.node());
    }

    pub(crate) fn promote(&mut self) {
        self.end.take_if(|end| self.path[..self.at].contains(end));
        let path = self.path[1..=self.at].to_vec();
        let moved = path.into_iter().filter(|&node| self.tree.reorder(node, Some(0)) != Some(0));
        if moved.count() > 0 {
            self.verdicts.clear();
        }
    }

    pub(crate) fn delete(&mut self) -> Result<(), String> {
        let node = self.node();
        let place = self.tree.reorder(node, None).ok_or("there is no move here to delete")?;
        self.deleted.push((node, place));
        self.path.truncate(self.at);
        self.at -= 1;
        self.path.extend(self.tree.main_line(self.node()).skip(1));
        Ok(())
    }

    pub(crate) fn restore(&mut self) -> Result<(), String> {
        let (node, place) = self.deleted.pop().ok_or("nothing has been deleted")?;
        self.tree.reorder(node, Some(place));
        self.go(node)
    }

    pub(crate) fn comment(&mut self, text: &str) {
        self.tree.set(self.node(), "C", text::trim(text));
    }

    pub(crate) fn label(&mut self, cell: Cell, text: &str) {
        let (node, start) = (self.node(), point_name(cell) + ":");
        self.tree.remove(node, |name, value| name == "LB" && value.starts_with(&start));
        if !text::trim(text).is_empty() {
            self.tree.push(node, "LB", &(start + &text::trim(text).replace('\n', " ")));
        }
    }

    pub(crate) fn mark(&mut self, cell: Cell) {
        let node = self.node();
        let mut marks = self.marks();
        let old = marks.iter().position(|&(at, _)| at == cell).map(|at| marks.remove(at).1);
        // The last of SGF's marks is a selection, which is only read.
        marks.extend(
            Some((cell, old.map_or(0, |kind| kind + 1))).filter(|it| it.1 < MARKS.len() - 1),
        );
        self.tree.remove(node, |name, _| MARKS.iter().any(|mark| mark.0 == name));
        for (cell, kind) in marks {
            self.tree.push(node, MARKS[kind].0, &point_name(cell));
        }
    }

    /// Keeps an analysis of `position`, to show and to add lines from.
    pub(crate) fn analyzed(&mut self, position: Line, analysis: Analysis) {
        self.analysis = Some((position, analysis));
    }

    pub(crate) fn add_line(&mut self, rank: usize) -> Result<(), String> {
        let analysis = self.analysis().ok_or("this position has not been analysed yet")?;
        let line = analysis.lines.get(rank).ok_or("the analysis has no such line")?.clone();
        self.add_moves(&line.line, line.value)?;
        self.step(1);
        Ok(())
    }

    /// Lays the path along legal `moves` from here, and stays. The first is proved to have `value`.
    pub(super) fn add_moves(&mut self, moves: &[Cell], value: Value) -> Result<(), String> {
        let (here, mover) = (self.node(), self.position().board().to_move());
        let mut node = here;
        for (&cell, mark) in moves.iter().zip([mover, !mover].into_iter().cycle()) {
            node = self.tree.follow(node, self.ply(mark, Some(cell)))?;
            if matches!(value, Value::Win | Value::Loss) && self.tree.parent(node) == Some(here) {
                let is_black = (mover == self.black) == (value == Value::Win);
                self.tree.set(node, PROVED, if is_black { "B" } else { "W" });
            }
        }
        self.go(node).and(self.go(here))
    }

    /// The analysis, if it is of the position at hand.
    pub(super) fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref().filter(|(of, _)| *of == self.position()).map(|(_, found)| found)
    }

    /// Each marked cell here, with its kind's place in [`MARKS`].
    pub(super) fn marks(&self) -> Vec<(Cell, usize)> {
        let kind = |name| MARKS.iter().position(|mark| mark.0 == name);
        let marked = self.tree.properties(self.node());
        let marked = marked.filter_map(|(name, value)| Some((kind(name)?, rectangle(value)?)));
        let marks: BTreeMap<_, _> =
            marked.flat_map(|(kind, cells)| cells.map(move |cell| (cell, kind))).collect();
        marks.into_iter().collect()
    }

    /// The last place in the path before its first move.
    fn start(&self) -> usize {
        self.path.iter().take_while(|&&node| self.tree.ply(node).is_none()).count() - 1
    }

    pub(super) fn ply(&self, mark: Mark, cell: Option<Cell>) -> Ply {
        Ply { colour: mark.colour(self.black), cell }
    }
}
