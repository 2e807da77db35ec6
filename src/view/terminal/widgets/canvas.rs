//! A frame in the making, and what can be clicked on it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Paragraph, Widget, Wrap};

use crate::view::terminal::device::Look;
use crate::view::terminal::keymap::Action;

/// The least window that a game can be played in.
const SMALLEST: (u16, u16) = (24, 8);

#[derive(Debug)]
pub struct Canvas {
    pub buffer: Buffer,
    pub look: Look,
    pub targets: Targets,
}

/// What a click does, and where.
#[derive(Debug, Default)]
pub struct Targets(Vec<(Rect, Vec<Action>)>);

impl Targets {
    /// Of targets that overlap, the one drawn last counts.
    pub fn at(&self, x: u16, y: u16) -> &[Action] {
        let hit = self.0.iter().rfind(|(area, _)| area.contains(Position::new(x, y)));
        hit.map_or(&[], |(_, actions)| actions)
    }
}

impl Canvas {
    pub fn new(buffer: Buffer, look: Look) -> Canvas {
        Canvas { buffer, look, targets: Targets::default() }
    }

    pub fn window(&self) -> Rect {
        self.buffer.area
    }

    /// False, having said so, if the window is too small to play in.
    pub fn has_room(&mut self) -> bool {
        let (area, (width, height)) = (self.window(), SMALLEST);
        let has_room = area.width >= width && area.height >= height;
        if !has_room {
            let words = format!("Window too small. It needs {width}×{height}.");
            self.put(area, Paragraph::new(words).wrap(Wrap { trim: true }));
        }
        has_room
    }

    pub fn target(&mut self, area: Rect, actions: &[Action]) {
        self.targets.0.push((area, actions.to_vec()));
    }

    /// Draws as much of `widget` as falls inside the window.
    pub fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), &mut self.buffer);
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

/// Row `n` of `area`, which is empty if there is no such row.
pub fn row(area: Rect, n: u16) -> Rect {
    Rect { y: area.y + n, height: u16::from(n < area.height), ..area }
}
