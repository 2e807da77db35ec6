//! A screen with no board on it.

use super::marks;
use super::prelude::*;

pub const NAME: &str = "t i c t a c t o e";

/// The room between the header and the status, for a list.
pub fn body(canvas: &Canvas) -> Rect {
    centred(canvas.window(), 100, canvas.window().height - 4).inner(Margin::new(1, 0))
}

/// Draws the logo if there is room, and the title, and returns the room for `rows` rows between.
pub fn draw(canvas: &mut Canvas, title: &str, rows: u16) -> Rect {
    const LOGO_ROWS: u16 = 5;
    let window = canvas.window();
    let room = Rect { height: window.height - 2, ..window };
    let logo_rows =
        if room.height >= rows + LOGO_ROWS + 3 && room.width >= 36 { LOGO_ROWS + 1 } else { 0 };
    let block = centred(room, room.width, logo_rows + 2 + rows);
    if logo_rows > 0 {
        let logo = centred(Rect { height: LOGO_ROWS, ..block }, 33, LOGO_ROWS);
        for (n, mark) in (0..).zip([Mark::O, Mark::X, Mark::O]) {
            let place = Rect { x: logo.x + n * 11, width: 11, ..logo };
            marks::draw(canvas, place, mark, style::ink(mark));
        }
    }
    canvas.put(row(block, logo_rows), Line::styled(title, BOLD).centered());
    below(block, logo_rows + 2)
}
