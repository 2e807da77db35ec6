//! The event log.

use std::io;

use log::kv::{self, Key, Source, VisitSource};
use log::{Level, Record};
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

struct Fields(Value);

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
            // The macros take only keys that are known when they are compiled.
            log::logger().log(
                &Record::builder()
                    .target(EVENT_TARGET)
                    .level(level)
                    .key_values(&Fields(fields))
                    .args(format_args!("{update}"))
                    .build(),
            );
        }
        Ok(())
    }
}

impl Source for Fields {
    fn visit<'a>(&'a self, visitor: &mut dyn VisitSource<'a>) -> Result<(), kv::Error> {
        self.0.as_object().into_iter().flatten().try_for_each(|(key, value)| {
            let value = match (value.as_str(), value.as_u64(), value.as_bool()) {
                (Some(text), ..) => text.into(),
                (_, Some(number), _) => number.into(),
                (.., Some(flag)) => flag.into(),
                _ => kv::Value::from_serde(value),
            };
            visitor.visit_pair(Key::from_str(key), value)
        })
    }
}
