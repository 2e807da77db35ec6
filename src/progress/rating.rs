//! The scale: what the computer's levels are rated, and Glicko-2 against them.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::model::{Level, NumberedLevel, Player, Rule, Rules};

/// Levels 1 to 10, and then `novice`, `casual` and `strong`. `cargo bench --bench ratings` measures them.
type Scale = [u16; 13];

const TIC_TAC_TOE: Scale =
    [1000, 1090, 1140, 1150, 1160, 1160, 1160, 1160, 1160, 1160, 970, 1120, 1170];
const SMALL: Scale = [1000, 1180, 1220, 1320, 1360, 1410, 1430, 1430, 1430, 1430, 800, 1140, 1350];
const FREESTYLE: Scale =
    [1000, 1240, 1460, 1670, 1870, 2130, 2290, 2400, 2560, 2570, 160, 780, 1390];
const STANDARD: Scale = [1000, 1200, 1420, 1630, 1840, 2090, 2280, 2500, 2660, 2720, 30, 620, 1340];
const RENJU: Scale = [1000, 1210, 1380, 1640, 1890, 2110, 2430, 2600, 2850, 3150, 30, 660, 1330];

/// A newcomer starts at this level's rating, with this much doubt.
const FIRST_LEVEL: usize = 3;
const FIRST_DEVIATION: f64 = 500.0;
/// The doubt in the rating of a level or a puzzle.
const KNOWN_DEVIATION: f64 = 50.0;

fn scale(rules: Rules) -> &'static Scale {
    match rules.rule() {
        _ if rules.board_size() == 3 => &TIC_TAC_TOE,
        _ if !rules.is_large() => &SMALL,
        Rule::Freestyle => &FREESTYLE,
        Rule::Standard => &STANDARD,
        Rule::Renju => &RENJU,
    }
}

/// The rating of `player` under `rules`, if it is a level of the computer.
pub fn level_rating(player: &Player, rules: Rules) -> Option<u16> {
    let place = match player {
        Player::Numbered(level) => usize::from(level.get()) - 1,
        Player::Computer(Level::Best) => 9,
        Player::Computer(Level::Novice) => 10,
        Player::Computer(Level::Casual) => 11,
        Player::Computer(Level::Strong) => 12,
        Player::Human | Player::Engine(_) | Player::Remote => return None,
    };
    Some(scale(rules)[place])
}

/// The numbered level whose rating is nearest.
pub(super) fn nearest_level(rating: i32, rules: Rules) -> Player {
    let levels = (1..).map_while(NumberedLevel::new).zip(scale(rules));
    let nearest = levels.min_by_key(|&(_, &own)| rating.abs_diff(own.into()));
    nearest.map_or(Player::Computer(Level::Best), |(level, _)| Player::Numbered(level))
}

pub(super) fn first_rating(rules: Rules) -> u16 {
    scale(rules)[FIRST_LEVEL - 1]
}

pub(super) fn newcomer(rating: u16) -> Glicko2Rating {
    Glicko2Rating { rating: rating.into(), deviation: FIRST_DEVIATION, ..Glicko2Rating::new() }
}

/// `own` after one game, which is a rating period of its own. It stops at 0.
pub(super) fn after(own: Glicko2Rating, other: u16, outcome: Outcomes) -> Glicko2Rating {
    let other = Glicko2Rating { deviation: KNOWN_DEVIATION, ..newcomer(other) };
    let own = glicko2(&own, &other, &outcome, &Glicko2Config::new()).0;
    Glicko2Rating { rating: own.rating.max(0.0), ..own }
}
