//! The options of a game. What they mean is up to [`Options`], which `new_game` shares.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;

use super::values::{self, one_of};
use crate::controller::{Options, Preset};
use crate::engine::Budget;
use crate::model::{Mark, NextRound, Notation, Player, Rule, Win};

const NEXT_ROUNDS: &[NextRound] = &[NextRound::Loser, NextRound::Alternate, NextRound::Same];

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Game")]
pub struct GameArgs {
    #[command(flatten)]
    pub start: StartArgs,
    /// Who plays O: human, computer, computer:1 to computer:10, computer:novice|casual|strong|best, engine:PATH or remote [default: human]
    #[arg(long, value_name = "WHO")]
    pub o: Option<Player>,
    /// Who plays X [default: human]
    #[arg(long, value_name = "WHO")]
    pub x: Option<Player>,
    /// Who opens later rounds; with loser, a draw goes back to --first [default: loser]
    #[arg(long, value_name = "WHO", ignore_case = true, value_parser = one_of(NEXT_ROUNDS))]
    pub next_round: Option<NextRound>,
    /// Stop after N rounds [default: endless, or 1 when no person plays]
    #[arg(long, value_name = "N", value_parser = values::rounds)]
    pub rounds: Option<NonZeroU64>,
    /// Stop as soon as one side cannot be caught, after N rounds at most
    #[arg(long, value_name = "N", value_parser = values::count, conflicts_with = "rounds")]
    pub best_of: Option<NonZeroU64>,
    /// What O and X are shown as: words, emoji, any script [default: O,X]
    #[arg(long, value_name = "A,B", value_parser = values::tokens)]
    pub tokens: Option<(String, String)>,
    /// Player 1 picks one of the tokens
    #[arg(long)]
    pub choose_token: bool,
    /// Your name, for the greeting and the score
    #[arg(long)]
    pub name: Option<String>,
    /// The names of O and X
    #[arg(long, value_name = "A,B", value_parser = values::names)]
    pub names: Option<(String, String)>,
    /// The computer's time for a move, in milliseconds [default: 1000]
    #[arg(long, value_name = "MS")]
    pub think: Option<u64>,
    /// The computer's threads [default: 1]
    #[arg(long, value_name = "N", value_parser = values::up_to(Budget::MOST_THREADS))]
    pub threads: Option<usize>,
    /// Fix the computer's random choices
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// An argument for an engine: seat; can be repeated
    #[arg(long, value_name = "ARG", allow_hyphen_values = true)]
    pub engine_arg: Vec<OsString>,
}

#[derive(Args, Clone, Copy, Default, PartialEq)]
pub struct BoardArgs {
    /// A bundle of options; an option given beside it wins
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Preset::ALL))]
    pub preset: Option<Preset>,
    /// The board's size, from 3 to 26 [default: 3]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::size)]
    pub size: Option<usize>,
    /// The marks in a row that win, or the whole line [default: 3 on 3x3, 4 on 4x4 and 5x5, else 5]
    #[arg(long, value_name = "K|line", allow_negative_numbers = true, value_parser = values::win)]
    pub win: Option<Win>,
    /// With standard a longer line wins nothing; renju forbids the opener some moves [default: freestyle]
    #[arg(long, ignore_case = true, value_parser = one_of(&Rule::ALL))]
    pub rule: Option<Rule>,
}

// The position that a game or a search starts from. As a doc comment, clap would take this for
// the description of a tool.
#[derive(Args, Clone, Default, PartialEq)]
pub struct StartArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Who opens round 1 [default: o]
    #[arg(long, value_name = "MARK", ignore_case = true, value_parser = one_of(&Mark::ALL))]
    pub first: Option<Mark>,
    /// Start after these moves, such as "h8 i9 j7"
    #[arg(long, value_name = "LIST", num_args = 1..)]
    pub moves: Vec<String>,
    /// Start with the rules and last position of a file that replay reads
    #[arg(long, value_name = "FILE")]
    pub from: Option<PathBuf>,
    /// Take that file's Nth game [default: its last]
    #[arg(long, value_name = "N", requires = "from")]
    pub game: Option<u64>,
    /// That file's charset, if it declares none [default: UTF-8]
    #[arg(long, value_name = "NAME", requires = "from", value_parser = values::charset)]
    pub charset: Option<&'static encoding_rs::Encoding>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Saving and sharing")]
pub struct KeepingArgs {
    /// Write the game to this new file
    #[arg(long, value_name = "PATH")]
    pub record: Option<PathBuf>,
    /// Go on with the latest game, or with this record or id from history
    #[arg(long, value_name = "PATH", conflicts_with_all = ["preset", "size", "win", "rule", "first", "moves", "from", "choose_token"])]
    pub resume: Option<Option<PathBuf>>,
    /// Do not save this game
    #[arg(long)]
    pub no_save: bool,
    /// Serve the game on a Unix socket, for watch and join
    #[arg(long, value_name = "PATH")]
    pub share: Option<Option<PathBuf>>,
}

impl BoardArgs {
    pub fn options(self, notation: Option<Notation>) -> Options {
        let BoardArgs { preset, size, win, rule } = self;
        Options { preset, size, win, rule, notation, ..Options::default() }
    }
}

impl GameArgs {
    pub fn options(&self, notation: Option<Notation>) -> Options {
        Options {
            o: self.o.clone(),
            x: self.x.clone(),
            first: self.start.first,
            next_round: self.next_round,
            rounds: self.rounds,
            best_of: self.best_of,
            tokens: self.tokens.clone(),
            choose_token: self.choose_token,
            name: self.name.clone(),
            names: self.names.clone(),
            think: self.think,
            threads: self.threads,
            seed: self.seed,
            ..self.start.board.options(notation)
        }
    }
}
