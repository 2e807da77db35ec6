//! A learned function of the patterns: who stands better, and which move looks best.
//!
//! Each line through a cell picks a vector by its pattern, and the cell's *features* are the sum
//! of its four vectors with the negative parts cut off. The *totals* add up the features of all
//! cells, which a move changes only along its lines. One hidden layer turns them into the value,
//! and into the *taste* by which the policy weighs a second set of features, one cell at a time.

use std::array::from_fn;

use super::kernel::{Aligned, Kernel, Lines};
use super::pattern::{PATTERNS, ROOM, seen_by};
use super::position::{Change, Position};
use super::shape::Role;
use super::spot::Spot;
use super::weights::{ONE, SIGNALS, WIDTH, Weights, layout};
use crate::model::Mark;

/// Brings totals over a whole board near 1.
pub(crate) const TOTAL_SCALE: f32 = 0.125;
/// The score of a value of 1.
pub(crate) const SCORE_SCALE: f32 = 200.0;
/// A move that is rated this much higher is e times as likely to be the best.
pub(crate) const RATING_SCALE: f32 = ONE * ONE;
/// No estimate goes beyond this.
const BEST_ESTIMATE: i32 = 3000;

/// Adding this leaves a rounded number in the low bits, which is quicker than a cast.
const ROUNDER: f32 = (3 << 22) as f32;

type Row = [f32; WIDTH];

/// The features of all cells added up: as O sees them, then as X does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Totals([i32; 2 * WIDTH]);

/// The hidden layer in one position.
#[derive(Debug, PartialEq)]
pub(crate) struct Hidden(Row);

/// The [`Weights`] for one pair of roles, arranged for speed. Arrays of two go by the mover.
pub(crate) struct Network {
    pub(super) kernel: Kernel,
    /// The vector as O sees it, then as X does.
    value_lines: Box<Lines<{ 2 * WIDTH }>>,
    policy_lines: [Box<Lines<WIDTH>>; 2],
    hidden_from_totals: [Vec<Aligned<Row>>; 2],
    hidden_context: Context,
    value_from_hidden: Row,
    taste_from_hidden: Vec<Aligned<Row>>,
    taste_context: Context,
}

/// What the role and the signals add to a layer, by the bits of the signals.
struct Context {
    own: [Vec<Row>; 2],
    other: Vec<Row>,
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
        let scaled = |row, scale: f32| Aligned(real(weights, row).map(|weight| weight * scale));
        let from_total = |mover: Mark, n: usize| {
            let row = layout::HIDDEN_FROM_TOTALS + (n + mover as usize * WIDTH) % (2 * WIDTH);
            scaled(row, TOTAL_SCALE / ONE)
        };
        Network {
            kernel: Kernel::fastest(),
            value_lines: lines(both_views),
            policy_lines: Mark::ALL.map(|mover| lines(|n| line(layout::POLICY_LINES, mover, n))),
            hidden_from_totals: Mark::ALL
                .map(|mover| (0..2 * WIDTH).map(|n| from_total(mover, n)).collect()),
            hidden_context: Context::new(weights, layout::HIDDEN_CONTEXT, roles),
            value_from_hidden: real(weights, layout::VALUE_FROM_HIDDEN),
            taste_from_hidden: (0..WIDTH)
                .map(|n| scaled(layout::TASTE_FROM_HIDDEN + n, 1.0))
                .collect(),
            taste_context: Context::new(weights, layout::TASTE_CONTEXT, roles),
        }
    }

    /// The totals of `position` less those of the `empty` board, so that its size drops out.
    pub(crate) fn totals(&self, position: &Position, empty: &Position) -> Totals {
        let mut totals = [0; 2 * WIDTH];
        for spot in *empty.free() {
            let (then, now) = (empty.patterns(spot), position.patterns(spot));
            if then != now {
                let changes = Change::between(then, now);
                self.kernel.update(&self.value_lines, &changes, &mut totals);
            }
        }
        Totals(totals)
    }

    /// Brings `totals` up to date with the last move of `position`.
    pub(super) fn update(&self, totals: &mut Totals, position: &Position) {
        self.kernel.update(&self.value_lines, position.last_changes(), &mut totals.0);
    }

    /// The hidden layer of `position`, which has these `totals`.
    pub(crate) fn hidden(&self, position: &Position, totals: &Totals) -> Hidden {
        let weights = &self.hidden_from_totals[position.turn() as usize];
        let mut inputs = [0.0; 2 * WIDTH];
        for (input, &total) in inputs.iter_mut().zip(&totals.0) {
            *input = total as f32;
        }
        let mut sums = self.kernel.mix(self.hidden_context.row(position), &inputs, weights);
        for sum in &mut sums {
            *sum = if *sum > 0.0 { *sum } else { 0.0 };
        }
        Hidden(sums)
    }

    /// How well the side to move stands.
    pub(crate) fn value(&self, hidden: &Hidden) -> i32 {
        let term = |n: usize| hidden.0[n] * self.value_from_hidden[n];
        // Sums side by side can go in one vector, where a single sum could not be reordered.
        let sums: [f32; 8] = from_fn(|n| (term(n) + term(n + 8)) + (term(n + 16) + term(n + 24)));
        ((sums.iter().sum::<f32>() * SCORE_SCALE) as i32).clamp(-BEST_ESTIMATE, BEST_ESTIMATE)
    }

    /// Rates the moves of `position`; see [`RATING_SCALE`].
    pub(crate) fn policy<'a>(
        &'a self,
        position: &'a Position,
        hidden: &Hidden,
    ) -> impl Fn(Spot) -> i32 + use<'a> {
        let lines = &self.policy_lines[position.turn() as usize];
        let start = self.taste_context.row(position);
        let likings = self.kernel.mix(start, &hidden.0, &self.taste_from_hidden);
        let mut taste = [0; WIDTH];
        for n in 0..WIDTH {
            taste[n] = (likings[n] * ONE + ROUNDER).to_bits() as i16;
        }
        move |spot| self.kernel.rate(lines, position.patterns(spot), &taste)
    }
}

impl Context {
    fn new(weights: &Weights, first: usize, roles: [Role; 2]) -> Context {
        let add = |sum: Row, row| {
            let row = real(weights, row);
            from_fn(|n| sum[n] + row[n])
        };
        let all = || 0..1 << SIGNALS.len();
        let own =
            |role| all().map(move |bits| layout::own(first, role, bits).fold([0.0; WIDTH], add));
        Context {
            own: roles.map(|role| own(role).collect()),
            other: all().map(|bits| layout::other(first, bits).fold([0.0; WIDTH], add)).collect(),
        }
    }

    fn row(&self, position: &Position) -> Row {
        let mover = position.turn();
        let own = &self.own[mover as usize][signals(position, mover)];
        let other = &self.other[signals(position, !mover)];
        from_fn(|n| own[n] + other[n])
    }
}

/// A bit for each of [`SIGNALS`] that `mark` can make.
pub(crate) fn signals(position: &Position, mark: Mark) -> usize {
    (0..SIGNALS.len()).map(|bit| usize::from(position.can_make(mark, SIGNALS[bit])) << bit).sum()
}

fn real(weights: &Weights, row: usize) -> Row {
    weights.row(row).map(|weight| f32::from(weight) / ONE)
}

/// A table with the `vector` of each pattern, made on the heap.
fn lines<const N: usize>(vector: impl Fn(usize) -> [i16; N]) -> Box<Lines<N>> {
    let all: Box<[_]> = (0..ROOM).map(|pattern| Aligned(vector(pattern % PATTERNS))).collect();
    all.try_into().unwrap_or_else(|_| unreachable!("there are ROOM of them"))
}
