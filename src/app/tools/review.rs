//! `tictactoe review`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::progress;
use crate::app::args::FileArgs;
use crate::app::files;
use crate::engine::{self, Budget, REVIEW_NODES};
use crate::model::{Game, Notation, Verdict};
use crate::view::Speech;

#[derive(Serialize)]
struct RoundVerdict<'a> {
    round: u64,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

pub fn print(
    file: &FileArgs,
    notation: Option<Notation>,
    think: Option<u64>,
    json: bool,
) -> Result<()> {
    let mut out = io::stdout().lock();
    files::each_round(&file.path()?, &file.reading(notation), |round| {
        let (game, number) = (round.game(), round.number());
        let notation = notation.unwrap_or(game.setup().notation());
        let name = |cell| notation.name(cell, game.rules());
        if json {
            files::tell_remarks(&round);
            for verdict in &judge(game, think)? {
                let mut line = json!(RoundVerdict { round: number, verdict });
                line["message"] = verdict.describe(&verdict.mark.to_string(), name).into();
                writeln!(out, "{line}")?;
            }
            return Ok(());
        }
        writeln!(out, "Game {number}: {}", game.rules())?;
        round.remarks().try_for_each(|remark| writeln!(out, "{remark}"))?;
        let verdicts = judge(game, think)?;
        for verdict in &verdicts {
            writeln!(out, "{}", Speech { game, notation }.verdict(verdict))?;
        }
        if let Some(verdict) = Verdict::turning_point(&verdicts) {
            writeln!(out, "The turning point was move {}.", verdict.number)?;
        }
        Ok(())
    })
}

/// The verdicts in the order of play.
fn judge(game: &Game, think: Option<u64>) -> Result<Vec<Verdict>> {
    let (start, moves, budget) = (game.start(), game.moves(), Budget::new(Duration::MAX));
    let bar = progress("judging {bar:30} {pos} of {len} moves", moves.len() as u64)?;
    let mut verdicts = Vec::new();
    let take = |verdict| {
        verdicts.push(verdict);
        bar.inc(1);
    };
    match think.map(Duration::from_millis) {
        Some(time) => engine::review(&start, moves, time, &budget, take),
        None => engine::review_by_nodes(&start, moves, REVIEW_NODES, &budget, take),
    }
    bar.finish_and_clear();
    verdicts.sort_by_key(|verdict| verdict.number);
    Ok(verdicts)
}
