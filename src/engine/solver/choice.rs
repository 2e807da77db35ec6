//! Picks among the moves that keep a proved result.

use std::cmp::Reverse;

use fastrand::Rng;

use super::attack::Reach;
use super::meter::{Meter, Stopped};
use super::prover::Answer;
use super::question::Question;
use super::{Proof, Solver};
use crate::engine::tactics::{Tactics, after};
use crate::model::{Board, Cell, Mark, Outcome, Value};

/// The nodes for finding the shortest win or the longest loss.
const LENGTH_NODES: u64 = 2_000_000;

/// The nodes for finding traps, and again for checking that they are safe to set. A draw
/// is a draw either way, so this is not worth a wait.
const TRAP_NODES: u64 = 100_000;

/// A reply falls into a trap if it loses within this many moves.
const TRAP_MOVES: u32 = 5;

impl Solver {
    /// Improves on the move of `proof`, as far as `meter` allows: the fastest win, the slowest
    /// loss, or the draw with the most ways to go wrong. `rng` picks among equals.
    pub(in crate::engine) fn refine(
        &mut self,
        board: &Board,
        mut proof: Proof,
        meter: &mut Meter,
        rng: &mut Rng,
    ) -> Proof {
        if proof.best.is_none() {
            return proof;
        }
        let tactics = Tactics::of(board);
        let mut cells = tactics.urgent_cells();
        if cells.is_empty() {
            cells = tactics.ranked_cells(0.0, rng);
        }
        // Each step leaves `proof` true, so being stopped loses nothing but polish.
        let _: Result<(), Stopped> = match proof.value {
            Value::Draw => self.set_trap(board, &cells, &mut proof, meter),
            _ => meter.within(LENGTH_NODES, |meter| self.tighten(board, &cells, &mut proof, meter)),
        };
        proof
    }

    /// The first of `cells` that wins soonest within `moves`, or else the first that puts off
    /// a loss within `moves` longest.
    pub(in crate::engine) fn look_ahead(
        &mut self,
        board: &Board,
        cells: &[Cell],
        moves: u32,
        meter: &mut Meter,
    ) -> Option<Cell> {
        let mover = board.to_move();
        let mut choice = *cells.first()?;
        for limit in 1..=moves {
            let mut first =
                |side, moves, wanted| self.first_where(board, cells, side, moves, wanted, meter);
            match first(mover, limit - 1, true) {
                Ok(Some(win)) => return Some(win),
                Ok(None) => choice = first(!mover, limit, false).ok().flatten().unwrap_or(choice),
                Err(Stopped) => break,
            }
        }
        Some(choice)
    }

    /// Finds the true length of a win or loss, and the first of `cells` that keeps to it.
    fn tighten(
        &mut self,
        board: &Board,
        cells: &[Cell],
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let winning = proof.value == Value::Win;
        let winner = if winning { board.to_move() } else { !board.to_move() };
        for limit in 1..proof.moves {
            let answer = self.prover.attack(board, winner, limit, Reach::Everything, meter)?;
            if let Some(Answer::Wins { moves, best }) = answer {
                (proof.moves, proof.best) = (moves, Some(best));
                break;
            }
        }
        let best = self.first_where(board, cells, winner, proof.moves - 1, winning, meter)?;
        proof.best = best.or(proof.best);
        Ok(())
    }

    /// The first of `cells` after which `side` wins within `moves`, or does not, as `wanted`.
    fn first_where(
        &mut self,
        board: &Board,
        cells: &[Cell],
        side: Mark,
        moves: u32,
        wanted: bool,
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Stopped> {
        for &cell in cells {
            if self.wins(&after(board, cell), side, moves, meter)? == wanted {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Finds the drawing move among `cells` that leaves the most losing replies.
    fn set_trap(
        &mut self,
        board: &Board,
        cells: &[Cell],
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut ranked: Vec<_> = cells.iter().map(|&cell| ((0, 0), cell)).collect();
        let _ = meter.within(TRAP_NODES, |meter| {
            ranked.iter_mut().try_for_each(|(traps, cell)| {
                self.traps(&after(board, *cell), meter).map(|found| *traps = found)
            })
        });
        ranked.sort_by_key(|&(traps, _)| Reverse(traps));
        meter.within(TRAP_NODES, |meter| {
            for (_, cell) in ranked {
                if proof.best == Some(cell) || self.is_safe(&after(board, cell), meter)? {
                    proof.best = Some(cell);
                    break;
                }
            }
            Ok(())
        })
    }

    /// How many moves on `board` lose: those that take foresight to avoid, and those that
    /// only overlook a win in one.
    fn traps(&mut self, board: &Board, meter: &mut Meter) -> Result<(usize, usize), Stopped> {
        let (mut hidden, mut plain) = (0, 0);
        // No reply does more harm than a pass.
        let mut passed = board.clone();
        passed.set_turn(!board.to_move());
        if !self.wins(&passed, passed.to_move(), TRAP_MOVES, meter)? {
            return Ok((0, 0));
        }
        for reply in board.free_cells() {
            let next = after(board, reply);
            if self.wins(&next, !board.to_move(), 1, meter)? {
                plain += 1;
            } else if self.wins(&next, !board.to_move(), TRAP_MOVES, meter)? {
                hidden += 1;
            }
        }
        Ok((hidden, plain))
    }

    /// Whether the side to move on `board` is unable to win.
    fn is_safe(&mut self, board: &Board, meter: &mut Meter) -> Result<bool, Stopped> {
        let mut question = Question::new(board, board.to_move());
        while !meter.is_spent() {
            if let Some(answer) = question.pursue(&mut *self.prover, meter) {
                return Ok(matches!(answer, Answer::CannotWin { .. }));
            }
        }
        Err(Stopped)
    }

    /// Whether `side` has won, or wins within `moves`.
    fn wins(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        Ok(match board.outcome() {
            Some(outcome) => outcome == Outcome::Won(side),
            None if moves == 0 => false,
            None => self.prover.attack(board, side, moves, Reach::Everything, meter)?.is_some(),
        })
    }
}
