//! The round's moves, two to a row.

use ratatui::layout::Rect;
use ratatui::text::Span;

use super::canvas::{Canvas, below, beside, row};
use super::style::{BOLD, CHOSEN, FAINT, PLAIN};
use crate::view::terminal::scene::Scene;

pub const WIDTH: u16 = 22;

/// Draws the last ones that fit.
pub fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene<'_>) {
    canvas.put(row(area, 0), Span::styled("Moves", BOLD));
    let (list, moves) = (below(area, 1), scene.game.moves());
    let first = moves.len().div_ceil(2).saturating_sub(list.height.into());
    for (n, (number, &cell)) in (0..).zip((1..).zip(moves).skip(2 * first)) {
        let name = Span::styled(
            scene.legend().cell(cell),
            if number == moves.len() { CHOSEN } else { PLAIN },
        );
        let place = beside(row(list, n / 2), n % 2 * WIDTH / 2);
        canvas.put(place, Span::styled(format!("{number:3} "), FAINT) + name);
    }
}
