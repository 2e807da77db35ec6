//! Our own events, from a record or a log, one at a time or cut into rounds.

use std::time::Duration;

use jiff::Timestamp;

use super::Round;
use super::error::Fault;
use crate::model::{Entry, Event, Game, Model};

/// The lines of a record or a log.
pub(super) trait Entries: Send {
    /// The next event or snapshot, and when it was written; `None` at the end.
    fn next(&mut self) -> Result<Option<(Entry, Option<Timestamp>)>, Fault>;

    /// The number of the line that it came from.
    fn line(&self) -> usize;
}

/// Entries, with each move told how long it took.
pub(super) struct Timeline {
    entries: Box<dyn Entries>,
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
        let (entries, times) = (Box::new(entries), Vec::new());
        Timeline {
            entries,
            turn_start: None,
            last: 0,
            offset: 0,
            times,
            began: None,
            is_finished: false,
        }
    }

    /// Repeats the next entry on `model`; false at the end.
    pub(super) fn step(&mut self, model: &mut Model) -> Result<bool, Fault> {
        Ok(self.next()?.map(|entry| self.apply(entry, model)).transpose()?.is_some())
    }

    /// Follows the entries on `model` to the end of the next round in which anything was played.
    pub(super) fn next_round(&mut self, model: &mut Model) -> Result<Option<Round>, Fault> {
        while !self.is_finished {
            let Some(entry) = self.next()? else {
                self.is_finished = true;
                model.conclude();
                return Ok(self.cut(model.game()));
            };
            let round = starts_round(&entry, model).then(|| self.cut(model.game())).flatten();
            if let Entry::Event(_, Event::MarkPlaced { took, .. }) = entry {
                self.times.resize(model.game().moves().len(), None);
                self.times.push(took);
                self.began = self.began.or(self.turn_start);
            }
            self.apply(entry, model)?;
            if round.is_some() {
                return Ok(round);
            }
        }
        Ok(None)
    }

    fn next(&mut self) -> Result<Option<Entry>, Fault> {
        let Some((mut entry, at)) = self.entries.next()? else { return Ok(None) };
        match &mut entry {
            Entry::Event(_, Event::MarkPlaced { took, .. }) => {
                let span = at.zip(self.turn_start).map(|(at, start)| at.duration_since(start));
                // A clock that was set back gives no time.
                *took = took.or(span.and_then(|span| span.try_into().ok()));
                self.turn_start = at;
            }
            Entry::Snapshot(..)
            | Entry::Event(_, Event::RoundStarted { .. } | Event::MoveUndone { .. }) => {
                self.turn_start = at;
            }
            Entry::Event(..) => {}
        }
        Ok(Some(entry))
    }

    fn apply(&self, entry: Entry, model: &mut Model) -> Result<(), Fault> {
        model.follow(entry).map_err(|error| Fault::Line(self.entries.line(), error.to_string()))
    }

    /// The round that ends with `game`. It keeps its own number if that is still to come, as it
    /// is all through a file's first game.
    fn cut(&mut self, game: &Game) -> Option<Round> {
        let times = std::mem::take(&mut self.times);
        let began = self.began.take();
        if game.board().is_empty() && game.outcome().is_none() {
            return None;
        }
        self.offset = self.offset.max(self.last.saturating_add(1).saturating_sub(game.round()));
        self.last = game.round().saturating_add(self.offset);
        Some(Round::of(self.last, game, times).played_at(began))
    }
}

/// A snapshot can be a resumed game, which goes on with its round, or a new game.
fn starts_round(entry: &Entry, model: &Model) -> bool {
    let game = model.game();
    match entry {
        Entry::Event(_, event) => matches!(event, Event::RoundStarted { .. }),
        Entry::Snapshot(seq, next) => {
            let is_same_round = next.round() == game.round() && next.start() == game.start();
            let goes_on = if game.has_ended() {
                next.moves() == game.moves() && next.score() == game.score()
            } else {
                // A watcher that fell behind gets a snapshot in place of the moves that it missed.
                *seq >= model.seq() && next.moves().starts_with(game.moves())
            };
            !(is_same_round && goes_on)
        }
    }
}
