//! Commands as the JSON view and a shared game take them.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

use super::{Command, Difficulty, Options, Playback, Query, Reach};
use crate::model::{Cell, Mark, Question, Reason};
use crate::text;

#[derive(Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
enum Json {
    Place { row: Number, column: Number },
    NewRound,
    Undo,
    Redo,
    Retry { r#move: usize },
    Practice { r#move: usize },
    Resign,
    Hint,
    Threats,
    Review { live: Option<bool> },
    Analyze { lines: Option<usize>, moves: Option<Vec<[i64; 2]>>, live: Option<bool> },
    StopAnalysis,
    Easy,
    Hard,
    NewGame(Map<String, Value>),
    Puzzle(Map<String, Value>),
    Answer { question: Question, answer: Option<Value> },
    Seek { r#move: usize },
    Autoplay,
    NextRound,
    PreviousRound,
    ListGames,
    ResumeGame { id: Option<String> },
    ReplayGame { id: String },
    DeleteGame { id: String },
    Invite { network: Option<bool> },
    FreeSeat { mark: Mark },
    Snapshot,
    Status,
    Reject { reason: Reason, message: String },
    Warn { message: String },
    Quit,
}

impl Command {
    /// Reads a line such as `{"command":"place","row":2,"column":3}`.
    /// One that is no command becomes a [`Command::Reject`] that says why.
    pub fn from_json(line: &str) -> Command {
        read(line).unwrap_or_else(|fault| {
            Command::Reject(Reason::Unreadable, format!("the line is not a command: {fault}"))
        })
    }

    /// The line that [`Command::from_json`] reads back as this command, without a newline.
    pub fn to_json(&self) -> String {
        Value::Object(fields(&Json::from(self.clone()))).to_string()
    }

    /// The other fields of that line.
    pub(super) fn arguments(&self) -> Map<String, Value> {
        let mut fields = fields(&Json::from(self.clone()));
        fields.shift_remove("command");
        fields
    }

    /// The value of the field `command` in that line.
    pub(super) fn name(&self) -> String {
        let fields = fields(&Json::from(self.clone()));
        fields.get("command").and_then(Value::as_str).unwrap_or_default().to_owned()
    }
}

fn read(line: &str) -> Result<Command, String> {
    if !line.trim_start().starts_with('{') {
        return Err("expected a JSON object".into());
    }
    let object: Value = serde_json::from_str(line).map_err(|error| text::json_fault(&error))?;
    let json = Json::deserialize(&object).map_err(|error| blame(&object, &error))?;
    Ok(match json {
        Json::Place { row, column } => {
            let cell = whole(&row).zip(whole(&column)).ok_or("row and column are whole numbers")?;
            Command::Place(Cell::from_row_column(cell.0, cell.1))
        }
        Json::NewRound => Command::NewRound,
        Json::Undo => Command::Undo,
        Json::Redo => Command::Redo,
        Json::Retry { r#move } => Command::Retry(r#move),
        Json::Practice { r#move } => Command::Practice(r#move),
        Json::Resign => Command::Resign,
        Json::Hint => Command::Hint,
        Json::Threats => Command::Threats,
        Json::Review { live: Some(true) } => Command::LiveReview,
        Json::Review { .. } => Command::Review,
        Json::Analyze { lines, moves, live } => {
            let cell = |[row, column]: [i64; 2]| Cell::from_row_column(row, column);
            let moves = moves.map(|moves| moves.into_iter().map(cell).collect());
            let lines = lines.unwrap_or(Query::default().lines);
            Command::Analyze(Query { lines, moves, live: live == Some(true) })
        }
        Json::StopAnalysis => Command::StopAnalysis,
        Json::Easy => Command::Difficulty(Difficulty::Easy),
        Json::Hard => Command::Difficulty(Difficulty::Hard),
        Json::NewGame(fields) => Command::NewGame(options(fields)?),
        Json::Puzzle(fields) => Command::Puzzle(options(fields)?),
        Json::Answer { question, answer } => {
            let text =
                |given: Value| given.as_str().map_or_else(|| given.to_string(), String::from);
            Command::Answer(question, answer.map(text).unwrap_or_default())
        }
        Json::Seek { r#move } => Command::Playback(Playback::Seek(r#move)),
        Json::Autoplay => Command::Playback(Playback::Autoplay),
        Json::NextRound => Command::Playback(Playback::NextRound),
        Json::PreviousRound => Command::Playback(Playback::PreviousRound),
        Json::ListGames => Command::ListGames,
        Json::ResumeGame { id } => Command::ResumeGame(id),
        Json::ReplayGame { id } => Command::ReplayGame(id),
        Json::DeleteGame { id } => Command::DeleteGame(id),
        Json::Invite { network: Some(true) } => Command::Invite(Reach::Network),
        Json::Invite { .. } => Command::Invite(Reach::Usual),
        Json::FreeSeat { mark } => Command::FreeSeat(mark),
        Json::Snapshot => Command::Snapshot,
        Json::Status => Command::Status,
        Json::Reject { reason, message } => Command::Reject(reason, message),
        Json::Warn { message } => Command::Warn(message),
        Json::Quit => Command::Quit,
    })
}

impl From<Command> for Json {
    fn from(command: Command) -> Json {
        match command {
            Command::Place(cell) => {
                Json::Place { row: cell.row().into(), column: cell.column().into() }
            }
            Command::NewRound => Json::NewRound,
            Command::Undo => Json::Undo,
            Command::Redo => Json::Redo,
            Command::Retry(r#move) => Json::Retry { r#move },
            Command::Practice(r#move) => Json::Practice { r#move },
            Command::Resign => Json::Resign,
            Command::Hint => Json::Hint,
            Command::Threats => Json::Threats,
            Command::Review => Json::Review { live: None },
            Command::LiveReview => Json::Review { live: Some(true) },
            Command::Analyze(Query { lines, moves, live }) => {
                let pair = |cell: Cell| cell.pair().map(i64::from);
                let moves = moves.map(|moves| moves.into_iter().map(pair).collect());
                Json::Analyze { lines: Some(lines), moves, live: Some(live) }
            }
            Command::StopAnalysis => Json::StopAnalysis,
            Command::Difficulty(Difficulty::Easy) => Json::Easy,
            Command::Difficulty(Difficulty::Hard) => Json::Hard,
            Command::NewGame(options) => Json::NewGame(fields(&options)),
            Command::Puzzle(options) => Json::Puzzle(fields(&options)),
            Command::Answer(question, answer) => {
                Json::Answer { question, answer: Some(answer.into()) }
            }
            Command::Playback(Playback::Seek(r#move)) => Json::Seek { r#move },
            Command::Playback(Playback::Autoplay) => Json::Autoplay,
            Command::Playback(Playback::NextRound) => Json::NextRound,
            Command::Playback(Playback::PreviousRound) => Json::PreviousRound,
            Command::ListGames => Json::ListGames,
            Command::ResumeGame(id) => Json::ResumeGame { id },
            Command::ReplayGame(id) => Json::ReplayGame { id },
            Command::DeleteGame(id) => Json::DeleteGame { id },
            Command::Invite(reach) => Json::Invite { network: Some(reach == Reach::Network) },
            Command::FreeSeat(mark) => Json::FreeSeat { mark },
            Command::Snapshot => Json::Snapshot,
            Command::Status => Json::Status,
            Command::Reject(reason, message) => Json::Reject { reason, message },
            Command::Warn(message) => Json::Warn { message },
            Command::Quit => Json::Quit,
        }
    }
}

/// The fields of `value` that say something.
fn fields(value: &impl Serialize) -> Map<String, Value> {
    let Ok(Value::Object(mut fields)) = serde_json::to_value(value) else { return Map::new() };
    fields.retain(|_, value| !matches!(value, Value::Null | Value::Bool(false)));
    fields
}

/// Reads the fields one by one first, so that a fault has a name.
fn options(fields: Map<String, Value>) -> Result<Box<Options>, String> {
    let read = |fields| serde_json::from_value(Value::Object(fields));
    for (name, value) in &fields {
        read(Map::from_iter([(name.clone(), value.clone())])).map_err(|error| {
            format!("{}: {}", text::printable(name, 40), text::json_fault(&error))
        })?;
    }
    read(fields).map_err(|error| text::json_fault(&error))
}

/// `error`, with the name of the field without which it would be another, or none.
fn blame(object: &Value, error: &serde_json::Error) -> String {
    let fault = text::json_fault(error);
    let fields = object.as_object().into_iter().flatten().take(8);
    let mut names = fields.map(|(name, _)| name).filter(|name| *name != "command");
    let culprit = names.find(|name| {
        let mut without = object.clone();
        without.as_object_mut().map(|fields| fields.shift_remove(*name));
        Json::deserialize(&without).err().is_none_or(|other| text::json_fault(&other) != fault)
    });
    match culprit.filter(|_| !fault.starts_with("missing field")) {
        Some(name) => format!("{}: {fault}", text::printable(name, 40)),
        None => fault,
    }
}

/// Some languages write 2 as `2.0`. A huge number saturates, and stays off the board.
fn whole(number: &Number) -> Option<i64> {
    number.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}
