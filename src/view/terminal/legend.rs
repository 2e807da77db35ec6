//! How the screen names and draws a game's cells and sides.

use std::ops::Deref;

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::device::Look;
use super::widgets::style::{self, BLACK, PLAIN, WHITE, WOOD};
use crate::model::{Ask, Cell, Mark, Notation, Reason};
use crate::text;
use crate::words::Names;

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub names: Names<'a>,
    pub look: Look,
}

impl<'a> Deref for Legend<'a> {
    type Target = Names<'a>;

    fn deref(&self) -> &Names<'a> {
        &self.names
    }
}

impl<'a> Legend<'a> {
    /// The cell that was typed, or why there is none.
    pub fn parse(self, typed: &str) -> Result<Cell, (Reason, String)> {
        let (rules, quoted) = (self.game.rules(), text::printable(typed, 20));
        let notation =
            if self.notation() == Notation::Gomoku { Notation::Gomoku } else { Notation::Any };
        let (size, middle) = (rules.board_size(), self.cell(rules.middle()));
        let unreadable = format!("\"{quoted}\" is not a cell; type one such as {middle}");
        let number = typed.parse::<usize>().ok().filter(|_| self.game.turn().ask == Ask::Pick);
        let offer = number.and_then(|n| self.game.offered().get(n.checked_sub(1)?).copied());
        if let Some(offer) = offer.filter(|_| self.is_lettered()) {
            return Ok(offer);
        }
        match notation.parse(typed, rules) {
            parsed if !self.is_lettered() => parsed.map_err(|e| (e.reason(), e.to_string())),
            // A bare number is a row whose letter came too long before.
            _ if typed.parse::<u64>().is_ok() => Err((Reason::Unreadable, unreadable)),
            Ok(cell) => Ok(cell),
            Err(error) if error.reason() == Reason::OutOfBounds => {
                let last = self.column(size as i32 - 1);
                let ends = format!("columns go from a to {last}, and rows go from 1 to {size}");
                Err((Reason::OutOfBounds, ends))
            }
            Err(error) => Err((error.reason(), unreadable)),
        }
    }

    pub fn token(self, mark: Mark) -> &'a str {
        self.game.setup().token(mark)
    }

    /// The columns that the wider token takes.
    pub fn token_width(self) -> u16 {
        self.token(Mark::O).width().max(self.token(Mark::X).width()) as u16
    }

    pub fn black(self) -> Mark {
        self.game.board().black()
    }

    pub fn colour(self, mark: Mark) -> Color {
        match (self.has_colours(), mark == self.black()) {
            (true, true) => BLACK,
            (true, false) => WHITE,
            (false, _) => style::colour(mark),
        }
    }

    /// The stones differ in shape too. With no colour to fill it, the white one is a ring.
    pub fn stone(self, mark: Mark) -> Span<'static> {
        let white = if self.look.is_colourful() { "◉" } else { "○" };
        Span::styled(if mark == self.black() { "●" } else { white }, PLAIN.fg(self.colour(mark)))
    }

    /// A side's name, after its stone if it has one.
    pub fn badge(self, mark: Mark) -> Vec<Span<'a>> {
        if !self.has_colours() {
            return vec![Span::styled(self.token(mark), style::ink(mark))];
        }
        let Span { content, style } = self.stone(mark);
        let pad = if self.look.is_colourful() { " " } else { "" };
        let stone = Span::styled(format!("{pad}{content}{pad}"), style.bg(WOOD));
        vec![stone, " ".into(), Span::styled(self.side(mark), Style::new().bold())]
    }
}
