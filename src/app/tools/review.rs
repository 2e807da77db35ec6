//! `tictactoe review`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::progress_bar;
use crate::app::args::FileArgs;
use crate::app::files;
use crate::controller;
use crate::engine::{Budget, Verdict};
use crate::model::{Game, Notation};
use crate::protocol::Reviewed;
use crate::words::Style;

pub fn print(
    file: &FileArgs,
    notation: Option<Notation>,
    think: Option<u64>,
    json: bool,
) -> Result<()> {
    let mut out = io::stdout().lock();
    let (path, reading) = file.locate(notation)?;
    files::rounds(&path, &reading)?.try_for_each(|round| {
        let round = round?;
        let (game, number) = (round.game(), round.number());
        let names = Style::PLAIN.with_notation(notation).names(game);
        if json {
            files::tell_remarks(&round);
            let verdicts = judge(game, think)?;
            for verdict in &verdicts {
                writeln!(out, "{}", json!(Reviewed::new(number, verdict, &verdicts, names)))?;
            }
            return Ok(());
        }
        let practice = if game.is_practice() { " (practice)" } else { "" };
        writeln!(out, "Game {number}: {}{practice}", game.rules())?;
        round.remarks().try_for_each(|remark| writeln!(out, "{remark}"))?;
        Ok(names.review(&judge(game, think)?).lines().try_for_each(|row| writeln!(out, "{row}"))?)
    })
}

/// The verdicts in the order of play.
fn judge(game: &Game, think: Option<u64>) -> Result<Vec<Verdict>> {
    let (think, budget) = (think.map(Duration::from_millis), Budget::unlimited());
    let bar = progress_bar("judging {bar:30} {pos} of {len} moves", game.moves().len() as u64)?;
    Ok(controller::review(game, &game.line().without_ahead(), think, &budget, |_| bar.inc(1)))
}
