//! A line of text being typed.

use super::prelude::*;
use crate::text;
use crate::view::terminal::screen::Step;

pub const WIDTH: u16 = 22;
/// More than any name, token or cell needs, so that one too long can be refused by name.
const LONGEST: usize = 80;

pub fn edit(field: &mut String, action: Action) -> Step {
    match action {
        Action::Erase => _ = field.pop(),
        Action::EraseAll => field.clear(),
        Action::Type(c) if !text::is_control(c) && field.chars().count() < LONGEST => field.push(c),
        _ => return Step::Pass,
    }
    Step::Stay
}

pub fn draw(canvas: &mut Canvas, area: Rect, text: &str, has_caret: bool) {
    canvas.put(area, Line::styled("·".repeat(area.width.into()), FAINT));
    let caret = Span::styled(if has_caret { " " } else { "" }, CHOSEN);
    let line = Line::from(vec![Span::raw(text), caret]).style(PLAIN.fg(Default::default()));
    let width = area.width.min(line.width() as u16);
    // Right-aligned, a line that is too long loses its start and not the caret.
    canvas.put(Rect { width, ..area }, line.right_aligned());
}
