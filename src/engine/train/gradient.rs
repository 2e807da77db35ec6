//! The network in floating point: the forward pass for its loss, and backpropagation.

use super::games::Game;
use super::math::{cross_entropy, sigmoid};
use super::rows::Row;
use super::sample::{Lines, Sample, samples};
use crate::engine::search::kernel::Kernel;
use crate::engine::search::network::ACCUMULATOR_DIVISOR;
use crate::engine::search::weights::{WIDTH, layout};

/// How much the policy's error counts in the hidden layer, against the value's.
const POLICY_SHARE: f32 = 0.04;
/// Logits are clamped to this far below the highest, which avoids subnormal numbers.
const MAX_LOGIT_GAP: f32 = 30.0;
/// A move with a smaller error than this is not worth the time to learn from.
const MIN_ERROR: f32 = 0.0002;

const ACCUMULATOR_SCALE: f32 = 1.0 / ACCUMULATOR_DIVISOR as f32;

/// The mean loss of the value, and of the policy, that `weights` have on `games`. Both are relative
/// entropies. Their gradient is added to `gradients`.
pub(super) fn backpropagate(games: &[Game], weights: &[Row], gradients: &mut [Row]) -> [f64; 2] {
    let (mut pass, mut count) = (Pass { weights, gradients, losses: [0.0; 2] }, 0);
    for samples in games.iter().map(samples) {
        count += samples.len();
        Kernel::fastest().run(
            #[inline(always)]
            || pass.game(&samples),
        );
    }
    pass.losses.map(|sum| sum / count.max(1) as f64)
}

struct Pass<'a> {
    weights: &'a [Row],
    gradients: &'a mut [Row],
    /// The value's and the policy's, summed over the samples so far.
    losses: [f64; 2],
}

impl Pass<'_> {
    /// Runs the network forwards and backwards on the `samples` of one game.
    #[inline(always)]
    fn game(&mut self, samples: &[Sample]) {
        let (mut accumulator, mut to_accumulator) = ([Row::default(); 2], Vec::new());
        for sample in samples {
            for (side, accumulator) in accumulator.iter_mut().enumerate() {
                for (views, sign) in &sample.cells {
                    accumulator.add(&self.sum(views[side]).relu(), sign * ACCUMULATOR_SCALE);
                }
            }
            to_accumulator.push(self.heads(sample, &accumulator));
        }
        // A cell that changes is in the accumulator of every sample from there on.
        for side in 0..2 {
            let mut to_later = Row::default();
            for (sample, to_accumulator) in samples.iter().zip(&to_accumulator).rev() {
                to_later.add(&to_accumulator[side], ACCUMULATOR_SCALE);
                for &(views, sign) in &sample.cells {
                    let to_lines = to_later.relu_backward(&self.sum(views[side]));
                    self.sum_backward(views[side].map(usize::from), &to_lines, sign);
                }
            }
        }
    }

    /// Runs both heads forwards and backwards, and returns the gradient at the `accumulator`.
    #[inline(always)]
    fn heads(&mut self, sample: &Sample, accumulator: &[Row; 2]) -> [Row; 2] {
        let context = || sample.context.iter().map(|row| layout::HIDDEN_CONTEXT + row);
        let first = |side: usize| layout::HIDDEN_WEIGHTS + (side ^ sample.mover as usize) * WIDTH;
        let hidden = self.dense(Row::sum(self.weights, context()), &accumulator[0], first(0));
        let hidden = self.dense(hidden, &accumulator[1], first(1)).relu();
        let (value, truth) = (&self.weights[layout::VALUE_WEIGHTS], sample.chance);
        let chance = sigmoid(hidden.dot(value));
        let (policy, to_hidden) = self.policy(sample, &hidden);
        let excess = cross_entropy(chance, truth) - cross_entropy(truth, truth);
        self.losses[0] += f64::from(excess);
        self.losses[1] += f64::from(policy);

        self.sum_backward([layout::VALUE_WEIGHTS], &hidden, chance - truth);
        let mut both = Row::default();
        both.add(value, chance - truth);
        both.add(&to_hidden, POLICY_SHARE);
        let to_hidden = both.relu_backward(&hidden);
        self.sum_backward(context(), &to_hidden, 1.0);
        [
            self.dense_backward(&to_hidden, &accumulator[0], first(0)),
            self.dense_backward(&to_hidden, &accumulator[1], first(1)),
        ]
    }

    /// Runs the policy head both ways, and returns its loss and its gradient at the `hidden` layer.
    #[inline(always)]
    fn policy(&mut self, sample: &Sample, hidden: &Row) -> (f32, Row) {
        let context = || sample.context.iter().map(|row| layout::QUERY_CONTEXT + row);
        let start = Row::sum(self.weights, context());
        let query = self.dense(start, hidden, layout::QUERY_WEIGHTS);
        let mut odds = vec![0.0; sample.moves.len()];
        for (rating, &lines) in odds.iter_mut().zip(&sample.moves) {
            *rating = self.sum(lines).relu().dot(&query);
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
                let features = self.sum(lines).relu();
                to_query.add(&features, error);
                self.sum_backward(lines.map(usize::from), &query.relu_backward(&features), error);
            }
        }
        self.sum_backward(context(), &to_query, 1.0);
        let to_hidden = self.dense_backward(&to_query, hidden, layout::QUERY_WEIGHTS);
        (odds.first().map_or(0.0, |best| (all / best).ln()), to_hidden)
    }

    /// `layer`, plus each of `inputs` times its row of weights, counted from the `first`.
    #[inline(always)]
    fn dense(&self, mut layer: Row, inputs: &Row, first: usize) -> Row {
        for (&input, row) in inputs.0.iter().zip(&self.weights[first..]) {
            layer.add(row, input);
        }
        layer
    }

    /// [`Pass::dense`] backwards: the gradient at the `inputs`, given that `to_layer`.
    #[inline(always)]
    fn dense_backward(&mut self, to_layer: &Row, inputs: &Row, first: usize) -> Row {
        let mut to_inputs = Row::default();
        for n in 0..WIDTH {
            self.gradients[first + n].add(to_layer, inputs.0[n]);
            to_inputs.0[n] = self.weights[first + n].dot(to_layer);
        }
        to_inputs
    }

    #[inline(always)]
    fn sum(&self, lines: Lines) -> Row {
        Row::sum(self.weights, lines.map(usize::from))
    }

    /// A sum of `rows` backwards: each gets `factor` times its `gradient`.
    #[inline(always)]
    fn sum_backward(&mut self, rows: impl IntoIterator<Item = usize>, gradient: &Row, factor: f32) {
        for row in rows {
            self.gradients[row].add(gradient, factor);
        }
    }
}
