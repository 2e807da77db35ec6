//! The programs that play: the computer, and any other that is given a seat.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, io};

use crate::controller::job::Job;
use crate::controller::{Error, Handle, Options};
use crate::engine::{Budget, Computer, Decision};
use crate::model::{ByMark, Cell, Game, Mark, Model, Player, Sender};

/// The time for a move, a hint or an analysis, unless another is set.
const THINK: Duration = Duration::from_secs(1);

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
}

/// How the programs in a game play. By default they think for a second and vary at random.
pub struct Opponents {
    pub(crate) think: Option<Duration>,
    pub(super) pace: Duration,
    seed: u64,
    threads: usize,
    engines: ByMark<Option<Lent<dyn Opponent>>>,
    computers: ByMark<Option<(Player, Lent<Computer>)>>,
}

/// What decides the computer's moves, beside the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Limits {
    pub(crate) think: Option<Duration>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
}

/// Lent to one search thread at a time.
type Lent<T> = Arc<Mutex<T>>;

/// A program's move, and for the computer's, why.
pub(super) struct Choice {
    pub(super) cell: Cell,
    decision: Option<Decision>,
    time: Duration,
}

impl Opponents {
    /// Sets the time for a move, a hint or an analysis, and for each move of a review.
    #[must_use]
    pub fn think(self, think: Duration) -> Opponents {
        Opponents { think: Some(think), ..self }
    }

    /// Fixes the computer's random choices.
    #[must_use]
    pub fn seed(self, seed: u64) -> Opponents {
        Opponents { seed, ..self }
    }

    /// Sets the computer's threads, which are one by default.
    #[must_use]
    pub fn threads(self, threads: usize) -> Opponents {
        Opponents { threads, ..self }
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
        self.think = options.think.map(Duration::from_millis).or(self.think);
        self.seed = options.seed.unwrap_or(self.seed);
        self.threads = options.threads.unwrap_or(self.threads);
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits { think: self.think, seed: self.seed, threads: self.threads }
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::new(self.think.unwrap_or(THINK)).with_threads(self.threads)
    }

    pub(crate) fn is_seated(&self, mark: Mark) -> bool {
        self.engines[mark].is_some()
    }

    /// `model`, with an engine as the player of each mark that was given to one.
    pub(crate) fn take_seats(&self, mut model: Model) -> Model {
        for mark in Mark::ALL.into_iter().filter(|&mark| self.is_seated(mark)) {
            let setup = model.game().setup().clone();
            if !matches!(setup.player(mark), Player::Engine(_)) {
                model.reopen(setup.with_player(mark, Player::Engine("opponent".into())));
            }
        }
        model
    }

    /// Drops what the computers have worked out, so that the seed repeats each game.
    pub(super) fn forget(&mut self) {
        self.computers = ByMark::default();
    }

    /// Starts the search for the move of the program whose turn it is.
    pub(super) fn ask(
        &mut self,
        game: &Game,
        handle: &Handle,
    ) -> Result<Job<io::Result<Choice>>, Error> {
        let mark = game.board().to_move();
        let (computer, engine) =
            (self.computer(mark, game.setup().player(mark)), self.engines[mark].clone());
        let (game, started) = (game.clone(), Instant::now());
        Ok(Job::start(self.budget(), handle, move |budget, tell| {
            let chosen = match (computer, engine) {
                (Some(computer), _) => lock(&computer)
                    .decide(game.board(), budget)
                    .map(|decision| (decision.cell, Some(decision)))
                    .ok_or_else(no_move),
                (None, Some(engine)) => {
                    lock(&engine).choose(&game, budget).map(|cell| (cell, None))
                }
                (None, None) => Err(io::Error::other("no program was given its seat")),
            };
            tell(chosen.map(|(cell, decision)| Choice { cell, decision, time: started.elapsed() }));
        })?)
    }

    /// The computer of `mark`, if `player` is one. It is kept between moves, with what it has worked out.
    fn computer(&mut self, mark: Mark, player: &Player) -> Option<Lent<Computer>> {
        let seed = self.seed.wrapping_mul(2) | mark as u64;
        let fresh = || match *player {
            Player::Computer(level) => Some(Computer::new(level, seed)),
            Player::Ladder(rung) => Some(Computer::ladder(rung, seed)),
            _ => None,
        };
        let kept = self.computers[mark].take().filter(|(kept, _)| kept == player);
        let seat = kept.or_else(|| Some((player.clone(), Arc::new(Mutex::new(fresh()?)))))?;
        Some(self.computers[mark].insert(seat).1.clone())
    }
}

fn lock<T: ?Sized>(lent: &Mutex<T>) -> MutexGuard<'_, T> {
    lent.lock().unwrap_or_else(PoisonError::into_inner)
}

fn no_move() -> io::Error {
    io::Error::other("no move is left")
}

impl Choice {
    pub(super) fn sender(&self) -> Sender {
        if self.decision.is_some() { Sender::Computer } else { Sender::Engine }
    }

    pub(super) fn log(&self, id: u64, mark: Mark, player: &Player) {
        const DECISION: &str = "tictactoe::decision";
        let (row, column, ms) = (self.cell.row(), self.cell.column(), self.time.as_millis() as u64);
        let Some(Decision { source, value, chance, nodes, line, .. }) = &self.decision else {
            return log::info!(target: DECISION, id, mark:%, row, column, player:%, source = "engine", ms; "");
        };
        let line: Vec<_> = line.iter().map(Cell::pair).collect();
        log::info!(target: DECISION, id, mark:%, row, column, player:%, source:%, value:%,
            chance:serde, nodes, ms, line:serde; "");
    }
}

impl Default for Opponents {
    fn default() -> Opponents {
        Opponents {
            think: None,
            pace: Duration::ZERO,
            seed: fastrand::u64(..),
            threads: 1,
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
        Computer::choose(self, game.board(), budget).ok_or_else(no_move)
    }
}

impl Opponent for Box<dyn Opponent> {
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell> {
        (**self).choose(game, budget)
    }
}
