//! Arithmetic on rows of weights, in loops that the compiler vectorises.

use crate::engine::search::weights::WIDTH;

/// One row of weights. It starts a cache line, so that no vector straddles two.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; WIDTH]);

impl Row {
    /// The sum of the `chosen` ones among `rows`.
    #[inline(always)]
    pub(super) fn sum(rows: &[Row], chosen: impl IntoIterator<Item = usize>) -> Row {
        let mut total = Row::default();
        for index in chosen {
            total.add(&rows[index], 1.0);
        }
        total
    }

    /// Adds `factor` times `row`.
    #[inline(always)]
    pub(super) fn add(&mut self, row: &Row, factor: f32) {
        for n in 0..WIDTH {
            self.0[n] += factor * row.0[n];
        }
    }

    /// The sum of the products with `other`, in eight lanes, as the compiler may not reorder it.
    #[inline(always)]
    pub(super) fn dot(&self, other: &Row) -> f32 {
        let mut lanes = [0.0; 8];
        for n in 0..WIDTH {
            lanes[n % 8] += self.0[n] * other.0[n];
        }
        // Where the compiler sees this sum, it vectorises the loop only two wide.
        std::hint::black_box(&lanes).iter().sum()
    }

    /// The ReLU.
    #[inline(always)]
    pub(super) fn relu(self) -> Row {
        self.relu_backward(&self)
    }

    /// The ReLU backwards: zeros wherever `gate` is not positive.
    #[inline(always)]
    pub(super) fn relu_backward(mut self, gate: &Row) -> Row {
        for n in 0..WIDTH {
            self.0[n] = if gate.0[n] > 0.0 { self.0[n] } else { 0.0 };
        }
        self
    }
}
