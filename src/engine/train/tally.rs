//! The results of a match, and what can be concluded from them.

use std::fmt;

/// The log-likelihood ratio at which the SPRT stops: it errs one time in twenty either way.
const LLR_BOUND: f64 = 2.944;
/// With fewer pairs than this, their spread is not known well enough to stop.
const MIN_PAIRS: u32 = 20;

/// The first contestant's results. It prints as one line.
///
/// The two games of an opening are one sample, since the opening's bias cancels between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// The games lost, drawn and won.
    games: [u32; 3],
    /// The pairs by their half points, from 0 to 4.
    pairs: [u32; 5],
}

impl Tally {
    /// Counts a pair of games, each by its half points: 0 lost, 1 drawn, 2 won.
    pub(super) fn add(&mut self, pair: [usize; 2]) {
        for points in pair {
            self.games[points] += 1;
        }
        self.pairs[pair[0] + pair[1]] += 1;
    }

    /// How many games were played.
    pub(crate) fn games(&self) -> u32 {
        self.games.iter().sum()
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
        (self.mean(|score| (score - mean).powi(2)) / f64::from(self.games().max(2) / 2)).sqrt()
    }

    fn mean(&self, of: impl Fn(f64) -> f64) -> f64 {
        let each =
            (0..).zip(self.pairs).map(|(points, n)| of(f64::from(points) / 4.0) * f64::from(n));
        each.sum::<f64>() / f64::from(self.games().max(2) / 2)
    }
}

/// `+12 =3 -5, 67.5% ± 18.2`, with the 95% interval.
impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([lost, drawn, won], score) = (self.games, 100.0 * self.score());
        write!(f, "+{won} ={drawn} -{lost}, {score:.1}% ± {:.1}", 196.0 * self.error())
    }
}
