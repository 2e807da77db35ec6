//! The subcommands that print an answer, and show no game.

pub mod explore;
pub mod history;
pub mod position;
pub mod progress;
pub mod puzzles;
pub mod review;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

/// A bar on standard error, and only if that is a terminal. Dropping it clears it.
pub fn progress_bar(template: &str, length: u64) -> Result<ProgressBar> {
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template(template)?))
}
