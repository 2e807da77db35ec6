//! The board: squares with marks in them or, if it is large, lines with stones on them.

mod geometry;
mod goban;
mod picture;
mod signs;
mod squares;
mod stones;

use super::prelude::*;
use geometry::Geometry;

pub use picture::Picture;
pub use signs::Sign;

impl Picture<'_> {
    /// The room that the board would take in `area`.
    pub fn room(&self, area: Rect) -> Rect {
        Geometry::new(area, self, None).card
    }

    /// Draws the board, scrolling `corner` if it must, and returns the room that it took.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, corner: &mut Option<Cell>) -> Rect {
        let geometry = Geometry::new(area, self, *corner);
        *corner = Some(geometry.corner());
        let draw = if self.legend.has_colours() { goban::draw } else { squares::draw };
        let label = draw(self, canvas, &geometry);
        self.coordinates(canvas, &geometry, label);
        for cell in geometry.visible() {
            canvas.target(geometry.cell(cell), &[Action::At(cell)]);
        }
        geometry.card
    }

    /// `style` is for the labels of every row and column but the cursor's.
    fn coordinates(&self, canvas: &mut Canvas, geometry: &Geometry, style: Style) {
        let (corner, size) = (geometry.corner(), self.board.board_size() as i32);
        let strong = if style == FAINT { BOLD } else { style.patch(BOLD).underlined() };
        let style = |has_cursor: bool| if has_cursor { strong } else { style };
        let (cursor_i, cursor_j) = self.cursor.map(|cell| (cell.i(), cell.j())).unzip();
        for j in geometry.columns.clone() {
            let cell = geometry.cell(Cell::new(corner.i(), j));
            // Where a cell has no middle column, its line is in the left one of the two.
            let is_left = self.legend.has_colours()
                && self.legend.is_lettered()
                && cell.width.is_multiple_of(2);
            let area = Rect::new(cell.x, geometry.frame.y, cell.width - u16::from(is_left), 1);
            // Where two digits would touch the next two, every other number is left out.
            if area.width > 2 || size < 10 || self.legend.is_lettered() || j % 2 == 0 {
                canvas.centre(area, &self.legend.column(j), style(cursor_j == Some(j)));
            }
        }
        for i in geometry.rows.clone() {
            let label = self.legend.row(i);
            let width = label.len() as u16;
            let y = middle(geometry.cell(Cell::new(i, corner.j()))).y;
            let area = Rect::new(geometry.frame.x + 2 - width, y, width, 1);
            canvas.put(area, Line::styled(label, style(cursor_i == Some(i))));
        }
        let frame = geometry.frame;
        let more = [
            (geometry.rows.start > 0, frame.x + 2, frame.y + 1, '↑'),
            (geometry.rows.end < size, frame.x + 2, frame.bottom() - 1, '↓'),
            (geometry.columns.start > 0, frame.x + 2, frame.y, '←'),
            (geometry.columns.end < size, frame.right() - 1, frame.y, '→'),
        ];
        for (_, x, y, arrow) in more.into_iter().filter(|&(is_hidden, ..)| is_hidden) {
            canvas.glyph(x, y, arrow, style(false).patch(BOLD));
        }
    }
}
