//! Fits weights to games, and the chance that a score stands for to their results.

use std::path::Path;
use std::{fs, io};

use super::adam::Adam;
use super::games::{self, Game};
use super::gradient::backpropagate;
use super::math::{cross_entropy, rng_for, sigmoid};
use super::rows::Row;
use crate::engine::search::network::SCORE_SCALE;
use crate::engine::search::score::is_decided;
use crate::engine::search::shape::Role;
use crate::engine::search::weights::{ONE, WIDTH, Weights, layout};
use crate::model::Rule;

/// The games in a batch.
const BATCH: usize = 96;
/// One game in this many is kept out of training, to show whether the rest is overfitted.
const HELD_OUT: usize = 25;
/// The learning rate rises over this part of a run, and falls to nothing by its end.
const WARM_UP: f32 = 0.1;

/// Weights in training, and the games that they learn from.
pub(crate) struct Fit {
    weights: Vec<Row>,
    training: Vec<Game>,
    held_out: Vec<Game>,
}

impl Fit {
    /// A fit that starts from `weights`, with no games yet.
    pub(crate) fn new(weights: &Weights) -> Fit {
        let row = |number| Row(weights.row(number).map(|weight| f32::from(weight) / ONE));
        let weights = (0..layout::ROWS).map(row).collect();
        Fit { weights, training: Vec::new(), held_out: Vec::new() }
    }

    /// Takes in a file that [`SelfPlay`](super::SelfPlay) wrote, and says how many games it has.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds something else than games.
    pub(crate) fn add_games(&mut self, path: &Path) -> io::Result<usize> {
        let (games, _) = games::parse(&fs::read_to_string(path)?)?;
        let count = games.len();
        for (number, game) in (1..).zip(games) {
            if number % HELD_OUT == 0 { &mut self.held_out } else { &mut self.training }.push(game);
        }
        Ok(count)
    }

    /// Makes `epochs` passes over the games, in steps of up to `top_rate`. It tells `progress`
    /// the fraction that is done. Before the first pass and after each, it tells `report` how many
    /// were made, and the mean losses of the value and of the policy on the games held out.
    pub(crate) fn train(
        &mut self,
        epochs: usize,
        top_rate: f32,
        seed: u64,
        mut progress: impl FnMut(f32),
        mut report: impl FnMut(usize, [f64; 2]),
    ) {
        let (mut adam, mut gradients) = (Adam::new(), vec![Row::default(); layout::ROWS]);
        report(0, self.held_out_loss());
        let (mut step, steps) = (0.5, (epochs * self.training.len().div_ceil(BATCH)) as f32);
        for number in 1..=epochs {
            rng_for(seed, number).shuffle(&mut self.training);
            for games in self.training.chunks(BATCH) {
                let done = step / steps;
                let rate = top_rate * (done / WARM_UP).min(1.0) * (1.0 - done);
                backpropagate(games, &self.weights, &mut gradients);
                adam.step(&mut self.weights, &mut gradients, rate);
                progress(done);
                step += 1.0;
            }
            report(number, self.held_out_loss());
        }
    }

    /// Writes the weights to `path`, in the form of `weights.bin`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written.
    pub(crate) fn write(&self, path: &Path) -> io::Result<()> {
        let stored = |weight: &f32| ((weight * ONE).round() as i16).to_le_bytes();
        let weights = self.weights.iter().flat_map(|row| &row.0);
        fs::write(path, weights.flat_map(stored).collect::<Vec<_>>())
    }

    /// Fits the chance that a score stands for to the results under `rule`, if it has any games.
    /// Only play without random moves counts. The answer is a line that sets each tenth of chance
    /// from 50% up beside the results that followed it.
    pub(crate) fn calibrate(&mut self, rule: Rule) -> Option<String> {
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
            let each = leads.iter().map(|&(lead, end)| cross_entropy(sigmoid(slope * lead), end));
            each.map(f64::from).sum()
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
        let mut line = format!("{rule}, chance -> result (positions):");
        for (count, chance, result) in bands.into_iter().filter(|band| band.0 > 0) {
            let [chance, result] = [chance, result].map(|sum| 100.0 * sum / f64::from(count));
            line += &format!("  {chance:.0}% -> {result:.0}% ({count})");
        }
        Some(line)
    }

    fn held_out_loss(&self) -> [f64; 2] {
        backpropagate(&self.held_out, &self.weights, &mut vec![Row::default(); layout::ROWS])
    }
}

/// The weights in a file that a [`Fit`] wrote. They are never freed.
///
/// # Errors
///
/// If the file cannot be read, or has not the length of a set of weights.
pub(crate) fn read_weights(path: &Path) -> io::Result<&'static Weights> {
    let (length, expected) = (fs::metadata(path)?.len(), (2 * WIDTH * layout::ROWS) as u64);
    if length != expected {
        let message = format!("a file of weights has {expected} bytes, not {length}");
        return Err(io::Error::other(message));
    }
    Ok(Box::leak(Box::new(Weights::new(fs::read(path)?.leak()))))
}
