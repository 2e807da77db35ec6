//! The programs that play: the computer, and any other that is given a seat.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fmt, io};

use crate::engine::{Budget, Computer};
use crate::model::{Action, ByMark, Cell, Game, Level, Mark, Model, Player};
use crate::options::Options;

/// The time for a move, a hint or an analysis, unless another is set.
const THINK: Duration = Duration::from_secs(1);

/// With a clock, a move takes one part in this many of the time left, and half the increment.
const MOVES_AHEAD: u32 = 30;

/// A program that chooses moves. Give it a mark with [`Opponents::seat`].
pub trait Opponent: Send {
    /// Chooses a legal move for the side to move. It runs on a thread of its own, and must
    /// return soon after `budget` is spent, because undo and exit wait for it.
    ///
    /// [`Budget::left`] is the time that remains. To try moves out, clone the game's board and
    /// use [`place`](crate::Board::place) and [`take_back`](crate::Board::take_back).
    ///
    /// # Errors
    ///
    /// An error ends the game, and so does an illegal move, unless the search was cancelled.
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell>;

    /// Its next steps while the game [is in its opening](Game::is_in_opening). With none, as
    /// by default, the built-in computer takes the step for it.
    ///
    /// # Errors
    ///
    /// As [`Opponent::choose`].
    fn open(&mut self, game: &Game, budget: &Budget) -> io::Result<Vec<Action>> {
        let _ = (game, budget);
        Ok(Vec::new())
    }
}

/// How the programs in a game play. By default they think for a second and vary at random.
pub struct Opponents {
    pub(super) limits: Limits,
    pub(super) pace: Duration,
    /// Each is lent to one search thread at a time.
    pub(super) engines: ByMark<Option<Arc<Mutex<dyn Opponent>>>>,
}

/// What decides the computer's moves, beside the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) think: Option<Duration>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

impl Opponents {
    /// Sets the time for a move, a hint or an analysis, and for each move of a review.
    #[must_use]
    pub fn think(self, think: Duration) -> Opponents {
        Opponents { limits: Limits { think: Some(think), ..self.limits }, ..self }
    }

    /// Fixes the computer's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Opponents {
        Opponents { limits: Limits { seed, ..self.limits }, ..self }
    }

    /// Sets the least time between moves when no person plays, so that one can follow them.
    #[must_use]
    pub fn pace(self, pace: Duration) -> Opponents {
        Opponents { pace, ..self }
    }

    /// Has `opponent` play `mark`, whose player becomes a [`Player::Engine`] if it is not one.
    #[must_use]
    pub fn seat(mut self, mark: Mark, opponent: impl Opponent + 'static) -> Opponents {
        self.engines[mark] = Some(Arc::new(Mutex::new(opponent)));
        self
    }

    /// Takes the time, seed and threads that `options` give.
    pub(crate) fn adjust(&mut self, options: &Options) {
        let limits = &mut self.limits;
        limits.think = options.think.map(Duration::from_millis).or(limits.think);
        limits.seed = options.seed.unwrap_or(limits.seed);
        limits.threads = options.threads.unwrap_or(limits.threads);
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.limits.think.unwrap_or(THINK)).with_threads(self.limits.threads)
    }

    /// The budget of `mark` for its next step: a share of its clock, or less if a time was set.
    pub(super) fn budget_in(&self, game: &Game, mark: Mark) -> Budget {
        let Some((left, control)) = game.time_left(mark).zip(game.time_control()) else {
            return self.budget();
        };
        let share = (left / MOVES_AHEAD + control.increment() / 2).min(left / 4);
        let time = self.limits.think.map_or(share, |think| think.min(share));
        Budget::new(time).with_threads(self.limits.threads)
    }

    /// A seed that differs with each step of each round.
    pub(super) fn seed_in(&self, game: &Game) -> u64 {
        let step = game.round().wrapping_mul(1000).wrapping_add(game.steps() as u64);
        fastrand::Rng::with_seed(self.limits.seed).u64(..) ^ step
    }

    pub(crate) fn is_seated(&self, mark: Mark) -> bool {
        self.engines[mark].is_some()
    }

    /// `model`, with an engine as the player of each mark that was given to one.
    pub(crate) fn take_seats(&self, mut model: Model) -> Model {
        for mark in Mark::ALL.into_iter().filter(|&mark| self.is_seated(mark)) {
            let setup = model.game().setup().clone();
            if !matches!(setup.player(mark), Player::Engine(_)) {
                let setup = setup.with_player(mark, Player::Engine("opponent".into()));
                model.load(model.game().reopened(setup));
            }
        }
        model
    }

    pub(super) fn computer(&self, mark: Mark, player: &Player) -> Option<Computer> {
        let seed = self.limits.seed.wrapping_mul(2) | mark as u64;
        match *player {
            Player::Computer(level) => Some(Computer::new(level, seed)),
            Player::Numbered(level) => Some(Computer::ladder(level, seed)),
            Player::Human | Player::Engine(_) | Player::Remote => None,
        }
    }
}

/// `budget`, cut down to how closely `player` looks at each position of an opening.
pub(super) fn handicapped(budget: &Budget, player: &Player) -> Budget {
    let rung = match player {
        Player::Computer(Level::Novice) => 1,
        Player::Computer(Level::Casual) => 3,
        Player::Computer(Level::Strong) => 6,
        Player::Numbered(level) if level.get() < 10 => level.get(),
        _ => return budget.clone(),
    };
    budget.clone().with_nodes(50 << rung)
}

impl Default for Opponents {
    fn default() -> Opponents {
        let limits = Limits { think: None, seed: fastrand::u64(..), threads: 1 };
        Opponents { limits, pace: Duration::ZERO, engines: ByMark::default() }
    }
}

impl fmt::Debug for Opponents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponents").field("limits", &self.limits).finish_non_exhaustive()
    }
}

impl Opponent for Box<dyn Opponent> {
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell> {
        (**self).choose(game, budget)
    }

    fn open(&mut self, game: &Game, budget: &Budget) -> io::Result<Vec<Action>> {
        (**self).open(game, budget)
    }
}
