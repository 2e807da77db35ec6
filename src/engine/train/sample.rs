//! A position as the network sees it, and the slope of its error there.

use std::ops::AddAssign;

use super::games::{Game, Turn};
use super::{Row, sigmoid};
use crate::engine::search::network::{SCORE_SCALE, TOTAL_SCALE, signals};
use crate::engine::search::pattern::seen_by;
use crate::engine::search::position::Position;
use crate::engine::search::shape::Role;
use crate::engine::search::spot::Spot;
use crate::engine::search::tuning::FOURS_EFFORT;
use crate::engine::search::weights::{WIDTH, layout};
use crate::model::{Board, Mark};

/// How much of a position's worth is taken from the next one, where the search saw further.
const HINDSIGHT: f32 = 0.7;
/// With a smaller chance than this every move loses, and none is worth learning.
const HOPELESS: f32 = 0.01;
/// How much the policy's error counts in the hidden layer, against the value's.
const POLICY_SHARE: f32 = 0.08;

/// No move is less likely than the first by more than e to this, which keeps the numbers normal.
const LONGEST_ODDS: f32 = 30.0;

/// The four patterns of a cell as one side sees them, in rising order.
type Lines = [u16; 4];

/// What the network is given, and what it should answer. Arrays of two have the mover first.
pub(super) struct Sample {
    roles: [Role; 2],
    signals: [usize; 2],
    /// Each kind of cell, with how many more there are than on the empty board.
    cells: Vec<([Lines; 2], f32)>,
    chance: f32,
    /// The candidates, the best first.
    moves: Vec<Lines>,
}

/// The cross-entropies of the value and of the policy, summed over some samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Loss {
    value: f64,
    policy: f64,
    samples: usize,
}

/// The samples of `game`: all its turns but those that tactics settle without the network.
pub(super) fn samples(game: &Game) -> Vec<Sample> {
    let mut chances: Vec<f32> =
        game.turns.iter().map(|turn| sigmoid(turn.2 as f32 / SCORE_SCALE)).collect();
    for later in (1..chances.len()).rev() {
        let Turn(played, best, _) = game.turns[later - 1];
        if played == best {
            chances[later - 1] += HINDSIGHT * (1.0 - chances[later] - chances[later - 1]);
        }
    }
    let spot = |number| Spot::from(game.rules.cell(number));
    let empty = Position::new(&Board::new(game.rules));
    let mut position = empty.clone();
    game.opening.iter().for_each(|&played| position.play(spot(played)));
    let sample = |(&Turn(played, best, _), chance)| {
        let is_open = position.verdict().is_none()
            && position.forced_block().is_none()
            && position.win_by_fours(None, &mut { FOURS_EFFORT }).is_none();
        let sample = is_open.then(|| Sample::new(&position, &empty, spot(best), chance));
        position.play(spot(played));
        sample
    };
    game.turns.iter().zip(chances).filter_map(sample).collect()
}

impl Sample {
    fn new(position: &Position, empty: &Position, best: Spot, chance: f32) -> Sample {
        let sides = [position.turn(), !position.turn()];
        let lines = |position: &Position, spot| {
            let mut lines = position.patterns(spot).from(0).map(|pattern| pattern as u16);
            lines.sort_unstable();
            lines
        };
        let view = |side: Mark, lines: Lines| lines.map(|n| seen_by(side, n.into()) as u16);
        let mut counts = Vec::new();
        for spot in *empty.free() {
            if position.patterns(spot) != empty.patterns(spot) {
                counts.extend([(lines(position, spot), 1.0), (lines(empty, spot), -1.0)]);
            }
        }
        counts.sort_unstable_by_key(|&([a, b, c, d], _)| {
            [a, b, c, d].iter().fold(0, |key, &n| key << 16 | u64::from(n))
        });
        let kind = |same: &[(Lines, f32)]| {
            (sides.map(|side| view(side, same[0].0)), same.iter().map(|cell| cell.1).sum())
        };
        let others = position.candidates().into_iter().filter(|&spot| spot != best);
        let moves = [best].into_iter().chain(others).filter(|_| chance > HOPELESS);
        Sample {
            roles: sides.map(|side| position.role(side)),
            signals: sides.map(|side| signals(position, side)),
            cells: counts.chunk_by(|a, b| a.0 == b.0).map(kind).collect(),
            chance,
            moves: moves.map(|spot| view(sides[0], lines(position, spot))).collect(),
        }
    }

    /// The network's loss on this sample, whose slope is added to `slopes`.
    #[inline(always)]
    pub(super) fn learn(&self, weights: &[Row], slopes: &mut [Row]) -> Loss {
        let rows = |side: usize, lines| self.rows(layout::VALUE_LINES, side, lines);
        let mut totals = [[0.0; WIDTH]; 2];
        for (lines, count) in &self.cells {
            for side in 0..2 {
                let features = cut(&sum(weights, rows(side, lines[side])));
                add(&mut totals[side], &features, count * TOTAL_SCALE);
            }
        }
        let mut hidden = sum(weights, self.context(layout::HIDDEN_CONTEXT));
        for (row, &total) in (layout::HIDDEN_FROM_TOTALS..).zip(totals.as_flattened()) {
            add(&mut hidden, &weights[row], total);
        }
        let hidden = cut(&hidden);
        let chance = sigmoid(dot(&hidden, &weights[layout::VALUE_FROM_HIDDEN]));
        let (policy, mut to_hidden) = self.learn_policy(&hidden, weights, slopes);

        add(&mut slopes[layout::VALUE_FROM_HIDDEN], &hidden, chance - self.chance);
        add(&mut to_hidden, &weights[layout::VALUE_FROM_HIDDEN], chance - self.chance);
        let to_hidden = where_positive(&hidden, &to_hidden);
        for row in self.context(layout::HIDDEN_CONTEXT) {
            add(&mut slopes[row], &to_hidden, 1.0);
        }
        let mut to_totals = [[0.0; WIDTH]; 2];
        for (n, &total) in totals.as_flattened().iter().enumerate() {
            add(&mut slopes[layout::HIDDEN_FROM_TOTALS + n], &to_hidden, total);
            to_totals.as_flattened_mut()[n] =
                dot(&weights[layout::HIDDEN_FROM_TOTALS + n], &to_hidden);
        }
        for (lines, count) in &self.cells {
            for side in 0..2 {
                let rows = rows(side, lines[side]);
                let to_lines = where_positive(&sum(weights, rows), &to_totals[side]);
                for row in rows {
                    add(&mut slopes[row], &to_lines, count * TOTAL_SCALE);
                }
            }
        }
        Loss { value: cross_entropy(chance, self.chance).into(), policy: policy.into(), samples: 1 }
    }

    /// The policy's part of [`Sample::learn`]: its loss, and its slope at the `hidden` layer.
    #[inline(always)]
    fn learn_policy(&self, hidden: &Row, weights: &[Row], slopes: &mut [Row]) -> (f32, Row) {
        let rows = |lines| self.rows(layout::POLICY_LINES, 0, lines);
        let mut taste = sum(weights, self.context(layout::TASTE_CONTEXT));
        for (row, &unit) in (layout::TASTE_FROM_HIDDEN..).zip(hidden) {
            add(&mut taste, &weights[row], unit);
        }
        let mut odds = Vec::with_capacity(self.moves.len());
        for &lines in &self.moves {
            odds.push(dot(&cut(&sum(weights, rows(lines))), &taste));
        }
        let top = odds.iter().copied().fold(f32::MIN, f32::max);
        odds.iter_mut().for_each(|rating| *rating = (*rating - top).max(-LONGEST_ODDS).exp());
        let all: f32 = odds.iter().sum();

        let mut to_taste = [0.0; WIDTH];
        for (index, &lines) in self.moves.iter().enumerate() {
            let error = odds[index] / all - f32::from(index == 0);
            let features = cut(&sum(weights, rows(lines)));
            add(&mut to_taste, &features, error);
            let to_lines = where_positive(&features, &taste);
            for row in rows(lines) {
                add(&mut slopes[row], &to_lines, error);
            }
        }
        for row in self.context(layout::TASTE_CONTEXT) {
            add(&mut slopes[row], &to_taste, 1.0);
        }
        let mut to_hidden = [0.0; WIDTH];
        for n in 0..WIDTH {
            add(&mut slopes[layout::TASTE_FROM_HIDDEN + n], &to_taste, hidden[n]);
            to_hidden[n] = POLICY_SHARE * dot(&weights[layout::TASTE_FROM_HIDDEN + n], &to_taste);
        }
        (odds.first().map_or(0.0, |best| (all / best).ln()), to_hidden)
    }

    #[inline(always)]
    fn rows(&self, first: usize, side: usize, lines: Lines) -> [usize; 4] {
        lines.map(|pattern| layout::line(first, self.roles[side], pattern.into()))
    }

    fn context(&self, first: usize) -> impl Iterator<Item = usize> {
        let [own, other] = self.signals;
        layout::own(first, self.roles[0], own).chain(layout::other(first, other))
    }
}

impl Loss {
    /// The mean loss of the value, and of the policy.
    pub(super) fn means(self) -> [f64; 2] {
        [self.value, self.policy].map(|sum| sum / self.samples.max(1) as f64)
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Loss) {
        self.value += other.value;
        self.policy += other.policy;
        self.samples += other.samples;
    }
}

/// How badly `guess` foretells a result whose chance is `truth`.
pub(super) fn cross_entropy(guess: f32, truth: f32) -> f32 {
    let guess = guess.clamp(1e-6, 1.0 - 1e-6);
    -(truth * guess.ln() + (1.0 - truth) * (1.0 - guess).ln())
}

/// Adds `factor` times `row` to `target`.
#[inline(always)]
pub(super) fn add(target: &mut Row, row: &Row, factor: f32) {
    for n in 0..WIDTH {
        target[n] += factor * row[n];
    }
}

/// The sum of the `chosen` ones among `rows`.
#[inline(always)]
pub(super) fn sum(rows: &[Row], chosen: impl IntoIterator<Item = usize>) -> Row {
    let mut total = [0.0; WIDTH];
    for index in chosen {
        add(&mut total, &rows[index], 1.0);
    }
    total
}

#[inline(always)]
fn dot(a: &Row, b: &Row) -> f32 {
    let mut sums = [0.0; 8];
    for first in (0..WIDTH).step_by(8) {
        for n in 0..8 {
            sums[n] += a[first + n] * b[first + n];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
fn cut(row: &Row) -> Row {
    where_positive(row, row)
}

#[inline(always)]
fn where_positive(gate: &Row, row: &Row) -> Row {
    let mut kept = [0.0; WIDTH];
    for n in 0..WIDTH {
        kept[n] = if gate[n] > 0.0 { row[n] } else { 0.0 };
    }
    kept
}
