//! How a game's clock runs, and how its readings get into events.

use std::time::{Duration, Instant};

use super::{ByMark, Clock, Event, Game, Mark, Termination, TimeControl};

impl Game {
    /// The time control of this round. Practice has none.
    #[inline]
    pub fn time_control(&self) -> Option<TimeControl> {
        self.setup.time_control().filter(|_| !self.is_practice())
    }

    /// The side whose clock is running. None runs before the first move, or in a replay.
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
