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
mod table;
mod win;

pub(super) use meter::Stopped;
pub(super) use prover::{DEFAULT_MEMORY, Prover, prover};
pub(super) use refine::LINE_NODES;

use super::budget::Budget;
use super::outlook::Outlook;
use crate::model::{Board, Cell, Mark, Outcome, Rule, Value};
use meter::{Found, Meter};
use prover::Answer;
use query::Query;

/// With more free cells than this, little but a win by threats is ever proved.
const PROVABLE_CELLS: usize = 49;

/// A prover at work on a budget.
pub(super) struct Solver<'a> {
    pub(super) prover: &'a mut dyn Prover,
    pub(super) meter: Meter<'a>,
}

impl<'a> Solver<'a> {
    pub(super) fn new(prover: &'a mut dyn Prover, budget: &Budget) -> Solver<'a> {
        Solver { prover, meter: Meter::new(budget) }
    }

    /// Runs `search`, and stops it after `nodes` more nodes.
    pub(super) fn within<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.meter.node_limit;
        self.meter.node_limit = outer.min(self.meter.nodes.saturating_add(nodes));
        let result = search(self);
        self.meter.node_limit = outer;
        result
    }

    /// The value of `board`, or `None` if the budget or the sound ways to look run out first.
    pub(super) fn prove(&mut self, board: &Board) -> Option<Outlook> {
        if let Some(outcome) = board.outcome() {
            let value = match outcome {
                Outcome::Won(mark) if mark == board.to_move() => Value::Win,
                Outcome::Won(_) => Value::Loss,
                Outcome::Drawn => Value::Draw,
            };
            return Some(Outlook::new(value, Vec::new()));
        }
        let mut ours = Query::new(board, board.to_move());
        if board.is_empty() && board.rules().rule() == Rule::Freestyle {
            // Here no mark harms its owner, so the opener could steal any win of the other side's.
            let middle = (board.board_size() as i32 - 1) / 2;
            return Some(match ours.run(self).ok()?? {
                Answer::Wins { line } => Outlook::new(Value::Win, line),
                Answer::CannotWin { .. } => {
                    Outlook::new(Value::Draw, vec![Cell::new(middle, middle)])
                }
            });
        }
        let mut theirs = Query::new(board, !board.to_move());
        loop {
            theirs.yield_to(&ours);
            let our_answer = ours.run_round(self);
            if let Some(Answer::Wins { line }) = our_answer {
                return Some(Outlook::new(Value::Win, line.clone()));
            }
            match (our_answer, theirs.run_round(self)) {
                (_, Some(Answer::Wins { line })) => {
                    return Some(Outlook::new(Value::Loss, line.clone()));
                }
                (Some(_), Some(&Answer::CannotWin { defence })) => {
                    return Some(Outlook::new(Value::Draw, Vec::from_iter(defence)));
                }
                _ => {}
            }
            if self.meter.is_spent() || ours.is_closed() && theirs.is_closed() {
                return None;
            }
        }
    }

    /// The line of a win by `side` within `moves`, which is empty if it has won already.
    pub(super) fn win_within(&mut self, board: &Board, side: Mark, moves: u32) -> Found<Vec<Cell>> {
        Ok(match board.outcome() {
            Some(outcome) => (outcome == Outcome::Won(side)).then(Vec::new),
            None if moves == 0 => None,
            None => match Query::within(board, side, moves).run(self)? {
                Some(Answer::Wins { line }) => Some(line),
                _ => None,
            },
        })
    }
}

/// True if `board` has too many free cells to hope for a proof of anything but a quick win.
pub(super) fn is_open(board: &Board) -> bool {
    board.free_cells().nth(PROVABLE_CELLS).is_some()
}
