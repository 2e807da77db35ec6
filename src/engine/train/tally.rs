//! The results of a match, and what can be concluded from them.

use std::fmt;

/// The log-likelihood ratio at which the SPRT stops: it errs one time in twenty either way.
const LLR_BOUND: f64 = 2.944;
/// With fewer pairs than this, their spread is not known well enough to stop.
const MIN_PAIRS: u32 = 20;

/// The first contestant's results. It prints as one line.
///
/// The two games of an opening are one sample, since the opening's bias cancels between them.
#[derive(Default)]
pub(crate) struct Tally {
    /// The half points of each pair's games: 0 lost, 1 drawn, 2 won.
    pub(super) pairs: Vec<[usize; 2]>,
}

impl Tally {
    /// How many games were played.
    pub(crate) fn games(&self) -> u32 {
        2 * self.pairs.len() as u32
    }

    /// The share of the points, from 0 to 1.
    fn score(&self) -> f64 {
        self.mean(|score| score)
    }

    /// The SPRT: true once the first contestant is more likely `elo` stronger than no
    /// stronger, false once the reverse is as sure, and `None` until then.
    pub(crate) fn shows_gain(&self, elo: f64) -> Option<bool> {
        let gain = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - 0.5;
        let odds = gain * (self.score() - 0.5 - gain / 2.0) / self.error().powi(2);
        (self.games() >= 2 * MIN_PAIRS && odds.abs() >= LLR_BOUND).then_some(odds > 0.0)
    }

    /// The standard error of the score.
    fn error(&self) -> f64 {
        let mean = self.score();
        (self.mean(|score| (score - mean).powi(2)) / self.pairs.len() as f64).sqrt()
    }

    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        let each = self.pairs.iter().map(|[first, second]| of((first + second) as f64 / 4.0));
        each.sum::<f64>() / self.pairs.len() as f64
    }
}

/// `+12 =3 -5, 67.5% ± 18.2`, with the 95% interval.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |points| self.pairs.iter().flatten().filter(|&&it| it == points).count();
        let ([lost, drawn, won], score) = ([0, 1, 2].map(count), 100.0 * self.score());
        write!(f, "+{won} ={drawn} -{lost}, {score:.1}% ± {:.1}", 196.0 * self.error())
    }
}
