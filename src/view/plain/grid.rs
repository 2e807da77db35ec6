//! The board as lines of text.

use std::borrow::Cow;
use std::iter::repeat_n;

use unicode_width::UnicodeWidthStr;

use crate::model::{Cell, Game, Mark, Notation};

/// Larger boards go without rules between the cells, to fit on a screen.
const LARGEST_RULED: usize = 6;
const FORBIDDEN: &str = "!";

/// Text that is laid out in columns of one width, after a margin.
struct Columns {
    text: String,
    margin: usize,
    width: usize,
}

/// The grid, with every cell as wide as the widest token or label.
pub(super) fn grid(game: &Game, notation: Notation) -> String {
    let (board, rules, setup) = (game.board(), game.rules(), game.setup());
    let (size, side) = (board.board_size(), 0..board.board_size() as i32);
    let (is_numbered, is_ruled) = (notation == Notation::Number, size <= LARGEST_RULED);
    let last = side.end - 1;
    let longest_label =
        if is_numbered { (size * size).to_string() } else { notation.column_label(last) };
    let widths = Mark::ALL.map(|mark| setup.token(mark).width());
    let width = widths.into_iter().fold(longest_label.len(), usize::max);
    let margin = if is_numbered { 0 } else { size.to_string().len() + 1 };
    let text = String::with_capacity(2 * size * (margin + size * (width + 3)));
    let (mut page, is_open) = (Columns { text, margin, width }, game.to_move().is_some());
    let content = |cell| match board.get(cell) {
        Some(mark) => setup.token(mark).into(),
        None if is_open && board.foul(cell).is_some() => FORBIDDEN.into(),
        None if is_numbered => notation.name(cell, rules).into(),
        None => ".".into(),
    };

    if !is_numbered {
        let labels = side.clone().map(|j| notation.column_label(j).into());
        page.line("", labels, if is_ruled { "   " } else { " " });
    }
    for i in side.clone() {
        if is_ruled && i > 0 {
            page.rule(size);
        }
        let label = if is_numbered { String::new() } else { notation.row_label(i, rules) + " " };
        let cells = side.clone().map(|j| content(Cell::new(i, j)));
        page.line(&label, cells, if is_ruled { " | " } else { " " });
    }
    page.text
}

impl Columns {
    fn line<'a>(&mut self, label: &str, cells: impl Iterator<Item = Cow<'a, str>>, between: &str) {
        self.fill(' ', self.margin - label.len());
        self.text += label;
        for (n, cell) in cells.enumerate() {
            // `format!` pads by characters, and a terminal by columns.
            let spare = self.width.saturating_sub(cell.width());
            self.text += if n == 0 { " " } else { between };
            self.fill(' ', spare.div_ceil(2));
            self.text += &cell;
            self.fill(' ', spare / 2);
        }
        self.text.truncate(self.text.trim_end().len());
        self.text.push('\n');
    }

    fn rule(&mut self, columns: usize) {
        self.fill(' ', self.margin);
        for n in 1..=columns {
            self.fill('-', self.width + 2);
            self.text.push(if n < columns { '+' } else { '\n' });
        }
    }

    fn fill(&mut self, with: char, count: usize) {
        self.text.extend(repeat_n(with, count));
    }
}
