//! Turns a manager's time limits into the time for one move.

use std::time::Duration;

/// The time for a move until the manager names one.
const DEFAULT_TURN: Duration = Duration::from_secs(1);

/// A move takes at most one part in this many of the time left for the game.
const MOVES_AHEAD: u32 = 16;

/// Kept back from every move for the pipes and the scheduler, besides one part in 25.
const MARGIN: Duration = Duration::from_millis(6);

/// The limits of `INFO`, in which [`Duration::MAX`] is no limit.
pub(super) struct Clock {
    turn: Duration,
    game: Duration,
    left: Duration,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock { turn: DEFAULT_TURN, game: Duration::MAX, left: Duration::MAX }
    }
}

impl Clock {
    /// Takes in `INFO key milliseconds`, if the key is about time.
    pub(super) fn set(&mut self, key: &str, milliseconds: u64) {
        let time = Duration::from_millis(milliseconds);
        match key {
            "TIMEOUT_TURN" => self.turn = time,
            "TIME_LEFT" => self.left = time,
            "TIMEOUT_MATCH" => {
                self.game = if time.is_zero() { Duration::MAX } else { time };
                self.left = self.left.min(self.game);
            }
            _ => {}
        }
    }

    /// Gives back the whole game's time.
    pub(super) fn restart(&mut self) {
        self.left = self.game;
    }

    /// How long the next move may think.
    pub(super) fn allowance(&self) -> Duration {
        let limit = self.turn.min(self.left / MOVES_AHEAD);
        limit.saturating_sub(MARGIN + limit / 25)
    }

    /// Counts `time` as used, for a manager that does not send `time_left`.
    pub(super) fn spend(&mut self, time: Duration) {
        self.left = self.left.saturating_sub(time);
    }
}
