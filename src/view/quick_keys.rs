//! Two keys that act without Enter, while the terminal goes on echoing and editing lines.

use std::io::{self, Read};

use rustix::stdio::stdin;
use rustix::termios::{OptionalActions, SpecialCodeIndex, tcgetattr, tcsetattr};

use super::stdio::print;

/// The terminal's two spare line endings. As nothing else changes, not even `kill -9` can leave
/// it unusable.
const SLOTS: [SpecialCodeIndex; 2] = [SpecialCodeIndex::VEOL, SpecialCodeIndex::VEOL2];
const KEYS: [u8; 2] = *b"pe";

/// Has the terminal pass `p` and `e` on at once. Dropping it puts back what was there.
#[derive(Debug)]
pub(super) struct QuickKeys([u8; 2]);

/// Input in which a quick key at the start of a line is the whole line.
pub(super) struct Quick<R> {
    input: R,
    at_start: bool,
}

impl QuickKeys {
    /// `None` unless standard input is a terminal.
    pub(super) fn new() -> Option<QuickKeys> {
        swap(KEYS).map(QuickKeys)
    }

    /// Sets them again, as a shell takes them away from a job that is stopped.
    pub(super) fn renew(&self) {
        swap(KEYS);
    }
}

impl Drop for QuickKeys {
    fn drop(&mut self) {
        swap(self.0);
    }
}

fn swap(keys: [u8; 2]) -> Option<[u8; 2]> {
    let mut settings = tcgetattr(stdin()).ok()?;
    let old = [0, 1].map(|n| std::mem::replace(&mut settings.special_codes[SLOTS[n]], keys[n]));
    (old == keys || tcsetattr(stdin(), OptionalActions::Now, &settings).is_ok()).then_some(old)
}

impl<R> Quick<R> {
    pub(super) fn new(input: R) -> Quick<R> {
        Quick { input, at_start: true }
    }
}

impl<R: Read> Read for Quick<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut count = self.input.read(buffer)?;
        if let (true, 1, [key, next, ..]) = (self.at_start, count, &mut *buffer)
            && KEYS.contains(key)
        {
            (*next, count) = (b'\n', 2);
            print("\n")?;
        }
        self.at_start = buffer[..count].ends_with(b"\n");
        Ok(count)
    }
}
