//! The event log.

use std::io;

use crate::{Update, View};

/// Logs each event as one line, at `info`, with the target `tictactoe::event`.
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
        log::info!(target: "tictactoe::event", "{update}");
        Ok(())
    }
}
