//! The time that each side is given and has left, and how that gets into events.

use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{ByMark, Event, Game, Mark, Termination};
use crate::text::{self, ParseError};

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
    type Err = ParseError;

    fn from_str(text: &str) -> Result<TimeControl, ParseError> {
        const FORM: &str = "a clock is the minutes for each side, above 0 and up to a week, and \
                            the seconds that a move adds, such as 5+3, 0.5+0 or 5; or none";
        if text.trim().eq_ignore_ascii_case("none") {
            return Ok(TimeControl::default());
        }
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let [minutes, seconds] = [minutes, seconds].map(|it| it.trim().parse().unwrap_or(f64::NAN));
        TimeControl::from_seconds(minutes * 60.0, seconds).ok_or_else(|| ParseError(FORM.into()))
    }
}

impl From<TimeControl> for String {
    fn from(control: TimeControl) -> String {
        control.to_string()
    }
}

/// A text, or a number of minutes.
impl TryFrom<serde_json::Value> for TimeControl {
    type Error = ParseError;

    fn try_from(given: serde_json::Value) -> Result<TimeControl, ParseError> {
        text::unquoted(&given).parse()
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

impl Game {
    /// The time control of this round. Practice has none.
    #[inline]
    pub fn time_control(&self) -> Option<TimeControl> {
        self.setup.time_control().filter(|_| !self.is_practice())
    }

    /// The side whose clock is running. None runs before the first move, in a replay, or until
    /// the guest has come.
    pub fn running(&self) -> Option<Mark> {
        let has_begun = !self.clocks.is_empty() && self.steps() > 0;
        let runs = has_begun && !self.ended && self.clock.since.is_some();
        self.time_control().filter(|_| runs).and_then(|_| self.to_move())
    }

    /// The time that `mark` has left at this very moment, if there is a clock.
    pub fn time_left(&self, mark: Mark) -> Option<Duration> {
        self.time_control().map(|_| Duration::from_millis(self.left_now()[mark]))
    }

    /// When the running clock runs out.
    pub fn flag_falls(&self) -> Option<Instant> {
        self.clock.since?.checked_add(self.clock.left(self.running()?))
    }

    /// True if there is a clock, and no time passes on it.
    pub(crate) fn is_clock_stopped(&self) -> bool {
        self.time_control().is_some() && self.clock.since.is_none()
    }

    /// This game with its clock stopped, or going on from now.
    pub(crate) fn with_clock_stopped(&self, is_stopped: bool) -> Game {
        let clock = Clock { left: self.left_now(), since: (!is_stopped).then(Instant::now) };
        Game { clock, ..self.clone() }
    }

    /// This game as if its clock had stood still for `pause`.
    pub(crate) fn with_time_back(&self, pause: Duration) -> Game {
        let clock = Clock { since: self.clock.since.map(|since| since + pause), ..self.clock };
        Game { clock, ..self.clone() }.with_clock_stopped(false)
    }

    pub(crate) fn left_now(&self) -> ByMark<u64> {
        let mut left = self.clock.left;
        if let Some((mark, since)) = self.running().zip(self.clock.since) {
            left[mark] = left[mark].saturating_sub(since.elapsed().as_millis() as u64);
        }
        left
    }

    /// What the clock showed after that many steps.
    pub(super) fn left_after(&self, steps: usize) -> ByMark<u64> {
        let full = ByMark::from_fn(|_| self.time_control().unwrap_or_default().base);
        steps.checked_sub(1).and_then(|last| self.clocks.get(last)).copied().unwrap_or(full)
    }

    /// Puts the clock back to where it stood after the last step.
    pub(super) fn reset_clock(&mut self) {
        if self.setup.time_control().is_some() {
            self.clock = self.clock.set_to(self.left_after(self.steps()));
        }
    }

    /// Gives `event` the clock as it will leave it, unless it brings its own.
    #[inline]
    pub(super) fn stamp(&self, event: &mut Event) {
        let Some(control) = self.time_control() else { return };
        let (mut left, mark) = (self.left_now(), self.turn().mark);
        match *event {
            Event::MarkPlaced { .. } => left[mark] = left[mark].saturating_add(control.increment),
            Event::MoveUndone { .. } | Event::DecisionUndone { .. } => {
                left = self.left_after(self.steps().saturating_sub(1));
            }
            Event::RoundWon { mark, by: Termination::Time, .. } => left[!mark] = 0,
            _ => {}
        }
        if let Some(clock) = event.clock_mut() {
            clock.get_or_insert(self.clock.set_to(left));
        }
    }

    /// Takes the `clock` of an event, if it has one.
    pub(super) fn set_clock(&mut self, clock: Option<Clock>) {
        self.clock = clock.unwrap_or(self.clock);
    }

    /// The same for the step that was just taken, so that undo can come back to it.
    #[inline]
    pub(crate) fn keep_clock(&mut self, clock: Option<Clock>) {
        let Some(clock) = clock else { return };
        let steps = self.steps();
        self.clocks.resize(self.clocks.len().max(steps), self.clock.left);
        self.clocks[steps - 1] = clock.left;
        self.clock = clock;
    }
}
