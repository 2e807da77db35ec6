//! The vector instructions that the network runs on.
//!
//! The compiler vectorises its sums well but not its products, so those are also written in AVX2.
//! Both ways give the same numbers, as they use whole numbers alone, and those wrap alike.

#[cfg(target_arch = "x86_64")]
use pulp::{Simd, bytemuck::cast_ref, cast, i16x16, i32x8};

use super::weights::WIDTH;

/// A value that starts a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// For each unit of a layer, the weights of two inputs side by side.
pub(super) type WeightPairs = Aligned<[[i16; 2]; WIDTH]>;

/// What a layer's units add up to.
pub(super) type Sums = [i32; WIDTH];

/// The instructions that the loops run on.
#[derive(Clone, Copy)]
pub(crate) enum Kernel {
    /// Whatever the compiler makes of plain loops.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

impl Kernel {
    /// The best that this processor has.
    pub(crate) fn fastest() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V3::try_new() {
            return Kernel::Avx2(simd);
        }
        Kernel::Portable
    }

    /// Runs `work` on these instructions, as far as it is inlined.
    /// Call [`Kernel::dense`] and [`Kernel::dot`] only there, as they are slow elsewhere.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Kernel::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(simd) => simd.vectorize(work),
        }
    }

    /// Starts to bring `value` into the processor's cache.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(super) fn prefetch<T>(self, value: &T) {
        #[cfg(target_arch = "x86_64")]
        if let Kernel::Avx2(simd) = self {
            use std::arch::x86_64::_MM_HINT_T0;
            simd.sse._mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
        }
    }

    /// A dense layer: the bias `start`, plus each of `inputs` times its `weights`.
    #[inline(always)]
    pub(super) fn dense(self, start: Sums, inputs: &[[i16; 2]], weights: &[WeightPairs]) -> Sums {
        #[cfg(target_arch = "x86_64")]
        if let Kernel::Avx2(s) = self {
            let mut sums: [i32x8; WIDTH / 8] = cast(start);
            for (&inputs, pairs) in inputs.iter().zip(weights) {
                let inputs = cast(s.splat_i32x8(cast(inputs)));
                let pairs: &[i16x16; WIDTH / 8] = cast_ref(&pairs.0);
                for n in 0..WIDTH / 8 {
                    let terms = s.multiply_wrapping_add_adjacent_i16x16(inputs, pairs[n]);
                    sums[n] = s.add_i32s(sums[n], terms);
                }
            }
            return cast(sums);
        }
        inputs.iter().zip(weights).fold(start, |sums, (inputs, pairs)| {
            std::array::from_fn(|n| sums[n].wrapping_add(dot(inputs, &pairs.0[n])))
        })
    }

    /// The dot product of `a` and `b`.
    #[inline(always)]
    pub(super) fn dot(self, a: [i16; WIDTH], b: [i16; WIDTH]) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if let Kernel::Avx2(s) = self {
            let [a, b]: [[i16x16; WIDTH / 16]; 2] = [cast(a), cast(b)];
            let mut sums = s.splat_i32x8(0);
            for n in 0..WIDTH / 16 {
                sums = s.add_i32s(sums, s.multiply_wrapping_add_adjacent_i16x16(a[n], b[n]));
            }
            return cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add);
        }
        dot(&a, &b)
    }
}

fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).map(|(&a, &b)| i32::from(a) * i32::from(b)).fold(0, i32::wrapping_add)
}
