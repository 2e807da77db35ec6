//! The network's three inner loops, in plain Rust and in AVX2.
//!
//! Both give the same numbers: whole numbers wrap alike, and fractions are multiplied and added
//! one step at a time, in the same order.

use super::pattern::{Patterns, ROOM};
use super::position::Change;
use super::weights::WIDTH;

/// A value that starts a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// A vector for each pattern.
pub(super) type Lines<const N: usize> = [Aligned<[i16; N]>; ROOM];

const BOTH: usize = 2 * WIDTH;
type Row = [f32; WIDTH];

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

    /// Starts to fetch `place` from memory, where there is a way to.
    #[inline]
    pub(super) fn prefetch<T>(self, #[allow(unused_variables)] place: &T) {
        #[cfg(target_arch = "x86_64")]
        if let Kernel::Avx2(simd) = self {
            use std::arch::x86_64::_MM_HINT_T0;
            simd.sse._mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
        }
    }

    /// Adds to `totals` what the features gain by `changes`.
    #[inline]
    pub(super) fn update(self, lines: &Lines<BOTH>, changes: &[Change], totals: &mut [i32; BOTH]) {
        dispatch!(self.update(lines, changes, totals));
    }

    /// `start`, plus each of `inputs` times its row of `weights`.
    #[inline]
    pub(super) fn mix(self, start: Row, inputs: &[f32], weights: &[Aligned<Row>]) -> Row {
        dispatch!(self.mix(start, inputs, weights))
    }

    /// The features of a cell with these `patterns`, weighed by `taste`.
    #[inline]
    pub(super) fn rate(
        self,
        lines: &Lines<WIDTH>,
        patterns: Patterns,
        taste: &[i16; WIDTH],
    ) -> i32 {
        dispatch!(self.rate(lines, patterns, taste))
    }
}

mod portable {
    use std::array::from_fn;

    use super::{Aligned, BOTH, Change, Lines, Patterns, ROOM, Row, WIDTH};

    pub(super) fn update(lines: &Lines<BOTH>, changes: &[Change], totals: &mut [i32; BOTH]) {
        let mut gain = [0i16; BOTH];
        for change in changes {
            let [old, a, b, c] = change.before.from(change.direction).map(|n| &lines[n].0);
            let new = &lines[usize::from(change.pattern) % ROOM].0;
            for n in 0..BOTH {
                let rest = a[n].wrapping_add(b[n]).wrapping_add(c[n]);
                let [now, then] = [new[n], old[n]].map(|line| rest.wrapping_add(line).max(0));
                gain[n] = gain[n].wrapping_add(now - then);
            }
        }
        *totals = from_fn(|n| totals[n] + i32::from(gain[n]));
    }

    pub(super) fn mix(start: Row, inputs: &[f32], weights: &[Aligned<Row>]) -> Row {
        let terms = inputs.iter().zip(weights);
        terms.fold(start, |sums, (input, row)| from_fn(|n| sums[n] + input * row.0[n]))
    }

    pub(super) fn rate(lines: &Lines<WIDTH>, patterns: Patterns, taste: &[i16; WIDTH]) -> i32 {
        let [a, b, c, d] = patterns.from(0).map(|n| &lines[n].0);
        let feature =
            |n: usize| a[n].wrapping_add(b[n]).wrapping_add(c[n]).wrapping_add(d[n]).max(0);
        (0..WIDTH).map(|n| i32::from(feature(n)) * i32::from(taste[n])).fold(0, i32::wrapping_add)
    }
}

/// Closures would not inherit the instructions, so these are written with plain loops.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use pulp::bytemuck::cast_ref;
    use pulp::x86::V3;
    use pulp::{Simd, cast, f32x8, i16x8, i16x16, i32x8};

    use super::{Aligned, BOTH, Change, Lines, Patterns, ROOM, Row, WIDTH};

    #[inline(always)]
    pub(super) fn update(s: V3, lines: &Lines<BOTH>, changes: &[Change], totals: &mut [i32; BOTH]) {
        let zero = s.splat_i16x16(0);
        let mut gain = [zero; BOTH / 16];
        for change in changes {
            let [old, a, b, c] = change.before.from(change.direction);
            let new = usize::from(change.pattern) % ROOM;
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
                gain[n] = s.add_i16s(gain[n], s.sub_i16s(now, then));
            }
        }
        let gain: [i16x8; BOTH / 8] = cast(gain);
        let mut sums: [i32x8; BOTH / 8] = cast(*totals);
        for n in 0..BOTH / 8 {
            sums[n] = s.add_i32s(sums[n], s.convert_i16x8_to_i32x8(gain[n]));
        }
        *totals = cast(sums);
    }

    #[inline(always)]
    pub(super) fn mix(s: V3, start: Row, inputs: &[f32], weights: &[Aligned<Row>]) -> Row {
        let mut sums: [f32x8; WIDTH / 8] = cast(start);
        for (&input, row) in inputs.iter().zip(weights) {
            let row: &[f32x8; WIDTH / 8] = cast_ref(&row.0);
            for n in 0..WIDTH / 8 {
                sums[n] = s.add_f32s(sums[n], s.mul_f32s(s.splat_f32x8(input), row[n]));
            }
        }
        cast(sums)
    }

    #[inline(always)]
    pub(super) fn rate(
        s: V3,
        lines: &Lines<WIDTH>,
        patterns: Patterns,
        taste: &[i16; WIDTH],
    ) -> i32 {
        let [a, b, c, d] = patterns.from(0);
        let [a, b, c, d, taste]: [&[i16x16; WIDTH / 16]; 5] = [
            cast_ref(&lines[a].0),
            cast_ref(&lines[b].0),
            cast_ref(&lines[c].0),
            cast_ref(&lines[d].0),
            cast_ref(taste),
        ];
        let mut sums = s.splat_i32x8(0);
        for n in 0..WIDTH / 16 {
            let all = s.add_i16s(s.add_i16s(a[n], b[n]), s.add_i16s(c[n], d[n]));
            let features = s.max_i16s(all, s.splat_i16x16(0));
            sums = s.add_i32s(sums, s.multiply_wrapping_add_adjacent_i16x16(features, taste[n]));
        }
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
