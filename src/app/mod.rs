//! The two commands: options, signals, the logger and the wiring. It needs the feature `cli`.

mod analysis;
mod args;
mod brain;
mod front;
mod history;
mod logging;
mod options;
mod paths;
mod play;
mod shutdown;
#[cfg(feature = "train")]
mod trainer;

use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::{CommandFactory, Parser};

use crate::controller::Controller;
use crate::record::{self, Rounds};
use crate::share;

use args::{Cli, ClientArgs, FileArgs, Tool};
pub use brain::run_brain;
use front::Front;
#[cfg(feature = "train")]
pub use trainer::run_trainer;

/// Options that clap accepts one by one, but that do not go together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// The whole `tictactoe` command.
pub fn run() -> ExitCode {
    let status = match dispatch(Cli::parse()) {
        Err(error) if !is_closed_pipe(&error) => {
            tell(&format!("error: {error:#}"));
            if error.is::<Usage>() { 2 } else { 1 }
        }
        _ => 0,
    };
    logging::finish();
    shutdown::finish();
    ExitCode::from(status)
}

fn dispatch(cli: Cli) -> Result<()> {
    shutdown::install()?;
    match cli.tool {
        None => play::run(cli.game, &cli.keeping, cli.view),
        Some(Tool::Replay { file, view }) => {
            let front = Front::open(&view)?;
            let open = if front.is_full_screen() { record::browse } else { record::replay };
            Ok(front.run(open(&file.file, file.game)?)?)
        }
        Some(Tool::Watch(args)) => follow(&args, share::watch, ""),
        Some(Tool::Join(args)) => follow(&args, share::join, " --x remote"),
        Some(Tool::Solve(args)) => {
            logging::start(None, false).and_then(|()| analysis::solve(&args))
        }
        Some(Tool::Review { file, think, json }) => {
            logging::start(None, false)?;
            analysis::review(&file, Duration::from_millis(think), json)
        }
        Some(Tool::History) => history::run(),
        Some(Tool::Export(file)) => export(&file),
        Some(Tool::Completions { shell }) => {
            // clap_complete panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tictactoe", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Tool::Man) => Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?),
    }
}

fn export(file: &FileArgs) -> Result<()> {
    for round in Rounds::open(&file.file, file.game)? {
        let round = round?;
        analysis::tell_remarks(&round);
        io::stdout().write_all(round.to_sgf().as_bytes())?;
    }
    Ok(())
}

fn follow(
    args: &ClientArgs,
    connect: fn(&Path) -> io::Result<Controller>,
    seat: &str,
) -> Result<()> {
    let front = Front::open(&args.view)?;
    let controller = connect(&paths::socket(args.path.as_deref(), false)?);
    Ok(front.run(controller.map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!("{error}; start one with: tictactoe --share{seat}"),
        ErrorKind::ResourceBusy => anyhow!("{error}; you can still follow with: tictactoe watch"),
        ErrorKind::Unsupported => anyhow!("{error}; the host gives one with --x remote"),
        _ => error.into(),
    })?)?)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

/// An error that ends with status 2.
fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic once that is closed.
fn tell(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}
