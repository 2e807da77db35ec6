//! Can one side force a win? Several strategies take turns, with twice the nodes in each round.

use super::meter::{Found, Meter, Stopped};
use super::prover::{Answer, Prover, Step};
use super::win::MoveSet;
use crate::model::{Board, Mark};

/// The nodes that each strategy gets in the first round.
const FIRST_ROUND: u64 = 64;

/// The replies that a defence tries at first. With fewer, it gives up good moves for bad ones.
const FIRST_REPLIES: usize = 6;

/// A node of a defence takes as long as several others, so it gets that many times fewer.
const DEFENCE_COST: u64 = 4;
/// That ends with rounds of this many nodes, since a win would most likely have shown by then.
const LONG_ROUND: u64 = 1 << 18;
/// From there a draw grows ever likelier, so a defence gets up to this many times the nodes.
const DEFENCE_LEAD: u64 = 16;

/// The guide is not asked for fewer nodes than this, so most small boards never need it.
const MIN_GUIDE_NODES: u64 = 1024;

/// With more free cells than this, a value is almost always found by the guide. With fewer, it
/// is more often a draw, to which the guide adds nothing.
const WIDE_CELLS: usize = 64;

/// The nodes that the guide gets for every [`OTHERS_SHARE`] of each other strategy.
const WIDE_SHARE: u64 = 64;
const NARROW_SHARE: u64 = 1;
const OTHERS_SHARE: u64 = 4;

/// A search of every move for a win of up to this length is likely to finish.
const FULL_SEARCH_MOVES: u32 = 6;

/// The search for continuous fours gets this many times the nodes. It mostly ends at once.
const VCF_LEAD: u64 = 16;

/// What [`Query::yield_to`] divides that share by.
const YIELD_DIVISOR: u64 = 6;

/// A search that goes one step further each time it fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Strategy {
    /// The search for a win within so many moves.
    Attack(u32, MoveSet),
    /// Victory by continuous fours, depth first and of any length.
    Vcf,
    Guided,
    /// The search for a defence with so many replies.
    Defend(usize),
}

/// The query for one side, and how far each strategy has come.
pub(super) struct Query<'a> {
    board: &'a Board,
    side: Mark,
    /// A longer win is of no interest.
    most_moves: u32,
    /// Those that have a step left to take.
    strategies: Vec<Strategy>,
    /// What each strategy gets in the next round.
    nodes: u64,
    guide_share: u64,
    answer: Option<Answer>,
}

impl<'a> Query<'a> {
    /// Can `side` win on `board`, or can it not?
    pub(super) fn new(board: &'a Board, side: Mark) -> Query<'a> {
        let mut query = Query::within(board, side, u32::MAX);
        query.strategies.insert(1, Strategy::Defend(FIRST_REPLIES));
        if is_wide(board) {
            query.strategies.insert(1, Strategy::Vcf);
        } else {
            query.guide_share = NARROW_SHARE;
        }
        query
    }

    /// Can `side` win on `board` within that many `moves`? If it cannot, the answer is `None`.
    pub(super) fn within(board: &'a Board, side: Mark, moves: u32) -> Query<'a> {
        let attack = |move_set| Strategy::Attack(1, move_set);
        let needs_guide = is_wide(board) && moves > FULL_SEARCH_MOVES;
        Query {
            board,
            side,
            most_moves: moves.min(board.free_cells().count().div_ceil(2) as u32),
            strategies: vec![attack(MoveSet::Threats), Strategy::Guided, attack(MoveSet::All)],
            nodes: FIRST_ROUND,
            guide_share: if needs_guide { WIDE_SHARE } else { OTHERS_SHARE },
            answer: None,
        }
    }

    /// True once no further round can tell more.
    pub(super) fn is_closed(&self) -> bool {
        self.answer.is_some() || self.strategies.is_empty()
    }

    /// Gives the guide fewer nodes while `other` still uses it. That suits the side not to move,
    /// since the mover's guided search soon ends if it sees a loss.
    pub(super) fn yield_to(&mut self, other: &Query) {
        let is_asking = !other.is_closed() && other.strategies.contains(&Strategy::Guided);
        self.guide_share = other.guide_share.div_ceil(if is_asking { YIELD_DIVISOR } else { 1 });
    }

    /// Runs one round, twice as long as the last, unless the query is closed. A strategy
    /// that was stopped starts again, and the tables bring it back to where it was.
    pub(super) fn run_round(
        &mut self,
        prover: &mut dyn Prover,
        meter: &mut Meter,
    ) -> Option<&Answer> {
        let mut index = 0;
        while index < self.strategies.len() && self.answer.is_none() {
            let strategy = self.strategies[index];
            match meter.within(self.share(strategy), |meter| self.advance(index, prover, meter)) {
                Ok(Some(answer)) => self.answer = Some(answer),
                // Where every move has failed, so will a few of them.
                Ok(None) if matches!(strategy, Strategy::Attack(_, MoveSet::All)) => {
                    self.strategies.retain(|other| matches!(other, Strategy::Defend(_)));
                }
                Ok(None) => drop(self.strategies.remove(index)),
                Err(Stopped) => index += 1,
            }
        }
        self.nodes = self.nodes.saturating_mul(2);
        self.answer.as_ref()
    }

    /// Runs rounds until the query is closed.
    pub(super) fn run(mut self, prover: &mut dyn Prover, meter: &mut Meter) -> Found<Answer> {
        while self.run_round(prover, meter).is_none() && !self.is_closed() {
            if meter.is_spent() {
                return Err(Stopped);
            }
        }
        Ok(self.answer)
    }

    /// The nodes that `strategy` gets in this round.
    fn share(&self, strategy: Strategy) -> u64 {
        match strategy {
            Strategy::Guided => {
                let share = (self.nodes / OTHERS_SHARE).saturating_mul(self.guide_share);
                if share < MIN_GUIDE_NODES { 0 } else { share }
            }
            Strategy::Defend(_) if self.nodes < LONG_ROUND => self.nodes / DEFENCE_COST,
            Strategy::Defend(_) => {
                self.nodes.saturating_mul(DEFENCE_LEAD.min(self.nodes / LONG_ROUND))
            }
            Strategy::Vcf => self.nodes.saturating_mul(VCF_LEAD),
            Strategy::Attack(..) => self.nodes,
        }
    }

    /// Searches on with one strategy until there is an answer, or no further step to take.
    fn advance(
        &mut self,
        index: usize,
        prover: &mut dyn Prover,
        meter: &mut Meter,
    ) -> Found<Answer> {
        let Query { board, side, most_moves, .. } = *self;
        if self.strategies[index] == Strategy::Guided && meter.is_spent() {
            return Err(Stopped);
        }
        let mut run = |step| prover.run(board, side, step, meter);
        let mut answer = None;
        match &mut self.strategies[index] {
            Strategy::Attack(moves, move_set) => {
                while answer.is_none() && *moves <= most_moves {
                    answer = run(Step::Attack(*moves, *move_set))?;
                    // Only the full search promises the shortest win, so the other skips depths.
                    *moves += if *move_set == MoveSet::All { 1 } else { 1 + *moves / 3 };
                }
            }
            Strategy::Vcf => answer = run(Step::Attack(most_moves, MoveSet::Threats))?,
            Strategy::Guided if most_moves == 0 => {}
            Strategy::Guided => answer = run(Step::Attack(most_moves, MoveSet::Guided))?,
            Strategy::Defend(replies) => {
                let too_many = 2 * board.free_cells().count().max(FIRST_REPLIES);
                while answer.is_none() && *replies < too_many {
                    answer = run(Step::Defend(*replies))?;
                    *replies *= 2;
                }
            }
        }
        Ok(answer)
    }
}

fn is_wide(board: &Board) -> bool {
    board.free_cells().nth(WIDE_CELLS).is_some()
}
