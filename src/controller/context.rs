//! How things stand for a view.

use std::borrow::Cow;
use std::sync::Arc;

use super::handle::Access;
use super::opponents::Limits;
use crate::model::{ByMark, Game, Mark};
use crate::protocol::{PuzzleState, Role, Update};
use crate::study::StudyState;

/// How things stand when a view is polled.
#[derive(Clone, Debug)]
pub struct Context<'a> {
    pub(crate) now: Cow<'a, Update>,
    pub(crate) state: SessionState,
}

/// What the Controller knows of one asker, beside the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SessionState {
    pub(super) role: Role,
    pub(super) access: Access,
    pub(super) busy: bool,
    pub(super) unsaved: bool,
    pub(super) taken_seats: ByMark<bool>,
    pub(super) has_archive: bool,
    pub(super) can_invite: bool,
    pub(crate) limits: Limits,
    pub(super) study: Option<Arc<StudyState>>,
    pub(super) rating: Option<String>,
}

impl Context<'_> {
    /// The game now.
    pub fn game(&self) -> &Game {
        self.now.game()
    }

    /// How the puzzle stands, if this is one.
    pub fn puzzle(&self) -> Option<&PuzzleState> {
        self.now.puzzle()
    }

    /// This view's study, if it is open or is a replay's. Each change to it gives another `Arc`.
    pub fn study(&self) -> Option<&Arc<StudyState>> {
        self.state.study.as_ref()
    }

    /// True if a move, an undo or a step goes to that study, and not to the game.
    pub fn is_studying(&self) -> bool {
        self.study().is_some_and(|study| study.open)
    }

    /// Whether the round is rated, why it no longer is, or what it did to the rating.
    pub fn rating(&self) -> Option<&str> {
        self.state.rating.as_deref()
    }

    /// What this view is to the game.
    pub fn role(&self) -> Role {
        self.state.role
    }

    /// True while events are due that need no command: the computer's move, a hint, an analysis,
    /// a host's answer or a replay's next move. A view that takes a script in order waits them out.
    pub fn is_busy(&self) -> bool {
        self.state.busy
    }

    /// True for as long as the game should be saved, and its latest moves are not.
    pub fn is_unsaved(&self) -> bool {
        self.state.unsaved
    }

    /// True if a person at this view plays `mark`.
    pub fn plays(&self, mark: Mark) -> bool {
        self.role().plays(self.game(), mark)
    }

    /// False for a view that only looks on.
    pub fn is_player(&self) -> bool {
        Mark::ALL.into_iter().any(|mark| self.plays(mark))
    }

    /// True if the game is waiting for a move from a person at this view.
    pub fn is_our_move(&self) -> bool {
        !self.game().has_ended() && self.game().to_move().is_some_and(|mark| self.plays(mark))
    }

    /// The side of a person here who plays against a program, or someone elsewhere.
    pub fn own_side(&self) -> Option<Mark> {
        Mark::ALL.into_iter().find(|&mark| self.plays(mark) && !self.plays(!mark))
    }

    /// A copy to keep, or to send to another thread.
    pub fn into_owned(self) -> Context<'static> {
        Context { now: Cow::Owned(self.now.into_owned()), state: self.state }
    }
}
