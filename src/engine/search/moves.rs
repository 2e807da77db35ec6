//! The order in which moves are tried.

use super::assessor::Assessor;
use super::kernel::Kernel;
use super::network::{Hidden, RATING_SCALE};
use super::position::Position;
use super::spot::{SPOTS, Spot};
use super::tuning::{ANSWER_BONUS, RECORD_RATES, RECORD_WEIGHT};

/// The low bits of a rating, which give way to the move's spot.
const SPOT_BITS: i32 = SPOTS as i32 - 1;

/// The candidates of each position from the root down to the current one.
pub(super) struct MoveStack {
    /// Each is a rating and a spot in one word, so that the best is simply the largest.
    rated: Vec<i32>,
    /// For each side, what a cell's recent results add to its rating.
    records: [[i32; SPOTS]; 2],
    /// For each side, the move that last refuted the other's move on each cell.
    answers: [[Option<Spot>; SPOTS]; 2],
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
    /// An empty stack, with no record of any cell.
    pub(super) fn new() -> MoveStack {
        MoveStack {
            rated: Vec::new(),
            records: [[0; SPOTS]; 2],
            answers: [[None; SPOTS]; 2],
            kernel: Kernel::fastest(),
        }
    }

    /// Adds the candidates of `assessor`'s position.
    pub(super) fn open(&mut self, assessor: &Assessor, hidden: &Hidden) -> Frame {
        let position = &assessor.position;
        let (start, side) = (self.rated.len(), position.turn() as usize);
        let answer = position.last_move().and_then(|last| self.answers[side][last.index()]);
        assessor.rate(hidden, position.candidates(), |spot, rating| {
            let bonus = if Some(spot) == answer { (ANSWER_BONUS * RATING_SCALE) as i32 } else { 0 };
            let rating = rating.wrapping_add(self.records[side][spot.index()] + bonus);
            self.rated.push(rating & !SPOT_BITS | spot.index() as i32);
        });
        Frame { start, first: None, last: i32::MAX }
    }

    /// Takes the best move left in `frame`, with how far it is rated below the first.
    /// Most positions use too few of their moves to repay a sort.
    pub(super) fn take(&self, frame: &mut Frame) -> Option<(Spot, f32)> {
        let left = |&rated: &i32| if rated < frame.last { rated } else { i32::MIN };
        let best = self.kernel.run(
            #[inline(always)]
            || self.rated[frame.start..].iter().map(left).fold(i32::MIN, i32::max),
        );
        frame.last = best;
        let gap = frame.first.get_or_insert(best).abs_diff(best) as f32 / RATING_SCALE;
        (best > i32::MIN).then(|| (Spot::new((best & SPOT_BITS) as usize), gap))
    }

    /// Drops `frame`.
    pub(super) fn close(&mut self, frame: Frame) {
        self.rated.truncate(frame.start);
    }

    /// Notes whether `spot` refuted the last move of `position`, in a search of `depth`.
    pub(super) fn record(&mut self, position: &Position, spot: Spot, depth: f32, refuted: bool) {
        let side = position.turn() as usize;
        if let Some(last) = position.last_move().filter(|_| refuted) {
            self.answers[side][last.index()] = Some(spot);
        }
        let (sign, rate) = if refuted { (1.0, RECORD_RATES[0]) } else { (-1.0, RECORD_RATES[1]) };
        let record = &mut self.records[side][spot.index()];
        let shortfall = sign * RECORD_WEIGHT * RATING_SCALE - *record as f32;
        *record += (shortfall * (rate * depth).min(0.5)) as i32;
    }
}
