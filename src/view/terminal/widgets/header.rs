//! The rows above the board: the score, the rule, the greeting and the buttons.

use super::pane;
use super::prelude::*;
use super::style::{ALARM, SEPARATOR};
use crate::model::{Opening, Player};
use crate::options::Difficulty;
use crate::protocol::Role;

const UNSAVED: &str = " not saved ";

/// The sign in the top right corner, on every screen, for as long as saving fails.
pub fn unsaved(canvas: &mut Canvas, scene: &Scene<'_>) {
    if scene.is_unsaved() {
        canvas.put(row(canvas.window(), 0), Span::styled(UNSAVED, ALARM).into_right_aligned_line());
    }
}

/// Draws the first row, and returns false if `right` had to be left out.
fn bar(canvas: &mut Canvas, scene: &Scene<'_>, left: &Line<'_>, right: &Line<'_>) -> bool {
    let mut area = row(canvas.window(), 0).inner(Margin::new(1, 0));
    area.width -= if scene.is_unsaved() { UNSAVED.len() as u16 } else { 0 };
    let fits = left.width() + right.width() + 2 <= area.width.into();
    if fits {
        canvas.put(area, right.clone().right_aligned());
    }
    canvas.put(area, left);
    fits
}

/// The first row of a screen that has a title in place of the score.
pub fn titled(canvas: &mut Canvas, scene: &Scene<'_>, title: &str, right: &str) {
    let title = Span::styled(title, BOLD);
    if !bar(canvas, scene, &title.clone().into(), &Line::raw(right)) {
        bar(canvas, scene, &(title + Span::raw(format!("  {right}"))), &Line::default());
    }
}

pub fn draw(canvas: &mut Canvas, scene: &Scene<'_>) {
    let (game, legend) = (scene.game, scene.legend());
    let round = legend.round();
    let terms = legend.terms().map(|terms| format!(", {terms}")).unwrap_or_default();
    let rule = Line::raw(words::goal(game.rules()) + &terms);
    let full = Line::from_iter([Span::styled(round + SEPARATOR, FAINT), rule.spans[0].clone()]);
    let [named, bare] = [true, false].map(|with_names| score(scene, with_names));
    // As the window narrows, the round and the rule move down a row, and then the names go.
    let score = if named.width() + 2 <= canvas.window().width.into() { &named } else { &bare };
    let second = row(canvas.window(), 1).inner(Margin::new(1, 0));
    if pane::is_tight(canvas, scene) {
        if !bar(canvas, scene, score, &full) {
            bar(canvas, scene, score, &rule);
        }
        return;
    }
    let is_new = game.round() == 1 && game.moves().is_empty();
    let mut left = Line::raw(match scene.role {
        Role::Host => {
            let parts = [legend.greeting().filter(|_| is_new), scene.rating().map(String::from)];
            parts.into_iter().flatten().collect::<Vec<_>>().join(SEPARATOR)
        }
        Role::Guest(mark) => format!("You play {}", legend.side(mark)),
        Role::Replay => match scene.study().filter(|study| !study.about.is_empty()) {
            Some(study) => format!("Replay: {}", study.about),
            None => "Replay".to_owned(),
        },
        _ => "Watching".to_owned(),
    });
    if !bar(canvas, scene, score, &full) {
        let gap = Span::styled(if left.width() > 0 { SEPARATOR } else { "" }, FAINT);
        let is_roomy = left.width() + full.width() + 24 <= second.width.into();
        left =
            left.spans.into_iter().chain([gap]).chain(if is_roomy { full } else { rule }).collect();
    }
    canvas.put(second, left);
    difficulty_buttons(canvas, second, scene);
}

fn score<'a>(scene: &Scene<'a>, with_names: bool) -> Line<'a> {
    let (setup, score, legend) = (scene.game.setup(), scene.game.score(), scene.legend());
    // Colours change hands, so a score needs more than a colour to say whose it is.
    let is_unclear =
        legend.has_colours() && (score.rounds() > 0 || setup.opening() != Opening::None);
    let side = |mark| {
        let name =
            setup.player_name(mark).or(is_unclear.then(|| legend.who(mark))).filter(|_| with_names);
        let name = name.map(|name| format!(" {}", words::titled(name, setup.player(mark))));
        let wins = Span::styled(format!(": {}   ", score.wins(mark)), BOLD);
        legend.badge(mark).into_iter().chain([name.unwrap_or_default().into(), wins])
    };
    let draws = [Span::raw("Draws"), Span::styled(format!(": {}", score.draws()), BOLD)];
    Mark::ALL.into_iter().flat_map(side).chain(draws).collect()
}

fn difficulty_buttons(canvas: &mut Canvas, area: Rect, scene: &Scene<'_>) {
    const LEAST_WIDTH: u16 = 29;
    const BUTTONS: [(Difficulty, &str, char); 2] =
        [(Difficulty::Hard, "Hard", 'd'), (Difficulty::Easy, "Easy", 'a')];
    let (size, setup) = (scene.game.rules().board_size(), scene.game.setup());
    if !scene.has_levels() || area.width < LEAST_WIDTH {
        return;
    }
    let mut right = area.right();
    for (difficulty, label, key) in BUTTONS {
        let is_its_level = |mark| *setup.player(mark) == Player::Computer(difficulty.level());
        let is_on = size == difficulty.board_size() && Mark::ALL.into_iter().any(is_its_level);
        let style = if is_on { CHOSEN } else { PLAIN };
        let letter = |c: char| {
            Span::styled(c.to_string(), if c == key { style.underlined() } else { style })
        };
        let button: Line<'_> = format!("[ {label} ]").chars().map(letter).collect();
        let width = button.width() as u16;
        let place = Rect { x: right.saturating_sub(width), width, ..area };
        canvas.button(place, button, Action::Level(difficulty));
        right = place.x.saturating_sub(1);
    }
}
