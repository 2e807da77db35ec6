//! Move ordering: the policy's rating, plus the history heuristic and continuation history.

use super::evaluator::Evaluator;
use super::kernel::Kernel;
use super::network::{Hidden, RATING_SCALE};
use super::position::Position;
use super::square::{SQUARES, Square};

/// The low bits of a rating, which are replaced by the move's square.
const SQUARE_BITS: i32 = SQUARES as i32 - 1;
/// For a cell alone, after the last move, and after the move before that: the most that its
/// history adds to the policy's rating or takes from it, and how fast that history learns.
const HISTORIES: [(f32, f32); 3] = [(2.7, 1.0), (1.0, 3.0), (0.55, 3.0)];
/// How fast a history rises with a cutoff and falls without one, for each depth.
const HISTORY_RATES: [f32; 2] = [0.027, 0.007];
/// The part of a rating that 1 in a history stands for.
const HISTORY_UNIT: i32 = 16;
/// The slots of each continuation history. Its rows overlap, so that it stays in the cache.
const CONTINUATIONS: usize = 1 << 14;

/// The candidates of each position from the root down to the current one.
pub(super) struct MoveStack {
    /// Each is a rating and a square in one word, so that the best is simply the largest.
    rated: Vec<i32>,
    /// What a cell's recent cutoffs add to its rating; see [`history_rows`].
    histories: Vec<i16>,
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
        let histories = vec![0; 3 * SQUARES + 2 * CONTINUATIONS];
        MoveStack { rated: Vec::new(), histories, kernel: Kernel::fastest() }
    }

    /// Adds the candidates of `evaluator`'s position.
    pub(super) fn open(&mut self, evaluator: &Evaluator, hidden: &Hidden) -> Frame {
        let position = &evaluator.position;
        let start = self.rated.len();
        let rows = history_rows(position).map(|row| &self.histories[row..][..SQUARES]);
        evaluator.rate(hidden, position.candidates(), |square, rating| {
            let history: i32 = rows.iter().map(|row| i32::from(row[square.index()])).sum();
            let rating = rating.wrapping_add(history * HISTORY_UNIT);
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
        let (sign, rate) =
            if is_cutoff { (1.0, HISTORY_RATES[0]) } else { (-1.0, HISTORY_RATES[1]) };
        for (row, (weight, pace)) in history_rows(position).into_iter().zip(HISTORIES) {
            let history = &mut self.histories[row + square.index()];
            let error = sign * weight * RATING_SCALE / HISTORY_UNIT as f32 - f32::from(*history);
            *history += (error * (rate * pace * (depth + 0.35)).min(0.5)) as i16;
        }
    }
}

/// Where the rows of cells start that hold the [`HISTORIES`] for `position`.
fn history_rows(position: &Position) -> [usize; 3] {
    let (side, moves) = (position.turn as usize, position.last_moves::<2>());
    let continuation = |back: usize| {
        let row = (moves[back] * 2477 + side * CONTINUATIONS / 2) % CONTINUATIONS;
        2 * SQUARES + back * CONTINUATIONS + row
    };
    [side * SQUARES, continuation(0), continuation(1)]
}
