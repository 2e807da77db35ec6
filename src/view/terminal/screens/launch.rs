//! Starting another game, which Home and the screens that it opens share.

use super::confirm;
use super::prelude::*;
use crate::options::Preset;
use crate::view::terminal::settings::Settings;

/// A game that Home knows by name.
#[derive(Debug, PartialEq)]
pub struct Variant {
    pub name: &'static str,
    pub about: &'static str,
    pub preset: Option<Preset>,
    /// Where the settings keep its opponent.
    pub slot: usize,
}

pub const TIC_TAC_TOE: &Variant =
    &Variant { name: "Tic-tac-toe", about: "three in a row, on 3×3", preset: None, slot: 0 };
pub const GOMOKU: &Variant = &Variant {
    name: "Gomoku",
    about: "five or more in a row, on 15×15",
    preset: Some(Preset::Gomoku),
    slot: 1,
};
pub const RENJU: &Variant = &Variant {
    name: "Renju",
    about: "five in a row, with fouls for Black",
    preset: Some(Preset::Renju),
    slot: 2,
};

impl Variant {
    pub fn against(&self, opponent: Player, settings: &Settings) -> Options {
        Options { preset: self.preset, ..settings.custom.against(opponent) }
    }
}

/// Starts a game, and remembers it with the other choices.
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
        Player::Computer(_) | Player::Numbered(_) => words::titled("Computer", player),
        _ => player.to_string(),
    }
}
