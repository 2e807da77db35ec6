//! Can one side force a win? Several searches take turns until one of them knows.

use super::attack::Reach;
use super::meter::{Meter, Stopped};
use super::prover::{Answer, Prover};
use crate::model::{Board, Mark};

/// The nodes that each approach gets in the first round.
const FIRST_ROUND: u64 = 64;

/// A search that goes one step further each time it fails.
#[derive(Clone, Copy, Debug)]
enum Approach {
    Attack { moves: u32, reach: Reach },
    Defend { replies: usize },
}

/// The question for one side, and how far each approach has come.
pub(super) struct Question<'a> {
    board: &'a Board,
    side: Mark,
    approaches: [Approach; 4],
    /// What each approach gets in the next round.
    nodes: u64,
    answer: Option<Answer>,
}

impl<'a> Question<'a> {
    pub(super) fn new(board: &'a Board, side: Mark) -> Question<'a> {
        let attack = |reach| Approach::Attack { moves: 1, reach };
        let approaches = [
            attack(Reach::Threats),
            Approach::Defend { replies: 1 },
            attack(Reach::Preparations),
            attack(Reach::Everything),
        ];
        Question { board, side, approaches, nodes: FIRST_ROUND, answer: None }
    }

    /// Runs one round, twice as long as the last, unless the answer is known. An approach that
    /// was stopped starts again, and the tables bring it back to where it was.
    pub(super) fn pursue(&mut self, prover: &mut dyn Prover, meter: &mut Meter) -> Option<Answer> {
        for approach in &mut self.approaches {
            if self.answer.is_none() {
                let advance =
                    |meter: &mut Meter| approach.advance(self.board, self.side, prover, meter);
                self.answer = meter.within(self.nodes, advance).unwrap_or(None);
            }
        }
        self.nodes = self.nodes.saturating_mul(2);
        self.answer
    }
}

impl Approach {
    /// Searches on until there is an answer, or no further step to take.
    fn advance(
        &mut self,
        board: &Board,
        side: Mark,
        prover: &mut dyn Prover,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let free = board.free_cells().count() as u32;
        match self {
            Approach::Attack { moves, reach } => {
                while *moves <= free.div_ceil(2) {
                    if let Some(answer) = prover.attack(board, side, *moves, *reach, meter)? {
                        return Ok(Some(answer));
                    }
                    // Only the exact search can promise the shortest win, so the others stride.
                    *moves += if *reach == Reach::Everything { 1 } else { 1 + *moves / 3 };
                }
            }
            Approach::Defend { replies } => {
                while *replies < 2 * free as usize {
                    if let Some(answer) = prover.defend(board, side, *replies, meter)? {
                        return Ok(Some(answer));
                    }
                    *replies *= 2;
                }
            }
        }
        Ok(None)
    }
}
