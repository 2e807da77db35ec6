//! `tictactoe progress`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use crate::app::messages::passing_over;
use crate::app::paths;
use crate::controller::Archive;
use crate::engine::Budget;
use crate::progress::Progress;

pub fn print(json: bool) -> Result<()> {
    let (library, mut out) = (paths::store()?.library(), io::stdout().lock());
    let progress = passing_over(|faults| library.progress(&Budget::unlimited(), faults));
    if json {
        return Ok(writeln!(out, "{}", json!(progress))?);
    } else if progress.ratings.is_empty() {
        writeln!(out, "{}", Progress::HOW_TO_BEGIN)?;
    }
    for rules in progress.kinds() {
        writeln!(out, "{}", progress.headline(rules))?;
        progress.records(rules).iter().try_for_each(|record| writeln!(out, "  {record}"))?;
    }
    writeln!(out, "{}", progress.puzzles)?;
    if progress.puzzles.due > 0 {
        writeln!(out, "Start them with: tictactoe puzzle --mistakes")?;
    }
    Ok(())
}
