//! The manager's end: asks someone else's engine for moves.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::error::{EngineError, EngineFault};
use super::process::Process;
use super::wire::{RULES, WIN_LENGTH, read_cell, split_word, write_cell};
use crate::controller::Opponent;
use crate::engine::Budget;
use crate::model::{Action, Ask, Board, Cell, Choice, Game, Opening, Rules};

/// How long an engine has to start, and how far it may overrun its time for a move.
const GRACE: Duration = Duration::from_secs(5);

/// The least time from an engine's move to our next command. Rapfi drops what it reads until
/// just after it has moved, and a forced reply would come sooner than that.
const PAUSE: Duration = Duration::from_millis(25);

/// The shortest time for a move that an engine is told of. Rapfi takes zero for no limit.
const SHORTEST_TURN: Duration = Duration::from_millis(1);

/// The longest time for a move that an engine is told of. Many add it to a 32-bit clock.
const LONGEST_TURN: Duration = Duration::from_secs(24 * 60 * 60);

/// A Gomocup engine, running as a child process.
///
/// Dropping it ends the process and whatever that started. So does our own death, of any cause.
#[derive(Debug)]
pub struct Engine {
    path: PathBuf,
    arguments: Vec<OsString>,
    /// None after a fault or a cancellation, so that a late answer can never be read.
    instance: Option<Instance>,
    /// In a seat with a clock, the time for the round and the time left.
    clock: Option<(Duration, Duration)>,
}

impl Engine {
    /// Runs the program at `path` with `arguments`, and gives it a board for `rules`.
    ///
    /// # Errors
    ///
    /// If the line length is not five, the program cannot be run, or it does not accept the
    /// board within five seconds.
    pub fn start(path: &Path, arguments: &[OsString], rules: Rules) -> Result<Engine, EngineError> {
        let instance = Instance::open(path, arguments, rules, &Budget::unlimited());
        let instance = instance.map_err(|fault| EngineError::new(path, fault))?;
        let arguments = arguments.to_vec();
        Ok(Engine { path: path.to_owned(), arguments, instance: Some(instance), clock: None })
    }

    /// The engine's move on `board`, which the round's `moves` led to. Any position may follow
    /// any other, on a board of any size and under any rule. The engine is told of every limit
    /// that `budget` sets.
    ///
    /// # Errors
    ///
    /// If `budget` is cancelled, or the engine refuses, quits, floods its output, plays an
    /// illegal move, has printed a second move since its last, or is five seconds over `budget`.
    /// The next call then starts it afresh.
    pub fn choose(
        &mut self,
        board: &Board,
        moves: &[Cell],
        budget: &Budget,
    ) -> Result<Cell, EngineError> {
        self.ask(board, moves, budget).map_err(|fault| EngineError::new(&self.path, fault))
    }

    fn ask(&mut self, board: &Board, moves: &[Cell], budget: &Budget) -> Result<Cell, EngineFault> {
        let mut stones = in_order(board, moves);
        let mut instance = self.instance_for(board.rules(), &stones, budget)?;
        let (info, time) = instance.info(self.clock, budget);
        let (request, process) = (info + &instance.position(&stones), &mut instance.process);
        let (mut cell, is_suggestion) = process.ask(&request, time + GRACE, budget, read_move)?;
        if is_suggestion {
            cell =
                process.ask(&format!("PLAY {}\n", write_cell(cell)), GRACE, budget, read_cell)?;
        }
        board.check_move(cell).map_err(|error| EngineFault::Illegal(cell, error))?;
        stones.push(Stone { cell, is_own: true });
        self.instance = Some(Instance { stones, pause: Budget::new(PAUSE), ..instance });
        Ok(cell)
    }

    /// Asks `SWAP2BOARD`, at the steps that it covers.
    fn swap2(&mut self, game: &Game, budget: &Budget) -> Result<Vec<Action>, EngineFault> {
        let is_covered = game.moves().is_empty() || matches!(game.turn().ask, Ask::Choose { .. });
        if game.setup().opening() != Opening::Swap2 || !is_covered {
            return Ok(Vec::new());
        }
        let mut instance = self.instance_for(game.rules(), &[], budget)?;
        let stones: String = game.moves().iter().map(|&cell| write_cell(cell) + "\n").collect();
        let (info, time) = instance.info(self.clock, budget);
        let read = |line: &str| read_swap2(line, game.moves().len());
        let request = format!("{info}SWAP2BOARD\n{stones}DONE\n");
        let actions = instance.process.ask(&request, time + GRACE, budget, read)?;
        self.instance = Some(Instance { pause: Budget::new(PAUSE), ..instance });
        Ok(actions)
    }

    /// The running engine if it can go on to `stones`, or else a new one.
    fn instance_for(
        &mut self,
        rules: Rules,
        stones: &[Stone],
        budget: &Budget,
    ) -> Result<Instance, EngineFault> {
        let kept = self.instance.take().map(Instance::after_pause).transpose()?;
        let kept = kept.filter(|instance| instance.rules == rules);
        match kept.and_then(|instance| instance.ready_for(stones, budget)) {
            Some(instance) => Ok(instance),
            None => Instance::open(&self.path, &self.arguments, rules, budget),
        }
    }

    fn read_clock(&mut self, game: &Game) {
        self.clock = game.time_control().map(|it| it.base()).zip(game.time_left(game.turn().mark));
    }
}

impl Opponent for Engine {
    fn choose(&mut self, game: &Game, budget: &Budget) -> io::Result<Cell> {
        self.read_clock(game);
        Engine::choose(self, game.board(), game.moves(), budget).map_err(io::Error::other)
    }

    fn open(&mut self, game: &Game, budget: &Budget) -> io::Result<Vec<Action>> {
        self.read_clock(game);
        match self.swap2(game, budget) {
            // The command is optional, so we decide for an engine that does not take it.
            Err(EngineFault::Refused(words)) => {
                log::info!("the engine refused SWAP2BOARD: {words}");
                Ok(Vec::new())
            }
            actions => actions.map_err(|it| io::Error::other(EngineError::new(&self.path, it))),
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        if let Some(instance) = self.instance.take() {
            instance.process.end();
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stone {
    cell: Cell,
    is_own: bool,
}

/// The stones on `board` as if they had been played in turn, since an engine tells the colours
/// from their order: set-up stones by turns with black first, and then the `moves`.
fn in_order(board: &Board, moves: &[Cell]) -> Vec<Stone> {
    let mut stones = Vec::new();
    for mark in [board.black(), !board.black()] {
        let (played, set_up): (Vec<_>, Vec<_>) =
            board.stones(mark).partition(|cell| moves.contains(cell));
        for (rank, cell) in set_up.into_iter().chain(played).enumerate() {
            let turn = moves.iter().position(|&played| played == cell);
            stones.push(((turn, rank), Stone { cell, is_own: mark == board.to_move() }));
        }
    }
    stones.sort_by_key(|&(place, _)| place);
    stones.into_iter().map(|(_, stone)| stone).collect()
}

/// One run of the engine.
#[derive(Debug)]
struct Instance {
    process: Process,
    rules: Rules,
    /// What is on the engine's board, in the order of play.
    stones: Vec<Stone>,
    /// What is left of the [`PAUSE`].
    pause: Budget,
    /// The limits that it was last told of, where 0 nodes is none.
    nodes: u64,
    threads: usize,
}

impl Instance {
    fn open(
        path: &Path,
        arguments: &[OsString],
        rules: Rules,
        budget: &Budget,
    ) -> Result<Instance, EngineFault> {
        if rules.win_length() != WIN_LENGTH {
            return Err(EngineFault::LineLength(rules.win_length()));
        }
        let process = Process::spawn(path, arguments).map_err(EngineFault::Start)?;
        let pause = Budget::new(Duration::ZERO);
        let mut instance =
            Instance { process, rules, stones: Vec::new(), pause, nodes: 0, threads: 1 };
        match instance.clear(&format!("START {}\n", rules.board_size()), budget) {
            Ok(()) => Ok(instance),
            Err(EngineFault::Refused(words)) => Err(EngineFault::Size(rules.board_size(), words)),
            Err(fault) => Err(fault),
        }
    }

    /// The instance after its [`PAUSE`], unless it has gone on to print another move.
    fn after_pause(mut self) -> Result<Instance, EngineFault> {
        if let Ok((cell, _)) = self.process.find(self.pause.left(), &self.pause, read_move) {
            return Err(EngineFault::SecondMove(cell));
        }
        std::thread::sleep(self.pause.left());
        Ok(self)
    }

    /// The instance with a board that is empty or one move short of `stones`, or `None` if the
    /// engine does not know `RESTART`, which is optional.
    fn ready_for(mut self, stones: &[Stone], budget: &Budget) -> Option<Instance> {
        let goes_on =
            stones.split_last().is_some_and(|(last, rest)| !last.is_own && rest == self.stones);
        (goes_on || self.stones.is_empty() || self.clear("RESTART\n", budget).is_ok())
            .then_some(self)
    }

    fn clear(&mut self, command: &str, budget: &Budget) -> Result<(), EngineFault> {
        self.stones.clear();
        self.process.ask(command, GRACE, budget, |line| (split_word(line).0 == "OK").then_some(()))
    }

    /// The command that asks for a move among `stones`.
    fn position(&self, stones: &[Stone]) -> String {
        let line = |stone: &Stone| {
            format!("{},{}\n", write_cell(stone.cell), if stone.is_own { 1 } else { 2 })
        };
        match stones.last() {
            None => "BEGIN\n".to_owned(),
            Some(last) if !self.stones.is_empty() => format!("TURN {}\n", write_cell(last.cell)),
            Some(_) => format!("BOARD\n{}DONE\n", stones.iter().map(line).collect::<String>()),
        }
    }

    /// The lines of `INFO` for a move under `clock` and `budget`, and the time that it has.
    fn info(&mut self, clock: Option<(Duration, Duration)>, budget: &Budget) -> (String, Duration) {
        let time = budget.left().clamp(SHORTEST_TURN, LONGEST_TURN);
        let (total, left) = clock.unwrap_or((Duration::ZERO, Duration::MAX));
        let mut info = Vec::new();
        if self.stones.is_empty() {
            let rule = RULES.iter().find(|known| known.0 == self.rules.rule());
            info.extend(rule.map(|(_, number)| format!("rule {number}")));
            info.push(format!("timeout_match {}", total.as_millis()));
        }
        // Not every engine knows these two, so they are sent only when they change.
        let (nodes, threads) = (budget.nodes().map_or(0, |nodes| nodes.max(1)), budget.threads());
        if std::mem::replace(&mut self.nodes, nodes) != nodes {
            info.push(format!("max_node {nodes}"));
        }
        if std::mem::replace(&mut self.threads, threads) != threads {
            info.push(format!("thread_num {threads}"));
        }
        info.extend([
            format!("timeout_turn {}", time.as_millis()),
            format!("time_left {}", left.as_millis().min(i32::MAX as u128)),
        ]);
        (info.iter().map(|line| format!("INFO {line}\n")).collect(), time)
    }
}

/// A move, and whether it is only a suggestion that waits for `PLAY`.
fn read_move(line: &str) -> Option<(Cell, bool)> {
    let (word, rest) = split_word(line);
    let is_suggestion = word == "SUGGEST";
    Some((read_cell(if is_suggestion { rest } else { line })?, is_suggestion))
}

/// The steps in an answer to `SWAP2BOARD` with that many `stones`.
fn read_swap2(line: &str, stones: usize) -> Option<Vec<Action>> {
    if stones > 0 && split_word(line).0 == "SWAP" {
        return Some(vec![Action::Choose(Choice::Black)]);
    }
    let cells: Vec<Cell> = line.split_whitespace().map(read_cell).collect::<Option<_>>()?;
    let choice = match (stones, cells.len()) {
        (0, 3) => None,
        (3 | 5, 1) => Some(Choice::White),
        (3, 2) => Some(Choice::AddTwo),
        _ => return None,
    };
    let stones = cells.into_iter().map(Action::Place);
    Some(choice.map(Action::Choose).into_iter().chain(stones).collect())
}
