//! The games of a file, to choose one from.

use super::confirm;
use super::prelude::*;
use crate::study::GameLink;

#[derive(Debug)]
pub struct ContentsScreen {
    pub games: Vec<GameLink>,
    pub selected: usize,
}

impl Screen for ContentsScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::CONTENTS
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        header::titled(canvas, scene, "Choose a game", &words::count(self.games.len(), "game"));
        let body = page::body(canvas);
        for (index, place) in list::rows(canvas, body, self.games.len(), self.selected) {
            let (game, style) =
                (&self.games[index], if index == self.selected { CHOSEN } else { PLAIN });
            canvas.put(place, Line::styled(format!("{:4}  {}", game.game, game.title), style));
        }
        status::remark(canvas, scene.ui.note());
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        match (list::seek(self.selected, action), self.games.get(self.selected)) {
            (Some(index), _) => self.selected = index.min(self.games.len().saturating_sub(1)),
            (None, Some(game)) if action == Action::Enter => {
                return confirm::start(scene, Command::OpenFile(game.into()), None);
            }
            (None, _) => return Step::Pass,
        }
        Step::Stay
    }
}
