//! How things stand for a view.

use std::sync::Arc;

use super::host::{Limits, permissions};
use super::{Command, Difficulty, Playback, Query, Reach};
use crate::model::{Event, Game, Mark, Role, Standing, Update};

/// How things stand when a view is polled.
#[derive(Clone, Copy, Debug)]
pub struct Context<'a> {
    pub(super) game: &'a Game,
    pub(super) facts: Facts,
}

/// A [`Context`] to keep, or to send to another thread.
#[derive(Clone, Debug)]
pub struct Status {
    game: Arc<Game>,
    facts: Facts,
}

/// What the Controller knows beside the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Facts {
    pub(super) role: Role,
    pub(super) busy: bool,
    pub(super) unsaved: bool,
    pub(super) has_archive: bool,
    pub(super) can_invite: bool,
    pub(super) limits: Limits,
}

impl<'a> Context<'a> {
    /// The game now.
    pub fn game(&self) -> &Game {
        self.game
    }

    /// What this process is to the game.
    pub fn role(&self) -> Role {
        self.facts.role
    }

    /// True while events are due that need no command: the computer's move, a hint, an analysis,
    /// a host's answer or a replay's next move. A view that takes a script in order waits them out.
    pub fn is_busy(&self) -> bool {
        self.facts.busy
    }

    /// True for as long as the game should be saved, and its latest moves are not.
    pub fn is_unsaved(&self) -> bool {
        self.facts.unsaved
    }

    /// True if `command` would go ahead now. A view asks this to know what to offer.
    pub fn allows(&self, command: &Command) -> bool {
        permissions::check(self, command).is_ok()
    }

    /// True if a person at this process plays `mark`.
    pub fn plays(&self, mark: Mark) -> bool {
        self.role().plays(self.game, mark)
    }

    /// True if the game is waiting for a move from a person at this process.
    pub fn is_our_move(&self) -> bool {
        self.role().is_to_move(self.game)
    }

    /// How things stand for someone in another role, such as a client of a shared game.
    #[must_use]
    pub fn seen_by(&self, role: Role) -> Context<'a> {
        Context { facts: Facts { role, ..self.facts }, ..*self }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.facts.limits
    }

    /// An owned copy.
    pub fn status(&self) -> Status {
        Status { game: Arc::new(self.game.clone()), facts: self.facts }
    }

    /// The [`Event::Status`] that says all this to a view in another language.
    pub fn to_event(&self) -> Event {
        let place = self.game.board().legal_moves().next().map(Command::Place);
        let offers = [
            Command::NewRound,
            Command::Undo,
            Command::Redo,
            Command::Retry(0),
            Command::Practice(0),
            Command::Resign,
            Command::Hint,
            Command::Threats,
            Command::Review,
            Command::Analyze(Query { moves: Some(Vec::new()), ..Query::default() }),
            Command::Difficulty(Difficulty::Easy),
            Command::Difficulty(Difficulty::Hard),
            Command::NewGame(Box::default()),
            Command::Puzzle(Box::default()),
            Command::Playback(Playback::Seek(0)),
            Command::ListGames,
            Command::Invite(Reach::Usual),
        ];
        let seat = Mark::ALL.into_iter().find(|&mark| self.game.has_guest(mark));
        let offers = place.into_iter().chain(offers).chain(seat.map(Command::FreeSeat));
        let standing = Standing {
            role: self.role().to_string(),
            plays: Mark::ALL.into_iter().filter(|&mark| self.plays(mark)).collect(),
            busy: self.is_busy(),
            unsaved: self.is_unsaved(),
            allows: offers.filter(|offer| self.allows(offer)).map(|offer| offer.name()).collect(),
        };
        Event::Status { standing: Box::new(standing) }
    }
}

impl Status {
    /// This status with the game of `update`.
    #[must_use]
    pub fn at(&self, update: &Update) -> Status {
        Status { game: update.delivery.state.clone(), facts: self.facts }
    }

    /// All that it knows.
    pub fn context(&self) -> Context<'_> {
        Context { game: &self.game, facts: self.facts }
    }

    /// As [`Context::game`].
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// As [`Context::role`].
    pub fn role(&self) -> Role {
        self.facts.role
    }

    /// As [`Context::is_busy`].
    pub fn is_busy(&self) -> bool {
        self.facts.busy
    }

    /// As [`Context::is_our_move`].
    pub fn is_our_move(&self) -> bool {
        self.context().is_our_move()
    }

    /// As [`Context::allows`].
    pub fn allows(&self, command: &Command) -> bool {
        self.context().allows(command)
    }
}
