//! The declaration of each option. Its comment is also its line in `--help`.

use std::num::NonZeroU64;

use serde::{Deserialize, Deserializer, Serialize};

#[cfg(feature = "cli")]
use super::values;
use super::{MoveList, Preset};
use crate::model::{ByMark, Mark, NextRound, Notation, Opening, Player, Rule, TimeControl, Win};

/// Changes to a game's setup, named as on the command line. What is left out stays as it is.
///
/// ```
/// use tictactoe::{Command, Options, Preset, Request};
///
/// let mut options = Options::default();
/// (options.preset, options.x) = (Some(Preset::Renju), "computer:5".parse().ok());
/// let json = r#"{"command":"new_game","preset":"renju","x":"computer:5"}"#;
/// assert_eq!(Command::NewGame(options.into()), Request::from_json(json).command);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[cfg_attr(feature = "cli", derive(clap::Args), command(about = None, long_about = None))]
pub struct Options {
    /// A bundle of options; an option given beside it wins
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", ignore_case = true, value_parser = values::one_of(Preset::ALL)))]
    pub preset: Option<Preset>,
    /// The board's size, from 3 to 26 (default: 3)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", allow_negative_numbers = true, value_parser = values::size))]
    pub size: Option<usize>,
    /// The marks in a row that win, or the whole line (default: 3 on 3x3, 4 on 4x4 and 5x5, else 5)
    #[cfg_attr(feature = "cli", arg(long, value_name = "K|line", allow_negative_numbers = true, value_parser = values::win))]
    pub win: Option<Win>,
    /// With standard a longer line wins nothing; renju forbids the opener some moves (default: freestyle)
    #[cfg_attr(feature = "cli", arg(long, ignore_case = true, value_parser = values::one_of(Rule::ALL)))]
    pub rule: Option<Rule>,
    /// How the first stones are placed and the colours settled; the last two are for renju on 15x15 (default: none)
    #[cfg_attr(feature = "cli", arg(long, value_name = "RULE", ignore_case = true, value_parser = values::one_of(Opening::ALL)))]
    pub opening: Option<Opening>,
    /// The minutes for each side and the seconds that a move adds, such as 5+3 (default: none)
    #[cfg_attr(feature = "cli", arg(long, value_name = "MIN+SEC", allow_hyphen_values = true))]
    pub clock: Option<TimeControl>,
    /// Who plays O: human, computer, computer:1 to computer:10, computer:novice|casual|strong|best, engine:PATH or remote (default: human)
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHO"))]
    pub o: Option<Player>,
    /// Who plays X (default: human)
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHO"))]
    pub x: Option<Player>,
    /// Who opens round 1 (default: o)
    #[cfg_attr(feature = "cli", arg(long, value_name = "MARK", ignore_case = true, value_parser = values::one_of(&Mark::ALL)))]
    pub first: Option<Mark>,
    /// Who opens later rounds; with loser, a draw goes back to whoever opened round 1 (default: loser)
    #[serde(alias = "next-round")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHO", ignore_case = true, value_parser = values::one_of(values::NEXT_ROUNDS)))]
    pub next_round: Option<NextRound>,
    /// Stop after N rounds (default: endless, or 1 when no person plays)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = values::rounds))]
    pub rounds: Option<NonZeroU64>,
    /// Stop as soon as one side cannot be caught, after N rounds at most
    #[serde(alias = "best-of")]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = values::count, conflicts_with = "rounds"))]
    pub best_of: Option<NonZeroU64>,
    /// What O and X are shown as: words, emoji, any script (default: O,X)
    #[serde(deserialize_with = "Pair::read")]
    #[cfg_attr(test, schemars(with = "Option<Pair>"))]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_parser = split))]
    pub tokens: Option<(String, String)>,
    /// Player 1 picks one of the tokens
    #[serde(alias = "choose-token")]
    #[cfg_attr(feature = "cli", arg(long))]
    pub choose_token: bool,
    /// Your name, for the greeting and the score
    #[cfg_attr(feature = "cli", arg(long))]
    pub name: Option<String>,
    /// The names of O and X
    #[serde(deserialize_with = "Pair::read")]
    #[cfg_attr(test, schemars(with = "Option<Pair>"))]
    #[cfg_attr(feature = "cli", arg(long, value_name = "A,B", value_parser = split))]
    pub names: Option<(String, String)>,
    /// The computer's time for a move, in milliseconds (default: 1000, or a share of its clock)
    #[cfg_attr(feature = "cli", arg(long, value_name = "MS"))]
    pub think: Option<u64>,
    /// Fix the computer's random choices, and which puzzles come
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// The computer's threads (default: 1)
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = values::up_to(crate::engine::Budget::MOST_THREADS)))]
    pub threads: Option<usize>,
    /// How cells are typed and named
    #[cfg_attr(feature = "cli", arg(skip))]
    pub notation: Option<Notation>,
    /// The moves that round 1 starts after. They never stay.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub moves: Option<MoveList>,
    /// Round 1 starts as the round at hand did, with its rules, opener and set-up stones
    #[cfg_attr(feature = "cli", arg(skip))]
    pub from_round: bool,
    /// Start from the defaults, and not from the last game
    #[cfg_attr(feature = "cli", arg(skip))]
    pub fresh: bool,
    /// How many moves a puzzle takes to win
    #[serde(alias = "moves-to-win")]
    #[cfg_attr(feature = "cli", arg(skip))]
    pub moves_to_win: Option<u32>,
}

/// A text for O and one for X.
#[derive(Deserialize)]
#[serde(untagged, expecting = "give two, as \"a,b\" or [\"a\",\"b\"]")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
enum Pair {
    Text(String),
    List(String, String),
    Object(ByMark<String>),
}

impl Pair {
    fn read<'de, D: Deserializer<'de>>(from: D) -> Result<Option<(String, String)>, D::Error> {
        let read = |pair| match pair {
            Pair::Text(text) => split(&text).map_err(serde::de::Error::custom),
            Pair::List(o, x) | Pair::Object(ByMark { o, x }) => Ok((o, x)),
        };
        Option::deserialize(from)?.map(read).transpose()
    }
}

fn split(text: &str) -> Result<(String, String), &'static str> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [o, x] => Ok((o.to_owned(), x.to_owned())),
        _ => Err("give two with a comma between them, such as Ada,Bo"),
    }
}
