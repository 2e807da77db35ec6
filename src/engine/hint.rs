//! A move to play, with its line and its reason.

use fastrand::Rng;

use super::solver::{DEFAULT_MEMORY, Solver, prover};
use super::tactics::{after, winning_cells};
use super::{Budget, Candidate, Direction, Effect, HintReason};
use crate::model::{Board, Cell, Value};

/// Advice for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where to play.
    pub cell: Cell,
    /// The proved result of playing there, or `Unknown`.
    pub value: Value,
    /// Why it is the move.
    pub grounds: HintReason,
    /// The move and the play after it, which for a proved win or loss runs to the winning mark.
    pub line: Vec<Cell>,
}

/// The move that the best level would play, or `None` if the game is over.
pub fn hint(board: &Board, budget: &Budget) -> Option<Hint> {
    let prover = &mut *prover(board.rules(), DEFAULT_MEMORY);
    let mut best = Solver::new(prover, budget).advise(board, &mut Rng::with_seed(0))?;
    if best.value == Value::Draw {
        best = Solver::new(prover, budget).polish(board, best);
    }
    let Candidate { cell, value, wins_in, chance, line } = best.into_candidate()?;
    let grounds =
        HintReason { mark: board.to_move(), effect: effect(board, cell), value, wins_in, chance };
    Some(Hint { cell, value, grounds, line })
}

/// What a move on `cell` plainly does, if anything.
fn effect(board: &Board, cell: Cell) -> Option<Effect> {
    let mover = board.to_move();
    // What the other side would have made of the cell.
    let taken = after(&board.clone().with_turn(!mover), cell);
    if let Some(&[first, second, ..]) = taken.winning_line(cell).as_deref() {
        return Some(Effect::Blocks(direction(first, second)));
    }
    let threats = winning_cells(&after(board, cell), mover).len();
    if threats > 0 {
        return Some(Effect::Threatens(threats));
    }
    let already = winning_cells(board, !mover);
    let partner =
        winning_cells(&taken, !mover).into_iter().find(|other| !already.contains(other))?;
    (board.rules().win_length() > 3).then(|| Effect::BreaksUp(direction(cell, partner)))
}

fn direction(from: Cell, to: Cell) -> Direction {
    match (to.i() - from.i(), to.j() - from.j()) {
        (0, _) => Direction::Row,
        (_, 0) => Direction::Column,
        _ => Direction::Diagonal,
    }
}
