//! Fits weights to games, and the chance that a score stands for to their results.

use std::path::Path;
use std::{fmt, fs, io};

use super::adam::Adam;
use super::games::{self, Game};
use super::sample::{Loss, Sample, cross_entropy, samples};
use super::{Row, Weights, rng_for, sigmoid};
use crate::engine::search::network::SCORE_SCALE;
use crate::engine::search::score::is_decided;
use crate::engine::search::shape::Role;
use crate::engine::search::weights::{ONE, WIDTH, layout};
use crate::model::Rule;

/// The samples behind one step.
const BATCH: usize = 1024;
/// The games whose samples are in memory and shuffled together.
const POOL: usize = 2000;
/// One game in this many is kept out of training, to show whether the rest is learnt by heart.
const HELD_OUT: usize = 25;
/// The size of the steps rises over this part of a run, and falls to nothing by its end.
const WARM_UP: f32 = 0.1;

/// Weights in training, and the games that they learn from.
pub struct Fit {
    weights: Vec<Row>,
    training: Vec<Game>,
    held_out: Vec<Game>,
}

/// The mean cross-entropies of the value and of the policy after a pass over the games.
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
pub struct Odds {
    rule: Rule,
    /// For each tenth of chance from 50% up: the positions, their mean chance and mean result.
    bands: [(usize, f64, f64); 5],
}

impl Fit {
    /// A fit that starts from `weights`, with no games yet.
    pub fn new(weights: Weights) -> Fit {
        let row = |number| weights.0.row(number).map(|weight| f32::from(weight) / ONE);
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
        let (mut adam, mut slopes) = (Adam::new(), vec![[0.0; WIDTH]; layout::ROWS]);
        report(Epoch { number: 0, held_out: self.held_out_loss() });
        let (mut games_done, all) = (0, (epochs * self.training.len()) as f32);
        for number in 1..=epochs {
            let mut rng = rng_for(seed, number);
            rng.shuffle(&mut self.training);
            for games in self.training.chunks(POOL) {
                let mut pool: Vec<Sample> = games.iter().flat_map(samples).collect();
                rng.shuffle(&mut pool);
                for (index, batch) in pool.chunks(BATCH).enumerate() {
                    let of_pool = (index * BATCH + batch.len() / 2) as f32 / pool.len() as f32;
                    let done = (games_done as f32 + of_pool * games.len() as f32) / all;
                    let rate = top_rate * (done / WARM_UP).min(1.0) * (1.0 - done);
                    vectorized(
                        #[inline(always)]
                        || {
                            for sample in batch {
                                sample.learn(&self.weights, &mut slopes);
                            }
                            adam.step(&mut self.weights, &mut slopes, rate);
                        },
                    );
                    progress(done);
                }
                games_done += games.len();
            }
            report(Epoch { number, held_out: self.held_out_loss() });
        }
    }

    /// Fits the chance that a score stands for to the results of the games, under each rule that
    /// has any. Only play without slips counts.
    pub fn calibrate(&mut self) -> Vec<Odds> {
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
        fs::write(path, self.weights.as_flattened().iter().flat_map(stored).collect::<Vec<_>>())
    }

    fn calibrate_under(&mut self, rule: Rule) -> Option<Odds> {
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
        self.weights[layout::CHANCE][role as usize] = slope;

        let mut bands = [(0, 0.0, 0.0); 5];
        for (lead, result) in leads {
            let chance = sigmoid(slope * lead);
            let band = &mut bands[((chance * 10.0) as usize).clamp(5, 9) - 5];
            *band = (band.0 + 1, band.1 + f64::from(chance), band.2 + f64::from(result));
        }
        let means = |(count, chance, result): (usize, f64, f64)| {
            (count, chance / count.max(1) as f64, result / count.max(1) as f64)
        };
        Some(Odds { rule, bands: bands.map(means) })
    }

    fn held_out_loss(&self) -> [f64; 2] {
        let (mut loss, mut unused) = (Loss::default(), vec![[0.0; WIDTH]; layout::ROWS]);
        for sample in self.held_out.iter().flat_map(samples) {
            loss += sample.learn(&self.weights, &mut unused);
        }
        loss.means()
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, chance -> result (positions):", self.rule)?;
        self.bands.iter().filter(|band| band.0 > 0).try_for_each(|(count, chance, result)| {
            write!(f, "  {:.0}% -> {:.0}% ({count})", 100.0 * chance, 100.0 * result)
        })
    }
}

/// Runs `work` on the widest instructions that there are, as far as it is inlined.
fn vectorized(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    pulp::Arch::new().dispatch(work);
    #[cfg(not(target_arch = "x86_64"))]
    work();
}
