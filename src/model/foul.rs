//! The three moves that renju forbids to Black.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What makes a move forbidden under renju. A move that is two of these at once is
/// named by the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which can lie on one line. A four is one move from five.
    DoubleFour,
    /// Two open threes. An open three is one allowed move from a four with both ends free.
    DoubleThree,
}

impl Foul {
    /// What the name means, for someone who is new to renju.
    pub fn meaning(self) -> &'static str {
        match self {
            Foul::Overline => "six or more in a row",
            Foul::DoubleFour => "two fours at once",
            Foul::DoubleThree => "two open threes at once",
        }
    }
}

/// `overline`, `double four` or `double three`.
impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double four",
            Foul::DoubleThree => "double three",
        })
    }
}
