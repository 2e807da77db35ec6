//! A move to play, and the reason in words.

use fastrand::Rng;

use super::Budget;
use super::analyst::{Analyst, DEFAULT_MEMORY, Finding};
use super::solver::Proof;
use super::tactics::{Tactics, after};
use crate::model::{Board, Cell, Value};

/// Advice for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// Where to play.
    pub cell: Cell,
    /// The proved result of playing there, or `Unknown`.
    pub value: Value,
    /// Why, such as "wins in 3" or "blocks X's row". The sides are the words `O` and `X`, and
    /// what is not proved ends in "(estimated)". The wording may change.
    pub reason: String,
}

/// The move that the best level would play, or `None` if the game is over.
pub fn hint(board: &Board, budget: &Budget) -> Option<Hint> {
    let mut analyst = Analyst::new(board.rules(), DEFAULT_MEMORY);
    let finding = analyst.advise(board, budget, &mut Rng::with_seed(0));
    let cell = finding.best()?;
    let effect = effect(board, cell);
    let other = !board.to_move();
    let (value, reason) = match finding {
        Finding::Proved(Proof { value, moves, .. }) => {
            let reason = match (value, effect) {
                (Value::Win, _) if moves == 1 => "wins in 1".to_owned(),
                (Value::Win, Some(effect)) => format!("{effect} and wins in {moves}"),
                (Value::Win, None) => format!("wins in {moves}"),
                (Value::Loss, Some(effect)) => format!("{effect}, but {other} wins in {moves}"),
                (Value::Loss, None) => format!("plays on, but {other} wins in {moves}"),
                (_, Some(effect)) => format!("{effect} and keeps the draw"),
                (_, None) => "keeps the draw".to_owned(),
            };
            (value, reason)
        }
        Finding::Estimated { wins_in, .. } => {
            let outlook = match wins_in {
                Some(1..) => "looks winning",
                Some(_) => "looks the longest defence",
                None => "looks best",
            };
            let effect = effect.map(|effect| effect + " and ").unwrap_or_default();
            (Value::Unknown, format!("{effect}{outlook} (estimated)"))
        }
    };
    Some(Hint { cell, value, reason })
}

/// What a move on `cell` plainly does, if anything.
fn effect(board: &Board, cell: Cell) -> Option<String> {
    let (mover, other) = (board.to_move(), !board.to_move());
    let threats = Tactics::of(&after(board, cell)).winning_cells(mover).len();
    match (Tactics::of(board).fullest_line(other, cell), threats) {
        (Some((1, line)), _) => Some(format!("blocks {other}'s {line}")),
        (_, 3..) => Some(format!("makes {threats} threats")),
        (_, 2) => Some("makes two threats".to_owned()),
        (_, 1) => Some("makes a threat".to_owned()),
        (Some((2, line)), _) if board.rules().win_length() > 3 => {
            Some(format!("breaks up {other}'s {line}"))
        }
        _ => None,
    }
}
