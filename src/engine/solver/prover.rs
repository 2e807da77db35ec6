//! Puts questions about a board to the two searches, at the width that the board needs.

use super::attack::{Attack, Reach};
use super::defence::Defence;
use super::meter::{Meter, Stopped};
use super::position::Position;
use crate::model::{Board, Cell, Mark, Rules};

/// What a search found out about one side's chances.
#[derive(Clone, Copy, Debug)]
pub(super) enum Answer {
    /// It wins within `moves`. `best` is the best move found for the side to move.
    Wins { moves: u32, best: Cell },
    /// It cannot win. If the other side is to move, `defence` is a move that holds.
    CannotWin { defence: Option<Cell> },
}

/// The two searches, for boards on which the game is not over. `None` means no proof.
pub(super) trait Prover: Send {
    /// Looks for a win by `side` within `moves`, at least one.
    fn attack(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped>;

    /// Looks for a defence against `side`, trying that many `replies` to each of its moves.
    fn defend(
        &mut self,
        board: &Board,
        side: Mark,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped>;
}

/// A prover for `rules` whose tables never take more than `memory` bytes.
pub(super) fn prover(rules: Rules, memory: usize) -> Box<dyn Prover> {
    match rules.area() {
        ..=64 => Box::new(Searches::<1>::new(rules, memory)),
        65..=256 => Box::new(Searches::<4>::new(rules, memory)),
        _ => Box::new(Searches::<11>::new(rules, memory)),
    }
}

struct Searches<const W: usize> {
    empty: Position<W>,
    attack: Attack<W>,
    defence: Defence<W>,
}

impl<const W: usize> Searches<W> {
    fn new(rules: Rules, memory: usize) -> Self {
        let (attack, defence) = (Attack::new(memory / 2), Defence::new(rules, memory / 2));
        Searches { empty: Position::new(rules), attack, defence }
    }
}

impl<const W: usize> Prover for Searches<W> {
    fn attack(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let position = self.empty.with_marks(board, side);
        let win = if board.to_move() == side {
            self.attack.attacker_moves(&position, moves, reach, meter)?
        } else {
            self.attack.defender_moves(&position, moves, reach, meter)?
        };
        Ok(win.map(|win| Answer::Wins { moves: win.moves, best: board.rules().cell(win.first) }))
    }

    fn defend(
        &mut self,
        board: &Board,
        side: Mark,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let position = self.empty.with_marks(board, side);
        let defence = if board.to_move() == side {
            self.defence.attacker_moves(&position, replies, meter)?.map(|_| None)
        } else {
            let held = self.defence.defender_moves(&position, replies, meter)?;
            held.map(|(cell, _)| Some(board.rules().cell(cell)))
        };
        Ok(defence.map(|defence| Answer::CannotWin { defence }))
    }
}
