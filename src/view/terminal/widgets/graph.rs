//! Who stands better: as a bar for one position, and as a graph for a round. Also a rating's graph.

use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, beside, row};
use super::style::{self, BLACK, BOLD, FAINT, PLAIN, WHITE};
use crate::engine::{Chance, Verdict};
use crate::model::Mark;
use crate::study::ReviewState;
use crate::view::terminal::keymap::Action;
use crate::view::terminal::legend::Legend;

const LABEL_WIDTH: u16 = 6;
const RISING: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Two rows: each side's share in words, over a bar that O fills from the left.
pub fn bar(canvas: &mut Canvas, area: Rect, legend: Legend<'_>, mover: Mark, chance: Chance) {
    let o = if mover == Mark::O { chance } else { !chance };
    let share = |mark, percent: u8| {
        legend.badge(mark).into_iter().take(1).collect::<Line<'_>>()
            + Span::styled(format!(" {percent}%"), BOLD)
    };
    canvas.put(row(area, 0), share(Mark::O, o.percent()));
    canvas.put(row(area, 0), share(Mark::X, 100 - o.percent()).right_aligned());
    // Black and white are softened, so that they show on either background.
    let shade = |mark| match legend.colour(mark) {
        BLACK => Color::Indexed(239),
        WHITE => Color::Indexed(252),
        colour => colour,
    };
    let (rest, ground) =
        if canvas.look.is_colourful() { (" ", PLAIN.bg(shade(Mark::X))) } else { ("·", PLAIN) };
    let filled = (o.fraction() * f64::from(area.width)).round() as usize;
    let bar = "█".repeat(filled) + &rest.repeat(usize::from(area.width) - filled);
    canvas.put(row(area, 1), Line::styled(bar, ground.fg(shade(Mark::O))));
}

/// Black's chance after each move, as bars up and down from even, over a row that flags the
/// mistakes and the move at hand. A click on a column goes to its move.
pub fn advantage(canvas: &mut Canvas, area: Rect, legend: Legend<'_>, review: &ReviewState) {
    let (half, black) = (area.height.saturating_sub(1) / 2, legend.black());
    let (plot, count) = (beside(area, LABEL_WIDTH), review.verdicts.len());
    if count == 0 || half == 0 || plot.is_empty() {
        return;
    }
    canvas.put(row(area, 0), Span::styled(legend.side(black), FAINT));
    canvas.put(row(area, 2 * half - 1), Span::styled(legend.side(!black), FAINT));
    let (width, axis) = (usize::from(plot.width), area.y + half);
    let [above, under] = Mark::ALL.map(|mark| PLAIN.fg(style::colour(mark)));
    for (n, column) in plot.columns().enumerate() {
        // Of moves that share a column, it shows the last.
        let index = (n * count / width).max(((n + 1) * count / width).saturating_sub(1));
        canvas.target(column, &[Action::Row(index + 1)]);
        let Some(Verdict { mark, chance, .. }) = review.verdicts[index] else { continue };
        let lead = 2.0 * if mark == black { chance } else { !chance }.fraction() - 1.0;
        // A little is always filled, which makes the axis.
        let eighths = ((lead * f64::from(8 * half)).round() as usize).max(1);
        let halves = (-lead * f64::from(2 * half)).round() as usize;
        for away in 0..half {
            let rising = RISING[eighths.saturating_sub(8 * usize::from(away)).min(8)];
            let falling = [' ', '▀', '█'][halves.saturating_sub(2 * usize::from(away)).min(2)];
            canvas.glyph(column.x, axis - 1 - away, rising, above);
            canvas.glyph(column.x, axis + away, falling, under);
        }
    }
    let mistakes = review.verdicts.iter().flatten().filter(|it| it.better.is_some());
    let mut flags: Vec<_> = mistakes.map(|it| (it.number, '•', style::BAD)).collect();
    flags.extend(review.turning_point.map(|number| (number, '◆', style::BAD)));
    flags.extend((review.number > 0).then_some((review.number, '▲', BOLD)));
    for (number, glyph, style) in flags {
        let column = (2 * number - 1) * width / (2 * count);
        canvas.glyph(plot.x + column as u16, axis + half, glyph, style);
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
