//! What is kept of a finished round.

use serde::{Deserialize, Serialize};

use super::{ByMark, Mark, Outcome, Player, Rules, Termination};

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
        if self.help.iter().any(|help| matches!(help, Help::Position | Help::Substitution)) {
            return None;
        }
        let is_person =
            |&mark: &Mark| self.players[mark] == Player::Human && self.players[!mark].is_computer();
        Mark::ALL.into_iter().find(is_person)
    }
}
