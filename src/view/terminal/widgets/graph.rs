//! Who stands better: as a bar for one position, and as a graph for a round. Also a rating's graph.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, beside, row, rows};
use super::style::{self, BLACK, BOLD, FAINT, PLAIN, WHITE};
use crate::engine::Chance;
use crate::model::Mark;
use crate::view::terminal::device::Colours;
use crate::view::terminal::keymap::Action;
use crate::view::terminal::legend::Legend;

const LABEL_WIDTH: u16 = 6;
const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// O's chance, given that of `mark`.
pub fn for_o(mark: Mark, chance: Chance) -> Chance {
    if mark == Mark::O { chance } else { !chance }
}

/// O's colour on X's. Black and white are softened, so that they show on either background.
fn colours(canvas: &Canvas, legend: Legend<'_>) -> Style {
    let shade = |mark| match legend.colour(mark) {
        BLACK => Color::Indexed(239),
        WHITE => Color::Indexed(252),
        colour => colour,
    };
    match canvas.look.colours {
        Colours::All => PLAIN.fg(shade(Mark::O)).bg(shade(Mark::X)),
        _ => PLAIN.fg(shade(Mark::O)),
    }
}

/// Two rows: each side's share in words, over a bar that O fills from the left.
pub fn bar(canvas: &mut Canvas, area: Rect, legend: Legend<'_>, o: Chance) {
    let share = |mark, percent: u8| {
        legend.badge(mark).into_iter().take(1).collect::<Line<'_>>()
            + Span::styled(format!(" {percent}%"), BOLD)
    };
    canvas.put(row(area, 0), share(Mark::O, o.percent()));
    canvas.put(row(area, 0), share(Mark::X, 100 - o.percent()).right_aligned());
    let filled = (o.fraction() * f64::from(area.width)).round() as usize;
    let rest = if canvas.look.colours == Colours::All { " " } else { "·" };
    let bar = "█".repeat(filled) + &rest.repeat(usize::from(area.width) - filled);
    canvas.put(row(area, 1), Line::styled(bar, colours(canvas, legend)));
}

/// Black's chance after each move, as bars up and down from even, over a row of `flags` for
/// moves of those numbers. A click on a column goes to its move.
pub fn advantage(
    canvas: &mut Canvas,
    area: Rect,
    legend: Legend<'_>,
    chances: &[Option<f64>],
    flags: &[(usize, char, Style)],
) {
    let (half, black) = (area.height.saturating_sub(1) / 2, legend.game.board().black());
    let (plot, count) = (beside(area, LABEL_WIDTH), chances.len());
    if count == 0 || half == 0 || plot.is_empty() {
        return;
    }
    canvas.put(row(area, 0), Span::styled(legend.side(black), FAINT));
    canvas.put(row(area, 2 * half - 1), Span::styled(legend.side(!black), FAINT));
    for (x, index) in columns(plot, count) {
        let column = Rect { x, width: 1, ..plot };
        canvas.target(column, &[Action::Row(index + 1)]);
        let Some(lead) = chances[index].map(|chance| 2.0 * chance - 1.0) else { continue };
        rise(canvas, rows(column, 0, half), lead, PLAIN.fg(style::colour(Mark::O)));
        let halves = (-lead * f64::from(2 * half)).round() as u16;
        for down in 0..half {
            let glyph = [' ', '▀', '█'][usize::from(halves.saturating_sub(2 * down).min(2))];
            canvas.glyph(x, area.y + half + down, glyph, PLAIN.fg(style::colour(Mark::X)));
        }
    }
    for &(number, glyph, style) in flags {
        let column = (2 * number - 1) * usize::from(plot.width) / (2 * count);
        canvas.glyph(plot.x + column as u16, area.y + 2 * half, glyph, style);
    }
}

/// A line through the rating after each round, between its lowest and its highest.
pub fn rating(canvas: &mut Canvas, area: Rect, history: &[i32]) {
    let Some((&low, &high)) = history.iter().min().zip(history.iter().max()) else { return };
    canvas.put(row(area, 0), Span::styled(high.to_string(), FAINT));
    canvas.put(row(area, area.height.saturating_sub(1)), Span::styled(low.to_string(), FAINT));
    let plot = beside(area, LABEL_WIDTH);
    let last = history.len() - 1;
    for x in (0..plot.width).filter(|_| !plot.is_empty()) {
        let at = f64::from(x) * last as f64 / f64::from(plot.width.max(2) - 1);
        let [from, to] = [at as usize, last.min(at as usize + 1)].map(|it| f64::from(history[it]));
        let share =
            (from + (to - from) * at.fract() - f64::from(low)) / f64::from(1.max(high - low));
        let y = plot.bottom() - 1 - (share * f64::from(plot.height - 1)).round() as u16;
        canvas.glyph(plot.x + x, y, '•', PLAIN.fg(style::colour(Mark::O)));
    }
}

/// Each column of `area`, with which of `count` values it shows: the last, where several share it.
fn columns(area: Rect, count: usize) -> impl Iterator<Item = (u16, usize)> {
    let width = usize::from(area.width);
    let index =
        move |n: usize| (n * count / width).max(((n + 1) * count / width).saturating_sub(1));
    (area.x..area.right()).zip((0..width).map(index))
}

/// Fills that `share` of a `column` from the bottom, and a little at least, which makes the axis.
fn rise(canvas: &mut Canvas, column: Rect, share: f64, style: Style) {
    let eighths = ((share * f64::from(8 * column.height)).round() as u16).max(1);
    for up in 0..column.height {
        let glyph = RISING[usize::from(eighths.saturating_sub(8 * up).min(8))];
        canvas.glyph(column.x, column.bottom() - 1 - up, glyph, style);
    }
}
