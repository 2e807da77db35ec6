//! Pairing strategies: defences that answer each move with its partner.
//!
//! If the free cells can be put in pairs so that each of the attacker's lines holds a whole
//! pair, the defender gets one cell of every line.
//!
//! Lines that follow each other in one direction can share a pair, so they are put in *groups*. To
//! give each group two of its cells is a bipartite matching. Where there is none, some group in
//! the crowded part is cut in two, as each piece then has more cells to choose from.

use super::position::{Position, Side};
use crate::engine::set::CellSet;

/// More groups than this are not worth the try.
const MAX_GROUPS: usize = u64::BITS as usize;
/// How many cuts are tried for each cell that is missing. Running out only costs a deeper proof.
const CUTS: u32 = 40;

/// How many more cells a pairing would have needed, which tells how far off a defence is.
pub(super) struct Shortage(pub(super) u32);

/// The cells of a pairing against the attacker, if a short search finds one.
pub(super) fn pairing<const W: usize>(position: &Position<W>) -> Result<CellSet<W>, Shortage> {
    let mut lines = Vec::with_capacity(2 * MAX_GROUPS);
    let mut groups: Vec<Group<W>> = Vec::with_capacity(MAX_GROUPS);
    for line in position.lines(Side::Attacker, u32::MAX) {
        let (cells, number) = (line.cells & position.free, lines.len() as u16);
        lines.push(cells);
        match groups.last_mut().filter(|last| has_two(last.cells & cells)) {
            Some(last) => *last = Group { cells: last.cells & cells, end: number + 1, ..*last },
            None => groups.push(Group::of(&lines, number, number + 1)),
        }
        if groups.len() > MAX_GROUPS {
            return Err(Shortage(2 * MAX_GROUPS as u32));
        }
    }
    let mut matching =
        Matching { lines: &lines, groups, used: CellSet::EMPTY, owners: [[0; 64]; W] };
    for group in 0..matching.groups.len() {
        matching.fill(group, 2, &mut 0);
    }
    for group in 0..matching.groups.len() {
        while matching.held(group) < 2 && matching.gain(group, &mut { CUTS }) {}
    }
    let missing = 2 * matching.groups.len() as u32 - matching.used.len();
    debug_assert!(missing > 0 || matching.pairs_every_line());
    if missing == 0 { Ok(matching.used) } else { Err(Shortage(missing)) }
}

/// The lines from `first` up to `end`, which are to share a pair.
#[derive(Clone, Copy)]
struct Group<const W: usize> {
    first: u16,
    end: u16,
    /// The free cells that they all have.
    cells: CellSet<W>,
    /// Those of them that it was given, two at most.
    held: CellSet<W>,
}

impl<const W: usize> Group<W> {
    fn of(lines: &[CellSet<W>], first: u16, end: u16) -> Self {
        let all = lines[first.into()..end.into()].iter().copied().reduce(|all, line| all & line);
        Group { first, end, cells: all.unwrap_or(CellSet::EMPTY), held: CellSet::EMPTY }
    }
}

#[derive(Clone)]
struct Matching<'a, const W: usize> {
    /// The free cells of each line.
    lines: &'a [CellSet<W>],
    groups: Vec<Group<W>>,
    used: CellSet<W>,
    /// The group that holds each used cell.
    owners: [[u8; 64]; W],
}

impl<const W: usize> Matching<'_, W> {
    /// Gives `group` cells until it holds `count`, with that many `cuts`. False if it cannot.
    fn fill(&mut self, group: usize, count: u32, cuts: &mut u32) -> bool {
        while self.held(group) < count {
            if !self.gain(group, cuts) {
                return false;
            }
        }
        true
    }

    /// Gives `group` one more cell, or cuts it into pieces that have all of theirs.
    fn gain(&mut self, group: usize, cuts: &mut u32) -> bool {
        let mut crowded = CellSet::EMPTY;
        if self.augment(group, &mut crowded) {
            return true;
        }
        if *cuts == 0 || self.groups.len() == MAX_GROUPS {
            return false;
        }
        // The groups that hold the crowded cells want more than there are.
        crowded |= self.groups[group].held;
        let mut rivals =
            crowded.iter().fold(1_u64 << group, |all, cell| all | 1 << self.owner(cell));
        while rivals != 0 {
            let rival = rivals.trailing_zeros() as usize;
            rivals &= rivals - 1;
            for at in self.groups[rival].first + 1..self.groups[rival].end {
                if let Some(better) = self.cut(rival, at, group, crowded, cuts) {
                    *self = better;
                    return true;
                }
            }
        }
        false
    }

    /// The matching with `rival` cut before line `at`, if that frees a `crowded` cell for `short`.
    fn cut(
        &self,
        rival: usize,
        at: u16,
        short: usize,
        crowded: CellSet<W>,
        cuts: &mut u32,
    ) -> Option<Self> {
        let Group { first, end, held, .. } = self.groups[rival];
        let (front, back) = (Group::of(self.lines, first, at), Group::of(self.lines, at, end));
        let room = |piece: Group<W>| (piece.cells - crowded).len().min(2);
        let wanted = self.held(short) + 1;
        // A piece that can join the next group along needs no pair of its own.
        let mut may_join = false;
        for (kept, given) in [(front, back), (back, front)] {
            if room(kept) > 0
                && let Some((host, joined)) = self.join(given)
            {
                *cuts = cuts.checked_sub(1)?;
                may_join = true;
                let mut next = self.clone();
                next.replace(rival, Group { held, ..kept });
                next.replace(host, joined);
                if next.fill(host, self.held(host), &mut 0) && next.fill(short, wanted, &mut 0) {
                    return Some(next);
                }
            }
        }
        if may_join || room(front) + room(back) < 3 {
            return None;
        }
        *cuts = cuts.checked_sub(1)?;
        let mut next = self.clone();
        next.replace(rival, front);
        next.groups.push(back);
        let needs = [(rival, 2), (self.groups.len(), 2), (short, wanted)];
        needs.into_iter().all(|(group, count)| next.fill(group, count, cuts)).then_some(next)
    }

    /// The group beside `piece`, and the two together, if they can share a pair.
    fn join(&self, piece: Group<W>) -> Option<(usize, Group<W>)> {
        let touches = |other: &Group<W>| other.end == piece.first || other.first == piece.end;
        let host = self.groups.iter().position(touches)?;
        let Group { first, end, cells, held } = self.groups[host];
        let (first, end, cells) = (first.min(piece.first), end.max(piece.end), cells & piece.cells);
        has_two(cells).then_some((host, Group { first, end, cells, held: held & cells }))
    }

    /// Gives `group` one more cell, if need be from others that can find one that is not `seen`.
    fn augment(&mut self, group: usize, seen: &mut CellSet<W>) -> bool {
        let open = self.groups[group].cells - self.groups[group].held - *seen;
        let found = (open - self.used).first().or_else(|| {
            *seen |= open;
            let cell = open.iter().find(|&cell| self.augment(self.owner(cell), seen))?;
            let owner = self.owner(cell);
            self.groups[owner].held -= CellSet::of(cell);
            Some(cell)
        });
        let Some(cell) = found else { return false };
        self.used |= CellSet::of(cell);
        self.groups[group].held |= CellSet::of(cell);
        self.owners.as_flattened_mut()[cell] = group as u8;
        true
    }

    /// Puts `new`, which holds no cell that the old one did not, in the place of `group`.
    fn replace(&mut self, group: usize, new: Group<W>) {
        self.used -= self.groups[group].held - new.held;
        self.groups[group] = new;
    }

    /// The slow check: no two pairs share a cell, and each line has one whole.
    fn pairs_every_line(&self) -> bool {
        let pairs = || self.groups.iter().map(|group| group.held);
        pairs().all(|pair| pair.len() == 2)
            && pairs().fold(CellSet::EMPTY, |all, pair| all | pair) == self.used
            && self.lines.iter().all(|&line| pairs().any(|pair| (pair - line).is_empty()))
    }

    fn held(&self, group: usize) -> u32 {
        let held = self.groups[group].held;
        u32::from(!held.is_empty()) + u32::from(has_two(held))
    }

    fn owner(&self, cell: usize) -> usize {
        self.owners.as_flattened()[cell].into()
    }
}

fn has_two<const W: usize>(cells: CellSet<W>) -> bool {
    cells.iter().nth(1).is_some()
}
