//! The manager's end: asks someone else's engine for moves.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::{EngineError, Fault};
use super::process::{Patience, Process};
use super::wire::{WIN_LENGTH, read_cell, split_word, write_cell};
use crate::engine::Budget;
use crate::model::{Board, Cell, Rules};
use crate::text::printable;

/// How long an engine has to start, and how far it may overrun its time for a move.
const GRACE: Duration = Duration::from_secs(5);

/// The least time from an engine's move to our next command. Rapfi drops what it reads until
/// just after it has moved, and a forced reply would come sooner than that.
const BREATHER: Duration = Duration::from_millis(25);

/// The shortest time for a move that an engine is told of. Rapfi takes zero for no limit.
const SHORTEST_TURN: Duration = Duration::from_millis(1);

/// The longest time for a move that an engine is told of. Many add it to a 32-bit clock.
const LONGEST_TURN: Duration = Duration::from_secs(24 * 60 * 60);

/// A Gomocup engine, running as a child process with its standard error discarded.
///
/// Dropping it ends the process and whatever that started. So does our own death, of any cause.
#[derive(Debug)]
pub struct Engine {
    path: PathBuf,
    /// None after a fault or a cancellation, so that a late answer can never be read.
    instance: Option<Instance>,
}

impl Engine {
    /// Runs the program at `path` and gives it a board for `rules`.
    ///
    /// # Errors
    ///
    /// If the line length is not five, the program cannot be run, or it does not accept the
    /// board within five seconds.
    pub fn start(path: &Path, rules: Rules) -> Result<Engine, EngineError> {
        let instance = Instance::open(path, rules, &Budget::new(Duration::MAX));
        let instance = instance.map_err(|fault| EngineError::new(path, fault))?;
        Ok(Engine { path: path.to_owned(), instance: Some(instance) })
    }

    /// The engine's move on `board`, which the round's `moves` led to. Any position may follow
    /// any other, on a board of any size.
    ///
    /// # Errors
    ///
    /// If `budget` is cancelled, or the engine refuses, quits, floods its output, plays an
    /// illegal move, or is five seconds over `budget`. The next call then starts it afresh.
    pub fn choose(
        &mut self,
        board: &Board,
        moves: &[Cell],
        budget: &Budget,
    ) -> Result<Cell, EngineError> {
        self.ask(board, moves, budget).map_err(|fault| EngineError::new(&self.path, fault))
    }

    fn ask(&mut self, board: &Board, moves: &[Cell], budget: &Budget) -> Result<Cell, Fault> {
        // The protocol allows any order, but some engines tell the colours from it.
        let mut stones: Vec<Cell> =
            board.rules().cells().filter(|&cell| board.get(cell).is_some()).collect();
        stones.sort_by_cached_key(|stone| moves.iter().position(|cell| cell == stone));
        let stones: Vec<Stone> = stones
            .into_iter()
            .map(|cell| Stone { cell, is_own: board.get(cell) == Some(board.to_move()) })
            .collect();

        let kept = self.instance.take().filter(|instance| instance.rules == board.rules());
        let mut instance = match kept.and_then(|instance| instance.ready_for(&stones, budget)) {
            Some(instance) => instance,
            None => Instance::open(&self.path, board.rules(), budget)?,
        };
        let cell = instance.choose(stones, budget)?;
        board.check_free(cell).map_err(|error| Fault::Illegal(cell, error))?;
        self.instance = Some(instance);
        Ok(cell)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(instance) = self.instance.take() {
            instance.process.dismiss();
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stone {
    cell: Cell,
    is_own: bool,
}

/// One run of the engine.
#[derive(Debug)]
struct Instance {
    process: Process,
    rules: Rules,
    /// What is on the engine's board, in the order of play.
    stones: Vec<Stone>,
    /// What is left of the [`BREATHER`].
    breather: Budget,
}

impl Instance {
    fn open(path: &Path, rules: Rules, budget: &Budget) -> Result<Instance, Fault> {
        if rules.win_length() != WIN_LENGTH {
            return Err(Fault::LineLength(rules.win_length()));
        }
        let process = Process::spawn(path).map_err(Fault::Start)?;
        let breather = Budget::new(Duration::ZERO);
        let mut instance = Instance { process, rules, stones: Vec::new(), breather };
        match instance.clear(&format!("START {}\n", rules.board_size()), budget) {
            Ok(()) => Ok(instance),
            Err(Fault::Refused(words)) => Err(Fault::Size(rules.board_size(), words)),
            Err(fault) => Err(fault),
        }
    }

    /// The instance with a board that is empty or one move short of `stones`, or `None` if the
    /// engine does not know `RESTART`, which is optional.
    fn ready_for(mut self, stones: &[Stone], budget: &Budget) -> Option<Instance> {
        let goes_on =
            stones.split_last().is_some_and(|(last, rest)| !last.is_own && rest == self.stones);
        (goes_on || self.stones.is_empty() || self.clear("RESTART\n", budget).is_ok())
            .then_some(self)
    }

    fn clear(&mut self, command: &str, budget: &Budget) -> Result<(), Fault> {
        self.stones.clear();
        self.ask(command, GRACE, budget, |line| (split_word(line).0 == "OK").then_some(()))
    }

    fn choose(&mut self, stones: Vec<Stone>, budget: &Budget) -> Result<Cell, Fault> {
        let position = match stones.last() {
            None => "BEGIN\n".to_owned(),
            Some(last) if !self.stones.is_empty() => format!("TURN {}\n", write_cell(last.cell)),
            Some(_) => {
                let line = |stone: &Stone| {
                    format!("{},{}\n", write_cell(stone.cell), if stone.is_own { 1 } else { 2 })
                };
                format!("BOARD\n{}DONE\n", stones.iter().map(line).collect::<String>())
            }
        };
        let time = budget.left().clamp(SHORTEST_TURN, LONGEST_TURN);
        let game = if self.stones.is_empty() { "INFO rule 0\nINFO timeout_match 0\n" } else { "" };
        let turn = format!("INFO timeout_turn {}\nINFO time_left {}\n", time.as_millis(), i32::MAX);
        let cell = self.ask(&[game, &turn, &position].concat(), time + GRACE, budget, read_cell)?;
        self.breather = Budget::new(BREATHER);
        self.stones = stones;
        self.stones.push(Stone { cell, is_own: true });
        Ok(cell)
    }

    /// The first line that `read` understands. Messages and banners are passed over.
    fn ask<T>(
        &mut self,
        lines: &str,
        time: Duration,
        budget: &Budget,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Fault> {
        std::thread::sleep(self.breather.left());
        let patience = Patience::new(time).cancelled_with(budget);
        self.process.ask(lines, patience, |line| match split_word(line).0.as_str() {
            "ERROR" | "UNKNOWN" => Some(Err(Fault::Refused(printable(line, 120)))),
            _ => read(line).map(Ok),
        })?
    }
}
