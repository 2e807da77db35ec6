//! A hint on the board: its move, and at a second press the line behind it.

use super::prelude::*;

#[derive(Debug, Default)]
pub struct HintOverlay {
    /// The move and what is expected to follow; empty while there is no hint.
    line: Vec<Cell>,
    pub words: Option<String>,
    shows_line: bool,
}

impl HintOverlay {
    pub fn press(&mut self) -> Step {
        self.shows_line = !self.shows_line && !self.line.is_empty();
        if self.line.is_empty() { Step::Send(Command::Hint) } else { Step::Stay }
    }

    /// Takes in a hint and returns its cell, or drops one that is out of date.
    pub fn show(&mut self, update: &Update, ui: &Ui) -> Option<Cell> {
        let game = update.game();
        if update.event().changes_turn() || game.outcome().is_some() {
            *self = HintOverlay::default();
        }
        let Event::Hint { cell, ref line, .. } = *update.event() else { return None };
        game.rules().index(cell)?;
        self.words = ui.legend(game).hint(update.event());
        self.line = if line.first() == Some(&cell) { line.clone() } else { vec![cell] };
        Some(cell)
    }

    pub fn on<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        let (ghosts, label) = if self.shows_line { (&self.line[..], "1") } else { (&[][..], "*") };
        let sign = Sign::Text(label.into(), style::BEST);
        picture.ghosts(ghosts).signs(self.line.first().map(|&cell| (cell, sign)))
    }
}
