//! The log's first and last lines: how to get this game again, and how it ended.

use std::io;
use std::sync::Once;

use serde::Serialize;
use serde_json::{Value, json};

use super::logging;
use super::messages::GAME;
use crate::controller::{Context, View};
use crate::model::{Event, Game, Mark, Notation, Opening, Win};
use crate::options::{MoveList, Options};
use crate::protocol::{Command, Role, Update};
use crate::text::unquoted;

static BEGUN: Once = Once::new();
static ENDED: Once = Once::new();

/// Keeps the log's role true, and gives each later game of the run a first line of its own.
#[derive(Default)]
pub struct Trace {
    /// True between two hosted games.
    is_between: bool,
    is_line_due: bool,
}

/// Logs the line that starts a run or a game. `words` are the options that repeat it.
pub fn begin(seed: Option<u64>, words: Option<Vec<String>>) {
    BEGUN.call_once(|| {});
    let version = env!("CARGO_PKG_VERSION");
    match words.and_then(|words| shlex::try_join(words.iter().map(String::as_str)).ok()) {
        Some(options) => log::info!(target: GAME, version, seed, options; ""),
        None => log::info!(target: GAME, version; ""),
    }
}

pub fn end(exit: impl Serialize) {
    ENDED.call_once(|| log::info!(target: GAME, exit:serde; ""));
}

pub fn end_badly(exit: &str, message: &str) {
    ENDED.call_once(|| {
        if !BEGUN.is_completed() {
            begin(None, None);
        }
        log::error!(target: GAME, "{message}");
        log::info!(target: GAME, exit; "");
    });
}

/// `options` as they are typed on the command line, whose flags are named as its fields.
pub fn words(options: &Options) -> Vec<String> {
    let mut words = Vec::new();
    for (field, value) in json!(options).as_object().into_iter().flatten() {
        let flag = format!("--{}", field.replace('_', "-"));
        let value = match (field.as_str(), value) {
            (_, Value::Null | Value::Bool(false)) => continue,
            (_, Value::Bool(true)) => None,
            (_, Value::Array(pair)) => {
                Some(pair.iter().map(unquoted).collect::<Vec<_>>().join(","))
            }
            ("notation", name) => Some(unquoted(name).replace('_', "-")),
            (_, value) => Some(unquoted(value)),
        };
        match value {
            Some(value) if value.starts_with('-') => words.push(format!("{flag}={value}")),
            value => words.extend([flag].into_iter().chain(value)),
        }
    }
    words
}

/// The options that start a new game where `game` stands. Names and set-up stones are left
/// to the snapshot.
pub fn options_of(game: &Game) -> Options {
    let (setup, rules) = (game.setup(), game.rules());
    let moves: Vec<String> = game.moves().iter().map(ToString::to_string).collect();
    Options {
        size: Some(rules.board_size()),
        win: Some(Win::Marks(rules.win_length())),
        rule: Some(rules.rule()),
        opening: Some(setup.opening()).filter(|&opening| opening != Opening::None),
        clock: setup.time_control(),
        o: Some(setup.player(Mark::O).clone()),
        x: Some(setup.player(Mark::X).clone()),
        first: Some(game.opener()),
        next_round: Some(setup.next_round()),
        rounds: setup.rounds.filter(|_| setup.best_of().is_none()),
        best_of: setup.best_of(),
        notation: Some(setup.notation()).filter(|&notation| notation != Notation::Any),
        moves: (!moves.is_empty() && game.to_move().is_some())
            .then(|| MoveList::Text(moves.join(" "))),
        ..Options::default()
    }
}

impl View for Trace {
    fn show(&mut self, update: &Update) -> io::Result<()> {
        let role = update.role().unwrap_or(Role::Host);
        logging::set_role(role);
        let is_hosting = role == Role::Host && !matches!(update.event(), Event::GameEnded { .. });
        if is_hosting && matches!(update.event(), Event::Snapshot) && !update.game().has_ended() {
            self.is_line_due |= std::mem::take(&mut self.is_between);
        }
        self.is_between |= !is_hosting;
        Ok(())
    }

    fn poll(&mut self, context: &Context<'_>) -> io::Result<Option<Command>> {
        if std::mem::take(&mut self.is_line_due) {
            let limits = context.state.limits;
            let think = limits.think.and_then(|think| think.as_millis().try_into().ok());
            let (seed, threads) = (Some(limits.seed), Some(limits.threads));
            let options = Options { think, seed, threads, ..options_of(context.game()) };
            begin(seed, Some(words(&options)));
        }
        Ok(None)
    }
}
