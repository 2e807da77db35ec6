//! Starting another game, which Home and the screens that it opens share.

use super::confirm;
use super::prelude::*;
use crate::model::{Opening, Setup, TimeControl};
use crate::options::Preset::{self, Gomoku, Renju, TournamentGomoku, TournamentRenju};
use crate::view::terminal::settings::Settings;

const CLOCKS: [&str; 7] = ["none", "1+1", "3+2", "5+3", "10+5", "30+10", "90+30"];

/// A game that Home knows by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    pub name: &'static str,
    pub about: &'static str,
    pub preset: Option<Preset>,
    /// Where the settings keep its opponent.
    pub slot: usize,
    /// What was chosen in place of the preset's own.
    pub opening: Option<Opening>,
    pub clock: Option<TimeControl>,
}

pub const TIC_TAC_TOE: Variant = variant("Tic-tac-toe", "three in a row, on 3×3", None);
pub const GOMOKU: Variant = variant("Gomoku", "five or more in a row, on 15×15", Some(Gomoku));
pub const RENJU: Variant = variant("Renju", "five in a row, with fouls for Black", Some(Renju));
pub const TOURNAMENT_GOMOKU: Variant =
    variant("Tournament gomoku", "exactly five, with a fair opening", Some(TournamentGomoku));
pub const TOURNAMENT_RENJU: Variant =
    variant("Tournament renju", "renju, with a fair opening", Some(TournamentRenju));

const fn variant(name: &'static str, about: &'static str, preset: Option<Preset>) -> Variant {
    let slot = match preset {
        None => 0,
        Some(Renju | TournamentRenju) => 2,
        Some(_) => 1,
    };
    Variant { name, about, preset, slot, opening: None, clock: None }
}

impl Variant {
    pub fn against(&self, opponent: Player, settings: &Settings) -> Options {
        let Variant { preset, opening, clock, .. } = *self;
        Options { preset, opening, clock, ..settings.custom.against(opponent) }
    }

    pub fn setup(&self) -> Setup {
        let options = self.against(Player::Human, &Settings::default());
        options.apply(Setup::default()).unwrap_or_default()
    }

    /// Goes to the next opening rule that fits the game, or to the one before.
    pub fn step_opening(&mut self, is_forward: bool) {
        let setup = self.setup();
        let fits = |opening: &Opening| opening.lacks(setup.rules()).is_none();
        let all: Vec<Opening> = Opening::ALL.iter().copied().filter(fits).collect();
        self.opening = Some(list::next(&all, &setup.opening(), is_forward));
    }

    pub fn step_clock(&mut self, is_forward: bool) {
        let all = CLOCKS.map(|clock| clock.parse().unwrap_or_default());
        let now = self.setup().time_control().unwrap_or_default();
        self.clock = Some(list::next(&all, &now, is_forward));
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
