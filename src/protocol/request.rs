//! A command with what its sender says about it, and the line of JSON for both.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value, json};

use super::Command;
use crate::model::Reason;
use crate::options::Difficulty;
use crate::text;

/// The most bytes in a [`Reference`], since every answer repeats it.
const LONGEST_REFERENCE: usize = 1024;

/// A command in its envelope. A bare [`Command`] converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// What to do.
    pub command: Command,
    /// When to do it, and how to answer.
    pub envelope: Envelope,
}

/// What any command can carry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Envelope {
    /// Each answer or refusal that the command brings carries the same.
    #[serde(rename = "ref")]
    pub reference: Option<Reference>,
    /// The last `seq` that the sender saw. If a move, a result or a new round has come since,
    /// the command is refused.
    pub after: Option<u64>,
    /// Answer with `done` if the command is accepted.
    pub ack: bool,
    /// Give an analysis at each improvement, and a review's verdicts as they are found, from the
    /// last move back. The sender is not busy meanwhile.
    pub live: bool,
}

/// A sender's own name for a command.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "give a string or a number")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Reference {
    /// A number.
    Number(Number),
    /// A text.
    Text(String),
}

impl From<Command> for Request {
    fn from(command: Command) -> Request {
        Request { command, envelope: Envelope::default() }
    }
}

impl Command {
    /// This command with [`Envelope::live`].
    pub fn live(self) -> Request {
        Request { command: self, envelope: Envelope { live: true, ..Envelope::default() } }
    }

    /// The value of `command` in its JSON, and the other fields.
    pub(crate) fn to_fields(&self) -> (String, Map<String, Value>) {
        let tagged = match json!(self) {
            Value::Object(tagged) => tagged.into_iter().next(),
            name => Some((String::new(), name)),
        };
        match tagged.unwrap_or_default() {
            (_, Value::String(name)) => (name, Map::new()),
            (name, fields) => (name, given(fields)),
        }
    }

    /// The inverse of [`Command::to_fields`]. Serde has the name as the key of the fields, since
    /// its other forms take no tuple variant.
    fn from_fields(mut fields: Map<String, Value>) -> Result<Command, String> {
        let Some(Value::String(name)) = fields.remove("command") else {
            return Err("it needs the field command, with a command's name".into());
        };
        let bare = json!(name);
        Command::deserialize(&bare)
            .or_else(|_| Difficulty::deserialize(&bare).map(Command::Difficulty))
            .or_else(|_| read(json!({name: fields}), 1))
    }
}

impl Request {
    /// Reads a line such as `{"command":"place","row":2,"column":3}`.
    /// One that is no command becomes a [`Command::Reject`] that says why.
    pub fn from_json(line: &str) -> Request {
        let mut envelope = Envelope::default();
        let command = parse(line, &mut envelope).unwrap_or_else(|fault| {
            Command::Reject(Reason::Unreadable, format!("the line is not a command: {fault}"))
        });
        Request { command, envelope }
    }

    pub(crate) fn from_line(line: text::Line) -> Request {
        match line {
            Ok(line) => Request::from_json(&line),
            Err(too_long) => Command::Reject(Reason::Unreadable, too_long.to_string()).into(),
        }
    }

    /// The line that [`Request::from_json`] reads back as this request, without a newline.
    pub fn to_json(&self) -> String {
        let (name, fields) = self.command.to_fields();
        let name = [("command".to_owned(), name.into())];
        Value::Object(name.into_iter().chain(fields).chain(given(json!(self.envelope))).collect())
            .to_string()
    }
}

/// Fills in `envelope` first, so that a refusal of the rest still carries its reference.
fn parse(line: &str, envelope: &mut Envelope) -> Result<Command, String> {
    if !line.trim_start().starts_with('{') {
        return Err("expected a JSON object".into());
    }
    let mut fields: Map<_, _> = serde_json::from_str(line).map_err(|e| text::json_fault(&e))?;
    fields.retain(|_, value| !value.is_null());
    if fields.get("ref").and_then(Value::as_str).is_some_and(|it| it.len() > LONGEST_REFERENCE) {
        return Err(format!("ref: it is at most {LONGEST_REFERENCE} bytes long"));
    }
    envelope.reference = fields.get("ref").and_then(|given| Reference::deserialize(given).ok());
    let outer = ["ref", "after", "ack", "live"].map(|name| fields.remove_entry(name));
    *envelope = read(Value::Object(outer.into_iter().flatten().collect()), 0)?;
    Command::from_fields(fields)
}

/// Reads `value`. A fault names the field that it lies in, which is `depth` levels down.
fn read<T: DeserializeOwned>(value: Value, depth: usize) -> Result<T, String> {
    serde_path_to_error::deserialize(value).map_err(|error| {
        let fault = text::json_fault(error.inner());
        match error.path().iter().nth(depth) {
            None if depth > 0 && error.path().iter().len() == 0 => {
                "there is no such command".into()
            }
            Some(field) => format!("{}: {fault}", text::printable(&field.to_string(), 40)),
            None => fault,
        }
    })
}

/// The fields of an object that say something.
fn given(object: Value) -> Map<String, Value> {
    let Value::Object(mut fields) = object else { return Map::new() };
    fields.retain(|_, value| !matches!(value, Value::Null | Value::Bool(false)));
    fields
}
