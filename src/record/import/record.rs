//! Our own record.

use jiff::Timestamp;

use super::input::Stream;
use super::{Content, Format};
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

/// The `at` of a line that has been parsed already. No string can hold its bare quotes.
pub(in crate::record) fn written_at(line: &[u8]) -> Option<Timestamp> {
    let (_, rest) = str::from_utf8(line).ok()?.rsplit_once("\"at\":")?;
    rest.split('"').nth(1)?.parse().ok()
}

impl Entries for Reader<Stream> {
    fn next(&mut self) -> Result<Option<(Entry, Option<Timestamp>)>, Fault> {
        Ok(Reader::next(self)?.map(|entry| (entry, self.at)))
    }

    fn line(&self) -> usize {
        self.line
    }
}
