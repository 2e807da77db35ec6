//! What can be written on a cell.

use ratatui::style::Color;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::model::{Board, Threat};
use crate::view::terminal::widgets::prelude::*;
use crate::view::terminal::widgets::style::{ALARM, BLACK, LABEL, WHITE};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sign {
    /// The number of the move that was played here.
    Move(usize, Mark),
    /// A move of a line that has not been played.
    Ghost(usize, Mark),
    Threat(Mark, Threat),
    Forbidden,
    /// In the square where an opening allows the next stone.
    Allowed,
    /// A word on a move that can be played.
    Text(String, Style),
    /// A letter, mark or label of a study, and the mark that it stands on.
    Label(String, Option<Mark>),
}

/// Both sides' threats. Where two meet, the more urgent comes last, and then the mover's.
pub fn threats(board: &Board) -> Vec<(Cell, Sign)> {
    let of = |mark| board.threats(mark).into_iter().map(move |(cell, threat)| (cell, mark, threat));
    let mut all: Vec<_> = of(!board.to_move()).chain(of(board.to_move())).collect();
    all.sort_by_key(|&(.., threat)| [Threat::Fork, Threat::Win].iter().position(|&t| t == threat));
    all.into_iter().map(|(cell, mark, threat)| (cell, Sign::Threat(mark, threat))).collect()
}

impl Sign {
    /// How to read the signs of threats.
    pub const THREATS: &str = "# wins, ! forks, + must be answered";

    pub(super) fn draw(&self, legend: Legend<'_>, canvas: &mut Canvas, cell: Rect) {
        let area = centred(cell, 4 + cell.width % 2, 1);
        let side = |mark: Mark| legend.token(mark).chars().take(1).collect::<String>();
        let solid = |mark| match legend.colour(mark) {
            WHITE => BOLD.fg(BLACK).bg(WHITE),
            colour => style::label(WHITE, colour),
        };
        // One row is too low for a number on a stone, so the number stands for the stone.
        let is_bare = legend.has_colours() && cell.height == 1 && canvas.look.is_colourful();
        let numbered = |mark, number: usize| {
            let named = format!("{}{number}", side(mark));
            let has_room = named.chars().count() < area.width.into();
            if has_room && !legend.has_colours() { named } else { number.to_string() }
        };
        let (text, style): (String, Style) = match *self {
            Sign::Move(n, mark) if is_bare => (n.to_string(), BOLD.fg(legend.colour(mark))),
            Sign::Move(n, mark) => (numbered(mark, n), solid(mark)),
            Sign::Ghost(n, mark) => (numbered(mark, n), ghost(legend.colour(mark))),
            Sign::Threat(mark, threat) => {
                let kind = match threat {
                    Threat::Win => '#',
                    Threat::Fork => '!',
                    _ => '+',
                };
                let style = if threat == Threat::Win { ALARM } else { ghost(legend.colour(mark)) };
                (format!("{}{kind}", side(mark).to_lowercase()), style)
            }
            Sign::Forbidden => {
                let red = BOLD.fg(Color::Indexed(if legend.has_colours() { 124 } else { 160 }));
                // In ASCII a cross would be taken for an X.
                let cross = if legend.has_colours() { '×' } else { '!' };
                return canvas.glyph(middle(cell).x, area.y, cross, red);
            }
            // On wood it is a shade, which lies under the cursor.
            Sign::Allowed if legend.has_colours() && canvas.look.is_colourful() => return,
            Sign::Allowed => return canvas.glyph(middle(cell).x, area.y, ':', BOLD),
            Sign::Text(ref text, style) => (text.clone(), style),
            Sign::Label(ref text, on) => {
                let (text, _) = text.unicode_truncate(area.width.into());
                (text.to_owned(), on.map_or(LABEL, solid))
            }
        };
        // A number that is too long loses its percent sign, and then its first digits.
        let text =
            if text.width() > area.width.into() { text.trim_end_matches('%') } else { &text };
        // On a board of stones a label is no wider than it must be, to stay inside its stone.
        let area =
            if legend.has_colours() { centred(area, text.width().max(2) as u16, 1) } else { area };
        let room = usize::from(area.width).saturating_sub(text.width());
        let text = format!("{}{text}{}", " ".repeat(room / 2), " ".repeat(room - room / 2));
        canvas.put(area, Line::styled(text, style).right_aligned());
    }
}

/// A paler form of a mark of this colour.
fn ghost(colour: Color) -> Style {
    match colour {
        BLACK => style::label(WHITE, Color::Indexed(240)),
        WHITE => PLAIN.fg(BLACK).bg(Color::Indexed(253)),
        _ => style::label(WHITE, colour),
    }
    .italic()
}
