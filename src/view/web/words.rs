//! The field `words`, which gives the page the names and sentences that other views work out.

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{ByMark, Event};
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
        (event, _) => names.hint(event).or(names.guest_news(event)).into(),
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
        "levels": ByMark::from_fn(|mark| words::level(game.setup().player(mark))),
        "rules": words::board(game.rules()),
        "round": names.round(),
        "greeting": names.greeting(),
        "result": names.result(played),
        "termination": names.termination(played),
        "match": names.match_result(),
    })
}

fn of_saved(game: &SavedGame) -> Value {
    json!({"players": ByMark::from_fn(|mark| game.who(mark)), "rules": words::board(game.rules)})
}
