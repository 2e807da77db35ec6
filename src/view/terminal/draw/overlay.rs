//! The boxes that open over the screen: stats and help.

use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Wrap};
use termion::event::Key;

use super::canvas::{Canvas, Target, centred};
use super::look::{BOLD, FAINT};
use crate::view::terminal::ui::Overlay;
use crate::view::words;
use crate::{Role, Score, Setup};

/// The width of the help in two columns.
const WIDEST: u16 = 55;

type Keys = &'static [(&'static str, &'static str)];

const PLAYING: Keys = &[
    ("arrows, hjkl", "move the cursor"),
    ("home/end, pgup/pgdn", "move it to an edge"),
    ("enter, space, click", "place a mark"),
    ("1 to 9", "place at once, on 3×3"),
    (":", "type a cell, such as 2:3 or c2"),
    ("u, r", "undo, redo"),
    ("i", "hint"),
    ("n", "new round"),
    ("a, d", "Easy, Hard, against the computer"),
];
const REPLAYING: Keys = &[
    ("arrows, hjkl", "a move back or forward"),
    ("pgup, pgdn", "ten moves"),
    ("home, end", "the start, the end"),
    (":", "jump to a move"),
    ("space", "autoplay"),
    ("[, ]", "the previous game, the next"),
];
const ALWAYS: Keys = &[
    ("v", "review a finished round"),
    ("m, enter", "in a review: next mistake, retry"),
    ("b", "show the bus's events"),
    ("p, ?", "stats, this help; arrows scroll"),
    ("ctrl-z, ctrl-l", "suspend, repaint"),
    ("e, q, ctrl-c", "exit"),
];

pub(in crate::view::terminal) fn overlay(
    canvas: &mut Canvas,
    overlay: Option<Overlay>,
    setup: &Setup,
    score: Score,
    role: Role,
) {
    let (Some(overlay), Some(window)) = (overlay, canvas.room()) else { return };
    let (title, mut lines): (_, Vec<Line<'_>>) = match overlay {
        Overlay::Stats => (" Stats ", words::stats(setup, score).map(Line::raw).into()),
        Overlay::Help(first) => {
            let keys = if role == Role::Replay { REPLAYING } else { PLAYING };
            let line = |&(key, action): &(&str, &'static str)| {
                let column = if window.width < WIDEST { key.len() + 1 } else { 21 };
                Line::from(vec![Span::styled(format!("{key:column$}"), BOLD), Span::raw(action)])
            };
            (" Keys ", keys.iter().chain(ALWAYS).skip(first).map(line).collect())
        }
    };
    lines.extend([Line::default(), Line::styled("Press enter to return to the game", FAINT)]);
    let width = lines.iter().map(Line::width).max().unwrap_or_default() as u16;
    let height = if width + 2 > window.width { window.height } else { lines.len() as u16 + 2 };
    // The padding gives way before the text does.
    let padding = u16::from(height + 2 <= window.height && width + 6 <= window.width);
    let area = centred(window, width + 2 + 4 * padding, height + 2 * padding);
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(FAINT);
    let block = block
        .title(Span::styled(title, BOLD.fg(Default::default())))
        .padding(Padding::proportional(padding));
    canvas.put(area, Clear);
    canvas.put(area, Paragraph::new(lines).wrap(Wrap { trim: false }).block(block));
    canvas.target(window, Target::Key(Key::Esc));
}
