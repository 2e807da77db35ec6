//! The board as lines of text.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::model::{Ask, Cell, Game, Mark, Notation};

/// Larger boards go without rules between the cells, to fit on a screen.
const LARGEST_RULED: usize = 6;
const FORBIDDEN: &str = "!";
/// A free cell of the square that an opening's next stone must be in.
const ALLOWED: &str = "+";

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
    let offered = game.offered();
    let within = if let Ask::Place { within } = game.turn().ask { within } else { None };
    let longest_label = longest_label.len().max(offered.len().to_string().len());
    let width = widths.into_iter().fold(longest_label, usize::max);
    let margin = if is_numbered { 0 } else { size.to_string().len() + 1 };
    let text = String::with_capacity(2 * size * (margin + size * (width + 3)));
    let (mut page, is_open) = (Columns { text, margin, width }, game.to_move().is_some());
    let content = |cell| match (board.get(cell), offered.iter().position(|&it| it == cell)) {
        (Some(mark), _) => setup.token(mark).into(),
        (_, Some(index)) => (index + 1).to_string().into(),
        _ if is_open && board.foul(cell).is_some() => FORBIDDEN.into(),
        _ if is_open && within.is_some_and(|side| rules.is_central(cell, side)) => ALLOWED.into(),
        _ if is_numbered => notation.name(cell, rules).into(),
        _ => ".".into(),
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
            let width = if cell.is_ascii() { cell.len() } else { cell.width() };
            let spare = self.width.saturating_sub(width);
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
        (0..count).for_each(|_| self.text.push(with));
    }
}
