//! The scale: what the computer's levels are rated, and Glicko-2 against them.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::model::{Level, NumberedLevel, Player, Rule, Rules};

/// Levels 1 to 10, and then `novice`, `casual` and `strong`. `cargo bench --bench ratings` measures them.
type Scale = [u16; 13];

const TIC_TAC_TOE: Scale =
    [800, 900, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 800, 900, 1000];
const SMALL: Scale = [800, 900, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 800, 900, 1000];
const FREESTYLE: Scale = [600, 850, 1100, 1350, 1600, 1800, 2000, 2150, 2300, 2400, 600, 900, 1500];
const STANDARD: Scale = FREESTYLE;
const RENJU: Scale = FREESTYLE;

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

/// `own` after one game, which is a rating period of its own.
pub(super) fn after(own: Glicko2Rating, other: u16, outcome: Outcomes) -> Glicko2Rating {
    let other = Glicko2Rating { deviation: KNOWN_DEVIATION, ..newcomer(other) };
    glicko2(&own, &other, &outcome, &Glicko2Config::new()).0
}
