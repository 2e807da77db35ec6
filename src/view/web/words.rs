//! The field `words`, which gives the page the names and sentences, and whatever else
//! other views work out from the game.

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{ByMark, Event, Mark, NextRound, Player, Setup, Win};
use crate::options::Difficulty;
use crate::protocol::{Reply, SavedGame, Update};
use crate::words::{self, Names, Style};

#[derive(Serialize)]
struct WordedLine {
    #[serde(flatten)]
    update: Update,
    #[serde(skip_serializing_if = "Value::is_null")]
    words: Value,
}

/// `update` as a message to the page.
pub(super) fn line(update: &Update, style: Style) -> String {
    let (update, names) = (update.worded(style), style.names(update.game()));
    let words = match (update.event(), update.reply()) {
        (Event::Snapshot, _) => of_game(names),
        (_, Some(Reply::Analysis { analysis, .. })) => {
            analysis.lines.iter().map(words::worth).collect()
        }
        (_, Some(Reply::Games { games })) => games.iter().map(of_saved).collect(),
        (event, _) => {
            names.hint(event).or(names.guest_news(event)).or(names.decision_news(event)).into()
        }
    };
    serde_json::to_string(&WordedLine { update, words }).unwrap_or_default() + "\n"
}

fn of_game(names: Names<'_>) -> Value {
    let (game, played) = (names.game, |mark| names.played(mark));
    let side = 0..game.rules().board_size() as i32;
    json!({
        "columns": side.clone().map(|j| names.column(j)).collect::<Value>(),
        "rows": side.map(|i| names.row(i)).collect::<Value>(),
        "sides": ByMark::from_fn(|mark| names.side(mark)),
        "players": ByMark::from_fn(|mark| names.player(mark)),
        "who": ByMark::from_fn(|mark| names.who(mark)),
        "levels": ByMark::from_fn(|mark| words::level(game.setup().player(mark))),
        "rules": words::board(game.rules()),
        "terms": names.terms(),
        "colours": names.has_colours().then(|| names.colours()),
        "prompt": names.prompt(),
        "options": names.options(),
        "square": game.allowed_square(),
        "proposal": names.proposal(),
        "short_of_time": words::SHORT_OF_TIME.as_millis(),
        "first_stone": game.line().mover(0),
        "is_default": *game.setup() == Setup::default(),
        "difficulty": difficulty(game.setup()),
        "round": names.round(),
        "greeting": names.greeting(),
        "result": names.result(played),
        "termination": names.termination(played),
        "match": names.match_result(),
    })
}

/// Whether Easy and Hard are each the game's level, if it is one of the preset `levels`.
fn difficulty(setup: &Setup) -> Option<[bool; 2]> {
    let both = [Difficulty::Easy, Difficulty::Hard];
    let has_board = |it: &Difficulty| it.board_size() == setup.rules().board_size();
    let has_level = |it: Difficulty| *setup.player(Mark::X) == Player::Computer(it.level());
    let is_levels = setup.next_round() == NextRound::Same && setup.win() != Win::Usual;
    (is_levels && both.iter().any(has_board))
        .then(|| both.map(|it| has_board(&it) && has_level(it)))
}

fn of_saved(game: &SavedGame) -> Value {
    json!({"players": ByMark::from_fn(|mark| game.who(mark)), "rules": words::board(game.rules)})
}
