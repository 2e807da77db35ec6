//! Colours, and what becomes of a frame on a terminal without them or without UTF-8.

use std::env;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

use crate::model::Mark;

// From the fixed part of the 256 colours, which themes leave alone. Each reads on black and white.
const GREY: Color = Color::Indexed(244);
const WHITE: Color = Color::Indexed(231);
const BLACK: Color = Color::Indexed(16);

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = PLAIN.fg(GREY);
pub const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub const CHOSEN: Style = BOLD.add_modifier(Modifier::REVERSED);
pub const WIN: Style = PLAIN.fg(WHITE).bg(Color::Indexed(26));
pub const DRAW: Style = PLAIN.fg(WHITE).bg(Color::Indexed(91));
pub const LOSS: Style = PLAIN.fg(BLACK).bg(Color::Indexed(208));

pub fn ink(mark: Mark) -> Style {
    BOLD.fg(Color::Indexed(match mark {
        Mark::O => 32,
        Mark::X => 167,
    }))
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    colour: bool,
    pub ascii: bool,
}

impl Look {
    pub fn from_environment() -> Look {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        // With no locale at all, as in a container, the terminal is still UTF-8 nearly always.
        let ascii =
            locale.is_some_and(|name| !name.to_string_lossy().to_lowercase().contains("utf"));
        Look { colour: variable("NO_COLOR").is_none(), ascii }
    }

    /// Takes out of a frame what the terminal cannot show. No meaning rests on colour alone.
    pub fn apply(self, buffer: &mut Buffer) {
        if self.colour && !self.ascii {
            return;
        }
        for cell in &mut buffer.content {
            if !self.colour {
                cell.modifier.set(Modifier::DIM, cell.fg == GREY);
                (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
            }
            if self.ascii
                && let Some(plain) = cell.symbol().chars().next().and_then(ascii)
            {
                cell.set_char(plain);
            }
        }
    }
}

/// The stand-in for a character that we draw with.
fn ascii(c: char) -> Option<char> {
    Some(match c {
        '─' => '-',
        '│' => '|',
        '━' => '=',
        '┃' => '#',
        '\u{2500}'..='\u{257f}' => '+',
        '·' | '…' => '.',
        '•' => '*',
        '×' => 'x',
        '←' | '‹' => '<',
        '→' | '›' => '>',
        '↑' => '^',
        '↓' => 'v',
        _ => return None,
    })
}
