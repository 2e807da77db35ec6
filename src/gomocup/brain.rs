//! The brain's end: answers a manager's commands with the computer's moves.

use std::io::{self, BufRead, Write};
use std::time::Instant;

use super::clock::Clock;
use super::wire::{WIN_LENGTH, read_cell, read_number, split_word, write_cell};
use crate::engine::{Budget, Computer};
use crate::model::{Board, Cell, Level, Mark, MoveError, Rules};
use crate::text::{self, Line, TooLong};

/// The protocol knows only own and opposing stones, so the brain is always O.
const OWN: Mark = Mark::O;

/// What the program needs besides its tables, in bytes.
const OVERHEAD: usize = 8 << 20;

/// Plays freestyle gomoku at [`Level::Best`] for the manager that writes `input` and reads
/// `output`, until `END` or the end of input.
///
/// Every command but `INFO` and `END` gets one line in answer. A bad one gets `ERROR` and
/// changes nothing.
///
/// ```
/// let mut answers = Vec::new();
/// tictactoe::gomocup::serve("START 15\nBEGIN\nEND\n".as_bytes(), &mut answers)?;
/// assert!(answers.starts_with(b"OK\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
///
/// If reading or writing fails.
pub fn serve(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut brain = Brain::default();
    while let Some(line) = text::read_line(&mut input)? {
        if line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("END")) {
            break;
        }
        if let Some(answer) = brain.hear(line) {
            let answer = answer.unwrap_or_else(|refusal| format!("ERROR {refusal}"));
            output.write_all((answer + "\n").as_bytes())?;
            output.flush()?;
        }
    }
    Ok(())
}

/// Why a command gets `ERROR`.
#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("there is no board yet; send START first")]
    NotStarted,
    #[error("START takes a size from {WIN_LENGTH} to {}", Rules::SIZES.end())]
    Size,
    #[error("only freestyle is played; send INFO rule 0")]
    Rule,
    #[error("expected {0}, not \"{text}\"", text = text::printable(.1, 40))]
    Expected(&'static str, String),
    #[error("{} is {}", write_cell(*.0), .1)]
    Cell(Cell, &'static str),
    #[error("no move is left; send RESTART")]
    Over,
}

#[derive(Default)]
struct Brain {
    board: Option<Board>,
    /// Between `BOARD` and `DONE`: the stones so far, or the first fault among them.
    incoming: Option<Result<Board, Refusal>>,
    /// Made when it is first needed, because the limit on memory may come after `START`.
    computer: Option<Computer>,
    memory: Option<usize>,
    clock: Clock,
    has_other_rule: bool,
}

impl Brain {
    /// The answer to `line`, if it calls for one.
    fn hear(&mut self, line: Line) -> Option<Result<String, Refusal>> {
        if line.as_ref().is_ok_and(String::is_empty) {
            return None;
        }
        if let Some(incoming) = self.incoming.take() {
            if line.as_ref().is_ok_and(|line| line.eq_ignore_ascii_case("DONE")) {
                return Some(incoming.and_then(|board| self.answer(board)));
            }
            self.incoming = Some(incoming.and_then(|board| with_listed_stone(board, &line?)));
            return None;
        }
        line.map_err(Refusal::from).and_then(|line| self.obey(&line)).transpose()
    }

    fn obey(&mut self, line: &str) -> Result<Option<String>, Refusal> {
        let (command, rest) = split_word(line);
        Ok(Some(match command.as_str() {
            "ABOUT" => format!(r#"name="tictactoe", version="{}""#, env!("CARGO_PKG_VERSION")),
            "START" => {
                let size = rest.parse().map_err(|_| Refusal::Size)?;
                self.start(Rules::new(size, WIN_LENGTH).map_err(|_| Refusal::Size)?)
            }
            "RESTART" => self.start(self.board()?.rules()),
            "BEGIN" => self.answer(self.board()?)?,
            "TURN" => self.answer(with_stone(self.board()?, cell(rest)?, !OWN)?)?,
            "TAKEBACK" => self.take_back(cell(rest)?)?,
            "BOARD" => {
                self.incoming = Some(self.board().map(|board| Board::new(board.rules())));
                return Ok(None);
            }
            "INFO" => {
                self.note(rest);
                return Ok(None);
            }
            _ => format!("UNKNOWN command {}", text::printable(&command, 40)),
        }))
    }

    /// A copy, so that a command that fails halfway leaves no trace.
    fn board(&self) -> Result<Board, Refusal> {
        self.board.clone().ok_or(Refusal::NotStarted)
    }

    fn start(&mut self, rules: Rules) -> String {
        if self.board.replace(Board::new(rules)).is_some() {
            self.clock.restart();
        }
        self.computer = None;
        "OK".into()
    }

    /// A manager does not listen after `INFO`, so a rule is refused only once a move is wanted.
    fn note(&mut self, info: &str) {
        let (key, value) = split_word(info);
        match (key.as_str(), read_number(value)) {
            ("RULE", rule) => self.has_other_rule = rule != Some(0),
            ("MAX_MEMORY", Some(bytes)) => {
                let limit = usize::try_from(bytes).ok().filter(|&bytes| bytes > 0);
                if std::mem::replace(&mut self.memory, limit) != limit {
                    self.computer = None;
                }
            }
            (_, Some(number)) => self.clock.set(&key, number.try_into().unwrap_or(0)),
            (_, None) => {}
        }
    }

    fn take_back(&mut self, cell: Cell) -> Result<String, Refusal> {
        let board = self.board.as_mut().ok_or(Refusal::NotStarted)?;
        board.get(cell).ok_or(Refusal::Cell(cell, "not a stone"))?;
        board.take_back(cell);
        Ok("OK".into())
    }

    /// Moves on `board`, which becomes the brain's own.
    fn answer(&mut self, mut board: Board) -> Result<String, Refusal> {
        if self.has_other_rule {
            return Err(Refusal::Rule);
        }
        let (started, budget) = (Instant::now(), Budget::new(self.clock.allowance()));
        board.set_turn(OWN);
        let cell = self
            .computer
            .get_or_insert_with(|| computer(self.memory))
            .choose(&board, &budget)
            .ok_or(Refusal::Over)?;
        self.board = Some(with_stone(board, cell, OWN)?);
        self.clock.spend(started.elapsed());
        Ok(write_cell(cell))
    }
}

fn computer(memory: Option<usize>) -> Computer {
    let computer = Computer::new(Level::Best, fastrand::u64(..));
    match memory {
        Some(bytes) => computer.with_memory(bytes.saturating_sub(OVERHEAD)),
        None => computer,
    }
}

fn cell(text: &str) -> Result<Cell, Refusal> {
    read_cell(text).ok_or_else(|| Refusal::Expected("x,y", text.into()))
}

fn with_stone(mut board: Board, cell: Cell, mark: Mark) -> Result<Board, Refusal> {
    board.set_turn(mark);
    match board.place(cell) {
        Ok(()) => Ok(board),
        Err(MoveError::Occupied { .. }) => Err(Refusal::Cell(cell, "taken")),
        Err(_) => Err(Refusal::Cell(cell, "off the board")),
    }
}

/// `board` with the stone of one line of `BOARD`.
fn with_listed_stone(board: Board, line: &str) -> Result<Board, Refusal> {
    match line.rsplit_once(',').map(|(place, owner)| (read_cell(place), read_number(owner))) {
        Some((Some(cell), Some(1))) => with_stone(board, cell, OWN),
        Some((Some(cell), Some(2))) => with_stone(board, cell, !OWN),
        _ => Err(Refusal::Expected("x,y,1 or x,y,2 or DONE", line.into())),
    }
}
