//! The `tictactoe` command, with our views or with yours. It needs the feature `cli`.
//!
//! ```no_run
//! use tictactoe::{app, view::PlainView};
//!
//! fn main() -> std::process::ExitCode {
//!     app::run_with(PlainView::new())
//! }
//! ```

mod args;
mod brain;
mod files;
mod frontend;
mod logging;
mod messages;
mod paths;
mod play;
mod shutdown;
mod start;
mod study;
mod tools;
mod trace;
#[cfg(feature = "train")]
mod trainer;
mod visit;
#[cfg(feature = "web")]
mod web;

use std::env;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::CommandFactory;

use crate::controller::{Ending, View};
use args::{Cli, Tool, ViewKind};
#[doc(hidden)]
pub use brain::run_brain;
use frontend::Launcher;
use messages::{Usage, print_usage, tell};
#[cfg(feature = "train")]
#[doc(hidden)]
pub use trainer::run_trainer;

/// The whole `tictactoe` command. It takes over the process's signals, panic hook and logger, so
/// call it once, from `main`. After a signal that ends the game, it ends the process too.
pub fn run() -> ExitCode {
    main(env::args_os(), None)
}

/// Like [`run`], with `view` as the one that plays, whatever a preset or `--view` says.
///
/// Its games are saved unless `--no-save` is given, at a terminal or not. If it
/// [stays open](View::stays_open), a replay waits for its commands, and two programs play at
/// a pace that a person can follow.
pub fn run_with(view: impl Into<Box<dyn View>>) -> ExitCode {
    run_from(env::args_os(), view)
}

/// Like [`run_with`], for a program that has arguments of its own. The first is the program's name.
pub fn run_from(
    args: impl IntoIterator<Item = impl Into<OsString>>,
    view: impl Into<Box<dyn View>>,
) -> ExitCode {
    main(args.into_iter().map(Into::into), Some(view.into()))
}

fn main(args: impl Iterator<Item = OsString>, view: Option<Box<dyn View>>) -> ExitCode {
    let cli = match files::parse_command_line(args.collect()) {
        Ok(cli) => cli,
        Err(help_or_fault) => return ExitCode::from(print_usage(&help_or_fault)),
    };
    let ending = dispatch(cli, view).or_else(|error| match error.downcast_ref::<io::Error>() {
        Some(error) if error.kind() == ErrorKind::BrokenPipe => Ok(Ending::ClosedPipe),
        _ => Err(error),
    });
    if let Err(error) = &ending {
        tell(&format!("error: {error:#}"));
    }
    shutdown::finish();
    match &ending {
        Ok(ending) => trace::end(ending),
        Err(error) => trace::end_badly("error", &format!("{error:#}")),
    }
    messages::release();
    ExitCode::from(ending.map_or_else(|error| if error.is::<Usage>() { 2 } else { 1 }, |_| 0))
}

fn dispatch(cli: Cli, view: Option<Box<dyn View>>) -> Result<Ending> {
    shutdown::install()?;
    let notation = cli.global.notation;
    let launcher = Launcher { given: view, global: &cli.global, notation };
    let Some(tool) = cli.tool else { return play::run(&cli.game, &cli.saving, cli.view, launcher) };
    match tool {
        Tool::Replay { file, view } => visit::replay(&file, &view, launcher),
        Tool::Watch { path, view } => visit::watch(path.as_deref(), &view, launcher),
        Tool::Join { path, name, view } => {
            visit::join(path.as_deref(), name.as_deref(), &view, launcher)
        }
        Tool::Analyze(args)
            if !args.position.json && launcher.kind(&args.view) == Some(ViewKind::Terminal) =>
        {
            study::open(&args, None, usize::MAX, launcher)
        }
        Tool::Study(args) => study::study(args, launcher),
        Tool::Explore(args)
            if !args.json && launcher.kind(&args.view).is_some_and(|it| !it.is_text()) =>
        {
            study::explore(&args, launcher)
        }
        Tool::Explore(args) => launcher.print(&[], || tools::explore::print(&args, notation)),
        Tool::Progress { json } => launcher.print(&[], || tools::progress::print(json)),
        Tool::Puzzle(args) if !args.json => visit::puzzles(&args, launcher),
        Tool::Analyze(args) => launcher.print(&[], || tools::position::analyze(&args, notation)),
        Tool::Puzzle(args) => launcher.print(&[], || tools::puzzles::print(&args)),
        Tool::Solve(args) => launcher.print(&[], || tools::position::solve(&args, notation)),
        Tool::History { json } => launcher.print(&[], || tools::history::print(json)),
        Tool::Review { file, think, json } => {
            launcher.print(&[&file.file], || tools::review::print(&file, notation, think, json))
        }
        Tool::Export { file, output } => launcher
            .print(&[&file.file, &output], || files::export(&file, output.as_deref(), notation)),
        Tool::Completions { shell } => launcher.print(&[], || {
            // clap_complete panics if a write fails, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tictactoe", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }),
        Tool::Man => launcher
            .print(&[], || Ok(clap_mangen::Man::new(Cli::command()).render(&mut io::stdout())?)),
    }
}
