//! The network's three inner loops, in plain Rust and in AVX2.
//!
//! Both give the same numbers, as they use whole numbers alone, and those wrap alike.

use super::pattern::TABLE_LENGTH;
use super::view::{Change, View, Views};
use super::weights::WIDTH;

/// A value that starts a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// An embedding for each pattern.
pub(super) type Embeddings<const N: usize> = [Aligned<[i16; N]>; TABLE_LENGTH];

const BOTH: usize = 2 * WIDTH;

/// For each unit of a layer, the weights of two inputs side by side.
pub(super) type WeightPairs = Aligned<[[i16; 2]; WIDTH]>;

/// What a layer's units add up to.
pub(super) type Sums = [i32; WIDTH];

/// The instructions that the loops run on.
#[derive(Clone, Copy)]
pub(super) enum Kernel {
    /// Whatever the compiler makes of plain loops.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
}

/// Calls the function `name` of the kernel's own module.
macro_rules! dispatch {
    ($kernel:ident.$name:ident($($argument:ident),*)) => {
        match $kernel {
            Kernel::Portable => portable::$name($($argument),*),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                move || avx2::$name(simd, $($argument),*),
            ),
        }
    };
}

impl Kernel {
    /// The best that this processor has.
    pub(super) fn fastest() -> Kernel {
        #[cfg(target_arch = "x86_64")]
        if let Some(simd) = pulp::x86::V3::try_new() {
            return Kernel::Avx2(simd);
        }
        Kernel::Portable
    }

    /// Runs `work` on these instructions, as far as it is inlined.
    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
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

    /// The change in the features from `changes`, which led to `views`.
    #[inline(always)]
    pub(super) fn delta(
        self,
        lines: &Embeddings<BOTH>,
        views: &Views,
        changes: &[Change],
    ) -> [i16; BOTH] {
        dispatch!(self.delta(lines, views, changes))
    }

    /// A dense layer: the bias `start`, plus each of `inputs` times its `weights`.
    #[inline(always)]
    pub(super) fn dense<const N: usize>(
        self,
        start: Sums,
        inputs: &[[i16; 2]; N],
        weights: &[WeightPairs; N],
    ) -> Sums {
        dispatch!(self.dense(start, inputs, weights))
    }

    /// The dot product of `query` and the features of a cell with these `views`.
    #[inline(always)]
    pub(super) fn rate(
        self,
        lines: &Embeddings<WIDTH>,
        views: &[View; 4],
        query: &[i16; WIDTH],
    ) -> i32 {
        dispatch!(self.rate(lines, views, query))
    }
}

mod portable {
    use std::array::from_fn;

    use super::{BOTH, Change, Embeddings, Sums, View, Views, WIDTH, WeightPairs};

    pub(super) fn delta(
        lines: &Embeddings<BOTH>,
        views: &Views,
        changes: &[Change],
    ) -> [i16; BOTH] {
        let mut delta = [0i16; BOTH];
        for &change in changes {
            let [old, new, a, b, c] = views.patterns(change).map(|n| &lines[n].0);
            for n in 0..BOTH {
                let rest = a[n].wrapping_add(b[n]).wrapping_add(c[n]);
                let [now, then] = [new[n], old[n]].map(|line| rest.wrapping_add(line).max(0));
                delta[n] = delta[n].wrapping_add(now - then);
            }
        }
        delta
    }

    pub(super) fn dense(start: Sums, inputs: &[[i16; 2]], weights: &[WeightPairs]) -> Sums {
        inputs.iter().zip(weights).fold(start, |sums, (inputs, pairs)| {
            let term = |n: usize, k: usize| i32::from(inputs[k]) * i32::from(pairs.0[n][k]);
            from_fn(|n| sums[n].wrapping_add(term(n, 0)).wrapping_add(term(n, 1)))
        })
    }

    pub(super) fn rate(lines: &Embeddings<WIDTH>, views: &[View; 4], query: &[i16; WIDTH]) -> i32 {
        let [a, b, c, d] = views.map(|view| &lines[view.pattern()].0);
        let feature =
            |n: usize| a[n].wrapping_add(b[n]).wrapping_add(c[n]).wrapping_add(d[n]).max(0);
        (0..WIDTH).map(|n| i32::from(feature(n)) * i32::from(query[n])).fold(0, i32::wrapping_add)
    }
}

/// Closures would not inherit the instructions, so these are written with plain loops.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use pulp::bytemuck::cast_ref;
    use pulp::x86::V3;
    use pulp::{Simd, cast, i16x16, i32x8};

    use super::{BOTH, Change, Embeddings, Sums, View, Views, WIDTH, WeightPairs};

    #[inline(always)]
    pub(super) fn delta(
        s: V3,
        lines: &Embeddings<BOTH>,
        views: &Views,
        changes: &[Change],
    ) -> [i16; BOTH] {
        let zero = s.splat_i16x16(0);
        let mut delta = [zero; BOTH / 16];
        for &change in changes {
            let [old, new, a, b, c] = views.patterns(change);
            let [old, new, a, b, c]: [&[i16x16; BOTH / 16]; 5] = [
                cast_ref(&lines[old].0),
                cast_ref(&lines[new].0),
                cast_ref(&lines[a].0),
                cast_ref(&lines[b].0),
                cast_ref(&lines[c].0),
            ];
            for n in 0..BOTH / 16 {
                let rest = s.add_i16s(s.add_i16s(a[n], b[n]), c[n]);
                let now = s.max_i16s(s.add_i16s(rest, new[n]), zero);
                let then = s.max_i16s(s.add_i16s(rest, old[n]), zero);
                delta[n] = s.add_i16s(delta[n], s.sub_i16s(now, then));
            }
        }
        cast(delta)
    }

    #[inline(always)]
    pub(super) fn dense(s: V3, start: Sums, inputs: &[[i16; 2]], weights: &[WeightPairs]) -> Sums {
        let mut sums: [i32x8; WIDTH / 8] = cast(start);
        for (&inputs, pairs) in inputs.iter().zip(weights) {
            let inputs = cast(s.splat_i32x8(cast(inputs)));
            let pairs: &[i16x16; WIDTH / 8] = cast_ref(&pairs.0);
            for n in 0..WIDTH / 8 {
                let terms = s.multiply_wrapping_add_adjacent_i16x16(inputs, pairs[n]);
                sums[n] = s.add_i32s(sums[n], terms);
            }
        }
        cast(sums)
    }

    #[inline(always)]
    pub(super) fn rate(
        s: V3,
        lines: &Embeddings<WIDTH>,
        views: &[View; 4],
        query: &[i16; WIDTH],
    ) -> i32 {
        let [a, b, c, d, query]: [&[i16x16; WIDTH / 16]; 5] = [
            cast_ref(&lines[views[0].pattern()].0),
            cast_ref(&lines[views[1].pattern()].0),
            cast_ref(&lines[views[2].pattern()].0),
            cast_ref(&lines[views[3].pattern()].0),
            cast_ref(query),
        ];
        let mut sums = s.splat_i32x8(0);
        for n in 0..WIDTH / 16 {
            let all = s.add_i16s(s.add_i16s(a[n], b[n]), s.add_i16s(c[n], d[n]));
            let features = s.max_i16s(all, s.splat_i16x16(0));
            sums = s.add_i32s(sums, s.multiply_wrapping_add_adjacent_i16x16(features, query[n]));
        }
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
