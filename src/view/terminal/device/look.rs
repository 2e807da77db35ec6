//! What a terminal can show, and the bytes that show a frame on it.

use std::env;
use std::fmt::Write;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};
use termion::cursor::Goto;
use termion::style::Reset;
use unicode_width::UnicodeWidthStr;

/// The colour of faint text, which is dimmed where there is no grey.
pub const GREY: Color = Color::Indexed(244);

#[derive(Clone, Copy, Debug, Default)]
pub struct Look {
    colours: Colours,
    pub glyphs: Glyphs,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Colours {
    None,
    Eight,
    #[default]
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Glyphs {
    Ascii,
    /// ASCII, thin square lines, a dot and a full block, which every console font has.
    Console,
    #[default]
    All,
}

/// The families of terminal, by `TERM`. Only the last has an alternate screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    Vt,
    Linux,
    #[default]
    Xterm,
}

impl Look {
    pub fn from_environment() -> Look {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let term = variable("TERM").unwrap_or_default();
        let (kind, mut colours, mut glyphs) = if term.starts_with("linux") {
            (Kind::Linux, Colours::Eight, Glyphs::Console)
        } else if term.starts_with("vt") && !term.starts_with("vte") {
            (Kind::Vt, Colours::None, Glyphs::Ascii)
        } else {
            (Kind::Xterm, Colours::All, Glyphs::All)
        };
        // With no locale at all, as in a container, the terminal is still UTF-8 nearly always.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        if locale.is_some_and(|name| !name.to_lowercase().contains("utf")) {
            glyphs = Glyphs::Ascii;
        }
        if variable("NO_COLOR").is_some() {
            colours = Colours::None;
        }
        Look { colours, glyphs, kind }
    }

    /// True if the terminal shows all 256 colours.
    pub fn is_colourful(self) -> bool {
        self.colours == Colours::All
    }

    /// The bytes that paint these cells, less what the terminal cannot show. No meaning rests on
    /// colour alone. Each style is set from scratch, as a VT100 can turn off only all or nothing.
    pub fn encode(self, cells: &[(u16, u16, &Cell)]) -> String {
        let (mut bytes, mut next, mut pen) = (String::new(), None, None);
        for &(x, y, cell) in cells {
            if next != Some((x, y)) {
                let _ = write!(bytes, "{}", Goto(x + 1, y + 1));
            }
            if pen.replace(cell.style()) != Some(cell.style()) {
                self.set_style(cell, &mut bytes);
            }
            let stand_in = cell.symbol().chars().next().and_then(|c| self.stand_in(c));
            match stand_in {
                Some(glyph) => bytes.push(glyph),
                None => bytes.push_str(cell.symbol()),
            }
            next = (cell.symbol().width() == 1).then_some((x + 1, y));
        }
        bytes + Reset.as_ref()
    }

    fn set_style(self, cell: &Cell, bytes: &mut String) {
        let is_dim = cell.fg == GREY && !self.is_colourful();
        let attributes = [
            (cell.modifier.contains(Modifier::BOLD), ";1"),
            (is_dim && self.kind != Kind::Vt, ";2"),
            (cell.modifier.contains(Modifier::ITALIC) && self.kind == Kind::Xterm, ";3"),
            (cell.modifier.contains(Modifier::UNDERLINED), ";4"),
            (cell.modifier.contains(Modifier::REVERSED), ";7"),
        ];
        bytes.push_str("\x1b[0");
        bytes.extend(attributes.into_iter().filter_map(|(is_on, code)| is_on.then_some(code)));
        for (colour, layer) in [(if is_dim { Color::Reset } else { cell.fg }, 3), (cell.bg, 4)] {
            let _ = match (colour, self.colours) {
                (Color::Indexed(index), Colours::All) => write!(bytes, ";{layer}8;5;{index}"),
                (Color::Indexed(index), Colours::Eight) => {
                    write!(bytes, ";{layer}{}", basic(index))
                }
                _ => Ok(()),
            };
        }
        bytes.push('m');
    }

    /// What takes the place of a character that we draw with, if the terminal lacks it.
    fn stand_in(self, c: char) -> Option<char> {
        #[rustfmt::skip]
        const THIN: [(&str, char); 11] = [
            ("─", '─'), ("│", '│'), ("╭┏┌", '┌'), ("╮┓┐", '┐'), ("╰┗└", '└'), ("╯┛┘", '┘'),
            ("├┢┡", '├'), ("┤┪┩", '┤'), ("┬┲┱", '┬'), ("┴┺┹", '┴'), ("┼╆╅╄╃", '┼'),
        ];
        let thin = || THIN.iter().find(|(forms, _)| forms.contains(c)).map(|&(_, thin)| thin);
        Some(match (c, self.glyphs) {
            (_, Glyphs::All) | ('·' | '█', Glyphs::Console) => return None,
            ('━', _) => '=',
            ('┃', _) => '#',
            ('\u{2500}'..='\u{257f}', Glyphs::Console) => thin().unwrap_or('+'),
            ('─' | '–', _) => '-',
            ('│', _) => '|',
            ('\u{2500}'..='\u{257f}', _) => '+',
            ('▁'..='▃', _) => '_',
            ('▀'..='▟', _) => '#',
            ('·' | '…', _) => '.',
            ('•' | '◆', _) => '*',
            ('×', _) => 'x',
            ('←' | '‹', _) => '<',
            ('→' | '›', _) => '>',
            ('↑' | '▲' | '△', _) => '^',
            ('○', _) => 'o',
            ('□' | '¶', _) => '#',
            ('↓', _) => 'v',
            _ => return None,
        })
    }
}

/// The nearest of the eight colours to one of the fixed 240.
fn basic(index: u8) -> u8 {
    if index >= 232 {
        return if index >= 244 { 7 } else { 0 };
    }
    let has = |unit: u8| u8::from(index.saturating_sub(16) / unit % 6 >= 2);
    has(36) + 2 * has(6) + 4 * has(1)
}
