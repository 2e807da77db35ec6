//! The two sides.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use serde::{Deserialize, Serialize};

/// One of the two sides. `!mark` is the other one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Mark {
    /// Player 1, stored as 0.
    #[serde(alias = "o")]
    O,
    /// Player 2, stored as 1.
    #[serde(alias = "x")]
    X,
}

impl Mark {
    /// Both marks, O first.
    pub const ALL: [Mark; 2] = [Mark::O, Mark::X];

    /// The mark that a value of the nested array stands for.
    pub(crate) fn from_value(value: i8) -> Option<Mark> {
        match value {
            0 => Some(Mark::O),
            1 => Some(Mark::X),
            _ => None,
        }
    }
}

impl Not for Mark {
    type Output = Mark;

    fn not(self) -> Mark {
        match self {
            Mark::O => Mark::X,
            Mark::X => Mark::O,
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Mark::O => "O",
            Mark::X => "X",
        })
    }
}

/// One value for each side, indexed by [`Mark`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ByMark<T> {
    /// O's.
    pub o: T,
    /// X's.
    pub x: T,
}

impl<T> ByMark<T> {
    /// What `value` gives for each mark.
    pub fn from_fn(mut value: impl FnMut(Mark) -> T) -> ByMark<T> {
        ByMark { o: value(Mark::O), x: value(Mark::X) }
    }
}

impl<T> Index<Mark> for ByMark<T> {
    type Output = T;

    fn index(&self, mark: Mark) -> &T {
        match mark {
            Mark::O => &self.o,
            Mark::X => &self.x,
        }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        match mark {
            Mark::O => &mut self.o,
            Mark::X => &mut self.x,
        }
    }
}
