//! How well one side stands, as a number.

use std::fmt;
use std::ops::Not;

use serde::{Deserialize, Serialize};

/// A side's expected score, with a win as 1 and a draw as ½. `!chance` is the other side's.
///
/// It is kept in thousandths, prints as a percentage, and is a number from 0 to 1 in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Chance(u16);

impl Chance {
    /// A proved loss.
    pub const LOST: Chance = Chance(0);
    /// A proved draw, or an even game.
    pub const EVEN: Chance = Chance(500);
    /// A proved win.
    pub const WON: Chance = Chance(1000);
    /// A win that a search has seen and nothing has proved. No other estimate is as high.
    pub(crate) const SEEN_TO_WIN: Chance = Chance(999);

    /// The chance nearest to `fraction` that leaves some doubt, as an estimate must.
    pub(crate) fn estimated(fraction: f64) -> Chance {
        Chance::from(fraction).clamp(Chance(10), !Chance(10))
    }

    /// From 0 to 1.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / f64::from(Chance::WON.0)
    }

    /// From 0 to 100, and either of those only if the result is certain.
    pub fn percent(self) -> u8 {
        let rounded = ((self.0 + 5) / 10) as u8;
        if matches!(self, Chance::LOST | Chance::WON) { rounded } else { rounded.clamp(1, 99) }
    }

    /// How far this lies above `other`, in thousandths.
    pub(crate) fn above(self, other: Chance) -> u16 {
        self.0.saturating_sub(other.0)
    }
}

/// The nearest chance; below 0 it is 0, and above 1 it is 1.
impl From<f64> for Chance {
    fn from(fraction: f64) -> Chance {
        Chance((fraction * f64::from(Chance::WON.0)).round() as u16).min(Chance::WON)
    }
}

impl From<Chance> for f64 {
    fn from(chance: Chance) -> f64 {
        chance.fraction()
    }
}

impl Not for Chance {
    type Output = Chance;

    fn not(self) -> Chance {
        Chance(Chance::WON.0 - self.0)
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}%", self.percent()))
    }
}
