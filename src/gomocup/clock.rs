//! Turns a manager's time limits into the time for one move.

use std::time::Duration;

/// A move takes at most one part in this many of the time left for the game.
const MOVES_AHEAD: u32 = 16;

/// Kept back from every move for the pipes and the scheduler, besides one part in 25.
const MARGIN: Duration = Duration::from_millis(6);

/// The limits of `INFO`, where the manager has set them.
#[derive(Default)]
pub(super) struct TimeLimits {
    turn: Option<Duration>,
    /// Zero is the manager's word that there is no limit.
    game: Option<Duration>,
    left: Option<Duration>,
    /// True if the manager has said what is `left` since the last move.
    is_fresh: bool,
}

impl TimeLimits {
    /// Takes in `INFO key milliseconds`, if the key is about time.
    pub(super) fn set(&mut self, key: &str, milliseconds: u64) {
        let time = Duration::from_millis(milliseconds);
        match key {
            "TIMEOUT_TURN" => self.turn = Some(time),
            "TIME_LEFT" => {
                // Some managers count down from zero in a game without a limit.
                self.left = Some(time).filter(|_| !time.is_zero() || self.game != Some(time));
                self.is_fresh = true;
            }
            "TIMEOUT_MATCH" => {
                self.game = Some(time);
                self.is_fresh &= self.left.is_some_and(|left| left < time);
                self.restart();
            }
            _ => {}
        }
    }

    /// Gives back the whole game's time, unless the manager has just said what is left.
    /// Yixin-Board does so, and then sends `START`, before every move.
    pub(super) fn restart(&mut self) {
        if !self.is_fresh {
            self.left = self.game.filter(|game| !game.is_zero());
        }
    }

    /// How long the next move may think, with `default_turn` if the manager has named none.
    pub(super) fn allowance(&self, default_turn: Duration) -> Duration {
        let share = self.left.map_or(Duration::MAX, |left| left / MOVES_AHEAD);
        let limit = self.turn.unwrap_or(default_turn).min(share);
        limit.saturating_sub(MARGIN + limit / 25)
    }

    /// Counts `time` as used, for a manager that does not send `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(time));
        self.is_fresh = false;
    }
}
