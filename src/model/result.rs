//! How a round ended or must end, what is kept of it, and the tally of rounds.

use serde::{Deserialize, Serialize};

use super::{ByMark, Mark, Player, Rules};

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an outcome must be O, X or draw")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Outcome {
    /// Nobody won.
    #[serde(rename = "draw")]
    Drawn,
    /// This mark won.
    #[serde(untagged)]
    Won(Mark),
}

/// What decided a round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Termination {
    /// The board: a line, or the lack of a move.
    #[default]
    Line,
    /// The loser gave up.
    Resignation,
    /// The loser's time ran out.
    Time,
    /// Both sides agreed to a draw.
    Agreement,
    /// In a file, Black played a forbidden move.
    Foul,
    /// Only the file says so.
    File,
}

/// The rounds won by each side, and drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Score {
    o: u64,
    x: u64,
    draws: u64,
}

impl Score {
    /// The rounds that `mark` won.
    pub fn wins(self, mark: Mark) -> u64 {
        if mark == Mark::O { self.o } else { self.x }
    }

    /// The rounds that nobody won.
    pub fn draws(self) -> u64 {
        self.draws
    }

    /// The rounds that were played to their end.
    pub fn rounds(self) -> u64 {
        self.o.saturating_add(self.x).saturating_add(self.draws)
    }

    /// The side that has won more rounds, if either has.
    pub fn leader(self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self.wins(mark) > self.wins(!mark))
    }

    pub(super) fn counting(mut self, outcome: Outcome, change: i64) -> Score {
        let count = match outcome {
            Outcome::Won(Mark::O) => &mut self.o,
            Outcome::Won(Mark::X) => &mut self.x,
            Outcome::Drawn => &mut self.draws,
        };
        *count = count.saturating_add_signed(change);
        self
    }
}

/// The result that one side can force. Anything but `Unknown` is proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Value {
    /// It wins, whatever the other side does.
    Win,
    /// Neither side can force a win.
    Draw,
    /// It loses, unless the other side errs.
    Loss,
    /// Not proved.
    Unknown,
}

impl Value {
    pub(crate) fn opposite(self) -> Value {
        match self {
            Value::Win => Value::Loss,
            Value::Loss => Value::Win,
            even => even,
        }
    }
}

crate::text::display_by_name!(Value);

/// Something that makes a round less than a fair test of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Help {
    /// A move was suggested.
    Hint,
    /// A move or a result was taken back.
    Undo,
    /// The threats were shown.
    Threats,
    /// The engine analysed or reviewed the round while it was open.
    Analysis,
    /// It started from given moves or stones.
    Position,
    /// A mark passed to another player or level in the middle of it.
    Substitution,
    /// Its record cannot show whether it had help.
    #[serde(other)]
    Unknown,
}

/// A round as it stood at its result. Nothing that happens later changes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct FinishedRound {
    /// What was played.
    #[serde(flatten)]
    pub rules: Rules,
    /// Who played each mark, with the computer's level.
    pub players: ByMark<Player>,
    /// What they were called.
    pub names: ByMark<Option<String>>,
    /// The mark that had the black stones.
    pub black: Mark,
    /// Who won.
    pub outcome: Outcome,
    /// What decided it.
    pub by: Termination,
    /// The help that it had.
    pub help: Vec<Help>,
    /// When it ended, in milliseconds since 1970, if its record says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<u64>,
}

impl FinishedRound {
    /// The person's mark, if one person played one level from an empty board to the end.
    pub fn person_against_computer(&self) -> Option<Mark> {
        let is_partial = |help: &Help| matches!(help, Help::Position | Help::Substitution);
        self.players.person_against_computer().filter(|_| !self.help.iter().any(is_partial))
    }
}
