//! The room between the header and the status: the board, and a pane beside it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Padding};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, row};
use super::look::{BOLD, FAINT, PLAIN};
use crate::view::terminal::scene::Ui;

/// With this much taken from 80 columns, 19×19 still fits.
const WIDTH: u16 = 38;

fn middle(canvas: &Canvas) -> Rect {
    Rect { y: 2, height: canvas.window().height - 4, ..canvas.window() }
}

/// Draws a pane's edge and title, and returns the room for the board and the room in the pane.
pub fn split(canvas: &mut Canvas, title: &str) -> (Rect, Rect) {
    let all = middle(canvas);
    let width = WIDTH.max(all.width / 3).min(all.width / 2);
    let area = Rect { x: all.width - width, width, ..all };
    let block = Block::new().borders(Borders::LEFT).border_style(FAINT).padding(Padding::left(1));
    let inside = block.inner(area);
    canvas.put(area, block);
    canvas.put(row(inside, 0), Line::styled(title, BOLD));
    (Rect { width: area.x, ..all }, Rect { y: inside.y + 1, height: inside.height - 1, ..inside })
}

/// Draws the bus's events if they are asked for, and returns the room for the board.
pub fn events(canvas: &mut Canvas, ui: &Ui) -> Rect {
    if !ui.shows_events {
        return middle(canvas);
    }
    let (board, list) = split(canvas, "Events");
    let newest = ui.events.iter().skip(ui.events.len().saturating_sub(list.height.into()));
    for (n, event) in (0..).zip(newest) {
        let parts = event.splitn(3, ' ').zip([FAINT, BOLD, PLAIN]);
        let spans = parts.map(|(part, style)| Span::styled(part.to_owned() + " ", style));
        canvas.put(row(list, n), Line::from_iter(spans));
        if event.width() > list.width.into() {
            canvas.glyph(list.right() - 1, list.y + n, '…', FAINT);
        }
    }
    board
}
