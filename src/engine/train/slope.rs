//! The network in fractions, run forwards for its error and backwards for the error's slope.

use std::ops::AddAssign;

use pulp::{Simd, WithSimd};

use super::rows::Row;
use super::sample::{Lines, Sample};
use super::{cross_entropy, sigmoid};
use crate::engine::search::network::TOTAL_DIVISOR;
use crate::engine::search::weights::{WIDTH, layout};

/// How much the policy's error counts in the hidden layer, against the value's.
const POLICY_SHARE: f32 = 0.04;
/// No move is less likely than the first by more than e to this, which keeps the numbers normal.
const LONGEST_ODDS: f32 = 30.0;
/// A move with a smaller error than this is not worth the time to learn from.
const LEAST_ERROR: f32 = 0.0002;

const TOTAL_SCALE: f32 = 1.0 / TOTAL_DIVISOR as f32;

/// The relative entropies of the value and of the policy, summed over some samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Loss {
    value: f64,
    policy: f64,
    samples: usize,
}

/// The loss of `weights` on the `samples` of one game. Its slope is added to `slopes`.
pub(super) fn learn(samples: &[Sample], weights: &[Row], slopes: &mut [Row]) -> Loss {
    pulp::Arch::new().dispatch(Pass { samples, weights, slopes })
}

struct Pass<'a> {
    samples: &'a [Sample],
    weights: &'a [Row],
    slopes: &'a mut [Row],
}

impl WithSimd for Pass<'_> {
    type Output = Loss;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, s: S) -> Loss {
        let (mut totals, mut to_totals) =
            ([Row::default(); 2], Vec::with_capacity(self.samples.len()));
        let mut loss = Loss::default();
        for sample in self.samples {
            for (side, totals) in totals.iter_mut().enumerate() {
                for (views, sign) in &sample.cells {
                    totals.add(s, &self.sum(s, views[side]).cut(s), sign * TOTAL_SCALE);
                }
            }
            to_totals.push(self.heads(s, sample, &totals, &mut loss));
        }
        // A cell that changes is in the totals of every sample from there on.
        for side in 0..2 {
            let mut to_later = Row::default();
            for (sample, to_totals) in self.samples.iter().zip(&to_totals).rev() {
                to_later.add(s, &to_totals[side], TOTAL_SCALE);
                for &(views, sign) in &sample.cells {
                    let to_lines = to_later.where_positive(s, &self.sum(s, views[side]));
                    self.spread(s, views[side].map(usize::from), &to_lines, sign);
                }
            }
        }
        loss
    }
}

impl Pass<'_> {
    /// Learns all that follows the `totals`, and returns the slope at those.
    #[inline(always)]
    fn heads(
        &mut self,
        s: impl Simd,
        sample: &Sample,
        totals: &[Row; 2],
        loss: &mut Loss,
    ) -> [Row; 2] {
        let context = || sample.context.iter().map(|row| layout::HIDDEN_CONTEXT + row);
        let first =
            |side: usize| layout::HIDDEN_FROM_TOTALS + (side ^ sample.mover as usize) * WIDTH;
        let hidden = self.mix(s, Row::sum(s, self.weights, context()), &totals[0], first(0));
        let hidden = self.mix(s, hidden, &totals[1], first(1)).cut(s);
        let (value, truth) = (&self.weights[layout::VALUE_FROM_HIDDEN], sample.chance);
        let chance = sigmoid(hidden.dot(s, value));
        let (policy, to_hidden) = self.policy(s, sample, &hidden);
        let excess = cross_entropy(chance, truth) - cross_entropy(truth, truth);
        *loss += Loss { value: excess.into(), policy: policy.into(), samples: 1 };

        self.spread(s, [layout::VALUE_FROM_HIDDEN], &hidden, chance - truth);
        let mut both = Row::default();
        both.add(s, value, chance - truth);
        both.add(s, &to_hidden, POLICY_SHARE);
        let to_hidden = both.where_positive(s, &hidden);
        self.spread(s, context(), &to_hidden, 1.0);
        [
            self.unmix(s, &to_hidden, &totals[0], first(0)),
            self.unmix(s, &to_hidden, &totals[1], first(1)),
        ]
    }

    /// Learns the policy, and returns its loss and its slope at the `hidden` layer.
    #[inline(always)]
    fn policy(&mut self, s: impl Simd, sample: &Sample, hidden: &Row) -> (f32, Row) {
        let context = || sample.context.iter().map(|row| layout::TASTE_CONTEXT + row);
        let start = Row::sum(s, self.weights, context());
        let taste = self.mix(s, start, hidden, layout::TASTE_FROM_HIDDEN);
        let mut odds = vec![0.0; sample.moves.len()];
        for (rating, &lines) in odds.iter_mut().zip(&sample.moves) {
            *rating = self.sum(s, lines).cut(s).dot(s, &taste);
        }
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|rating| *rating = (*rating - top).max(-LONGEST_ODDS).exp());
        let all: f32 = odds.iter().sum();

        // The best move comes last and offsets the rest, or all ratings would drift upwards.
        let (mut to_taste, mut errors) = (Row::default(), 0.0);
        for (index, &lines) in sample.moves.iter().enumerate().rev() {
            let error = if index == 0 { -errors } else { odds[index] / all };
            if error.abs() >= LEAST_ERROR {
                errors += error;
                let features = self.sum(s, lines).cut(s);
                to_taste.add(s, &features, error);
                self.spread(s, lines.map(usize::from), &taste.where_positive(s, &features), error);
            }
        }
        self.spread(s, context(), &to_taste, 1.0);
        let to_hidden = self.unmix(s, &to_taste, hidden, layout::TASTE_FROM_HIDDEN);
        (odds.first().map_or(0.0, |best| (all / best).ln()), to_hidden)
    }

    /// `layer`, plus each of `inputs` times its row of weights, counted from the `first`.
    #[inline(always)]
    fn mix(&self, s: impl Simd, mut layer: Row, inputs: &Row, first: usize) -> Row {
        for (&input, row) in inputs.0.iter().zip(&self.weights[first..]) {
            layer.add(s, row, input);
        }
        layer
    }

    /// [`Pass::mix`] backwards: the slope at the `inputs`, given that `to_layer`.
    #[inline(always)]
    fn unmix(&mut self, s: impl Simd, to_layer: &Row, inputs: &Row, first: usize) -> Row {
        let mut to_inputs = Row::default();
        for n in 0..WIDTH {
            self.slopes[first + n].add(s, to_layer, inputs.0[n]);
            to_inputs.0[n] = self.weights[first + n].dot(s, to_layer);
        }
        to_inputs
    }

    #[inline(always)]
    fn sum(&self, s: impl Simd, lines: Lines) -> Row {
        Row::sum(s, self.weights, lines.map(usize::from))
    }

    /// A sum of `rows` backwards: each gets `factor` times its `slope`.
    #[inline(always)]
    fn spread(
        &mut self,
        s: impl Simd,
        rows: impl IntoIterator<Item = usize>,
        slope: &Row,
        factor: f32,
    ) {
        for row in rows {
            self.slopes[row].add(s, slope, factor);
        }
    }
}

impl Loss {
    /// The mean loss of the value, and of the policy.
    pub(super) fn means(self) -> [f64; 2] {
        [self.value, self.policy].map(|sum| sum / self.samples.max(1) as f64)
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Loss) {
        self.value += other.value;
        self.policy += other.policy;
        self.samples += other.samples;
    }
}
