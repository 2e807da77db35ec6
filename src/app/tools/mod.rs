//! The subcommands that print an answer, and show no game.

pub mod history;
pub mod position;
pub mod puzzles;
pub mod review;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use crate::model::Cell;

/// Shown on standard error, and only if that is a terminal.
fn progress(template: &str, length: u64) -> Result<ProgressBar> {
    Ok(ProgressBar::new(length).with_style(ProgressStyle::with_template(template)?))
}

fn cells(line: &[Cell], name: impl Fn(Cell) -> String) -> String {
    line.iter().copied().map(name).collect::<Vec<_>>().join(" ")
}
