//! Searches that are after more than one move: the best few, or a win of a given length.

use fastrand::Rng;

use super::score::{WON, is_decided, wins_in};
use super::spot::Spot;
use super::tree::Tree;
use super::{Estimate, MOST_DEPTH, Searcher, root_moves};
use crate::engine::Budget;
use crate::model::{Board, Cell};

impl Searcher {
    /// The best `count` moves, or all if fewer are allowed, best first.
    pub(crate) fn lines(
        &mut self,
        board: &Board,
        count: usize,
        budget: &Budget,
        rng: &mut Rng,
    ) -> Vec<Estimate> {
        let mut tree = Tree::new(board, self.network, &mut self.table, budget);
        let mut moves = root_moves(&tree.position, board, self.network, rng);
        let others = board.legal_moves().map(Spot::from).filter(|spot| !moves.contains(spot));
        moves.extend(others.take(count.saturating_sub(moves.len())).collect::<Vec<_>>());
        let mut scores = vec![tree.estimate(); count.min(moves.len())];
        let mut depth = 0;
        while depth < MOST_DEPTH.min(2 * tree.position.free_count() as u32) {
            let mut order = moves.clone();
            let best_of_the_rest = |rank| {
                let mut rest = order[rank..].to_vec();
                let score = tree.search_root(&mut rest, depth as f32 + 1.0)?;
                let place = order.iter().position(|&spot| spot == rest[0])?;
                order[rank..=place].rotate_right(1);
                (!tree.stopped).then_some(score)
            };
            let Some(found) = (0..scores.len()).map(best_of_the_rest).collect() else { break };
            (moves, scores, depth) = (order, found, depth + 1);
            if scores.iter().all(|&score| is_decided(score)) {
                break;
            }
        }
        let estimate = |(&spot, score)| {
            let (line, nodes) = (tree.line(board, spot), tree.nodes);
            Estimate { best: spot.into(), score, wins_in: wins_in(score), depth, nodes, line }
        };
        moves.iter().zip(scores).map(estimate).collect()
    }

    /// A move that seems to win within `most` moves, and the nodes that the search took.
    pub(crate) fn winning_move(
        &mut self,
        board: &Board,
        most: u32,
        budget: &Budget,
    ) -> (Option<Cell>, u64) {
        let mut tree = Tree::new(board, self.network, &mut self.table, budget);
        let is_enough = |score| wins_in(score).is_some_and(|n| (1..=most as i32).contains(&n));
        if let Some(entry) = tree.recall().filter(|entry| entry.at_least && is_enough(entry.score))
        {
            return (Some(entry.best.into()), 0);
        }
        let mut moves = root_moves(&tree.position, board, self.network, &mut Rng::with_seed(0));
        for depth in 1..=MOST_DEPTH.min(2 * tree.position.free_count() as u32) {
            match tree.search_root(&mut moves, depth as f32) {
                Some(score) if is_enough(score) => return (Some(moves[0].into()), tree.nodes),
                Some(score) if !tree.stopped && score > -WON => {}
                _ => break,
            }
        }
        (None, tree.nodes)
    }
}

impl Tree<'_> {
    /// The play that the table expects after `first`, on the `board` that the search stands at.
    pub(super) fn line(&mut self, board: &Board, first: Spot) -> Vec<Cell> {
        let (mut board, mut line, mut next) = (board.clone(), Vec::new(), Some(first));
        while let Some(spot) =
            next.filter(|&spot| board.outcome().is_none() && board.place(spot.into()).is_ok())
        {
            line.push(spot.into());
            self.position.play(spot);
            next = self.position.forced_block().or_else(|| Some(self.recall()?.best));
        }
        line.iter().for_each(|_| self.position.undo());
        line
    }
}
