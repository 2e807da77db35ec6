//! The rows above the board: the score, the rule, the greeting and the buttons.

use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::SEPARATOR;
use super::canvas::{Canvas, row};
use super::look::{self, BOLD, CHOSEN, FAINT, PLAIN};
use crate::controller::{Difficulty, Role};
use crate::model::{Game, Mark, Player};
use crate::view::terminal::{keymap::Action, scene::Scene};
use crate::view::words;

pub fn draw(canvas: &mut Canvas, scene: &Scene<'_>) {
    let (game, area) = (scene.game, canvas.window().inner(Margin::new(1, 0)));
    let rule = format!("{} in a row", game.rules().win_length());
    let round = match game.setup().rounds() {
        Some(rounds) => format!("Round {} of {rounds}", game.round()),
        None => format!("Round {}", game.round()),
    };
    // Names go first as the window narrows, then the round. The rule moves down a row.
    let [named, bare] = [true, false].map(|with_names| score(game, with_names));
    let full = Line::from(vec![Span::styled(round + SEPARATOR, FAINT), Span::raw(rule.clone())]);
    let choices = [(&named, &full), (&named, &Line::raw(&rule)), (&bare, &Line::raw(&rule))];
    let fitting =
        choices.iter().find(|(left, right)| left.width() + right.width() + 2 <= area.width.into());
    let Some(&(left, right)) = fitting else {
        canvas.put(row(area, 0), &bare);
        canvas.put(row(area, 1), Line::raw(&rule));
        return difficulty_buttons(canvas, row(area, 1), scene);
    };
    canvas.put(row(area, 0), left);
    canvas.put(row(area, 0), right.clone().right_aligned());

    let who = match scene.role {
        Role::Host | Role::Puzzle => words::greeting(game.setup()).unwrap_or_default(),
        Role::Guest(mark) => format!("You play {}", game.setup().token(mark)),
        Role::Watcher => "Watching".to_owned(),
        Role::Replay => "Replay".to_owned(),
    };
    canvas.put(row(area, 1), Line::raw(who));
    difficulty_buttons(canvas, row(area, 1), scene);
}

fn score(game: &Game, with_names: bool) -> Line<'_> {
    let setup = game.setup();
    let side = |mark| {
        let name = setup.player_name(mark).filter(|_| with_names);
        [
            Span::styled(setup.token(mark), look::ink(mark)),
            Span::raw(name.map(|name| format!(" {name}")).unwrap_or_default()),
            Span::styled(format!(": {}   ", game.score().wins(mark)), BOLD),
        ]
    };
    let draws = [Span::raw("Draws"), Span::styled(format!(": {}", game.score().draws()), BOLD)];
    Mark::ALL.into_iter().flat_map(side).chain(draws).collect()
}

fn difficulty_buttons(canvas: &mut Canvas, area: Rect, scene: &Scene<'_>) {
    const LEAST_WIDTH: u16 = 29;
    if scene.role != Role::Host || area.width < LEAST_WIDTH {
        return;
    }
    let game = scene.game;
    let players = Mark::ALL.map(|mark| game.setup().player(mark));
    let Some(computer) = players.into_iter().find(|player| matches!(player, Player::Computer(_)))
    else {
        return;
    };
    let mut right = area.right();
    for (difficulty, label, key) in
        [(Difficulty::Hard, "Hard", 'd'), (Difficulty::Easy, "Easy", 'a')]
    {
        let is_on = game.board().board_size() == difficulty.board_size()
            && *computer == Player::Computer(difficulty.level());
        let style = if is_on { CHOSEN } else { PLAIN };
        let letter = |c: char| {
            Span::styled(c.to_string(), if c == key { style.underlined() } else { style })
        };
        let button: Line<'_> = format!("[ {label} ]").chars().map(letter).collect();
        let width = button.width() as u16;
        let place = Rect { x: right.saturating_sub(width), width, ..area };
        canvas.put(place, button);
        canvas.target(place, &[Action::Button(difficulty)]);
        right = place.x.saturating_sub(1);
    }
}
