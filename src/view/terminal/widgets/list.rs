//! Lists to choose from, and buttons.

use unicode_width::UnicodeWidthStr;

use super::prelude::*;
use crate::view::terminal::screen::Step;

const PAGE: usize = 10;

/// Where `action` leads from `now` in a list. It may be past the end.
pub fn seek(now: usize, action: Action) -> Option<usize> {
    Some(match action {
        Action::Right | Action::Down => now + 1,
        Action::Left | Action::Up => now.saturating_sub(1),
        Action::PageDown => now + PAGE,
        Action::PageUp => now.saturating_sub(PAGE),
        Action::First => 0,
        Action::Last => usize::MAX,
        Action::Row(index) => index,
        _ => return None,
    })
}

/// Moves `selected` among `count` rows, if `action` is one that does.
pub fn select(selected: &mut usize, count: usize, action: Action) -> Step {
    let Some(index) = seek(*selected, action) else { return Step::Pass };
    *selected = index.min(count.saturating_sub(1));
    Step::Stay
}

/// The place after `now` among `count`, or before it, going round at the ends.
pub fn around(now: usize, count: usize, is_forward: bool) -> usize {
    (now + if is_forward { 1 } else { count - 1 }) % count
}

/// The value after `now` in `values`, or before it.
pub fn next<T: PartialEq + Clone>(values: &[T], now: &T, is_forward: bool) -> T {
    let index = values.iter().position(|value| value == now);
    values[index.map_or(0, |index| around(index, values.len(), is_forward))].clone()
}

/// The items that show in `area`, scrolled to keep `selected` in the middle, each with its row.
/// A click on a row selects it.
pub fn rows(canvas: &mut Canvas, area: Rect, count: usize, selected: usize) -> Vec<(usize, Rect)> {
    let height = usize::from(area.height);
    let first = selected.saturating_sub(height / 2).min(count.saturating_sub(height));
    let rows: Vec<_> = (first..count).zip((0..area.height).map(|n| row(area, n))).collect();
    for &(index, place) in &rows {
        canvas.target(place, &[Action::Row(index)]);
    }
    rows
}

/// The value of row `index` between two arrows, which step it.
pub fn stepper(canvas: &mut Canvas, area: Rect, index: usize, value: &str, is_selected: bool) {
    if area.width < 5 {
        return;
    }
    let (style, arrows) = if is_selected { (BOLD, BOLD) } else { (PLAIN, FAINT) };
    canvas.put(area.inner(Margin::new(2, 0)), Line::styled(value, style));
    canvas.glyph(area.x, area.y, '‹', arrows);
    canvas.glyph(area.right() - 1, area.y, '›', arrows);
    canvas.target(area, &[Action::Row(index), Action::Right]);
    canvas.target(Rect { width: 2, ..area }, &[Action::Row(index), Action::Left]);
}

/// A centred row of buttons, of which one can be the default.
pub fn buttons(canvas: &mut Canvas, area: Rect, all: &[(&str, Action)], default: Option<usize>) {
    const GAP: u16 = 2;
    let width = |label: &str| label.width() as u16 + 4;
    let total: u16 = all.iter().map(|(label, _)| width(label) + GAP).sum();
    let mut place = centred(area, total.saturating_sub(GAP), 1);
    for (index, &(label, action)) in all.iter().enumerate() {
        let style = if default == Some(index) { CHOSEN } else { BOLD };
        place.width = width(label);
        let text = Line::styled(format!("[ {label} ]"), style);
        canvas.button(place.intersection(area), text, action);
        place.x += place.width + GAP;
    }
}
