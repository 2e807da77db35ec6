//! Dates.

use std::time::{Duration, UNIX_EPOCH};

use jiff::ZonedDateTime;

/// A time in `seconds` since 1970, as a local date and time.
pub fn date(seconds: u64) -> String {
    let time = UNIX_EPOCH.checked_add(Duration::from_secs(seconds));
    let time = time.and_then(|time| ZonedDateTime::try_from(time).ok());
    time.map(|time| time.strftime("%Y-%m-%d %H:%M").to_string()).unwrap_or_default()
}
