//! What a mark on a free cell would make: a shape along each line, and a threat from all four.
//!
//! The names are gomoku's, but they count the marks that are still missing, so they fit every
//! line length: a "four" is one short of a win and a "three" is two short.

use crate::model::{Rule, Rules};

/// What the rules ask of one side. The network has weights for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// Either side, where a longer run wins too.
    Free,
    /// Either side, where it does not.
    Exact,
    /// The side that can foul.
    Black,
    /// The side that can force a foul.
    White,
}

impl Role {
    /// How many there are.
    pub(crate) const COUNT: usize = Role::White as usize + 1;

    /// The role under `rules` of the side that is black, or of the other.
    pub(crate) fn of(rules: Rules, is_black: bool) -> Role {
        let has_fouls = rules.rule() == Rule::Renju;
        match (has_fouls, rules.wins(rules.win_length() + 1, is_black)) {
            (false, true) => Role::Free,
            (false, false) => Role::Exact,
            (true, false) => Role::Black,
            (true, true) => Role::White,
        }
    }

    /// True if a mark next to a line spoils it.
    pub(super) fn is_exact(self) -> bool {
        matches!(self, Role::Exact | Role::Black)
    }
}

/// What a mark would make along one line.
///
/// Shapes that miss equally many marks are ranked by the ways there are to fill them:
///
/// ```text
/// marks missing   never   4 or more   3         2         1       0    foul
/// shape           0       1 2 3 4     5 6 7 8   9 10 11   12 13   14   15
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(pub(super) u8);

impl Shape {
    /// No room for a winning line.
    const DEAD: Shape = Shape(0);
    /// Three short of a win, with room on both sides.
    pub(super) const OPEN_TWO: Shape = Shape(6);
    /// One move from an open four.
    const OPEN_THREE: Shape = Shape(10);
    /// One short of a win.
    pub(super) const FOUR: Shape = Shape(12);
    /// One short of a win in two places.
    const OPEN_FOUR: Shape = Shape(13);
    /// A win.
    const FIVE: Shape = Shape(14);
    /// Black's overline, or two fours on one line.
    const FOUL: Shape = Shape(15);

    /// The shape made on the middle one of `2·win + 1` cells. `usable` has a bit for each
    /// cell that is free or ours, and `free` for each that is free, the middle aside.
    pub(super) fn of(usable: u64, free: u64, win: usize, role: Role) -> Shape {
        let spoilers = if role.is_exact() { usable & !free } else { 0 };
        let (mut missing, mut ways, mut last_gaps, mut last_start) = (u32::MAX, 0, 0, 0);
        for start in 1..=win {
            let window = low_bits(win) << start;
            let gaps = window & free;
            if window & !usable != 0 {
                continue;
            }
            if (window << 1 ^ window >> 1) & !window & spoilers != 0 {
                if gaps == 0 && role == Role::Black {
                    return Shape::FOUL;
                }
                continue;
            }
            if gaps.count_ones() < missing {
                (missing, ways, last_gaps, last_start) = (gaps.count_ones(), 1, gaps, start);
            } else if gaps.count_ones() == missing && gaps != last_gaps {
                // Ways that lie apart make two fours on one line, where Black needs an open one.
                let fouls = role == Role::Black && missing <= 2 && start > last_start + 1;
                if fouls && missing == 1 {
                    return Shape::FOUL;
                }
                // Two ways make an open three only if one move serves both.
                ways += u8::from(!fouls && (missing == 1 || gaps & last_gaps != 0));
                (last_gaps, last_start) = (gaps, start);
            }
        }
        match missing {
            0 => Shape::FIVE,
            1 => Shape(11 + ways.min(2)),
            2 => Shape(8 + ways.min(3)),
            3 => Shape(4 + ways.min(4)),
            4 => Shape(ways.min(4)),
            u32::MAX => Shape::DEAD,
            _ => Shape(ways.min(2)),
        }
    }

    /// What the shape adds to a cell's tally: a number in base 5, whose digits count the open
    /// threes, fours, open fours, fouls and fives on its four lines.
    pub(super) fn tally(self) -> u16 {
        match self {
            Shape::FIVE => 625,
            Shape::FOUL => 125,
            Shape::OPEN_FOUR => 25,
            Shape::FOUR => 5,
            _ => u16::from(self >= Shape::OPEN_THREE),
        }
    }
}

/// What a mark would make along its four lines together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    /// Nothing that wins by itself or leaves one answer.
    #[default]
    None,
    /// A foul, unless one of its threes is false. No other cell is forbidden.
    Foul,
    /// Two open threes.
    DoubleThree,
    /// A four, which has one answer.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours: only a win answers it.
    OpenFour,
    /// A win.
    Five,
}

impl Threat {
    /// How many kinds there are.
    pub(super) const COUNT: usize = Threat::Five as usize + 1;

    /// The threat of a cell whose shapes add up to `tally`; see [`Shape::tally`].
    pub(super) fn of(tally: usize, role: Role) -> Threat {
        let [threes, fours, open_fours, fouls, fives] = [1, 5, 25, 125, 625].map(|n| tally / n % 5);
        if fives > 0 {
            Threat::Five
        } else if role == Role::Black && (fouls > 0 || fours + open_fours > 1 || threes > 1) {
            Threat::Foul
        } else {
            match (fours + 2 * open_fours, threes) {
                (2.., _) => Threat::OpenFour,
                (1, 1..) => Threat::FourThree,
                (1, 0) => Threat::Four,
                (0, 2..) => Threat::DoubleThree,
                (0, _) => Threat::None,
            }
        }
    }
}

/// A word with its lowest `count` bits set.
pub(super) fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}
