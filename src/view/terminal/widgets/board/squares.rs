//! A board of squares, ruled if there is room, with the marks in them.

use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType};

use super::geometry::Geometry;
use super::picture::Picture;
use super::signs::Sign;
use crate::view::terminal::widgets::marks;
use crate::view::terminal::widgets::prelude::*;

/// Draws all but the labels, and returns their style.
pub fn draw(picture: &Picture<'_>, canvas: &mut Canvas, geometry: &Geometry) -> Style {
    // A finished round's colour frames the board, so that the marks keep their own.
    canvas.buffer.set_style(geometry.card, picture.tint.unwrap_or_default());
    canvas.buffer.set_style(geometry.playing_area(), Style::reset());
    for cell in geometry.visible() {
        if geometry.is_ruled() {
            outline(canvas, geometry.cell(cell), BorderType::Rounded, FAINT);
        }
        picture.square(canvas, geometry, cell);
    }
    if let Some(last) = geometry.visible().find(|&cell| picture.last() == Some(cell)) {
        picture.flag(canvas, geometry.cell(last));
    }
    if let Some(cursor) = picture.cursor {
        let (area, mover) = (geometry.cell(cursor), picture.board.to_move());
        if geometry.is_ruled() {
            outline(canvas, area, BorderType::Thick, style::ink(mover));
        } else {
            let mark = picture.board.get(cursor).unwrap_or(mover);
            canvas.buffer.set_style(area, CHOSEN.patch(style::ink(mark)));
        }
    }
    picture.tint.unwrap_or(FAINT)
}

impl Picture<'_> {
    fn square(&self, canvas: &mut Canvas, geometry: &Geometry, cell: Cell) {
        let area = geometry.cell(cell);
        // On 3×3 the free cells show their keys.
        let is_keyed = self.board.board_size() == 3 && self.tint.is_none() && self.cursor.is_some();
        match self.board.get(cell) {
            Some(mark) => {
                let (token, ink) = (self.legend.token(mark), style::ink(mark));
                match Mark::ALL.into_iter().find(|shape| shape.to_string() == token) {
                    Some(shape) if marks::fits(canvas, area.height) => {
                        marks::draw(canvas, area, shape, ink)
                    }
                    _ => canvas.centre(area, token, ink),
                }
                if self.line.contains(&cell) {
                    canvas.buffer.set_style(area, CHOSEN.patch(ink));
                }
            }
            None if is_keyed => {
                canvas.centre(area, &(cell.i() * 3 + cell.column()).to_string(), FAINT)
            }
            None if self.is_star(cell) => canvas.centre(area, "+", FAINT),
            None if !geometry.is_ruled() => canvas.centre(area, "·", FAINT),
            None => {}
        }
        match self.sign(cell) {
            Some(Sign::Move(number, _)) if area.height > 2 => {
                let corner = Rect { width: 2, height: 1, ..area };
                canvas.centre(corner, &number.to_string(), BOLD);
            }
            Some(sign) => sign.draw(self.legend, canvas, area),
            None => {}
        }
    }

    /// Points out the last move.
    fn flag(&self, canvas: &mut Canvas, area: Rect) {
        if area.height > 1 {
            canvas.glyph(area.right() - 1, area.y, '•', BOLD);
        } else {
            canvas.glyph(area.x, area.y, '(', BOLD);
            // The narrowest cells have a gap on the left only, and borrow their neighbour's.
            let is_narrow = area.width < self.legend.token_width() + 2;
            canvas.glyph(area.right() - u16::from(!is_narrow), area.y, ')', BOLD);
        }
    }
}

/// Draws a box around `inside`, joined to the lines that are there.
fn outline(canvas: &mut Canvas, inside: Rect, kind: BorderType, style: Style) {
    let block = Block::bordered().border_type(kind).border_style(style);
    canvas.put(inside.outer(Margin::new(1, 1)), block.merge_borders(MergeStrategy::Fuzzy));
}
