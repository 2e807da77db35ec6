//! What lies on a line around a free cell, as one small number.
//!
//! An *arm* is the four cells on one side, up to where both sides are blocked. There are 57. With
//! five in a row, a pattern is a pair of arms, which settles both sides' shapes and tells the
//! network more than they do. Otherwise it is just the two shapes.

use std::array::from_fn;
use std::sync::{LazyLock, OnceLock};

use super::shape::{Role, Shape, Threat, low_bits};
use crate::model::Mark;

/// The line length that arms are made for. Shorter lines fit in them too.
const FIVE: usize = 5;
/// The patterns below this are two shapes: O's in the low half, and X's in the high half.
const PAIRS: usize = 256;
const ARM_COUNT: usize = 57;
/// How many patterns there are.
pub(crate) const PATTERNS: usize = PAIRS + ARM_COUNT * (ARM_COUNT + 1) / 2;
/// The length of a table by pattern. A power of two spares it the bounds check.
pub(super) const ROOM: usize = PATTERNS.next_power_of_two();
/// The same for a table by [`Shape::tally`].
const TALLIES: usize = 4096;

/// Each arm, nearest cell first: the cells that O can use in the low half, X's in the high half.
static ARMS: LazyLock<Vec<u8>> =
    LazyLock::new(|| (0..=u8::MAX).filter(|&arm| trimmed(arm) == arm).collect());

/// The patterns of a cell, one for each direction. A taken cell has the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Patterns(u64);

impl Patterns {
    /// The pattern in each direction, beginning with `first`. Each is below [`ROOM`].
    #[inline(always)]
    pub(crate) fn from(self, first: u8) -> [usize; 4] {
        let all = self.0.rotate_right(16 * u32::from(first)) as usize;
        [all % ROOM, (all >> 16) % ROOM, (all >> 32) % ROOM, (all >> 48) % ROOM]
    }

    /// These with another `pattern` in `direction`.
    #[inline(always)]
    pub(super) fn with(self, direction: usize, pattern: u16) -> Patterns {
        Patterns(self.0 & !(0xffff << (16 * direction)) | u64::from(pattern) << (16 * direction))
    }
}

/// Reads patterns off lines, and shapes and threats off patterns, for one set of rules.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    counter: Counter,
    /// For each side, the cells just past the arms, if a mark of its own there spoils a line.
    spoilers: [u64; 2],
    tables: &'static Tables,
}

/// Finds shapes the slow way, from which the tables are made.
#[derive(Clone, Copy)]
struct Counter {
    win: usize,
    roles: [Role; 2],
}

struct Tables {
    /// The number of the arm behind a cell, and ahead of it, by its bits in the line's order.
    arms: [[u8; 256]; 2],
    patterns: [[u16; 64]; 64],
    pairs: [u8; ROOM],
    /// O's tally in the low half, and X's in the high half.
    tallies: [u32; ROOM],
    threats: [[Threat; TALLIES]; 2],
}

impl Reader {
    /// A reader for lines of `win` marks, with O and X in these `roles`.
    pub(crate) fn new(win: usize, roles: [Role; 2]) -> Reader {
        type ByRole = [OnceLock<Box<Tables>>; Role::COUNT];
        static TABLES: [ByRole; FIVE] = [const { [const { OnceLock::new() }; Role::COUNT] }; FIVE];
        // Longer lines use only the part of the tables that is the same for every length.
        let tabled = Counter { win: win.min(FIVE), roles };
        let tables = TABLES[tabled.win - 1][roles[0] as usize].get_or_init(|| tabled.tables());
        let spoilers = roles.map(|role| if role.is_exact() { 1 | 1 << (2 * FIVE) } else { 0 });
        Reader { counter: Counter { win, roles }, spoilers, tables }
    }

    /// What the rules ask of O and of X.
    pub(crate) fn roles(&self) -> [Role; 2] {
        self.counter.roles
    }

    /// How far apart two marks of one winning line can be.
    pub(super) fn span(&self) -> usize {
        self.counter.win - 1
    }

    /// How far along a line one mark affects another.
    pub(super) fn reach(&self) -> usize {
        self.span() + usize::from(self.spoilers != [0; 2])
    }

    /// The bit at which [`Reader::read`] expects the free cell.
    pub(super) fn centre(&self) -> usize {
        self.counter.win.max(FIVE)
    }

    /// The pattern of a free cell, given the cells of its line that O and that X can use.
    #[inline(always)]
    pub(super) fn read(&self, [o, x]: [u64; 2]) -> u16 {
        if self.counter.win > FIVE {
            return self.counter.pair([o, x]).into();
        }
        let behind = self.tables.arms[0][(o >> 1 & 15 | (x >> 1 & 15) << 4) as usize];
        let ahead = self.tables.arms[1][(o >> 6 & 15 | (x >> 6 & 15) << 4) as usize];
        let pattern = self.tables.patterns[usize::from(behind) % 64][usize::from(ahead) % 64];
        if (o ^ x) & (o & self.spoilers[0] | x & self.spoilers[1]) == 0 {
            return pattern;
        }
        let pair = self.counter.pair([o, x]);
        if pair == self.pair(pattern.into()) { pattern } else { pair.into() }
    }

    /// Both shapes of `pattern`: O's in the low half, and X's in the high half.
    pub(crate) fn pair(&self, pattern: usize) -> u8 {
        self.tables.pairs[pattern % ROOM]
    }

    /// What `mark` would make in each direction.
    pub(super) fn shapes(&self, patterns: Patterns, mark: Mark) -> [Shape; 4] {
        patterns.from(0).map(|pattern| Shape(self.pair(pattern) >> (4 * mark as u8) & 15))
    }

    /// What O and what X would make on a cell.
    #[inline(always)]
    pub(super) fn threats(&self, patterns: Patterns) -> [Threat; 2] {
        let (Tables { tallies, threats, .. }, [a, b, c, d]) = (self.tables, patterns.from(0));
        let both = (tallies[a] + tallies[b] + tallies[c] + tallies[d]) as usize;
        [threats[0][both % TALLIES], threats[1][(both >> 16) % TALLIES]]
    }
}

impl Counter {
    #[inline(never)]
    fn pair(self, usable: [u64; 2]) -> u8 {
        let [o, x] = usable.map(|bits| bits >> FIVE.saturating_sub(self.win));
        let free = o & x & !(1 << self.win);
        let shape = |usable, side: usize| Shape::of(usable, free, self.win, self.roles[side]).0;
        shape(o, 0) | shape(x, 1) << 4
    }

    fn tables(self) -> Box<Tables> {
        let (mut patterns, mut pairs) = ([[0; 64]; 64], from_fn(|pair| pair as u8));
        for (pattern, [behind, ahead]) in (PAIRS..).zip(arm_pairs()) {
            let arms = [reversed(ARMS[behind]), ARMS[ahead]].map(u64::from);
            let line =
                |half: u32| (arms[0] >> half & 15) << 1 | 1 << 5 | (arms[1] >> half & 15) << 6;
            pairs[pattern] = self.pair([line(0), line(4)]);
            let number = if self.win == FIVE { pattern as u16 } else { pairs[pattern].into() };
            (patterns[behind][ahead], patterns[ahead][behind]) = (number, number);
        }
        let tally = |shape: u8| u32::from(Shape(shape).tally());
        Box::new(Tables {
            arms: [from_fn(|bits| arm(reversed(bits as u8))), from_fn(|bits| arm(bits as u8))],
            patterns,
            pairs,
            tallies: pairs.map(|pair| tally(pair & 15) | tally(pair >> 4) << 16),
            threats: self.roles.map(|role| from_fn(|tally| Threat::of(tally, role))),
        })
    }
}

/// `pattern` as `viewer` sees it: with the viewer's marks as O's.
pub(crate) fn seen_by(viewer: Mark, pattern: usize) -> usize {
    static SWAPPED: LazyLock<Vec<usize>> = LazyLock::new(|| {
        let of_arms = arm_pairs().map(|arms| {
            let [a, b] = arms.map(|index| usize::from(arm(ARMS[index].rotate_left(4))));
            PAIRS + a.max(b) * (a.max(b) + 1) / 2 + a.min(b)
        });
        (0..=u8::MAX).map(|pair| pair.rotate_left(4).into()).chain(of_arms).collect()
    });
    if viewer == Mark::O { pattern } else { SWAPPED[pattern] }
}

/// The arms of each pattern from [`PAIRS`] on.
fn arm_pairs() -> impl Iterator<Item = [usize; 2]> {
    (0..ARM_COUNT).flat_map(|first| (0..=first).map(move |second| [first, second]))
}

/// The number of the arm with these `bits`.
fn arm(bits: u8) -> u8 {
    ARMS.partition_point(|&arm| arm < trimmed(bits)) as u8
}

/// An arm without the cells that neither side reaches.
fn trimmed(arm: u8) -> u8 {
    let open = (arm & 15).trailing_ones().max((arm >> 4).trailing_ones());
    arm & (low_bits(open as usize) as u8 * 0x11)
}

/// An arm with its farthest cell first.
fn reversed(arm: u8) -> u8 {
    arm.reverse_bits().rotate_left(4)
}
