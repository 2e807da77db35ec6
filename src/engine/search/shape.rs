//! What a mark on a free cell would make: a shape along each line, and a threat from all four.
//!
//! The names are gomoku's, but they count the marks that are still missing, so they fit every
//! line length: a "four" is one short of a win and a "three" is two short.

use std::sync::OnceLock;

use crate::model::Mark;

/// What a mark would make along one line, from [`Shape::DEAD`] up to a win.
///
/// Shapes that miss equally many marks are ranked by the ways there are to fill them:
///
/// ```text
/// marks missing   never   4 or more   3         2         1       0
/// shape           0       1 2 3 4     5 6 7 8   9 10 11   12 13   14
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Shape(u8);

impl Shape {
    /// No room for a winning line.
    const DEAD: Shape = Shape(0);
    /// Three short of a win, with room on both sides.
    pub(crate) const OPEN_TWO: Shape = Shape(6);
    /// One move from an open four.
    const OPEN_THREE: Shape = Shape(10);
    /// One short of a win.
    pub(crate) const FOUR: Shape = Shape(12);
    /// One short of a win in two places.
    const OPEN_FOUR: Shape = Shape(13);
    /// A win.
    const FIVE: Shape = Shape(14);

    /// The shape made on the middle one of `2·win − 1` cells. `usable` has a bit for each
    /// cell that is free or ours, and `free` for each that is free, the middle aside.
    fn of(usable: u64, free: u64, win: usize) -> Shape {
        let (mut missing, mut ways, mut last_gaps) = (u32::MAX, 0, 0);
        let windows = (0..win).map(|start| low_bits(win) << start);
        for gaps in windows.filter(|window| window & !usable == 0).map(|window| window & free) {
            if gaps.count_ones() < missing {
                (missing, ways, last_gaps) = (gaps.count_ones(), 1, gaps);
            } else if gaps.count_ones() == missing && gaps != last_gaps {
                // Two ways make an open three only if one move serves both.
                ways += u8::from(missing == 1 || gaps & last_gaps != 0);
                last_gaps = gaps;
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

    /// What the shape adds to the sum that [`Threat::of`] reads.
    const fn points(self) -> u8 {
        match self {
            Shape::FIVE => 50,
            Shape::OPEN_FOUR => 10,
            Shape::FOUR => 5,
            _ => (self.0 >= Shape::OPEN_THREE.0) as u8,
        }
    }
}

/// What a mark would make along its four lines together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    /// Nothing that wins by itself or leaves one answer.
    #[default]
    None,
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
    pub(crate) const COUNT: usize = Threat::Five as usize + 1;

    const fn of(points: u8) -> Threat {
        match points {
            0..2 => Threat::None,
            2..5 => Threat::DoubleThree,
            5 => Threat::Four,
            6..10 => Threat::FourThree,
            10..50 => Threat::OpenFour,
            50.. => Threat::Five,
        }
    }
}

/// The shapes of one cell: a byte for each direction, O's shape in its low half and X's in
/// its high half. A taken cell is dead all round, which is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Shapes(u32);

impl Shapes {
    /// The byte of each direction.
    pub(crate) fn pairs(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }

    /// The same bytes, with that of `direction` first.
    pub(crate) fn pairs_from(self, direction: u8) -> [u8; 4] {
        self.0.rotate_right(8 * u32::from(direction)).to_le_bytes()
    }

    /// These shapes with another byte for `direction`.
    pub(crate) fn with(self, direction: usize, pair: u8) -> Shapes {
        Shapes(self.0 & !(0xff << (8 * direction)) | u32::from(pair) << (8 * direction))
    }

    /// What `mark` would make in `direction`.
    pub(crate) fn along(self, direction: usize, mark: Mark) -> Shape {
        Shape((self.0 >> (8 * direction + 4 * mark as usize)) as u8 & 15)
    }

    /// What O and what X would make here.
    pub(crate) fn threats(self) -> [Threat; 2] {
        static TABLES: ([u16; 256], [Threat; 256]) = {
            let (mut points, mut threats, mut n) = ([0; 256], [Threat::None; 256], 0);
            while n < 256 {
                let (o, x) = (Shape(n as u8 & 15), Shape(n as u8 >> 4));
                points[n] = u16::from_le_bytes([o.points(), x.points()]);
                threats[n] = Threat::of(n as u8);
                n += 1;
            }
            (points, threats)
        };
        let (points, threats) = &TABLES;
        let both: u16 = self.pairs().iter().map(|&pair| points[usize::from(pair)]).sum();
        both.to_le_bytes().map(|sum| threats[usize::from(sum)])
    }
}

/// Finds both sides' shapes on a line: in a table up to five in a row, by counting beyond.
#[derive(Clone, Copy)]
pub(crate) struct ShapeReader {
    reach: usize,
    table: &'static [u8],
}

impl ShapeReader {
    /// A reader for games that `win` marks in a row win.
    pub(crate) fn new(win: usize) -> ShapeReader {
        static TABLES: [OnceLock<Vec<u8>>; 5] = [const { OnceLock::new() }; 5];
        let reach = win - 1;
        let counting = ShapeReader { reach, table: &[] };
        let widen = |key: u64| key & low_bits(reach) | key >> reach << win | 1 << reach;
        let entry =
            |key: u64| counting.count([key & low_bits(2 * reach), key >> (2 * reach)].map(widen));
        let build = || (0..1 << (4 * reach)).map(entry).collect();
        TABLES
            .get(reach)
            .map_or(counting, |table| ShapeReader { reach, table: table.get_or_init(build) })
    }

    /// How far along a line one mark affects another.
    pub(crate) fn reach(self) -> usize {
        self.reach
    }

    /// The byte of [`Shapes`] for the free cell at bit [`ShapeReader::reach`], given the
    /// cells of its line that O and that X can use.
    #[inline]
    pub(crate) fn read(self, usable: [u64; 2]) -> u8 {
        if self.table.is_empty() {
            return self.count(usable);
        }
        let side = low_bits(self.reach);
        let [o, x] = usable.map(|bits| bits & side | bits >> 1 & side << self.reach);
        self.table[(o | x << (2 * self.reach)) as usize]
    }

    #[inline(never)]
    fn count(self, [o, x]: [u64; 2]) -> u8 {
        let free = o & x & !(1 << self.reach);
        Shape::of(o, free, self.reach + 1).0 | Shape::of(x, free, self.reach + 1).0 << 4
    }
}

/// A word with its lowest `count` bits set.
pub(crate) fn low_bits(count: usize) -> u64 {
    (1 << count) - 1
}
