//! `tictactoe puzzle --json`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::progress;
use crate::app::args::PuzzleArgs;
use crate::app::{play, start};
use crate::engine::{Budget, Puzzle};
use crate::model::Setup;
use crate::options::Options;

pub fn options(args: &PuzzleArgs) -> Options {
    let options = args.board.0.or_gomoku();
    Options { moves_to_win: args.moves_to_win, seed: args.seed.or_else(play::new_seed), ..options }
}

pub fn print(args: &PuzzleArgs) -> Result<()> {
    let options = options(args);
    let rules = start::apply(&options, Setup::default())?.rules();
    let (moves, count) =
        (args.moves_to_win.unwrap_or(Puzzle::USUAL_MOVES), args.count.map_or(1, u64::from));
    let bar = progress("making {bar:30} {pos} of {len} puzzles", count)?;
    for n in 0..count {
        let seed = options.seed.unwrap_or_default().wrapping_add(n);
        let puzzle = Puzzle::new(rules, moves, seed, &Budget::new(Duration::MAX));
        let puzzle = puzzle.inspect_err(|_| bar.finish_and_clear())?;
        bar.suspend(|| writeln!(io::stdout(), "{}", json!(puzzle)))?;
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(())
}
