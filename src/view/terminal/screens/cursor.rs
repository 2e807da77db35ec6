//! The cursor of a screen on which cells are played.

use super::prelude::*;
use super::prompt::{Prompt, Wanted};
use crate::model::{Notation, Rules};

#[derive(Debug)]
pub struct Cursor {
    pub cell: Cell,
    /// The top left cell in sight, on a board that scrolls.
    pub corner: Option<Cell>,
    rules: Rules,
}

impl Cursor {
    pub fn new(game: &Game) -> Cursor {
        let cell = game.moves().last().copied().unwrap_or(game.rules().middle());
        Cursor { cell, corner: None, rules: game.rules() }
    }

    /// Where to draw it: on the cell that is being typed, if one is.
    pub fn shown(&self, scene: &Scene<'_>) -> Cell {
        scene.ui.aim.unwrap_or(self.cell)
    }

    /// Sends the move that `action` plays, with the cursor on it, or else steers.
    pub fn act(&mut self, action: Action) -> Step {
        self.cell = match action {
            Action::Enter | Action::Place => self.cell,
            Action::At(cell) => cell,
            Action::Type(digit @ '1'..='9') if self.rules.board_size() == 3 => {
                Notation::Number.parse(&digit.to_string(), self.rules).unwrap_or(self.cell)
            }
            _ => return self.steer(action),
        };
        Step::Send(Command::Place(self.cell))
    }

    /// Moves the cursor, or starts typing a cell.
    pub fn steer(&mut self, action: Action) -> Step {
        let last = self.rules.board_size() as i32 - 1;
        let (di, dj) = match action {
            Action::Up => (-1, 0),
            Action::Down => (1, 0),
            Action::Left => (0, -1),
            Action::Right => (0, 1),
            Action::First => (0, -last),
            Action::Last => (0, last),
            Action::PageUp => (-last, 0),
            Action::PageDown => (last, 0),
            Action::Type('0') => return Step::Stay,
            Action::Type(digit) => return Prompt::open(Wanted::Cell, digit),
            Action::Prompt => return Prompt::open(Wanted::Cell, ""),
            _ => return Step::Pass,
        };
        self.cell =
            Cell::new((self.cell.i() + di).clamp(0, last), (self.cell.j() + dj).clamp(0, last));
        Step::Stay
    }

    pub fn follow(&mut self, game: &Game) {
        if self.rules != game.rules() {
            *self = Cursor::new(game);
        }
    }
}
