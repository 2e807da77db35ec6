//! Starting another game, which Home and the screens that it opens share.

use super::confirm;
use super::prelude::*;
use crate::model::{Opening, Rule, Setup, Win};
use crate::options::Preset::{self, Gomoku, Renju, TournamentGomoku, TournamentRenju};
use crate::view::terminal::settings::{Custom, Settings};

/// A game that Home knows by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant {
    pub name: &'static str,
    pub about: &'static str,
    pub preset: Option<Preset>,
}

pub const TIC_TAC_TOE: Variant = variant("Tic-tac-toe", "three in a row, on 3×3", None);
pub const GOMOKU: Variant = variant("Gomoku", "five or more in a row, on 15×15", Some(Gomoku));
pub const RENJU: Variant = variant("Renju", "five in a row, with fouls for Black", Some(Renju));
pub const VARIANTS: [Variant; 5] = [
    TIC_TAC_TOE,
    GOMOKU,
    RENJU,
    variant("Tournament gomoku", "exactly five, with a fair opening", Some(TournamentGomoku)),
    variant("Tournament renju", "renju, with a fair opening", Some(TournamentRenju)),
];

const fn variant(name: &'static str, about: &'static str, preset: Option<Preset>) -> Variant {
    Variant { name, about, preset }
}

impl Variant {
    pub fn options(&self) -> Options {
        Options { preset: self.preset, ..Options::default() }
    }

    pub fn setup(&self) -> Setup {
        self.options().apply(Setup::default()).unwrap_or_default()
    }
}

/// The game that a menu is putting together.
#[derive(Debug)]
pub struct Draft {
    /// What its first row goes through, if it is a game with a name, and which it is.
    pub variants: &'static [Variant],
    pub variant: Variant,
    pub game: Custom,
    pub opponents: [Player; 3],
}

impl Draft {
    /// The last game if it is one of `variants`, or else the first of those, or the custom game.
    pub fn new(variants: &'static [Variant], settings: &Settings) -> Draft {
        let Settings { last, opponents, custom: game } = settings.clone();
        let mut draft = Draft { variants, variant: TIC_TAC_TOE, game, opponents };
        if let Some(&variant) = variants.iter().find(|it| it.preset == last.preset) {
            draft.choose(variant);
            draft.game.opening = last.opening.unwrap_or(draft.game.opening);
            draft.game.clock = last.clock.unwrap_or(draft.game.clock);
        } else if let Some(&first) = variants.first() {
            draft.choose(first);
        }
        draft.fit();
        draft
    }

    /// Takes the board, the opening rule and the clock of `variant`.
    pub fn choose(&mut self, variant: Variant) {
        let (setup, game) = (variant.setup(), &mut self.game);
        self.variant = variant;
        game.size = setup.rules().board_size();
        game.win = Win::Marks(setup.rules().win_length());
        game.rule = setup.rules().rule();
        game.opening = setup.opening();
        game.clock = setup.time_control().unwrap_or_default();
    }

    /// Drops a rule or an opening rule that the board does not allow.
    pub fn fit(&mut self) {
        if self.game.rules().is_err() {
            self.game.rule = Rule::Freestyle;
        }
        if !self.openings().contains(&self.game.opening) {
            self.game.opening = Opening::None;
        }
    }

    pub fn openings(&self) -> Vec<Opening> {
        let rules = self.game.rules().unwrap_or_default();
        Opening::ALL.iter().copied().filter(|opening| opening.lacks(rules).is_none()).collect()
    }

    /// Which of the opponents is this game's.
    pub fn slot(&self) -> usize {
        self.variant.preset.map_or(0, |_| if self.game.rule == Rule::Renju { 2 } else { 1 })
    }

    pub fn against(&self, opponent: Player) -> Options {
        let (opening, clock) = (Some(self.game.opening), Some(self.game.clock));
        Options { preset: self.variant.preset, opening, clock, ..self.game.against(opponent) }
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
    if player.is_computer() { words::titled("Computer", player) } else { "Two players".into() }
}
