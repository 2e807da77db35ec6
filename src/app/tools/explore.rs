//! `tictactoe explore`, where it prints its answer.

use std::io::{self, Write};

use anyhow::{Result, bail};
use serde_json::json;

use super::progress_bar;
use crate::app::args::{ExploreArgs, SourceArgs};
use crate::app::messages::warn;
use crate::app::paths;
use crate::app::start::Start;
use crate::controller::Archive;
use crate::engine::Budget;
use crate::model::{Notation, Win};
use crate::options::Options;
use crate::record::{self, ReadOptions};
use crate::study::sgf::usual_notation;
use crate::study::{Database, Loaded};
use crate::{text, words};

pub fn position(args: &ExploreArgs, notation: Option<Notation>) -> Result<Start> {
    let notation = notation.or(Some(usual_notation(Win::Usual.on(args.size)?)));
    let options = Options { size: Some(args.size), notation, ..Options::default() };
    if let Some(path) = args.paths.iter().find(|path| !path.exists()) {
        bail!("{}: there is no such file or folder", text::path(path));
    }
    Start::new(&options, &SourceArgs::default(), &args.moves)
}

pub fn print(args: &ExploreArgs, notation: Option<Notation>) -> Result<()> {
    let start = position(args, notation)?;
    let size = Some(args.size).filter(|&size| size != 15);
    let options = ReadOptions { size, notation, charset: args.charset, ..ReadOptions::default() };
    let bar = progress_bar("reading {bar:30} {pos} of {len} files", 0)?;
    let (mut all, budget) = (Database::default(), Budget::unlimited());
    let mut take = |Loaded { games, faults, files: (done, count) }| {
        all.append(games);
        bar.suspend(|| faults.iter().for_each(|fault| warn(&format!("passed over {fault}"))));
        bar.set_length(count as u64);
        bar.set_position(done as u64);
    };
    if args.paths.is_empty() {
        paths::store()?.library().explore(&[], &budget, &mut take);
    } else {
        record::explore(&args.paths, &options, &budget, take);
    }
    bar.finish_and_clear();

    let ((explored, examples), mut out) = (all.explore(start.game.line()), io::stdout().lock());
    if args.json {
        return Ok(writeln!(out, "{}", json!(explored))?);
    }
    let opening = explored.opening.map(|name| format!("{name}: ")).unwrap_or_default();
    writeln!(out, "{opening}{}; Black won–White won–drawn", words::count(explored.games, "game"))?;
    for next in &explored.moves {
        writeln!(out, "{:>5}  {}", start.names().cells(&[next.cell]), next.tally())?;
    }
    Ok(examples.iter().take(5).try_for_each(|game| writeln!(out, "{}", game.title))?)
}
