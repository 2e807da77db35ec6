//! Makes the search's weights from its games against itself, and tells whether they are better.
//!
//! One generation is [`SelfPlay`], then a [`Fit`], then a [`Match`] against the weights that played.
//! The `tictactoe-train` command does each from the shell. All three follow from their seed.

mod adam;
mod contest;
mod fit;
mod games;
mod opening;
mod rows;
mod sample;
mod slope;
mod tally;

use std::borrow::Cow;
use std::path::Path;
use std::{fmt, fs, io};

pub use self::contest::{Contestant, Match};
pub use self::fit::{Epoch, Fit, Odds};
pub use self::games::SelfPlay;
pub use self::tally::Tally;
use super::search::weights::{self, BUILT_IN, WIDTH, layout};

/// The network's weights for every rule. The default is those that the computer plays with.
#[derive(Clone, Copy)]
pub struct Weights(&'static weights::Weights);

impl Weights {
    /// The weights in a file that [`Fit`] wrote. They stay in memory until the program ends.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or has not the length of a set of weights.
    pub fn read(path: &Path) -> io::Result<Weights> {
        let (length, expected) = (fs::metadata(path)?.len(), (2 * WIDTH * layout::ROWS) as u64);
        if length != expected {
            let message = format!("a file of weights has {expected} bytes, not {length}");
            return Err(io::Error::new(io::ErrorKind::InvalidData, message));
        }
        let weights = weights::Weights::new(Cow::Owned(fs::read(path)?));
        Ok(Weights(Box::leak(Box::new(weights))))
    }
}

impl Default for Weights {
    fn default() -> Weights {
        Weights(&BUILT_IN)
    }
}

impl fmt::Debug for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Weights").finish_non_exhaustive()
    }
}

/// The random numbers for item `number` of a run, so that any item can be made on its own.
fn rng_for(seed: u64, number: usize) -> fastrand::Rng {
    let first = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(first.wrapping_add(number as u64)).fork()
}

/// The chance of what has these log `odds`.
fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// How badly `guess` foretells a result whose chance is `truth`.
fn cross_entropy(guess: f32, truth: f32) -> f32 {
    let guess = guess.clamp(1e-6, 1.0 - 1e-6);
    -(truth * guess.ln() + (1.0 - truth) * (1.0 - guess).ln())
}
