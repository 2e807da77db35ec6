//! A large board as gomoku players know it: stones on the crossings of lines.

use ratatui::style::Color;
use ratatui::widgets::{Block, BorderType};

use super::geometry::Geometry;
use super::picture::Picture;
use super::signs::Sign;
use super::stones::Stone;
use crate::view::terminal::widgets::prelude::*;
use crate::view::terminal::widgets::style::{BLACK, WOOD};

const GRAIN: Color = Color::Indexed(94);
const DARK: Color = Color::Indexed(234);
/// The square that an opening allows.
const SQUARE: Color = Color::Indexed(223);
/// What lies under the cursor, the last move and the winning line.
const CURSOR: Color = Color::Indexed(33);
const LAST: Color = Color::Indexed(160);
const LINE: Color = Color::Indexed(34);

/// Draws all but the labels, and returns their style.
pub fn draw(picture: &Picture<'_>, canvas: &mut Canvas, geometry: &Geometry) -> Style {
    let has_colour = canvas.look.is_colourful();
    if has_colour {
        // A finished round's colour frames the wood, on which both sides' stones still read.
        canvas.buffer.set_style(geometry.card, picture.tint.unwrap_or(PLAIN.bg(WOOD)));
        canvas.buffer.set_style(geometry.playing_area(), PLAIN.fg(GRAIN).bg(WOOD));
    }
    let size = geometry.cell(geometry.corner());
    let large = (size.height > 1).then(|| Stone::new(size));
    for cell in geometry.visible() {
        let area = geometry.cell(cell);
        match (picture.board.get(cell), &large) {
            (None, _) => crossing(picture, canvas, area, cell),
            // With no colour to fill it, the white stone is a ring.
            (Some(mark), Some(_)) if !has_colour && mark != picture.legend.black() => {
                canvas.put(area, Block::bordered().border_type(BorderType::Rounded));
            }
            (Some(mark), Some(stone)) => {
                stone.draw(canvas, area, PLAIN.fg(picture.legend.colour(mark)))
            }
            (Some(_), None) if picture.sign(cell).is_some() => {}
            (Some(mark), None) => small_stone(picture, canvas, area, mark),
        }
    }
    for cell in geometry.visible() {
        let area = geometry.cell(cell);
        if has_colour && picture.sign(cell) == Some(&Sign::Allowed) {
            canvas.buffer.set_style(area, PLAIN.bg(SQUARE));
        }
        highlight(picture, canvas, area, cell);
        if let Some(sign) = picture.sign(cell) {
            sign.draw(picture.legend, canvas, area);
            if picture.cursor == Some(cell) {
                canvas.buffer.set_style(middle(area), PLAIN.underlined());
            }
        }
    }
    picture.tint.unwrap_or(if has_colour { PLAIN.fg(DARK) } else { FAINT })
}

/// An empty point, and its lines. With no colour, lines would hide the stones.
fn crossing(picture: &Picture<'_>, canvas: &mut Canvas, area: Rect, cell: Cell) {
    const JOINTS: [[char; 3]; 3] = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
    let Rect { x, y, .. } = middle(area);
    let is_star = picture.is_star(cell);
    if !canvas.look.is_colourful() {
        return canvas.glyph(x, y, if is_star { '+' } else { '·' }, FAINT);
    }
    let last = picture.board.board_size() as i32 - 1;
    let edge = |n: i32| usize::from(n > 0) + usize::from(n == last);
    let (down, across) = (edge(cell.i()), edge(cell.j()));
    // In an even number of rows the middle lies between characters, so the lines run along their edges.
    let is_even = area.height.is_multiple_of(2);
    let left = if across == 0 { x + 1 } else { area.x };
    let right = if across == 2 { x + 1 } else { area.right() };
    let top = if down == 0 { y + 1 } else { area.y };
    let bottom = if down == 2 { y + 1 } else { area.bottom() };
    let (line, style) = if is_even { (' ', PLAIN.underlined()) } else { ('─', PLAIN) };
    for x in left..right {
        canvas.glyph(x, y, line, style);
    }
    for y in top..bottom {
        canvas.glyph(x, y, if is_even { '▕' } else { '│' }, PLAIN);
    }
    if is_star {
        canvas.glyph(x, y, if is_even { '▗' } else { '•' }, PLAIN);
    } else if !is_even {
        canvas.glyph(x, y, JOINTS[down][across], PLAIN);
    }
}

/// A stone one row high. In colour it is a wide character, which fills its square cell.
fn small_stone(picture: &Picture<'_>, canvas: &mut Canvas, area: Rect, mark: Mark) {
    if !canvas.look.is_colourful() {
        return canvas.put(middle(area), picture.legend.stone(mark));
    }
    // A font that lacks their pictures draws a disc and a ring, in the colour of the text.
    let stone = if mark == picture.legend.black() { "⚫" } else { "⚪" };
    canvas.put(area, Span::styled(stone, PLAIN.fg(BLACK)));
    canvas.buffer.set_style(area, PLAIN.bg(WOOD));
}

/// Points out the cursor, the winning line or the last move: by colour, or else by brackets.
fn highlight(picture: &Picture<'_>, canvas: &mut Canvas, area: Rect, cell: Cell) {
    let is_last = picture.last() == Some(cell);
    let (colour, style) = if picture.cursor == Some(cell) {
        (CURSOR, CHOSEN)
    } else if picture.line.contains(&cell) {
        (LINE, CHOSEN)
    } else if is_last {
        (LAST, BOLD)
    } else {
        return;
    };
    if canvas.look.is_colourful() {
        return canvas.buffer.set_style(area, PLAIN.bg(colour));
    }
    let [left, right] = if is_last { ['(', ')'] } else { ['[', ']'] };
    // In the narrowest cell, the left bracket takes the gap after the neighbour.
    let (y, style) = (middle(area).y, Style::reset().patch(style));
    canvas.glyph(area.x - u16::from(area.width == 2), y, left, style);
    canvas.glyph(area.right() - 1, y, right, style);
}
