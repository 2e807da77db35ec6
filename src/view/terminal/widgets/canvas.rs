//! A frame in the making, and what can be clicked on it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Span, Text};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};
use unicode_width::UnicodeWidthStr;

use crate::view::terminal::device::Look;
use crate::view::terminal::keymap::Action;

#[derive(Debug)]
pub struct Canvas {
    pub buffer: Buffer,
    pub look: Look,
    pub targets: Targets,
}

/// What a click does, and where. Of targets that overlap, the one drawn last counts.
pub type Targets = Vec<(Rect, Vec<Action>)>;

impl Canvas {
    pub fn window(&self) -> Rect {
        self.buffer.area
    }

    pub fn target(&mut self, area: Rect, actions: &[Action]) {
        self.targets.push((area, actions.to_vec()));
    }

    /// Draws as much of `widget` as falls inside the window.
    pub fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), &mut self.buffer);
    }

    /// Draws `widget` as something to click on.
    pub fn button(&mut self, area: Rect, widget: impl Widget, action: Action) {
        self.put(area, widget);
        self.target(area, &[action]);
    }

    /// Blanks `area`, and any wide character that reaches into it from the left.
    pub fn clear(&mut self, area: Rect) {
        self.put(area, Clear);
        for y in area.top()..area.bottom() {
            if let Some(cell) = self.buffer.cell_mut((area.x.wrapping_sub(1), y))
                && cell.symbol().width() > 1
            {
                cell.set_char(' ');
            }
        }
    }

    /// Writes `text` in the middle of `area`, leaving any odd column on the left.
    pub fn centre(&mut self, area: Rect, text: &str, style: Style) {
        let text = Span::styled(text, style);
        let width = (text.width() as u16).min(area.width);
        let x = area.x + (area.width - width).div_ceil(2);
        self.put(Rect { x, width, ..centred(area, width, 1) }, text);
    }

    pub fn glyph(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }
}

/// How many of at most `most` rows `text` fills at this width.
pub fn rows_filled(text: &Paragraph<'_>, width: u16, most: u16) -> u16 {
    let mut scratch = Buffer::empty(Rect::new(0, 0, width, most));
    text.render(scratch.area, &mut scratch);
    let last = scratch.content.iter().rposition(|cell| cell.symbol() != " ");
    last.map_or(1, |index| scratch.pos_of(index).1 + 1)
}

/// A rectangle of at most this size in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The character at the middle of `area`, or the one above and to the left of that.
pub fn middle(area: Rect) -> Rect {
    centred(area, 1, 1)
}

/// Up to `count` rows of `area`, from row `first` on.
pub fn rows(area: Rect, first: u16, count: u16) -> Rect {
    Rect { y: area.y + first, height: count.min(area.height.saturating_sub(first)), ..area }
}

/// Row `n` of `area`, which is empty if there is no such row.
pub fn row(area: Rect, n: u16) -> Rect {
    rows(area, n, 1)
}

/// `area` without its first `count` rows.
pub fn below(area: Rect, count: u16) -> Rect {
    rows(area, count, area.height)
}

/// `area` without its first `count` columns.
pub fn beside(area: Rect, count: u16) -> Rect {
    Rect { x: area.x + count, width: area.width.saturating_sub(count), ..area }
}

pub fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}
