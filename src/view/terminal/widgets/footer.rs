//! The last row: the keys that matter now.

use super::prelude::*;
use crate::view::terminal::keymap::Keymap;

const GAP: u16 = 2;
/// The way back, help and exit. Other keys that do not fit are dropped, the last one first.
const ALWAYS_KEPT: usize = 3;

/// `columns` letters start a cell.
pub fn draw(canvas: &mut Canvas, keymap: &Keymap, columns: usize, offers: impl Fn(Action) -> bool) {
    let area = row(canvas.window(), canvas.window().height - 1);
    // In a low window, a long status has the row.
    if area.positions().any(|place| canvas.buffer[place].symbol() != " ") {
        return;
    }
    let mut hints: Vec<(Line<'_>, &[Action])> = Vec::new();
    for binding in keymap.all().filter(|it| it.footer.is_some() && offers(it.actions[0])) {
        // A screen's own word for an action wins over the general one.
        let is_new = hints.iter().all(|(_, actions)| *actions != binding.actions);
        if let Some((keys, word)) = keymap.hint(binding, columns).zip(binding.footer)
            && is_new
        {
            let line = Span::styled(keys, BOLD) + Span::raw(" ") + Span::styled(word, FAINT);
            hints.push((line, binding.actions));
        }
    }
    let width =
        |hints: &[(Line<'_>, _)]| hints.iter().map(|hint| hint.0.width() as u16 + GAP).sum();
    while area.width < width(&hints) && hints.len() > ALWAYS_KEPT {
        hints.remove(hints.len() - ALWAYS_KEPT - 1);
    }
    while area.width + GAP < width(&hints) && hints.len() > 1 {
        hints.remove(0);
    }
    let mut x = area.x + (area.width + GAP).saturating_sub(width(&hints)) / 2;
    for (line, actions) in hints {
        let place = Rect { x, width: line.width() as u16, ..area };
        canvas.put(place, line);
        canvas.target(place, if actions.len() == 1 { actions } else { &[] });
        x = place.right() + GAP;
    }
}
