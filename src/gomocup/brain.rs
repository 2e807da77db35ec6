//! The brain's end: answers a manager's commands with the computer's moves.

use std::io::{self, Write};
use std::time::Instant;

use super::info::Info;
use super::wire::{WIN_LENGTH, is_command, read_cell, read_number, split_word, write_cell};
use crate::engine::{Budget, Decision, plan};
use crate::model::{Action, Board, Cell, Choice, Game, Mark, Opening, Rules, Setup, Value};
use crate::text::{self, Line, TooLong};

/// The protocol knows only own and opposing stones, so the brain is always O.
const OWN: Mark = Mark::O;

/// Why a command gets `ERROR`.
#[derive(Debug, thiserror::Error)]
enum BadCommand {
    #[error(transparent)]
    TooLong(#[from] TooLong),
    #[error("there is no board yet; send START first")]
    NotStarted,
    #[error("START takes a square board of a size from {WIN_LENGTH} to {}", Rules::SIZES.end())]
    Size,
    #[error(
        "the rule is not played; send INFO rule 0 for freestyle, 1 for standard or 4 for renju"
    )]
    Rule,
    #[error("expected {0}, not \"{text}\"", text = text::printable(.1, 40))]
    Expected(&'static str, String),
    #[error("{} is {}", write_cell(*.0), .1)]
    Cell(Cell, &'static str),
    #[error("SWAP2BOARD takes 0, 3 or 5 stones, on a board from 9x9 up")]
    Swap2,
    #[error("no move is left; send RESTART")]
    Over,
}

/// A brain, with all that its manager has told it.
#[derive(Default)]
pub(super) struct Brain {
    /// True if each move follows a `MESSAGE`.
    pub(super) explains: bool,
    stones: Option<Placement>,
    block: Option<Block>,
    info: Info,
}

/// The lines between a command and `DONE`.
enum Block {
    /// The command, and the stones so far or the first fault among them.
    Stones(String, Result<Placement, BadCommand>),
    /// What may follow a command that is not known, and has had its answer.
    Unknown,
}

/// A position as the manager gave it. The rule can change under it.
#[derive(Clone)]
struct Placement {
    rules: Rules,
    /// In the order of play, which tells who is black and who moves next.
    order: Vec<(Cell, Mark)>,
}

impl Brain {
    /// Writes the answer to `line`, if it calls for one. Cancelling `stop` cuts the thinking short.
    pub(super) fn respond(
        &mut self,
        line: Line,
        stop: &Budget,
        mut to: impl Write,
    ) -> io::Result<()> {
        if line.as_ref().is_ok_and(String::is_empty) || is_command(&line, "YXSTOP") {
            return Ok(());
        }
        match self.handle(line, stop).unwrap_or_else(|error| Some(format!("ERROR {error}"))) {
            Some(answer) => to.write_all((answer + "\n").as_bytes()).and_then(|()| to.flush()),
            None => Ok(()),
        }
    }

    fn handle(&mut self, line: Line, stop: &Budget) -> Result<Option<String>, BadCommand> {
        let is_data = line.as_ref().is_ok_and(|line| !line.starts_with(char::is_alphabetic));
        match (self.block.take(), is_command(&line, "DONE")) {
            (Some(Block::Stones(command, stones)), true) => match command.as_str() {
                "BOARD" => return self.answer(stones?, stop).map(Some),
                "SWAP2BOARD" => return self.swap2(&stones?, stop).map(Some),
                _ => self.stones = Some(stones?),
            },
            (Some(Block::Stones(command, stones)), false) => {
                let stones = stones.and_then(|stones| match command.as_str() {
                    "SWAP2BOARD" => stones.with(cell(&line?)?, OWN),
                    _ => stones.with_listed(&line?),
                });
                self.block = Some(Block::Stones(command, stones));
            }
            (Some(Block::Unknown), true) => {}
            (Some(Block::Unknown), false) if is_data => self.block = Some(Block::Unknown),
            (Some(Block::Unknown) | None, _) => return self.execute(&line?, stop),
        }
        Ok(None)
    }

    fn execute(&mut self, line: &str, stop: &Budget) -> Result<Option<String>, BadCommand> {
        let (command, rest) = split_word(line);
        self.info.is_from_yixin |= command.starts_with("YX");
        let words = match command.as_str() {
            "ABOUT" => format!(r#"name="tictactoe", version="{}""#, env!("CARGO_PKG_VERSION")),
            "START" => self.start(square(rest).ok_or(BadCommand::Size)?),
            "RESTART" => self.start(self.stones()?.rules),
            "BEGIN" => self.answer(self.stones()?, stop)?,
            "TURN" => self.answer(self.stones()?.with(cell(rest)?, !OWN)?, stop)?,
            "TAKEBACK" => {
                self.stones = Some(self.stones()?.without(cell(rest)?)?);
                "OK".into()
            }
            "YXSHOWFORBID" => {
                let forbidden = self.board(&self.stones()?)?.forbidden();
                let cells =
                    forbidden.iter().map(|(cell, _)| format!("{:02}{:02}", cell.j(), cell.i()));
                format!("FORBID {}.", cells.collect::<String>())
            }
            "BOARD" | "YXBOARD" | "SWAP2BOARD" => {
                let stones = self.stones().map(|stones| Placement::new(stones.rules));
                self.block = Some(Block::Stones(command, stones));
                return Ok(None);
            }
            "INFO" => {
                self.info.set(rest);
                return Ok(None);
            }
            _ => {
                self.block = Some(Block::Unknown);
                format!("UNKNOWN command {}", text::printable(&command, 40))
            }
        };
        Ok(Some(words))
    }

    /// A copy, so that a command that fails halfway leaves no trace.
    fn stones(&self) -> Result<Placement, BadCommand> {
        self.stones.clone().ok_or(BadCommand::NotStarted)
    }

    fn start(&mut self, rules: Rules) -> String {
        self.stones = Some(Placement::new(rules));
        self.info.restart();
        "OK".into()
    }

    /// A manager does not listen after `INFO`, so a rule is refused only once it is needed.
    fn board(&self, stones: &Placement) -> Result<Board, BadCommand> {
        let rules = self.info.rule().and_then(|rule| stones.rules.with_rule(rule).ok());
        Ok(stones.under(rules.ok_or(BadCommand::Rule)?))
    }

    /// Moves among `stones`, which become the brain's own.
    fn answer(&mut self, stones: Placement, stop: &Budget) -> Result<String, BadCommand> {
        let (started, budget) = (Instant::now(), self.info.budget(stop));
        let board = self.board(&stones)?.with_turn(OWN);
        let decision = self.info.computer().decide(&board, &budget).ok_or(BadCommand::Over)?;
        self.stones = Some(stones.with(decision.cell, OWN)?);
        self.info.clock.spend(started.elapsed());
        let message = if self.explains { message(&decision) } else { String::new() };
        Ok(message + &write_cell(decision.cell))
    }

    /// Takes the steps of Swap2 that follow `stones`, up to the other side's turn. The manager
    /// then sends the whole position.
    fn swap2(&mut self, stones: &Placement, stop: &Budget) -> Result<String, BadCommand> {
        let (started, budget) = (Instant::now(), self.info.budget(stop));
        let setup = Setup::new(self.board(stones)?.rules()).with_opening(Opening::Swap2);
        let mut steps: Vec<_> = stones.order.iter().map(|stone| Action::Place(stone.0)).collect();
        match steps.len() {
            0 | 3 => {}
            5 => steps.insert(3, Action::Choose(Choice::AddTwo)),
            _ => return Err(BadCommand::Swap2),
        }
        let mut game = Game::new(setup);
        if !steps.into_iter().all(|step| game.take_step(step).is_ok()) || !game.is_in_opening() {
            return Err(BadCommand::Swap2);
        }
        let (own, seed) = (game.to_move(), self.info.seed());
        while game.to_move() == own {
            let action = match plan(&game, seed, &budget.at_most(budget.left() / 2)) {
                Some(plan) => plan.actions.first().copied(),
                None => self.info.computer().choose(game.board(), &budget).map(Action::Place),
            };
            action.and_then(|action| game.take_step(action).ok()).ok_or(BadCommand::Over)?;
        }
        self.info.clock.spend(started.elapsed());
        let new = &game.moves()[stones.order.len()..];
        Ok(if new.is_empty() { "SWAP".into() } else { write_cells(new) })
    }
}

impl Placement {
    fn new(rules: Rules) -> Placement {
        Placement { rules, order: Vec::new() }
    }

    /// Fouls are for the manager to judge, so any free cell will do.
    fn with(mut self, cell: Cell, mark: Mark) -> Result<Placement, BadCommand> {
        if self.order.iter().any(|stone| stone.0 == cell) {
            return Err(BadCommand::Cell(cell, "taken"));
        }
        self.rules.index(cell).ok_or(BadCommand::Cell(cell, "off the board"))?;
        self.order.push((cell, mark));
        Ok(self)
    }

    /// With the stone of one line of `BOARD`.
    fn with_listed(self, line: &str) -> Result<Placement, BadCommand> {
        match line.rsplit_once(',').map(|(place, owner)| (read_cell(place), read_number(owner))) {
            Some((Some(cell), Some(1))) => self.with(cell, OWN),
            Some((Some(cell), Some(2))) => self.with(cell, !OWN),
            _ => Err(BadCommand::Expected("x,y,1 or x,y,2 or DONE", line.into())),
        }
    }

    fn without(mut self, cell: Cell) -> Result<Placement, BadCommand> {
        let index = self.order.iter().position(|stone| stone.0 == cell);
        self.order.remove(index.ok_or(BadCommand::Cell(cell, "not a stone"))?);
        Ok(self)
    }

    /// The position under `rules`. The first stone is black, and the last one's side has moved.
    fn under(&self, rules: Rules) -> Board {
        let mut board = Board::new(rules)
            .with_black(self.order.first().map_or(OWN, |stone| stone.1))
            .with_turn(self.order.last().map_or(OWN, |stone| !stone.1));
        for &(cell, mark) in &self.order {
            board.put(cell, mark).ok();
        }
        board
    }
}

fn message(Decision { depth, value, chance, nodes, line, .. }: &Decision) -> String {
    let estimate = chance.filter(|_| *value == Value::Unknown);
    let value = estimate.map_or_else(|| value.to_string(), |chance| chance.to_string());
    format!("MESSAGE depth {depth} value {value} nodes {nodes} line {}\n", write_cells(line))
}

fn write_cells(cells: &[Cell]) -> String {
    cells.iter().copied().map(write_cell).collect::<Vec<_>>().join(" ")
}

/// The board of `START`: a size, or Yixin-Board's width and height.
fn square(sizes: &str) -> Option<Rules> {
    let (width, height) = sizes.split_once(char::is_whitespace).unwrap_or((sizes, sizes));
    Rules::new(width.parse().ok().filter(|_| width == height.trim())?, WIN_LENGTH).ok()
}

fn cell(text: &str) -> Result<Cell, BadCommand> {
    read_cell(text).ok_or_else(|| BadCommand::Expected("x,y", text.into()))
}
