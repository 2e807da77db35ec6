//! The bundles of options.

use serde::{Deserialize, Serialize};

use crate::model::Level;

/// A bundle of options. It prints as its name on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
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
    /// Exactly five on 15×15, with Swap2 and a clock.
    TournamentGomoku,
    /// Renju with Taraguchi-10 and a clock.
    TournamentRenju,
}

impl Preset {
    /// Every preset.
    pub const ALL: &[Preset] = {
        use Preset::*;
        &[
            Classic,
            RumVodka,
            Rounds,
            Parametric,
            Levels,
            Gomoku,
            Renju,
            TournamentGomoku,
            TournamentRenju,
        ]
    };
}

crate::text::display_by_name!(Preset);

/// A board size and a level in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Difficulty {
    /// 3×3 against [`Level::Casual`].
    Easy,
    /// 5×5 against [`Level::Best`].
    Hard,
}

impl Difficulty {
    /// The size of its board.
    pub fn board_size(self) -> usize {
        match self {
            Difficulty::Easy => 3,
            Difficulty::Hard => 5,
        }
    }

    /// The level of its computer.
    pub fn level(self) -> Level {
        match self {
            Difficulty::Easy => Level::Casual,
            Difficulty::Hard => Level::Best,
        }
    }
}
