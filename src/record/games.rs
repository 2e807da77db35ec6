//! The games of a record, worked out line by line. It needs no bus.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::Timestamp;

use super::error::Fault;
use crate::model::{Event, EventError, FinishedRound, Game, Help, Model, Setup};
use crate::protocol::{Body, Entry};

/// Every game that the lines so far have held. A record can leave one and come back to it.
#[derive(Default)]
pub(super) struct Games {
    /// The one that the last line belongs to.
    pub(super) current: RecordedGame,
    left: BTreeMap<u64, RecordedGame>,
    pub(super) seq: u64,
    snapshots: u64,
    /// The help that each round is taken to have had, in lines from a release that did not say.
    assumed_help: &'static [Help],
    keeps_rounds: bool,
    /// True from coming back to a game until its round changes.
    pub(super) has_returned: bool,
}

pub(super) struct RecordedGame {
    /// Its place among the record's games, from 1.
    pub(super) number: u64,
    pub(super) game: Game,
    pub(super) is_copy: bool,
    /// When it last ended.
    pub(super) played: Option<Timestamp>,
    /// The setup of the last round in which anything was played, if there is one.
    pub(super) last_setup: Option<Arc<Setup>>,
    /// The rounds that counted, but for the one at hand.
    pub(super) rounds: Vec<FinishedRound>,
    /// When the round at hand got its result.
    decided: Option<Timestamp>,
    /// Higher for a game that was taken up later.
    order: u64,
}

impl Games {
    /// The same, with [`RecordedGame::rounds`] filled in.
    pub(super) fn with_rounds() -> Games {
        Games { keeps_rounds: true, ..Games::default() }
    }

    pub(super) fn after(
        mut self,
        mut entries: impl Iterator<Item = Result<Entry, Fault>>,
    ) -> Result<Games, Fault> {
        entries.try_for_each(|entry| self.follow(&entry?)).map(|()| self)
    }

    pub(super) fn follow(&mut self, entry: &Entry) -> Result<(), Fault> {
        let damage = |error: EventError| Fault::Line(entry.line, error.0);
        if !entry.is_fact_after(self.seq).map_err(damage)? {
            return Ok(());
        }
        match &entry.body {
            Body::Snapshot(game, assumed_help) => self.take_snapshot(entry, game, *assumed_help),
            Body::Event(event) => self.take_event(entry, event).map_err(damage)?,
        }
        self.seq = entry.header.seq;
        let RecordedGame { game, last_setup, .. } = &mut self.current;
        let is_move = matches!(entry.body, Body::Event(Event::MarkPlaced { .. }));
        let has_play = game.score().rounds() > 0 || !game.moves().is_empty();
        if is_move || last_setup.is_none() && has_play {
            *last_setup = Some(game.setup.clone());
        } else if let Some((.., setup)) = &game.result {
            *last_setup = Some(setup.clone());
        }
        Ok(())
    }

    /// True if `entry` leaves the round at hand for another.
    pub(super) fn starts_round(&self, entry: &Entry) -> bool {
        match &entry.body {
            Body::Event(event) => matches!(event, Event::RoundStarted { .. }),
            Body::Snapshot(next, _) => {
                entry.header.game.is_some_and(|number| number != self.current.number)
                    || !self.goes_on(entry.header.seq, next)
            }
        }
    }

    /// The games in which anything was played, or else the last one. The latest comes last.
    pub(super) fn into_list(self) -> Vec<RecordedGame> {
        let mut games: Vec<_> = self.left.into_values().collect();
        if games.is_empty() || self.current.last_setup.is_some() {
            games.push(self.current);
        }
        games.sort_by_key(|game| game.order);
        games
    }

    /// The highest number of a game in which anything was played.
    pub(super) fn count(&self) -> u64 {
        let current = self.current.last_setup.as_ref().map(|_| self.current.number);
        current.max(self.left.keys().next_back().copied()).unwrap_or(0)
    }

    fn take_event(&mut self, entry: &Entry, event: &Event) -> Result<(), EventError> {
        let starts_round = matches!(event, Event::RoundStarted { .. });
        match event {
            _ if starts_round => self.keep_round(),
            Event::RoundWon { .. } | Event::RoundDrawn { .. } => {
                self.current.decided = entry.written_at()
            }
            Event::GameEnded { .. } => self.current.played = entry.written_at(),
            _ => {}
        }
        self.current.game.follow(event)?;
        self.current.game.help.extend(self.assumed_help.iter().filter(|_| starts_round));
        self.has_returned &= !event.changes_round();
        Ok(())
    }

    fn take_snapshot(&mut self, entry: &Entry, game: &Game, assumed: Option<&'static [Help]>) {
        let (seq, mut game) = (entry.header.seq, game.clone());
        // A log numbers no games, and neither did the records of earlier releases.
        let is_new = self.current.game.has_ended() && !self.goes_on(seq, &game);
        let unnumbered = if is_new { self.count().saturating_add(1) } else { self.current.number };
        let number = entry.header.game.unwrap_or(unnumbered);
        self.has_returned |= self.left.contains_key(&number);
        self.go_to(number);
        self.assumed_help = assumed.unwrap_or_default();
        if self.current.last_setup.is_none() || !self.goes_on(seq, &game) {
            self.keep_round();
            self.has_returned = false;
            game.help.extend(self.assumed_help);
            game.help.extend(assumed.filter(|_| !game.board().is_empty()).map(|_| Help::Position));
        } else if assumed.is_some() {
            // Their snapshots also forget a round's help, and who played it.
            let before = self.current.game.reopened(game.setup().clone());
            game.result = game.result.map(|result| before.result.unwrap_or(result));
            game.help = before.help;
        }
        self.snapshots += 1;
        self.current.order = self.snapshots;
        self.current.is_copy = entry.header.copy;
        self.current.game = game;
    }

    fn go_to(&mut self, number: u64) {
        if number == self.current.number {
            return;
        }
        let next =
            self.left.remove(&number).unwrap_or(RecordedGame { number, ..Default::default() });
        let last = std::mem::replace(&mut self.current, next);
        if last.last_setup.is_some() {
            self.left.insert(last.number, last);
        }
    }

    fn keep_round(&mut self) {
        if self.keeps_rounds {
            self.current.rounds.extend(self.current.finished_round());
            self.current.decided = None;
        }
    }

    /// True if the snapshot `next` is of the round at hand, as that of a resumed game is.
    fn goes_on(&self, seq: u64, next: &Game) -> bool {
        let game = &self.current.game;
        let has_moves = if game.has_ended() {
            next.moves() == game.moves() && next.score() == game.score()
        } else {
            // A watcher that fell behind gets a snapshot in place of the moves that it missed.
            seq >= self.seq && next.moves().starts_with(game.moves())
        };
        has_moves && next.round() == game.round() && next.line().start() == game.line().start()
    }
}

impl RecordedGame {
    pub(super) fn finished_round(&self) -> Option<FinishedRound> {
        let at = self.decided.and_then(|at| at.as_millisecond().try_into().ok());
        Some(FinishedRound { at, ..self.game.finished_round()? })
    }

    /// A Model that stands where this game does, and numbers its events on from `seq`.
    pub(super) fn to_model(&self, seq: u64) -> Model {
        let mut model = Model::default();
        model.load_at(seq, self.game.clone());
        model
    }
}

impl Default for RecordedGame {
    fn default() -> RecordedGame {
        RecordedGame {
            number: 1,
            game: Game::new(Setup::default()),
            is_copy: false,
            played: None,
            last_setup: None,
            rounds: Vec::new(),
            decided: None,
            order: 0,
        }
    }
}

impl Entry {
    pub(super) fn written_at(&self) -> Option<Timestamp> {
        self.header.at.as_str()?.parse().ok()
    }
}
