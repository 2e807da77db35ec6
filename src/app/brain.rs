//! The computer player as a Gomocup engine, for tournament managers and gomoku boards.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::Parser;

/// Plays gomoku and renju over the Gomocup protocol, on standard input and output.
///
/// Give this program's path to a manager such as c-gomoku-cli or Yixin-Board. To try it by hand,
/// type START 15, then BEGIN or TURN 7,7, and END to leave. To play a game, run tictactoe.
#[derive(Parser)]
#[command(name = "pbrain-tictactoe", version)]
struct Arguments {}

/// The whole `pbrain-tictactoe` command.
pub fn run_brain() -> ExitCode {
    super::messages::parse::<Arguments>();
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).init();
    match crate::gomocup::serve_live(io::stdin().lock(), io::stdout()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            writeln!(io::stderr(), "pbrain-tictactoe: cannot talk to the manager: {error}").ok();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
