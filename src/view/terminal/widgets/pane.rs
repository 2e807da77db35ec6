//! The room between the header and the status: the board, and a pane beside it.

use ratatui::widgets::{Block, Borders, Padding};

use super::board::Picture;
use super::prelude::*;
use super::{clocks, tree};

/// The least widths of a pane, and of the events. Beside those, 19×19 still fits 80 columns.
const WIDTH: u16 = 28;
const EVENTS_WIDTH: u16 = 38;
const MOVES_WIDTH: u16 = 22;
/// From this width on, a small board has its moves beside it too.
const WIDE: u16 = 100;

/// True if the board needs the header's second row, as 20×20 does in 24 rows.
pub fn is_tight(canvas: &Canvas, scene: &Scene<'_>) -> bool {
    scene.game.rules().board_size() + 4 == usize::from(canvas.window().height)
}

fn room(canvas: &Canvas, scene: &Scene<'_>) -> Rect {
    let y = if is_tight(canvas, scene) { 1 } else { 2 };
    Rect { y, height: canvas.window().height - y - 2, ..canvas.window() }
}

/// Draws a pane's edge and title, and returns the room for the board and the room in the pane.
pub fn split(canvas: &mut Canvas, scene: &Scene<'_>, title: &str) -> (Rect, Rect) {
    let least = if scene.game.rules().is_large() { WIDTH } else { EVENTS_WIDTH };
    split_off(canvas, scene, title, least)
}

/// The same with more room in the pane, as far as the board leaves any.
pub fn wide(canvas: &mut Canvas, scene: &Scene<'_>, title: &str) -> (Rect, Rect) {
    let board = 2 * scene.game.rules().board_size() as u16 + 6;
    let spare = canvas.window().width.saturating_sub(board);
    split_off(canvas, scene, title, spare.clamp(WIDTH, EVENTS_WIDTH))
}

fn split_off(canvas: &mut Canvas, scene: &Scene<'_>, title: &str, least: u16) -> (Rect, Rect) {
    let all = room(canvas, scene);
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
/// are asked for, or else the clocks and the moves, where the board leaves room.
pub fn round(canvas: &mut Canvas, scene: &Scene<'_>) -> Rect {
    const GAP: u16 = 3;
    let all = room(canvas, scene);
    let board = Picture::of_round(scene, None).room(all);
    let study = scene.study();
    let spare = all.width.saturating_sub(board.width + GAP + 1);
    let side = study.map_or(MOVES_WIDTH, |_| spare.clamp(MOVES_WIDTH, EVENTS_WIDTH));
    let width = board.width + GAP + side;
    let is_wanted = scene.game.rules().is_large()
        || all.width >= WIDE
        || scene.game.time_control().is_some()
        || study.is_some();
    if scene.ui.shows_events || width > all.width || !is_wanted {
        canvas.put(row(canvas.window(), all.y - 1), clocks::line(scene).right_aligned());
        return if scene.ui.shows_events { events(canvas, scene) } else { all };
    }
    let both = centred(all, width, all.height);
    let side = beside(Rect { y: board.y, height: board.height, ..both }, board.width + GAP);
    let side = clocks::draw(canvas, side, scene);
    let side = options(canvas, side, scene);
    match study {
        Some(study) => tree::draw(canvas, side, study, 0, scene),
        None => moves(canvas, side, scene),
    }
    Rect { width: board.width, ..both }
}

/// Lists what the opening lets a person here choose, each by its digit, and returns the room left.
fn options(canvas: &mut Canvas, mut area: Rect, scene: &Scene<'_>) -> Rect {
    let options = scene.options();
    for (digit, (label, _)) in ('1'..).zip(&options) {
        let text = wrapped(label.as_str());
        let place = rows(area, 0, rows_filled(&text, area.width - 4, 3));
        canvas.button(place, Span::styled(format!(" {digit} "), CHOSEN), Action::Type(digit));
        canvas.put(beside(place, 4), text);
        area = below(area, place.height);
    }
    below(area, u16::from(!options.is_empty()))
}

/// The last moves that fit, two to a row.
fn moves(canvas: &mut Canvas, area: Rect, scene: &Scene<'_>) {
    canvas.put(row(area, 0), Span::styled("Moves", BOLD));
    let (list, moves) = (below(area, 1), scene.game.moves());
    let first = moves.len().div_ceil(2).saturating_sub(list.height.into());
    for (n, (number, &cell)) in (0..).zip((1..).zip(moves).skip(2 * first)) {
        let style = if number == moves.len() { CHOSEN } else { PLAIN };
        let name = Span::styled(scene.legend().cell(cell), style);
        let place = beside(row(list, n / 2), n % 2 * MOVES_WIDTH / 2);
        canvas.put(place, Span::styled(format!("{number:3} "), FAINT) + name);
    }
}

fn events(canvas: &mut Canvas, scene: &Scene<'_>) -> Rect {
    let (board, list) = split_off(canvas, scene, "Events", EVENTS_WIDTH);
    let first = scene.ui.events.len().saturating_sub(list.height.into());
    for (n, line) in (0..).zip(scene.ui.events.range(first..)) {
        canvas.put(row(list, n), line);
        if line.width() > list.width.into() {
            canvas.glyph(list.right() - 1, list.y + n, '…', FAINT);
        }
    }
    board
}
