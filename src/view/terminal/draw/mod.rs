//! Drawing. Nothing here changes the game or reads input.

mod board;
mod canvas;
mod footer;
mod geometry;
mod header;
mod lobby;
mod look;
mod marks;
mod overlay;
mod panes;

use ratatui::layout::Rect;
use ratatui::style::Style;

pub(super) use canvas::{Canvas, Target};
pub(super) use lobby::{menu, question};
pub(super) use look::Look;
pub(super) use overlay::overlay;

use super::review::Review;
use super::ui::{Mode, Ui};
use crate::{Cell, Context, Mark, Outcome};
use board::Picture;

const SEPARATOR: &str = "  ·  ";

/// The game screen.
///
/// ```text
/// score                  round and rule
/// greeting                   Easy  Hard
///        board             │ events or
///                          │ review
///                status
///               key hints
/// ```
pub(super) fn game(canvas: &mut Canvas, ui: &mut Ui, context: &Context<'_>) {
    let room = canvas.room();
    ui.is_visible = room.is_some();
    let Some(area) = room else { return };
    let mut middle = Rect { y: 2, height: area.height - 4, ..area };
    match &ui.mode {
        Mode::Review(review) => panes::review(canvas, &mut middle, review, context.game()),
        _ if ui.shows_events => panes::events(canvas, &mut middle, &ui.events),
        _ => {}
    }
    let card;
    (card, ui.corner) = match &ui.mode {
        Mode::Review(review) => reviewed_board(canvas, middle, ui, review, context),
        _ => live_board(canvas, middle, ui, context),
    };
    header::draw(canvas, area, context);
    footer::draw(canvas, area, card, ui, context);
    overlay(canvas, ui.overlay, context.game().setup(), context.game().score(), context.role());
}

fn live_board(canvas: &mut Canvas, area: Rect, ui: &Ui, context: &Context<'_>) -> (Rect, Cell) {
    let game = context.game();
    let last = game.moves().last().copied();
    let plays = Mark::ALL.into_iter().any(|mark| context.plays(mark));
    let picture = Picture {
        board: game.board(),
        setup: game.setup(),
        focus: if plays { ui.cursor } else { last.unwrap_or(ui.cursor) },
        has_cursor: plays && game.outcome().is_none() && !game.has_ended(),
        last,
        better: None,
        line: game.winning_line(),
        tint: tint(context),
    };
    picture.draw(canvas, area, ui.corner)
}

fn reviewed_board(
    canvas: &mut Canvas,
    area: Rect,
    ui: &Ui,
    review: &Review,
    context: &Context<'_>,
) -> (Rect, Cell) {
    let last = review.moves.get(review.selected).map(|&(cell, _)| cell);
    let picture = Picture {
        board: &context.game().position_after(review.selected + 1),
        setup: context.game().setup(),
        focus: last.unwrap_or(ui.cursor),
        has_cursor: false,
        last,
        better: review.verdict().and_then(|verdict| verdict.better),
        line: &[],
        tint: None,
    };
    picture.draw(canvas, area, ui.corner)
}

/// The colours of a finished round.
fn tint(context: &Context<'_>) -> Option<Style> {
    context.game().outcome().map(|outcome| match outcome {
        Outcome::Won(_) if is_loss(context) => look::LOSS,
        Outcome::Won(_) => look::WIN,
        Outcome::Drawn => look::DRAW,
    })
}

/// True if the person here has lost the round to a program, or to another terminal.
fn is_loss(context: &Context<'_>) -> bool {
    let Some(Outcome::Won(winner)) = context.game().outcome() else { return false };
    context.plays(!winner) && !context.plays(winner)
}
