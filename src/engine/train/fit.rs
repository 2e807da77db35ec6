//! Fits weights to games, and the chance that a score stands for to their results.

use std::path::Path;
use std::{fmt, fs, io};

use super::adam::Adam;
use super::games::{self, Game};
use super::gradient::{Loss, backpropagate};
use super::math::{cross_entropy, rng_for, sigmoid};
use super::rows::Row;
use super::sample::samples;
use super::weights::Weights;
use crate::engine::search::network::SCORE_SCALE;
use crate::engine::search::score::is_decided;
use crate::engine::search::shape::Role;
use crate::engine::search::weights::{ONE, layout};
use crate::model::Rule;

/// The games in a batch.
const BATCH: usize = 96;
/// One game in this many is kept out of training, to show whether the rest is overfitted.
const HELD_OUT: usize = 25;
/// The learning rate rises over this part of a run, and falls to nothing by its end.
const WARM_UP: f32 = 0.1;

/// Weights in training, and the games that they learn from.
pub struct Fit {
    weights: Vec<Row>,
    training: Vec<Game>,
    held_out: Vec<Game>,
}

/// The mean losses of the value and of the policy after a pass over the games.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Epoch {
    /// How many passes were made; 0 is the weights as they came.
    pub number: usize,
    /// The two losses, on the games that are kept out of training.
    pub held_out: [f64; 2],
}

/// How well the fitted chance foretells the results under one rule. It prints as one line.
#[derive(Clone, Debug)]
pub struct Calibration {
    rule: Rule,
    /// For each tenth of chance from 50% up: the positions, their mean chance and mean result.
    bands: [(usize, f64, f64); 5],
}

impl Fit {
    /// A fit that starts from `weights`, with no games yet.
    pub fn new(weights: Weights) -> Fit {
        let row = |number| Row(weights.0.weights.row(number).map(|weight| f32::from(weight) / ONE));
        Fit {
            weights: (0..layout::ROWS).map(row).collect(),
            training: Vec::new(),
            held_out: Vec::new(),
        }
    }

    /// Takes in a file that [`SelfPlay`](super::SelfPlay) wrote, and says how many games it has.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds something else than games.
    pub fn add_games(&mut self, path: &Path) -> io::Result<usize> {
        let games = games::read(path)?;
        let count = games.len();
        for (number, game) in (1..).zip(games) {
            if number % HELD_OUT == 0 { &mut self.held_out } else { &mut self.training }.push(game);
        }
        Ok(count)
    }

    /// Makes `epochs` passes over the games, in steps of up to `top_rate`. It tells `progress`
    /// the fraction that is done, and `report` the losses before the first pass and after each.
    pub fn train(
        &mut self,
        epochs: usize,
        top_rate: f32,
        seed: u64,
        mut progress: impl FnMut(f32),
        mut report: impl FnMut(Epoch),
    ) {
        let (mut adam, mut gradients) = (Adam::new(), vec![Row::default(); layout::ROWS]);
        report(Epoch { number: 0, held_out: self.held_out_loss() });
        let (mut step, steps) = (0.5, (epochs * self.training.len().div_ceil(BATCH)) as f32);
        for number in 1..=epochs {
            rng_for(seed, number).shuffle(&mut self.training);
            for games in self.training.chunks(BATCH) {
                let done = step / steps;
                let rate = top_rate * (done / WARM_UP).min(1.0) * (1.0 - done);
                loss_on(games, &self.weights, &mut gradients);
                adam.step(&mut self.weights, &mut gradients, rate);
                progress(done);
                step += 1.0;
            }
            report(Epoch { number, held_out: self.held_out_loss() });
        }
    }

    /// Fits the chance that a score stands for to the results of the games, under each rule that
    /// has any. Only play without random moves counts.
    pub fn calibrate(&mut self) -> Vec<Calibration> {
        [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .filter_map(|rule| self.calibrate_under(rule))
            .collect()
    }

    /// Writes the weights to `path`, in the form of `weights.bin`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub fn write(&self, path: &Path) -> io::Result<()> {
        let stored = |weight: &f32| ((weight * ONE).round() as i16).to_le_bytes();
        fs::write(
            path,
            self.weights.iter().flat_map(|row| &row.0).flat_map(stored).collect::<Vec<_>>(),
        )
    }

    fn calibrate_under(&mut self, rule: Rule) -> Option<Calibration> {
        let games = self.training.iter().chain(&self.held_out);
        let games: Vec<&Game> = games.filter(|game| game.rules.rule() == rule).collect();
        let role = Role::of(games.first()?.rules, true);
        // Each is a lead, and the result for the side that had it.
        let mut leads = Vec::new();
        for game in games {
            let careful = game.turns.iter().enumerate().skip(game.careful_from);
            leads.extend(careful.filter(|(_, turn)| !is_decided(turn.2)).map(|(number, turn)| {
                let result = game.result(number);
                (turn.2.abs() as f32 / SCORE_SCALE, if turn.2 < 0 { 1.0 - result } else { result })
            }));
        }
        let loss = |slope: f32| -> f64 {
            leads
                .iter()
                .map(|&(lead, result)| f64::from(cross_entropy(sigmoid(slope * lead), result)))
                .sum()
        };
        let slopes = (4..=64).map(|step| step as f32 / 32.0).map(|slope| (loss(slope), slope));
        let slope = slopes.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| !leads.is_empty())?.1;
        self.weights[layout::CHANCE].0[role as usize] = slope;

        let mut bands = [(0, 0.0, 0.0); 5];
        for (lead, result) in leads {
            let chance = sigmoid(slope * lead);
            let band = &mut bands[((chance * 10.0) as usize).clamp(5, 9) - 5];
            band.0 += 1;
            band.1 += f64::from(chance);
            band.2 += f64::from(result);
        }
        let means = |(count, chance, result): (usize, f64, f64)| {
            (count, chance / count.max(1) as f64, result / count.max(1) as f64)
        };
        Some(Calibration { rule, bands: bands.map(means) })
    }

    fn held_out_loss(&self) -> [f64; 2] {
        loss_on(&self.held_out, &self.weights, &mut vec![Row::default(); layout::ROWS]).means()
    }
}

/// The loss of `weights` on `games`. Its gradient is added to `gradients`.
fn loss_on(games: &[Game], weights: &[Row], gradients: &mut [Row]) -> Loss {
    let mut loss = Loss::default();
    for samples in games.iter().map(samples) {
        loss += backpropagate(&samples, weights, gradients);
    }
    loss
}

impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, chance -> result (positions):", self.rule)?;
        self.bands.iter().filter(|band| band.0 > 0).try_for_each(|(count, chance, result)| {
            write!(f, "  {:.0}% -> {:.0}% ({count})", 100.0 * chance, 100.0 * result)
        })
    }
}
