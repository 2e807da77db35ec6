//! The network in floating point: the forward pass for its loss, and backpropagation.

use std::ops::AddAssign;

use pulp::{Simd, WithSimd};

use super::math::{cross_entropy, sigmoid};
use super::rows::Row;
use super::sample::{Lines, Sample};
use crate::engine::search::network::ACCUMULATOR_DIVISOR;
use crate::engine::search::weights::{WIDTH, layout};

/// How much the policy's error counts in the hidden layer, against the value's.
const POLICY_SHARE: f32 = 0.04;
/// Logits are clamped to this far below the highest, which avoids subnormal numbers.
const MAX_LOGIT_GAP: f32 = 30.0;
/// A move with a smaller error than this is not worth the time to learn from.
const MIN_ERROR: f32 = 0.0002;

const ACCUMULATOR_SCALE: f32 = 1.0 / ACCUMULATOR_DIVISOR as f32;

/// The relative entropies of the value and of the policy, summed over some samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Loss {
    value: f64,
    policy: f64,
    samples: usize,
}

/// The loss of `weights` on the `samples` of one game. Its gradient is added to `gradients`.
pub(super) fn backpropagate(samples: &[Sample], weights: &[Row], gradients: &mut [Row]) -> Loss {
    pulp::Arch::new().dispatch(Pass { samples, weights, gradients })
}

struct Pass<'a> {
    samples: &'a [Sample],
    weights: &'a [Row],
    gradients: &'a mut [Row],
}

impl WithSimd for Pass<'_> {
    type Output = Loss;

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, s: S) -> Loss {
        let (mut accumulator, mut to_accumulator) =
            ([Row::default(); 2], Vec::with_capacity(self.samples.len()));
        let mut loss = Loss::default();
        for sample in self.samples {
            for (side, accumulator) in accumulator.iter_mut().enumerate() {
                for (views, sign) in &sample.cells {
                    accumulator.add(s, &self.sum(s, views[side]).relu(s), sign * ACCUMULATOR_SCALE);
                }
            }
            to_accumulator.push(self.heads(s, sample, &accumulator, &mut loss));
        }
        // A cell that changes is in the accumulator of every sample from there on.
        for side in 0..2 {
            let mut to_later = Row::default();
            for (sample, to_accumulator) in self.samples.iter().zip(&to_accumulator).rev() {
                to_later.add(s, &to_accumulator[side], ACCUMULATOR_SCALE);
                for &(views, sign) in &sample.cells {
                    let to_lines = to_later.relu_backward(s, &self.sum(s, views[side]));
                    self.sum_backward(s, views[side].map(usize::from), &to_lines, sign);
                }
            }
        }
        loss
    }
}

impl Pass<'_> {
    /// Runs both heads forwards and backwards, and returns the gradient at the `accumulator`.
    #[inline(always)]
    fn heads(
        &mut self,
        s: impl Simd,
        sample: &Sample,
        accumulator: &[Row; 2],
        loss: &mut Loss,
    ) -> [Row; 2] {
        let context = || sample.context.iter().map(|row| layout::HIDDEN_CONTEXT + row);
        let first = |side: usize| layout::HIDDEN_WEIGHTS + (side ^ sample.mover as usize) * WIDTH;
        let hidden = self.dense(s, Row::sum(s, self.weights, context()), &accumulator[0], first(0));
        let hidden = self.dense(s, hidden, &accumulator[1], first(1)).relu(s);
        let (value, truth) = (&self.weights[layout::VALUE_WEIGHTS], sample.chance);
        let chance = sigmoid(hidden.dot(s, value));
        let (policy, to_hidden) = self.policy(s, sample, &hidden);
        let excess = cross_entropy(chance, truth) - cross_entropy(truth, truth);
        *loss += Loss { value: excess.into(), policy: policy.into(), samples: 1 };

        self.sum_backward(s, [layout::VALUE_WEIGHTS], &hidden, chance - truth);
        let mut both = Row::default();
        both.add(s, value, chance - truth);
        both.add(s, &to_hidden, POLICY_SHARE);
        let to_hidden = both.relu_backward(s, &hidden);
        self.sum_backward(s, context(), &to_hidden, 1.0);
        [
            self.dense_backward(s, &to_hidden, &accumulator[0], first(0)),
            self.dense_backward(s, &to_hidden, &accumulator[1], first(1)),
        ]
    }

    /// Runs the policy head both ways, and returns its loss and its gradient at the `hidden` layer.
    #[inline(always)]
    fn policy(&mut self, s: impl Simd, sample: &Sample, hidden: &Row) -> (f32, Row) {
        let context = || sample.context.iter().map(|row| layout::QUERY_CONTEXT + row);
        let start = Row::sum(s, self.weights, context());
        let query = self.dense(s, start, hidden, layout::QUERY_WEIGHTS);
        let mut odds = vec![0.0; sample.moves.len()];
        for (rating, &lines) in odds.iter_mut().zip(&sample.moves) {
            *rating = self.sum(s, lines).relu(s).dot(s, &query);
        }
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|rating| *rating = (*rating - top).max(-MAX_LOGIT_GAP).exp());
        let all: f32 = odds.iter().sum();

        // The best move comes last and offsets the rest, or all ratings would drift upwards.
        let (mut to_query, mut errors) = (Row::default(), 0.0);
        for (index, &lines) in sample.moves.iter().enumerate().rev() {
            let error = if index == 0 { -errors } else { odds[index] / all };
            if error.abs() >= MIN_ERROR {
                errors += error;
                let features = self.sum(s, lines).relu(s);
                to_query.add(s, &features, error);
                self.sum_backward(
                    s,
                    lines.map(usize::from),
                    &query.relu_backward(s, &features),
                    error,
                );
            }
        }
        self.sum_backward(s, context(), &to_query, 1.0);
        let to_hidden = self.dense_backward(s, &to_query, hidden, layout::QUERY_WEIGHTS);
        (odds.first().map_or(0.0, |best| (all / best).ln()), to_hidden)
    }

    /// `layer`, plus each of `inputs` times its row of weights, counted from the `first`.
    #[inline(always)]
    fn dense(&self, s: impl Simd, mut layer: Row, inputs: &Row, first: usize) -> Row {
        for (&input, row) in inputs.0.iter().zip(&self.weights[first..]) {
            layer.add(s, row, input);
        }
        layer
    }

    /// [`Pass::dense`] backwards: the gradient at the `inputs`, given that `to_layer`.
    #[inline(always)]
    fn dense_backward(&mut self, s: impl Simd, to_layer: &Row, inputs: &Row, first: usize) -> Row {
        let mut to_inputs = Row::default();
        for n in 0..WIDTH {
            self.gradients[first + n].add(s, to_layer, inputs.0[n]);
            to_inputs.0[n] = self.weights[first + n].dot(s, to_layer);
        }
        to_inputs
    }

    #[inline(always)]
    fn sum(&self, s: impl Simd, lines: Lines) -> Row {
        Row::sum(s, self.weights, lines.map(usize::from))
    }

    /// A sum of `rows` backwards: each gets `factor` times its `gradient`.
    #[inline(always)]
    fn sum_backward(
        &mut self,
        s: impl Simd,
        rows: impl IntoIterator<Item = usize>,
        gradient: &Row,
        factor: f32,
    ) {
        for row in rows {
            self.gradients[row].add(s, gradient, factor);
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
