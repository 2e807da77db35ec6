//! The tables that turn lines into sights, and sights into shapes and threats.

use std::array::from_fn;
use std::sync::OnceLock;

use super::arm::{self, Arm};
use super::pattern::{PAIRS, ROOM, of_plain, plain_pairs};
use super::shape::{Role, Shape, Threat};
use super::sight::{NEIGHBOURS, Sight};
use crate::model::Mark;

/// The line length that arms are made for. Shorter lines fit in them too.
const FIVE: usize = arm::LENGTH;
/// The length of a table by [`Shape::tally`].
const TALLIES: usize = 4096;

/// Reads the lines of a board under one set of rules.
#[derive(Clone, Copy)]
pub(crate) struct Reader {
    counter: Counter,
    tables: &'static Tables,
}

/// Finds shapes the slow way, from which the tables are made.
#[derive(Clone, Copy)]
struct Counter {
    win: usize,
    roles: [Role; 2],
}

/// A pair of arms has the number `1 + behind·arms + ahead`. Number 0 is a taken cell.
struct Tables {
    /// How many arms there are. Where no line can be spoilt, only the plain ones count.
    arms: usize,
    sights: Vec<Sight>,
    /// For each side and pair of arms, [`Arm::in_sight`] behind and then ahead.
    in_sight: [Vec<u16>; 2],
    /// For each side and pair of arms, the sight after a mark by which it is in sight that way.
    next: [Vec<[Sight; NEIGHBOURS]>; 2],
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
        Reader { counter: Counter { win, roles }, tables }
    }

    /// What the rules ask of O and of X.
    pub(crate) fn roles(&self) -> [Role; 2] {
        self.counter.roles
    }

    /// How far apart two marks of one winning line can be.
    pub(super) fn span(&self) -> usize {
        self.counter.win - 1
    }

    /// The bit at which [`Reader::read`] expects the free cell. No mark further off affects it.
    pub(super) fn centre(&self) -> usize {
        self.counter.win.max(FIVE)
    }

    /// True if a winning line is too long for arms, so that lines have to be read anew.
    pub(super) fn is_long(&self) -> bool {
        self.counter.win > FIVE
    }

    /// The sight of a free cell, given the cells of its line that O and that X can use.
    pub(super) fn read(&self, usable: [u64; 2]) -> Sight {
        if self.is_long() {
            return Sight::new(0, self.counter.pair(usable).into(), [0; 2]);
        }
        let arms = [Arm::behind(usable), Arm::ahead(usable.map(|bits| bits >> (FIVE + 1)))];
        self.tables.sights[number(self.tables.arms, arms)]
    }

    /// A bit for each neighbour, direction by direction, that sees `mark` go on a cell.
    #[inline(always)]
    pub(super) fn in_sight(&self, mark: Mark, sights: &[Sight; 4]) -> u64 {
        let along = |sight: &Sight| u64::from(self.tables.in_sight[mark as usize][sight.arms()]);
        sights.iter().rev().fold(0, |all, sight| all << NEIGHBOURS | along(sight))
    }

    /// By [`Sight::arms`], what becomes of each neighbour's sight when `mark` is played.
    pub(super) fn next(&self, mark: Mark) -> &'static [[Sight; NEIGHBOURS]] {
        &self.tables.next[mark as usize]
    }

    /// Both shapes of `pattern`: O's in the low half, and X's in the high half.
    pub(crate) fn pair(&self, pattern: usize) -> u8 {
        self.tables.pairs[pattern % ROOM]
    }

    /// What `mark` would make in each direction.
    pub(super) fn shapes(&self, sights: &[Sight; 4], mark: Mark) -> [Shape; 4] {
        sights.map(|sight| Shape(self.pair(sight.pattern()) >> (4 * mark as u8) & 15))
    }

    /// What O and what X would make on a cell.
    #[inline(always)]
    pub(super) fn threats(&self, sights: &[Sight; 4]) -> [Threat; 2] {
        let Tables { tallies, threats, .. } = self.tables;
        let both = sights.iter().map(|sight| tallies[sight.pattern()]).sum::<u32>() as usize;
        [threats[0][both % TALLIES], threats[1][(both >> 16) % TALLIES]]
    }
}

impl Counter {
    fn pair(self, usable: [u64; 2]) -> u8 {
        let [o, x] = usable.map(|bits| bits >> FIVE.saturating_sub(self.win));
        let free = o & x & !(1 << self.win);
        let shape = |usable, side: usize| Shape::of(usable, free, self.win, self.roles[side]).0;
        shape(o, 0) | shape(x, 1) << 4
    }

    fn tables(self) -> Box<Tables> {
        let mut pairs = from_fn(|pair| pair as u8);
        for (pattern, [behind, ahead]) in (PAIRS..).zip(plain_pairs()) {
            pairs[pattern] = self.pair(behind.joined(ahead));
        }
        let tallies = |pair: u8| [pair & 15, pair >> 4].map(|shape| Shape(shape).tally());
        let exact = self.roles.map(Role::is_exact);
        let count = if exact == [false; 2] { arm::PLAIN } else { Arm::all().count() };
        let arms = Arm::all().take(count);
        let both = arms.clone().flat_map(|behind| arms.clone().map(move |ahead| [behind, ahead]));

        let mut sights = vec![Sight::default()];
        sights.extend(both.clone().map(|arms| {
            let (pair, full) = (self.pair(arms[0].joined(arms[1])), of_plain(arms.map(Arm::plain)));
            let pattern = if self.win == FIVE && pair == pairs[full] { full } else { pair.into() };
            let danger =
                tallies(pair).map(|tally| tally.checked_ilog(5).map_or(0, |n| n as u8 + 1));
            Sight::new(number(count, arms), pattern, danger)
        }));
        let in_sight = Mark::ALL.map(|mark| {
            let seen = |arm: Arm| u16::from(arm.in_sight(mark, exact[mark as usize]));
            let rest = both.clone().map(|[behind, ahead]| seen(behind) | seen(ahead) << FIVE);
            [0].into_iter().chain(rest).collect()
        });
        let next = Mark::ALL.map(|mark| {
            // A neighbour that lies behind a mark sees it ahead.
            let after = |mut arms: [Arm; 2], neighbour: usize| {
                let facing = &mut arms[1 - neighbour / FIVE];
                *facing = facing.with(mark, neighbour % FIVE);
                sights[number(count, arms)]
            };
            let rest = both.clone().map(|arms| from_fn(|neighbour| after(arms, neighbour)));
            [Default::default()].into_iter().chain(rest).collect()
        });
        Box::new(Tables {
            arms: count,
            sights,
            in_sight,
            next,
            pairs,
            tallies: pairs.map(tallies).map(|[o, x]| u32::from(o) | u32::from(x) << 16),
            threats: self.roles.map(|role| from_fn(|tally| Threat::of(tally, role))),
        })
    }
}

/// The number of a pair of `arms`, where `count` arms are told apart.
fn number(count: usize, arms: [Arm; 2]) -> usize {
    let [behind, ahead] = arms.map(|arm| if arm.index() < count { arm } else { arm.plain() });
    1 + behind.index() * count + ahead.index()
}
