//! A move of the computer, and why it was played.

use serde::Serialize;

use super::Chance;
use super::outlook::Outlook;
use crate::model::{Cell, Value};

/// A move, with how the computer came to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Where it plays.
    pub cell: Cell,
    /// What chose the move.
    pub source: Source,
    /// The proved result of playing there, or `Unknown`.
    pub value: Value,
    /// The mover's expected score, if anything judged the position.
    pub chance: Option<Chance>,
    /// How many moves deep the heuristic search went, or 0 if it did not run.
    pub depth: u32,
    /// How many positions were looked at.
    pub nodes: u64,
    /// The play that it expects, beginning with `cell`.
    pub line: Vec<Cell>,
}

/// What chose a move. It prints as its name in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// It wins at once, or stops the other side from doing so.
    Forced,
    /// The solver proved the result.
    Proof,
    /// A search found it best.
    Search,
    /// A weak level left it partly to luck.
    Chance,
}

impl Decision {
    /// A move about which nothing more is known.
    pub(super) fn bare(cell: Cell, source: Source) -> Decision {
        let (value, line) = (Value::Unknown, vec![cell]);
        Decision { cell, source, value, chance: None, depth: 0, nodes: 0, line }
    }

    /// The move of `outlook`, which a search of those `nodes` found.
    pub(super) fn found(outlook: Outlook, nodes: u64) -> Option<Decision> {
        let (cell, Outlook { value, chance, depth, line, .. }) = (outlook.best()?, outlook);
        let source = if value == Value::Unknown { Source::Search } else { Source::Proof };
        Some(Decision { cell, source, value, chance: Some(chance), depth, nodes, line })
    }
}

crate::text::display_by_name!(Source);
