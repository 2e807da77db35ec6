//! Finds the positions for puzzles, in games against itself.

use fastrand::Rng;

use super::outlook::Outlook;
use super::solver::{Solver, is_open};
use super::tactics::{ranked_cells, urgent_cells, winning_cells};
use crate::model::{Board, Cell, Line, Rules, Value};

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

/// A position, and the proof that it is won.
type Won = (Line, Outlook);

/// Plays games until one has a win in exactly `length` moves, or it is time to give up.
pub(super) fn find_win(rules: Rules, length: u32, seed: u64, solver: &mut Solver) -> Option<Won> {
    solver.within(MAX_NODES, |solver| {
        let (mut played, mut rng) = (0, Rng::with_seed(seed));
        while played < MAX_PLAY_NODES && !solver.meter.is_spent() {
            let start = solver.meter.nodes;
            let won = play_a_game(rules, solver, &mut rng);
            played += solver.meter.nodes - start;
            if let Some(won) = solver.within(CHECK_NODES, |solver| cut(won?, length, solver)) {
                return Some(won);
            }
        }
        None
    })
}

/// Plays until somebody has a win, of any length.
fn play_a_game(rules: Rules, solver: &mut Solver, rng: &mut Rng) -> Option<Won> {
    let opening = rng.usize(..=OPENING_MOVES.min(rules.area() / 3));
    let mut game = Line::new(Board::new(rules));
    while game.outcome().is_none() && !solver.meter.is_spent() {
        let (board, is_opening) = (game.board(), game.moves().len() < opening);
        // A move costs a look at every line, however little is searched.
        solver.meter.add((rules.area() * rules.win_length()) as u64 / 2 + MOVE_NODES);
        let estimate = solver.within(MOVE_NODES, |solver| solver.estimate(board, rng))?;
        let nodes = match estimate.wins_in {
            Some(1..) => PROOF_NODES,
            _ => u64::from(!is_open(board)) * MOVE_NODES,
        };
        if !is_opening
            && nodes > 0
            && let Some(proof) = solver.within(nodes, |solver| solver.prove(board))
            && proof.value == Value::Win
        {
            return Some((game, proof));
        }
        let is_random = is_opening || rng.u32(..MOVES_PER_RANDOM_MOVE) == 0;
        game.play(if is_random { random_move(board, rng)? } else { estimate.best }).ok()?;
    }
    None
}

/// A move with no thought beyond a win in one.
fn random_move(board: &Board, rng: &mut Rng) -> Option<Cell> {
    [urgent_cells(board), ranked_cells(board, NOISE, rng)].into_iter().flatten().next()
}

/// What is left of a win when it has `length` moves to go, unless that position has a faster win,
/// or starts with a block that needs no thought.
fn cut((mut game, mut proof): Won, length: u32, solver: &mut Solver) -> Option<Won> {
    let early = proof.line.len().checked_sub(2 * length as usize - 1)?;
    proof.line.drain(..early).try_for_each(|cell| game.play(cell)).ok()?;
    let board = game.board();
    let must_block = !winning_cells(board, !board.to_move()).is_empty();
    if must_block && length > 1
        || solver.win_within(board, board.to_move(), length - 1).ok()?.is_some()
    {
        return None;
    }
    solver.tighten(board, &mut proof).ok()?;
    Some((game, proof))
}
