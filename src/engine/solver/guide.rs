//! Asks the heuristic searches for a winning move. The solver checks it, so a wrong answer can cost
//! a proof but never make one.

use fastrand::Rng;

use super::attack::Attack;
use super::meter::{Found, Stopped};

/// What setting up a search costs, in nodes.
const SET_UP_NODES: u64 = 100;

/// A search is started again after this many nodes, so that the meter can report. Its table
/// brings it back to where it was.
const SLICE_NODES: u64 = 200_000;

/// Where the proof-number search does not finish, alpha-beta gets one part in this many of a
/// slice. It is quicker to see a loss, and some wins by quiet moves.
const ALPHA_BETA_PARTS: u64 = 8;

impl<const W: usize> Attack<'_, '_, W> {
    /// A move that seems to win within `moves`.
    pub(super) fn guided_move(&mut self, moves: u32) -> Found<usize> {
        let Attack { position, root, guide, meter, .. } = self;
        let (mut board, rules) = (root.clone(), root.rules());
        for step in &position.history {
            if step.is_none_or(|cell| board.place(rules.cell(cell)).is_err()) {
                board.set_turn(!board.to_move());
            }
        }
        while !meter.is_spent() {
            guide.table.grow(meter.nodes);
            let slice = SLICE_NODES.min(meter.nodes_left());
            let share = slice - slice / ALPHA_BETA_PARTS;
            let budget = meter.rest().at_most_nodes(share);
            let (cell, nodes) = guide.winning_move(&board, moves, &budget);
            meter.add(SET_UP_NODES + nodes);
            if cell.is_some() || nodes < share && !budget.is_spent() {
                return Ok(cell.and_then(|cell| rules.index(cell)));
            }
            let budget = meter.rest().at_most_nodes(slice - share);
            let Some(found) = guide.search(&board, &budget, &mut Rng::with_seed(0)) else {
                return Ok(None);
            };
            meter.add(found.nodes);
            match found.wins_in {
                Some(..0) => return Ok(None),
                Some(length) if length.unsigned_abs() <= moves => {
                    return Ok(rules.index(found.best));
                }
                _ => {}
            }
        }
        Err(Stopped)
    }
}
