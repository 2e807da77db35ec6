//! The three moves that renju forbids to Black, and finding them.
//!
//! Each lane through a free cell is read, by the eight checks, as it would be with a black stone
//! on that cell:
//!
//! ```text
//!     ● ·  ● ● ○ ●  · ● ●
//!     │ │  └─run─┘  │ └─┴── beyond
//!     │ └── gaps ───┘
//!     └── beyond
//! ```
//!
//! Filling a gap joins the run to the stones beyond it. Fours and threes follow from how long
//! that would make it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::checks::{LANES, Way};
use super::{Board, Cell, Rule, Rules};

/// How many stones the recursion may imagine for one cell, after which a cell counts as allowed.
/// Play needs a handful, but a lattice of set-up stones makes the work grow exponentially.
const MOST_EFFORT: u32 = 256;

/// What makes a move forbidden under renju. A move that is two of these at once is
/// named by the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Foul {
    /// Six or more in a row.
    Overline,
    /// Two fours, which can lie on one line. A four is one move from five.
    DoubleFour,
    /// Two open threes. An open three is one allowed move from a four with both ends free.
    DoubleThree,
}

impl Foul {
    /// What the name means, for someone who is new to renju.
    pub fn meaning(self) -> &'static str {
        match self {
            Foul::Overline => "six or more in a row",
            Foul::DoubleFour => "two fours at once",
            Foul::DoubleThree => "two open threes at once",
        }
    }
}

/// `overline`, `double four` or `double three`.
impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Foul::Overline => "overline",
            Foul::DoubleFour => "double four",
            Foul::DoubleThree => "double three",
        })
    }
}

/// One lane through a cell, with a black stone imagined on it.
#[derive(Clone, Copy)]
struct Lane {
    rules: Rules,
    run: usize,
    /// At each end of the run, the free cell and the number of black stones beyond it.
    gaps: [Option<(Cell, usize)>; 2],
}

impl Board {
    /// The foul that the side to move would make on `cell`. Only Black, under renju, has any.
    #[inline]
    pub fn foul(&self, cell: Cell) -> Option<Foul> {
        if self.has_limits() && self.is_free(cell) {
            self.judge(cell, &mut { MOST_EFFORT })
        } else {
            None
        }
    }

    /// Every cell that the side to move may not play, with its foul, in reading order.
    pub fn forbidden(&self) -> Vec<(Cell, Foul)> {
        self.rules().cells().filter_map(|cell| Some((cell, self.foul(cell)?))).collect()
    }

    /// True if any cell could be forbidden to the side to move.
    #[inline]
    pub(super) fn has_limits(&self) -> bool {
        self.rules().rule() == Rule::Renju && self.to_move() == self.black()
    }

    /// The foul that a black stone on the free `cell` would be. It may imagine `effort` stones.
    #[cold]
    fn judge(&self, cell: Cell, effort: &mut u32) -> Option<Foul> {
        let lanes = self.lanes(cell);
        if lanes.iter().any(Lane::is_five) {
            None
        } else if lanes.iter().any(Lane::is_overline) {
            Some(Foul::Overline)
        } else if lanes.iter().map(Lane::fours).sum::<usize>() >= 2 {
            Some(Foul::DoubleFour)
        } else {
            self.has_two_threes(cell, &lanes, effort).then_some(Foul::DoubleThree)
        }
    }

    fn has_two_threes(&self, cell: Cell, lanes: &[Lane; 4], effort: &mut u32) -> bool {
        // Few cells get past this, so few pay for a copy of the board.
        if lanes.iter().filter(|lane| lane.gaps_to_four().next().is_some()).count() < 2
            || *effort == 0
        {
            return false;
        }
        *effort -= 1;
        let mut after = self.clone();
        after.fill(cell, self.black());
        let openings =
            |n: usize| lanes[n].gaps_to_four().filter(|&gap| after.opens_four(gap, n)).collect();
        let mut threes: Vec<Vec<Cell>> = (0..LANES.len()).map(openings).collect();
        threes.retain(|openings| !openings.is_empty());
        // Only now comes the recursion, and it stops as soon as the count is settled.
        let mut wanted = 2;
        while wanted > 0 && threes.len() >= wanted {
            let mut openings = threes.pop().into_iter().flatten();
            wanted -= usize::from(openings.any(|gap| after.judge(gap, effort).is_none()));
        }
        wanted == 0
    }

    /// True if a black stone on `cell` makes an open four on that lane. One that also makes five
    /// ends the game, so it leaves no four.
    fn opens_four(&self, cell: Cell, lane: usize) -> bool {
        let lanes = self.lanes(cell);
        lanes[lane].is_open_four() && !lanes.iter().any(Lane::is_five)
    }

    fn lanes(&self, cell: Cell) -> [Lane; 4] {
        LANES.map(|ways| self.lane(cell, ways))
    }

    #[inline(always)]
    fn lane(&self, cell: Cell, [back, on]: [Way; 2]) -> Lane {
        let ((behind, first), (ahead, second)) = (self.arm(cell, back), self.arm(cell, on));
        Lane { rules: self.rules(), run: behind + 1 + ahead, gaps: [first, second] }
    }

    /// The black stones next to `cell` on one side, and the gap after them.
    #[inline(always)]
    fn arm(&self, cell: Cell, way: Way) -> (usize, Option<(Cell, usize)>) {
        let stones = self.black_stones(cell, way);
        let gap = step(cell, way, stones + 1);
        (stones, self.is_free(gap).then(|| (gap, self.black_stones(gap, way))))
    }

    #[inline(always)]
    fn black_stones(&self, from: Cell, way: Way) -> usize {
        let next = step(from, way, 1);
        if self.get(next) == Some(self.black()) {
            1 + self.walk(next.i(), next.j(), way)
        } else {
            0
        }
    }
}

#[inline]
fn step(from: Cell, (di, dj): Way, steps: usize) -> Cell {
    Cell::new(from.i() + di * steps as i32, from.j() + dj * steps as i32)
}

impl Lane {
    fn is_five(&self) -> bool {
        self.rules.wins(self.run, true)
    }

    fn is_overline(&self) -> bool {
        self.run > self.rules.win_length()
    }

    fn is_open_four(&self) -> bool {
        self.run == 4 && self.ways_to_five() == 2
    }

    /// An open four has two ways to five, and is still one four.
    fn fours(&self) -> usize {
        if self.is_open_four() { 1 } else { self.ways_to_five() }
    }

    fn ways_to_five(&self) -> usize {
        self.fillings().filter(|&(_, run)| self.rules.wins(run, true)).count()
    }

    fn gaps_to_four(&self) -> impl Iterator<Item = Cell> {
        self.fillings().filter(|&(_, run)| run == 4).map(|(gap, _)| gap)
    }

    /// Each gap, with the run that a stone on it would make.
    fn fillings(&self) -> impl Iterator<Item = (Cell, usize)> {
        self.gaps.iter().flatten().map(|&(gap, beyond)| (gap, self.run + 1 + beyond))
    }
}
