//! What the socket adds to the JSON view's protocol: asking for a seat.

use serde::{Deserialize, Serialize};

use crate::{Event, Mark};

pub(super) const ONLY_WATCHING: &str = "you are only watching";

/// From a client.
#[derive(Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case")]
pub(super) enum Request {
    Join { mark: Option<Mark> },
}

/// From the host, to one client. Like every such answer, it repeats the `seq` before it.
#[derive(Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum Answer {
    Seated { seq: u64, mark: Mark },
    Refused { seq: u64, message: String },
}

pub(super) fn to_line(message: &impl Serialize) -> String {
    serde_json::to_string(message).unwrap_or_default() + "\n"
}

/// The answer to a command that a client may not give.
pub(super) fn only_for_the_host(is_seated: bool) -> Event {
    Event::notice(if is_seated {
        "a guest can only move and start the next round"
    } else {
        ONLY_WATCHING
    })
}
