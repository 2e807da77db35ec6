//! The order in which moves are tried.

use super::assessor::Assessor;
use super::network::{Hidden, RATING_SCALE};
use super::spot::{SPOTS, Spot};
use super::tuning::{RECORD_RATES, RECORD_WEIGHT};
use crate::model::Mark;

/// The low bits of a rating, which give way to the move's spot.
const SPOT_BITS: i32 = SPOTS as i32 - 1;

/// The candidates of each position from the root down to the current one.
pub(super) struct MoveStack {
    /// Each is a rating and a spot in one word, so that the best is simply the largest.
    rated: Vec<i32>,
    /// For each side, what a cell's recent results add to its rating.
    records: [[i32; SPOTS]; 2],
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
        MoveStack { rated: Vec::new(), records: [[0; SPOTS]; 2] }
    }

    /// Adds the candidates of `assessor`'s position.
    pub(super) fn open(&mut self, assessor: &Assessor, hidden: &Hidden) -> Frame {
        let position = &assessor.position;
        let (policy, records) = (assessor.policy(hidden), &self.records[position.turn() as usize]);
        let start = self.rated.len();
        for spot in position.candidates() {
            let rating = policy(spot).wrapping_add(records[spot.index()]);
            self.rated.push(rating & !SPOT_BITS | spot.index() as i32);
        }
        Frame { start, first: None, last: i32::MAX }
    }

    /// Takes the best move left in `frame`, with how far it is rated below the first.
    /// Most positions use too few of their moves to repay a sort.
    pub(super) fn take(&self, frame: &mut Frame) -> Option<(Spot, f32)> {
        let mut best = i32::MIN;
        for &rated in &self.rated[frame.start..] {
            best = best.max(if rated < frame.last { rated } else { i32::MIN });
        }
        frame.last = best;
        let gap = frame.first.get_or_insert(best).abs_diff(best) as f32 / RATING_SCALE;
        (best > i32::MIN).then(|| (Spot::new((best & SPOT_BITS) as usize), gap))
    }

    /// Drops `frame`.
    pub(super) fn close(&mut self, frame: Frame) {
        self.rated.truncate(frame.start);
    }

    /// Notes whether `mark` on `spot` refuted the move before it, in a search of `depth`.
    pub(super) fn record(&mut self, mark: Mark, spot: Spot, depth: f32, refuted: bool) {
        let (sign, rate) = if refuted { (1.0, RECORD_RATES[0]) } else { (-1.0, RECORD_RATES[1]) };
        let record = &mut self.records[mark as usize][spot.index()];
        let shortfall = sign * RECORD_WEIGHT * RATING_SCALE - *record as f32;
        *record += (shortfall * (rate * depth).min(0.5)) as i32;
    }
}
