//! Makes `weights.bin` from self-play. One run is one generation: the search plays with the
//! weights it has, and fresh ones are fitted to what it found.

mod fit;
mod games;
mod sample;

use std::time::Duration;

use self::sample::Sample;
use super::search::network::WIDTH;

const SAMPLES: usize = 500_000;
const TIME_PER_MOVE: Duration = Duration::from_millis(3);
const EPOCHS: usize = 14;

/// One row of weights.
type Row = [f32; WIDTH];

/// Plays for half an hour, and returns the new weights.
pub fn generation(seed: u64) -> Vec<u8> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut samples = Vec::new();
    while samples.len() < SAMPLES {
        samples.extend(games::play(TIME_PER_MOVE, &mut rng).iter().filter_map(Sample::new));
    }
    fit::fit(&mut samples, EPOCHS, &mut rng)
}

/// The chance of what has these log `odds`.
fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
