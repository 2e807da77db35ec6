//! `tictactoe solve` and `tictactoe review`.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::args::{FileArgs, SolveArgs};
use super::{tell, usage};
use crate::engine::{self, Budget, Verdict};
use crate::model::{Cell, Model, Notation, Setup, Value};
use crate::record::{Round, Rounds};

pub fn solve(args: &SolveArgs) -> Result<()> {
    let rules = args.board.rules()?;
    let mut model = Model::new(Setup::new(rules));
    for (number, typed) in (1..).zip(&args.cells) {
        let refuse = |fault: String| usage(format!("move {number}: {fault}"));
        let cell = Notation::Any.parse(typed, rules).map_err(|error| refuse(error.to_string()))?;
        model.set(cell.i(), cell.j()).map_err(|error| refuse(error.to_string()))?;
    }
    let (started, bar) = (Instant::now(), progress("{spinner} {human_pos} nodes in {elapsed}", 0)?);
    let solution = engine::solve(&model, &Budget::new(args.time), |nodes| bar.set_position(nodes));
    let seconds = started.elapsed().as_micros() as f64 / 1e6;
    bar.finish_and_clear();

    let (value, nodes) = (solution.value, solution.nodes);
    let answer = if args.json {
        json!({"value": value, "best": solution.best.map(coordinates), "nodes": nodes, "seconds": seconds}).to_string()
    } else {
        let verdict = match (value, solution.best) {
            (Value::Unknown, Some(best)) => {
                format!("unknown; nothing was proved in time, but {best} looks best")
            }
            (_, Some(best)) => format!("{value}, proved; the best move is {best}"),
            (_, None) => format!("{value}; the round is over"),
        };
        format!("{rules}, {} to move: {verdict}\n{nodes} nodes in {seconds:.3} s", model.to_move())
    };
    Ok(writeln!(io::stdout(), "{answer}")?)
}

pub fn review(file: &FileArgs, think: Duration, json: bool) -> Result<()> {
    let mut out = io::stdout().lock();
    for round in Rounds::open(&file.file, file.game)? {
        let round = round?;
        let number = round.game().round();
        if json {
            tell_remarks(&round);
        } else {
            writeln!(out, "Game {number}: {}", round.game().rules())?;
            round.remarks().try_for_each(|remark| writeln!(out, "{remark}"))?;
        }
        for verdict in judge(&round, think)? {
            match (json, verdict.better) {
                (true, _) => {
                    writeln!(out, "{}", json!(ReviewLine { round: number, verdict: &verdict }))?
                }
                (false, Some(_)) => writeln!(out, "! {verdict}")?,
                (false, None) => writeln!(out, "  {verdict}")?,
            }
        }
    }
    Ok(())
}

/// Puts a round's remarks on standard error, beside output that is meant for a program.
pub fn tell_remarks(round: &Round) {
    round.remarks().for_each(|remark| tell(&format!("game {}: {remark}", round.game().round())));
}

fn judge(round: &Round, think: Duration) -> Result<Vec<Verdict>> {
    let (game, mut verdicts) = (round.game(), Vec::new());
    let bar = progress("judging {bar:30} {pos} of {len} moves", game.moves().len())?;
    engine::review(
        &game.position_after(0),
        game.moves(),
        think,
        &Budget::new(Duration::MAX),
        |verdict| {
            verdicts.push(verdict);
            bar.inc(1);
        },
    );
    bar.finish_and_clear();
    verdicts.sort_by_key(|verdict| verdict.number);
    Ok(verdicts)
}

#[derive(serde::Serialize)]
struct ReviewLine<'a> {
    round: u64,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

fn coordinates(cell: Cell) -> serde_json::Value {
    json!({"row": cell.row(), "column": cell.column()})
}

/// Shown on standard error, and only if that is a terminal.
fn progress(template: &str, length: usize) -> Result<ProgressBar> {
    Ok(ProgressBar::new(length as u64).with_style(ProgressStyle::with_template(template)?))
}
