//! Proves the value of a position.
//!
//! A value is two queries, one for each side: can it force a win? `attack` proves that it
//! can and `defence` that it cannot, and a draw needs a defence against both sides.

mod attack;
mod cache;
mod defence;
mod guide;
mod lines;
mod meter;
mod pairing;
mod position;
mod prover;
mod query;
mod refine;
mod set;
mod symmetry;
mod table;
mod win;

pub(super) use meter::{Meter, Stopped};

use super::search::Searcher;
use crate::model::{Board, Cell, Mark, Outcome, Rule, Rules, Value};
use prover::{Answer, Prover};
use query::Query;

/// With more free cells than this, little but a win by threats is ever proved.
const PROVABLE_CELLS: usize = 49;

/// A proved result for the side to move.
#[derive(Clone, Debug)]
pub(super) struct Proof {
    /// Never `Unknown`.
    pub(super) value: Value,
    /// The moves to the winning mark, or the one move that keeps a draw. Empty once the game
    /// is over.
    pub(super) line: Vec<Cell>,
}

impl Proof {
    /// A move that keeps the value, unless the game is over.
    pub(super) fn best(&self) -> Option<Cell> {
        self.line.first().copied()
    }

    /// The most moves that the winner needs, if a game that is not over has a winner.
    pub(super) fn wins_in(&self) -> Option<u32> {
        let moves = self.line.len().div_ceil(2) as u32;
        (self.value != Value::Draw && moves > 0).then_some(moves)
    }

    /// The proof for the position before, in which `cell` was played.
    pub(super) fn before(self, cell: Cell) -> Proof {
        Proof { value: self.value.opposite(), line: [vec![cell], self.line].concat() }
    }

    /// The proof for the position after the first move.
    pub(super) fn rest(&self) -> Proof {
        Proof { value: self.value.opposite(), line: self.line.iter().skip(1).copied().collect() }
    }

    fn winner(&self, board: &Board) -> Option<Mark> {
        match self.value {
            Value::Win => Some(board.to_move()),
            Value::Loss => Some(!board.to_move()),
            Value::Draw | Value::Unknown => None,
        }
    }
}

/// The solver for one set of rules. It keeps its proofs from one position to the next.
pub(super) struct Solver {
    prover: Box<dyn Prover>,
}

impl Solver {
    /// A solver whose tables never take more than `memory` bytes.
    pub(super) fn new(rules: Rules, memory: usize) -> Solver {
        Solver { prover: prover::prover(rules, memory) }
    }

    /// The heuristic search that guides the solver. What it learns serves both.
    pub(super) fn searcher(&mut self) -> &mut Searcher {
        self.prover.searcher()
    }

    /// The value of `board`, or `None` if `meter` or the sound ways to look run out first.
    pub(super) fn prove(&mut self, board: &Board, meter: &mut Meter) -> Option<Proof> {
        if let Some(outcome) = board.outcome() {
            let value = match outcome {
                Outcome::Won(mark) if mark == board.to_move() => Value::Win,
                Outcome::Won(_) => Value::Loss,
                Outcome::Drawn => Value::Draw,
            };
            return Some(Proof { value, line: Vec::new() });
        }
        let mut ours = Query::new(board, board.to_move());
        if board.is_empty() && board.rules().rule() == Rule::Freestyle {
            // Here no mark harms its owner, so the opener could steal any win of the other side's.
            let middle = (board.board_size() as i32 - 1) / 2;
            return Some(match ours.run(&mut *self.prover, meter).ok()?? {
                Answer::Wins { line } => Proof { value: Value::Win, line },
                Answer::CannotWin { .. } => {
                    Proof { value: Value::Draw, line: vec![Cell::new(middle, middle)] }
                }
            });
        }
        let mut theirs = Query::new(board, !board.to_move());
        loop {
            theirs.yield_to(&ours);
            let our_answer = ours.run_round(&mut *self.prover, meter);
            if let Some(Answer::Wins { line }) = our_answer {
                return Some(Proof { value: Value::Win, line: line.clone() });
            }
            match (our_answer, theirs.run_round(&mut *self.prover, meter)) {
                (_, Some(Answer::Wins { line })) => {
                    return Some(Proof { value: Value::Loss, line: line.clone() });
                }
                (Some(_), Some(&Answer::CannotWin { defence })) => {
                    return Some(Proof { value: Value::Draw, line: Vec::from_iter(defence) });
                }
                _ => {}
            }
            if meter.is_spent() || ours.is_closed() && theirs.is_closed() {
                return None;
            }
        }
    }

    /// The line of a win by `side` within `moves`, which is empty if it has won already.
    pub(super) fn win_within(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Cell>>, Stopped> {
        if let Some(outcome) = board.outcome() {
            return Ok((outcome == Outcome::Won(side)).then(Vec::new));
        }
        Ok(match Query::within(board, side, moves).run(&mut *self.prover, meter)? {
            Some(Answer::Wins { line }) => Some(line),
            _ => None,
        })
    }
}

/// True if `board` has too many free cells to hope for a proof of anything but a quick win.
pub(super) fn is_open(board: &Board) -> bool {
    board.free_cells().nth(PROVABLE_CELLS).is_some()
}
