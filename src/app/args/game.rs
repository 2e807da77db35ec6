//! The options of a game. What they mean is up to [`Options`], which `new_game` shares.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgMatches, Args, Command, FromArgMatches};

use crate::options::{Options, values};

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub source: SourceArgs,
    /// An argument for an engine: seat; can be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    pub engine_arg: Vec<OsString>,
}

/// Those of the [`Options`] that lay out a board, and with `HAS_FIRST` who opens.
pub struct BoardArgs<const HAS_FIRST: bool>(pub Options);

// The position that a game or a search starts from. As a doc comment, clap would take this for
// the description of a tool.
#[derive(Args, Default, PartialEq)]
#[command(group = clap::ArgGroup::new("file").multiple(true))]
pub struct SourceArgs {
    /// Start after these moves, such as "h8 i9 j7"
    #[arg(long, value_name = "LIST", num_args = 1..)]
    pub moves: Vec<String>,
    /// Start with the rules and last position of a file that replay reads
    #[arg(long, value_name = "FILE", group = "file")]
    pub from: Option<PathBuf>,
    /// Take the Nth game of that file, or of the record to resume [default: its last]
    #[arg(long, value_name = "N", requires = "file")]
    pub game: Option<u64>,
    /// That file's charset, if it declares none [default: UTF-8]
    #[arg(long, value_name = "NAME", requires = "from", value_parser = values::charset)]
    pub charset: Option<&'static encoding_rs::Encoding>,
}

#[derive(Args)]
#[command(next_help_heading = "Saving and sharing")]
pub struct SaveArgs {
    /// Write the game to this new file
    #[arg(long, value_name = "PATH")]
    pub record: Option<PathBuf>,
    /// Go on with the latest game, or with this record or id from history
    #[arg(long, value_name = "PATH", group = "file", conflicts_with_all = ["preset", "size", "win", "rule", "opening", "clock", "first", "moves", "from", "choose_token"])]
    pub resume: Option<Option<PathBuf>>,
    /// Serve the game on a Unix socket, for watch and join
    #[arg(long, value_name = "PATH")]
    pub share: Option<Option<PathBuf>>,
}

impl<const HAS_FIRST: bool> Args for BoardArgs<HAS_FIRST> {
    fn augment_args(command: Command) -> Command {
        let ids = &["preset", "size", "win", "rule", "first"][..4 + usize::from(HAS_FIRST)];
        let all = Options::augment_args(Command::new(""));
        let own = all.get_arguments().filter(|arg| ids.contains(&arg.get_id().as_str()));
        command.args(own.map(|arg| arg.clone().display_order(0)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const HAS_FIRST: bool> FromArgMatches for BoardArgs<HAS_FIRST> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(BoardArgs(Options {
            preset: matches.get_one("preset").copied(),
            size: matches.get_one("size").copied(),
            win: matches.get_one("win").copied(),
            rule: matches.get_one("rule").copied(),
            first: HAS_FIRST.then(|| matches.get_one("first").copied()).flatten(),
            ..Options::default()
        }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}
