//! The review of a study's main line. Each mistake gets its better line and its refutation as branches.

use serde::Serialize;

use super::{NodeId, Study, Tree};
use crate::engine::{Accuracy, Verdict};
use crate::model::{ByMark, Line, Mark, Value};

/// How far the review of a study's main line has come.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct ReviewState {
    /// The node of each move that can be judged.
    pub nodes: Vec<NodeId>,
    /// The verdict on each of them, once it is in.
    pub verdicts: Vec<Option<Verdict>>,
    /// The number of the reviewed move that is at hand, or whose better line or refutation is.
    pub number: usize,
    /// The number of the move that decided the round.
    pub turning_point: Option<usize>,
    /// How well each side played.
    pub accuracy: ByMark<Accuracy>,
}

impl ReviewState {
    /// The verdict on the move of [`ReviewState::number`].
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdicts.get(self.number.checked_sub(1)?)?.as_ref()
    }
}

/// The better line or the refutation of a mistake.
#[derive(Clone, Debug)]
pub(super) struct Explanation {
    first: NodeId,
    /// The mistake's.
    number: usize,
    pub(super) name: String,
}

impl Study {
    /// The main line as far as it is the game, and one by our rules, with the node of each move.
    pub(crate) fn main_moves(&self) -> (Line, Vec<NodeId>) {
        let main: Vec<_> = self.tree.main_line(Tree::ROOT).collect();
        let start = main.iter().take_while(|&&node| self.tree.ply(node).is_none()).count();
        let (mut line, mut nodes) = (self.tree.position(&main[..start], self.black), Vec::new());
        for (node, ply) in main.into_iter().filter_map(|node| Some((node, self.tree.ply(node)?))) {
            let is_due = self.ply(line.board().to_move(), ply.cell) == ply;
            if !is_due || ply.cell.is_none_or(|cell| line.play(cell).is_err()) {
                break;
            }
            nodes.push(node);
            if self.end == Some(node) {
                break;
            }
        }
        (line, nodes)
    }

    pub(crate) fn is_reviewed(&self) -> bool {
        !self.verdicts.is_empty()
    }

    /// Keeps the verdict on a move of the main line.
    pub(crate) fn judged(&mut self, verdict: Verdict) {
        let Some(&node) = self.main_moves().1.get(verdict.number - 1) else { return };
        let place = (self.path.clone(), self.at, self.explained.take());
        self.verdicts.insert(node, verdict.clone());
        if verdict.better.is_some() {
            if ["TE", "BM", "DO", "IT"].iter().all(|it| self.tree.values(node, it).next().is_none())
            {
                self.tree.set(node, "BM", if verdict.before == verdict.after { "1" } else { "2" });
            }
            // A study that is full goes without the lines.
            let _ = self.enter(node, true).and(self.enter(node, false));
        }
        (self.path, self.at, self.explained) = place;
    }

    /// Goes to the first move of the better line, or of the refutation, of the mistake at hand.
    pub(crate) fn explain(&mut self, is_better: bool) -> Result<(), String> {
        let review = self.review();
        review.verdict().and_then(|it| it.better).ok_or("this move is not a known mistake")?;
        self.enter(review.nodes[review.number - 1], is_better)
    }

    /// The main line up to where the person is to try again: before the move at hand if it is
    /// theirs, and otherwise after it, to find the answer.
    pub(crate) fn retry(&self, is_theirs: impl Fn(Mark) -> bool) -> Line {
        let (line, before) = (self.main_moves().0, self.review().number.saturating_sub(1));
        let kept = if is_theirs(line.mover(before)) { before } else { before + 1 };
        let is_over = line.at(kept).outcome().is_some();
        line.at(if is_over { before.saturating_sub(1) } else { kept }).without_ahead()
    }

    pub(super) fn review(&self) -> ReviewState {
        let nodes = self.main_moves().1;
        let verdicts: Vec<_> = nodes.iter().map(|node| self.verdicts.get(node).cloned()).collect();
        let moves = self.path[..=self.at].iter().filter(|&&node| self.tree.ply(node).is_some());
        let shared = moves.clone().zip(&nodes).take_while(|(own, main)| own == main).count();
        // A better line leaves the main line in place of its mistake, and a refutation after it.
        let left_by = moves.clone().nth(shared).and_then(|&node| self.tree.ply(node)?.cell);
        let next = verdicts.get(shared).and_then(Option::as_ref);
        let is_better = left_by.is_some() && next.is_some_and(|it| it.better == left_by);
        let all = || verdicts.iter().flatten();
        ReviewState {
            number: self.explanation().map_or(shared + usize::from(is_better), |it| it.number),
            turning_point: Verdict::turning_point(all()).map(|verdict| verdict.number),
            accuracy: ByMark::from_fn(|mark| Accuracy::of(mark, all())),
            nodes,
            verdicts,
        }
    }

    /// The explanation that the move at hand is in, if it was asked for.
    pub(super) fn explanation(&self) -> Option<&Explanation> {
        self.explained.as_ref().filter(|it| self.path[..=self.at].contains(&it.first))
    }

    fn enter(&mut self, mistake: NodeId, is_better: bool) -> Result<(), String> {
        let verdict = self.verdicts[&mistake].clone();
        let (from, moves, value, name) = match self.tree.parent(mistake).filter(|_| is_better) {
            Some(parent) => (parent, verdict.line, verdict.before, "Better"),
            None => (mistake, verdict.refutation, verdict.after.opposite(), "Refutation"),
        };
        let (known, name) = (self.tree.size(), format!("{name}, move {}", verdict.number));
        if self.tree.children(from).next().is_none() {
            self.end = Some(from);
        }
        self.go(from)?;
        self.add_moves(&moves, if verdict.proved { value } else { Value::Unknown })?;
        let is_new = self.tree.size() - known;
        if is_new > 0 {
            let first_new = self.path[self.at + 1 + moves.len() - is_new];
            self.tree.set(first_new, "N", &name);
        }
        self.step(1);
        self.explained = Some(Explanation { first: self.node(), number: verdict.number, name });
        Ok(())
    }
}
