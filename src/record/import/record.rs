//! Our own record.

use jiff::Timestamp;

use super::format::{Content, Format};
use super::input::Stream;
use crate::model::Entry;
use crate::record::error::Fault;
use crate::record::reader::Reader;
use crate::record::timeline::{Entries, Timeline};

pub(super) const FORMAT: Format = Format {
    claims: |_, start| start.starts_with('{'),
    open: |input| {
        let mut reader = Reader::new(input.bytes());
        Ok(Content::Events(Box::new((reader.start()?, Timeline::new(reader)))))
    },
};

impl Entries for Reader<Stream> {
    fn next(&mut self) -> Result<Option<(Entry, Option<Timestamp>)>, Fault> {
        Ok(Reader::next(self)?.map(|entry| (entry, self.at)))
    }

    fn line(&self) -> usize {
        self.line
    }
}
