//! Two formats that hold only the moves of one game.
//!
//! RenLib's `.pos` is a byte for the count, and then a byte for each cell of 15×15 in reading order.
//! Yixin-Board's `.sav` is text: the height, the width, the count, and each row and column from 0.

use super::transcript::{Transcript, quote};
use super::{Content, OpenFile};
use crate::model::Cell;
use crate::record::error::Fault;

const POS_SIDE: u8 = 15;
const POS_LIMIT: usize = 1024;

pub(super) fn pos(input: OpenFile) -> Result<Content, Fault> {
    if input.head.len() > POS_LIMIT {
        return Err(Fault::file("it is over 1 KiB, the limit for .pos"));
    }
    let (&count, cells) = input.head.split_first().ok_or_else(|| Fault::file("it is empty"))?;
    let cell = |&byte: &u8| {
        let (row, column) = (byte / POS_SIDE, byte % POS_SIDE);
        (row < POS_SIDE).then(|| Cell::new(row.into(), column.into()))
    };
    game(&input, POS_SIDE.into(), count.into(), cells.iter().map(cell))
}

pub(super) fn sav(input: OpenFile) -> Result<Content, Fault> {
    let mut numbers: Vec<u16> = Vec::new();
    for (line, text) in (1..).zip(input.text()?.lines()) {
        for word in text.split_whitespace() {
            let fault = |_| Fault::Line(line, format!("\"{}\" is not a number", quote(word)));
            numbers.push(word.parse().map_err(fault)?);
        }
    }
    let &[height, width, count, ref cells @ ..] = &numbers[..] else {
        return Err(Fault::file("a .sav starts with its height, its width and a count of moves"));
    };
    if height != width {
        return Err(Fault::not_square(width, height));
    }
    let (cells, []) = cells.as_chunks() else {
        return Err(Fault::file("its last move has a row and no column"));
    };
    let cell = |&[row, column]: &[u16; 2]| Some(Cell::new(row.into(), column.into()));
    game(&input, width.into(), count.into(), cells.iter().map(cell))
}

fn game(
    input: &OpenFile,
    size: usize,
    count: usize,
    moves: impl ExactSizeIterator<Item = Option<Cell>>,
) -> Result<Content, Fault> {
    let mut game = Transcript::of_five(size, None, &input.options)?;
    if moves.len() < count {
        return Err(Fault::file(format!("it ends after {} of its {count} moves", moves.len())));
    } else if moves.len() > count {
        game.leave_out(format!("what follows the {count} moves that the file counts"));
    }
    moves.take(count).for_each(|cell| game.add(cell));
    Content::one(game)
}
