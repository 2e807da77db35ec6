//! Everything that is agreed before the first move.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::event::is_default;
use super::{ByMark, Mark, Opening, Player, Rules, RulesError, TimeControl, Win};
use crate::label;
use crate::text::ParseError;

/// The board, the players and the order of play.
///
/// The default is endless tic-tac-toe for two people, which O opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Setup {
    #[serde(flatten)]
    pub(crate) rules: Rules,
    pub(crate) win: Win,
    pub(crate) first: Mark,
    pub(crate) next_round: NextRound,
    pub(crate) rounds: Option<NonZeroU64>,
    pub(crate) players: ByMark<Player>,
    pub(crate) tokens: ByMark<String>,
    pub(crate) name: Option<String>,
    pub(crate) names: ByMark<Option<String>>,
    pub(crate) best_of: Option<NonZeroU64>,
    pub(crate) notation: Notation,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) opening: Opening,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) time_control: TimeControl,
    #[serde(skip)]
    pub(crate) questions: Vec<Question>,
}

/// Who opens the rounds after the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum NextRound {
    /// The loser; after a draw, whoever opened the first round.
    #[default]
    Loser,
    /// Each side in turn.
    Alternate,
    /// Whoever opened the first round.
    Same,
}

/// How cells are typed and shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Notation {
    /// `2:3`, `2,3`, `2 3`, `2-3`, `(2, 3)`, `c2` or `6`, which are one cell on 3×3.
    #[default]
    Any,
    /// Only `row:column`.
    #[serde(alias = "row-column")]
    RowColumn,
    /// Only the cell's number in reading order, from 1.
    Number,
    /// `h8` is column h and row 8 from the bottom. Two numbers, such as `8:8`, are still
    /// a row and a column from the top left.
    Gomoku,
}

/// A part of the [`Setup`] that is left to the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Question {
    /// The person's name. No answer leaves them nameless.
    Name,
    /// Which of the two tokens player 1 takes.
    Token,
    /// The size of the board.
    Size,
}

impl Setup {
    /// The default game under other rules.
    pub fn new(rules: Rules) -> Setup {
        Setup { rules, win: Win::Marks(rules.win_length()), ..Setup::default() }
    }

    /// Sets the board, and how its line length follows a later change of size.
    ///
    /// # Errors
    ///
    /// As [`Win::on`] and [`Rules::with_rule`].
    pub fn with_board(self, size: usize, win: Win) -> Result<Setup, RulesError> {
        Ok(Setup { rules: win.on(size)?.with_rule(self.rules.rule())?, win, ..self })
    }

    /// Sets the opening rule. It holds in each round whose rules it [fits](Opening::lacks).
    #[must_use]
    pub fn with_opening(self, opening: Opening) -> Setup {
        Setup { opening, ..self }
    }

    /// Sets the clock, or with `None` takes it away.
    #[must_use]
    pub fn with_time_control(self, control: Option<TimeControl>) -> Setup {
        Setup { time_control: control.unwrap_or_default(), ..self }
    }

    /// Says who plays `mark`.
    #[must_use]
    pub fn with_player(mut self, mark: Mark, player: Player) -> Setup {
        self.players[mark] = player;
        self
    }

    /// Says who opens the first round.
    #[must_use]
    pub fn with_first(self, first: Mark) -> Setup {
        Setup { first, ..self }
    }

    /// Ends the game after this many finished rounds, or never.
    #[must_use]
    pub fn with_rounds(self, rounds: Option<NonZeroU64>) -> Setup {
        Setup { rounds, ..self }
    }

    /// Says what O and X are shown as.
    ///
    /// # Errors
    ///
    /// If the two are equal, or one is blank, over 12 columns wide or has a control character.
    pub fn with_tokens(self, o: &str, x: &str) -> Result<Setup, ParseError> {
        let tokens = label::tokens(o, x).map(|(o, x)| ByMark { o, x })?;
        Ok(Setup { tokens, ..self })
    }

    /// The size, the line length and the rule.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How the line length follows a change of size.
    pub fn win(&self) -> Win {
        self.win
    }

    /// The opening rule.
    pub fn opening(&self) -> Opening {
        self.opening
    }

    /// The time for each side, if there is a clock.
    pub fn time_control(&self) -> Option<TimeControl> {
        Some(self.time_control).filter(|control| !is_default(control))
    }

    /// Who plays `mark`.
    pub fn player(&self, mark: Mark) -> &Player {
        &self.players[mark]
    }

    /// True if either side is a person.
    pub fn has_person(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.players[mark].is_person())
    }

    /// True if either side is the built-in engine.
    pub fn has_computer(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.players[mark].is_computer())
    }

    /// True if either side is a remote seat. Undo and hints are off then.
    pub fn has_remote(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.players[mark] == Player::Remote)
    }

    /// Who opens later rounds.
    pub fn next_round(&self) -> NextRound {
        self.next_round
    }

    /// The most rounds of a match that ends as soon as it is decided.
    pub fn best_of(&self) -> Option<NonZeroU64> {
        self.best_of
    }

    /// How cells are named and typed.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// What `mark` is shown as.
    pub fn token(&self, mark: Mark) -> &str {
        &self.tokens[mark]
    }

    /// The person's name.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The name that was given to `mark` itself.
    pub fn given_name(&self, mark: Mark) -> Option<&str> {
        self.names[mark].as_deref()
    }

    /// What to call whoever plays `mark`, where there is more to say than the token.
    /// Of two people, the name is O's.
    pub fn player_name(&self, mark: Mark) -> Option<&str> {
        self.given_name(mark).or(match &self.players[mark] {
            Player::Human if mark == Mark::X && self.players.o == Player::Human => None,
            Player::Human => self.name(),
            Player::Computer(_) | Player::Numbered(_) => Some("Computer"),
            Player::Engine(path) => path.rsplit('/').next(),
            Player::Remote => Some("Guest"),
        })
    }

    pub(crate) fn player_names(&self) -> ByMark<Option<String>> {
        ByMark::from_fn(|mark| self.player_name(mark).map(String::from))
    }

    pub(crate) fn without_question(mut self, answered: Question) -> Setup {
        self.questions.retain(|&question| question != answered);
        self
    }

    /// Holds names and tokens from outside to their limits.
    pub(crate) fn checked(mut self) -> Result<Setup, ParseError> {
        for name in [&mut self.name, &mut self.names.o, &mut self.names.x].into_iter().flatten() {
            *name = label::name(name)?;
        }
        let ByMark { o, x } = self.tokens.clone();
        self.with_tokens(&o, &x)
    }
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            rules: Rules::default(),
            win: Win::default(),
            first: Mark::O,
            next_round: NextRound::default(),
            rounds: None,
            players: ByMark::default(),
            tokens: ByMark { o: "O".into(), x: "X".into() },
            name: None,
            names: ByMark::default(),
            best_of: None,
            notation: Notation::default(),
            opening: Opening::None,
            time_control: TimeControl::default(),
            questions: Vec::new(),
        }
    }
}
