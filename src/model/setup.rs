//! Everything that is agreed before the first move.

use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

use super::event::is_default;
use super::{ByMark, Mark, Opening, Player, Rule, Rules, RulesError, Score, TimeControl, Win};
use crate::label::{self, LabelError};

/// The board, the players and the order of play.
///
/// The default is endless tic-tac-toe for two people, which O opens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Setup {
    #[serde(flatten)]
    pub(crate) rules: Rules,
    win: Win,
    first: Mark,
    next_round: NextRound,
    rounds: Option<NonZeroU64>,
    pub(crate) players: ByMark<Player>,
    tokens: ByMark<String>,
    pub(crate) name: Option<String>,
    pub(crate) names: ByMark<Option<String>>,
    best_of: Option<NonZeroU64>,
    notation: Notation,
    #[serde(skip_serializing_if = "is_default")]
    opening: Opening,
    #[serde(skip_serializing_if = "is_default")]
    time_control: TimeControl,
    #[serde(skip)]
    pub(super) questions: Vec<Question>,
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

    /// Sets the rule.
    ///
    /// # Errors
    ///
    /// As [`Rules::with_rule`].
    pub fn with_rule(self, rule: Rule) -> Result<Setup, RulesError> {
        Ok(Setup { rules: self.rules.with_rule(rule)?, ..self })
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

    /// Says who opens later rounds.
    #[must_use]
    pub fn with_next_round(self, next_round: NextRound) -> Setup {
        Setup { next_round, ..self }
    }

    /// Ends the game after this many finished rounds, or never.
    #[must_use]
    pub fn with_rounds(self, rounds: Option<NonZeroU64>) -> Setup {
        Setup { rounds, ..self }
    }

    /// Ends the game as soon as one side cannot be caught, after this many rounds at most.
    #[must_use]
    pub fn with_best_of(self, best_of: Option<NonZeroU64>) -> Setup {
        Setup { best_of, ..self }
    }

    /// Says how cells are named and typed, in messages and in every view that is not told otherwise.
    #[must_use]
    pub fn with_notation(self, notation: Notation) -> Setup {
        Setup { notation, ..self }
    }

    /// Leaves `questions` open, for any view to ask.
    #[must_use]
    pub fn with_questions(self, questions: &[Question]) -> Setup {
        Setup { questions: questions.to_vec(), ..self }
    }

    /// Says what O and X are shown as.
    ///
    /// # Errors
    ///
    /// If the two are equal, or one is blank, over 12 columns wide or has a control character.
    pub fn with_tokens(self, o: &str, x: &str) -> Result<Setup, LabelError> {
        let tokens = label::tokens(o, x).map(|(o, x)| ByMark { o, x })?;
        Ok(Setup { tokens, ..self })
    }

    /// Names the person.
    ///
    /// # Errors
    ///
    /// If the name is blank, over 32 columns wide or has a control character.
    pub fn with_name(self, name: &str) -> Result<Setup, LabelError> {
        Ok(Setup { name: Some(label::name(name)?), ..self })
    }

    /// Names both sides.
    ///
    /// # Errors
    ///
    /// As [`Setup::with_name`].
    pub fn with_names(self, o: &str, x: &str) -> Result<Setup, LabelError> {
        self.with_player_name(Mark::O, o)?.with_player_name(Mark::X, x)
    }

    /// Names whoever plays `mark`.
    ///
    /// # Errors
    ///
    /// As [`Setup::with_name`].
    pub fn with_player_name(mut self, mark: Mark, name: &str) -> Result<Setup, LabelError> {
        self.names[mark] = Some(label::name(name)?);
        Ok(self)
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

    /// True if either side is a remote seat. Undo and hints are off then.
    pub fn has_remote(&self) -> bool {
        Mark::ALL.iter().any(|&mark| self.players[mark] == Player::Remote)
    }

    /// Who opens the first round.
    pub fn first(&self) -> Mark {
        self.first
    }

    /// Who opens later rounds.
    pub fn next_round(&self) -> NextRound {
        self.next_round
    }

    /// How many finished rounds end the game, if any number does.
    pub fn rounds(&self) -> Option<NonZeroU64> {
        self.rounds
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

    pub(crate) fn without_question(mut self, answered: Question) -> Setup {
        self.questions.retain(|&question| question != answered);
        self
    }

    /// The default game for these players, and as many rounds.
    pub(crate) fn with_default_game(self) -> Setup {
        let Setup { players, name, names, rounds, best_of, .. } = self;
        Setup { players, name, names, rounds, best_of, ..Setup::default() }
    }

    /// True if `score` ends the game.
    pub(super) fn is_played_out(&self, score: Score) -> bool {
        let left = |limit: NonZeroU64| limit.get().saturating_sub(score.rounds());
        let lead = score.wins(Mark::O).abs_diff(score.wins(Mark::X));
        self.rounds.map(left) == Some(0)
            || self.best_of.map(left).is_some_and(|left| left == 0 || lead > left)
    }

    /// Holds a setup that was read from outside to the limits of the `with_` methods.
    pub(crate) fn checked(self) -> Result<Setup, LabelError> {
        let Setup { tokens, name, names, .. } = self.clone();
        let mut setup = self.with_tokens(&tokens.o, &tokens.x)?;
        for (mark, name) in Mark::ALL.into_iter().filter_map(|m| Some((m, names[m].as_ref()?))) {
            setup = setup.with_player_name(mark, name)?;
        }
        name.map_or(Ok(setup.clone()), |name| setup.with_name(&name))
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
