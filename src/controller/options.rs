//! The options of a game, as the command line and [`Command::NewGame`](super::Command) share them.

use std::fmt::Display;
use std::num::NonZeroU64;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Difficulty, Preset};
use crate::model::{
    Board, Cell, Game, Mark, Model, NextRound, Notation, Player, Question, Rule, Rules, RulesError,
    Setup, Win,
};

/// Changes to a game's setup, named as on the command line. What is left out stays as it is.
///
/// ```
/// use tictactoe::{Command, Options, Preset};
///
/// let mut options = Options::default();
/// (options.preset, options.x) = (Some(Preset::Renju), "computer:5".parse().ok());
/// let json = r#"{"command":"new_game","preset":"renju","x":"computer:5"}"#;
/// assert_eq!(Command::NewGame(options.into()), Command::from_json(json));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// Start from the defaults, and not from the game at hand.
    pub fresh: bool,
    /// A bundle of options, beside which any other wins. It starts from the default board,
    /// tokens, notation and order of play, and keeps the players.
    pub preset: Option<Preset>,
    /// The board's size.
    pub size: Option<usize>,
    /// The marks in a row that win.
    pub win: Option<Win>,
    /// Freestyle, standard or renju.
    pub rule: Option<Rule>,
    /// Who plays O.
    pub o: Option<Player>,
    /// Who plays X.
    pub x: Option<Player>,
    /// Who opens round 1.
    pub first: Option<Mark>,
    /// Who opens later rounds.
    #[serde(alias = "next-round")]
    pub next_round: Option<NextRound>,
    /// End after this many rounds.
    pub rounds: Option<NonZeroU64>,
    /// End as soon as one side cannot be caught, after this many rounds at most.
    #[serde(alias = "best-of")]
    pub best_of: Option<NonZeroU64>,
    /// What O and X are shown as.
    #[serde(deserialize_with = "pair")]
    pub tokens: Option<(String, String)>,
    /// Player 1 picks one of the tokens.
    #[serde(alias = "choose-token")]
    pub choose_token: bool,
    /// The person's name.
    pub name: Option<String>,
    /// The names of O and X.
    #[serde(deserialize_with = "pair")]
    pub names: Option<(String, String)>,
    /// How cells are typed and named.
    pub notation: Option<Notation>,
    /// The moves that round 1 starts after, as a list in that notation. They never stay.
    #[serde(deserialize_with = "list")]
    pub moves: Option<String>,
    /// Round 1 starts as the round at hand did, with its rules, opener and set-up stones.
    pub from_round: bool,
    /// The computer's time for a move, in milliseconds.
    pub think: Option<u64>,
    /// Fixes the computer's random choices, and the puzzles.
    pub seed: Option<u64>,
    /// The computer's threads.
    pub threads: Option<usize>,
    /// How many moves a [puzzle](super::Command::Puzzle) takes to win.
    #[serde(alias = "moves-to-win")]
    pub moves_to_win: Option<u32>,
}

/// An option that will not do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {fault}")]
pub struct OptionError {
    field: &'static str,
    fault: String,
}

impl OptionError {
    pub(super) fn new(field: &'static str, fault: impl Display) -> OptionError {
        OptionError { field, fault: fault.to_string() }
    }

    /// The name of the field of [`Options`].
    pub fn field(&self) -> &'static str {
        self.field
    }

    /// What is wrong with it.
    pub fn fault(&self) -> &str {
        &self.fault
    }
}

impl Options {
    /// `setup` with these options in it, and with the questions that they leave open.
    ///
    /// # Errors
    ///
    /// If an option is out of its range, or does not fit the others.
    pub fn apply(&self, setup: Setup) -> Result<Setup, OptionError> {
        let base = match (self.fresh, self.preset) {
            (true, _) => Setup::default(),
            (false, Some(_)) => setup.with_default_game(),
            (false, None) => setup,
        };
        let (options, was_attended) = (self.with_preset(), base.has_person());
        let setup = options.name_players(options.lay_board(base)?)?;
        let first = options.first.unwrap_or(setup.first());
        let next_round = options.next_round.unwrap_or(setup.next_round());
        // The other notations belong to the plain view, and are not saved with a game.
        let notation = options.notation.unwrap_or(setup.notation());
        let notation = if notation == Notation::Gomoku { notation } else { Notation::Any };
        let (rounds, best_of) = match (options.rounds, options.best_of) {
            (None, None) if !setup.has_person() && setup.rounds().is_none() => {
                (Some(NonZeroU64::MIN), None)
            }
            (None, None) if setup.has_person() && !was_attended => (None, None),
            (None, None) => (setup.rounds(), setup.best_of()),
            (rounds, best_of) => (rounds.or(best_of), best_of),
        };
        let questions = options.questions(&setup);
        let setup = setup.with_first(first).with_next_round(next_round).with_notation(notation);
        Ok(setup.with_rounds(rounds).with_best_of(best_of).with_questions(&questions))
    }

    /// The game that follows `game` under these options, before it has begun.
    ///
    /// # Errors
    ///
    /// As [`Options::apply`], or if one of the moves is illegal or ends the round.
    pub fn start(&self, game: &Game) -> Result<Model, OptionError> {
        let setup = self.apply(game.setup().clone())?;
        let empty = || Board::new(setup.rules()).with_turn(setup.first());
        let start = if self.from_round { game.start() } else { empty() };
        let notation = self.with_preset().notation.unwrap_or(setup.notation());
        let moves = self.moves.as_ref().map(|list| notation.parse_list(list, start.rules()));
        let moves = moves.transpose().map_err(|error| OptionError::new("moves", error))?;
        Model::starting_at(setup, &start, &moves.unwrap_or_default())
            .map_err(|error| OptionError::new("moves", error))
    }

    /// The player that is given for `mark`.
    pub fn player(&self, mark: Mark) -> Option<&Player> {
        if mark == Mark::O { self.o.as_ref() } else { self.x.as_ref() }
    }

    fn lay_board(&self, setup: Setup) -> Result<Setup, OptionError> {
        if (self.size, self.win, self.rule) == (None, None, None) {
            return Ok(setup);
        }
        let (win, mut size) = (self.win.unwrap_or(setup.win()), setup.rules().board_size());
        size = self.size.unwrap_or(size);
        if let Some(Win::Marks(marks)) = self.win.filter(|_| Rules::SIZES.contains(&size)) {
            // Where the size is still to be chosen, a long line is meant for that later board.
            match (self.preset, self.size) {
                (Some(Preset::Parametric), None) => size = size.max(marks),
                (Some(Preset::Levels), None) if marks <= Difficulty::Hard.board_size() => {}
                _ => _ = Rules::new(size, marks).map_err(|error| OptionError::new("win", error))?,
            }
        }
        let rule = self.rule.unwrap_or(setup.rules().rule());
        let setup = setup.with_rule(Rule::Freestyle).and_then(|setup| setup.with_board(size, win));
        setup.and_then(|setup| setup.with_rule(rule)).map_err(|error| match error {
            RulesError::Size { .. } => OptionError::new("size", error),
            RulesError::Win { .. } => OptionError::new("win", error),
            RulesError::Renju { .. } => OptionError::new("rule", error),
        })
    }

    fn name_players(&self, mut setup: Setup) -> Result<Setup, OptionError> {
        for (mark, player) in Mark::ALL.into_iter().filter_map(|m| Some((m, self.player(m)?))) {
            setup = setup.with_player(mark, player.clone());
        }
        if let Some((o, x)) = &self.tokens {
            setup = setup.with_tokens(o, x).map_err(|error| OptionError::new("tokens", error))?;
        }
        if let Some(name) = &self.name {
            setup = setup.with_name(name).map_err(|error| OptionError::new("name", error))?;
        }
        if let Some((o, x)) = &self.names {
            setup = setup.with_names(o, x).map_err(|error| OptionError::new("names", error))?;
        }
        Ok(setup)
    }

    fn questions(&self, setup: &Setup) -> Vec<Question> {
        let is_nameless = setup.name().is_none() && self.names.is_none();
        let open = [
            (Question::Name, self.preset == Some(Preset::Levels) && is_nameless),
            (Question::Size, self.preset == Some(Preset::Parametric) && self.size.is_none()),
            (Question::Token, self.choose_token),
        ];
        open.into_iter().filter_map(|(question, is_open)| is_open.then_some(question)).collect()
    }
}

/// Reads a value for each side.
fn pair<'de, D: Deserializer<'de>>(from: D) -> Result<Option<(String, String)>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "give two, as \"a,b\" or [\"a\",\"b\"]")]
    enum Pair {
        Text(String),
        List(String, String),
        Object { o: String, x: String },
    }
    let split = |text: String| match text.split(',').collect::<Vec<_>>()[..] {
        [o, x] => Ok((o.to_owned(), x.to_owned())),
        _ => Err(serde::de::Error::custom("give two, with a comma between them")),
    };
    let read = |pair| match pair {
        Pair::Text(text) => split(text),
        Pair::List(o, x) | Pair::Object { o, x } => Ok((o, x)),
    };
    Option::deserialize(from)?.map(read).transpose()
}

/// Reads a list of cells.
fn list<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "give a list such as \"h8 i9\" or [[8,8],[7,9]]")]
    enum List {
        Text(String),
        Words(Vec<String>),
        Pairs(Vec<[i64; 2]>),
    }
    let name = |&[row, column]: &[i64; 2]| Cell::from_row_column(row, column).to_string();
    Ok(Option::deserialize(from)?.map(|list| match list {
        List::Text(text) => text,
        List::Words(words) => words.join(" "),
        List::Pairs(pairs) => pairs.iter().map(name).collect::<Vec<_>>().join(" "),
    }))
}
