//! The round's moves, two to a row.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::{Canvas, below, beside, row};
use super::style::{BOLD, CHOSEN, FAINT, PLAIN};
use crate::view::terminal::scene::Scene;

pub const WIDTH: u16 = 22;

/// Draws as many as fit around the move on the board. A replay's moves to come are faint.
pub fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene<'_>) {
    canvas.put(row(area, 0), Span::styled("Moves", BOLD));
    let (list, moves) = (below(area, 1), scene.line_of_play().moves().to_vec());
    let (height, shown) = (usize::from(list.height), scene.game.moves().len());
    let first =
        (shown / 2).saturating_sub(height / 2).min(moves.len().div_ceil(2).saturating_sub(height));
    for (n, (number, &cell)) in (0..).zip((1..).zip(&moves).skip(2 * first)) {
        let style = if number > shown { FAINT } else { PLAIN };
        let name =
            Span::styled(scene.legend().cell(cell), if number == shown { CHOSEN } else { style });
        let place = beside(row(list, n / 2), n % 2 * WIDTH / 2);
        canvas.put(place, Span::styled(format!("{number:3} "), FAINT) + name);
    }
}
