//! The line under the board.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::SEPARATOR;
use super::canvas::{Canvas, rows_filled};
use super::look::{self, BOLD, FAINT};
use crate::model::{Game, Outcome};
use crate::view::terminal::{keymap::Action, scene::Scene};

const MOST_ROWS: u16 = 6;

/// Draws `line` under `board`. On a tint it is a button for Enter.
pub fn draw(canvas: &mut Canvas, board: Rect, line: Line<'_>, tint: Option<Style>) {
    let area = canvas.window();
    let width = (line.width() as u16 + 2).max(board.width).min(area.width);
    let x = (board.x + board.width / 2).saturating_sub(width / 2).min(area.width - width);
    let text = Paragraph::new(line).centered().wrap(Wrap { trim: false });
    let rows = rows_filled(&text, width, MOST_ROWS);
    // A long status grows over the board, but in a low window over the footer first.
    let above_footer = u16::from(rows == 1 || area.height >= 16);
    let place = Rect::new(x, area.bottom() - rows - above_footer, width, rows);
    canvas.put(place, Clear);
    canvas.put(place, text);
    if let Some(tint) = tint {
        canvas.buffer.set_style(place, tint.patch(BOLD));
        canvas.target(place, &[Action::Enter]);
    }
}

pub fn add<'a>(line: &mut Line<'a>, text: impl Into<std::borrow::Cow<'a, str>>, style: Style) {
    line.extend([Span::styled(SEPARATOR, FAINT), Span::styled(text, style)]);
}

/// The token of the side to move, and then `text`.
pub fn turn<'a>(game: &'a Game, text: &'a str) -> Line<'a> {
    let mark = game.board().to_move();
    Line::from(vec![Span::styled(game.setup().token(mark), look::ink(mark)), text.into()])
}

/// Adds the last move of a round that goes on, if the window has room.
pub fn add_last_move(line: &mut Line<'_>, canvas: &Canvas, game: &Game) {
    let is_wanted = game.outcome().is_none() && canvas.window().width >= 40;
    if let Some(last) = game.moves().last().filter(|_| is_wanted) {
        add(line, format!("{} played {last}", game.setup().token(!game.board().to_move())), FAINT);
    }
}

/// How the round ended, if it has, and in which colours to say so.
pub fn result(scene: &Scene<'_>) -> Option<(String, Style)> {
    let token = |mark| scene.game.setup().token(mark);
    scene.game.outcome().map(|outcome| match outcome {
        Outcome::Won(mark) if scene.own_side() == Some(!mark) => {
            (format!("{} won, you lost.", token(mark)), look::LOSS)
        }
        Outcome::Won(mark) => (format!("{} won!", token(mark)), look::WIN),
        Outcome::Drawn => ("It's a draw.".to_owned(), look::DRAW),
    })
}
