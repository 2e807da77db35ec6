//! A box over the screen.

use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use super::prelude::*;

/// Draws `lines` in a box above the footer, and returns the room that they have.
/// A click anywhere closes it.
pub fn draw(canvas: &mut Canvas, title: &str, lines: Vec<Line<'_>>) -> Rect {
    let window = Rect { height: canvas.window().height - 1, ..canvas.window() };
    let title = Span::styled(format!(" {title} "), BOLD.fg(Default::default()));
    let width =
        lines.iter().map(Line::width).chain([title.width()]).max().unwrap_or_default() as u16;
    let height = if width + 2 > window.width { window.height } else { lines.len() as u16 + 2 };
    // The padding gives way before the text does.
    let across = (window.width.saturating_sub(width + 2) / 2).min(2);
    let down = u16::from(height + 2 <= window.height);
    let area = centred(window, width + 2 + 2 * across, height + 2 * down);
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(FAINT);
    let block = block.title(title).padding(Padding::symmetric(across, down));
    let inside = block.inner(area);
    canvas.clear(area);
    canvas.put(area, Paragraph::new(lines).wrap(Wrap { trim: false }).block(block));
    canvas.target(window, &[Action::Back]);
    inside
}
