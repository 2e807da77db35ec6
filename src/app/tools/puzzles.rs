//! `tictactoe puzzle --json`.

use std::io::{self, Write};

use anyhow::Result;
use serde_json::json;

use super::progress_bar;
use crate::app::args::PuzzleArgs;
use crate::app::messages::{passing_over, warn};
use crate::app::{files, frontend, paths, start};
use crate::controller::Archive;
use crate::engine::{Budget, Problem, Puzzle};
use crate::model::Setup;
use crate::options::Options;
use crate::record::{self, ReadOptions, Saving};

pub fn options(args: &PuzzleArgs) -> Options {
    let options = args.board.0.or_gomoku();
    Options {
        moves_to_win: args.moves_to_win,
        seed: args.seed.or_else(frontend::new_seed),
        ..options
    }
}

pub fn collection(args: &PuzzleArgs) -> Result<Option<Vec<Problem>>> {
    let Some((path, saved_game)) = args.from.as_deref().map(files::resolve) else {
        return Ok(None);
    };
    let Options { rule, size, win, .. } = args.board.0.with_preset();
    let charset = args.charset;
    let options = ReadOptions { saved_game, rule, size, win, charset, ..ReadOptions::default() };
    Ok(Some(passing_over(|faults| record::problems(&path, &options, faults))?))
}

pub fn print(args: &PuzzleArgs) -> Result<()> {
    let due = args.mistakes.then(|| {
        let mut store = paths::store()?;
        store.saving = if args.view.no_save { Saving::Nothing } else { Saving::All };
        anyhow::Ok(passing_over(|faults| store.library().due(&Budget::unlimited(), faults)))
    });
    let Some(problems) = collection(args)?.or(due.transpose()?) else { return print_new(args) };
    for (number, problem) in (1..=args.count.map_or(1, u64::from)).zip(problems) {
        match problem.prove(&Budget::new(Puzzle::PROOF_TIME)) {
            Some(puzzle) => writeln!(io::stdout(), "{}", json!(puzzle))?,
            None => warn(&format!("problem {number}: no solution can be proved in time")),
        }
    }
    Ok(())
}

fn print_new(args: &PuzzleArgs) -> Result<()> {
    let options = options(args);
    let rules = start::apply(&options, Setup::default())?.rules();
    let (moves, count) =
        (args.moves_to_win.unwrap_or(Puzzle::USUAL_MOVES), args.count.map_or(1, u64::from));
    let bar = progress_bar("making {bar:30} {pos} of {len} puzzles", count)?;
    for n in 0..count {
        let seed = options.seed.unwrap_or_default().wrapping_add(n);
        let puzzle = Puzzle::new(rules, moves, seed, &Budget::unlimited())?;
        bar.suspend(|| writeln!(io::stdout(), "{}", json!(puzzle)))?;
        bar.inc(1);
    }
    Ok(())
}
