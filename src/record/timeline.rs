//! Our own events, from a record or a log, one at a time or cut into rounds.

use std::time::Duration;

use jiff::Timestamp;

use super::Round;
use super::error::Fault;
use super::games::Games;
use crate::model::{Event, EventError};
use crate::protocol::{Body, Entry};

/// The lines of a record or a log.
pub(super) trait Entries: Send {
    /// The next event or snapshot; `None` at the end.
    fn next(&mut self) -> Result<Option<Entry>, Fault>;

    /// The number of the line that it came from.
    fn line(&self) -> usize;
}

/// Entries, with each move told how long it took.
pub(super) struct Timeline {
    entries: Box<dyn Entries>,
    /// The one game that is wanted, and what tells the games apart.
    only: Option<(u64, Games)>,
    games: Games,
    /// When the side to move got its turn.
    turn_start: Option<Timestamp>,
    /// The number of the last round that was cut, and what is added to a game's own numbers.
    last: u64,
    offset: u64,
    times: Vec<Option<Duration>>,
    /// When the first move of the round was made.
    began: Option<Timestamp>,
    is_finished: bool,
}

impl Timeline {
    pub(super) fn new(entries: impl Entries + 'static) -> Timeline {
        Timeline {
            entries: Box::new(entries),
            only: None,
            games: Games::default(),
            turn_start: None,
            last: 0,
            offset: 0,
            times: Vec::new(),
            began: None,
            is_finished: false,
        }
    }

    /// Leaves out every game but the one of that number.
    pub(super) fn keep_only(&mut self, game: u64) {
        self.only = Some((game, Games::default()));
    }

    /// Follows the entries to the end of the next round in which anything was played.
    pub(super) fn next_round(&mut self) -> Result<Option<Round>, Fault> {
        while !self.is_finished {
            let Some(entry) = self.next()? else {
                self.is_finished = true;
                self.games.current.game.conclude();
                return Ok(self.cut());
            };
            let round = self.games.starts_round(&entry).then(|| self.cut()).flatten();
            if let Body::Event(Event::MarkPlaced { took, .. }) = entry.body {
                self.times.resize(self.games.current.game.moves().len(), None);
                self.times.push(took);
                self.began = self.began.or(self.turn_start);
            }
            self.games.follow(&entry).map_err(|error| self.damage(&error))?;
            if round.is_some() {
                return Ok(round);
            }
        }
        Ok(None)
    }

    /// The next entry, which the caller checks against the game.
    pub(super) fn next(&mut self) -> Result<Option<Entry>, Fault> {
        let Some(mut entry) = self.next_wanted()? else { return Ok(None) };
        let at = entry.written_at();
        match &mut entry.body {
            Body::Event(Event::MarkPlaced { took, .. }) => {
                let span = at.zip(self.turn_start).map(|(at, start)| at.duration_since(start));
                // A clock that was set back gives no time.
                *took = took.or(span.and_then(|span| span.try_into().ok()));
                self.turn_start = at;
            }
            Body::Snapshot(..)
            | Body::Event(Event::RoundStarted { .. } | Event::MoveUndone { .. }) => {
                self.turn_start = at;
            }
            Body::Event(_) => {}
        }
        Ok(Some(entry))
    }

    /// `error`, as a fault of the last entry's line.
    pub(super) fn damage(&self, error: &EventError) -> Fault {
        Fault::Line(self.entries.line(), error.to_string())
    }

    fn next_wanted(&mut self) -> Result<Option<Entry>, Fault> {
        while let Some(entry) = self.entries.next()? {
            let Some((wanted, games)) = &mut self.only else { return Ok(Some(entry)) };
            match games.follow(&entry) {
                Ok(()) if games.current.number == *wanted => return Ok(Some(entry)),
                Ok(()) => {}
                Err(error) => return Err(self.damage(&error)),
            }
        }
        Ok(None)
    }

    /// The round at hand. It keeps its own number if that is still to come, as it is all through
    /// a file's first game unless a round there counts for nobody.
    fn cut(&mut self) -> Option<Round> {
        let game = &self.games.current.game;
        let times = std::mem::take(&mut self.times);
        let began = self.began.take();
        if game.board().is_empty() && game.outcome().is_none() || self.games.has_returned {
            return None;
        }
        self.offset = self.offset.max(self.last.saturating_add(1).saturating_sub(game.round()));
        self.last = game.round().saturating_add(self.offset);
        Some(Round::of(self.last, game, times).played_at(began))
    }
}

impl Entry {
    /// When the line was written, if it says.
    pub(super) fn written_at(&self) -> Option<Timestamp> {
        self.header.at.as_str()?.parse().ok()
    }
}
