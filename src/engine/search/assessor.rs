//! A position together with the network's view of it.

use super::network::{Hidden, Network, Totals};
use super::position::Position;
use super::spot::{Spot, Spots};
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
        self.network.kernel.run(
            #[inline(always)]
            || self.totals.push(self.network.updated(&self.totals[ply - 1], &self.position)),
        );
    }

    /// How well the side to move stands without looking ahead, and the layer that says so.
    pub(crate) fn assess(&self) -> (i32, Hidden) {
        self.network.kernel.run(
            #[inline(always)]
            || {
                let hidden = self.network.hidden(&self.position, &self.totals[self.position.ply()]);
                (self.network.value(&hidden), hidden)
            },
        )
    }

    /// Gives `note` each of `spots` with its rating: the higher, the more likely to be the best.
    #[inline(always)]
    pub(crate) fn rate(&self, hidden: &Hidden, spots: Spots, mut note: impl FnMut(Spot, i32)) {
        self.network.kernel.run(
            #[inline(always)]
            || {
                let policy = self.network.policy(&self.position, hidden);
                for spot in spots {
                    note(spot, policy.rate(&self.position.sights()[spot]));
                }
            },
        );
    }

    /// The legal moves among `spots`, each with its rating.
    pub(crate) fn rated_moves(&self, spots: Spots) -> Vec<(Spot, i32)> {
        let mut moves = Vec::new();
        self.rate(&self.assess().1, spots, |spot, rating| moves.push((spot, rating)));
        moves.retain(|&(spot, _)| !self.position.is_forbidden(spot));
        moves
    }
}
