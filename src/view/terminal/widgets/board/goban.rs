//! A large board as gomoku players know it: stones on the crossings of lines.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::geometry::Geometry;
use super::picture::Picture;
use crate::model::Cell;
use crate::view::terminal::device::Colours;
use crate::view::terminal::widgets::Canvas;
use crate::view::terminal::widgets::style::{BLACK, BOLD, CHOSEN, FAINT, PLAIN, WHITE, WOOD};

const GRAIN: Color = Color::Indexed(136);
const DARK: Color = Color::Indexed(58);
const CURSOR: Color = Color::Indexed(33);
const LAST: Color = Color::Indexed(160);
const LINE: Color = Color::Indexed(71);

/// Draws all but the labels, and returns their style.
pub fn draw(picture: &Picture<'_>, canvas: &mut Canvas, geometry: &Geometry, card: Rect) -> Style {
    let has_colour = canvas.look.colours == Colours::All;
    if has_colour {
        // A finished round's colour frames the wood, on which both sides' stones still read.
        canvas.buffer.set_style(card, picture.tint.unwrap_or(PLAIN.bg(WOOD)));
        canvas
            .buffer
            .set_style(geometry.playing_area().intersection(card), PLAIN.fg(GRAIN).bg(WOOD));
    }
    for cell in geometry.visible() {
        crossing(picture, canvas, geometry, cell);
    }
    let is_roomy = has_colour && geometry.cell(geometry.corner()).height > 1;
    for cell in geometry.visible() {
        let place = geometry.point(cell);
        if let Some(mark) = picture.board.get(cell) {
            if is_roomy {
                large_stone(canvas, place, picture.legend.colour(mark));
            }
            // On a large stone this is unseen, but a screen reader or a copy of the text finds it.
            canvas.put(Rect { x: place.x + 1, width: 1, ..place }, picture.legend.stone(mark));
        }
    }
    for cell in geometry.visible() {
        let place = geometry.point(cell);
        if picture.line.contains(&cell) && is_roomy {
            canvas.buffer.set_style(place, PLAIN.fg(LINE));
        } else if picture.line.contains(&cell) {
            canvas.buffer.set_style(place, if has_colour { PLAIN.bg(LINE) } else { CHOSEN });
        }
        if let Some(sign) = picture.sign(cell) {
            sign.draw(picture.legend, canvas, place);
        }
    }
    let last = picture.last().filter(|&last| geometry.shows(last));
    match last.map(|last| geometry.point(last)) {
        Some(place) if is_roomy => canvas.buffer.set_style(place, PLAIN.fg(LAST)),
        Some(place) => bracket(canvas, place, ['(', ')'], BOLD.fg(LAST)),
        None => {}
    }
    if picture.has_cursor {
        cursor(picture, canvas, geometry.point(picture.focus), last == Some(picture.focus));
    }
    picture.tint.unwrap_or(if has_colour { PLAIN.fg(DARK) } else { FAINT })
}

/// An empty point, and the lines to its right and below. With no colour, lines would hide the stones.
fn crossing(picture: &Picture<'_>, canvas: &mut Canvas, geometry: &Geometry, cell: Cell) {
    const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let (place, step) = (geometry.point(cell), geometry.cell(cell));
    let (x, y, is_star) = (place.x + 1, place.y, picture.is_star(cell));
    if canvas.look.colours != Colours::All {
        return canvas.glyph(x, y, if is_star { '+' } else { '·' }, FAINT);
    }
    let last = picture.board.board_size() as i32 - 1;
    let edge = |n: i32| usize::from(n > 0) + usize::from(n == last);
    match is_star {
        true => canvas.glyph(x, y, '•', PLAIN.fg(DARK)),
        false => canvas.glyph(x, y, JOINTS[edge(cell.i())][edge(cell.j())], PLAIN),
    }
    if cell.j() + 1 < geometry.columns.end {
        (1..step.width).for_each(|dx| canvas.glyph(x + dx, y, '─', PLAIN));
    }
    if cell.i() + 1 < geometry.rows.end {
        (1..step.height).for_each(|dy| canvas.glyph(x, y + dy, '│', PLAIN));
    }
}

/// A stone two rows high, around its crossing. It shares the cells at its rim with its neighbours.
fn large_stone(canvas: &mut Canvas, place: Rect, colour: Color) {
    let (x, y) = (place.x + 1, place.y);
    let (ink, inverse) = (PLAIN.fg(colour).bg(WOOD), PLAIN.fg(WOOD).bg(colour));
    // Stones are drawn in reading order, so a neighbour is above or to the left.
    let mut rim = |(x, y), (neighbour_x, neighbour_y), [alone, seam, half]: [char; 3]| {
        let neighbour = canvas.buffer.cell((neighbour_x, neighbour_y)).map(|cell| cell.bg);
        match neighbour.filter(|shade| [BLACK, WHITE].contains(shade)) {
            None => canvas.glyph(x, y, alone, ink),
            Some(shade) if shade == colour => canvas.glyph(x, y, seam, inverse),
            Some(shade) => canvas.glyph(x, y, half, ink.bg(shade)),
        }
    };
    rim((x - 2, y), (x - 3, y), ['▐', '┃', '▐']);
    for (x, top) in (x - 1..).zip(['▃', '▄', '▃']) {
        rim((x, y - 1), (x, y - 2), [top, '━', '▄']);
    }
    canvas.glyph(x + 2, y, '▌', ink);
    for (x, bottom) in (x - 1..).zip(['▅', '▄', '▅']) {
        canvas.glyph(x, y, ' ', inverse);
        canvas.glyph(x, y + 1, bottom, inverse);
    }
}

/// Puts a pair of glyphs to the left and the right of a point.
fn bracket(canvas: &mut Canvas, place: Rect, [left, right]: [char; 2], style: Style) {
    canvas.glyph(place.x, place.y, left, style);
    canvas.glyph(place.x + 2, place.y, right, style);
}

fn cursor(picture: &Picture<'_>, canvas: &mut Canvas, place: Rect, is_on_last: bool) {
    let has_colour = canvas.look.colours == Colours::All;
    if picture.sign(picture.focus).is_some() {
        return canvas.buffer.set_style(place, PLAIN.underlined());
    }
    let style = if has_colour { BOLD.fg(WHITE).bg(CURSOR) } else { CHOSEN };
    bracket(canvas, place, if is_on_last { ['(', ')'] } else { ['[', ']'] }, style);
    if has_colour && picture.board.get(picture.focus).is_none() {
        canvas.buffer.set_style(place, style);
    }
}
