//! Our own record.

use super::format::{Content, Format};
use super::input::Stream;
use crate::protocol::Entry;
use crate::record::error::Fault;
use crate::record::reader::Reader;
use crate::record::timeline::{Entries, Timeline};

pub(super) const FORMAT: Format = Format {
    claims: |_, start| start.starts_with('{'),
    open: |input| Ok(Content::Events(Timeline::new(Reader::new(input.bytes())).into())),
};

impl Entries for Reader<Stream> {
    fn next(&mut self) -> Result<Option<Entry>, Fault> {
        Reader::next(self)
    }

    fn line(&self) -> usize {
        self.line
    }
}
