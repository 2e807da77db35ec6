//! A screen with no board on it.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::canvas::{Canvas, centred, row};
use super::look::{self, BOLD};
use super::marks;
use crate::model::Mark;

/// Draws the title and the remark, and returns the room for `rows` rows between.
pub fn draw(canvas: &mut Canvas, rows: u16, remark: Option<&str>) -> Rect {
    const LOGO_ROWS: u16 = 5;
    let window = canvas.window();
    canvas.put(
        row(window, window.height - 2),
        Line::styled(remark.unwrap_or_default(), BOLD).centered(),
    );
    let room = Rect { height: window.height - 2, ..window };
    let logo_rows =
        if room.height >= rows + LOGO_ROWS + 3 && room.width >= 36 { LOGO_ROWS + 1 } else { 0 };
    let block = centred(room, room.width, logo_rows + 2 + rows);
    if logo_rows > 0 {
        let logo = centred(Rect { height: LOGO_ROWS, ..block }, 33, LOGO_ROWS);
        for (n, mark) in (0..).zip([Mark::O, Mark::X, Mark::O]) {
            marks::draw(
                canvas,
                Rect { x: logo.x + n * 11, width: 11, ..logo },
                mark,
                look::ink(mark),
            );
        }
    }
    canvas.put(row(block, logo_rows), Line::styled("t i c t a c t o e", BOLD).centered());
    Rect { y: block.y + logo_rows + 2, height: block.height - logo_rows - 2, ..block }
}
