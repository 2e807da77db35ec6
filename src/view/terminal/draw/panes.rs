//! The panes beside the board: the bus's events, and the review.

use std::collections::VecDeque;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Padding, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, Target, row};
use super::look::{self, BOLD, CHOSEN, FAINT, PLAIN};
use crate::engine::Verdict;
use crate::view::terminal::review::Review;
use crate::{Game, Value};

/// With this much taken from 80 columns, 19×19 still fits.
const WIDTH: u16 = 38;

pub(super) fn events(canvas: &mut Canvas, beside: &mut Rect, events: &VecDeque<String>) {
    let list = pane(canvas, beside, "Events".into());
    let newest = events.iter().skip(events.len().saturating_sub(list.height.into()));
    for (n, event) in (0..).zip(newest) {
        let styles = [FAINT, BOLD, PLAIN];
        let parts = event
            .splitn(3, ' ')
            .zip(styles)
            .map(|(part, style)| Span::styled(part.to_owned() + " ", style));
        canvas.put(row(list, n), Line::from_iter(parts));
        if event.width() > list.width.into() {
            canvas.glyph(list.right() - 1, list.y + n, '…', FAINT);
        }
    }
}

pub(super) fn review(canvas: &mut Canvas, beside: &mut Rect, review: &Review, game: &Game) {
    let title = match (review.judged(), review.moves.len()) {
        (judged, all) if judged < all => format!("Review: {judged} of {all} judged"),
        _ => "Review (~ is estimated)".to_owned(),
    };
    let list = pane(canvas, beside, title);
    let height = usize::from(list.height);
    let first =
        review.selected.saturating_sub(height / 2).min(review.moves.len().saturating_sub(height));
    for (n, (index, (cell, verdict))) in
        (0..list.height).zip(review.moves.iter().enumerate().skip(first))
    {
        let mark = game.mover(index);
        let spans = [
            Span::styled(format!("{:2} ", index + 1), FAINT),
            Span::styled(game.setup().token(mark), look::ink(mark)),
            Span::raw(format!(" {:5} ", cell.to_string())),
            verdict.as_ref().map_or(Span::styled("…", FAINT), summary),
        ];
        let spans =
            spans.map(|span| if index == review.selected { span.style(CHOSEN) } else { span });
        canvas.put(row(list, n), Line::from_iter(spans));
        canvas.target(row(list, n), Target::Row(index, None));
    }
}

fn summary(verdict: &Verdict) -> Span<'static> {
    let word =
        |value: Value| if value == Value::Unknown { "open".to_owned() } else { value.to_string() };
    let (before, after) = (word(verdict.before), word(verdict.after));
    let (text, style) = match verdict.better {
        Some(better) => (format!("{before}→{after}, try {better}"), BOLD),
        None => (after, if verdict.proved { PLAIN } else { FAINT }),
    };
    if verdict.proved {
        Span::styled(text, style)
    } else {
        Span::styled(format!("~{text}"), style.italic())
    }
}

/// Takes a pane from the right of `beside`, and returns the room under its title.
fn pane(canvas: &mut Canvas, beside: &mut Rect, title: String) -> Rect {
    let width = WIDTH.max(beside.width / 3).min(beside.width / 2);
    beside.width -= width;
    let area = Rect { x: beside.right(), width, ..*beside };
    let block = Block::new().borders(Borders::LEFT).border_style(FAINT).padding(Padding::left(1));
    let inside = block.inner(area);
    block.render(area, &mut canvas.buffer);
    canvas.put(row(inside, 0), Line::styled(title, BOLD));
    Rect { y: inside.y + 1, height: inside.height - 1, ..inside }
}
