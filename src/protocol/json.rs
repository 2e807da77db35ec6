//! An update as a line of JSON: the one format of the JSON view, the record and the socket.

use std::fmt;

use serde::{Serialize, Serializer};

use super::snapshot::Snapshot;
use super::{PuzzleState, Reference, Reply, Update};
use crate::engine::HintReason;
use crate::model::{Ask, ByMark, Cell, Event, Game, Mark, Opening, Player, Rule};
use crate::words::Style;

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
    /// The player who must act, or `null` if the round is decided.
    to_move: Option<Mark>,
    /// `human`, `computer` or `remote`.
    waiting_for: Option<&'static str>,
    /// Under renju, the cells that the side to move may not play.
    #[serde(skip_serializing_if = "Option::is_none")]
    forbidden: Option<Vec<Cell>>,
    /// With a clock, the milliseconds that each side has left at this event.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<ByMark<u64>>,
    /// The side whose clock is running, if one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    running: Option<Mark>,
    /// Under an opening rule, the mark that holds Black now.
    #[serde(skip_serializing_if = "Option::is_none")]
    black: Option<Mark>,
    #[serde(flatten)]
    ask: Option<Ask>,
    /// With `offer` and `pick`, the cells offered so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    offered: Option<Vec<Cell>>,
    /// Until the opening is over, who acts and what is asked, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    prompt: Option<String>,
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
    /// On a decision or a proposal, the same in words; on a snapshot, the open proposal.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    /// On an answer, the `ref` of its command.
    #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
    reference: Option<&'a Reference>,
}

impl Serialize for Update {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (event, game) = (self.event(), self.game());
        let is_snapshot = *event == Event::Snapshot;
        let names = Style::PLAIN.names(game);
        let line = JsonLine {
            seq: self.seq(),
            event: self.reply().is_none().then_some(event),
            reply: self.reply(),
            snapshot: is_snapshot.then(|| Snapshot::of(game)),
            turn: event.changes_turn().then(|| Turn::after(event, game)),
            puzzle: self.puzzle().filter(|_| *event == Event::Puzzle),
            extras: Extras {
                winner: matches!(event, Event::GameEnded { .. }).then(|| game.score().leader()),
                grounds: self.grounds(),
                puzzle: self.puzzle().filter(|_| is_snapshot),
                message: if is_snapshot { names.proposal() } else { names.decision_news(event) },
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
    fn after(event: &Event, game: &Game) -> Turn {
        let (to_move, is_snapshot) = (game.to_move(), *event == Event::Snapshot);
        let has_opening = game.setup().opening() != Opening::None;
        let ask = to_move.map_or(Ask::MOVE, |_| game.turn().ask);
        let says_black = is_snapshot
            || matches!(event, Event::RoundStarted { start, .. } if start.black.is_some());
        // A snapshot can be taken at any time in a turn.
        let left = || if is_snapshot { game.left_now() } else { game.clock.left };
        let fouls = || to_move.map(|_| game.line().forbidden()).unwrap_or_default();
        Turn {
            to_move,
            waiting_for: game.waiting_for().map(|player| match player {
                Player::Human => "human",
                Player::Remote => "remote",
                Player::Computer(_) | Player::Numbered(_) | Player::Engine(_) => "computer",
            }),
            forbidden: (game.rules().rule() == Rule::Renju).then(fouls),
            clock: game.time_control().map(|_| left()),
            running: game.running(),
            black: (has_opening && !says_black).then(|| game.board().black()),
            ask: has_opening.then_some(ask),
            offered: matches!(ask, Ask::Offer { .. } | Ask::Pick).then(|| game.offered()),
            prompt: Style::PLAIN.names(game).prompt(),
        }
    }
}
