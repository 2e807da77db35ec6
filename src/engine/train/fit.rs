//! Fits fresh weights to samples, with Adam.

use std::array::from_fn;

use fastrand::Rng;

use super::Row;
use super::sample::{Sample, add, sum};
use crate::engine::search::network::{ONE, WIDTH, layout};

const ROWS: usize = layout::VALUE_OUT + 1;
const BATCH: usize = 256;
const FIRST_RATE: f32 = 0.01;

/// Keeps every sum of weights within an `i16`.
const HEAVIEST: f32 = 8.0;

/// Rows that take a step together.
struct Group {
    rows: Vec<usize>,
    /// The size of its first weights and of its steps.
    scale: f32,
    mean: Row,
    square: Row,
}

/// The contents of `weights.bin` after `epochs` passes over `samples`.
pub(super) fn fit(samples: &mut [Sample], epochs: usize, rng: &mut Rng) -> Vec<u8> {
    let mut groups = groups();
    let mut weights = vec![[0.0; WIDTH]; ROWS];
    for group in &groups {
        let start = from_fn(|_| rng.f32() - 0.5);
        group.rows.iter().for_each(|&row| add(&mut weights[row], &start, 0.3 * group.scale));
    }
    let (mut step, steps) = (0, epochs * samples.len().div_ceil(BATCH));
    for epoch in 1..=epochs {
        rng.shuffle(samples);
        let (mut value_error, mut policy_error) = (0.0, 0.0);
        for batch in samples.chunks(BATCH) {
            let mut slopes = vec![[0.0; WIDTH]; ROWS];
            for sample in batch {
                value_error += f64::from(sample.learn_value(&weights, &mut slopes));
                policy_error += f64::from(sample.learn_policy(&weights, &mut slopes));
            }
            step += 1;
            let warm = (step as f32 / 100.0).min(1.0);
            let rate = FIRST_RATE * warm * (1.0 - step as f32 / steps as f32);
            groups.iter_mut().for_each(|group| group.step(&mut weights, &slopes, rate));
        }
        let count = samples.len() as f64;
        println!(
            "epoch {epoch}: value {:.5}, policy {:.4}",
            value_error / count,
            policy_error / count
        );
    }
    weights
        .as_flattened()
        .iter()
        .flat_map(|weight| ((weight * ONE).round() as i16).to_le_bytes())
        .collect()
}

/// Each row alone, and the line vectors that share one side's shape, so that a rare pair of
/// shapes learns from the common ones.
fn groups() -> Vec<Group> {
    let group = |rows, scale| Group { rows, scale, mean: [0.0; WIDTH], square: [0.0; WIDTH] };
    let alone = |row| group(vec![row], if row < layout::POLICY_OUT { 0.2 } else { 1.0 });
    let mut groups: Vec<Group> = (0..ROWS).map(alone).collect();
    for first in [layout::VALUE_LINES, layout::POLICY_LINES] {
        for shape in 0..16 {
            groups.push(group((0..16).map(|other| first + 16 * other + shape).collect(), 1.0));
            groups.push(group((0..16).map(|own| first + 16 * shape + own).collect(), 1.0));
        }
    }
    groups
}

impl Group {
    fn step(&mut self, weights: &mut [Row], slopes: &[Row], rate: f32) {
        // The small constant keeps idle rows from decaying into subnormal numbers, which are slow.
        let slope = sum(slopes, self.rows.iter().copied()).map(|slope| slope + 1e-12);
        self.mean = from_fn(|n| 0.9 * self.mean[n] + 0.1 * slope[n]);
        self.square = from_fn(|n| 0.99 * self.square[n] + 0.01 * slope[n] * slope[n]);
        let step: Row =
            from_fn(|n| rate * self.scale * self.mean[n] / (self.square[n].sqrt() + 1e-3));
        for &row in &self.rows {
            weights[row] = from_fn(|n| (weights[row][n] - step[n]).clamp(-HEAVIEST, HEAVIEST));
        }
    }
}
