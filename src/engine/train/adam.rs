//! The Adam optimiser.
//!
//! Most patterns are too rare to learn from their own samples. So rows also move in groups: the
//! same pattern in every role, every pattern with the same two shapes, and so on. A row's step is
//! the sum of its groups' steps.

use std::collections::BTreeMap;

use super::rows::Row;
use crate::engine::search::classifier::Classifier;
use crate::engine::search::pattern::PATTERNS;
use crate::engine::search::shape::Role::{Black, Exact, Free, White};
use crate::engine::search::weights::{WIDTH, layout};

/// Keeps every sum of weights within an `i16`.
const MAX_WEIGHT: f32 = 8.0;
/// The decay rates of the first and second moments.
const BETAS: [f32; 2] = [0.9, 0.99];
/// Larger than usual, so that one sample cannot move a rare row far.
const EPSILON: f32 = 0.03;

/// The optimiser, with what it remembers of earlier steps.
pub(super) struct Adam(Vec<Group>);

/// Rows that take a step together.
struct Group {
    rows: Vec<usize>,
    /// The size of its steps.
    scale: f32,
    mean: [f32; WIDTH],
    square: [f32; WIDTH],
}

impl Group {
    fn new(rows: Vec<usize>, scale: f32) -> Group {
        Group { rows, scale, mean: [0.0; WIDTH], square: [0.0; WIDTH] }
    }
}

impl Adam {
    pub(super) fn new() -> Adam {
        let rest = layout::HIDDEN_WEIGHTS..layout::CHANCE;
        let alone = rest.map(|row| Group::new(vec![row], scale_alone(row)));
        let lines = [layout::VALUE_LINES, layout::POLICY_LINES].into_iter().flat_map(line_groups);
        Adam(alone.chain(lines).collect())
    }

    /// Takes one step of size `rate`, and clears `gradients` for the next.
    pub(super) fn step(&mut self, weights: &mut [Row], gradients: &mut [Row], rate: f32) {
        for group in &mut self.0 {
            let gradient = Row::sum(gradients, group.rows.iter().copied());
            let mut step = Row::default();
            for n in 0..WIDTH {
                // The small constant keeps idle rows from decaying into slow, subnormal numbers.
                let gradient = gradient.0[n] + 1e-12;
                group.mean[n] = gradient + BETAS[0] * (group.mean[n] - gradient);
                group.square[n] =
                    gradient * gradient + BETAS[1] * (group.square[n] - gradient * gradient);
                step.0[n] = group.mean[n] / (group.square[n].sqrt() + EPSILON);
            }
            for &row in &group.rows {
                weights[row].add(&step, -rate * group.scale);
            }
        }
        for row in &mut weights[..layout::CHANCE] {
            for weight in &mut row.0 {
                *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT);
            }
        }
        gradients.fill(Row::default());
    }
}

/// The size of the steps of a `row` after the lines. Those that weigh large inputs step less.
fn scale_alone(row: usize) -> f32 {
    match row {
        layout::HIDDEN_WEIGHTS..layout::HIDDEN_CONTEXT => 0.2,
        layout::QUERY_WEIGHTS..layout::QUERY_CONTEXT => 0.4,
        _ => 1.0,
    }
}

/// The groups among the lines that begin at row `first`.
fn line_groups(first: usize) -> impl Iterator<Item = Group> {
    let mut groups = BTreeMap::new();
    for roles in [[Free, Free], [Exact, Exact], [Black, White], [White, Black]] {
        let (classifier, role) = (Classifier::new(5, roles), roles[0]);
        for pattern in 0..PATTERNS {
            let shapes = usize::from(classifier.pair(pattern));
            let (in_role, own, other) = (4 * shapes + role as usize, shapes & 15, shapes >> 4);
            // The more rows a group has, the more one step changes, so the smaller its steps are.
            let keys = [(pattern, 0.5), (shapes, 0.1), (in_role, 0.15), (own, 0.1), (other, 0.1)];
            for (kind, (key, scale)) in keys.into_iter().enumerate() {
                let group = groups.entry((kind, key)).or_insert(Group::new(Vec::new(), scale));
                group.rows.push(layout::line(first, role, pattern));
            }
        }
    }
    groups.into_values()
}
