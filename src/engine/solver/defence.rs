//! Proves that the attacker cannot win.
//!
//! Each proof comes with a zone: the defence stands even if the attacker is given every free
//! cell outside it. So a reply that holds against one move also holds against every move
//! outside its zone, and the attacker only has to try the cells that all zones share.
//!
//! Zones take for granted that no mark harms its owner, so the position has to be of that kind.
//! The defender tries only its few best `replies` to each move, so a failure proves nothing.

use std::cmp::Reverse;
use std::sync::Mutex;

use super::meter::{Found, Meter};
use super::pairing::{Shortage, pairing};
use super::position::Side::{Attacker, Defender};
use super::position::{FULL_WEIGHT, Position, weight};
use super::table::Table;
use crate::engine::set::CellSet;
use crate::lock;

/// With more lines than this to block, a search would run very deep and still not finish.
const MAX_LINES: usize = 256;
/// How many times the attacker's lines count against the defender's own, in a cell's weight.
const BLOCKING: u64 = 16;
/// The heaviest replies, of which the best are those that come nearest to a pairing.
const WEIGHED_REPLIES: usize = 10;
/// The weight that a reply loses for each cell that a pairing would still need.
const MISSING_CELL: i64 = (BLOCKING * FULL_WEIGHT / 10) as i64;
/// The node counts above which a result goes to the second table, and to the third.
const COSTLY_NODES: [u64; 2] = [1000, 100_000];

/// The cells of the attacker's lines, those of the defender's, and which of them are free.
/// That gives the lines and what each lacks, and leaves out the marks that no longer matter.
type Key<const W: usize> = [CellSet<W>; 3];

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy)]
pub(super) enum Entry<const W: usize> {
    Holds { zone: CellSet<W> },
    Fails { replies: usize },
}

/// What defences have learnt, by cost, so that cheap results do not evict costly ones.
pub(super) type Tables<const W: usize> = Mutex<[Table<Key<W>, Entry<W>>; 3]>;

/// Tables that never take more than `memory` bytes.
pub(super) fn tables<const W: usize>(memory: usize) -> Tables<W> {
    Mutex::new([28, 3, 1].map(|share| Table::new(memory / 32 * share, 0)))
}

/// One search for a defence.
pub(super) struct Defence<'a, 'm, const W: usize> {
    pub(super) position: &'a mut Position<W>,
    pub(super) tables: &'a Tables<W>,
    pub(super) meter: &'a mut Meter<'m>,
    /// The most replies that are tried to one move.
    pub(super) replies: usize,
    /// The threads among which the attacker's next moves are shared.
    pub(super) threads: usize,
}

impl<const W: usize> Defence<'_, '_, W> {
    /// The zone of a defence against the attacker, who is to move.
    pub(super) fn attacker_moves(&mut self) -> Found<CellSet<W>> {
        self.meter.visit()?;
        if !self.position.within(Attacker, 1).is_empty() {
            return Ok(None);
        }
        let (key, nodes) = (key(self.position), self.meter.nodes);
        for known in lock(self.tables).iter().filter_map(|table| table.get(&key)) {
            match known {
                Entry::Holds { zone } => return Ok(Some(zone)),
                Entry::Fails { replies } if replies >= self.replies => return Ok(None),
                Entry::Fails { .. } => {}
            }
        }
        let zone = match low_potential(self.position).or_else(|| pairing(self.position).ok()) {
            None if is_in_reach(self.position) => self.try_attacks(&key)?,
            ready => ready,
        };
        // A cell outside the lines may be taken in another position with this key.
        let zone = zone.map(|zone| zone & key[2]);
        let failure = Entry::Fails { replies: self.replies };
        let known = zone.map_or(failure, |zone| Entry::Holds { zone });
        let table = COSTLY_NODES.partition_point(|&costly| costly < self.meter.nodes - nodes);
        lock(self.tables)[table].insert(key, known);
        Ok(zone)
    }

    /// A move that holds for the defender, who is to move, and its zone with that move in it.
    pub(super) fn defender_moves(&mut self) -> Found<(usize, CellSet<W>)> {
        self.meter.visit()?;
        if let Some(cell) = self.position.within(Defender, 1).first() {
            return Ok(Some((cell, winning_zone(self.position, cell))));
        }
        let threats = self.position.within(Attacker, 1);
        if threats.len() > 1 {
            return Ok(None);
        }
        let cells = if threats.is_empty() { self.position.free } else { threats };
        let mut replies = heaviest(self.position, cells);
        replies.truncate(self.replies.max(WEIGHED_REPLIES));
        // The nearer a reply comes to a pairing, the shorter its proof is likely to be.
        for (merit, cell) in &mut replies {
            self.meter.visit()?;
            self.position.play(Defender, *cell);
            let paired = pairing(self.position);
            self.position.undo(Defender, *cell);
            match paired {
                Ok(zone) => return Ok(Some((*cell, zone | CellSet::of(*cell)))),
                Err(Shortage(cells)) => *merit -= i64::from(cells) * MISSING_CELL,
            }
        }
        // A threat goes first, as it leaves the attacker one move to try.
        let forcing = self.position.within(Defender, 2);
        replies.sort_by_key(|&(merit, cell)| Reverse((forcing.contains(cell), merit)));
        for &(_, cell) in replies.iter().take(self.replies) {
            self.position.play(Defender, cell);
            let held = self.attacker_moves()?;
            self.position.undo(Defender, cell);
            if let Some(zone) = held {
                return Ok(Some((cell, zone | CellSet::of(cell))));
            }
        }
        Ok(None)
    }

    /// Finds replies until every move of the attacker lies outside the zone of one of them.
    fn try_attacks(&mut self, key: &Key<W>) -> Found<CellSet<W>> {
        let Defence { ref mut position, tables, replies, threads, .. } = *self;
        let size = position.rules.board_size() as u32;
        let keeps = |&symmetry: &u8| {
            key.iter().all(|set| set.iter().all(|cell| set.contains(image(size, cell, symmetry))))
        };
        let symmetries = (1..8).filter(keeps).collect();
        let mut order: Vec<_> = heaviest(position, key[2]).iter().map(|&(_, cell)| cell).collect();
        let blocks = position.within(Defender, 1);
        order.sort_by_key(|&cell| !blocks.contains(cell));
        let zone = Some(CellSet::EMPTY);
        let attacks = Mutex::new(Attacks { order, left: key[2], zone, size, symmetries });
        let work = |position: &mut Position<W>, meter: &mut Meter| {
            let mut defence = Defence { position, tables, meter, replies, threads: 1 };
            loop {
                let Some(cell) = lock(&attacks).take() else { return Ok(()) };
                defence.position.play(Attacker, cell);
                let held = defence.defender_moves()?;
                defence.position.undo(Attacker, cell);
                lock(&attacks).note(held.map(|(_, zone)| zone));
            }
        };
        if threads > 1 {
            self.meter.on_threads(threads, |meter| work(&mut Position::clone(position), meter))?;
        } else {
            work(position, self.meter)?;
        }
        Ok(lock(&attacks).zone)
    }
}

/// The attacker's moves in one position, and how far their replies have come.
struct Attacks<const W: usize> {
    order: Vec<usize>,
    /// Those that nobody has taken, and that no zone answers.
    left: CellSet<W>,
    /// The zones of all replies so far. `None` once a move has had no reply.
    zone: Option<CellSet<W>>,
    size: u32,
    /// The turns and reflections that map the position onto itself.
    symmetries: Vec<u8>,
}

impl<const W: usize> Attacks<W> {
    /// The next move to find a reply to. Its mirror images are answered by those of the reply.
    fn take(&mut self) -> Option<usize> {
        let cell =
            *self.order.iter().find(|&&cell| self.zone.is_some() && self.left.contains(cell))?;
        self.left -= self.images(CellSet::of(cell)).fold(CellSet::EMPTY, |all, image| all | image);
        Some(cell)
    }

    /// Notes the zone of a reply, or that there was none.
    fn note(&mut self, held: Option<CellSet<W>>) {
        let Some((zone, held)) = self.zone.take().zip(held) else { return };
        let add = |(left, zone), image| (left & image, zone | image);
        let (left, zone) = self.images(held).fold((self.left, zone), add);
        self.left = left;
        self.zone = Some(zone);
    }

    fn images(&self, cells: CellSet<W>) -> impl Iterator<Item = CellSet<W>> + '_ {
        let apply =
            move |&symmetry| cells.iter().map(|it| image(self.size, it, symmetry)).collect();
        self.symmetries.iter().map(apply).chain([cells])
    }
}

/// Where `cell` goes on a board of this `size`. The three bits of `symmetry` flip the rows, flip
/// the columns, and swap the two.
fn image(size: u32, cell: usize, symmetry: u8) -> usize {
    let flipped = |n, bit| if symmetry & bit == 0 { n } else { size - 1 - n };
    let (i, j) = (flipped(cell as u32 / size, 1), flipped(cell as u32 % size, 2));
    (if symmetry & 4 == 0 { i * size + j } else { j * size + i }) as usize
}

/// `cells` with their weights, heaviest first.
fn heaviest<const W: usize>(position: &Position<W>, cells: CellSet<W>) -> Vec<(i64, usize)> {
    let weighed = cells.iter().map(|cell| (position.weight(cell, BLOCKING) as i64, cell));
    let mut weighed: Vec<_> = weighed.collect();
    weighed.sort_unstable_by(|a, b| b.cmp(a));
    weighed
}

fn is_in_reach<const W: usize>(position: &Position<W>) -> bool {
    position.lines(Attacker, u32::MAX).nth(MAX_LINES).is_none()
}

fn key<const W: usize>(position: &Position<W>) -> Key<W> {
    let span =
        |side| position.lines(side, u32::MAX).fold(CellSet::EMPTY, |set, line| set | line.cells);
    let (attack, defence) = (span(Attacker), span(Defender));
    [attack, defence, position.free & (attack | defence)]
}

/// Erdős and Selfridge: if the attacker's lines weigh less than ½, the defender
/// blocks them all by always taking the heaviest cell.
fn low_potential<const W: usize>(position: &Position<W>) -> Option<CellSet<W>> {
    let potential: u64 = position.lines(Attacker, u32::MAX).map(|line| weight(line.lacks)).sum();
    (potential < FULL_WEIGHT / 2).then(|| position.within(Attacker, u32::MAX))
}

/// The zone of the defender's win on `cell`: enough cells that the attacker has no line first.
fn winning_zone<const W: usize>(position: &Position<W>, cell: usize) -> CellSet<W> {
    let mut zone = CellSet::of(cell);
    for line in position.lines(Attacker, u32::MAX) {
        if (line.cells & zone).is_empty() {
            let open = (line.cells & position.free).iter();
            zone |= open.max_by_key(|&cell| position.weight(cell, BLOCKING)).into_iter().collect();
        }
    }
    zone
}
