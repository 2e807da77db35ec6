//! A line of text being typed.

use termion::event::Key;

use super::device::Act;
use super::draw::Target;
use crate::text;

/// More than any name, token or cell needs, so that one too long can be refused by name.
const LONGEST: usize = 80;

/// Applies a key or a paste to `field`.
pub(super) fn edit(field: &mut String, act: &Act) {
    match *act {
        Act::Hit(Target::Key(Key::Backspace | Key::Ctrl('h'))) => _ = field.pop(),
        Act::Hit(Target::Key(Key::Ctrl('u' | 'w'))) => field.clear(),
        Act::Hit(Target::Key(Key::Char(c))) => append(field, &c.to_string()),
        Act::Paste(ref pasted) => append(field, pasted),
        _ => {}
    }
}

fn append(field: &mut String, typed: &str) {
    let room = LONGEST.saturating_sub(field.chars().count());
    field.extend(typed.chars().filter(|&c| !text::is_control(c)).take(room));
}
