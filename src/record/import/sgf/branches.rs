//! Building a game's tree from what a walk through its SGF meets.

use super::syntax::{Property, Token};
use crate::model::{Mark, Rules};
use crate::study::sgf::{NOTATION, WIN_LENGTH, point};
use crate::study::{NodeId, Ply, TooLarge, Tree};

/// These say how the file was written, and what export writes afresh.
const DROPPED: [&str; 7] = ["FF", "GM", "CA", "AP", "SZ", WIN_LENGTH, NOTATION];

pub(super) struct Branches {
    pub(super) tree: Tree,
    node: NodeId,
    /// The node before each branch that is open.
    forks: Vec<NodeId>,
    /// True where a property would belong to a node that no `;` has begun.
    needs_node: bool,
    has_root: bool,
}

impl Branches {
    pub(super) fn new() -> Branches {
        let tree = Tree::new(Rules::default());
        Branches { tree, node: Tree::ROOT, forks: Vec::new(), needs_node: false, has_root: false }
    }

    /// Takes `token`. A property that `is_read` into the game's facts is kept there, and not here.
    pub(super) fn take(&mut self, token: &Token<'_>, is_read: bool) -> Result<(), TooLarge> {
        match token {
            Token::Open => {
                self.forks.push(self.node);
                self.needs_node = true;
            }
            Token::Close => {
                self.node = self.forks.pop().unwrap_or(Tree::ROOT);
                self.needs_node = true;
            }
            Token::Node => self.begin_node()?,
            Token::Value(property) => {
                if self.needs_node {
                    self.begin_node()?;
                }
                if !is_read && !property.name.is_empty() && !DROPPED.contains(&property.name) {
                    self.keep(property)?;
                }
            }
        }
        Ok(())
    }

    fn begin_node(&mut self) -> Result<(), TooLarge> {
        if std::mem::replace(&mut self.has_root, true) {
            self.node = self.tree.add(self.node, None)?;
        }
        self.needs_node = false;
        Ok(())
    }

    fn keep(&mut self, property: &Property<'_>) -> Result<(), TooLarge> {
        let colour = match property.name {
            "B" => Mark::O,
            "W" => Mark::X,
            name => {
                self.tree.push(self.node, name, &property.text());
                return Ok(());
            }
        };
        let cell = point(property.raw);
        let sets_up = self.tree.properties(self.node).any(|it| matches!(it.0, "AB" | "AW" | "AE"));
        if cell.is_none() && property.index > 0 {
            return Ok(());
        } else if sets_up || self.node == Tree::ROOT || self.tree.ply(self.node).is_some() {
            self.begin_node()?;
        }
        self.tree.set_ply(self.node, Ply { colour, cell });
        Ok(())
    }
}
