//! The tables that turn lines into views, and views into shapes and threats.

use std::array::from_fn;
use std::sync::OnceLock;

use super::pattern::{PAIRS, TABLE_LENGTH, of_plain, plain_pairs};
use super::ray::{self, Ray};
use super::shape::{Role, Shape, Threat};
use super::view::{NEIGHBOURS, View};
use crate::model::Mark;

/// The line length that rays are made for. Shorter lines fit in them too.
const FIVE: usize = ray::LENGTH;
/// The length of a table by [`Shape::tally`].
const TALLIES: usize = 4096;

/// Classifies the lines of a board under one set of rules.
#[derive(Clone, Copy)]
pub(crate) struct Classifier {
    win: usize,
    /// What the rules ask of O and of X.
    pub(super) roles: [Role; 2],
    tables: &'static Tables,
}

/// A pair of rays has the number `1 + behind·rays + ahead`. Number 0 is a taken cell.
struct Tables {
    /// How many rays there are. Where no line can be spoilt, only the plain ones count.
    rays: usize,
    views: Vec<View>,
    /// For each side and pair of rays, [`Ray::visible`] behind and then ahead.
    visible: [Vec<u16>; 2],
    /// For each side and pair of rays, the view after a mark by which it is visible that way.
    next: [Vec<[View; NEIGHBOURS]>; 2],
    pairs: [u8; TABLE_LENGTH],
    /// O's tally in the low half, and X's in the high half.
    tallies: [u32; TABLE_LENGTH],
    threats: [[Threat; TALLIES]; 2],
}

impl Classifier {
    /// A classifier for lines of `win` marks, with O and X in these `roles`.
    pub(crate) fn new(win: usize, roles: [Role; 2]) -> Classifier {
        type ByRole = [OnceLock<Box<Tables>>; Role::COUNT];
        static TABLES: [ByRole; FIVE] = [const { [const { OnceLock::new() }; Role::COUNT] }; FIVE];
        // Longer lines use only the part of the tables that is the same for every length.
        let tabled = win.min(FIVE);
        let tables = TABLES[tabled - 1][roles[0] as usize].get_or_init(|| tables(tabled, roles));
        Classifier { win, roles, tables }
    }

    /// How far apart two marks of one winning line can be.
    pub(super) fn span(&self) -> usize {
        self.win - 1
    }

    /// The bit at which [`Classifier::read`] expects the free cell. No mark further off affects it.
    pub(super) fn centre(&self) -> usize {
        self.win.max(FIVE)
    }

    /// True if a winning line is too long for rays, so that lines have to be read anew.
    pub(super) fn is_long(&self) -> bool {
        self.win > FIVE
    }

    /// The view of a free cell, given the cells of its line that O and that X can use.
    pub(super) fn read(&self, usable: [u64; 2]) -> View {
        if self.is_long() {
            return View::new(0, shape_pair(usable, self.win, self.roles).into(), [0; 2]);
        }
        let rays = [Ray::behind(usable), Ray::ahead(usable.map(|bits| bits >> (FIVE + 1)))];
        self.tables.views[number(self.tables.rays, rays)]
    }

    /// A bit for each neighbour, direction by direction, that sees `mark` go on a cell.
    #[inline(always)]
    pub(super) fn visible(&self, mark: Mark, views: &[View; 4]) -> u64 {
        let along = |view: &View| u64::from(self.tables.visible[mark as usize][view.rays()]);
        views.iter().rev().fold(0, |all, view| all << NEIGHBOURS | along(view))
    }

    /// By [`View::rays`], what becomes of each neighbour's view when `mark` is played.
    pub(super) fn next(&self, mark: Mark) -> &'static [[View; NEIGHBOURS]] {
        &self.tables.next[mark as usize]
    }

    /// Both shapes of `pattern`: O's in the low half, and X's in the high half.
    pub(crate) fn pair(&self, pattern: usize) -> u8 {
        self.tables.pairs[pattern % TABLE_LENGTH]
    }

    /// What `mark` would make in each direction.
    pub(super) fn shapes(&self, views: &[View; 4], mark: Mark) -> [Shape; 4] {
        views.map(|view| Shape(self.pair(view.pattern()) >> (4 * mark as u8) & 15))
    }

    /// What O and what X would make on a cell.
    #[inline(always)]
    pub(super) fn threats(&self, views: &[View; 4]) -> [Threat; 2] {
        let Tables { tallies, threats, .. } = self.tables;
        let both = views.iter().map(|view| tallies[view.pattern()]).sum::<u32>() as usize;
        [threats[0][both % TALLIES], threats[1][(both >> 16) % TALLIES]]
    }
}

/// Finds both shapes of a free cell the slow way, from which the tables are made.
fn shape_pair(usable: [u64; 2], win: usize, roles: [Role; 2]) -> u8 {
    let [o, x] = usable.map(|bits| bits >> FIVE.saturating_sub(win));
    let free = o & x & !(1 << win);
    Shape::of(o, free, win, roles[0]).0 | Shape::of(x, free, win, roles[1]).0 << 4
}

fn tables(win: usize, roles: [Role; 2]) -> Box<Tables> {
    let pair_of = |[behind, ahead]: [Ray; 2]| shape_pair(behind.joined(ahead), win, roles);
    let mut pairs = from_fn(|pair| pair as u8);
    for (pattern, rays) in (PAIRS..).zip(plain_pairs()) {
        pairs[pattern] = pair_of(rays);
    }
    let tallies = |pair: u8| [pair & 15, pair >> 4].map(|shape| Shape(shape).tally());
    let exact = roles.map(Role::is_exact);
    let count = if exact == [false; 2] { ray::PLAIN } else { Ray::all().count() };
    let rays = Ray::all().take(count);
    let both = rays.clone().flat_map(|behind| rays.clone().map(move |ahead| [behind, ahead]));

    let mut views = vec![View::default()];
    views.extend(both.clone().map(|rays| {
        let (pair, full) = (pair_of(rays), of_plain(rays.map(Ray::plain)));
        let pattern = if win == FIVE && pair == pairs[full] { full } else { pair.into() };
        let level = tallies(pair).map(|tally| tally.checked_ilog(5).map_or(0, |n| n as u8 + 1));
        View::new(number(count, rays), pattern, level)
    }));
    let visible = Mark::ALL.map(|mark| {
        let seen = |ray: Ray| u16::from(ray.visible(mark, exact[mark as usize]));
        let rest = both.clone().map(|[behind, ahead]| seen(behind) | seen(ahead) << FIVE);
        [0].into_iter().chain(rest).collect()
    });
    let next = Mark::ALL.map(|mark| {
        // A neighbour that lies behind a mark sees it ahead.
        let after = |mut rays: [Ray; 2], neighbour: usize| {
            let facing = &mut rays[1 - neighbour / FIVE];
            *facing = facing.with(mark, neighbour % FIVE);
            views[number(count, rays)]
        };
        let rest = both.clone().map(|rays| from_fn(|neighbour| after(rays, neighbour)));
        [Default::default()].into_iter().chain(rest).collect()
    });
    Box::new(Tables {
        rays: count,
        views,
        visible,
        next,
        pairs,
        tallies: pairs.map(tallies).map(|[o, x]| u32::from(o) | u32::from(x) << 16),
        threats: roles.map(|role| from_fn(|tally| Threat::of(tally, role))),
    })
}

/// The number of a pair of `rays`, where `count` rays are told apart.
fn number(count: usize, rays: [Ray; 2]) -> usize {
    let [behind, ahead] = rays.map(|ray| if ray.index() < count { ray } else { ray.plain() });
    1 + behind.index() * count + ahead.index()
}
