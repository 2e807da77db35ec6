//! The last row: the keys that matter now.

use super::prelude::*;
use crate::view::terminal::keymap::KeyHint;

const GAP: u16 = 2;
/// The way back, help and exit. Other keys that do not fit are dropped, the last one first.
const ALWAYS_KEPT: usize = 3;

pub fn draw(canvas: &mut Canvas, hints: Vec<KeyHint>, offers: impl Fn(Action) -> bool) {
    let area = row(canvas.window(), canvas.window().height - 1);
    // In a low window, a long status has the row.
    if area.positions().any(|place| canvas.buffer[place].symbol() != " ") {
        return;
    }
    let line = |hint: KeyHint| {
        let line = Span::styled(hint.keys, BOLD) + Span::raw(" ") + Span::styled(hint.word, FAINT);
        (line, hint.actions)
    };
    let offered = hints.into_iter().filter(|hint| offers(hint.actions[0]));
    let mut hints: Vec<_> = offered.map(line).collect();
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
