//! The colours. They come from the fixed part of the 256, which themes leave alone, and each
//! reads on black and on white.

use ratatui::style::{Color, Modifier, Style};

use crate::model::Mark;
use crate::view::terminal::device::GREY;

pub const SEPARATOR: &str = "  ·  ";

pub const WHITE: Color = Color::Indexed(231);
pub const BLACK: Color = Color::Indexed(16);
pub const WOOD: Color = Color::Indexed(137);

pub const PLAIN: Style = Style::new();
pub const FAINT: Style = PLAIN.fg(GREY);
pub const BOLD: Style = PLAIN.add_modifier(Modifier::BOLD);
pub const CHOSEN: Style = BOLD.add_modifier(Modifier::REVERSED);
pub const WIN: Style = PLAIN.fg(WHITE).bg(Color::Indexed(26));
pub const DRAW: Style = PLAIN.fg(WHITE).bg(Color::Indexed(91));
pub const LOSS: Style = PLAIN.fg(BLACK).bg(Color::Indexed(208));

/// Text for what went well, and for what did not.
pub const GOOD: Style = BOLD.fg(Color::Indexed(35));
pub const BAD: Style = BOLD.fg(Color::Indexed(166));

/// Labels for the best move, for another move worth a look, and for danger.
pub const BEST: Style = label(WHITE, Color::Indexed(28));
pub const OTHER: Style = label(WHITE, Color::Indexed(30));
/// For what a study writes on the board.
pub const LABEL: Style = label(WHITE, Color::Indexed(61));
pub const ALARM: Style = label(WHITE, Color::Indexed(160));

/// Text on a background of its own. It is reversed, so that it stands out with no colour too.
pub const fn label(text: Color, background: Color) -> Style {
    CHOSEN.fg(background).bg(text)
}

pub const fn colour(mark: Mark) -> Color {
    Color::Indexed(match mark {
        Mark::O => 32,
        Mark::X => 167,
    })
}

pub const fn ink(mark: Mark) -> Style {
    BOLD.fg(colour(mark))
}
