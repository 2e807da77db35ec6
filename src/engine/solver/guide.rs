//! Asks the proof-number search for a winning move. The solver checks it, so a wrong answer can
//! cost a proof but never make one.

use super::meter::{Meter, Stopped};
use crate::engine::search::Searcher;
use crate::model::{Board, Rules};

/// What setting up a search costs, in nodes.
const SET_UP_NODES: u64 = 100;

/// A search is started again after this many nodes, so that the meter can report. Its table
/// brings it back to where it was.
const SLICE_NODES: u64 = 200_000;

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
    ) -> Result<Option<usize>, Stopped> {
        let (mut board, rules) = (self.root.clone(), self.root.rules());
        for step in history {
            if step.is_none_or(|cell| board.place(rules.cell(cell)).is_err()) {
                board.set_turn(!board.to_move());
            }
        }
        while !meter.is_spent() {
            self.searcher().reserve(meter.nodes());
            let slice = meter.within(SLICE_NODES, |meter| meter.rest());
            let (cell, nodes) = self.searcher().winning_move(&board, moves, &slice);
            meter.add(SET_UP_NODES + nodes);
            if cell.is_some() || nodes < SLICE_NODES && !meter.is_spent() {
                return Ok(cell.and_then(|cell| rules.index(cell)));
            }
        }
        Err(Stopped)
    }
}
