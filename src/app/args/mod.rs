//! The command line, as clap reads it.

#[cfg(feature = "web")]
mod browser;
mod game;
mod tools;

use std::path::PathBuf;

use clap::{Args, Parser, ValueEnum};

use crate::model::Notation;
use crate::options::values;
pub use game::{BoardArgs, GameArgs, SaveArgs, SourceArgs};
pub use tools::{AnalyzeArgs, ExploreArgs, FileArgs, PositionArgs, PuzzleArgs, StudyArgs, Tool};

const EXAMPLES: &str = "\
Examples:
  tictactoe                                  open the menu
  tictactoe --x computer                     play the computer
  tictactoe --preset gomoku --x computer:4   gomoku, at level 4 of 10
  tictactoe --preset levels                  Easy and Hard, with a score
  tictactoe --resume                         go on with the latest game
  tictactoe game.sgf                         step through a file
  tictactoe review                           judge each move of it
  tictactoe --share --x remote               host a game for `tictactoe join`
  tictactoe --log-file game.log              trace every event
  tictactoe study openings.lib               work on variations, with the engine
  tictactoe progress                         your ratings, and the puzzles that are due
  tictactoe solve --size 4 --win 3 2:2       prove who wins from here";

const NOTATIONS: &[Notation] =
    &[Notation::Any, Notation::RowColumn, Notation::Number, Notation::Gomoku];

/// k-in-a-row for the terminal, from tic-tac-toe to gomoku
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, args_override_self = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub tool: Option<Tool>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub saving: SaveArgs,
    #[command(flatten)]
    pub view: ViewArgs,
    #[command(flatten)]
    pub global: GlobalArgs,
}

#[derive(Args, Clone)]
#[command(next_help_heading = "View")]
pub struct ViewArgs {
    /// The view [default: terminal at a terminal, else plain]
    #[arg(long, ignore_case = true)]
    pub view: Option<ViewKind>,
    /// Draw the terminal view in ASCII
    #[arg(long)]
    pub ascii: bool,
    /// The plain view says each move, and prints the grid only when asked
    #[arg(long)]
    pub no_grid: bool,
    /// Save no game, study or attempt at a puzzle
    #[arg(long, help_heading = "Saving and sharing")]
    pub no_save: bool,
    #[arg(skip)]
    pub quick_keys: bool,
    #[cfg(feature = "web")]
    #[command(flatten)]
    pub browser: browser::BrowserArgs,
}

impl ViewArgs {
    /// True if a guest can come by a link.
    pub fn invites(&self) -> bool {
        #[cfg(feature = "web")]
        return self.browser.invite;
        #[cfg(not(feature = "web"))]
        false
    }
}

/// What the game and every tool take.
#[derive(Args)]
pub struct GlobalArgs {
    /// How cells are labelled, typed and named; with gomoku, h8 counts rows from the bottom [default: any]
    #[arg(long, global = true, help_heading = "View", ignore_case = true, value_parser = values::one_of(NOTATIONS))]
    pub notation: Option<Notation>,
    /// Append the log to this file, at info unless RUST_LOG says otherwise
    #[arg(long, global = true, help_heading = "Log", value_name = "PATH")]
    pub log_file: Option<PathBuf>,
    /// How the log's lines are written [default: text]
    #[arg(long, global = true, help_heading = "Log", value_name = "FORMAT", ignore_case = true)]
    pub log_format: Option<LogFormat>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ViewKind {
    Terminal,
    Plain,
    Json,
    #[cfg(feature = "web")]
    Web,
}

impl ViewKind {
    pub fn is_text(self) -> bool {
        matches!(self, ViewKind::Plain | ViewKind::Json)
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}
