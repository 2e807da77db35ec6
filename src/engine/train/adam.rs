//! Moves the weights down their slopes, with Adam.
//!
//! Most patterns are too rare to learn from their own samples. So rows also move in groups: the
//! same pattern in every role, every pattern with the same two shapes, and so on. A row's step is
//! the sum of its groups' steps.

use std::collections::BTreeMap;

use pulp::Scalar;

use super::rows::Row;
use crate::engine::search::pattern::PATTERNS;
use crate::engine::search::reader::Reader;
use crate::engine::search::shape::Role::{Black, Exact, Free, White};
use crate::engine::search::weights::{WIDTH, layout};

/// Keeps every sum of weights within an `i16`.
const HEAVIEST: f32 = 8.0;
/// How much of the mean slope, and of the mean square, outlasts a step.
const MEMORY: [f32; 2] = [0.9, 0.99];
/// A slope that is small beside this makes a small step, so one sample cannot throw a rare row.
const DOUBT: f32 = 0.03;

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

/// What the rows of a group of lines have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    Pattern(usize),
    Shapes(u8),
    ShapesInRole(u8, usize),
    OwnShape(u8),
    OtherShape(u8),
}

impl Bond {
    /// The size of its steps: the more rows a group has, the more one step changes.
    fn scale(self) -> f32 {
        match self {
            Bond::Pattern(_) => 0.5,
            Bond::ShapesInRole(..) => 0.15,
            Bond::Shapes(_) => 0.1,
            Bond::OwnShape(_) | Bond::OtherShape(_) => 0.1,
        }
    }
}

impl Adam {
    pub(super) fn new() -> Adam {
        let group = |rows, scale| Group { rows, scale, mean: [0.0; WIDTH], square: [0.0; WIDTH] };
        let alone = (layout::HIDDEN_FROM_TOTALS..layout::CHANCE)
            .map(|row| group(vec![row], scale_alone(row)));
        let lines = [layout::VALUE_LINES, layout::POLICY_LINES].into_iter().flat_map(bonds);
        Adam(alone.chain(lines.map(|(bond, rows)| group(rows, bond.scale()))).collect())
    }

    /// Takes one step of size `rate`, and clears `slopes` for the next.
    pub(super) fn step(&mut self, weights: &mut [Row], slopes: &mut [Row], rate: f32) {
        for group in &mut self.0 {
            let (slope, mut step) =
                (Row::sum(Scalar, slopes, group.rows.iter().copied()), Row::default());
            for n in 0..WIDTH {
                // The small constant keeps idle rows from decaying into slow, subnormal numbers.
                let slope = slope.0[n] + 1e-12;
                group.mean[n] = slope + MEMORY[0] * (group.mean[n] - slope);
                group.square[n] = slope * slope + MEMORY[1] * (group.square[n] - slope * slope);
                step.0[n] = group.mean[n] / (group.square[n].sqrt() + DOUBT);
            }
            for &row in &group.rows {
                weights[row].add(Scalar, &step, -rate * group.scale);
            }
        }
        for row in &mut weights[..layout::CHANCE] {
            for weight in &mut row.0 {
                *weight = weight.clamp(-HEAVIEST, HEAVIEST);
            }
        }
        slopes.fill(Row::default());
    }
}

/// The size of the steps of a `row` after the lines. Those that weigh large inputs step less.
fn scale_alone(row: usize) -> f32 {
    match row {
        layout::HIDDEN_FROM_TOTALS..layout::HIDDEN_CONTEXT => 0.2,
        layout::TASTE_FROM_HIDDEN..layout::TASTE_CONTEXT => 0.4,
        _ => 1.0,
    }
}

/// The groups among the lines that begin at row `first`.
fn bonds(first: usize) -> BTreeMap<Bond, Vec<usize>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for roles in [[Free, Free], [Exact, Exact], [Black, White], [White, Black]] {
        let (reader, role) = (Reader::new(5, roles), roles[0]);
        for pattern in 0..PATTERNS {
            let pair = reader.pair(pattern);
            for bond in [
                Bond::Pattern(pattern),
                Bond::Shapes(pair),
                Bond::ShapesInRole(pair, role as usize),
                Bond::OwnShape(pair & 15),
                Bond::OtherShape(pair >> 4),
            ] {
                groups.entry(bond).or_default().push(layout::line(first, role, pattern));
            }
        }
    }
    groups
}
