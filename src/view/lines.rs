//! Standard input as lines.

use std::io::{self, BufReader, Read};

use super::feed::Feed;
use super::quick_keys::{Quick, QuickKeys};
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
    feed: Option<Feed<io::Result<Typed>>>,
    handle: Option<Handle>,
    pub(super) quick_keys: Option<QuickKeys>,
}

impl Lines {
    /// From now on, each line wakes the Controller.
    pub(super) fn attach(&mut self, handle: Handle) {
        self.handle = Some(handle);
    }

    /// Has the Controller poll again.
    pub(super) fn wake(&self) {
        if let Some(handle) = &self.handle {
            handle.wake();
        }
    }

    pub(super) fn try_next(&mut self) -> io::Result<Option<Typed>> {
        let typed = self.feed()?.try_next().transpose()?;
        if let (Some(Typed::End), Some(handle)) = (&typed, &self.handle) {
            handle.note_end_of_input();
        }
        Ok(typed)
    }

    fn feed(&mut self) -> io::Result<&mut Feed<io::Result<Typed>>> {
        if let Some(keys) = &self.quick_keys {
            keys.renew();
        }
        let feed = match (self.feed.take(), &self.quick_keys) {
            (Some(feed), _) => feed,
            (None, Some(_)) => Feed::spawn(|stdin, deliver| read(Quick::new(stdin), deliver))?,
            (None, None) => Feed::spawn(read)?,
        };
        if let Some(handle) = &self.handle {
            feed.attach(handle);
        }
        Ok(self.feed.insert(feed))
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
