//! Can one side force a win? Several searches take turns until one of them knows.

use super::attack::Reach;
use super::defence::Plan;
use super::meter::{Meter, Stopped};
use super::prover::{Answer, Prover};
use crate::{Board, Mark};

/// A search that goes one step further each time it fails.
#[derive(Clone, Copy, Debug)]
enum Approach {
    Attack { moves: u32, reach: Reach },
    Defend(Plan),
}

/// The question for one side, and how far each approach has come.
pub(super) struct Question<'a> {
    board: &'a Board,
    side: Mark,
    approaches: Vec<Approach>,
    answer: Option<Answer>,
}

impl<'a> Question<'a> {
    pub(super) fn new(board: &'a Board, side: Mark) -> Question<'a> {
        let attack = |reach| Approach::Attack { moves: 1, reach };
        let defend = |counters| Approach::Defend(Plan { replies: 1, counters });
        let approaches = vec![
            defend(false),
            attack(Reach::Threats),
            attack(Reach::Preparations),
            defend(true),
            attack(Reach::Everything),
        ];
        Question { board, side, approaches, answer: None }
    }

    /// Gives each approach up to `nodes` more, unless the answer is known.
    pub(super) fn pursue(
        &mut self,
        prover: &mut dyn Prover,
        nodes: u64,
        meter: &mut Meter,
    ) -> Option<Answer> {
        for approach in &mut self.approaches {
            if self.answer.is_none() {
                let advance =
                    |meter: &mut Meter| approach.advance(self.board, self.side, prover, meter);
                self.answer = meter.within(nodes, advance).unwrap_or(None);
            }
        }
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
                    *moves += 1;
                }
            }
            Approach::Defend(plan) => {
                while plan.replies < 2 * free {
                    if let Some(answer) = prover.defend(board, side, *plan, meter)? {
                        return Ok(Some(answer));
                    }
                    plan.replies *= 2;
                }
            }
        }
        Ok(None)
    }
}
