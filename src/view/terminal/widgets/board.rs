//! The board: its grid, labels and marks.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, row};
use super::geometry::Geometry;
use super::look::{self, BOLD, CHOSEN, FAINT};
use super::marks;
use crate::model::{Board, Cell, Game, Mark, Setup};
use crate::view::terminal::keymap::Action;

/// A position, and what to point out on it.
pub struct Picture<'a> {
    pub board: &'a Board,
    pub setup: &'a Setup,
    /// The cell that scrolling keeps in sight.
    pub focus: Cell,
    pub has_cursor: bool,
    pub last: Option<Cell>,
    /// A move that is suggested.
    pub better: Option<Cell>,
    pub line: &'a [Cell],
    /// The colours of a finished round.
    pub tint: Option<Style>,
}

impl<'a> Picture<'a> {
    /// The round as it stands, with no cursor.
    pub fn of(game: &'a Game) -> Picture<'a> {
        let (board, setup, last) = (game.board(), game.setup(), game.moves().last().copied());
        let (focus, line) = (last.unwrap_or(middle_cell(game)), game.winning_line());
        Picture { board, setup, focus, has_cursor: false, last, better: None, line, tint: None }
    }

    /// Draws the board, scrolling `corner` if it must, and returns the room that it took.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, corner: &mut Option<Cell>) -> Rect {
        let [o, x] = Mark::ALL.map(|mark| self.setup.token(mark).width() as u16);
        let geometry = Geometry::new(
            area,
            self.board.board_size() as u16,
            o.max(x),
            self.focus,
            corner.unwrap_or(Cell::new(0, 0)),
        );
        *corner = Some(geometry.corner());
        let Rect { x: left, y: top, width, height } = geometry.frame;
        let card = Rect::new(left.saturating_sub(1), top, width + 4, height).intersection(area);
        canvas.buffer.set_style(card, self.tint.unwrap_or_default());
        if geometry.is_ruled() {
            self.grid(canvas, &geometry);
        }
        self.labels(canvas, &geometry);
        for cell in geometry.visible() {
            self.cell(canvas, &geometry, cell);
        }
        if let Some(last) = self.last.filter(|last| geometry.visible().any(|cell| cell == *last)) {
            self.flag(canvas, geometry.cell(last), o.max(x));
        }
        if self.has_cursor {
            self.cursor(canvas, &geometry);
        }
        card
    }

    /// On a tint everything takes its text colour, which is the one that reads on it.
    fn tinted(&self, style: Style) -> Style {
        style.patch(self.tint.unwrap_or_default())
    }

    fn grid(&self, canvas: &mut Canvas, geometry: &Geometry) {
        const JOINTS: [[char; 3]; 3] = [['╭', '┬', '╮'], ['├', '┼', '┤'], ['╰', '┴', '╯']];
        let size = self.board.board_size() as i32;
        let place = |line: i32| usize::from(line > 0) + usize::from(line == size);
        for cell in geometry.visible() {
            let joint = |di, dj| JOINTS[place(cell.i() + di)][place(cell.j() + dj)];
            outline(canvas, geometry.cell(cell), ('─', '│'), joint, self.tinted(FAINT));
        }
    }

    fn labels(&self, canvas: &mut Canvas, geometry: &Geometry) {
        let (corner, size) = (geometry.corner(), self.board.board_size() as i32);
        let style =
            |is_focus: bool| self.tinted(if is_focus && self.has_cursor { BOLD } else { FAINT });
        for j in geometry.columns.clone() {
            let area =
                Rect { y: geometry.frame.y, height: 1, ..geometry.cell(Cell::new(corner.i(), j)) };
            // Where two digits would touch the next two, every other number is left out.
            let is_spaced = j % 2 == 1 && (j - self.focus.j()).abs() != 1;
            if area.width > 2 || size < 10 || is_spaced || j == self.focus.j() {
                centre(canvas, area, &(j + 1).to_string(), style(j == self.focus.j()));
            }
        }
        for i in geometry.rows.clone() {
            let area = Rect {
                x: geometry.frame.x,
                width: 2,
                ..middle(geometry.cell(Cell::new(i, corner.j())))
            };
            canvas.put(area, Line::styled(format!("{:2}", i + 1), style(i == self.focus.i())));
        }
        let frame = geometry.frame;
        let more = [
            (geometry.rows.start > 0, frame.x + 2, frame.y + 1, '↑'),
            (geometry.rows.end < size, frame.x + 2, frame.bottom() - 1, '↓'),
            (geometry.columns.start > 0, frame.x + 2, frame.y, '←'),
            (geometry.columns.end < size, frame.right() - 1, frame.y, '→'),
        ];
        for (_, x, y, arrow) in more.into_iter().filter(|&(is_hidden, ..)| is_hidden) {
            canvas.glyph(x, y, arrow, self.tinted(BOLD));
        }
    }

    fn cell(&self, canvas: &mut Canvas, geometry: &Geometry, cell: Cell) {
        let area = geometry.cell(cell);
        canvas.target(area, &[Action::At(cell)]);
        match self.board.get(cell) {
            Some(mark) => {
                let (token, ink) = (self.setup.token(mark), self.tinted(look::ink(mark)));
                match Mark::ALL.into_iter().find(|shape| shape.to_string() == token) {
                    Some(shape) if marks::fits(canvas, area.height) => {
                        marks::draw(canvas, area, shape, ink)
                    }
                    _ => centre(canvas, middle(area), token, ink),
                }
            }
            None if self.better == Some(cell) => {
                centre(canvas, middle(area), "*", self.tinted(BOLD))
            }
            None if self.board.board_size() == 3 && self.tint.is_none() => {
                let number = cell.i() * 3 + cell.column();
                centre(canvas, middle(area), &number.to_string(), self.tinted(FAINT));
            }
            None if geometry.is_ruled() => {}
            None => centre(canvas, area, "·", self.tinted(FAINT)),
        }
        if self.line.contains(&cell) {
            canvas.buffer.set_style(area, CHOSEN);
        }
    }

    /// Points out the last move.
    fn flag(&self, canvas: &mut Canvas, area: Rect, token_width: u16) {
        if area.height > 1 {
            canvas.glyph(area.right() - 1, area.y, '•', self.tinted(BOLD));
        } else {
            canvas.glyph(area.x, area.y, '(', self.tinted(BOLD));
            // The narrowest cells have a gap on the left only, and borrow their neighbour's.
            let is_narrow = area.width < token_width + 2;
            canvas.glyph(area.right() - u16::from(!is_narrow), area.y, ')', self.tinted(BOLD));
        }
    }

    fn cursor(&self, canvas: &mut Canvas, geometry: &Geometry) {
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
            outline(canvas, area, ('━', '┃'), corner, look::ink(self.board.to_move()));
        } else {
            let mark = self.board.get(self.focus).unwrap_or(self.board.to_move());
            canvas.buffer.set_style(area, CHOSEN.patch(look::ink(mark)));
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
    let edges = (left..right).flat_map(|x| [(x, top, across), (x, bottom, across)]);
    let sides = (top..bottom).flat_map(|y| [(left, y, down), (right, y, down)]);
    let corners = [
        (left, top, corner(0, 0)),
        (right, top, corner(0, 1)),
        (left, bottom, corner(1, 0)),
        (right, bottom, corner(1, 1)),
    ];
    for (x, y, glyph) in edges.chain(sides).chain(corners) {
        canvas.glyph(x, y, glyph, style);
    }
}

fn middle_cell(game: &Game) -> Cell {
    let middle = game.rules().board_size() as i32 / 2;
    Cell::new(middle, middle)
}

fn middle(area: Rect) -> Rect {
    row(area, (area.height - 1) / 2)
}

/// Leaves any odd column on the left.
fn centre(canvas: &mut Canvas, area: Rect, text: &str, style: Style) {
    let width = (text.width() as u16).min(area.width);
    let x = area.x + (area.width - width).div_ceil(2);
    canvas.put(Rect { x, width, ..area }, Line::styled(text, style));
}
