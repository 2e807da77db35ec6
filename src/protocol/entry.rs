//! A line of JSON read back, from a record, a log or a socket.

use std::time::Instant;

use serde::Deserialize;
use serde_json::Value;

use super::snapshot::{Snapshot, VERSION};
use crate::model::{Event, EventError, Game, Help, Mark, Model};

#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) header: Header,
    pub(crate) body: Body,
    pub(crate) line: usize,
}

/// The fields that any line can have, in every version of the format.
#[derive(Debug, Deserialize)]
pub(crate) struct Header {
    event: String,
    #[serde(default)]
    pub(crate) seq: u64,
    version: Option<u64>,
    running: Option<Mark>,
    /// In a record, when the line was written.
    #[serde(default)]
    pub(crate) at: Value,
    /// On a record's snapshot, which of the record's games it belongs to, from 1.
    pub(crate) game: Option<u64>,
    /// True if that game is saved in another file too, which is the one that lists it.
    #[serde(default)]
    pub(crate) copy: bool,
}

#[derive(Debug)]
pub(crate) enum Body {
    /// With the help that each of its game's rounds is taken to have had, if it comes from a
    /// release that did not write that down.
    Snapshot(Box<Game>, Option<&'static [Help]>),
    Event(Event),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum EntryError {
    #[error(
        "it is in format version {0}, from a newer tictactoe; this one reads up to version {VERSION}"
    )]
    Newer(u64),
    #[error("{0}")]
    Damaged(String),
}

impl Entry {
    pub(crate) fn parse(line: &str) -> Result<Entry, EntryError> {
        let header: Header = serde_json::from_str(line)?;
        if header.event != "snapshot" {
            return Ok(Entry { header, body: Body::Event(serde_json::from_str(line)?), line: 0 });
        } else if let Some(version) = header.version.filter(|&version| version > VERSION) {
            return Err(EntryError::Newer(version));
        }
        let snapshot: Snapshot = serde_json::from_str(line)?;
        let assumed_help = snapshot.assumed_help();
        let game = snapshot.into_game().map_err(EntryError::Damaged)?;
        Ok(Entry { header, body: Body::Snapshot(Box::new(game), assumed_help), line: 0 })
    }

    /// Whether this line is a fact, and not an answer, if it comes after the number `last`.
    ///
    /// # Errors
    ///
    /// If it can be neither.
    pub(crate) fn is_fact_after(&self, last: u64) -> Result<bool, EventError> {
        let (Body::Event(event), seq) = (&self.body, self.header.seq) else { return Ok(true) };
        match seq.checked_sub(last) {
            Some(1) => Ok(true),
            Some(0) if event.is_answer() => Ok(false),
            _ => Err(EventError(format!("seq {seq} follows {last}"))),
        }
    }

    /// Lets this line's clock run from now, if it runs for the host that has just sent it.
    pub(crate) fn start_clock(&mut self) {
        let clock = match &mut self.body {
            Body::Snapshot(game, _) => Some(&mut game.clock),
            Body::Event(event) => event.clock_mut().and_then(Option::as_mut),
        };
        if let Some(clock) = clock {
            clock.since = self.header.running.map(|_| Instant::now());
        }
    }

    /// Has `model` publish this line under its own number, or returns it if it is an answer.
    pub(crate) fn repeat_on(self, model: &mut Model) -> Result<Option<Event>, EventError> {
        let is_fact = self.is_fact_after(model.bus.seq())?;
        match self.body {
            Body::Snapshot(game, _) => model.load_at(self.header.seq, *game),
            Body::Event(event) if is_fact => model.trigger(event)?,
            Body::Event(answer) => return Ok(Some(answer)),
        }
        Ok(None)
    }
}

impl From<serde_json::Error> for EntryError {
    fn from(error: serde_json::Error) -> EntryError {
        EntryError::Damaged(crate::text::json_fault(&error))
    }
}
