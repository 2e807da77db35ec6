//! Can one side force a win? Several searches take turns until one of them knows.

use super::attack::Reach;
use super::meter::{Meter, Stopped};
use super::prover::{Answer, Prover};
use crate::model::{Board, Mark};

/// The nodes that each approach gets in the first round.
const FIRST_ROUND: u64 = 64;

/// The replies that a defence tries at first. With fewer, it gives up good moves for bad ones.
const FIRST_REPLIES: usize = 6;

/// A node of a defence takes as long as several others, so it gets that many times fewer.
const DEFENCE_COST: u64 = 4;
/// That ends with rounds of this many nodes, since a win would most likely have shown by then.
const LONG_ROUND: u64 = 1 << 18;
/// From there a draw grows ever likelier, so a defence gets up to this many times the nodes.
const DEFENCE_LEAD: u64 = 16;

/// Advice is not asked for fewer nodes than this, so most small boards never need it.
const LEAST_ADVICE: u64 = 1024;

/// With more free cells than this, a value is all but sure to come from advice. With fewer, it
/// is more often a draw, to which advice adds nothing.
const WIDE_CELLS: usize = 64;

/// The nodes that advice gets for every [`OTHERS_SHARE`] of each other approach.
const WIDE_SHARE: u64 = 64;
const NARROW_SHARE: u64 = 1;
const OTHERS_SHARE: u64 = 4;

/// What [`Question::defer_to`] divides that share by.
const DEFERENCE: u64 = 6;

/// A search that goes one step further each time it fails.
#[derive(Clone, Copy, Debug)]
enum Approach {
    Attack { moves: u32, reach: Reach },
    Advised,
    Defend { replies: usize },
}

/// The question for one side, and how far each approach has come.
pub(super) struct Question<'a> {
    board: &'a Board,
    side: Mark,
    /// A longer win is of no interest.
    most_moves: u32,
    /// Those that have a step left to take.
    approaches: Vec<Approach>,
    /// What each approach gets in the next round.
    nodes: u64,
    advice_share: u64,
    answer: Option<Answer>,
}

impl<'a> Question<'a> {
    /// Can `side` win on `board`, or can it not?
    pub(super) fn new(board: &'a Board, side: Mark) -> Question<'a> {
        let mut question = Question::within(board, side, u32::MAX);
        question.approaches.insert(1, Approach::Defend { replies: FIRST_REPLIES });
        let is_wide = board.free_cells().count() > WIDE_CELLS;
        question.advice_share = if is_wide { WIDE_SHARE } else { NARROW_SHARE };
        question
    }

    /// Can `side` win on `board` within that many `moves`? A no gets no answer.
    pub(super) fn within(board: &'a Board, side: Mark, moves: u32) -> Question<'a> {
        let attack = |reach| Approach::Attack { moves: 1, reach };
        Question {
            board,
            side,
            most_moves: moves.min(board.free_cells().count().div_ceil(2) as u32),
            approaches: vec![attack(Reach::Threats), Approach::Advised, attack(Reach::Everything)],
            nodes: FIRST_ROUND,
            advice_share: OTHERS_SHARE,
            answer: None,
        }
    }

    /// True once no further round can tell more.
    pub(super) fn is_closed(&self) -> bool {
        self.answer.is_some() || self.approaches.is_empty()
    }

    /// Asks for less advice for as long as `other` still does. That is for the side not to move,
    /// since advice for the mover soon ends if the search sees that it loses.
    pub(super) fn defer_to(&mut self, other: &Question) {
        let is_asking =
            other.approaches.iter().any(|approach| matches!(approach, Approach::Advised));
        self.advice_share = other.advice_share.div_ceil(if is_asking && !other.is_closed() {
            DEFERENCE
        } else {
            1
        });
    }

    /// Runs one round, twice as long as the last, unless the question is closed. An approach
    /// that was stopped starts again, and the tables bring it back to where it was.
    pub(super) fn pursue(&mut self, prover: &mut dyn Prover, meter: &mut Meter) -> Option<&Answer> {
        let mut index = 0;
        while index < self.approaches.len() && self.answer.is_none() {
            let approach = self.approaches[index];
            match meter.within(self.share(approach), |meter| self.advance(index, prover, meter)) {
                Ok(Some(answer)) => self.answer = Some(answer),
                // Where every move has failed, so will a few of them.
                Ok(None)
                    if matches!(approach, Approach::Attack { reach: Reach::Everything, .. }) =>
                {
                    self.approaches.retain(|other| matches!(other, Approach::Defend { .. }));
                }
                Ok(None) => drop(self.approaches.remove(index)),
                Err(Stopped) => index += 1,
            }
        }
        self.nodes = self.nodes.saturating_mul(2);
        self.answer.as_ref()
    }

    /// Runs rounds until the question is closed.
    pub(super) fn settle(
        mut self,
        prover: &mut dyn Prover,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        while self.pursue(prover, meter).is_none() && !self.is_closed() {
            if meter.is_spent() {
                return Err(Stopped);
            }
        }
        Ok(self.answer)
    }

    /// The nodes that `approach` gets in this round.
    fn share(&self, approach: Approach) -> u64 {
        match approach {
            Approach::Advised => {
                let share = (self.nodes / OTHERS_SHARE).saturating_mul(self.advice_share);
                if share < LEAST_ADVICE { 0 } else { share }
            }
            Approach::Defend { .. } if self.nodes < LONG_ROUND => self.nodes / DEFENCE_COST,
            Approach::Defend { .. } => {
                self.nodes.saturating_mul(DEFENCE_LEAD.min(self.nodes / LONG_ROUND))
            }
            Approach::Attack { .. } => self.nodes,
        }
    }

    /// Searches on with one approach until there is an answer, or no further step to take.
    fn advance(
        &mut self,
        index: usize,
        prover: &mut dyn Prover,
        meter: &mut Meter,
    ) -> Result<Option<Answer>, Stopped> {
        let Question { board, side, most_moves, .. } = *self;
        let mut line = None;
        match &mut self.approaches[index] {
            Approach::Attack { moves, reach } => {
                while line.is_none() && *moves <= most_moves {
                    line = prover.attack(board, side, *moves, *reach, meter)?;
                    // Only the exact search can promise the shortest win, so the other strides.
                    *moves += if *reach == Reach::Everything { 1 } else { 1 + *moves / 3 };
                }
            }
            Approach::Advised if meter.is_spent() => return Err(Stopped),
            Approach::Advised if most_moves == 0 => {}
            Approach::Advised => {
                line = prover.attack(board, side, most_moves, Reach::Advised, meter)?
            }
            Approach::Defend { replies } => {
                while *replies < 2 * board.free_cells().count().max(FIRST_REPLIES) {
                    if let Some(answer) = prover.defend(board, side, *replies, meter)? {
                        return Ok(Some(answer));
                    }
                    *replies *= 2;
                }
            }
        }
        Ok(line.map(|line| Answer::Wins { line }))
    }
}
