//! The programs that play: the computer, and any other that is given a seat.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io};

use crate::controller::job::Job;
use crate::controller::{Error, Handle};
use crate::engine::{Budget, Computer};
use crate::model::{ByMark, Cell, Game, Level, Mark, Player};

/// A program that chooses moves, for a [`Player::Engine`] seat.
pub trait Opponent: Send {
    /// Chooses a free cell for the side to move. It runs on a thread of its own, and must
    /// return soon after `budget` is spent, because undo and exit wait for it.
    ///
    /// # Errors
    ///
    /// An error ends the game, and so does an illegal move, unless the search was cancelled.
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell>;
}

/// How the programs in a game play. By default they think for a second and vary at random.
pub struct Opponents {
    pub(super) think: Duration,
    pub(super) pace: Duration,
    seed: u64,
    engines: ByMark<Option<Shared>>,
    computers: ByMark<Option<(Level, Shared)>>,
}

/// Lent to one search thread at a time.
type Shared = Arc<Mutex<dyn Opponent>>;

impl Opponents {
    /// Sets the time for a move or a hint.
    #[must_use]
    pub fn think(self, think: Duration) -> Opponents {
        Opponents { think, ..self }
    }

    /// Fixes the computer's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Opponents {
        Opponents { seed, ..self }
    }

    /// Sets the least time between moves when no person plays, so that one can follow them.
    #[must_use]
    pub fn pace(self, pace: Duration) -> Opponents {
        Opponents { pace, ..self }
    }

    /// Has `opponent` play `mark`, whose player must be a [`Player::Engine`].
    #[must_use]
    pub fn seat(mut self, mark: Mark, opponent: impl Opponent + 'static) -> Opponents {
        self.engines[mark] = Some(Arc::new(Mutex::new(opponent)));
        self
    }

    /// Starts the search for the move of the program whose turn it is.
    pub(super) fn ask(
        &mut self,
        game: &Game,
        handle: &Handle,
    ) -> Result<Job<io::Result<Cell>>, Error> {
        let mark = game.board().to_move();
        let opponent = match *game.setup().player(mark) {
            Player::Computer(level) => self.computer(mark, level),
            _ => self.engines[mark].clone().ok_or_else(|| Error::Opponent {
                mark,
                cause: io::Error::other("no program was given its seat"),
            })?,
        };
        let game = game.clone();
        Ok(Job::start(Budget::new(self.think), handle, move |budget, tell| {
            tell(opponent.lock().unwrap_or_else(PoisonError::into_inner).choose(&game, budget));
        })?)
    }

    /// The computer of `mark`. It is kept between moves, with what it has worked out.
    fn computer(&mut self, mark: Mark, level: Level) -> Shared {
        let kept = self.computers[mark].take().filter(|(kept, _)| *kept == level);
        let fresh = || -> (Level, Shared) {
            (
                level,
                Arc::new(Mutex::new(Computer::new(level, self.seed.wrapping_mul(2) | mark as u64))),
            )
        };
        let seat = kept.unwrap_or_else(fresh);
        self.computers[mark].insert(seat).1.clone()
    }
}

impl Default for Opponents {
    fn default() -> Opponents {
        Opponents {
            think: Duration::from_secs(1),
            pace: Duration::ZERO,
            seed: fastrand::u64(..),
            engines: ByMark::default(),
            computers: ByMark::default(),
        }
    }
}

impl fmt::Debug for Opponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Opponents");
        fields.field("think", &self.think).field("seed", &self.seed).finish_non_exhaustive()
    }
}

impl Opponent for Computer {
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell> {
        Computer::choose(self, game.board(), budget)
            .ok_or_else(|| io::Error::other("the board is full"))
    }
}
