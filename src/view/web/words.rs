//! The field `words`, which gives the page the names and sentences, and whatever else
//! other views work out from the game.

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{ByMark, Event, Mark, NextRound, Player, Rules, Setup, Win};
use crate::options::{Difficulty, Options, Preset};
use crate::progress::Progress;
use crate::protocol::{PuzzleState, Reply, SavedGame, Update};
use crate::study::{Continuation, StudyState};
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
        (Event::Snapshot, _) => of_game(names, update.puzzle()),
        (_, Some(Reply::Status(status))) => {
            status.study.as_ref().map(|it| of_study(it, names)).into()
        }
        (_, Some(Reply::Progress(progress))) => of_progress(progress),
        (_, Some(Reply::Games { games })) => games.iter().map(of_saved).collect(),
        (event, _) => {
            names.hint(event).or(names.guest_news(event)).or(names.decision_news(event)).into()
        }
    };
    serde_json::to_string(&WordedLine { update, words }).unwrap_or_default() + "\n"
}

fn of_game(names: Names<'_>, puzzle: Option<&PuzzleState>) -> Value {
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
        "puzzle": puzzle.map(PuzzleState::heading),
        "task": puzzle.map(PuzzleState::task),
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

fn of_study(study: &StudyState, names: Names<'_>) -> Value {
    let lines = study.analysis.iter().flat_map(|analysis| &analysis.lines);
    let moves = study.explorer.iter().flat_map(|explorer| &explorer.explored.moves);
    json!({
        "heading": study.heading(names),
        "moves": study.moves_text(names),
        "lines": lines.map(words::worth).collect::<Value>(),
        "verdict": study.review.verdict().map(|verdict| names.verdict(verdict)),
        "accuracy": ByMark::from_fn(|mark| words::accuracy(study.review.accuracy[mark])),
        "tallies": moves.map(Continuation::tally).collect::<Value>(),
    })
}

fn of_progress(progress: &Progress) -> Value {
    let even = |rules: Rules| {
        let (level, first) = progress.even_game(rules);
        json!({"label": words::level(&level), "options": {"x": level, "first": first}})
    };
    let kind = |rules: Rules| {
        json!({
            "rules": rules,
            "headline": progress.headline(rules),
            "history": progress.rating(rules).map_or(&[][..], |rating| &rating.history),
            "records": progress.records(rules),
            "even": even(rules),
        })
    };
    let of_preset = |&preset: &Preset| {
        let setup = Options { preset: Some(preset), ..Options::default() }.apply(Setup::default());
        Some((preset.to_string(), even(setup.ok()?.rules())))
    };
    json!({
        "begin": progress.ratings.is_empty().then_some(Progress::HOW_TO_BEGIN),
        "kinds": progress.kinds().into_iter().map(kind).collect::<Value>(),
        "presets": Preset::ALL.iter().filter_map(of_preset).collect::<Value>(),
        "puzzles": progress.puzzles.to_string(),
    })
}

fn of_saved(game: &SavedGame) -> Value {
    json!({"title": game.title(), "players": ByMark::from_fn(|mark| game.who(mark)), "rules": words::board(game.rules)})
}
