//! Picks among the moves that keep a proved result, and makes its line optimal for both sides.

use std::cmp::Reverse;

use fastrand::Rng;

use super::meter::{Meter, Stopped};
use super::prover::{Answer, Step};
use super::query::Query;
use super::win::MoveSet;
use super::{Proof, Solver};
use crate::engine::tactics::{after, ranked_cells, urgent_cells};
use crate::model::{Board, Cell, Mark, Outcome, Value};

/// The nodes for finding the shortest win or the longest loss.
const LENGTH_NODES: u64 = 1_000_000;

/// The nodes for finding traps, and again for checking that they are safe to set. A draw
/// is a draw either way, so this is not worth a wait.
const TRAP_NODES: u64 = 100_000;

/// The line of a draw is followed for this many moves of both sides.
const DRAW_PLIES: usize = 9;

/// A reply falls into a trap if it loses within this many moves.
const TRAP_MOVES: u32 = 5;

impl Solver {
    /// Improves on the move of `proof`, as far as `meter` allows: the fastest win, the slowest
    /// loss, or the draw with the most ways to go wrong. `rng` picks among equals.
    pub(in crate::engine) fn refine(
        &mut self,
        board: &Board,
        proof: &mut Proof,
        meter: &mut Meter,
        rng: &mut Rng,
    ) {
        if proof.line.is_empty() {
            return;
        }
        let mut cells = urgent_cells(board);
        if cells.is_empty() {
            cells = ranked_cells(board, 0.0, rng);
        }
        // Each step leaves `proof` true, so being stopped loses nothing but polish.
        let _: Result<(), Stopped> = match proof.value {
            Value::Draw => self.set_trap(board, &cells, proof, meter),
            _ => meter.within(LENGTH_NODES, |meter| {
                while self.shorten(board, proof, meter)? {}
                self.prefer_first(board, &cells, proof, meter)?;
                self.lengthen_defence(board, proof, meter)
            }),
        };
    }

    /// Brings the line of a win or loss to its true length, with the best moves for both sides,
    /// and plays that of a draw on. If it is stopped on the way, the line is still a proof's.
    pub(in crate::engine) fn tighten(
        &mut self,
        board: &Board,
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        if proof.value == Value::Draw {
            return self.extend_draw(board, proof, meter);
        }
        while self.shorten(board, proof, meter)? {}
        self.lengthen_defence(board, proof, meter)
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

    /// Adds moves that keep the draw to the line of one.
    fn extend_draw(
        &mut self,
        board: &Board,
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let mut board = proof.line.iter().fold(board.clone(), |board, &cell| after(&board, cell));
        while proof.line.len() < DRAW_PLIES
            && let Some(cell) = self.prove(&board, meter).and_then(|rest| rest.best())
        {
            proof.line.push(cell);
            board = after(&board, cell);
        }
        if meter.is_spent() { Err(Stopped) } else { Ok(()) }
    }

    /// Replaces the line of a win or loss by a shorter one. False if there is shown to be none.
    pub(in crate::engine) fn shorten(
        &mut self,
        board: &Board,
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        if let (Some(winner), Some(moves)) = (proof.winner(board), proof.wins_in())
            && let Some(line) = self.win_within(board, winner, moves - 1, meter)?
        {
            proof.line = line;
            return Ok(true);
        }
        Ok(false)
    }

    /// Starts a line of the true length with the first of `cells` that keeps to that length.
    fn prefer_first(
        &mut self,
        board: &Board,
        cells: &[Cell],
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (Some(winner), Some(moves)) = (proof.winner(board), proof.wins_in()) else {
            return Ok(());
        };
        let winning = winner == board.to_move();
        let found = self.first_where(board, cells, winner, moves - 1, winning, meter)?;
        if let Some(cell) = found.filter(|&cell| proof.best() != Some(cell)) {
            let left = moves - u32::from(winning);
            if let Some(rest) = self.win_within(&after(board, cell), winner, left, meter)? {
                proof.line = [vec![cell], rest].concat();
            }
        }
        Ok(())
    }

    /// Replaces each reply in a line of the true length that could be beaten faster.
    pub(in crate::engine) fn lengthen_defence(
        &mut self,
        board: &Board,
        proof: &mut Proof,
        meter: &mut Meter,
    ) -> Result<(), Stopped> {
        let (winner, mut board) = (proof.winner(board), board.clone());
        for ply in 0..proof.line.len() {
            if winner == Some(!board.to_move()) {
                let mut rest = Proof { value: Value::Loss, line: proof.line[ply..].to_vec() };
                let cells: Vec<_> = rest.best().into_iter().chain(board.legal_moves()).collect();
                self.prefer_first(&board, &cells, &mut rest, meter)?;
                if ply + rest.line.len() == proof.line.len() {
                    proof.line[ply..].copy_from_slice(&rest.line);
                }
            }
            board = after(&board, proof.line[ply]);
        }
        Ok(())
    }

    /// The first of `cells` after which `side` wins within `moves`, or does not, as `wanted`.
    pub(in crate::engine) fn first_where(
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
                if proof.best() == Some(cell) || self.is_safe(&after(board, cell), meter)? {
                    proof.line = vec![cell];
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
        let passed = board.clone().with_turn(!board.to_move());
        if !self.wins(&passed, passed.to_move(), TRAP_MOVES, meter)? {
            return Ok((0, 0));
        }
        for reply in board.legal_moves() {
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
        if let Some(outcome) = board.outcome() {
            return Ok(outcome != Outcome::Won(board.to_move()));
        }
        let answer = Query::new(board, board.to_move()).run(&mut *self.prover, meter)?;
        Ok(matches!(answer, Some(Answer::CannotWin { .. })))
    }

    /// Whether `side` has won, or wins within `moves`.
    fn wins(
        &mut self,
        board: &Board,
        side: Mark,
        moves: u32,
        meter: &mut Meter,
    ) -> Result<bool, Stopped> {
        let step = Step::Attack(moves, MoveSet::All);
        Ok(match board.outcome() {
            Some(outcome) => outcome == Outcome::Won(side),
            None if moves == 0 => false,
            None => self.prover.run(board, side, step, meter)?.is_some(),
        })
    }
}
