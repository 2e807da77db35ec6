//! What a position is worth.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The result that one side can force. Anything but `Unknown` is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// It wins, whatever the other side does.
    Win,
    /// Neither side can force a win.
    Draw,
    /// It loses, unless the other side errs.
    Loss,
    /// Not proved.
    Unknown,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Value::Win => "win",
            Value::Draw => "draw",
            Value::Loss => "loss",
            Value::Unknown => "unknown",
        })
    }
}
