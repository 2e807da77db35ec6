//! The subcommands that print an answer, and show no game.

pub mod history;
pub mod position;
pub mod puzzles;
pub mod review;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// ChosenView on standard error, and only if that is a terminal.
fn progress(template: &str, length: u64) -> Result<ProgressBar> {
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template(template)?))
}
