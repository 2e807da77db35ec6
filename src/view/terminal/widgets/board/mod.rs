//! The board: squares with marks in them or, if it is large, lines with stones on them.

mod geometry;
mod goban;
mod signs;
mod squares;

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

pub use signs::Sign;

use super::canvas::{Canvas, row};
use super::style::{BOLD, FAINT, PLAIN};
use crate::model::{Board, Cell, Mark};
use crate::view::terminal::keymap::Action;
use crate::view::terminal::legend::Legend;
use crate::view::terminal::scene::Scene;
use geometry::Geometry;

/// The most ghosts of a line that is not proved.
const GUESSES: usize = 8;

/// A position, and what to point out on it.
pub struct Picture<'a> {
    legend: Legend<'a>,
    board: &'a Board,
    /// The moves that led to it.
    moves: &'a [Cell],
    /// The cell that scrolling keeps in sight.
    focus: Cell,
    has_cursor: bool,
    line: Vec<Cell>,
    /// The colours of a finished round.
    tint: Option<Style>,
    /// Of two on one cell, the later shows.
    signs: Vec<(Cell, Sign)>,
}

impl<'a> Picture<'a> {
    /// `board`, which `moves` led to, with its forbidden cells and what the person has turned on.
    pub fn new(scene: &Scene<'a>, board: &'a Board, moves: &'a [Cell]) -> Picture<'a> {
        let last = moves.last().copied();
        let line = last.and_then(|last| board.winning_line(last)).unwrap_or_default();
        let mut signs = Vec::new();
        if scene.ui.shows_numbers {
            signs.extend((1..).zip(moves).map(|(number, &cell)| (cell, Sign::Move(number))));
        }
        if line.is_empty() {
            signs
                .extend(scene.shows_threats().then(|| signs::threats(board)).into_iter().flatten());
            signs.extend(board.forbidden().into_iter().map(|(cell, _)| (cell, Sign::Forbidden)));
        }
        let (legend, focus) = (scene.legend(), last.unwrap_or(board.rules().middle()));
        Picture { legend, board, moves, focus, has_cursor: false, line, tint: None, signs }
    }

    /// The round as it stands.
    pub fn of_round(scene: &Scene<'a>) -> Picture<'a> {
        Picture::new(scene, scene.game.board(), scene.game.moves())
    }

    pub fn cursor(self, cursor: Option<Cell>) -> Picture<'a> {
        Picture { focus: cursor.unwrap_or(self.focus), has_cursor: cursor.is_some(), ..self }
    }

    pub fn tint(self, tint: Option<Style>) -> Picture<'a> {
        Picture { tint, ..self }
    }

    pub fn signs(mut self, signs: impl IntoIterator<Item = (Cell, Sign)>) -> Picture<'a> {
        self.signs.extend(signs);
        self
    }

    /// Shows moves to come as numbered ghosts, in place of any other numbers. A line that
    /// does not end the round is a guess, and only its start is worth the room.
    pub fn ghosts(mut self, line: &[Cell]) -> Picture<'a> {
        self.signs.retain(|(_, sign)| line.is_empty() || !matches!(sign, Sign::Move(_)));
        let mut end = self.board.clone();
        line.iter().for_each(|&cell| _ = end.place(cell));
        let line = if end.outcome().is_some() { line } else { &line[..line.len().min(GUESSES)] };
        let first = self.board.to_move();
        let ghost = |n: usize| Sign::Ghost(n, if n % 2 == 1 { first } else { !first });
        self.signs((1..).zip(line).map(|(number, &cell)| (cell, ghost(number))))
    }

    /// Draws the board, scrolling `corner` if it must, and returns the room that it took.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, corner: &mut Option<Cell>) -> Rect {
        let geometry = Geometry::new(area, self.legend, self.focus, *corner);
        *corner = Some(geometry.corner());
        let card = geometry.card().intersection(area);
        let label = if self.legend.has_stones() {
            goban::draw(self, canvas, &geometry, card)
        } else {
            squares::draw(self, canvas, &geometry, card)
        };
        self.labels(canvas, &geometry, label);
        geometry.visible().for_each(|cell| canvas.target(geometry.cell(cell), &[Action::At(cell)]));
        card
    }

    fn sign(&self, cell: Cell) -> Option<&Sign> {
        self.signs.iter().rfind(|(at, _)| *at == cell).map(|(_, sign)| sign)
    }

    fn last(&self, geometry: &Geometry) -> Option<Cell> {
        self.moves.last().copied().filter(|&last| geometry.visible().any(|cell| cell == last))
    }

    /// On a tint everything takes its text colour, which is the one that reads on it.
    fn tinted(&self, style: Style) -> Style {
        style.patch(self.tint.unwrap_or_default())
    }

    /// True for the points that a large board marks, to steer by.
    fn is_star(&self, cell: Cell) -> bool {
        let size = self.board.board_size() as i32;
        let inset = if size >= 13 { 3 } else { 2 };
        let is_corner = |n| n == inset || n == size - 1 - inset;
        let is_middle = |n| size % 2 == 1 && n == size / 2;
        let is_either = |n| is_corner(n) || is_middle(n);
        let (i, j) = (cell.i(), cell.j());
        let is_star = is_corner(i) && is_corner(j) || is_middle(i) && is_middle(j);
        self.legend.is_large() && (is_star || size >= 19 && is_either(i) && is_either(j))
    }

    /// `style` is for the labels of every row and column but the cursor's.
    fn labels(&self, canvas: &mut Canvas, geometry: &Geometry, style: Style) {
        let (corner, size) = (geometry.corner(), self.board.board_size() as i32);
        let strong = if style == FAINT { BOLD } else { style.patch(BOLD).underlined() };
        let style = |is_focus: bool| if is_focus && self.has_cursor { strong } else { style };
        for j in geometry.columns.clone() {
            let cell = geometry.cell(Cell::new(corner.i(), j));
            let (area, label) =
                (Rect { y: geometry.frame.y, height: 1, ..cell }, self.legend.column(j));
            // Where two digits would touch the next two, every other number is left out.
            if area.width > 2 || size < 10 || self.legend.is_lettered() || j % 2 == 0 {
                centre(canvas, area, &label, style(j == self.focus.j()));
            }
        }
        for i in geometry.rows.clone() {
            let label = self.legend.row(i);
            let width = label.len() as u16;
            let area = Rect::new(geometry.frame.x + 2 - width, geometry.middle_row(i), width, 1);
            canvas.put(area, Line::styled(label, style(i == self.focus.i())));
        }
        let frame = geometry.frame;
        let more = [
            (geometry.rows.start > 0, frame.x + 2, frame.y + 1, '↑'),
            (geometry.rows.end < size, frame.x + 2, frame.bottom() - 1, '↓'),
            (geometry.columns.start > 0, frame.x + 2, frame.y, '←'),
            (geometry.columns.end < size, frame.right() - 1, frame.y, '→'),
        ];
        for (_, x, y, arrow) in more.into_iter().filter(|&(is_hidden, ..)| is_hidden) {
            canvas.glyph(x, y, arrow, PLAIN.patch(style(false)).patch(BOLD));
        }
    }
}

fn widest_token(legend: Legend<'_>) -> u16 {
    Mark::ALL.map(|mark| legend.token(mark).width() as u16).into_iter().max().unwrap_or(1)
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
