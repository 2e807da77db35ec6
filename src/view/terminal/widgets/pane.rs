//! The room between the header and the status: the board, and a pane beside it.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Padding};

use super::board::Picture;
use super::canvas::{Canvas, below, beside, centred, row};
use super::moves;
use super::style::{BOLD, FAINT};
use crate::view::terminal::scene::Scene;

/// The least widths of a pane, and of the events. Beside those, 19×19 still fits 80 columns.
const WIDTH: u16 = 28;
const EVENTS_WIDTH: u16 = 38;
/// From this width on, a small board has its moves beside it too.
const WIDE: u16 = 100;

/// True if the board needs the header's second row, as 20×20 does in 24 rows.
pub fn is_tight(canvas: &Canvas, scene: &Scene<'_>) -> bool {
    scene.game.rules().board_size() + 4 == usize::from(canvas.window().height)
}

fn middle(canvas: &Canvas, scene: &Scene<'_>) -> Rect {
    let y = if is_tight(canvas, scene) { 1 } else { 2 };
    Rect { y, height: canvas.window().height - y - 2, ..canvas.window() }
}

/// Draws a pane's edge and title, and returns the room for the board and the room in the pane.
pub fn split(canvas: &mut Canvas, scene: &Scene<'_>, title: &str) -> (Rect, Rect) {
    split_off(canvas, scene, title, if scene.legend().is_large() { WIDTH } else { EVENTS_WIDTH })
}

fn split_off(canvas: &mut Canvas, scene: &Scene<'_>, title: &str, least: u16) -> (Rect, Rect) {
    let all = middle(canvas, scene);
    let width = least.max(all.width / 3).min(all.width / 2);
    let area = Rect { x: all.width - width, width, ..all };
    let block =
        Block::new().borders(Borders::LEFT).border_style(FAINT).padding(Padding::horizontal(1));
    let inside = block.inner(area);
    canvas.put(area, block);
    canvas.put(row(inside, 0), Line::styled(title, BOLD));
    (Rect { width: area.x, ..all }, below(inside, 1))
}

/// Draws what goes beside a round, and returns the room for the board: the bus's events if they
/// are asked for, or else the moves, where the board leaves room.
pub fn round(canvas: &mut Canvas, scene: &Scene<'_>) -> Rect {
    const GAP: u16 = 3;
    if scene.ui.shows_events {
        return events(canvas, scene);
    }
    let all = middle(canvas, scene);
    let board = Picture::of_round(scene).room(all);
    let width = board.width + GAP + moves::WIDTH;
    if width > all.width || !scene.legend().is_large() && all.width < WIDE {
        return all;
    }
    let both = centred(all, width, all.height);
    let side = beside(Rect { y: board.y, height: board.height, ..both }, board.width + GAP);
    moves::draw(canvas, side, scene);
    Rect { width: board.width, ..both }
}

fn events(canvas: &mut Canvas, scene: &Scene<'_>) -> Rect {
    let ui = &scene.ui;
    let (board, list) = split_off(canvas, scene, "Events", EVENTS_WIDTH);
    let newest = ui.events.iter().skip(ui.events.len().saturating_sub(list.height.into()));
    for (n, event) in (0..).zip(newest) {
        let line = Line::from_iter([
            Span::styled(format!("{} ", event.seq), FAINT),
            Span::styled(&event.name, BOLD),
            Span::raw(format!(" {}", event.details)),
        ]);
        canvas.put(row(list, n), &line);
        if line.width() > list.width.into() {
            canvas.glyph(list.right() - 1, list.y + n, '…', FAINT);
        }
    }
    board
}
