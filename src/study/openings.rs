//! The names of renju's 26 openings.

use crate::model::{Cell, Line, Notation};

/// Each name with its third stone, after h8 and h9.
const DIRECT: &str = "Kansei h10 Keigetsu i10 Sosei j10 Kagetsu i9 Zangetsu j9 Ugetsu i8 Kinsei j8 \
    Shogetsu h7 Kyugetsu i7 Shingetsu j7 Zuisei h6 Sangetsu i6 Yusei j6";
/// The same after h8 and i9.
const INDIRECT: &str = "Chosei j10 Kyogetsu j9 Kosei j8 Suigetsu j7 Ryusei j6 Ungetsu i8 Hogetsu i7 \
    Rangetsu i6 Gingetsu h7 Myojo h6 Shagetsu g7 Meigetsu g6 Suisei f6";

/// The opening that the first three moves of `line` make on 15×15, such as `D4 Kagetsu`, in any
/// orientation and with the two black stones in either order.
pub fn opening_name(line: &Line) -> Option<String> {
    let rules = line.board().rules();
    let &[a, white, b, ..] = line.played() else { return None };
    if rules.board_size() != 15 || line.board().stone_count() != line.played().len() {
        return None;
    }
    let third = [(a, b), (b, a)].into_iter().find(|it| it.0 == rules.middle())?.1;
    let is_at = |symmetry, cell: Cell, name| {
        Notation::Gomoku.parse(name, rules) == Ok(rules.image(cell, symmetry))
    };
    for (letter, second, table) in [('D', "h9", DIRECT), ('I', "i9", INDIRECT)] {
        let words: Vec<&str> = table.split_whitespace().collect();
        for (number, row) in (1..).zip(words.chunks(2)) {
            if (0..8).any(|it| is_at(it, white, second) && is_at(it, third, row[1])) {
                return Some(format!("{letter}{number} {}", row[0]));
            }
        }
    }
    None
}
