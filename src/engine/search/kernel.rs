//! The network's three inner loops, in plain Rust and in AVX2.
//!
//! Both give the same numbers, as they use whole numbers alone, and those wrap alike.

use super::pattern::ROOM;
use super::sight::{Change, Sight, Sights};
use super::weights::WIDTH;

/// A value that starts a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Aligned<T>(pub(super) T);

/// A vector for each pattern.
pub(super) type Lines<const N: usize> = [Aligned<[i16; N]>; ROOM];

const BOTH: usize = 2 * WIDTH;

/// For each unit of a layer, the weights of two inputs side by side.
pub(super) type Twins = Aligned<[[i16; 2]; WIDTH]>;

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

    /// What the features gain by `changes`, which led to `sights`.
    #[inline(always)]
    pub(super) fn gain(
        self,
        lines: &Lines<BOTH>,
        sights: &Sights,
        changes: &[Change],
    ) -> [i16; BOTH] {
        dispatch!(self.gain(lines, sights, changes))
    }

    /// `start`, plus each of `inputs` times its `weights`.
    #[inline(always)]
    pub(super) fn mix<const N: usize>(
        self,
        start: Sums,
        inputs: &[[i16; 2]; N],
        weights: &[Twins; N],
    ) -> Sums {
        dispatch!(self.mix(start, inputs, weights))
    }

    /// The features of a cell with these `sights`, weighed by `taste`.
    #[inline(always)]
    pub(super) fn rate(
        self,
        lines: &Lines<WIDTH>,
        sights: &[Sight; 4],
        taste: &[i16; WIDTH],
    ) -> i32 {
        dispatch!(self.rate(lines, sights, taste))
    }
}

mod portable {
    use std::array::from_fn;

    use super::{BOTH, Change, Lines, Sight, Sights, Sums, Twins, WIDTH};

    pub(super) fn gain(lines: &Lines<BOTH>, sights: &Sights, changes: &[Change]) -> [i16; BOTH] {
        let mut gain = [0i16; BOTH];
        for &change in changes {
            let [old, new, a, b, c] = sights.patterns(change).map(|n| &lines[n].0);
            for n in 0..BOTH {
                let rest = a[n].wrapping_add(b[n]).wrapping_add(c[n]);
                let [now, then] = [new[n], old[n]].map(|line| rest.wrapping_add(line).max(0));
                gain[n] = gain[n].wrapping_add(now - then);
            }
        }
        gain
    }

    pub(super) fn mix(start: Sums, inputs: &[[i16; 2]], weights: &[Twins]) -> Sums {
        inputs.iter().zip(weights).fold(start, |sums, (inputs, twins)| {
            let term = |n: usize, k: usize| i32::from(inputs[k]) * i32::from(twins.0[n][k]);
            from_fn(|n| sums[n].wrapping_add(term(n, 0)).wrapping_add(term(n, 1)))
        })
    }

    pub(super) fn rate(lines: &Lines<WIDTH>, sights: &[Sight; 4], taste: &[i16; WIDTH]) -> i32 {
        let [a, b, c, d] = sights.map(|sight| &lines[sight.pattern()].0);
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
    use pulp::{Simd, cast, i16x16, i32x8};

    use super::{BOTH, Change, Lines, Sight, Sights, Sums, Twins, WIDTH};

    #[inline(always)]
    pub(super) fn gain(
        s: V3,
        lines: &Lines<BOTH>,
        sights: &Sights,
        changes: &[Change],
    ) -> [i16; BOTH] {
        let zero = s.splat_i16x16(0);
        let mut gain = [zero; BOTH / 16];
        for &change in changes {
            let [old, new, a, b, c] = sights.patterns(change);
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
        cast(gain)
    }

    #[inline(always)]
    pub(super) fn mix(s: V3, start: Sums, inputs: &[[i16; 2]], weights: &[Twins]) -> Sums {
        let mut sums: [i32x8; WIDTH / 8] = cast(start);
        for (&inputs, twins) in inputs.iter().zip(weights) {
            let inputs = cast(s.splat_i32x8(cast(inputs)));
            let twins: &[i16x16; WIDTH / 8] = cast_ref(&twins.0);
            for n in 0..WIDTH / 8 {
                let terms = s.multiply_wrapping_add_adjacent_i16x16(inputs, twins[n]);
                sums[n] = s.add_i32s(sums[n], terms);
            }
        }
        cast(sums)
    }

    #[inline(always)]
    pub(super) fn rate(
        s: V3,
        lines: &Lines<WIDTH>,
        sights: &[Sight; 4],
        taste: &[i16; WIDTH],
    ) -> i32 {
        let [a, b, c, d, taste]: [&[i16x16; WIDTH / 16]; 5] = [
            cast_ref(&lines[sights[0].pattern()].0),
            cast_ref(&lines[sights[1].pattern()].0),
            cast_ref(&lines[sights[2].pattern()].0),
            cast_ref(&lines[sights[3].pattern()].0),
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
