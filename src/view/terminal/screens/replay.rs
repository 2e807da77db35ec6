//! A file's round, stepped through.

use std::collections::BTreeMap;
use std::time::Duration;

use super::prelude::*;
use super::prompt::{Prompt, Wanted};

#[derive(Debug, Default)]
pub struct ReplayScreen {
    corner: Option<Cell>,
    /// How long each move took, by its number. It is kept, since an undo does not tell it.
    times: BTreeMap<usize, Duration>,
}

impl Screen for ReplayScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::REPLAY
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let (game, area) = (scene.game, pane::round(canvas, scene));
        let (result, tint) = status::result(scene).unzip();
        let mut picture = Picture::of_round(scene, tint);
        if let Some(study) = scene.study() {
            picture = picture.labels(study);
        }
        let card = picture.draw(canvas, area, &mut self.corner);
        header::draw(canvas, scene);
        let mut line = result
            .map_or_else(|| status::turn(scene, game.board().to_move(), " to move"), Line::raw);
        let (shown, all) = (game.moves().len(), game.line().moves().len());
        status::add(&mut line, format!("move {shown} of {all}"), PLAIN);
        let last = match (status::last_move(scene), self.times.get(&shown).copied().map(took)) {
            (Some(last), Some(took)) => Some(format!("{last} in {took}")),
            (last, took) => last.or(took),
        };
        status::finish(&mut line, canvas, scene, last);
        status::draw(canvas, card, line, tint);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let command = match (action, list::seek(scene.game.moves().len(), action)) {
            (_, Some(moves)) => Command::Seek(moves),
            (Action::Autoplay, _) => Command::Autoplay,
            (Action::NextGame, _) => Command::NextRound,
            (Action::PreviousGame, _) => Command::PreviousRound,
            (Action::Prompt, _) => return Prompt::open(Wanted::Move, ""),
            (Action::Type(digit), _) => return Prompt::open(Wanted::Move, digit),
            _ => return Step::Pass,
        };
        Step::Send(command)
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        match *update.event() {
            Event::MarkPlaced { took: Some(took), .. } => {
                _ = self.times.insert(update.game().moves().len(), took)
            }
            Event::Snapshot | Event::RoundStarted { .. } => self.times.clear(),
            _ => {}
        }
        true
    }
}

/// Such as `0.4 s` or `2 min 05 s`.
fn took(time: Duration) -> String {
    match time.as_secs() {
        0..60 => format!("{:.1} s", time.as_secs_f64()),
        seconds @ 60..3600 => format!("{} min {:02} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {:02} min", seconds / 3600, seconds / 60 % 60),
    }
}
