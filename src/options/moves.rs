//! A list of moves, as an option or a command gives it.

use serde::{Deserialize, Serialize};

use crate::model::{Board, Cell, Line};
use crate::words::Names;

/// Moves from the start of a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "give a list such as \"h8 i9\" or [[8,8],[7,9]]")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum MoveList {
    /// The cells themselves.
    Cells(Vec<Cell>),
    /// As typed, such as `h8 i9`.
    Text(String),
    /// Several of those, each a cell or a list.
    Texts(Vec<String>),
}

impl MoveList {
    /// The line that these moves make from `start`. The last may decide it.
    pub(crate) fn line(&self, start: Board, names: Names<'_>) -> Result<Line, String> {
        let mut line = Line::new(start);
        self.play(&mut line, names).map(|()| line)
    }

    pub(crate) fn play(&self, line: &mut Line, names: Names<'_>) -> Result<(), String> {
        let texts = match self {
            MoveList::Cells(cells) => return play_cells(line, cells, names),
            MoveList::Text(text) => std::slice::from_ref(text),
            MoveList::Texts(texts) => texts,
        };
        let (notation, rules) = (names.notation(), line.board().rules());
        for typed in texts {
            let cells = notation.parse_list(typed, rules).map_err(|error| {
                let is_one_cell = notation.parse(typed, rules).is_err_and(|alone| alone == error);
                if is_one_cell { next_move(line, &error.to_string()) } else { error.to_string() }
            })?;
            play_cells(line, &cells, names)?;
        }
        Ok(())
    }
}

fn play_cells(line: &mut Line, cells: &[Cell], names: Names<'_>) -> Result<(), String> {
    cells.iter().try_for_each(|&cell| {
        line.play(cell).map_err(|error| next_move(line, &names.move_error(error)))
    })
}

fn next_move(line: &Line, fault: &str) -> String {
    format!("move {}: {fault}", line.played().len() + 1)
}

/// Says which move has decided `line`, if one has, since no play can start from there.
pub(crate) fn require_open(line: &Line, names: Names<'_>) -> Result<(), String> {
    match (line.outcome(), line.played()) {
        (Some(_), played @ [.., last]) => {
            Err(format!("move {}: {} ends the round", played.len(), names.cells(&[*last])))
        }
        _ => Ok(()),
    }
}
