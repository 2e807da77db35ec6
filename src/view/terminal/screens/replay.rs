//! A file's round, stepped through.

use ratatui::text::Line;

use super::prelude::*;
use super::prompt::Prompt;
use crate::controller::Playback;
use crate::model::Cell;

/// How far Page Up and Page Down go.
const PAGE: usize = 10;

#[derive(Debug, Default)]
pub struct Replay {
    corner: Option<Cell>,
}

impl Screen for Replay {
    fn keymap(&self) -> &'static Keymap {
        &keymap::REPLAY
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (game, area) = (scene.game, pane::events(canvas, scene.ui));
        let (result, tint) = status::result(scene).unzip();
        let card = Picture { tint, ..Picture::of(game) }.draw(canvas, area, &mut self.corner);
        header::draw(canvas, scene);
        let mut line = result.map_or_else(|| status::turn(game, " to move"), Line::raw);
        let place = format!("move {} of {}", game.moves().len(), scene.all_moves().len());
        status::add(&mut line, place, PLAIN);
        match scene.ui.note() {
            Some(note) => status::add(&mut line, note, BOLD),
            None => status::add_last_move(&mut line, canvas, game),
        }
        status::draw(canvas, card, line, tint);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        Step::Send(Command::Playback(match (action, seek(scene.game.moves().len(), action)) {
            (_, Some(moves)) => Playback::Seek(moves),
            (Action::Autoplay, _) => Playback::Autoplay,
            (Action::NextGame, _) => Playback::NextRound,
            (Action::PreviousGame, _) => Playback::PreviousRound,
            (Action::Prompt | Action::Type(_), _) => {
                return Prompt::open("Go to move: ", action, read);
            }
            _ => return Step::Pass,
        }))
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        !matches!(action, Action::Events | Action::Stats)
    }
}

/// Where `action` leads from `now` in a list. It may be past the end.
pub fn seek(now: usize, action: Action) -> Option<usize> {
    Some(match action {
        Action::Right | Action::Down | Action::Enter => now + 1,
        Action::Left | Action::Up => now.saturating_sub(1),
        Action::PageDown => now + PAGE,
        Action::PageUp => now.saturating_sub(PAGE),
        Action::First => 0,
        Action::Last => usize::MAX,
        Action::Row(index) => index,
        _ => return None,
    })
}

fn read(typed: &str, scene: &mut Scene<'_>) -> Step {
    let number = typed.parse().inspect_err(|_| scene.ui.remark("type a move's number".into()));
    number.map_or(Step::Close, |moves| Step::Return(Action::Row(moves)))
}
