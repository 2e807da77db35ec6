//! A tree of moves, whose nodes carry SGF's properties.

use std::iter;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::model::{Cell, Mark, Rules};
use crate::text;

/// Copies of a tree share their nodes in chunks of this many, until one of them is changed.
const CHUNK: usize = 1024;

/// Moves with their variations. A node's first child is its main line.
///
/// A copy is cheap however large the tree is, and nothing here recurses.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(crate) rules: Rules,
    chunks: Vec<Arc<Vec<Node>>>,
}

/// A node of one [`Tree`]. With the id of another tree's node, a method may panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NodeId(u32);

/// One side's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    /// O stands for Black, and X for White.
    pub colour: Mark,
    /// `None` for a pass.
    pub cell: Option<Cell>,
}

/// Why a [`Tree`] takes no further node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TooLarge {
    /// It has [`Tree::MOST_NODES`].
    #[error("it has over {} nodes, the limit for one game", Tree::MOST_NODES)]
    Nodes,
    /// The line is [`Tree::DEEPEST`] already.
    #[error("its branches go over {} deep", Tree::DEEPEST)]
    Depth,
}

#[derive(Clone, Debug, Default)]
struct Node {
    parent: Option<NodeId>,
    first_child: Option<NodeId>,
    last_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
    depth: u16,
    ply: Option<Ply>,
    /// A name and a value. A property with several values has an entry for each.
    properties: Vec<(Box<str>, Box<str>)>,
}

impl Tree {
    /// The node before the first move.
    pub const ROOT: NodeId = NodeId(0);
    /// The most nodes in a tree.
    pub const MOST_NODES: usize = 4_000_000;
    /// The most nodes in one line.
    pub const DEEPEST: usize = 10_000;

    /// A root alone.
    pub fn new(rules: Rules) -> Tree {
        Tree { rules, chunks: vec![Arc::new(vec![Node::default()])] }
    }

    /// The board and the rule.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How many nodes it has had, with the root and any that were cut off.
    pub fn size(&self) -> usize {
        (self.chunks.len() - 1) * CHUNK + self.chunks.last().map_or(0, |chunk| chunk.len())
    }

    /// The move of `node`. The root has none, nor has a node that only holds notes or set-up stones.
    pub fn ply(&self, node: NodeId) -> Option<Ply> {
        self.node(node).ply
    }

    /// The node before, unless this is the root.
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).parent
    }

    /// The main line first.
    pub fn children(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(self.node(node).first_child, |&child| self.node(child).next_sibling)
    }

    /// `node`, and the main line after it.
    pub fn main_line(&self, node: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        iter::successors(Some(node), |&node| self.node(node).first_child)
    }

    /// The nodes from the root to `node`, if that is in this tree and has not been cut off.
    pub fn path_to(&self, node: NodeId) -> Option<Vec<NodeId>> {
        let known = Some(node).filter(|node| (node.0 as usize) < self.size())?;
        let mut path: Vec<_> = iter::successors(Some(known), |&node| self.parent(node)).collect();
        path.reverse();
        path.windows(2).all(|step| self.children(step[0]).any(|it| it == step[1])).then_some(path)
    }

    /// Adds a last child to `parent`.
    ///
    /// # Errors
    ///
    /// If the tree or the line is at its limit.
    pub fn add(&mut self, parent: NodeId, ply: Option<Ply>) -> Result<NodeId, TooLarge> {
        let (size, depth) = (self.size(), self.node(parent).depth + 1);
        if size >= Tree::MOST_NODES {
            return Err(TooLarge::Nodes);
        } else if usize::from(depth) > Tree::DEEPEST {
            return Err(TooLarge::Depth);
        } else if size.is_multiple_of(CHUNK) {
            self.chunks.push(Arc::new(Vec::with_capacity(CHUNK)));
        }
        let node = Node { parent: Some(parent), depth, ply, ..Node::default() };
        Arc::make_mut(&mut self.chunks[size / CHUNK]).push(node);
        self.link(parent, NodeId(size as u32));
        Ok(NodeId(size as u32))
    }

    /// The child of `parent` that has `ply`, which is added if there is none.
    ///
    /// # Errors
    ///
    /// As [`Tree::add`].
    pub fn follow(&mut self, parent: NodeId, ply: Ply) -> Result<NodeId, TooLarge> {
        let known = self.children(parent).find(|&child| self.ply(child) == Some(ply));
        known.map_or_else(|| self.add(parent, Some(ply)), Ok)
    }

    /// Moves `node` to that place among its siblings, from 0, or with `None` cuts it off. A node
    /// that was cut off can be put back so. Returns the place that it had.
    pub fn reorder(&mut self, node: NodeId, place: Option<usize>) -> Option<usize> {
        let parent = self.parent(node)?;
        let mut siblings: Vec<_> = self.children(parent).collect();
        let before = siblings.iter().position(|&sibling| sibling == node);
        siblings.retain(|&sibling| sibling != node);
        if let Some(place) = place {
            siblings.insert(place.min(siblings.len()), node);
        }
        self.node_mut(parent).first_child = None;
        self.node_mut(parent).last_child = None;
        for sibling in siblings {
            self.link(parent, sibling);
        }
        before
    }

    /// Each name with each of its values, in order.
    pub fn properties(&self, node: NodeId) -> impl Iterator<Item = (&str, &str)> {
        self.node(node).properties.iter().map(|(name, value)| (&**name, &**value))
    }

    /// The values of one property, such as `C` for the comment.
    pub fn values<'a>(&'a self, node: NodeId, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.properties(node).filter(move |(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Adds a value to a property, with `?` for any control character but a line's end.
    pub fn push(&mut self, node: NodeId, name: &str, value: &str) {
        let properties = &mut self.node_mut(node).properties;
        // Most nodes of a library have one at most.
        properties.reserve_exact(usize::from(properties.is_empty()));
        properties.push((name.into(), text::paragraphs(value).into()));
    }

    /// Gives a property this one value, or with an empty one removes it.
    pub fn set(&mut self, node: NodeId, name: &str, value: &str) {
        self.remove(node, |own, _| own == name);
        if !value.is_empty() {
            self.push(node, name, value);
        }
    }

    /// Removes each value that `is_doomed`, which is given the name too.
    pub fn remove(&mut self, node: NodeId, is_doomed: impl Fn(&str, &str) -> bool) {
        self.node_mut(node).properties.retain(|(name, value)| !is_doomed(name, value));
    }

    /// Every value of every node.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let nodes = self.chunks.iter().flat_map(|chunk| chunk.iter());
        nodes.flat_map(|node| &node.properties).map(|(_, value)| &**value)
    }

    /// Gives each move to the other colour.
    pub(crate) fn swap_colours(&mut self) {
        let nodes = self.chunks.iter_mut().flat_map(|chunk| Arc::make_mut(chunk).iter_mut());
        for ply in nodes.filter_map(|node| node.ply.as_mut()) {
            ply.colour = !ply.colour;
        }
    }

    /// Gives its move to a node that was added without one.
    pub(crate) fn set_ply(&mut self, node: NodeId, ply: Ply) {
        self.node_mut(node).ply = Some(ply);
    }

    pub(super) fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.node(node).next_sibling
    }

    fn link(&mut self, parent: NodeId, child: NodeId) {
        self.node_mut(child).next_sibling = None;
        match self.node_mut(parent).last_child.replace(child) {
            Some(elder) => self.node_mut(elder).next_sibling = Some(child),
            None => self.node_mut(parent).first_child = Some(child),
        }
    }

    fn node(&self, NodeId(id): NodeId) -> &Node {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    fn node_mut(&mut self, NodeId(id): NodeId) -> &mut Node {
        &mut Arc::make_mut(&mut self.chunks[id as usize / CHUNK])[id as usize % CHUNK]
    }
}
