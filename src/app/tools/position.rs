//! `tictactoe solve`, and `tictactoe analyze` where it prints its answer.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;

use super::progress_bar;
use crate::app::args::{AnalyzeArgs, PositionArgs};
use crate::app::start::Start;
use crate::engine::{self, Budget, Solution};
use crate::model::{Notation, Value};
use crate::options::Options;
use crate::words::{self, Names};

const SOLVE_TIME: Duration = Duration::from_secs(60);
const ANALYZE_TIME: Duration = Duration::from_secs(3);
/// If shortening a proof takes longer than this, the time of the first one is given too.
const NOTICEABLE_SECONDS: f64 = 0.05;
const SPINNER: &str = "{spinner} {human_pos} nodes in {elapsed}  {wide_msg}";

pub fn solve(args: &PositionArgs, notation: Option<Notation>) -> Result<()> {
    let start = Start::new(&args.options(notation), &args.source, &args.cells)?;
    let (board, names) = (start.game.board(), start.names());
    let (began, bar) = (Instant::now(), progress_bar(SPINNER, 0)?);
    let mut proof_seconds = None;
    let solution = engine::solve_in_steps(
        board,
        &budget(args, SOLVE_TIME),
        |nodes| bar.set_position(nodes),
        |found| {
            proof_seconds.get_or_insert(seconds_since(began));
            bar.set_message(winning_line(found, names).unwrap_or_default());
        },
    );
    let (value, nodes, seconds) = (solution.value, solution.nodes, seconds_since(began));
    bar.finish_and_clear();

    let mut out = io::stdout().lock();
    if args.json {
        let answer = json!({
            "value": value,
            "best": solution.best.map(|cell| json!({"row": cell.row(), "column": cell.column()})),
            "nodes": nodes,
            "seconds": seconds,
            "line": solution.line,
            "wins_in": solution.wins_in,
            "shortest": solution.is_shortest,
            "proof_seconds": proof_seconds,
        });
        return Ok(writeln!(out, "{answer}")?);
    }
    let verdict = match (value, solution.best.map(|best| names.cells(&[best]))) {
        (Value::Unknown, Some(best)) => {
            format!("unknown; nothing was proved in time, but {best} looks best")
        }
        (_, Some(best)) => format!("{value}, proved; the best move is {best}"),
        (_, None) => format!("{value}; the round is over"),
    };
    writeln!(out, "{}, {} to move: {verdict}", board.rules(), board.to_move())?;
    if let Some(line) = winning_line(&solution, names) {
        writeln!(out, "{line}")?;
    }
    write!(out, "{nodes} nodes in {seconds:.3} s")?;
    if let Some(first) = proof_seconds.filter(|&first| seconds - first > NOTICEABLE_SECONDS) {
        write!(out, ", the first proof after {first:.3} s")?;
    }
    Ok(writeln!(out)?)
}

fn winning_line(solution: &Solution, names: Names<'_>) -> Option<String> {
    let board = names.game.board();
    let winner = if solution.value == Value::Win { board.to_move() } else { !board.to_move() };
    let bound = if solution.is_shortest { "" } else { "at most " };
    Some(format!("{winner} wins in {bound}{}: {}", solution.wins_in?, names.cells(&solution.line)))
}

/// The position of `analyze`, which is gomoku unless something says otherwise.
pub fn to_analyze(args: &PositionArgs, notation: Option<Notation>) -> Result<Start> {
    let options = args.options(notation);
    let options = if args.source.from.is_none() { options.or_gomoku() } else { options };
    // A preset gives the board here, and neither players nor questions.
    let Options { size, win, rule, notation, first, .. } = options.with_preset();
    let options = Options { size, win, rule, notation, first, ..Options::default() };
    Start::new(&options, &args.source, &args.cells)
}

pub fn analyze(args: &AnalyzeArgs, notation: Option<Notation>) -> Result<()> {
    let start = to_analyze(&args.position, notation)?;
    let (game, budget) = (start.open_game()?, budget(&args.position, ANALYZE_TIME));
    let board = game.board();
    let (began, bar) = (Instant::now(), progress_bar(SPINNER, 0)?);
    let analysis =
        engine::analyze(board, args.lines, &budget, |so_far| bar.set_position(so_far.nodes));
    let (nodes, seconds) = (analysis.nodes, seconds_since(began));
    bar.finish_and_clear();

    let mut out = io::stdout().lock();
    if args.position.json {
        let answer = json!({"lines": analysis.lines, "nodes": nodes, "seconds": seconds});
        return Ok(writeln!(out, "{answer}")?);
    }
    writeln!(out, "{}, {} to move", board.rules(), board.to_move())?;
    for (rank, candidate) in (1..).zip(&analysis.lines) {
        let line = start.names().cells(&candidate.line);
        writeln!(out, "{rank:>2}. {:<11} {line}", words::worth(candidate))?;
    }
    Ok(writeln!(out, "{nodes} nodes in {seconds:.3} s")?)
}

/// A limit of nodes stands alone, so that no clock can change the answer.
fn budget(args: &PositionArgs, usual: Duration) -> Budget {
    let usual = if args.nodes.is_some() { Duration::MAX } else { usual };
    let budget = Budget::new(args.time.unwrap_or(usual)).with_threads(args.threads);
    args.nodes.into_iter().fold(budget, |budget, nodes| budget.with_nodes(nodes.get()))
}

fn seconds_since(start: Instant) -> f64 {
    start.elapsed().as_micros() as f64 / 1e6
}
