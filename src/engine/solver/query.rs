//! Can one side force a win? Several strategies take turns, with twice the nodes in each round.

use super::Solver;
use super::meter::{Found, Stopped};
use super::prover::{Answer, Step};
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
#[derive(Clone, Copy)]
struct Strategy {
    step: Step,
    /// True for the search for continuous fours, depth first and of any length.
    is_vcf: bool,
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
        query.strategies.insert(1, Strategy { step: Step::Defend(FIRST_REPLIES), is_vcf: false });
        if is_wide(board) {
            let step = Step::Attack(query.most_moves, MoveSet::Threats);
            query.strategies.insert(1, Strategy { step, is_vcf: true });
        } else {
            query.guide_share = NARROW_SHARE;
        }
        query
    }

    /// Can `side` win on `board` within `moves`, at least one? If it cannot, the answer is `None`.
    pub(super) fn within(board: &'a Board, side: Mark, moves: u32) -> Query<'a> {
        let most_moves = moves.min(board.free_cells().count().div_ceil(2) as u32);
        let attacks = [(1, MoveSet::Threats), (most_moves, MoveSet::Guided), (1, MoveSet::All)];
        let attack = |(moves, set)| Strategy { step: Step::Attack(moves, set), is_vcf: false };
        let needs_guide = is_wide(board) && moves > FULL_SEARCH_MOVES;
        Query {
            board,
            side,
            most_moves,
            strategies: attacks.map(attack).into(),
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
        let is_guided = |it: &Strategy| matches!(it.step, Step::Attack(_, MoveSet::Guided));
        let is_asking = !other.is_closed() && other.strategies.iter().any(is_guided);
        self.guide_share = other.guide_share.div_ceil(if is_asking { YIELD_DIVISOR } else { 1 });
    }

    /// Runs one round, twice as long as the last, unless the query is closed. A strategy
    /// that was stopped starts again, and the tables bring it back to where it was.
    pub(super) fn run_round(&mut self, solver: &mut Solver) -> Option<&Answer> {
        let mut index = 0;
        while index < self.strategies.len() && self.answer.is_none() {
            let strategy = self.strategies[index];
            match solver.within(self.share(strategy), |solver| self.advance(index, solver)) {
                Ok(Some(answer)) => self.answer = Some(answer),
                // Where every move has failed, so will a few of them.
                Ok(None) if matches!(strategy.step, Step::Attack(_, MoveSet::All)) => {
                    self.strategies.retain(|other| matches!(other.step, Step::Defend(_)));
                }
                Ok(None) => drop(self.strategies.remove(index)),
                Err(Stopped) => index += 1,
            }
        }
        self.nodes = self.nodes.saturating_mul(2);
        self.answer.as_ref()
    }

    /// Runs rounds until the query is closed.
    pub(super) fn run(mut self, solver: &mut Solver) -> Found<Answer> {
        while self.run_round(solver).is_none() && !self.is_closed() {
            if solver.meter.is_spent() {
                return Err(Stopped);
            }
        }
        Ok(self.answer)
    }

    /// The nodes that `strategy` gets in this round.
    fn share(&self, strategy: Strategy) -> u64 {
        match strategy.step {
            Step::Attack(_, MoveSet::Guided) => {
                let share = (self.nodes / OTHERS_SHARE).saturating_mul(self.guide_share);
                if share < MIN_GUIDE_NODES { 0 } else { share }
            }
            Step::Defend(_) if self.nodes < LONG_ROUND => self.nodes / DEFENCE_COST,
            Step::Defend(_) => self.nodes.saturating_mul(DEFENCE_LEAD.min(self.nodes / LONG_ROUND)),
            Step::Attack(..) if strategy.is_vcf => self.nodes.saturating_mul(VCF_LEAD),
            Step::Attack(..) => self.nodes,
        }
    }

    /// Searches on with one strategy until there is an answer, or no further step to take.
    fn advance(&mut self, index: usize, solver: &mut Solver) -> Found<Answer> {
        let step = &mut self.strategies[index].step;
        if matches!(step, Step::Attack(_, MoveSet::Guided)) && solver.meter.is_spent() {
            return Err(Stopped);
        }
        loop {
            let answer = solver.prover.run(self.board, self.side, *step, &mut solver.meter)?;
            let is_last = match step {
                Step::Attack(moves, move_set) => {
                    // Only the full search promises the shortest win, so the other skips depths.
                    *moves += if *move_set == MoveSet::All { 1 } else { 1 + *moves / 3 };
                    *moves > self.most_moves
                }
                Step::Defend(replies) => {
                    *replies *= 2;
                    *replies >= 2 * self.board.free_cells().count().max(FIRST_REPLIES)
                }
            };
            if answer.is_some() || is_last {
                return Ok(answer);
            }
        }
    }
}

fn is_wide(board: &Board) -> bool {
    board.free_cells().nth(WIDE_CELLS).is_some()
}
