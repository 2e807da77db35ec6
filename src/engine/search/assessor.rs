//! A position together with the network's view of it.

use super::network::{Hidden, Network, Totals};
use super::position::Position;
use super::spot::Spot;
use super::weights::Weights;
use crate::model::{Board, Cell};

/// A position, and the network's totals at each of its plies.
#[derive(Clone)]
pub(crate) struct Assessor {
    /// After a move on it, the network can be asked once [`Assessor::follow`] was called.
    pub(crate) position: Position,
    network: &'static Network,
    totals: Vec<Totals>,
}

impl Assessor {
    /// The position on `board`, blind to every line through the free cells `unseen`.
    pub(crate) fn new(weights: &'static Weights, board: &Board, unseen: &[Cell]) -> Assessor {
        let empty = Board::new(board.rules()).with_black(board.black());
        let [position, empty] = [board, &empty].map(|board| Position::overlooking(board, unseen));
        let network = weights.network(position.reader().roles());
        Assessor { totals: vec![network.totals(&position, &empty)], position, network }
    }

    /// Brings the totals up to date with the move that was just played.
    pub(super) fn follow(&mut self) {
        let ply = self.position.ply();
        self.totals.truncate(ply);
        self.totals.extend_from_within(ply - 1..);
        self.network.update(&mut self.totals[ply], &self.position);
    }

    /// The work that the value and the policy share.
    pub(crate) fn hidden(&self) -> Hidden {
        self.network.hidden(&self.position, &self.totals[self.position.ply()])
    }

    /// How well the side to move stands, without looking ahead.
    pub(crate) fn value(&self, hidden: &Hidden) -> i32 {
        self.network.value(hidden)
    }

    /// Rates the moves: the higher, the more likely to be the best.
    pub(crate) fn policy(&self, hidden: &Hidden) -> impl Fn(Spot) -> i32 + use<'_> {
        self.network.policy(&self.position, hidden)
    }
}
