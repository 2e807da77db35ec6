//! A board of squares, ruled if there is room, with the marks in them.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;

use super::geometry::Geometry;
use super::picture::Picture;
use super::signs::Sign;
use crate::model::{Cell, Mark};
use crate::view::terminal::widgets::style::{self, BOLD, CHOSEN, FAINT};
use crate::view::terminal::widgets::{Canvas, marks};

/// Draws all but the labels, and returns their style.
pub fn draw(picture: &Picture<'_>, canvas: &mut Canvas, geometry: &Geometry, card: Rect) -> Style {
    // A finished round's colour frames the board, so that the marks keep their own.
    canvas.buffer.set_style(card, picture.tint.unwrap_or_default());
    canvas.buffer.set_style(geometry.playing_area().intersection(card), Style::reset());
    if geometry.is_ruled() {
        picture.grid(canvas, geometry);
    }
    for cell in geometry.visible() {
        picture.square(canvas, geometry, cell);
    }
    if let Some(last) = picture.last().filter(|&last| geometry.shows(last)) {
        picture.flag(canvas, geometry.cell(last), picture.legend.token_width());
    }
    if picture.has_cursor {
        picture.outline_cursor(canvas, geometry);
    }
    picture.tint.unwrap_or(FAINT)
}

impl Picture<'_> {
    fn grid(&self, canvas: &mut Canvas, geometry: &Geometry) {
        const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];
        let size = self.board.board_size() as i32;
        let place = |line: i32| usize::from(line > 0) + usize::from(line == size);
        for cell in geometry.visible() {
            let joint = |di, dj| JOINTS[place(cell.i() + di)][place(cell.j() + dj)];
            outline(canvas, geometry.cell(cell), ('─', '│'), joint, FAINT);
        }
    }

    fn square(&self, canvas: &mut Canvas, geometry: &Geometry, cell: Cell) {
        let area = geometry.cell(cell);
        // On 3×3 the free cells show their keys.
        let is_keyed = self.board.board_size() == 3 && self.tint.is_none() && self.has_cursor;
        match self.board.get(cell) {
            Some(mark) => {
                let (token, ink) = (self.legend.token(mark), style::ink(mark));
                match Mark::ALL.into_iter().find(|shape| shape.to_string() == token) {
                    Some(shape) if marks::fits(canvas, area.height) => {
                        marks::draw(canvas, area, shape, ink)
                    }
                    _ => canvas.centre(area, token, ink),
                }
            }
            None if is_keyed => {
                canvas.centre(area, &(cell.i() * 3 + cell.column()).to_string(), FAINT)
            }
            None if self.is_star(cell) => canvas.centre(area, "+", FAINT),
            None if !geometry.is_ruled() => canvas.centre(area, "·", FAINT),
            None => {}
        }
        if let Some(mark) = self.board.get(cell)
            && self.line.contains(&cell)
        {
            canvas.buffer.set_style(area, CHOSEN.patch(style::ink(mark)));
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
    fn flag(&self, canvas: &mut Canvas, area: Rect, token_width: u16) {
        if area.height > 1 {
            canvas.glyph(area.right() - 1, area.y, '•', BOLD);
        } else {
            canvas.glyph(area.x, area.y, '(', BOLD);
            // The narrowest cells have a gap on the left only, and borrow their neighbour's.
            let is_narrow = area.width < token_width + 2;
            canvas.glyph(area.right() - u16::from(!is_narrow), area.y, ')', BOLD);
        }
    }

    fn outline_cursor(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let area = geometry.cell(self.focus);
        if geometry.is_ruled() {
            // Each corner by whether it is on the board's top or bottom, on its side, or on both.
            const CORNERS: [[char; 4]; 4] = [
                ['╆', '┲', '┢', '┏'],
                ['╅', '┱', '┪', '┓'],
                ['╄', '┺', '┡', '┗'],
                ['╃', '┹', '┩', '┛'],
            ];
            let is_edge = |line: i32| usize::from(line % self.board.board_size() as i32 == 0);
            let corner = |di: i32, dj: i32| {
                let edges = is_edge(self.focus.i() + di) + 2 * is_edge(self.focus.j() + dj);
                CORNERS[(2 * di + dj) as usize][edges]
            };
            outline(canvas, area, ('━', '┃'), corner, style::ink(self.board.to_move()));
        } else {
            let mark = self.board.get(self.focus).unwrap_or(self.board.to_move());
            canvas.buffer.set_style(area, CHOSEN.patch(style::ink(mark)));
        }
    }
}

/// Draws a box around `inside`. `corner(1, 0)` is its bottom left.
fn outline(
    canvas: &mut Canvas,
    inside: Rect,
    (across, down): (char, char),
    corner: impl Fn(i32, i32) -> char,
    style: Style,
) {
    let around = inside.outer(Margin::new(1, 1));
    let (left, right, top, bottom) = (around.x, around.right() - 1, around.y, around.bottom() - 1);
    for x in left..right {
        canvas.glyph(x, top, across, style);
        canvas.glyph(x, bottom, across, style);
    }
    for y in top..bottom {
        canvas.glyph(left, y, down, style);
        canvas.glyph(right, y, down, style);
    }
    for (di, dj) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        canvas.glyph([left, right][dj], [top, bottom][di], corner(di as i32, dj as i32), style);
    }
}
