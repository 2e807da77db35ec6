//! Proves the value of a position.
//!
//! A value is two questions, one for each side: can it force a win? `attack` proves that it
//! can and `defence` that it cannot, and a draw needs a defence against both sides.

mod attack;
mod choice;
mod defence;
mod meter;
mod pairing;
mod position;
mod prover;
mod question;
mod set;
mod symmetry;
mod table;

pub(super) use meter::Meter;

use crate::model::{Board, Cell, Outcome, Rules, Value};
use prover::{Answer, Prover};
use question::Question;

/// A proved result for the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    /// Never `Unknown`.
    pub(super) value: Value,
    /// A move that keeps the value, unless the game is over.
    pub(super) best: Option<Cell>,
    /// The winner needs at most this many more moves.
    pub(super) moves: u32,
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

    /// The value of `board`, or `None` if `meter` runs out first.
    pub(super) fn prove(&mut self, board: &Board, meter: &mut Meter) -> Option<Proof> {
        if let Some(outcome) = board.outcome() {
            let value = match outcome {
                Outcome::Won(mark) if mark == board.to_move() => Value::Win,
                Outcome::Won(_) => Value::Loss,
                Outcome::Drawn => Value::Draw,
            };
            return Some(Proof { value, best: None, moves: 0 });
        }
        let mut ours = Question::new(board, board.to_move());
        let mut theirs = Question::new(board, !board.to_move());
        loop {
            let ours = ours.pursue(&mut *self.prover, meter);
            if let Some(Answer::Wins { moves, best }) = ours {
                return Some(Proof { value: Value::Win, best: Some(best), moves });
            }
            match (ours, theirs.pursue(&mut *self.prover, meter)) {
                (_, Some(Answer::Wins { moves, best })) => {
                    return Some(Proof { value: Value::Loss, best: Some(best), moves });
                }
                (Some(_), Some(Answer::CannotWin { defence })) => {
                    return Some(Proof { value: Value::Draw, best: defence, moves: 0 });
                }
                _ if meter.is_spent() => return None,
                _ => {}
            }
        }
    }
}
