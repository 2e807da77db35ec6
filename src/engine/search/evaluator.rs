//! A position with the network's accumulators, updated incrementally as in NNUE.

use super::network::{Accumulator, Hidden, Network};
use super::position::Position;
use super::square::{Bitboard, Square};
use super::weights::Weights;
use crate::model::{Board, Cell};

/// A position, and the network's accumulator at each of its plies.
#[derive(Clone)]
pub(crate) struct Evaluator {
    /// Call [`Evaluator::update`] after each move on it, before evaluating.
    pub(crate) position: Position,
    network: &'static Network,
    accumulators: Vec<Accumulator>,
}

impl Evaluator {
    /// The position on `board`, blind to every line through the free cells `unseen`.
    pub(crate) fn new(weights: &'static Weights, board: &Board, unseen: &[Cell]) -> Evaluator {
        let empty = Board::new(board.rules()).with_black(board.black());
        let [position, empty] = [board, &empty].map(|board| Position::new(board, unseen));
        let network = weights.network(position.classifier.roles);
        Evaluator { accumulators: vec![network.accumulator(&position, &empty)], position, network }
    }

    /// Updates the accumulator for the move that was just played.
    pub(super) fn update(&mut self) {
        let ply = self.position.ply();
        self.accumulators.truncate(ply);
        let Evaluator { position, network, accumulators } = self;
        network.kernel.run(
            #[inline(always)]
            || accumulators.push(network.updated(&accumulators[ply - 1], position)),
        );
    }

    /// The static evaluation for the side to move, and the hidden layer behind it.
    pub(crate) fn evaluate(&self) -> (i32, Hidden) {
        let accumulator = &self.accumulators[self.position.ply()];
        self.network.kernel.run(
            #[inline(always)]
            || {
                let hidden = self.network.hidden(&self.position, accumulator);
                (self.network.value(&hidden), hidden)
            },
        )
    }

    /// Gives `note` each of `squares` with its rating: the higher, the more likely to be the best.
    #[inline(always)]
    pub(super) fn rate(&self, hidden: &Hidden, squares: Bitboard, note: impl FnMut(Square, i32)) {
        self.network.kernel.run(
            #[inline(always)]
            || self.network.rate(&self.position, hidden, squares, note),
        );
    }

    /// The legal moves among `squares`, each with its rating.
    pub(crate) fn rated_moves(&self, squares: Bitboard) -> Vec<(Square, i32)> {
        let mut moves = Vec::new();
        self.rate(&self.evaluate().1, squares, |square, rating| moves.push((square, rating)));
        moves.retain(|&(square, _)| !self.position.is_forbidden(square));
        moves
    }
}
