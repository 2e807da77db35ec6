//! A frame in the making, and what can be clicked on it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget, Wrap};
use termion::event::Key;

use super::look::{BOLD, FAINT, Look};
use crate::{Cell, Difficulty};

/// The least window that a game can be played in.
const SMALLEST: (u16, u16) = (24, 8);

/// What a key or a click means. Most buttons stand for their key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::view::terminal) enum Target {
    Key(Key),
    Cell(Cell),
    /// Unlike its key, which can be a slip in typing a cell, this button is never confirmed.
    Difficulty(Difficulty),
    /// A row of a list, and the key to press on it.
    Row(usize, Option<Key>),
}

/// A key as it is named, what it does, and the key itself if a click can stand for it.
pub(in crate::view::terminal) type KeyHint = (&'static str, &'static str, Option<Key>);

#[derive(Debug)]
pub(in crate::view::terminal) struct Canvas {
    pub(in crate::view::terminal) buffer: Buffer,
    pub(super) look: Look,
    targets: Vec<(Rect, Target)>,
}

impl Canvas {
    pub(in crate::view::terminal) fn new(area: Rect, look: Look) -> Canvas {
        Canvas { buffer: Buffer::empty(area), look, targets: Vec::new() }
    }

    pub(in crate::view::terminal) fn finish(&mut self) {
        self.look.apply(&mut self.buffer);
    }

    /// Of targets that overlap, the one drawn last.
    pub(in crate::view::terminal) fn target_at(&self, x: u16, y: u16) -> Option<Target> {
        let mut targets = self.targets.iter().rev();
        targets.find(|(area, _)| area.contains(Position::new(x, y))).map(|&(_, target)| target)
    }

    /// The whole window, or `None`, having said so, if it is too small to play in.
    pub(super) fn room(&mut self) -> Option<Rect> {
        let (area, (width, height)) = (self.buffer.area, SMALLEST);
        if area.width >= width && area.height >= height {
            return Some(area);
        }
        let words = format!("Window too small. It needs {width}×{height}.");
        Paragraph::new(words).wrap(Wrap { trim: true }).render(area, &mut self.buffer);
        None
    }

    pub(super) fn target(&mut self, area: Rect, target: Target) {
        self.targets.push((area, target));
    }

    /// Draws as much of `widget` as falls inside the window.
    pub(super) fn put(&mut self, area: Rect, widget: impl Widget) {
        widget.render(area.intersection(self.buffer.area), &mut self.buffer);
    }

    pub(super) fn glyph(&mut self, x: u16, y: u16, glyph: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// A centred row of key hints. Those that do not fit are dropped, from the middle.
    pub(super) fn key_hints(&mut self, row: Rect, hints: &[KeyHint]) {
        const GAP: u16 = 2;
        const ALWAYS_KEPT: usize = 2;
        let line = |&(key, action, _): &KeyHint| {
            Line::from(vec![Span::styled(key, BOLD), Span::raw(" "), Span::styled(action, FAINT)])
        };
        let width = |hints: &[KeyHint]| {
            hints.iter().map(|hint| line(hint).width() as u16 + GAP).sum::<u16>()
        };
        let mut hints = hints.to_vec();
        while width(&hints) > row.width && hints.len() > ALWAYS_KEPT {
            hints.remove(hints.len() - ALWAYS_KEPT - 1);
        }
        let mut x = row.x + (row.width + GAP).saturating_sub(width(&hints)) / 2;
        for hint in &hints {
            let area = Rect { x, width: line(hint).width() as u16, ..row };
            self.put(area, line(hint));
            self.targets.extend(hint.2.map(|key| (area, Target::Key(key))));
            x = area.right() + GAP;
        }
    }
}

/// How many of at most `most` rows `text` fills at this width.
pub(super) fn rows_filled(text: &Paragraph<'_>, width: u16, most: u16) -> u16 {
    let mut scratch = Buffer::empty(Rect::new(0, 0, width, most));
    text.render(scratch.area, &mut scratch);
    let last = scratch.content.iter().rposition(|cell| cell.symbol() != " ");
    last.map_or(1, |index| scratch.pos_of(index).1 + 1)
}

/// A rectangle of at most this size in the middle of `area`.
pub(super) fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// Row `n` of `area`, which is empty if there is no such row.
pub(super) fn row(area: Rect, n: u16) -> Rect {
    Rect { y: area.y + n, height: u16::from(n < area.height), ..area }
}
