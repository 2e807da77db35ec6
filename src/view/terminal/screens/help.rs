//! The boxes that any key closes: the help and the stats.

use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};

use super::prelude::*;
use crate::view::words;

/// The width of the help in two columns.
const WIDEST: u16 = 58;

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
        let window = canvas.window();
        let column = if window.width < WIDEST { 0 } else { 21 };
        let line = |keys: &keymap::Keys| {
            Line::from(vec![Span::styled(format!("{:column$} ", keys.0), BOLD), keys.3.into()])
        };
        let stats = words::stats(scene.game.setup(), scene.game.score());
        let (title, mut lines): (_, Vec<_>) = match *self {
            Popup::Help(keymap, first) => {
                (format!(" Keys: {} ", keymap.0), keymap.all().skip(first).map(line).collect())
            }
            Popup::Stats => (" Stats ".into(), stats.map(Line::raw).into()),
        };
        lines.extend([Line::default(), Line::styled("Press enter to return to the game", FAINT)]);
        let width = lines.iter().map(Line::width).max().unwrap_or_default() as u16;
        let height = if width + 2 > window.width { window.height } else { lines.len() as u16 + 2 };
        // The padding gives way before the text does.
        let padding = u16::from(height + 3 <= window.height && width + 6 <= window.width);
        let area = centred(window, width + 2 + 4 * padding, height + 2 * padding);
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(FAINT);
        let block = block.title(Span::styled(title, BOLD.fg(Default::default())));
        let block = block.padding(Padding::proportional(padding));
        canvas.put(area, Clear);
        canvas.put(area, Paragraph::new(lines).wrap(Wrap { trim: false }).block(block));
        canvas.target(window, &[Action::Back]);
    }

    fn act(&mut self, action: Action, _: &mut Scene<'_>) -> Step {
        match (action, self) {
            (Action::Up, Popup::Help(_, first)) => *first = first.saturating_sub(1),
            (Action::Down, Popup::Help(keys, first)) => *first = keys.1.len().min(*first + 1),
            (Action::Help, Popup::Help(..)) | (Action::Stats, Popup::Stats) => return Step::Close,
            (Action::Exit | Action::Stats | Action::Help, _) => return Step::Return(action),
            _ => return Step::Close,
        }
        Step::Stay
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
