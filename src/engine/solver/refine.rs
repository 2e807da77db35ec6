//! Picks among the moves that keep a proved result, and makes its line optimal for both sides.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Solver;
use super::meter::{Found, Result, Stopped};
use super::prover::{Answer, Step};
use super::query::Query;
use super::win::MoveSet;
use crate::engine::outlook::Outlook;
use crate::engine::tactics::{after, ranked_cells, urgent_cells};
use crate::model::{Board, Cell, Mark, Outcome, Value};

/// The nodes for finding the shortest win or the longest loss.
const LENGTH_NODES: u64 = 1_000_000;

/// The nodes for making a proof's line the best one, where nobody asked for a wait.
pub(crate) const LINE_NODES: u64 = 30_000;

/// The nodes for finding traps, and again for checking that they are safe to set. A draw
/// is a draw either way, so this is not worth a wait.
const TRAP_NODES: u64 = 100_000;

/// The line of a draw is followed for this many moves of both sides.
const DRAW_PLIES: usize = 9;

/// A reply falls into a trap if it loses within this many moves.
const TRAP_MOVES: u32 = 5;

impl Solver<'_> {
    /// Improves on the move of `proof`, as far as the budget allows: the fastest win, the slowest
    /// loss, or the draw with the most ways to go wrong. `rng` picks among equals.
    pub(crate) fn refine(&mut self, board: &Board, proof: &mut Outlook, rng: &mut Rng) {
        let mut cells = urgent_cells(board);
        if cells.is_empty() {
            cells = ranked_cells(board, 0.0, rng);
        }
        // Each step leaves `proof` true, so being stopped loses nothing but polish.
        let _: Result<()> = match proof.value {
            Value::Draw => self.set_trap(board, &cells, proof),
            _ => self.within(LENGTH_NODES, |solver| {
                while solver.shorten(board, proof)? {}
                solver.prefer_first(board, &cells, proof)?;
                solver.lengthen_defence(board, proof)
            }),
        };
    }

    /// Brings the line of a win or loss to its true length, with the best moves for both sides,
    /// and plays that of a draw on. If it is stopped on the way, the line is still a proof's.
    pub(crate) fn tighten(&mut self, board: &Board, proof: &mut Outlook) -> Result<()> {
        if !proof.is_proved || proof.is_tight {
            return Ok(());
        } else if proof.value == Value::Draw {
            self.extend_draw(board, proof)?;
        } else {
            while self.shorten(board, proof)? {}
            self.lengthen_defence(board, proof)?;
        }
        proof.is_tight = true;
        Ok(())
    }

    /// `outlook`, with its line made as good as a short look allows if it is a proof's.
    pub(crate) fn polish(&mut self, board: &Board, mut outlook: Outlook) -> Outlook {
        let _ = self.within(LINE_NODES, |solver| solver.tighten(board, &mut outlook));
        outlook
    }

    /// The first of `cells` that wins soonest within `moves`, or else the first that puts off
    /// a loss within `moves` longest.
    pub(crate) fn look_ahead(&mut self, board: &Board, cells: &[Cell], moves: u32) -> Option<Cell> {
        let mover = board.to_move();
        let mut choice = *cells.first()?;
        for limit in 1..=moves {
            let mut first = |side, moves| self.first_good(board, cells, side, moves);
            match first(mover, limit - 1) {
                Ok(Some(win)) => return Some(win),
                Ok(None) => choice = first(!mover, limit).ok().flatten().unwrap_or(choice),
                Err(Stopped) => break,
            }
        }
        Some(choice)
    }

    /// Adds moves that keep the draw to the line of one.
    fn extend_draw(&mut self, board: &Board, proof: &mut Outlook) -> Result<()> {
        let mut board = proof.line.iter().fold(board.clone(), |board, &cell| after(&board, cell));
        while proof.line.len() < DRAW_PLIES
            && let Some(cell) = self.prove(&board).and_then(|rest| rest.best())
        {
            proof.line.push(cell);
            board = after(&board, cell);
        }
        if self.meter.is_spent() { Err(Stopped) } else { Ok(()) }
    }

    /// Replaces the line of a win or loss by a shorter one. False if there is shown to be none.
    pub(crate) fn shorten(&mut self, board: &Board, proof: &mut Outlook) -> Result<bool> {
        if let Some(moves) = proof.wins_in()
            && let Some(line) = self.win_within(board, winner(board, proof), moves - 1)?
        {
            proof.line = line;
            return Ok(true);
        }
        Ok(false)
    }

    /// Starts a line of the true length with the first of `cells` that keeps to that length.
    fn prefer_first(&mut self, board: &Board, cells: &[Cell], proof: &mut Outlook) -> Result<()> {
        let Some(moves) = proof.wins_in() else { return Ok(()) };
        let winner = winner(board, proof);
        let found = self.first_good(board, cells, winner, moves - 1)?;
        if let Some(cell) = found.filter(|&cell| proof.best() != Some(cell)) {
            let left = moves - u32::from(proof.value == Value::Win);
            if let Some(rest) = self.win_within(&after(board, cell), winner, left)? {
                proof.line = [vec![cell], rest].concat();
            }
        }
        Ok(())
    }

    /// Replaces each reply in a line of the true length that could be beaten faster.
    pub(crate) fn lengthen_defence(&mut self, board: &Board, proof: &mut Outlook) -> Result<()> {
        let (winner, mut board) = (winner(board, proof), board.clone());
        for ply in 0..proof.line.len() {
            if winner != board.to_move() {
                let mut rest = Outlook::new(Value::Loss, proof.line[ply..].to_vec());
                let cells: Vec<_> = rest.best().into_iter().chain(board.legal_moves()).collect();
                self.prefer_first(&board, &cells, &mut rest)?;
                if ply + rest.line.len() == proof.line.len() {
                    proof.line[ply..].copy_from_slice(&rest.line);
                }
            }
            board = after(&board, proof.line[ply]);
        }
        Ok(())
    }

    /// The first of `cells` that is good for the side to move: after it, `side` wins within
    /// `moves` if it is that side, and otherwise does not.
    pub(crate) fn first_good(
        &mut self,
        board: &Board,
        cells: &[Cell],
        side: Mark,
        moves: u32,
    ) -> Found<Cell> {
        for &cell in cells {
            if self.wins(&after(board, cell), side, moves)? == (side == board.to_move()) {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    /// Finds the drawing move among `cells` that leaves the most losing replies.
    fn set_trap(&mut self, board: &Board, cells: &[Cell], proof: &mut Outlook) -> Result<()> {
        let mut ranked: Vec<_> = cells.iter().map(|&cell| ((0, 0), cell)).collect();
        self.within(TRAP_NODES, |solver| {
            for (traps, cell) in &mut ranked {
                let Ok(found) = solver.traps(&after(board, *cell)) else { break };
                *traps = found;
            }
        });
        ranked.sort_by_key(|&(traps, _)| Reverse(traps));
        self.within(TRAP_NODES, |solver| {
            for (_, cell) in ranked {
                if proof.best() == Some(cell) || solver.is_safe(&after(board, cell))? {
                    proof.line = vec![cell];
                    break;
                }
            }
            Ok(())
        })
    }

    /// How many moves on `board` lose: those that take foresight to avoid, and those that
    /// only overlook a win in one.
    fn traps(&mut self, board: &Board) -> Result<(usize, usize)> {
        let (mut hidden, mut plain) = (0, 0);
        // No reply does more harm than a pass.
        let passed = board.clone().with_turn(!board.to_move());
        if !self.wins(&passed, passed.to_move(), TRAP_MOVES)? {
            return Ok((0, 0));
        }
        for reply in board.legal_moves() {
            let next = after(board, reply);
            if self.wins(&next, !board.to_move(), 1)? {
                plain += 1;
            } else if self.wins(&next, !board.to_move(), TRAP_MOVES)? {
                hidden += 1;
            }
        }
        Ok((hidden, plain))
    }

    /// Whether the side to move on `board` is unable to win.
    fn is_safe(&mut self, board: &Board) -> Result<bool> {
        if let Some(outcome) = board.outcome() {
            return Ok(outcome != Outcome::Won(board.to_move()));
        }
        let answer = Query::new(board, board.to_move()).run(self)?;
        Ok(matches!(answer, Some(Answer::CannotWin { .. })))
    }

    /// Whether `side` has won, or wins within `moves`.
    fn wins(&mut self, board: &Board, side: Mark, moves: u32) -> Result<bool> {
        let step = Step::Attack(moves, MoveSet::All);
        Ok(match board.outcome() {
            Some(outcome) => outcome == Outcome::Won(side),
            None if moves == 0 => false,
            None => self.prover.run(board, side, step, &mut self.meter)?.is_some(),
        })
    }
}

/// The side that wins by `proof`, which is that of a win or a loss on `board`.
fn winner(board: &Board, proof: &Outlook) -> Mark {
    if proof.value == Value::Win { board.to_move() } else { !board.to_move() }
}
