//! What the screen calls a game's cells, sides and rules. Labels and messages both come from here.

use ratatui::style::{Color, Style};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::device::{Colours, Glyphs, Look};
use super::widgets::style::{self, BLACK, PLAIN, WHITE, WOOD};
use crate::model::{Board, Cell, Game, Mark, Notation, Player, Reason, Rule, Rules};
use crate::text;
use crate::view::words;

/// The smallest board that looks like gomoku.
pub const LARGE: usize = 9;

#[derive(Clone, Copy)]
pub struct Legend<'a> {
    pub game: &'a Game,
    notation: Notation,
    look: Look,
    black: Mark,
}

impl<'a> Legend<'a> {
    /// `notation` wins over the game's own.
    pub fn new(game: &'a Game, notation: Option<Notation>, look: Look) -> Legend<'a> {
        let board = game.board();
        let marks = game.rules().cells().filter(|&cell| board.get(cell).is_some()).count();
        // Black opens, unless stones were set up.
        let black = if marks > game.moves().len() { board.black() } else { game.opener() };
        Legend { game, notation: notation.unwrap_or(game.setup().notation()), look, black }
    }

    pub fn is_large(self) -> bool {
        self.game.rules().board_size() >= LARGE
    }

    pub fn is_lettered(self) -> bool {
        self.notation == Notation::Gomoku || self.notation == Notation::Any && self.is_large()
    }

    /// True if the marks are black and white stones. Tokens that someone chose stay.
    pub fn has_stones(self) -> bool {
        let is_plain = |mark| ["O", "X"].contains(&self.token(mark));
        self.is_large() && self.look.glyphs == Glyphs::All && Mark::ALL.into_iter().all(is_plain)
    }

    pub fn column(self, j: i32) -> String {
        if self.is_lettered() { Notation::Gomoku } else { Notation::Any }.column_label(j)
    }

    pub fn row(self, i: i32) -> String {
        self.notation.row_label(i, self.game.rules())
    }

    pub fn cell(self, cell: Cell) -> String {
        if self.is_lettered() && self.game.rules().index(cell).is_some() {
            self.column(cell.j()) + &self.row(cell.i())
        } else {
            cell.to_string()
        }
    }

    pub fn cells(self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| self.cell(cell)).collect::<Vec<_>>().join(" ")
    }

    /// The cell that was typed, or why there is none.
    pub fn parse(self, typed: &str) -> Result<Cell, (Reason, String)> {
        let (rules, quoted) = (self.game.rules(), text::printable(typed, 20));
        let notation =
            if self.notation == Notation::Gomoku { self.notation } else { Notation::Any };
        let (size, middle) = (rules.board_size(), self.cell(rules.middle()));
        let unreadable = format!("\"{quoted}\" is not a cell; type one such as {middle}");
        match notation.parse(typed, rules) {
            parsed if !self.is_lettered() => parsed.map_err(|e| (e.reason(), e.to_string())),
            // A bare number is a row whose letter came too long before.
            _ if typed.parse::<u64>().is_ok() => Err((Reason::Unreadable, unreadable)),
            Ok(cell) => Ok(cell),
            Err(error) if error.reason() == Reason::OutOfBounds => {
                let last = self.column(size as i32 - 1);
                Err((
                    error.reason(),
                    format!("columns go from a to {last}, and rows go from 1 to {size}"),
                ))
            }
            Err(error) => Err((error.reason(), unreadable)),
        }
    }

    /// Why `cell` cannot be played on `board`, if that is because of the cell.
    pub fn refusal(self, board: &Board, cell: Cell) -> Option<String> {
        words::obstacle(self.game.setup(), board, cell, &self.cell(cell))
    }

    pub fn token(self, mark: Mark) -> &'a str {
        self.game.setup().token(mark)
    }

    /// The columns that the wider token takes.
    pub fn token_width(self) -> u16 {
        self.token(Mark::O).width().max(self.token(Mark::X).width()) as u16
    }

    pub fn is_black(self, mark: Mark) -> bool {
        self.black == mark
    }

    /// The colour of a side's marks.
    pub fn colour(self, mark: Mark) -> Color {
        match (self.has_stones(), self.is_black(mark)) {
            (true, true) => BLACK,
            (true, false) => WHITE,
            (false, _) => style::colour(mark),
        }
    }

    /// The stones differ in shape too. With no colour to fill it, the white one is a ring.
    pub fn stone(self, mark: Mark) -> Span<'static> {
        let white = if self.look.colours == Colours::All { "◉" } else { "○" };
        Span::styled(if self.is_black(mark) { "●" } else { white }, PLAIN.fg(self.colour(mark)))
    }

    /// A side's token, after its stone if it has one.
    pub fn side(self, mark: Mark) -> Vec<Span<'a>> {
        if !self.has_stones() {
            return vec![Span::styled(self.token(mark), style::ink(mark))];
        }
        let Span { content, style } = self.stone(mark);
        let pad = if self.look.colours == Colours::All { " " } else { "" };
        let stone = Span::styled(format!("{pad}{content}{pad}"), style.bg(WOOD));
        vec![stone, " ".into(), Span::styled(self.token(mark), Style::new().bold())]
    }

    /// A side's name, or else its token. Two computers have one name, so they go by their tokens.
    pub fn who(self, mark: Mark) -> &'a str {
        let name = |mark| self.game.setup().player_name(mark);
        name(mark).filter(|_| name(mark) != name(!mark)).unwrap_or(self.token(mark))
    }
}

/// `casual` or `level 5`, for the computer.
pub fn level(player: &Player) -> Option<String> {
    match player {
        Player::Computer(level) => Some(level.to_string()),
        Player::Ladder(rung) => Some(format!("level {}", rung.get())),
        _ => None,
    }
}

/// A player's name with the computer's level, such as `Computer (level 5)`.
pub fn titled(name: &str, player: &Player) -> String {
    level(player).map_or(name.to_owned(), |level| format!("{name} ({level})"))
}

/// What wins, such as `5 in a row`.
pub fn goal(rules: Rules) -> String {
    match rules.rule() {
        Rule::Renju => "renju".to_owned(),
        Rule::Standard => format!("exactly {} in a row", rules.win_length()),
        _ => format!("{} in a row", rules.win_length()),
    }
}

/// The size and what wins, such as `15×15, renju`.
pub fn board(rules: Rules) -> String {
    format!("{0}×{0}, {1}", rules.board_size(), goal(rules))
}
