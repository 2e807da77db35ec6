//! A learned function of the patterns: who stands better, and which move looks best.
//!
//! Each line through a cell picks a vector by its pattern, and the cell's *features* are the sum
//! of its four vectors with the negative parts cut off. The *totals* add up the features of all
//! cells, which a move changes only along its lines. One hidden layer turns them into the value,
//! and into the *taste* by which the policy weighs a second set of features, one cell at a time.

use std::array::from_fn;

use super::kernel::{Aligned, Kernel, Lines, Sums, Twins};
use super::pattern::{PATTERNS, ROOM, seen_by};
use super::position::Position;
use super::shape::Role;
use super::sight::Sight;
use super::weights::{ONE, SIGNALS, WIDTH, Weights, layout};
use crate::model::Mark;

/// Brings totals over a whole board near 1.
pub(crate) const TOTAL_DIVISOR: i32 = 8;
/// The score of a value of 1.
pub(crate) const SCORE_SCALE: f32 = 200.0;
/// A move that is rated this much higher is e times as likely to be the best.
pub(crate) const RATING_SCALE: f32 = ONE * ONE;
/// No estimate goes beyond this.
const BEST_ESTIMATE: i32 = 3000;

/// A product of two weights is this many times too large.
const UNIT: i32 = ONE as i32;

/// The features of all cells added up: as O sees them, then as X does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Totals([i32; 2 * WIDTH]);

/// The hidden layer in one position.
#[derive(Debug, PartialEq)]
pub(crate) struct Hidden([[i16; 2]; WIDTH / 2]);

/// The [`Weights`] for one pair of roles, arranged for speed. Arrays of two go by the mover.
pub(crate) struct Network {
    pub(super) kernel: Kernel,
    /// The vector as O sees it, then as X does.
    value_lines: Box<Lines<{ 2 * WIDTH }>>,
    policy_lines: [Box<Lines<WIDTH>>; 2],
    hidden_from_totals: [[Twins; WIDTH]; 2],
    hidden_context: Context,
    value_from_hidden: [i16; WIDTH],
    taste_from_hidden: [Twins; WIDTH / 2],
    taste_context: Context,
}

/// What the role and the signals add to a layer, by the bits of the signals.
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
        let twins = |row: usize| {
            let (first, second) = (weights.row(row), weights.row(row + 1));
            Aligned(from_fn(|n| [first[n], second[n]]))
        };
        let from_totals = |mover: Mark, n: usize| {
            twins(layout::HIDDEN_FROM_TOTALS + (2 * n + mover as usize * WIDTH) % (2 * WIDTH))
        };
        Network {
            kernel: Kernel::fastest(),
            value_lines: lines(both_views),
            policy_lines: Mark::ALL.map(|mover| lines(|n| line(layout::POLICY_LINES, mover, n))),
            hidden_from_totals: Mark::ALL.map(|mover| from_fn(|n| from_totals(mover, n))),
            hidden_context: Context::new(weights, layout::HIDDEN_CONTEXT, roles),
            value_from_hidden: weights.row(layout::VALUE_FROM_HIDDEN),
            taste_from_hidden: from_fn(|n| twins(layout::TASTE_FROM_HIDDEN + 2 * n)),
            taste_context: Context::new(weights, layout::TASTE_CONTEXT, roles),
        }
    }

    /// The totals of `position` less those of the `empty` board, so that its size drops out.
    pub(crate) fn totals(&self, position: &Position, empty: &Position) -> Totals {
        let mut totals = Totals([0; 2 * WIDTH]);
        for spot in *empty.free() {
            let (then, now) = (&empty.sights()[spot], &position.sights()[spot]);
            if then != now {
                totals = self.shifted(&totals, [0; 2 * WIDTH], then, now);
            }
        }
        totals
    }

    /// The totals after the last move of `position`, given those `before` it.
    #[inline(always)]
    pub(super) fn updated(&self, before: &Totals, position: &Position) -> Totals {
        let Some((own, changes)) = position.last_changes() else { return *before };
        let gain = self.kernel.gain(&self.value_lines, position.sights(), changes);
        self.shifted(before, gain, own, &Default::default())
    }

    /// `totals` with `gain`, and with a cell that saw `then` and sees `now`.
    #[inline(always)]
    fn shifted(
        &self,
        totals: &Totals,
        gain: [i16; 2 * WIDTH],
        then: &[Sight; 4],
        now: &[Sight; 4],
    ) -> Totals {
        let feature = |sights: &[Sight; 4], n: usize| {
            let part = |line: usize| self.value_lines[sights[line].pattern()].0[n];
            part(0).wrapping_add(part(1)).wrapping_add(part(2)).wrapping_add(part(3)).max(0)
        };
        let mut totals = *totals;
        for (n, total) in totals.0.iter_mut().enumerate() {
            *total += i32::from(gain[n].wrapping_add(feature(now, n) - feature(then, n)));
        }
        totals
    }

    /// The hidden layer of `position`, which has these `totals`.
    #[inline(always)]
    pub(crate) fn hidden(&self, position: &Position, totals: &Totals) -> Hidden {
        let weights = &self.hidden_from_totals[position.turn() as usize];
        let (mut inputs, mut hidden) = ([[0; 2]; WIDTH], [[0; 2]; WIDTH / 2]);
        narrow(inputs.as_flattened_mut(), &totals.0, TOTAL_DIVISOR, i16::MIN);
        let sums = self.kernel.mix(self.hidden_context.sums(position), &inputs, weights);
        narrow(hidden.as_flattened_mut(), &sums, UNIT, 0);
        Hidden(hidden)
    }

    /// How well the side to move stands.
    #[inline(always)]
    pub(crate) fn value(&self, hidden: &Hidden) -> i32 {
        let mut sum = 0_i32;
        for (&unit, &weight) in hidden.0.as_flattened().iter().zip(&self.value_from_hidden) {
            sum = sum.wrapping_add(i32::from(unit) * i32::from(weight));
        }
        (sum / UNIT * SCORE_SCALE as i32 / UNIT).clamp(-BEST_ESTIMATE, BEST_ESTIMATE)
    }

    /// What rates the moves of `position`.
    #[inline(always)]
    pub(crate) fn policy(&self, position: &Position, hidden: &Hidden) -> Policy<'_> {
        let start = self.taste_context.sums(position);
        let likings = self.kernel.mix(start, &hidden.0, &self.taste_from_hidden);
        let mut taste = [0; WIDTH];
        narrow(&mut taste, &likings, UNIT, i16::MIN);
        Policy { kernel: self.kernel, lines: &self.policy_lines[position.turn() as usize], taste }
    }
}

/// The network's view of the moves in one position.
pub(crate) struct Policy<'a> {
    kernel: Kernel,
    lines: &'a Lines<WIDTH>,
    taste: [i16; WIDTH],
}

impl Policy<'_> {
    /// The higher, the more likely a cell with these `sights` is the best; see [`RATING_SCALE`].
    #[inline(always)]
    pub(crate) fn rate(&self, sights: &[Sight; 4]) -> i32 {
        self.kernel.rate(self.lines, sights, &self.taste)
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
        let mover = position.turn();
        let mut sums = self.own[mover as usize][signals(position, mover)];
        for (sum, other) in sums.iter_mut().zip(&self.other[signals(position, !mover)]) {
            *sum += other;
        }
        sums
    }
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
fn lines<const N: usize>(vector: impl Fn(usize) -> [i16; N]) -> Box<Lines<N>> {
    let all: Box<[_]> = (0..ROOM).map(|pattern| Aligned(vector(pattern % PATTERNS))).collect();
    all.try_into().unwrap_or_else(|_| unreachable!("there are ROOM of them"))
}
