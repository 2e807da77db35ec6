//! Makes `weights.bin` from self-play. One run is one generation: the search plays with the
//! weights it has, and fresh ones are fitted to what it found.

mod fit;
mod games;
mod sample;

use std::time::Duration;

use self::sample::Sample;
use super::network::WIDTH;

const SAMPLES: usize = 500_000;
const TIME_PER_MOVE: Duration = Duration::from_millis(3);
const EPOCHS: usize = 14;

/// One row of weights.
type Row = [f32; WIDTH];

#[test]
#[ignore = "plays for half an hour, then rewrites weights.bin"]
fn train_one_generation() {
    let mut rng = fastrand::Rng::new();
    let mut samples = Vec::new();
    while samples.len() < SAMPLES {
        samples.extend(games::play(TIME_PER_MOVE, &mut rng).iter().filter_map(Sample::new));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/engine/search/weights.bin");
    std::fs::write(path, fit::fit(&mut samples, EPOCHS, &mut rng)).unwrap();
}

/// The chance of what has these log `odds`.
fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}
