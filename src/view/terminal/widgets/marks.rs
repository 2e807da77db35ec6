//! O and X drawn to any size.

use ratatui::symbols::pixel::QUADRANTS;

use super::prelude::*;
use crate::view::terminal::device::Glyphs;

/// True if a mark drawn this many rows high can be made out.
pub fn fits(canvas: &Canvas, rows: u16) -> bool {
    rows >= if canvas.look.glyphs == Glyphs::All { 2 } else { 5 }
}

/// Draws `mark` in the middle of `area`, which is about twice as wide as it is high.
pub fn draw(canvas: &mut Canvas, area: Rect, mark: Mark, style: Style) {
    let is_coarse = canvas.look.glyphs != Glyphs::All;
    // Lengths are in rows. A column is half a row wide.
    let (width, height) = (f32::from(area.width), f32::from(area.height));
    let radius = if area.height <= 3 || is_coarse && area.height <= 7 { 0.5 } else { 0.4 } * height;
    let stroke = (radius * 0.3).max(if is_coarse { 0.8 } else { 0.5 });
    let is_inked = |column: f32, row: f32| {
        let (x, y) = ((column - width / 2.0).abs() / 2.0, (row - height / 2.0).abs());
        match mark {
            Mark::O => (radius - stroke..=radius).contains(&x.hypot(y)),
            Mark::X => (x - y).abs() <= (radius * 0.22).max(0.3) && x.max(y) <= radius,
        }
    };
    for position in area.positions() {
        let (column, row) = (f32::from(position.x - area.x), f32::from(position.y - area.y));
        let glyph = if is_coarse {
            if is_inked(column + 0.5, row + 0.5) { '█' } else { ' ' }
        } else {
            let quarters = [(0.75, 0.75), (0.25, 0.75), (0.75, 0.25), (0.25, 0.25)];
            let bit = |(dx, dy)| usize::from(is_inked(column + dx, row + dy));
            QUADRANTS[quarters.into_iter().fold(0, |bits, quarter| bits * 2 + bit(quarter))]
        };
        if glyph != ' ' {
            canvas.glyph(position.x, position.y, glyph, style);
        }
    }
}
