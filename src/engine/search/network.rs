//! Two small learned functions of the shapes: who stands better, and which move looks best.
//!
//! Both start alike. Each line through a cell picks a vector by the two sides' shapes on it,
//! and the cell's *features* are the sum of its four vectors with the negative parts cut off.
//! The policy weighs one cell's features. The value adds up the features of all cells, which a
//! move changes only along its lines, and passes the totals through one hidden layer.

use std::array::from_fn;
use std::sync::LazyLock;

use super::position::{Change, Position};
use super::shape::{Shapes, Threat};
use super::spot::Spot;
use crate::model::Mark;

/// The number of features of a cell as one side sees it, and the width of the hidden layer.
pub(crate) const WIDTH: usize = 16;
/// The stored form of a weight of 1.
pub(crate) const ONE: f32 = 256.0;
/// Brings totals over a whole board near 1.
pub(crate) const TOTAL_SCALE: f32 = 0.125;
/// The score at which the odds of winning are e to 1.
pub(crate) const SCORE_SCALE: f32 = 200.0;
/// The threats whose presence anywhere on the board the networks are told of.
const SIGNALS: [Threat; 4] =
    [Threat::DoubleThree, Threat::Four, Threat::FourThree, Threat::OpenFour];

/// The first row of each part of `weights.bin`. A row is [`WIDTH`] little-endian `i16`.
pub(crate) mod layout {
    use super::{SIGNALS, WIDTH};

    /// The value's vector for each byte of shapes, the viewer's shape in the low half.
    pub const VALUE_LINES: usize = 0;
    /// The same for the policy, with the mover as the viewer.
    pub const POLICY_LINES: usize = VALUE_LINES + 256;
    /// The policy's weights by the other side's signals, since a threat changes what is good.
    pub const POLICY_OUT: usize = POLICY_LINES + 256;
    /// What each total adds to the hidden layer, the mover's first.
    pub const FROM_TOTALS: usize = POLICY_OUT + 1 + SIGNALS.len();
    /// What the mover's signals add to the hidden layer.
    pub const FROM_OWN: usize = FROM_TOTALS + 2 * WIDTH;
    /// What the other side's signals add to it.
    pub const FROM_OTHER: usize = FROM_OWN + 1 + SIGNALS.len();
    /// The weights of the hidden layer.
    pub const VALUE_OUT: usize = FROM_OTHER + 1 + SIGNALS.len();

    /// The rows of a part that add up for `signals`: the `first`, and one more for each bit.
    pub fn signal_rows(first: usize, signals: usize) -> impl Iterator<Item = usize> {
        (0..=SIGNALS.len())
            .filter(move |n| (signals << 1 | 1) >> n & 1 == 1)
            .map(move |n| first + n)
    }
}

/// The features of all cells added up: as O sees them, then as X does.
#[derive(Clone, Copy)]
pub(crate) struct Totals([i32; 2 * WIDTH]);

/// The parts of the [`layout`], arranged for speed: each line vector fills one cache line.
#[repr(C, align(64))]
pub(crate) struct Network {
    /// The vector as O sees it, then as X does.
    value_lines: [[i16; 2 * WIDTH]; 256],
    policy_lines: [[[i16; WIDTH]; 256]; 2],
    policy_out: [[i16; WIDTH]; 1 << SIGNALS.len()],
    from_totals: [[[f32; WIDTH]; 2 * WIDTH]; 2],
    from_own: [[f32; WIDTH]; 1 << SIGNALS.len()],
    from_other: [[f32; WIDTH]; 1 << SIGNALS.len()],
    value_out: [f32; WIDTH],
}

impl Network {
    /// The network that self-play made.
    pub(crate) fn trained() -> &'static Network {
        static TRAINED: LazyLock<Network> =
            LazyLock::new(|| Network::read(include_bytes!("weights.bin")));
        &TRAINED
    }

    /// The network in `bytes`, which follow the [`layout`].
    pub(crate) fn read(bytes: &[u8]) -> Network {
        let weight =
            |row: usize, n: usize| i16::from_le_bytes(bytes.as_chunks().0[row * WIDTH + n]);
        let row = |row| from_fn(|n| weight(row, n));
        let summed = |first, signals| {
            from_fn(|n| layout::signal_rows(first, signals).map(|row| weight(row, n)).sum())
        };
        let real = |row: [i16; WIDTH]| row.map(|weight| f32::from(weight) / ONE);
        let seen_by =
            |side: usize, pair: usize| usize::from((pair as u8).rotate_left(4 * side as u32));
        Network {
            value_lines: from_fn(|pair| {
                from_fn(|n| weight(layout::VALUE_LINES + seen_by(n / WIDTH, pair), n % WIDTH))
            }),
            policy_lines: from_fn(|side| {
                from_fn(|pair| row(layout::POLICY_LINES + seen_by(side, pair)))
            }),
            policy_out: from_fn(|signals| summed(layout::POLICY_OUT, signals)),
            from_totals: from_fn(|side| {
                from_fn(|n| real(row(layout::FROM_TOTALS + (n + side * WIDTH) % (2 * WIDTH))))
            }),
            from_own: from_fn(|signals| real(summed(layout::FROM_OWN, signals))),
            from_other: from_fn(|signals| real(summed(layout::FROM_OTHER, signals))),
            value_out: real(row(layout::VALUE_OUT)),
        }
    }

    /// The totals of `position` less those of the `empty` board, so that its size drops out.
    pub(crate) fn totals(&self, position: &Position, empty: &Position) -> Totals {
        let mut totals = Totals([0; 2 * WIDTH]);
        for spot in *empty.free() {
            let now = features(&self.value_lines, position.shapes(spot));
            let then = features(&self.value_lines, empty.shapes(spot));
            totals.0 = from_fn(|n| totals.0[n] + i32::from(now[n] - then[n]));
        }
        totals
    }

    /// The totals after a move that made `changes`.
    pub(crate) fn updated(&self, totals: &Totals, changes: &[Change]) -> Totals {
        let mut gain = [0i16; 2 * WIDTH];
        for change in changes {
            let line = |pair: u8| &self.value_lines[usize::from(pair)];
            let ([old, a, b, c], new) =
                (change.before.pairs_from(change.direction).map(line), line(change.pair));
            for n in 0..2 * WIDTH {
                let rest = a[n] + b[n] + c[n];
                gain[n] = gain[n].wrapping_add((rest + new[n]).max(0) - (rest + old[n]).max(0));
            }
        }
        Totals(from_fn(|n| totals.0[n] + i32::from(gain[n])))
    }

    /// How well the side to move stands.
    pub(crate) fn value(&self, position: &Position, totals: &Totals) -> i32 {
        let mover = position.turn();
        let mut hidden = [0.0; WIDTH];
        for (&total, weights) in totals.0.iter().zip(&self.from_totals[mover as usize]) {
            for n in 0..WIDTH {
                hidden[n] += total as f32 * weights[n];
            }
        }
        let own = &self.from_own[signals(position, mover)];
        let other = &self.from_other[signals(position, !mover)];
        let unit = |n: usize| (hidden[n] * (TOTAL_SCALE / ONE) + own[n] + other[n]).max(0.0);
        let terms: [f32; WIDTH] = from_fn(|n| unit(n) * self.value_out[n]);
        (terms.iter().sum::<f32>() * SCORE_SCALE) as i32
    }

    /// Rates the moves of `position`: one more is e times as likely to be the best.
    pub(crate) fn policy(&self, position: &Position) -> impl Fn(Spot) -> f32 {
        let lines = &self.policy_lines[position.turn() as usize];
        let weights = &self.policy_out[signals(position, !position.turn())];
        move |spot| {
            let features = features(lines, position.shapes(spot));
            let product = |n: usize| i32::from(features[n]) * i32::from(weights[n]);
            (0..WIDTH).map(product).sum::<i32>() as f32 / (ONE * ONE)
        }
    }
}

/// A bit for each of [`SIGNALS`] that `mark` can make.
pub(crate) fn signals(position: &Position, mark: Mark) -> usize {
    (0..SIGNALS.len()).map(|bit| usize::from(position.can_make(mark, SIGNALS[bit])) << bit).sum()
}

#[inline]
fn features<const N: usize>(lines: &[[i16; N]; 256], shapes: Shapes) -> [i16; N] {
    let [a, b, c, d] = shapes.pairs().map(|pair| &lines[usize::from(pair)]);
    let mut features = [0; N];
    for n in 0..N {
        features[n] = (a[n] + b[n] + c[n] + d[n]).max(0);
    }
    features
}
