//! Asks the heuristic searches for a winning move. The solver checks it, so a wrong answer can cost
//! a proof but never make one.

use fastrand::Rng;

use super::meter::{Found, Meter, Stopped};
use crate::engine::search::Searcher;
use crate::model::{Board, Rules};

/// What setting up a search costs, in nodes.
const SET_UP_NODES: u64 = 100;

/// A search is started again after this many nodes, so that the meter can report. Its table
/// brings it back to where it was.
const SLICE_NODES: u64 = 200_000;

/// Where the proof-number search does not finish, alpha-beta gets one part in this many of a
/// slice. It is quicker to see a loss, and some wins by quiet moves.
const ALPHA_BETA_PARTS: u64 = 8;

/// The heuristic search, and the board from which the solver's moves count.
pub(super) struct Guide {
    /// Made on first use: most small boards never need its table.
    searcher: Option<Searcher>,
    memory: usize,
    pub(super) root: Board,
}

impl Guide {
    pub(super) fn new(rules: Rules, memory: usize) -> Guide {
        Guide { searcher: None, memory, root: Board::new(rules) }
    }

    pub(super) fn searcher(&mut self) -> &mut Searcher {
        self.searcher.get_or_insert_with(|| Searcher::new(self.root.rules(), self.memory))
    }

    /// A move that seems to win within `moves`, after the moves and passes of `history`.
    pub(super) fn winning_move(
        &mut self,
        history: &[Option<usize>],
        moves: u32,
        meter: &mut Meter,
    ) -> Found<usize> {
        let (mut board, rules) = (self.root.clone(), self.root.rules());
        for step in history {
            if step.is_none_or(|cell| board.place(rules.cell(cell)).is_err()) {
                board.set_turn(!board.to_move());
            }
        }
        while !meter.is_spent() {
            self.searcher().table.grow(meter.nodes);
            let slice = SLICE_NODES.min(meter.nodes_left());
            let share = slice - slice / ALPHA_BETA_PARTS;
            let budget = meter.rest().at_most_nodes(share);
            let (cell, nodes) = self.searcher().winning_move(&board, moves, &budget);
            meter.add(SET_UP_NODES + nodes);
            if cell.is_some() || nodes < share && !budget.is_spent() {
                return Ok(cell.and_then(|cell| rules.index(cell)));
            }
            let budget = meter.rest().at_most_nodes(slice - share);
            let Some(found) = self.searcher().search(&board, &budget, &mut Rng::with_seed(0))
            else {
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
