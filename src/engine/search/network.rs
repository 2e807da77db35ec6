//! The network: a value head that evaluates a position, and a policy head that rates moves.
//!
//! Each line through a cell picks an embedding by its pattern, and the cell's *features* are the
//! ReLU of the sum of its four. The *accumulator* sums the features of all cells, so a move changes
//! it only along its lines. One hidden layer turns it into the value, and into the *query*, whose
//! dot product with a second set of a cell's features is the policy's logit for that cell.

use std::array::from_fn;

use super::kernel::{Aligned, Kernel, Sums, WeightPairs};
use super::pattern::{PATTERNS, TABLE_LENGTH, seen_by};
use super::position::Position;
use super::shape::Role;
use super::square::{Bitboard, Square};
use super::view::View;
use super::weights::{ONE, SIGNALS, WIDTH, Weights, layout};
use crate::model::Mark;

/// Brings an accumulator over a whole board near 1.
pub(crate) const ACCUMULATOR_DIVISOR: i32 = 8;
/// The score of a value of 1.
pub(crate) const SCORE_SCALE: f32 = 200.0;
/// A move that is rated this much higher is e times as likely to be the best.
pub(crate) const RATING_SCALE: f32 = ONE * ONE;
/// No estimate goes beyond this.
const MAX_EVAL: i32 = 3000;

/// A product of two weights is this many times too large.
const UNIT: i32 = ONE as i32;

/// An embedding for each pattern.
type Embeddings<const N: usize> = [Aligned<[i16; N]>; TABLE_LENGTH];

/// The features of all cells added up: as O sees them, then as X does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Accumulator([i32; 2 * WIDTH]);

/// The hidden layer in one position.
#[derive(Debug, PartialEq)]
pub(crate) struct Hidden([[i16; 2]; WIDTH / 2]);

/// The [`Weights`] for one pair of roles, arranged for speed. Arrays of two go by the mover.
pub(crate) struct Network {
    pub(super) kernel: Kernel,
    /// The vector as O sees it, then as X does.
    value_lines: Box<Embeddings<{ 2 * WIDTH }>>,
    policy_lines: [Box<Embeddings<WIDTH>>; 2],
    hidden_weights: [[WeightPairs; WIDTH]; 2],
    hidden_context: Context,
    value_weights: [i16; WIDTH],
    query_weights: [WeightPairs; WIDTH / 2],
    query_context: Context,
}

/// A layer's bias, by the mover's role and the bits of each side's signals.
struct Context {
    own: [Vec<Sums>; 2],
    other: Vec<Sums>,
}

impl Network {
    /// The part of `weights` for O and X in these `roles`.
    pub(super) fn new(weights: &Weights, roles: [Role; 2]) -> Network {
        let line = |first, viewer: Mark, pattern| {
            weights.row(layout::line(first, roles[viewer as usize], seen_by(viewer, pattern)))
        };
        let both_views = |pattern| {
            let views = Mark::ALL.map(|viewer| line(layout::VALUE_LINES, viewer, pattern));
            from_fn(|n| views.as_flattened()[n])
        };
        let pairs = |row: usize| {
            let (first, second) = (weights.row(row), weights.row(row + 1));
            Aligned(from_fn(|n| [first[n], second[n]]))
        };
        let hidden_row = |mover: Mark, n: usize| {
            pairs(layout::HIDDEN_WEIGHTS + (2 * n + mover as usize * WIDTH) % (2 * WIDTH))
        };
        Network {
            kernel: Kernel::fastest(),
            value_lines: lines(both_views),
            policy_lines: Mark::ALL.map(|mover| lines(|n| line(layout::POLICY_LINES, mover, n))),
            hidden_weights: Mark::ALL.map(|mover| from_fn(|n| hidden_row(mover, n))),
            hidden_context: Context::new(weights, layout::HIDDEN_CONTEXT, roles),
            value_weights: weights.row(layout::VALUE_WEIGHTS),
            query_weights: from_fn(|n| pairs(layout::QUERY_WEIGHTS + 2 * n)),
            query_context: Context::new(weights, layout::QUERY_CONTEXT, roles),
        }
    }

    /// The accumulator of `position` less that of the `empty` board, so that its size drops out.
    pub(crate) fn accumulator(&self, position: &Position, empty: &Position) -> Accumulator {
        let mut accumulator = Accumulator([0; 2 * WIDTH]);
        for square in empty.free.squares() {
            let (then, now) = (&empty.views[square], &position.views[square]);
            if then != now {
                accumulator = self.shifted(&accumulator, [0; 2 * WIDTH], then, now);
            }
        }
        accumulator
    }

    /// The accumulator after the last move of `position`, given the one `before` it.
    #[inline(always)]
    pub(super) fn updated(&self, before: &Accumulator, position: &Position) -> Accumulator {
        let Some((own, changes)) = position.last_changes() else { return *before };
        let (lines, mut delta) = (&*self.value_lines, [0_i16; 2 * WIDTH]);
        for &change in changes {
            let [old, new, a, b, c] = position.views.patterns(change);
            for (n, delta) in delta.iter_mut().enumerate() {
                let gain = feature(lines, [a, b, c, new], n) - feature(lines, [a, b, c, old], n);
                *delta = delta.wrapping_add(gain);
            }
        }
        self.shifted(before, delta, own, &Default::default())
    }

    /// `accumulator` plus `delta`, and with one cell's views changed from `then` to `now`.
    #[inline(always)]
    fn shifted(
        &self,
        accumulator: &Accumulator,
        delta: [i16; 2 * WIDTH],
        then: &[View; 4],
        now: &[View; 4],
    ) -> Accumulator {
        let (lines, then, now) = (&*self.value_lines, patterns(then), patterns(now));
        let mut accumulator = *accumulator;
        for (n, total) in accumulator.0.iter_mut().enumerate() {
            let gain = feature(lines, now, n) - feature(lines, then, n);
            *total += i32::from(delta[n].wrapping_add(gain));
        }
        accumulator
    }

    /// The hidden layer of `position`, which has this `accumulator`.
    #[inline(always)]
    pub(crate) fn hidden(&self, position: &Position, accumulator: &Accumulator) -> Hidden {
        let weights = &self.hidden_weights[position.turn as usize];
        let (mut inputs, mut hidden) = ([[0; 2]; WIDTH], [[0; 2]; WIDTH / 2]);
        narrow(inputs.as_flattened_mut(), &accumulator.0, ACCUMULATOR_DIVISOR, i16::MIN);
        let sums = self.kernel.dense(self.hidden_context.sums(position), &inputs, weights);
        narrow(hidden.as_flattened_mut(), &sums, UNIT, 0);
        Hidden(hidden)
    }

    /// The static evaluation for the side to move.
    #[inline(always)]
    pub(crate) fn value(&self, hidden: &Hidden) -> i32 {
        let sum = self.kernel.dot(pulp::cast(hidden.0), self.value_weights);
        (sum / UNIT * SCORE_SCALE as i32 / UNIT).clamp(-MAX_EVAL, MAX_EVAL)
    }

    /// The policy head: gives `note` each of `squares` with its logit; see [`RATING_SCALE`].
    #[inline(always)]
    pub(super) fn rate(
        &self,
        position: &Position,
        hidden: &Hidden,
        squares: Bitboard,
        mut note: impl FnMut(Square, i32),
    ) {
        let (kernel, lines) = (self.kernel, &*self.policy_lines[position.turn as usize]);
        let sums = kernel.dense(self.query_context.sums(position), &hidden.0, &self.query_weights);
        let (mut query, mut features) = ([0; WIDTH], [0; WIDTH]);
        narrow(&mut query, &sums, UNIT, i16::MIN);
        for square in squares.squares() {
            let patterns = patterns(&position.views[square]);
            for (n, slot) in features.iter_mut().enumerate() {
                *slot = feature(lines, patterns, n);
            }
            note(square, kernel.dot(features, query));
        }
    }
}

impl Context {
    fn new(weights: &Weights, first: usize, roles: [Role; 2]) -> Context {
        let add = |sum: Sums, row| {
            let row = weights.row(row);
            from_fn(|n| sum[n] + i32::from(row[n]) * UNIT)
        };
        let all = || 0..1 << SIGNALS.len();
        let own =
            |role| all().map(move |bits| layout::own(first, role, bits).fold([0; WIDTH], add));
        Context {
            own: roles.map(|role| own(role).collect()),
            other: all().map(|bits| layout::other(first, bits).fold([0; WIDTH], add)).collect(),
        }
    }

    #[inline(always)]
    fn sums(&self, position: &Position) -> Sums {
        let mover = position.turn;
        let mut sums = self.own[mover as usize][signals(position, mover)];
        for (sum, other) in sums.iter_mut().zip(&self.other[signals(position, !mover)]) {
            *sum += other;
        }
        sums
    }
}

/// Feature number `n` of a cell with these four patterns.
#[inline(always)]
fn feature<const N: usize>(lines: &Embeddings<N>, [a, b, c, d]: [usize; 4], n: usize) -> i16 {
    let part = |pattern: usize| lines[pattern].0[n];
    part(a).wrapping_add(part(b)).wrapping_add(part(c)).wrapping_add(part(d)).max(0)
}

#[inline(always)]
fn patterns([a, b, c, d]: &[View; 4]) -> [usize; 4] {
    [a.pattern(), b.pattern(), c.pattern(), d.pattern()]
}

/// A bit for each of [`SIGNALS`] that `mark` can make.
#[inline(always)]
pub(crate) fn signals(position: &Position, mark: Mark) -> usize {
    (0..SIGNALS.len()).map(|bit| usize::from(position.can_make(mark, SIGNALS[bit])) << bit).sum()
}

/// Each of `wide` divided by the power of two `divisor`, rounded, and no less than `least`.
#[inline(always)]
fn narrow(into: &mut [i16], wide: &[i32], divisor: i32, least: i16) {
    for (narrow, wide) in into.iter_mut().zip(wide) {
        let rounded = wide.wrapping_add(divisor / 2) >> divisor.ilog2();
        *narrow = rounded.clamp(least.into(), i16::MAX.into()) as i16;
    }
}

/// A table with the `vector` of each pattern, made on the heap.
fn lines<const N: usize>(vector: impl Fn(usize) -> [i16; N]) -> Box<Embeddings<N>> {
    let all: Box<[_]> =
        (0..TABLE_LENGTH).map(|pattern| Aligned(vector(pattern % PATTERNS))).collect();
    all.try_into().unwrap_or_else(|_| unreachable!("there are TABLE_LENGTH of them"))
}
