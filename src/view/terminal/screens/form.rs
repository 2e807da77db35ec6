//! The rows of Home that set something, and the form for a custom game, which has them all.

use std::num::NonZeroU64;

use super::launch::{self, Draft};
use super::prelude::*;
use super::row::{Choice, Row};
use crate::model::{Rule, Rules, Win};
use crate::view::terminal::settings::Custom;

const CLOCKS: [&str; 7] = ["none", "1+1", "3+2", "5+3", "10+5", "30+10", "90+30"];
/// The lengths that a match can be given here. 0 is none.
const MATCHES: [u64; 7] = [0, 1, 3, 5, 7, 9, 11];

pub fn rows(draft: &Draft) -> Vec<Row> {
    let (game, length) = (&draft.game, win_length(&draft.game));
    let rule = match game.rule {
        Rule::Freestyle => format!("freestyle: {length} or more"),
        Rule::Standard => format!("standard: exactly {length}"),
        rule => rule.to_string(),
    };
    let is_alone = game.opponent != Player::Human;
    let openers = if is_alone { ["You", "The computer"] } else { ["Player 1", "Player 2"] };
    let best_of = game.best_of.map_or("Endless".into(), |most| format!("Best of {most}"));
    let mut rows = vec![
        setting("Players", launch::opponent(&game.opponent), |Draft { game, .. }, onward| {
            game.opponent = list::next(&settings::all_opponents(), &game.opponent, onward);
        }),
        setting("Board size", format!("{0}×{0}", game.size), |Draft { game, .. }, onward| {
            game.size = list::next(&Vec::from_iter(Rules::SIZES), &game.size, onward);
        }),
        setting("To win", format!("{length} in a row"), |Draft { game, .. }, onward| {
            let lengths = Vec::from_iter(*Rules::SIZES.start()..=game.size);
            game.win = Win::Marks(list::next(&lengths, &win_length(game), onward));
        }),
        setting("Rule", rule, |Draft { game, .. }, onward| {
            game.rule = list::next(Rule::ALL, &game.rule, onward);
            // Renju brings its own board.
            if game.rules().is_err() {
                (game.size, game.win) = (15, Win::Marks(5));
            }
        }),
        setting("Who opens", openers[game.first as usize], |Draft { game, .. }, _| {
            game.first = !game.first;
        }),
        setting("Match", best_of, |Draft { game, .. }, onward| {
            let now = game.best_of.map_or(0, NonZeroU64::get);
            game.best_of = NonZeroU64::new(list::next(&MATCHES, &now, onward));
        }),
        opening(draft),
        clock(draft),
        text("Your name", &game.names[0], |game| &mut game.names[0]),
    ];
    rows.extend((!is_alone).then(|| text("Their name", &game.names[1], |game| &mut game.names[1])));
    rows.push(text("Token 1", &game.tokens[0], |game| &mut game.tokens[0]));
    rows.push(text("Token 2", &game.tokens[1], |game| &mut game.tokens[1]));
    rows
}

pub fn variant(draft: &Draft) -> Row {
    setting("Game", draft.variant.name, |draft, onward| {
        draft.choose(list::next(draft.variants, &draft.variant, onward));
    })
}

pub fn opponent(draft: &Draft) -> Row {
    setting("Opponent", launch::opponent(&draft.opponents[draft.slot()]), |draft, onward| {
        let opponent = &mut draft.opponents[draft.slot()];
        *opponent = list::next(&settings::opponents(), opponent, onward);
    })
}

pub fn opening(draft: &Draft) -> Row {
    setting("Opening rule", words::opening(draft.game.opening), |draft, onward| {
        draft.game.opening = list::next(&draft.openings(), &draft.game.opening, onward);
    })
}

pub fn clock(draft: &Draft) -> Row {
    let (base, more) = (draft.game.clock.base().as_secs(), draft.game.clock.increment().as_secs());
    let value =
        if base > 0 { format!("{} min + {more} s a move", base / 60) } else { "None".into() };
    setting("Clock", value, |Draft { game, .. }, onward| {
        game.clock =
            list::next(&CLOCKS.map(|it| it.parse().unwrap_or_default()), &game.clock, onward);
    })
}

fn setting(label: &'static str, value: impl Into<String>, step: fn(&mut Draft, bool)) -> Row {
    Row { key: None, label, detail: value.into(), choice: Choice::Change(step) }
}

fn text(label: &'static str, value: &str, field: fn(&mut Custom) -> &mut String) -> Row {
    Row { key: None, label, detail: value.into(), choice: Choice::Type(field) }
}

fn win_length(game: &Custom) -> usize {
    game.win.on(game.size).map_or(0, Rules::win_length)
}
