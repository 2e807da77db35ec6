//! Who stands better: as a bar for one position, and as a graph for a round.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, row};
use super::style::{BLACK, BOLD, FAINT, PLAIN, WHITE};
use crate::engine::Chance;
use crate::model::Mark;
use crate::view::terminal::device::Colours;
use crate::view::terminal::keymap::Action;
use crate::view::terminal::legend::Legend;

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

/// O's chance after each move, filling from the bottom, over a row of `flags`. Where moves share a
/// column, the last one's chance shows, and the last flag. A click on a column selects its move.
pub fn history(
    canvas: &mut Canvas,
    area: Rect,
    legend: Legend<'_>,
    chances: &[Option<Chance>],
    flags: &[(usize, char, Style)],
) {
    let (count, width, rows) =
        (chances.len(), usize::from(area.width), area.height.saturating_sub(1));
    if count == 0 || rows == 0 {
        return;
    }
    let style = colours(canvas, legend);
    for (column, x) in (area.x..area.right()).enumerate() {
        let index = (column * count / width).max(((column + 1) * count / width).saturating_sub(1));
        canvas.target(Rect { x, width: 1, ..area }, &[Action::Row(index)]);
        let Some(chance) = chances[index] else {
            canvas.glyph(x, area.y + rows / 2, '·', FAINT);
            continue;
        };
        let eighths = (chance.fraction() * f64::from(8 * rows)).round() as u16;
        for up in 0..rows {
            let glyph = RISING[usize::from(eighths.saturating_sub(8 * up).min(8))];
            canvas.glyph(x, area.y + rows - 1 - up, glyph, style);
        }
    }
    for &(index, glyph, style) in flags {
        let column = (2 * index + 1) * width / (2 * count);
        canvas.glyph(area.x + column as u16, area.y + rows, glyph, style);
    }
}
