//! The boxes that any key closes: the help and the stats.

use unicode_width::UnicodeWidthStr;

use super::prelude::*;
use crate::view::terminal::keymap::Binding;

#[derive(Debug)]
pub enum Popup {
    /// These keys, from this one on.
    Help(&'static Keymap, usize),
    Stats,
}

impl Screen for Popup {
    fn keymap(&self) -> &'static Keymap {
        &keymap::POPUP
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        match self {
            Popup::Help(keymap, first) => {
                let (window, keys) = (canvas.window(), keymap.all().collect::<Vec<_>>());
                let fits = |lines: &Vec<Line<'_>>| {
                    lines.len() + 3 <= window.height.into()
                        && lines.iter().all(|line| line.width() + 2 <= window.width.into())
                };
                let whole = [columns(&keys, 2), columns(&keys, 1)].into_iter().find(fits);
                *first = if whole.is_some() { 0 } else { *first };
                let cramped =
                    keys.iter().skip(*first).map(|keys| Line::from(entry(keys, 0, 0).to_vec()));
                let more = if whole.is_some() { "" } else { " ↑↓" };
                let title = format!("Keys: {}{more}", keymap.title);
                popup::draw(canvas, &title, whole.unwrap_or_else(|| cramped.collect()));
            }
            Popup::Stats => {
                let mut lines =
                    words::stats(scene.game.setup(), scene.game.score()).map(Line::raw).to_vec();
                lines.push(Line::default());
                lines.push(Line::styled("Press enter to return to the game", FAINT));
                popup::draw(canvas, "Stats", lines);
            }
        }
    }

    fn act(&mut self, action: Action, _: &mut Scene<'_>) -> Step {
        match (action, self) {
            (Action::Up, Popup::Help(_, first)) => *first = first.saturating_sub(1),
            (Action::Down, Popup::Help(keymap, first)) => {
                *first = (*first + 1).min(keymap.all().count() - 3)
            }
            (Action::Help, Popup::Help(..)) | (Action::Stats, Popup::Stats) => return Step::Close,
            (Action::Exit | Action::Stats | Action::Help | Action::Home | Action::Events, _) => {
                return Step::Return(action);
            }
            _ => return Step::Close,
        }
        Step::Stay
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        action != Action::Help
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// The keys side by side in `count` columns.
fn columns(keys: &[&Binding], count: usize) -> Vec<Line<'static>> {
    let height = keys.len().div_ceil(count);
    let mut lines = vec![Line::default(); height];
    for (n, column) in keys.chunks(height).enumerate() {
        let widest = |text: fn(&Binding) -> &str| {
            column.iter().map(|keys| text(keys).width()).max().unwrap_or(0)
        };
        let help_width = if n + 1 < count { widest(|binding| binding.help) + 2 } else { 0 };
        for (line, keys) in lines.iter_mut().zip(column) {
            line.extend(entry(keys, widest(|binding| binding.keys) + 1, help_width));
        }
    }
    lines
}

fn entry(binding: &Binding, keys_width: usize, help_width: usize) -> [Span<'static>; 2] {
    let Binding { keys, help, .. } = binding;
    [Span::styled(format!("{keys:keys_width$} "), BOLD), Span::raw(format!("{help:help_width$}"))]
}
