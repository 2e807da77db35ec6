//! The line under the board.

use ratatui::widgets::{Paragraph, Wrap};

use super::board::Sign;
use super::prelude::*;
use super::style::SEPARATOR;
use crate::model::Outcome;

const MOST_ROWS: u16 = 6;

/// Draws `line` under `board`. On a tint it is a button for Enter.
pub fn draw(canvas: &mut Canvas, board: Rect, line: Line<'_>, tint: Option<Style>) {
    let area = canvas.window();
    let width = (line.width() as u16 + 2).max(board.width).min(area.width);
    let x = (board.x + board.width / 2).saturating_sub(width / 2).min(area.width - width);
    let text = Paragraph::new(line).centered().wrap(Wrap { trim: false });
    let rows = rows_filled(&text, width, MOST_ROWS);
    // A long status covers the board, or first the footer if the window is low.
    let above_footer = u16::from(rows == 1 || area.height >= 16 && board.y != 1);
    let place = Rect::new(x, area.bottom() - rows - above_footer, width, rows);
    canvas.clear(place);
    canvas.put(place, text);
    if let Some(tint) = tint {
        canvas.buffer.set_style(place, tint.patch(BOLD));
        canvas.target(place, &[Action::Enter]);
    }
}

pub fn add<'a>(line: &mut Line<'a>, text: impl Into<std::borrow::Cow<'a, str>>, style: Style) {
    line.extend([Span::styled(SEPARATOR, FAINT), Span::styled(text, style)]);
}

/// Draws a remark on a screen that has no other status.
pub fn remark(canvas: &mut Canvas, scene: &Scene<'_>) {
    if let Some(remark) = &scene.ui.note {
        draw(canvas, canvas.window(), Line::styled(remark, BOLD), None);
    }
}

/// A side, and then `text`.
pub fn turn<'a>(scene: &Scene<'a>, mark: Mark, text: impl Into<Span<'a>>) -> Line<'a> {
    scene.legend().badge(mark).into_iter().chain([text.into()]).collect()
}

/// Adds the remark, or else how to read the threats, or else `extra` if the window has room.
pub fn finish<'a>(line: &mut Line<'a>, canvas: &Canvas, scene: &'a Scene, extra: Option<String>) {
    if let Some(note) = &scene.ui.note {
        add(line, note, BOLD);
    } else if scene.shows_threats() {
        add(line, Sign::THREATS, FAINT);
    } else if let Some(text) = extra
        && canvas.window().width >= 40
    {
        add(line, text, FAINT);
    }
}

/// The last move of a round that goes on.
pub fn last_move(scene: &Scene<'_>) -> Option<String> {
    let legend = scene.legend();
    let mover = scene.game.to_move().map(|_| !scene.game.board().to_move())?;
    Some(format!("{} played {}", legend.side(mover), legend.cell(*scene.game.moves().last()?)))
}

/// How the round ended, if it has, and in which colours to say so.
pub fn result(scene: &Scene<'_>) -> Option<(String, Style)> {
    let legend = scene.legend();
    let who = |mark| legend.played(mark);
    let how = legend.termination(who).map(|how| how + ". ").unwrap_or_default();
    let Outcome::Won(winner) = scene.game.outcome()? else {
        return Some((how + "It's a draw.", style::DRAW));
    };
    let result = how + &legend.result(who)?;
    Some(match scene.own_side() == Some(!winner) {
        true => (result + ", you lost.", style::LOSS),
        false => (result + "!", style::WIN),
    })
}
