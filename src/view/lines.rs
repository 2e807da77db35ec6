//! Standard input as lines.

use std::io::{self, BufReader, Read};

use super::quick_keys::{Quick, QuickKeys};
use super::stdio::Feed;
use crate::controller::Handle;
use crate::text::{self, Line};

#[derive(Debug)]
pub(super) enum Typed {
    Line(Line),
    End,
}

/// Starts reading on first use, so that a view that takes no input leaves it for the next program.
#[derive(Debug, Default)]
pub(super) struct Lines {
    pub(super) feed: Option<Feed<io::Result<Typed>>>,
    /// Each line wakes the Controller through this.
    pub(super) handle: Option<Handle>,
    pub(super) quick_keys: Option<QuickKeys>,
}

impl Lines {
    /// Has the Controller poll again.
    pub(super) fn wake(&self) {
        if let Some(handle) = &self.handle {
            handle.wake();
        }
    }

    pub(super) fn try_next(&mut self) -> io::Result<Option<Typed>> {
        if let Some(keys) = &self.quick_keys {
            keys.renew();
        }
        if let (None, Some(handle)) = (&self.feed, &self.handle) {
            let is_quick = self.quick_keys.is_some();
            self.feed = Some(Feed::spawn(handle.clone(), move |stdin, deliver| {
                if is_quick { read(Quick::new(stdin), deliver) } else { read(stdin, deliver) }
            })?);
        }
        let Some(feed) = &mut self.feed else { return Ok(None) };
        let typed = feed.try_next().transpose()?;
        if let Some(Typed::End) = typed {
            feed.handle.note_end_of_input();
        }
        Ok(typed)
    }
}

fn read(stdin: impl Read, deliver: &dyn Fn(io::Result<Typed>) -> bool) {
    let mut input = BufReader::with_capacity(text::LINE_LIMIT, stdin);
    loop {
        let typed = text::read_line(&mut input).map(|line| line.map_or(Typed::End, Typed::Line));
        let is_last = !matches!(typed, Ok(Typed::Line(_)));
        if !deliver(typed) || is_last {
            return;
        }
    }
}
