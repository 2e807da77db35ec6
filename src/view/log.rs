//! The event log.

use std::io;

use log::{Level, Record, kv};
use serde_json::Value;

use crate::controller::View;
use crate::model::Event;
use crate::protocol::{Reply, Update};

pub(crate) const EVENT_TARGET: &str = "tictactoe::event";

/// Logs each event as one line with the target `tictactoe::event`, at `info`, or `warn` for
/// a warning. The lines hold enough to replay the game.
///
/// The key-values are the event's JSON fields, then its `sender` and `cause`. The message repeats
/// the fields as text, for a logger that knows no key-values. Analysis, lists of saved games and
/// invitations, whose links are secret, are left out.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct LogView;

impl LogView {
    /// A view that writes to whichever logger the program has installed.
    pub fn new() -> LogView {
        LogView
    }
}

impl View for LogView {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        let level = match (update.event(), update.reply()) {
            (Event::Warning { .. }, _) => Level::Warn,
            (_, None | Some(Reply::Review(_))) => Level::Info,
            (_, Some(_)) => return Ok(()),
        };
        if log::log_enabled!(target: EVENT_TARGET, level) {
            let mut fields = serde_json::to_value(update)?;
            if let Some(sender) = update.sender() {
                fields["sender"] = serde_json::to_value(sender)?;
            }
            if let Some(cause) = update.cause() {
                fields["cause"] = cause.into();
            }
            let fields = fields.as_object().into_iter().flatten();
            let pairs: Vec<_> = fields.map(|(key, value)| (key.as_str(), plain(value))).collect();
            // The macros take only keys that are known when they are compiled.
            log::logger().log(
                &Record::builder()
                    .target(EVENT_TARGET)
                    .level(level)
                    .key_values(&pairs.as_slice())
                    .args(format_args!("{update}"))
                    .build(),
            );
        }
        Ok(())
    }
}

/// `value` as a type that every logger knows, if it has one.
fn plain(value: &Value) -> kv::Value<'_> {
    match (value.as_str(), value.as_u64(), value.as_bool()) {
        (Some(text), ..) => text.into(),
        (_, Some(number), _) => number.into(),
        (.., Some(flag)) => flag.into(),
        _ => kv::Value::from_serde(value),
    }
}
