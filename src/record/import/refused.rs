//! Formats that we know and do not read.

use std::path::Path;

use super::Format;
use crate::record::error::Fault;

const CONVERT: &str = "convert it to SGF, or write its moves in a text file, such as h8 i9 j7";
const UNPACK: &str = "unpack it first";
/// The extension of each, what it is, and what to do instead.
const KNOWN: &[(&str, &str, &str)] = &[
    ("lib", "a RenLib library (.lib)", CONVERT),
    ("pos", "a .pos position", CONVERT),
    ("bdt", "a .bdt database", CONVERT),
    ("zip", "a zip archive", UNPACK),
    ("gz", "a gzip file", UNPACK),
];

pub(super) const FORMAT: Format = Format {
    claims: |path, start| find(path, start).is_some(),
    open: |input| {
        let (_, what, advice) = find(&input.path, &input.start()).unwrap_or_default();
        Err(Fault::file(format!("it is {what}, which tictactoe does not read; {advice}")))
    },
};

fn find(path: &Path, start: &str) -> Option<(&'static str, &'static str, &'static str)> {
    let extension = if start.starts_with("\u{fffd}RenLib") {
        "lib"
    } else {
        // SGF is SGF under any name.
        path.extension().filter(|_| !start.starts_with("(;"))?.to_str()?
    };
    KNOWN.iter().copied().find(|(known, ..)| known.eq_ignore_ascii_case(extension))
}
