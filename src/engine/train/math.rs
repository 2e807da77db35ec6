//! Seeding, and the logistic function with its loss.

/// The random numbers for item `number` of a run, so that any item can be made on its own.
pub(super) fn rng_for(seed: u64, number: usize) -> fastrand::Rng {
    let first = fastrand::Rng::with_seed(seed).u64(..);
    fastrand::Rng::with_seed(first.wrapping_add(number as u64)).fork()
}

/// The chance of what has these log `odds`.
pub(super) fn sigmoid(odds: f32) -> f32 {
    1.0 / (1.0 + (-odds).exp())
}

/// The log loss of the chance `guess`, where the true one is `truth`.
pub(super) fn cross_entropy(guess: f32, truth: f32) -> f32 {
    let guess = guess.clamp(1e-6, 1.0 - 1e-6);
    -(truth * guess.ln() + (1.0 - truth) * (1.0 - guess).ln())
}
