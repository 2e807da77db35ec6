//! The two sides.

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

    /// This side as files have it, with O for Black, if `black` has the black stones.
    pub(crate) fn colour(self, black: Mark) -> Mark {
        if self == black { Mark::O } else { Mark::X }
    }
}

impl Not for Mark {
    type Output = Mark;

    fn not(self) -> Mark {
        if self == Mark::O { Mark::X } else { Mark::O }
    }
}

crate::text::display_by_name!(Mark);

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
        if mark == Mark::O { &self.o } else { &self.x }
    }
}

impl<T> IndexMut<Mark> for ByMark<T> {
    fn index_mut(&mut self, mark: Mark) -> &mut T {
        if mark == Mark::O { &mut self.o } else { &mut self.x }
    }
}
