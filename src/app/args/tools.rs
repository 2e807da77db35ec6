//! The subcommands.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::Resettable::Reset;
use clap::{Args, Subcommand};

use super::{BoardArgs, SourceArgs, ViewArgs};
use crate::engine::{Budget, Puzzle};
use crate::model::{Notation, Rule, Win};
use crate::options::Options;
use crate::options::values::{self, one_of, up_to};
use crate::protocol::Query;

// Building every tool's options would delay the first frame.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Tool {
    /// List the saved games and studies
    History {
        /// Print a JSON object for each game
        #[arg(long)]
        json: bool,
    },
    /// Show the latest game, or the games of a file
    Replay {
        #[command(flatten)]
        file: FileArgs,
        #[command(flatten)]
        view: ViewArgs,
    },
    /// Judge each move of the latest game, or of a file
    Review {
        #[command(flatten)]
        file: FileArgs,
        /// The time for each move, in milliseconds [default: a number of nodes, so that it repeats]
        #[arg(long, value_name = "MS")]
        think: Option<u64>,
        /// Print a JSON object for each move
        #[arg(long)]
        json: bool,
    },
    /// Print the latest game, or the games of a file, as SGF
    Export {
        #[command(flatten)]
        file: FileArgs,
        /// Write this new file, in place of printing
        #[arg(long, value_name = "PATH")]
        output: Option<PathBuf>,
    },
    /// Follow a shared game
    Watch {
        /// The host's socket, if it gave --share a path
        path: Option<PathBuf>,
        #[command(flatten)]
        view: ViewArgs,
    },
    /// Take the remote seat of a shared game
    Join {
        /// The host's socket, if it gave --share a path
        path: Option<PathBuf>,
        /// Your name, for the host and the score
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        view: ViewArgs,
    },
    /// Prove who wins a position, in 60 seconds at most unless told otherwise
    Solve(PositionArgs),
    /// Find the best few moves of a position, which is gomoku unless a size or file is given
    Analyze(AnalyzeArgs),
    /// Work on variations and notes, from a file, a saved study or game, or an empty board
    Study(StudyArgs),
    /// Say what was played in a position, and how it scored, in files and folders of games
    Explore(ExploreArgs),
    /// Show your ratings, your record against each level, and the puzzles that are due
    Progress {
        /// Print it as JSON
        #[arg(long)]
        json: bool,
    },
    /// Play puzzles, which are gomoku unless a size is given
    Puzzle(PuzzleArgs),
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args)]
pub struct FileArgs {
    /// A record, a log, an id from history, SGF, .lib, .psq, .rec, .pos, .sav, RenjuNet's XML or a list of moves [default: the latest game]
    pub file: Option<PathBuf>,
    /// Only the file's Nth game, or a record's round N
    #[arg(long, value_name = "N")]
    pub game: Option<u64>,
    /// Judge the moves by this rule, whatever the file says
    #[arg(long, ignore_case = true, value_parser = one_of(Rule::ALL))]
    pub rule: Option<Rule>,
    /// The board's size, for a file that gives none [default: 15]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::size)]
    pub size: Option<usize>,
    /// The marks in a row that win, for a file that does not say
    #[arg(long, value_name = "K|line", allow_negative_numbers = true, value_parser = values::win)]
    pub win: Option<Win>,
    /// The file's charset, if it declares none [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = values::charset)]
    pub charset: Option<&'static encoding_rs::Encoding>,
}

#[derive(Args)]
pub struct PositionArgs {
    #[command(flatten)]
    pub board: BoardArgs<true>,
    #[command(flatten)]
    pub source: SourceArgs,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub time: Option<Duration>,
    /// Stop after this many nodes; on one thread, the answer is then the same on every machine
    #[arg(long, value_name = "N", value_parser = values::count)]
    pub nodes: Option<NonZeroU64>,
    /// The threads to search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(Budget::MOST_THREADS))]
    pub threads: usize,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    /// The moves so far, such as 2:2 a1 9, or h8i9j7
    #[arg(value_name = "CELL")]
    pub cells: Vec<String>,
}

impl PositionArgs {
    pub fn options(&self, notation: Option<Notation>) -> Options {
        Options { notation, ..self.board.0.clone() }
    }
}

#[derive(Args)]
#[command(mut_arg("nodes", |nodes| nodes.conflicts_with("time")))]
pub struct AnalyzeArgs {
    /// How many moves to find
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = up_to(Query::MOST_LINES))]
    pub lines: usize,
    #[command(flatten)]
    pub position: PositionArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
#[command(
    mut_arg("cells", |it| it.value_name("FILE|ID|CELL").help("A file or an id from history, and then any moves, such as h8 i9")),
    mut_arg("game", |it| it.requires(Reset)),
    mut_arg("charset", |it| it.requires(Reset))
)]
pub struct StudyArgs {
    #[command(flatten)]
    pub analyze: AnalyzeArgs,
    /// Keep the study in this new SGF file
    #[arg(long, value_name = "PATH")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct ExploreArgs {
    /// Files and folders of games [default: the saved games]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The position after these moves, such as "h8 h9 i9"
    #[arg(long, value_name = "LIST")]
    pub moves: Vec<String>,
    /// Look at the games on a board of this size
    #[arg(long, value_name = "N", default_value_t = 15, allow_negative_numbers = true, value_parser = values::size)]
    pub size: usize,
    /// The files' charset, where they declare none [default: UTF-8]
    #[arg(long, value_name = "NAME", value_parser = values::charset)]
    pub charset: Option<&'static encoding_rs::Encoding>,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
pub struct PuzzleArgs {
    /// Set the positions of this file, from where you left off
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mistakes", "moves_to_win"])]
    pub from: Option<PathBuf>,
    /// That file's charset, if it declares none [default: UTF-8]
    #[arg(long, value_name = "NAME", requires = "from", value_parser = values::charset)]
    pub charset: Option<&'static encoding_rs::Encoding>,
    /// Set the puzzles that are due from your own games
    #[arg(long, conflicts_with = "moves_to_win")]
    pub mistakes: bool,
    #[command(flatten)]
    pub board: BoardArgs<false>,
    /// How many of your moves the win takes [default: as fits your rating, or 3 with --seed or --json]
    #[arg(long, value_name = "N", value_parser = up_to(Puzzle::MOST_MOVES))]
    pub moves_to_win: Option<u32>,
    /// Fix which puzzles come
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Print the puzzles, one a line, in place of playing them
    #[arg(long)]
    pub json: bool,
    /// How many to print [default: 1]
    #[arg(long, value_name = "N", requires = "json", value_parser = values::count)]
    pub count: Option<NonZeroU64>,
    #[command(flatten)]
    pub view: ViewArgs,
}
