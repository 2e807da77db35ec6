//! Our own events, from a record or a log, one at a time or cut into rounds.

use std::mem;
use std::time::Duration;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::Round;
use super::error::Fault;
use super::games::Games;
use crate::model::Event;
use crate::protocol::{Body, Entry};

/// The lines of a record or a log. Whoever takes them checks them against the game.
pub(super) type Entries = Box<dyn Iterator<Item = Result<Entry, Fault>> + Send>;

/// `entries`, or those of the `only` game that is wanted, with each move told how long it took.
pub(super) fn timed(entries: Entries, only: Option<u64>) -> Entries {
    let (mut games, mut turn_start) = (Games::default(), None);
    let mut take = move |mut entry: Entry| {
        if let Some(wanted) = only {
            games.follow(&entry)?;
            if games.current.number != wanted {
                return Ok(None);
            }
        }
        let at = entry.written_at();
        match &mut entry.body {
            Body::Event(Event::MarkPlaced { took, .. }) => {
                let span = at.zip(turn_start).map(|(at, start)| at.duration_since(start));
                // A clock that was set back gives no time.
                *took = span.and_then(|span| span.try_into().ok());
                turn_start = at;
            }
            Body::Snapshot(..)
            | Body::Event(Event::RoundStarted { .. } | Event::MoveUndone { .. }) => turn_start = at,
            Body::Event(_) => {}
        }
        Ok(Some(entry))
    };
    Box::new(entries.filter_map(move |entry| entry.and_then(&mut take).transpose()))
}

#[derive(Default)]
pub(super) struct Timeline {
    games: Games,
    /// The number of the last round that was cut, and what is added to a game's own numbers.
    last: u64,
    offset: u64,
    times: Vec<Option<Duration>>,
    began: Option<Timestamp>,
    is_finished: bool,
}

impl Timeline {
    /// Follows `entries` to the end of the next round in which anything was played.
    pub(super) fn next_round(&mut self, entries: &mut Entries) -> Result<Option<Round>, Fault> {
        while !self.is_finished {
            let Some(entry) = entries.next().transpose()? else {
                self.is_finished = true;
                self.games.current.game.conclude();
                return Ok(self.cut());
            };
            let round = self.games.starts_round(&entry).then(|| self.cut()).flatten();
            if let Body::Event(Event::MarkPlaced { took, .. }) = entry.body {
                self.times.resize(self.games.current.game.moves().len(), None);
                self.times.push(took);
                self.began = self.began.or_else(|| entry.written_at());
            }
            self.games.follow(&entry)?;
            if round.is_some() {
                return Ok(round);
            }
        }
        Ok(None)
    }

    /// The round at hand. It keeps its own number if that is still to come, as it is all through
    /// a file's first game unless a round there counts for nobody.
    fn cut(&mut self) -> Option<Round> {
        let game = &self.games.current.game;
        let (times, began) = (mem::take(&mut self.times), self.began.take());
        // Set-up stones alone are a round only where the file ends with them.
        let is_unplayed =
            if self.is_finished { game.board().is_empty() } else { game.moves().is_empty() };
        if is_unplayed && game.outcome().is_none() || self.games.has_returned {
            return None;
        }
        self.offset = self.offset.max(self.last.saturating_add(1).saturating_sub(game.round()));
        self.last = game.round().saturating_add(self.offset);
        let mut round = Round::of(self.last, game, times);
        round.saved_game = self.games.current.number;
        let date = began.map(|time| time.to_zoned_datetime(TimeZone::system()).date());
        round.notes.facts.extend(date.map(|date| ("DT", date.to_string())));
        Some(round)
    }
}
