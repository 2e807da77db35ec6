//! The view for programs.

use std::io;

use super::feed::{Feed, Typed};
use super::words;
use crate::{Command, Context, Handle, Reason, Role, Update, View};

/// Writes each event to standard output as a line of JSON, and takes commands, in order,
/// from standard input.
#[derive(Debug, Default)]
pub struct JsonView {
    input: Option<Feed<Typed>>,
    handle: Option<Handle>,
}

impl JsonView {
    /// A view on standard input and output.
    pub fn new() -> JsonView {
        JsonView::default()
    }
}

impl View for JsonView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        words::print(&update.to_json_line())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        if context.is_busy() || context.role() == Role::Replay {
            return Ok(None);
        }
        let input = Feed::lines(&mut self.input)?;
        self.handle.iter().for_each(|handle| input.attach(handle));
        Ok(match input.try_next().transpose()? {
            None => None,
            Some(None) => (context.role() != Role::Watcher).then_some(Command::Quit),
            Some(Some(line)) => Some(line.map_or_else(
                |too_long| Command::Reject(Reason::Unreadable, too_long.to_string()),
                |line| Command::from_json(&line),
            )),
        })
    }
}
