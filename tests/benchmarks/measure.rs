//! Timing something beside its baseline.

use std::time::Instant;

/// Takes turns between the two, so that both meet the same noise, and prints their medians.
pub fn compare(
    what: &str,
    turns: usize,
    mut ours: impl FnMut() -> f64,
    mut baseline: impl FnMut() -> f64,
) {
    let (ours, baseline): (Vec<f64>, Vec<f64>) = (0..turns).map(|_| (ours(), baseline())).unzip();
    let (ours, baseline) = (median(ours), median(baseline));
    println!("{what:44}{:>12}{:>12}{:8.3}", time(ours), time(baseline), ours / baseline);
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub fn time(seconds: f64) -> String {
    format!("{:.3} us", seconds * 1e6)
}

pub fn seconds_each(count: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() / count as f64
}
