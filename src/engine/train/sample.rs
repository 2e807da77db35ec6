//! A position as the networks see it, and the slope of their error on it.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::games::Turn;
use super::{Row, sigmoid};
use crate::engine::search::network::layout::{self, signal_rows};
use crate::engine::search::network::{TOTAL_SCALE, WIDTH, signals};
use crate::engine::search::position::Position;
use crate::engine::search::spot::Spot;
use crate::engine::search::tuning::FOURS_EFFORT;
use crate::model::Board;

/// The four bytes of a cell's shapes, the mover's in their low halves.
type Pairs = [u8; 4];

/// What the networks are given, and what they should answer.
pub(super) struct Sample {
    /// Each kind of cell, with how many more there are than on the empty board.
    cells: Vec<(Pairs, f32)>,
    own_signals: usize,
    other_signals: usize,
    chance: f32,
    /// The candidates, the best first. Empty where every move loses.
    moves: Vec<Pairs>,
}

impl Sample {
    /// The sample for `turn`, unless tactics settle it and the networks are never asked.
    pub(super) fn new(turn: &Turn) -> Option<Sample> {
        let mut position = Position::new(&turn.board);
        let mut effort = FOURS_EFFORT;
        if position.forced_block().is_some() || position.win_by_fours(None, &mut effort).is_some() {
            return None;
        }
        let (mover, empty) = (position.turn(), Position::new(&Board::new(turn.board.rules())));
        let pairs = |position: &Position, spot| {
            let mut pairs =
                position.shapes(spot).pairs().map(|pair| pair.rotate_left(4 * mover as u32));
            pairs.sort_unstable();
            pairs
        };
        let mut cells = BTreeMap::new();
        for spot in
            empty.free().into_iter().filter(|&spot| position.shapes(spot) != empty.shapes(spot))
        {
            *cells.entry(pairs(&position, spot)).or_default() += 1.0;
            *cells.entry(pairs(&empty, spot)).or_default() -= 1.0;
        }
        let best = Spot::from(turn.best);
        let others = position.candidates().into_iter().filter(|&spot| spot != best);
        let moves = [best].into_iter().chain(others).filter(|_| turn.chance > 0.01);
        Some(Sample {
            cells: cells.into_iter().filter(|&(_, count)| count != 0.0).collect(),
            own_signals: signals(&position, mover),
            other_signals: signals(&position, !mover),
            chance: turn.chance,
            moves: moves.map(|spot| pairs(&position, spot)).collect(),
        })
    }

    /// Adds the slope of the value's cross-entropy to `slopes`, and returns the squared error.
    pub(super) fn learn_value(&self, weights: &[Row], slopes: &mut [Row]) -> f32 {
        let lines = |pairs: Pairs, side: usize| {
            pairs.map(|pair| layout::VALUE_LINES + usize::from(pair.rotate_left(4 * side as u32)))
        };
        let mut totals = [[0.0; WIDTH]; 2];
        for &(pairs, count) in &self.cells {
            for (side, total) in totals.iter_mut().enumerate() {
                add(total, &cut(sum(weights, lines(pairs, side))), count * TOTAL_SCALE);
            }
        }
        let biases = || {
            signal_rows(layout::FROM_OWN, self.own_signals)
                .chain(signal_rows(layout::FROM_OTHER, self.other_signals))
        };
        let mut hidden = sum(weights, biases());
        for (row, &total) in (layout::FROM_TOTALS..).zip(totals.as_flattened()) {
            add(&mut hidden, &weights[row], total);
        }
        let error = sigmoid(dot(&cut(hidden), &weights[layout::VALUE_OUT])) - self.chance;

        add(&mut slopes[layout::VALUE_OUT], &cut(hidden), error);
        let to_hidden = where_positive(&hidden, &weights[layout::VALUE_OUT]);
        biases().for_each(|row| add(&mut slopes[row], &to_hidden, error));
        for (row, &total) in (layout::FROM_TOTALS..).zip(totals.as_flattened()) {
            add(&mut slopes[row], &to_hidden, error * total);
        }
        for side in 0..2 {
            let to_totals =
                from_fn(|n| dot(&weights[layout::FROM_TOTALS + side * WIDTH + n], &to_hidden));
            for &(pairs, count) in &self.cells {
                let to_lines = where_positive(&sum(weights, lines(pairs, side)), &to_totals);
                for row in lines(pairs, side) {
                    add(&mut slopes[row], &to_lines, error * count * TOTAL_SCALE);
                }
            }
        }
        error * error
    }

    /// Adds the slope of the policy's cross-entropy to `slopes`, and returns that entropy.
    pub(super) fn learn_policy(&self, weights: &[Row], slopes: &mut [Row]) -> f32 {
        let lines = |pairs: Pairs| pairs.map(|pair| layout::POLICY_LINES + usize::from(pair));
        let outs = || signal_rows(layout::POLICY_OUT, self.other_signals);
        let out = sum(weights, outs());
        let features: Vec<Row> =
            self.moves.iter().map(|&pairs| cut(sum(weights, lines(pairs)))).collect();
        let odds: Vec<f32> =
            features.iter().map(|features| dot(features, &out).min(60.0).exp()).collect();
        let all: f32 = odds.iter().sum();

        let mut to_out = [0.0; WIDTH];
        for (index, features) in features.iter().enumerate() {
            let error = odds[index] / all - f32::from(index == 0);
            add(&mut to_out, features, error);
            let to_lines = where_positive(features, &out);
            for row in lines(self.moves[index]) {
                add(&mut slopes[row], &to_lines, error);
            }
        }
        outs().for_each(|row| add(&mut slopes[row], &to_out, 1.0));
        odds.first().map_or(0.0, |best| (all / best).ln())
    }
}

/// Adds `factor` times `row` to `target`.
pub(super) fn add(target: &mut Row, row: &Row, factor: f32) {
    *target = from_fn(|n| target[n] + factor * row[n]);
}

/// The sum of the `chosen` ones among `rows`.
pub(super) fn sum(rows: &[Row], chosen: impl IntoIterator<Item = usize>) -> Row {
    let mut total = [0.0; WIDTH];
    chosen.into_iter().for_each(|index| add(&mut total, &rows[index], 1.0));
    total
}

fn dot(a: &Row, b: &Row) -> f32 {
    from_fn::<f32, WIDTH, _>(|n| a[n] * b[n]).iter().sum()
}

fn cut(row: Row) -> Row {
    where_positive(&row, &row)
}

fn where_positive(gate: &Row, row: &Row) -> Row {
    from_fn(|n| if gate[n] > 0.0 { row[n] } else { 0.0 })
}
