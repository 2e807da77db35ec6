//! Starting another game, which Home and the screens that it opens share.

use super::confirm;
use super::prelude::*;
use crate::controller::Preset;
use crate::view::terminal::settings::Settings;

/// The three games that have a row of their own, in the order of [`Settings::opponents`].
pub const GAMES: [(&str, Option<Preset>); 3] =
    [("Tic-tac-toe", None), ("Gomoku", Some(Preset::Gomoku)), ("Renju", Some(Preset::Renju))];

/// The options of one of [`GAMES`].
pub fn options(settings: &Settings, game: usize, opponent: Player) -> Options {
    Options { preset: GAMES[game].1, ..settings.custom.against(opponent) }
}

/// Starts a game, and makes it the one that Enter plays next time.
pub fn play(scene: &mut Scene<'_>, options: Options) -> Step {
    scene.ui.memory.settings.last = options.clone();
    if let Some(warning) = scene.ui.memory.save() {
        scene.ui.warn(&warning);
    }
    confirm::start(scene, Command::NewGame(options.into()), None)
}

pub fn opponent(player: &Player) -> String {
    match player {
        Player::Human => "Two players".into(),
        Player::Computer(_) | Player::Ladder(_) => legend::titled("Computer", player),
        _ => player.to_string(),
    }
}
