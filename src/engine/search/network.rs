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

/// The number of features of a cell, as one side sees it.
pub(super) const FEATURES: usize = 16;
/// The width of the hidden layer.
pub(super) const HIDDEN: usize = 32;
/// The threats whose presence the networks are told of, strongest last.
pub(super) const SIGNALS: [Threat; 4] =
    [Threat::DoubleThree, Threat::Four, Threat::FourThree, Threat::OpenFour];
/// The stored form of a weight of 1.
pub(super) const ONE: f32 = 256.0;
/// Brings totals over a whole board near 1.
pub(super) const TOTAL_SCALE: f32 = 0.125;
/// The score at which the odds of winning are e to 1.
pub(super) const SCORE_SCALE: f32 = 200.0;

/// The features of all cells added up: as O sees them, then as X does.
#[derive(Clone, Copy)]
pub(super) struct Totals([i32; 2 * FEATURES]);

/// The weights, in the order of the file.
pub(super) struct Network {
    /// By byte of [`Shapes`]: the vector as O sees it, then as X does.
    value_lines: [[i16; 2 * FEATURES]; 256],
    /// What each total adds to the hidden layer, the mover's first.
    from_totals: [[f32; HIDDEN]; 2 * FEATURES],
    /// What each of the mover's [`signals`] adds to the hidden layer.
    from_own: [[f32; HIDDEN]; 16],
    /// The same for the other side's.
    from_other: [[f32; HIDDEN]; 16],
    value_out: [f32; HIDDEN],
    /// By mover and byte of [`Shapes`].
    policy_lines: [[[i16; FEATURES]; 256]; 2],
    /// By the other side's [`signals`], since a threat changes what a good move is.
    policy_out: [[i16; FEATURES]; 16],
}

impl Network {
    /// The network that `training` made.
    pub(super) fn trained() -> &'static Network {
        static TRAINED: LazyLock<Network> =
            LazyLock::new(|| Network::read(include_bytes!("weights.bin")));
        &TRAINED
    }

    /// Reads little-endian `i16` weights. Vectors are stored as O sees them.
    pub(super) fn read(bytes: &[u8]) -> Network {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || weights.next().unwrap_or(0);
        let mirrored = |pair: usize| usize::from((pair as u8).rotate_left(4));
        let value: [[i16; FEATURES]; 256] = from_fn(|_| from_fn(|_| next()));
        let policy: [[i16; FEATURES]; 256] = from_fn(|_| from_fn(|_| next()));
        let policy_out = from_fn(|_| from_fn(|_| next()));
        let mut row = || from_fn(|_| f32::from(next()) / ONE);
        Network {
            value_lines: from_fn(|pair| {
                from_fn(|n| value[if n < FEATURES { pair } else { mirrored(pair) }][n % FEATURES])
            }),
            policy_lines: [policy, from_fn(|pair| policy[mirrored(pair)])],
            policy_out,
            from_totals: from_fn(|_| row()),
            from_own: from_fn(|_| row()),
            from_other: from_fn(|_| row()),
            value_out: row(),
        }
    }

    /// The totals of `position` less those of the `empty` board, so that its size drops out.
    pub(super) fn totals(&self, position: &Position, empty: &Position) -> Totals {
        let mut totals = Totals([0; 2 * FEATURES]);
        for spot in *empty.free() {
            let now = features(&self.value_lines, position.shapes(spot));
            let then = features(&self.value_lines, empty.shapes(spot));
            totals.0 = from_fn(|n| totals.0[n] + i32::from(now[n]) - i32::from(then[n]));
        }
        totals
    }

    /// The totals after a move that made `changes`.
    pub(super) fn updated(&self, totals: &Totals, changes: &[Change]) -> Totals {
        let mut gain = [0i16; 2 * FEATURES];
        for change in changes {
            let after = features(&self.value_lines, change.after);
            let before = features(&self.value_lines, change.before);
            for n in 0..2 * FEATURES {
                gain[n] = gain[n].wrapping_add(after[n] - before[n]);
            }
        }
        Totals(from_fn(|n| totals.0[n] + i32::from(gain[n])))
    }

    /// How well the side to move stands.
    pub(super) fn value(&self, position: &Position, totals: &Totals) -> i32 {
        let mover = position.turn();
        let own = &self.from_own[signals(position, mover)];
        let other = &self.from_other[signals(position, !mover)];
        let mut hidden: [f32; HIDDEN] = from_fn(|n| own[n] + other[n]);
        let inputs = totals.0.map(|total| total as f32 * (TOTAL_SCALE / ONE));
        for (index, weights) in self.from_totals.iter().enumerate() {
            let input = inputs[(index + mover as usize * FEATURES) % (2 * FEATURES)];
            for n in 0..HIDDEN {
                hidden[n] += input * weights[n];
            }
        }
        let odds: f32 = (0..HIDDEN).map(|n| hidden[n].max(0.0) * self.value_out[n]).sum();
        (odds * SCORE_SCALE) as i32
    }

    /// Rates the moves of `position`: one more is e times as likely to be the best.
    pub(super) fn policy(&self, position: &Position) -> impl Fn(Spot) -> f32 {
        let lines = &self.policy_lines[position.turn() as usize];
        let weights = &self.policy_out[signals(position, !position.turn())];
        move |spot| {
            let features = features(lines, position.shapes(spot));
            let product = |n: usize| i32::from(features[n]) * i32::from(weights[n]);
            (0..FEATURES).map(product).sum::<i32>() as f32 / (ONE * ONE)
        }
    }
}

/// A bit for each of [`SIGNALS`] that `mark` can make.
pub(super) fn signals(position: &Position, mark: Mark) -> usize {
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
