//! The time that each side is given, and has left.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{ByMark, Mark};

const MINUTE: f64 = 60_000.0;
const SECOND: f64 = 1000.0;
/// A week, in milliseconds.
const LONGEST: f64 = 10_080.0 * MINUTE;

/// Each side's time for a round, and what each move adds. It prints and parses as minutes and
/// seconds, such as `5+3`, or as `none`, which is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "serde_json::Value")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct TimeControl {
    /// Both in milliseconds.
    pub(super) base: u64,
    pub(super) increment: u64,
}

/// The text names no [`TimeControl`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a clock is the minutes for each side, above 0 and up to a week, and the seconds that a move adds, such as 5+3, 0.5+0 or 5; or none"
)]
#[non_exhaustive]
pub struct ParseClockError;

/// The milliseconds that each side had left at an event.
#[derive(Clone, Copy, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Clock {
    pub(crate) left: ByMark<u64>,
    /// When that was. `None` in a game that is only read, where no time passes.
    #[serde(skip)]
    pub(crate) since: Option<Instant>,
}

impl TimeControl {
    /// `base` seconds for each side and `increment` more for a move, if both are within limits.
    pub fn from_seconds(base: f64, increment: f64) -> Option<TimeControl> {
        let [base, increment] = [base, increment].map(|seconds| (seconds * SECOND).round());
        ((1.0..=LONGEST).contains(&base) && (0.0..=LONGEST).contains(&increment))
            .then_some(TimeControl { base: base as u64, increment: increment as u64 })
    }

    /// The time that each side starts a round with.
    pub fn base(self) -> Duration {
        Duration::from_millis(self.base)
    }

    /// The time that a move adds.
    pub fn increment(self) -> Duration {
        Duration::from_millis(self.increment)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.base {
            0 => f.write_str("none"),
            base => write!(f, "{}+{}", base as f64 / MINUTE, self.increment as f64 / SECOND),
        }
    }
}

impl FromStr for TimeControl {
    type Err = ParseClockError;

    fn from_str(text: &str) -> Result<TimeControl, ParseClockError> {
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(TimeControl::default());
        }
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let number = |digits: &str| digits.trim().parse::<f64>().or(Err(ParseClockError));
        TimeControl::from_seconds(number(minutes)? * 60.0, number(seconds)?).ok_or(ParseClockError)
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> String {
        control.to_string()
    }
}

/// A text, or a number of minutes.
impl TryFrom<serde_json::Value> for TimeControl {
    type Error = ParseClockError;

    fn try_from(given: serde_json::Value) -> Result<TimeControl, ParseClockError> {
        given.as_str().map_or_else(|| given.to_string().parse(), str::parse)
    }
}

impl Clock {
    /// The time that `mark` had left.
    pub fn left(self, mark: Mark) -> Duration {
        Duration::from_millis(self.left[mark])
    }

    /// A clock that shows `left` now, and on which time passes.
    pub(super) fn started(left: ByMark<u64>) -> Clock {
        Clock { left, since: Some(Instant::now()) }
    }

    /// This clock, set to `left` now.
    pub(super) fn set_to(self, left: ByMark<u64>) -> Clock {
        Clock { left, since: self.since.map(|_| Instant::now()) }
    }
}

/// Clocks are equal if they show the same, whenever they were read.
impl PartialEq for Clock {
    fn eq(&self, other: &Clock) -> bool {
        self.left == other.left
    }
}
