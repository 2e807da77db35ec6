//! Our log, as text or JSON: the lines of the target `tictactoe::event`.
//!
//! ```text
//! [2026-01-02T15:01:55.123Z INFO  tictactoe::event] seq=2 event=mark_placed mark=O row=2 … pid=7 role=host
//! {"time":"2026-01-02T15:01:55.123Z","level":"info","target":"tictactoe::event","pid":7,"role":"host","seq":2,…}
//! ```
//!
//! Processes that append to one file interleave, so the events are sorted by process first.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::input::MIB;
use super::{Content, OpenFile};
use crate::model::Event;
use crate::protocol::{Body, Entry};
use crate::record::error::Fault;
use crate::text;

const SIZE_LIMIT: u64 = 256 * MIB;
const CRATE: &str = "tictactoe::";
const TARGET: &str = "tictactoe::event";

pub(super) fn claims(start: &str) -> bool {
    start.contains(CRATE)
        && start.lines().any(|line| line.contains(CRATE) && fields(line).is_some())
}

struct Logged {
    line: usize,
    pid: Option<u64>,
    witness: Witness,
    entry: Result<Entry, String>,
}

/// How directly a process saw its game, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Witness {
    Host,
    Guest,
    Watcher,
    Replay,
}

pub(super) fn open(input: OpenFile) -> Result<Content, Fault> {
    let (only, mut processes) = (input.options.saved_game, read(input)?);
    let mut kept: Vec<Vec<Logged>> = Vec::new();
    let starts_by_end = |a: &[Logged], b: &[Logged]| a[0].line <= b[b.len() - 1].line;
    processes.sort_by_key(|events| (events[0].witness, events[0].line));
    for events in processes {
        // A guest or a watcher repeats the game of whoever was logging at the same time.
        let overlaps = |it: &Vec<_>| starts_by_end(&events, it) && starts_by_end(it, &events);
        let is_new = match events[0].witness {
            Witness::Host => true,
            Witness::Guest | Witness::Watcher => !kept.iter().any(overlaps),
            Witness::Replay => kept.first().is_none_or(|best| best[0].witness == Witness::Replay),
        };
        if is_new {
            kept.push(events);
        }
    }
    kept.sort_by_key(|events| events[0].line);
    kept.iter_mut().for_each(|process| mark_gaps(process));
    if kept.is_empty() {
        let fault =
            "it is a log with no events; they need the level info, and lines that end in LF";
        return Err(Fault::file(fault));
    }
    let located = |Logged { line, entry, .. }| {
        entry.map(|entry| Entry { line, ..entry }).map_err(|fault| Fault::Line(line, fault))
    };
    Content::events(only, Box::new(kept.into_iter().flatten().map(located)))
}

/// Makes an error of each line that events are missing before.
fn mark_gaps(process: &mut [Logged]) {
    // The last `seq`, and whether a snapshot may skip ahead of it.
    let mut last: Option<(u64, bool)> = None;
    for logged in process {
        let Ok(Entry { header, body, .. }) = &logged.entry else { return };
        let (seq, event) = (header.seq, if let Body::Event(it) = body { Some(it) } else { None });
        let is_gap = |&(last, may_skip): &(u64, bool)| match event {
            Some(_) => seq > last.saturating_add(1),
            None => seq > last && !may_skip,
        };
        let gap = last.filter(is_gap).map(|(last, _)| format!("seq {seq} follows {last}"));
        let no_start =
            (last.is_none() && event.is_some()).then(|| "no snapshot starts the game".into());
        let has_ended = matches!(event, Some(Event::GameEnded { .. }))
            || event.is_some() && last == Some((seq, true));
        // A client can fall behind its host, and release 1.0's runs cannot be told apart.
        last = Some((seq, has_ended || logged.witness != Witness::Host || logged.pid.is_none()));
        if let Some(fault) = gap.or(no_start) {
            logged.entry = Err(format!("events are missing: {fault}"));
        }
    }
}

/// The events of each process, none of them empty. What a process replayed is kept apart.
fn read(input: OpenFile) -> Result<Vec<Vec<Logged>>, Fault> {
    let mut input = input.stream(None, SIZE_LIMIT, "a log")?;
    let mut processes: HashMap<(Option<u64>, bool), Vec<Logged>> = HashMap::new();
    let mut line = 0;
    while let Some(text) = text::read_line(&mut input)? {
        line += 1;
        // A torn line is passed over like any other program's, and shows as a missing event.
        let text = text.ok().filter(|text| text.contains(TARGET));
        let Some(mut fields) = text.as_deref().and_then(fields) else { continue };
        let word = |key| fields.get(key).and_then(Value::as_str);
        // Release 1.0 logs neither role nor pid. Since then they end the line.
        let pid = word("role").and(fields.get("pid")).and_then(Value::as_u64);
        let is_torn = pid.is_none()
            && word("event") != Some("snapshot")
            && !processes.is_empty()
            && !processes.contains_key(&(None, false));
        if word("target") != Some(TARGET) || is_torn {
            continue;
        }
        let witness = match word("role") {
            Some("guest") => Witness::Guest,
            Some("watcher") => Witness::Watcher,
            Some("replay" | "tool") => Witness::Replay,
            _ => Witness::Host,
        };
        let at = fields.remove("time");
        fields.extend(at.map(|time| ("at".to_owned(), time)));
        let entry = Entry::parse(&Value::Object(fields).to_string()).map_err(|e| e.to_string());
        let events = processes.entry((pid, witness == Witness::Replay)).or_default();
        events.push(Logged { line, pid, witness, entry });
    }
    Ok(processes.into_values().collect())
}

/// A line of ours, in either format, as the JSON format has it.
fn fields(line: &str) -> Option<Map<String, Value>> {
    if line.trim_start().starts_with('{') {
        let fields: Map<String, Value> = serde_json::from_str(line).ok()?;
        return fields.get("target")?.as_str()?.starts_with(CRATE).then_some(fields);
    }
    // A tool such as journald can put its own words before the header.
    let (header, rest) = line.split_at(line.find(CRATE)?);
    let (target, mut rest) = rest.split_once("] ")?;
    let mut header = header.rsplit_once('[')?.1.split_whitespace().rev();
    header.next().filter(|level| level.parse::<log::Level>().is_ok())?;
    let mut fields = Map::new();
    while let Some((key, after)) = rest.split_once('=').filter(|_| target == TARGET) {
        let (value, after) = value(after)?;
        fields.insert(key.trim().to_owned(), value);
        rest = after;
    }
    fields.extend(header.next().map(|time| ("time".to_owned(), time.into())));
    fields.insert("target".to_owned(), target.into());
    Some(fields)
}

/// The bare word or JSON value that `text` starts with, and what follows it.
fn value(text: &str) -> Option<(Value, &str)> {
    let (word, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
    if text::is_word(word) {
        return Some((word.into(), rest));
    }
    let mut values = serde_json::Deserializer::from_str(text).into_iter();
    let value = values.next()?.ok()?;
    Some((value, text.get(values.byte_offset()..)?))
}
