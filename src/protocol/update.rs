//! What a view or a subscriber is shown.

use std::sync::Arc;

use super::{Actor, PuzzleState, Reference, Reply, Role};
use crate::bus::Delivery;
use crate::engine::HintReason;
use crate::model::{Event, Game, Reason};
use crate::words::Style;

/// An event, its number, and the game just after it.
///
/// It serializes as a line of the JSON view, and prints as a line of the log.
#[derive(Clone, Debug)]
pub struct Update {
    pub(crate) seq: u64,
    pub(crate) event: Event,
    pub(crate) game: Arc<Game>,
    pub(crate) missed: u64,
    pub(crate) role: Option<Role>,
    pub(crate) cause: Cause,
    pub(crate) puzzle: Option<Arc<PuzzleState>>,
    /// `None` for a fact.
    pub(crate) answer: Option<Arc<Answer>>,
}

/// Who is behind an event, and the log's id for their command or decision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cause {
    pub(crate) actor: Option<Actor>,
    pub(crate) id: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    pub(crate) reference: Option<Reference>,
    pub(crate) reply: Option<Reply>,
    pub(crate) grounds: Option<HintReason>,
}

impl Update {
    /// The event's number, which rises by one from each fact to the next.
    ///
    /// An [answer](Update::is_answer) repeats the number before it. So does a snapshot, unless
    /// it stands in for missed events or comes from a record, where it can have any number.
    pub fn seq(&self) -> u64 {
        self.seq
    }

    /// What happened.
    pub fn event(&self) -> &Event {
        &self.event
    }

    /// The game just after the event.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many events this snapshot stands in for. It is 0 unless the subscriber fell behind.
    pub fn missed(&self) -> u64 {
        self.missed
    }

    /// True for an answer, a refusal or a remark: no part of the game's history, and not for
    /// everyone.
    pub fn is_answer(&self) -> bool {
        self.answer.is_some()
    }

    /// The longer answer that [`Event::Reply`] stands for.
    pub fn reply(&self) -> Option<&Reply> {
        self.answer.as_ref()?.reply.as_ref()
    }

    /// The reference of the command that this answers, if that had one.
    pub fn reference(&self) -> Option<&Reference> {
        self.answer.as_ref()?.reference.as_ref()
    }

    /// The facts behind an [`Event::Hint`].
    pub fn grounds(&self) -> Option<HintReason> {
        self.answer.as_ref()?.grounds
    }

    /// How the puzzle stands, if this is one. Like all below, a subscription is not told.
    pub fn puzzle(&self) -> Option<&PuzzleState> {
        self.puzzle.as_deref()
    }

    /// What the view was to the game.
    pub fn role(&self) -> Option<Role> {
        self.role
    }

    /// Who is behind the event. Nobody is behind a game's start, or another process's events.
    pub fn sender(&self) -> Option<Actor> {
        self.cause.actor
    }

    /// The id, in the log, of the command or decision behind the event.
    pub fn cause(&self) -> Option<u64> {
        self.cause.id
    }

    /// The snapshot that stands for this update and all before it.
    #[must_use]
    pub fn to_snapshot(&self) -> Update {
        Update { event: Event::Snapshot, missed: 0, answer: None, ..self.clone() }
    }

    /// This update with its sentences in the names of `style`, in place of [`Style::PLAIN`].
    #[must_use]
    pub fn worded(&self, style: Style) -> Update {
        let (names, mut update) = (style.names(&self.game), self.clone());
        match &mut update.event {
            Event::MoveRejected { reason: Reason::NotYourTurn, message, .. }
                if self.role != Some(Role::Watcher) =>
            {
                *message = names.turn();
            }
            Event::MoveRejected { reason, cell: Some(cell), message, .. } => {
                let error = self.game.check_move(*cell).err();
                if let Some(error) = error.filter(|error| error.reason() == *reason) {
                    *message = names.move_error(error);
                }
            }
            Event::Hint { reason, .. } => {
                *reason = self.grounds().map_or(reason.clone(), |it| names.hint_reason(it));
            }
            _ => {}
        }
        if let Some(Reply::Review(_)) = self.reply()
            && let Some(Answer { reply: Some(Reply::Review(reviewed)), .. }) =
                update.answer.as_mut().map(Arc::make_mut)
        {
            reviewed.message = names.verdict(&reviewed.verdict);
        }
        update.puzzle = self.puzzle().map(|state| state.clone().worded(names).into());
        update
    }

    pub(crate) fn answered(&self, event: Event, answer: Answer) -> Update {
        Update { event, answer: Some(answer.into()), ..self.to_snapshot() }
    }
}

impl From<Reply> for Answer {
    fn from(reply: Reply) -> Answer {
        Answer { reply: Some(reply), ..Answer::default() }
    }
}

impl From<Delivery<Game>> for Update {
    #[inline]
    fn from(Delivery { seq, event, state: game, missed }: Delivery<Game>) -> Update {
        let (event, cause) = (event.unwrap_or(Event::Snapshot), Cause::default());
        Update { seq, event, game, missed, role: None, cause, puzzle: None, answer: None }
    }
}
