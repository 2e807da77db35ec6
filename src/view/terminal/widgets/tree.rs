//! A study's line of moves, each with the other branches there, over the comment on the one at hand.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, below, beside, rows_filled, wrapped};
use super::list;
use super::style::{BOLD, CHOSEN, FAINT, PLAIN};
use crate::study::{Row, StudyState};
use crate::view::terminal::keymap::Action;
use crate::view::terminal::scene::Scene;

/// The rows that the moves keep, however long the comment is.
const LEAST_ROWS: u16 = 3;

/// `scroll` rows of the comment are left out at its top.
pub fn draw(canvas: &mut Canvas, area: Rect, study: &StudyState, scroll: u16, scene: &Scene<'_>) {
    let comment = wrapped(study.comment.as_str()).scroll((scroll, 0));
    let room = if study.comment.is_empty() { 0 } else { area.height.saturating_sub(LEAST_ROWS) };
    let needed = rows_filled(&comment, area.width, room + 1) + 1;
    let moves = Rect { height: area.height - needed.min(room), ..area };
    if room > 0 {
        let more = if needed > room || scroll > 0 { "── { } scroll " } else { "" };
        let rule = more.to_owned() + &"─".repeat(area.width.into());
        canvas.put(below(area, moves.height), Line::styled(rule, FAINT));
        canvas.put(below(area, moves.height + 1), comment);
    }
    let at = study.rows.iter().position(|row| row.node == study.node);
    for (index, place) in list::rows(canvas, moves, study.rows.len(), at.unwrap_or(0)) {
        let style = if Some(index) < at { BOLD } else { PLAIN };
        let style = if Some(index) == at { CHOSEN } else { style };
        draw_row(canvas, place, &study.rows[index], style, scene);
    }
}

/// The line's own move comes first. In a replay that is not open, a click on it only steps there.
fn draw_row(canvas: &mut Canvas, area: Rect, row: &Row, style: Style, scene: &Scene<'_>) {
    let own = if scene.is_studying() { Action::Node(row.node) } else { Action::Row(row.number) };
    canvas.button(area, Span::styled(format!("{:3}", row.number), FAINT), own);
    let mut branches: Vec<_> = row.branches.iter().collect();
    branches.sort_by_key(|branch| branch.node != row.node);
    let mut rest = beside(area, 4);
    for branch in branches {
        let is_own = branch.node == row.node;
        let (style, action) =
            if is_own { (style, own) } else { (FAINT, Action::Node(branch.node)) };
        let name = Span::styled(branch.name(*scene.legend()), style);
        let width = name.width() as u16;
        if width > rest.width {
            return canvas.glyph(area.right().saturating_sub(1), area.y, '…', FAINT);
        }
        canvas.button(Rect { width, ..rest }, name, action);
        rest = beside(rest, if is_own { width.max(5) + 1 } else { width + 1 });
    }
}
