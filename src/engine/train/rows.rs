//! Arithmetic on rows of weights, on whatever vector instructions there are.

use pulp::Simd;

use crate::engine::search::weights::WIDTH;

/// One row of weights. It starts a cache line, so that no vector straddles two.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub(super) [f32; WIDTH]);

impl Row {
    /// The sum of the `chosen` ones among `rows`.
    #[inline(always)]
    pub(super) fn sum(s: impl Simd, rows: &[Row], chosen: impl IntoIterator<Item = usize>) -> Row {
        let mut total = Row::default();
        for index in chosen {
            total.add(s, &rows[index], 1.0);
        }
        total
    }

    /// Adds `factor` times `row`.
    #[inline(always)]
    pub(super) fn add<S: Simd>(&mut self, s: S, row: &Row, factor: f32) {
        for (own, &other) in S::as_mut_simd_f32s(&mut self.0).0.iter_mut().zip(row.parts::<S>()) {
            *own = s.add_f32s(*own, s.mul_f32s(s.splat_f32s(factor), other));
        }
    }

    /// The sum of the products with `other`.
    #[inline(always)]
    pub(super) fn dot<S: Simd>(&self, s: S, other: &Row) -> f32 {
        let mut sums = s.splat_f32s(0.0);
        for (&own, &other) in self.parts::<S>().iter().zip(other.parts::<S>()) {
            sums = s.add_f32s(sums, s.mul_f32s(own, other));
        }
        s.reduce_sum_f32s(sums)
    }

    /// The ReLU.
    #[inline(always)]
    pub(super) fn relu<S: Simd>(mut self, s: S) -> Row {
        for own in S::as_mut_simd_f32s(&mut self.0).0 {
            *own = s.max_f32s(*own, s.splat_f32s(0.0));
        }
        self
    }

    /// The ReLU backwards: zeros wherever `gate` is not positive.
    #[inline(always)]
    pub(super) fn relu_backward<S: Simd>(mut self, s: S, gate: &Row) -> Row {
        let zero = s.splat_f32s(0.0);
        for (own, &gate) in S::as_mut_simd_f32s(&mut self.0).0.iter_mut().zip(gate.parts::<S>()) {
            *own = s.select_f32s(s.greater_than_f32s(gate, zero), *own, zero);
        }
        self
    }

    #[inline(always)]
    fn parts<S: Simd>(&self) -> &[S::f32s] {
        S::as_simd_f32s(&self.0).0
    }
}
