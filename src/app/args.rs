//! The command line, as clap reads it.

use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::model::{Mark, NextRound, Notation, Player, Rules, Win};

const EXAMPLES: &str = "\
Examples:
  tictactoe                              open the menu
  tictactoe --x computer                 play the computer
  tictactoe --size 15 --x computer       gomoku
  tictactoe --preset levels              Easy and Hard, with a score
  tictactoe --resume                     go on with the latest game
  tictactoe --share --x remote           host a game for `tictactoe join`
  tictactoe --log-file game.log          trace every event
  tictactoe solve --size 4 --win 3 2:2   prove who wins from here";

/// k-in-a-row for the terminal, from tic-tac-toe to gomoku
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, args_override_self = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub tool: Option<Tool>,
    #[command(flatten)]
    pub game: GameArgs,
    #[command(flatten)]
    pub keeping: KeepingArgs,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Subcommand)]
pub enum Tool {
    /// List the saved games and their totals
    History,
    /// Show a record, a Piskvork .psq or an SGF file
    Replay {
        #[command(flatten)]
        file: FileArgs,
        #[command(flatten)]
        view: ViewArgs,
    },
    /// Judge each move of a file
    Review {
        #[command(flatten)]
        file: FileArgs,
        /// The time for each move, in milliseconds
        #[arg(long, value_name = "MS", default_value_t = 200)]
        think: u64,
        /// Print a JSON object for each move
        #[arg(long)]
        json: bool,
    },
    /// Print a file's games as SGF
    Export(FileArgs),
    /// Follow a shared game
    Watch(ClientArgs),
    /// Take the remote seat of a shared game
    Join(ClientArgs),
    /// Prove who wins a position
    Solve(SolveArgs),
    /// Print the completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    /// A bundle of options; an option given beside it wins
    #[arg(long, value_name = "NAME", ignore_case = true)]
    pub preset: Option<Preset>,
    #[command(flatten)]
    pub board: BoardArgs,
    /// Who plays O: human, computer, computer:novice|casual|strong|best, engine:PATH or remote [default: human]
    #[arg(long, value_name = "WHO")]
    pub o: Option<Player>,
    /// Who plays X [default: human]
    #[arg(long, value_name = "WHO")]
    pub x: Option<Player>,
    /// Who opens round 1 [default: o]
    #[arg(long, value_name = "MARK", ignore_case = true, value_parser = one_of(&[("o", Mark::O), ("x", Mark::X)]))]
    pub first: Option<Mark>,
    /// Who opens later rounds; with loser, a draw goes back to --first [default: loser]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = one_of(NEXT_ROUNDS))]
    pub next_round: Option<NextRound>,
    /// Stop after N rounds [default: endless, or 1 when no person plays]
    #[arg(long, value_name = "N", value_parser = rounds)]
    pub rounds: Option<NonZeroU64>,
    /// What O and X are shown as: words, emoji, any script [default: O,X]
    #[arg(long, value_name = "A,B", value_parser = tokens)]
    pub tokens: Option<(String, String)>,
    /// Player 1 picks one of the tokens
    #[arg(long)]
    pub choose_token: bool,
    /// Your name, for the greeting and the score
    #[arg(long)]
    pub name: Option<String>,
    /// The computer's time for a move, in milliseconds [default: 1000]
    #[arg(long, value_name = "MS")]
    pub think: Option<u64>,
    /// Fix the computer's random choices
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct BoardArgs {
    /// The board's size, from 3 to 26 [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = size)]
    pub size: Option<usize>,
    /// The marks in a row that win, or the whole line [default: 3 on 3x3, 4 on 4x4 and 5x5, else 5]
    #[arg(long, value_name = "K|line", allow_negative_numbers = true, value_parser = win)]
    pub win: Option<Win>,
}

#[derive(Args)]
#[command(next_help_heading = "Saving and sharing")]
pub struct KeepingArgs {
    /// Write the game to a new file
    #[arg(long, value_name = "PATH")]
    pub record: Option<PathBuf>,
    /// Go on with the latest game, or with this record
    #[arg(long, value_name = "PATH", conflicts_with_all = ["preset", "size", "win", "first", "choose_token"])]
    pub resume: Option<Option<PathBuf>>,
    /// Do not save this game
    #[arg(long)]
    pub no_save: bool,
    /// Serve the game on a Unix socket, for watch and join
    #[arg(long, value_name = "PATH")]
    pub share: Option<Option<PathBuf>>,
}

#[derive(Args)]
#[command(next_help_heading = "View")]
pub struct ViewArgs {
    /// The view [default: terminal at a terminal, else plain]
    #[arg(long, ignore_case = true)]
    pub view: Option<ViewKind>,
    /// How the plain view labels and accepts cells [default: any]
    #[arg(long, ignore_case = true, value_parser = one_of(NOTATIONS))]
    pub notation: Option<Notation>,
    /// Draw the terminal view in ASCII
    #[arg(long)]
    pub ascii: bool,
    /// Append the log to this file, at info unless RUST_LOG says otherwise
    #[arg(long, value_name = "PATH")]
    pub log_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct FileArgs {
    /// A record, a Piskvork .psq or an SGF file
    pub file: PathBuf,
    /// Only the file's Nth game, or a record's round N
    #[arg(long, value_name = "N")]
    pub game: Option<u64>,
}

#[derive(Args)]
pub struct ClientArgs {
    /// The host's socket, if it gave --share a path
    pub path: Option<PathBuf>,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub time: Duration,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    /// The moves so far, such as 2:2 a1 9
    #[arg(value_name = "CELL")]
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ViewKind {
    Terminal,
    Plain,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Preset {
    Classic,
    RumVodka,
    Rounds,
    Parametric,
    Levels,
}

const NEXT_ROUNDS: &[(&str, NextRound)] =
    &[("loser", NextRound::Loser), ("alternate", NextRound::Alternate), ("same", NextRound::Same)];
const NOTATIONS: &[(&str, Notation)] =
    &[("any", Notation::Any), ("row-column", Notation::RowColumn), ("number", Notation::Number)];

/// A parser for a type of the library, which knows nothing of clap.
fn one_of<T: Copy + Send + Sync>(names: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names.iter().map(|&(name, _)| name)).try_map(|given| {
        let found = names.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.map(|&(_, value)| value).ok_or("it is not one of the values")
    })
}

fn size(given: &str) -> Result<usize, &'static str> {
    given
        .parse()
        .ok()
        .filter(|size| Rules::SIZES.contains(size))
        .ok_or("the size goes from 3 to 26")
}

fn win(given: &str) -> Result<Win, &'static str> {
    match given.parse() {
        Ok(marks) if (1..=*Rules::SIZES.end()).contains(&marks) => Ok(Win::Marks(marks)),
        _ if given.eq_ignore_ascii_case("line") => Ok(Win::Line),
        _ => Err("give a number from 1 to the board's size, or the word line"),
    }
}

fn rounds(given: &str) -> Result<NonZeroU64, &'static str> {
    given.parse().map_err(|_| "give a number from 1 up, or leave it out for no end")
}

fn tokens(given: &str) -> Result<(String, String), &'static str> {
    match given.split(',').collect::<Vec<_>>()[..] {
        [o, x] => Ok((o.to_owned(), x.to_owned())),
        _ => Err("give two tokens with a comma between them, such as rum,vodka"),
    }
}

fn seconds(given: &str) -> Result<Duration, &'static str> {
    let seconds = given.parse().ok().filter(|&seconds: &f64| seconds >= 0.0);
    let seconds = seconds.ok_or("give a number of seconds, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
