//! Lists of games to choose from: the saved games and studies, and the games of a file.

use ratatui::layout::{Constraint, Layout};

use super::confirm::{self, Confirm};
use super::prelude::*;
use crate::protocol::{Reply, SavedGame};
use crate::study::GameLink;

#[derive(Debug, Default)]
pub struct GamesScreen {
    games: Vec<SavedGame>,
    selected: usize,
}

impl Screen for GamesScreen {
    fn keymap(&self) -> &'static Keymap {
        &keymap::GAMES
    }

    fn draw(&mut self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let count = self.games.len();
        header::titled(canvas, scene, "Games", &format!("{count} saved"));
        let body = page::body(canvas);
        if count > 0 {
            let heads = ["Last played", "Players", "Board", "Score", "Round"]
                .map(|head| Line::styled(head, FAINT));
            draw_row(canvas, row(body, 0), heads);
            for (index, place) in list::rows(canvas, below(body, 1), count, self.selected) {
                draw_row(canvas, place, cells(&self.games[index]).map(Line::raw));
                canvas.buffer.set_style(place, if index == self.selected { CHOSEN } else { PLAIN });
            }
        } else {
            let words = wrapped("No saved games yet. A game is saved from its first move.");
            canvas.put(centred(body, body.width, 3), words.centered());
        }
        status::remark(canvas, scene);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        let Some(game) = self.games.get(self.selected) else { return Step::Pass };
        let id = game.id.clone();
        match action {
            Action::Enter => confirm::start(scene, Command::ResumeGame(Some(id)), None),
            Action::Replay => confirm::start(scene, Command::ReplayGame(id), None),
            Action::Review => confirm::start(scene, Command::ReplayGame(id), Some(Action::Review)),
            Action::Delete => {
                let what = if game.study.is_some() { "study" } else { "game" };
                let question =
                    format!("Delete the {what} of {}, for good?", words::date(game.played));
                Confirm::ask(scene, &question, "Delete", Command::DeleteGame(id)).open(scene)
            }
            _ => list::select(&mut self.selected, self.games.len(), action),
        }
    }

    fn show(&mut self, update: &Update, _: &mut Ui) -> bool {
        if let Some(Reply::Games { games }) = update.reply() {
            self.games.clone_from(games);
            self.selected = self.selected.min(games.len().saturating_sub(1));
        }
        true
    }

    fn offers(&self, action: Action, _: &Scene<'_>) -> bool {
        !self.games.is_empty() || matches!(action, Action::Back | Action::Help | Action::Exit)
    }
}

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
            let GameLink { game, title, .. } = &self.games[index];
            let style = if index == self.selected { CHOSEN } else { PLAIN };
            canvas.put(place, Line::styled(format!("{game:4}  {title}"), style));
        }
        status::remark(canvas, scene);
    }

    fn act(&mut self, action: Action, scene: &mut Scene<'_>) -> Step {
        match self.games.get(self.selected).filter(|_| action == Action::Enter) {
            Some(game) => confirm::start(scene, Command::OpenFile(game.into()), None),
            None => list::select(&mut self.selected, self.games.len(), action),
        }
    }
}

fn cells(game: &SavedGame) -> [String; 5] {
    let [o, x] = Mark::ALL.map(|mark| game.score.wins(mark));
    let round = if game.unfinished { format!("move {}", game.moves) } else { "over".into() };
    let [score, round] = [format!("{o}–{x}–{}", game.score.draws()), round]
        .map(|text| if game.study.is_some() { String::new() } else { text });
    [words::date(game.played), game.title(), words::board(game.rules), score, round]
}

/// As the window narrows, the last columns go.
fn draw_row(canvas: &mut Canvas, area: Rect, cells: [Line<'_>; 5]) {
    use Constraint::{Fill, Length};
    let widths =
        [Length(16), Fill(1), Length(if area.width >= 90 { 26 } else { 18 }), Length(7), Length(8)];
    let shown = [0, 0, 56, 64, 74].iter().filter(|&&least| area.width >= least).count();
    let places = Layout::horizontal(&widths[..shown]).spacing(2).split(area);
    for (&place, cell) in places.iter().zip(cells) {
        canvas.put(place, cell);
    }
}
