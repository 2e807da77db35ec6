//! The order in which moves are tried.

use super::assessor::Assessor;
use super::network::Hidden;
use super::spot::{SPOTS, Spot};
use super::tuning::{RECORD_RATES, RECORD_WEIGHT};
use crate::model::Mark;

/// The moves that wait their turn, for each position from the root down to the current one.
pub(super) struct MoveStack {
    rated: Vec<(f32, Spot)>,
    /// For each side, how well a cell has done lately, from −1 to 1.
    records: [[f32; SPOTS]; 2],
}

/// One position's part of a [`MoveStack`].
pub(super) struct Frame {
    start: usize,
    top_rating: f32,
}

impl MoveStack {
    /// An empty stack, with no record of any cell.
    pub(super) fn new() -> MoveStack {
        MoveStack { rated: Vec::new(), records: [[0.0; SPOTS]; 2] }
    }

    /// Adds the candidates of `assessor`'s position.
    pub(super) fn open(&mut self, assessor: &Assessor, hidden: &Hidden) -> Frame {
        let position = &assessor.position;
        let (policy, records) = (assessor.policy(hidden), &self.records[position.turn() as usize]);
        let mut frame = Frame { start: self.rated.len(), top_rating: f32::MIN };
        for spot in position.candidates() {
            let rating = policy(spot) + RECORD_WEIGHT * records[spot.index()];
            frame.top_rating = frame.top_rating.max(rating);
            self.rated.push((rating, spot));
        }
        frame
    }

    /// Takes the best move left in `frame`, with how far it is rated below the first.
    /// Most positions use too few of their moves to repay a sort.
    pub(super) fn take(&mut self, frame: &Frame) -> Option<(Spot, f32)> {
        let mut best = (self.rated.get(frame.start)?.0, frame.start);
        for (index, &(rating, _)) in self.rated.iter().enumerate().skip(frame.start) {
            if rating > best.0 {
                best = (rating, index);
            }
        }
        let (rating, spot) = self.rated.swap_remove(best.1);
        Some((spot, frame.top_rating - rating))
    }

    /// Drops what is left of `frame`.
    pub(super) fn close(&mut self, frame: Frame) {
        self.rated.truncate(frame.start);
    }

    /// Notes whether `mark` on `spot` refuted the move before it, in a search of `depth`.
    pub(super) fn record(&mut self, mark: Mark, spot: Spot, depth: f32, refuted: bool) {
        let (target, rate) = if refuted { (1.0, RECORD_RATES[0]) } else { (-1.0, RECORD_RATES[1]) };
        let record = &mut self.records[mark as usize][spot.index()];
        *record += (target - *record) * (rate * depth).min(0.5);
    }
}
