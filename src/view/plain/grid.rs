//! The board as lines of text.

use unicode_width::UnicodeWidthStr;

use crate::model::{Cell, Game, Mark, Notation};

/// Larger boards go without rules between the cells, to fit on a screen.
const LARGEST_RULED: usize = 6;

const FORBIDDEN: &str = "!";

/// The grid, with every cell as wide as the widest token or label.
pub(super) fn grid(game: &Game, notation: Notation) -> String {
    let (size, setup) = (game.board().board_size(), game.setup());
    let numbered = notation == Notation::Number;
    let ruled = size <= LARGEST_RULED;
    let last_column = notation.column_label(size as i32 - 1);
    let longest_label = if numbered { (size * size).to_string() } else { last_column };
    let is_forbidden = |cell| game.to_move().is_some() && game.board().foul(cell).is_some();
    let widths = Mark::ALL.map(|mark| setup.token(mark).width());
    let width = widths.into_iter().fold(longest_label.len(), usize::max);
    let margin = if numbered { 0 } else { size.to_string().len() + 1 };
    let line = |label: &str, cells: Vec<String>, between: &str| {
        let cells: Vec<String> = cells.iter().map(|cell| centre(cell, width)).collect();
        format!("{label:>margin$} {}", cells.join(between)).trim_end().to_owned() + "\n"
    };

    let mut text = String::new();
    if !numbered {
        let labels = (0..size as i32).map(|j| notation.column_label(j)).collect();
        text += &line("", labels, if ruled { "   " } else { " " });
    }
    for i in 0..size {
        if ruled && i > 0 {
            text += &format!("{:margin$}{}\n", "", vec!["-".repeat(width + 2); size].join("+"));
        }
        let cell = |j: usize| match game.board().get(Cell::new(i as i32, j as i32)) {
            Some(mark) => setup.token(mark).to_owned(),
            None if is_forbidden(Cell::new(i as i32, j as i32)) => FORBIDDEN.to_owned(),
            None if numbered => (i * size + j + 1).to_string(),
            None => ".".to_owned(),
        };
        let label =
            if numbered { String::new() } else { notation.row_label(i as i32, game.rules()) + " " };
        text += &line(&label, (0..size).map(cell).collect(), if ruled { " | " } else { " " });
    }
    text
}

/// `format!` pads by characters, and a terminal by columns.
fn centre(text: &str, width: usize) -> String {
    let spare = width.saturating_sub(text.width());
    format!("{:2$}{text}{:3$}", "", "", spare.div_ceil(2), spare / 2)
}
