//! The view for programs.

use std::io;

use super::lines::{Lines, Typed};
use super::stdio::print;
use crate::controller::{Context, Handle, View};

use crate::protocol::{Command, Request, Role, Update};

/// Writes each event to standard output as a line of JSON, and takes commands, in order,
/// from standard input.
#[derive(Debug, Default)]
pub struct JsonView {
    input: Lines,
}

impl JsonView {
    /// A view on standard input and output.
    pub fn new() -> JsonView {
        JsonView::default()
    }
}

impl View for JsonView {
    fn open(&mut self, handle: Handle) -> io::Result<()> {
        self.input.handle = Some(handle);
        Ok(())
    }

    fn show(&mut self, update: &Update) -> io::Result<()> {
        print(&update.to_json_line())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        Ok(self.request(context)?.map(|request| request.command))
    }

    fn request(&mut self, context: &Context<'_>) -> io::Result<Option<Request>> {
        if context.is_busy() {
            return Ok(None);
        }
        Ok(self.input.try_next()?.and_then(|typed| match typed {
            Typed::Line(line) => Some(Request::from_line(line)),
            Typed::End => (context.role() != Role::Watcher).then(|| Command::Quit.into()),
        }))
    }
}
