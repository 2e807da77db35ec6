//! Move ordering: the policy's rating, plus the history and countermove heuristics.

use super::evaluator::Evaluator;
use super::kernel::Kernel;
use super::network::{Hidden, RATING_SCALE};
use super::position::Position;
use super::square::{SQUARES, Square};

/// The low bits of a rating, which are replaced by the move's square.
const SQUARE_BITS: i32 = SQUARES as i32 - 1;
/// What a countermove's rating gains.
const COUNTERMOVE_RATING: i32 = (0.8 * RATING_SCALE) as i32;
/// The most that a cell's history adds to the policy's rating, or takes from it.
const HISTORY_WEIGHT: f32 = 2.0;
/// How fast the history rises with a cutoff and falls without one, for each depth.
const HISTORY_RATES: [f32; 2] = [0.03, 0.005];

/// The candidates of each position from the root down to the current one.
pub(super) struct MoveStack {
    /// Each is a rating and a square in one word, so that the best is simply the largest.
    rated: Vec<i32>,
    /// For each side, what a cell's recent cutoffs add to its rating.
    history: [[i32; SQUARES]; 2],
    /// For each side, the move that last refuted the other's move on each cell.
    countermoves: [[Option<Square>; SQUARES]; 2],
    kernel: Kernel,
}

/// One position's part of a [`MoveStack`].
pub(super) struct Frame {
    start: usize,
    /// The first move that was taken, and the last.
    first: Option<i32>,
    last: i32,
}

impl MoveStack {
    /// An empty stack, with no history.
    pub(super) fn new() -> MoveStack {
        MoveStack {
            rated: Vec::new(),
            history: [[0; SQUARES]; 2],
            countermoves: [[None; SQUARES]; 2],
            kernel: Kernel::fastest(),
        }
    }

    /// Adds the candidates of `evaluator`'s position.
    pub(super) fn open(&mut self, evaluator: &Evaluator, hidden: &Hidden) -> Frame {
        let position = &evaluator.position;
        let (start, side) = (self.rated.len(), position.turn as usize);
        let countermove =
            position.last_move().and_then(|last| self.countermoves[side][last.index()]);
        evaluator.rate(hidden, position.candidates(), |square, rating| {
            let bonus = if Some(square) == countermove { COUNTERMOVE_RATING } else { 0 };
            let rating = rating.wrapping_add(self.history[side][square.index()] + bonus);
            self.rated.push(rating & !SQUARE_BITS | square.index() as i32);
        });
        Frame { start, first: None, last: i32::MAX }
    }

    /// Takes the best move left in `frame`, with how far it is rated below the first.
    /// Most positions use too few of their moves to repay a sort.
    pub(super) fn take(&self, frame: &mut Frame) -> Option<(Square, f32)> {
        let left = |&rated: &i32| if rated < frame.last { rated } else { i32::MIN };
        let best = self.kernel.run(
            #[inline(always)]
            || self.rated[frame.start..].iter().map(left).fold(i32::MIN, i32::max),
        );
        frame.last = best;
        let gap = frame.first.get_or_insert(best).abs_diff(best) as f32 / RATING_SCALE;
        (best > i32::MIN).then(|| (Square::new((best & SQUARE_BITS) as usize), gap))
    }

    /// Drops `frame`.
    pub(super) fn close(&mut self, frame: Frame) {
        self.rated.truncate(frame.start);
    }

    /// Notes whether `square` caused a beta cutoff in `position`, in a search of `depth`.
    pub(super) fn record(
        &mut self,
        position: &Position,
        square: Square,
        depth: f32,
        is_cutoff: bool,
    ) {
        let side = position.turn as usize;
        if let Some(last) = position.last_move().filter(|_| is_cutoff) {
            self.countermoves[side][last.index()] = Some(square);
        }
        let (sign, rate) =
            if is_cutoff { (1.0, HISTORY_RATES[0]) } else { (-1.0, HISTORY_RATES[1]) };
        let history = &mut self.history[side][square.index()];
        let error = sign * HISTORY_WEIGHT * RATING_SCALE - *history as f32;
        *history += (error * (rate * depth).min(0.5)) as i32;
    }
}
