//! Finds the positions for puzzles, in games against itself.

use fastrand::Rng;

use super::analyst::{Analyst, DEFAULT_MEMORY};
use super::solver::{Meter, Proof, is_open};
use super::tactics::{after, ranked_cells, urgent_cells, winning_cells};
use crate::model::{Board, Cell, Rules, Value};

/// It gives up after this many nodes of play, which is a few seconds, or this many in all.
const MAX_PLAY_NODES: u64 = 5_000_000;
const MAX_NODES: u64 = 25_000_000;

/// A game opens with up to this many moves that stray this far from the heaviest cell, and has
/// one more such move in every so many, so that somebody wins.
const OPENING_MOVES: usize = 6;
const NOISE: f64 = 0.6;
const MOVES_PER_RANDOM_MOVE: u32 = 8;

/// The nodes for each other move, and for proving a win that was seen on the way.
const MOVE_NODES: u64 = 500;
const PROOF_NODES: u64 = 20_000;

/// The nodes for showing that a position has no faster win. One that needs more is passed over,
/// as it would also be slow to judge.
const CHECK_NODES: u64 = 4_000_000;

/// The moves that lead to a position, and the line that wins it.
type Found = (Vec<Cell>, Vec<Cell>);

/// Looks for a win in exactly `length` moves.
pub(super) struct PuzzleGenerator {
    rules: Rules,
    length: u32,
    analyst: Analyst,
    rng: Rng,
}

impl PuzzleGenerator {
    pub(super) fn new(rules: Rules, length: u32, seed: u64) -> PuzzleGenerator {
        let analyst = Analyst::new(rules, DEFAULT_MEMORY);
        PuzzleGenerator { rules, length, analyst, rng: Rng::with_seed(seed) }
    }

    /// Plays games until one has such a win, or it is time to give up.
    pub(super) fn find(&mut self, meter: &mut Meter) -> Option<Found> {
        meter.within(MAX_NODES, |meter| {
            let mut played = 0;
            while played < MAX_PLAY_NODES && !meter.is_spent() {
                let start = meter.nodes();
                let won = self.play_a_game(meter);
                played += meter.nodes() - start;
                let cut =
                    |(moves, line)| meter.within(CHECK_NODES, |meter| self.cut(moves, line, meter));
                if let Some(found) = won.and_then(cut) {
                    return Some(found);
                }
            }
            None
        })
    }

    /// Plays until somebody has a win, of any length.
    fn play_a_game(&mut self, meter: &mut Meter) -> Option<Found> {
        let opening = self.rng.usize(..=OPENING_MOVES.min(self.rules.area() / 3));
        let (mut board, mut moves) = (Board::new(self.rules), Vec::new());
        while board.outcome().is_none() && !meter.is_spent() {
            // A move costs a look at every line, however little is searched.
            meter.add((self.rules.area() * self.rules.win_length()) as u64 / 2 + MOVE_NODES);
            let think = |meter: &mut Meter| self.analyst.estimate(&board, meter, &mut self.rng);
            let estimate = meter.within(MOVE_NODES, think)?;
            let nodes = match estimate.wins_in {
                Some(1..) => PROOF_NODES,
                _ => u64::from(!is_open(&board)) * MOVE_NODES,
            };
            if moves.len() >= opening
                && nodes > 0
                && let Some(Proof { value: Value::Win, line }) =
                    meter.within(nodes, |meter| self.analyst.solver.prove(&board, meter))
            {
                return Some((moves, line));
            }
            let is_random = moves.len() < opening || self.rng.u32(..MOVES_PER_RANDOM_MOVE) == 0;
            let cell = if is_random { self.random_move(&board)? } else { estimate.best };
            board.place(cell).ok()?;
            moves.push(cell);
        }
        None
    }

    /// A move with no thought beyond a win in one.
    fn random_move(&mut self, board: &Board) -> Option<Cell> {
        let cells = [urgent_cells(board), ranked_cells(board, NOISE, &mut self.rng)];
        cells.into_iter().flatten().next()
    }

    /// What is left of a winning `line` after `moves` when it has the right length to go, unless
    /// that position has a faster win, or starts with a block that needs no thought.
    fn cut(
        &mut self,
        mut moves: Vec<Cell>,
        mut line: Vec<Cell>,
        meter: &mut Meter,
    ) -> Option<Found> {
        moves.extend(line.drain(..line.len().checked_sub(2 * self.length as usize - 1)?));
        let board = moves.iter().fold(Board::new(self.rules), |board, &cell| after(&board, cell));
        let must_block = !winning_cells(&board, !board.to_move()).is_empty();
        let (solver, mut proof) = (&mut self.analyst.solver, Proof { value: Value::Win, line });
        if must_block && self.length > 1
            || solver.win_within(&board, board.to_move(), self.length - 1, meter).ok()?.is_some()
        {
            return None;
        }
        solver.tighten(&board, &mut proof, meter).ok()?;
        Some((moves, proof.line))
    }
}
