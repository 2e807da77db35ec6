//! An update as a line of JSON: the one format of the JSON view, the record and the socket.

use std::fmt;

use serde::{Serialize, Serializer};

use super::snapshot::Snapshot;
use super::{PuzzleState, Reference, Reply, Update};
use crate::engine::HintReason;
use crate::model::{Cell, Event, Game, Mark, Player, Rule};

/// An event or a reply, and what a reader would otherwise have to work out from the game.
#[derive(Serialize)]
struct JsonLine<'a> {
    seq: u64,
    #[serde(flatten)]
    event: Option<&'a Event>,
    #[serde(flatten)]
    reply: Option<&'a Reply>,
    #[serde(flatten)]
    snapshot: Option<Snapshot>,
    #[serde(flatten)]
    turn: Option<Turn>,
    #[serde(flatten)]
    puzzle: Option<&'a PuzzleState>,
    #[serde(flatten)]
    extras: Extras<'a>,
}

/// What comes next in the round, so that a client never works out the turn.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Turn {
    /// The side to move, or `null` if the round is decided.
    to_move: Option<Mark>,
    /// `human`, `computer` or `remote`.
    waiting_for: Option<&'static str>,
    /// Under renju, the cells that the side to move may not play.
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Vec<Cell>>,
}

/// The fields that stand beside an event's own.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(super) struct Extras<'a> {
    /// On `game_ended`, the side that leads the score.
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Option<Mark>>,
    /// On `hint`, its reason as fields.
    #[serde(skip_serializing_if = "Option::is_none")]
    grounds: Option<HintReason>,
    /// On a snapshot of a puzzle, how that stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a PuzzleState>,
    /// On an answer, the `ref` of its command.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    reference: Option<&'a Reference>,
}

impl Serialize for Update {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use Event::{GameEnded, MarkPlaced, MoveUndone, RoundStarted};
        let (event, game) = (self.event(), self.game());
        let is_snapshot = *event == Event::Snapshot;
        let is_move = matches!(event, RoundStarted { .. } | MarkPlaced { .. } | MoveUndone { .. });
        let line = JsonLine {
            seq: self.seq(),
            event: self.reply().is_none().then_some(event),
            reply: self.reply(),
            snapshot: is_snapshot.then(|| Snapshot::of(game)),
            turn: (is_snapshot || is_move).then(|| Turn::of(game)),
            puzzle: self.puzzle().filter(|_| *event == Event::Puzzle),
            extras: Extras {
                winner: matches!(event, GameEnded { .. }).then(|| game.score().leader()),
                grounds: self.grounds(),
                puzzle: self.puzzle().filter(|_| is_snapshot),
                reference: self.reference(),
            },
        };
        line.serialize(serializer)
    }
}

impl Update {
    /// The JSON line, with its newline, so that it can go out in one write.
    pub fn to_json_line(&self) -> String {
        // Only a map with keys that are not strings could fail, and there is none.
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }
}

/// The JSON fields as `key=value`, such as `seq=2 event=mark_placed mark=O row=2 column=2`.
impl fmt::Display for Update {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = serde_json::to_value(self).map_err(|_| fmt::Error)?;
        for (n, (key, value)) in fields.as_object().into_iter().flatten().enumerate() {
            let space = if n == 0 { "" } else { " " };
            write!(f, "{space}{key}={}", crate::text::field(value))?;
        }
        Ok(())
    }
}

impl Turn {
    fn of(game: &Game) -> Turn {
        let to_move = game.to_move();
        let fouls = || to_move.into_iter().flat_map(|_| game.board().forbidden());
        Turn {
            to_move,
            waiting_for: game.waiting_for().map(|player| match player {
                Player::Human => "human",
                Player::Remote => "remote",
                Player::Computer(_) | Player::Numbered(_) | Player::Engine(_) => "computer",
            }),
            forbidden: (game.rules().rule() == Rule::Renju)
                .then(|| fouls().map(|(cell, _)| cell).collect()),
        }
    }
}
