//! One line of the log, as text or as JSON.

use std::process;

use log::Record;
use log::kv::{self, Key, VisitSource};
use serde_json::{Map, Value};

use crate::app::args::LogFormat;
use crate::text;
use crate::view::EVENT_TARGET;

#[derive(Default)]
struct KeyValues(Vec<(String, Value)>);

/// The whole line with its newline, so that it goes out in one write and no process tears it.
pub fn of(record: &Record<'_>, role: &str, format: LogFormat) -> String {
    let time = format!("{:.3}", jiff::Timestamp::now());
    let (level, target) = (record.level(), record.target());
    let mut fields = KeyValues::default();
    // An event's message repeats its fields, for loggers that know no key-values.
    let message = if target == EVENT_TARGET { String::new() } else { record.args().to_string() };
    if !message.is_empty() {
        fields.0.push(("message".into(), message.into()));
    }
    let _ = record.key_values().visit(&mut fields);
    fields.0.retain(|(_, value)| !value.is_null() || target == EVENT_TARGET);
    let origin = [("pid", Value::from(process::id())), ("role", role.into())];
    let origin = origin.map(|(key, value)| (key.to_owned(), value));

    let line = match format {
        LogFormat::Text => {
            let mut line = format!("[{time} {level:<5} {target}]");
            for (key, value) in fields.0.into_iter().chain(origin) {
                line.extend([" ", &key, "=", &text::field(&value)]);
            }
            line
        }
        LogFormat::Json => {
            let level = level.as_str().to_lowercase();
            let head = [("time", time), ("level", level), ("target", target.into())];
            let head = head.map(|(key, value)| (key.to_owned(), value.into()));
            let mut object: Map<_, _> = head.into_iter().chain(origin).collect();
            for (key, value) in fields.0 {
                object.entry(key).or_insert(value);
            }
            Value::Object(object).to_string()
        }
    };
    text::escape_controls(line) + "\n"
}

impl<'a> VisitSource<'a> for KeyValues {
    fn visit_pair(&mut self, key: Key<'a>, value: kv::Value<'a>) -> Result<(), kv::Error> {
        let data = serde_json::to_value(&value).unwrap_or_else(|_| value.to_string().into());
        self.0.push((key.as_str().to_owned(), data));
        Ok(())
    }
}
