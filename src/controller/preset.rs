//! The bundles of options.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Difficulty, Options};
use crate::model::{Mark, NextRound, Notation, Player, Rule, Win};

/// A bundle of [`Options`]. It prints as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Preset {
    /// O opens every round. Three in a row, whatever the size.
    Classic,
    /// Numbered cells. Player 1 chooses rum or vodka, and opens.
    RumVodka,
    /// Cells as `row:column`. X opens, and then the loser.
    Rounds,
    /// Any size, asked for at the start. The whole line wins.
    Parametric,
    /// Against the computer, with a greeting, and Easy and Hard.
    Levels,
    /// Five or more in a row on 15×15.
    Gomoku,
    /// Renju on 15×15.
    Renju,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Preset] = {
        use Preset::{Classic, Gomoku, Levels, Parametric, Renju, Rounds, RumVodka};
        &[Classic, RumVodka, Rounds, Parametric, Levels, Gomoku, Renju]
    };
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Options {
    /// These options, for gomoku unless they give a size or a preset.
    pub(crate) fn or_gomoku(&self) -> Options {
        let preset = self.preset.or(self.size.is_none().then_some(Preset::Gomoku));
        Options { preset, ..self.clone() }
    }

    /// These options, and those of their preset that they leave out.
    #[must_use]
    pub fn with_preset(&self) -> Options {
        let mut all = self.clone();
        let Some(preset) = self.preset else { return all };
        if matches!(preset, Preset::Classic | Preset::RumVodka | Preset::Levels) {
            all.next_round.get_or_insert(NextRound::Same);
        }
        match preset {
            Preset::Classic => _ = all.win.get_or_insert(Win::Marks(3)),
            Preset::RumVodka => {
                all.notation.get_or_insert(Notation::Number);
                all.tokens.get_or_insert(("rum".into(), "vodka".into()));
                all.choose_token = true;
            }
            Preset::Rounds => {
                all.notation.get_or_insert(Notation::RowColumn);
                all.first.get_or_insert(Mark::X);
            }
            Preset::Parametric => _ = all.win.get_or_insert(Win::Line),
            Preset::Levels => {
                let is_easy = all.size.is_none_or(|size| size == Difficulty::Easy.board_size());
                let difficulty = if is_easy { Difficulty::Easy } else { Difficulty::Hard };
                all.x.get_or_insert(Player::Computer(difficulty.level()));
                all.win.get_or_insert(Win::Marks(3));
            }
            Preset::Gomoku | Preset::Renju => {
                all.size.get_or_insert(15);
                all.win.get_or_insert(Win::Marks(5));
                all.notation.get_or_insert(Notation::Gomoku);
                all.rule = all.rule.or((preset == Preset::Renju).then_some(Rule::Renju));
            }
        }
        all
    }
}
