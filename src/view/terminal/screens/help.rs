//! The boxes that any key closes: the help and the stats.

use unicode_width::UnicodeWidthStr;

use super::prelude::*;

#[derive(Debug)]
pub enum Popup {
    /// A title, the rows, and the first row in sight, in a window that is too small for all.
    Help(&'static str, Vec<HelpRow>, usize),
    Stats,
}

/// Some keys, and what they do.
type HelpRow = (String, &'static str);

impl Popup {
    /// The keys that work on `screen`, with this game.
    pub fn help(screen: &dyn Screen, scene: &Scene<'_>) -> Popup {
        let keymap = screen.keymap();
        let works = keymap.all().filter(|binding| match binding.actions[0] {
            _ if binding.keys == keymap::DIGITS.keys && !scene.digits_are_cells() => false,
            Action::Threats | Action::Analysis if !scene.can_analyze() => false,
            action => screen.supports(action, scene),
        });
        let columns = screen.columns(scene);
        let rows = works.map(|binding| (binding.names(columns).join(" "), binding.help));
        let cell = (columns > 0).then(|| ("b2 enter".into(), "place on that cell"));
        Popup::Help(keymap.title, cell.into_iter().chain(rows).collect(), 0)
    }
}

impl Screen for Popup {
    fn keymap(&self) -> &'static Keymap {
        &keymap::POPUP
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        match self {
            Popup::Help(title, rows, first) => {
                let window = canvas.window();
                let fits = |lines: &Vec<Line<'_>>| {
                    lines.len() + 3 <= window.height.into()
                        && lines.iter().all(|line| line.width() + 2 <= window.width.into())
                };
                let whole = [columns(rows, 2), columns(rows, 1)].into_iter().find(fits);
                *first = if whole.is_some() { 0 } else { *first };
                let cramped = rows.iter().skip(*first).map(|row| entry(row, 0, 0));
                let more = if whole.is_some() { "" } else { " ↑↓" };
                let title = format!("Keys: {title}{more}");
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
        use Action::{Down, Events, Exit, Help, Home, Stats, Up};
        match (action, self) {
            (Up, Popup::Help(.., first)) => *first = first.saturating_sub(1),
            (Down, Popup::Help(_, rows, first)) => {
                *first = (*first + 1).min(rows.len().saturating_sub(3))
            }
            (Help, Popup::Help(..)) | (Stats, Popup::Stats) => return Step::Close,
            (Exit | Stats | Help | Home | Events, _) => return Step::Return(action),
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

/// The rows side by side in `count` columns.
fn columns(rows: &[HelpRow], count: usize) -> Vec<Line<'static>> {
    let height = rows.len().div_ceil(count);
    let mut lines = vec![Line::default(); height];
    for (n, column) in rows.chunks(height).enumerate() {
        let keys_width = column.iter().map(|(keys, _)| keys.width() + 1).max().unwrap_or(0);
        let help_width = column.iter().map(|(_, help)| help.width() + 2).max().unwrap_or(0);
        for (line, row) in lines.iter_mut().zip(column) {
            line.extend(entry(row, keys_width, if n + 1 < count { help_width } else { 0 }));
        }
    }
    lines
}

fn entry((keys, help): &HelpRow, keys_width: usize, help_width: usize) -> Line<'static> {
    Span::styled(format!("{keys:keys_width$} "), BOLD) + Span::raw(format!("{help:help_width$}"))
}
