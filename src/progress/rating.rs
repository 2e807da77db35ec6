//! The scale: what the computer's levels are rated, and Glicko-2 against them.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::model::{Level, NumberedLevel, Player, Rule, Rules};

/// Levels 1 to 10, and then `novice`, `casual` and `strong`. `cargo bench --bench ratings` measures them.
type Scale = [u16; 13];

const TIC_TAC_TOE: Scale =
    [1000, 1090, 1170, 1190, 1190, 1200, 1200, 1200, 1200, 1200, 980, 1130, 1210];
const SMALL: Scale = [1000, 1160, 1210, 1310, 1370, 1430, 1460, 1460, 1460, 1460, 830, 1130, 1350];
const FREESTYLE: Scale =
    [1000, 1190, 1400, 1650, 1820, 2090, 2310, 2430, 2550, 2600, 220, 740, 1420];
const STANDARD: Scale =
    [1000, 1160, 1390, 1720, 1920, 2150, 2340, 2520, 2630, 2700, 140, 570, 1460];
const RENJU: Scale = [1000, 1170, 1390, 1660, 1890, 2160, 2420, 2690, 2890, 3080, 150, 660, 1420];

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
