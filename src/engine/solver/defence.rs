//! Proves that the attacker cannot win.
//!
//! Each proof comes with a zone: the defence stands even if the attacker is given every free
//! cell outside it. So a reply that holds against one move also holds against every move
//! outside its zone, and the attacker only has to try the cells that all zones share.
//!
//! Zones take for granted that no mark harms its owner, so the position has to be of that kind.
//! The defender tries only its few heaviest `replies` to each move, so a failure proves nothing.

use super::meter::{Meter, Stopped};
use super::pairing::pairing;
use super::position::Side::{Attacker, Defender};
use super::position::{Position, WHOLE, weight};
use super::set::Set;
use super::symmetry::Symmetry;
use super::table::Table;
use crate::model::Rules;

/// With more lines than this to block, a search would run very deep and still not finish.
const MOST_LINES: usize = 256;

/// The cells of the attacker's lines, those of the defender's, and which of them are free.
/// That gives the lines and what each lacks, and leaves out the marks that no longer matter.
type Key<const W: usize> = [Set<W>; 3];

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy)]
enum Known<const W: usize> {
    Holds { zone: Set<W> },
    Fails { replies: usize },
}

/// The search for defences, and what it has learnt.
pub(super) struct Defence<const W: usize> {
    table: Table<Key<W>, Known<W>>,
    symmetries: [Symmetry; 7],
}

impl<const W: usize> Defence<W> {
    pub(super) fn new(rules: Rules, memory: usize) -> Self {
        Defence { table: Table::new(memory), symmetries: Symmetry::all(rules) }
    }

    /// The zone of a defence against the attacker, who is to move.
    pub(super) fn attacker_moves(
        &mut self,
        position: &mut Position<W>,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Set<W>>, Stopped> {
        meter.visit()?;
        if !position.within(Attacker, 1).is_empty() {
            return Ok(None);
        }
        let key = key(position);
        let ready = match self.table.get(&key) {
            Some(Known::Holds { zone }) => return Ok(Some(zone)),
            Some(Known::Fails { replies: tried }) if tried >= replies => return Ok(None),
            Some(Known::Fails { .. }) => None,
            None => pairing(position).or_else(|| low_potential(position)),
        };
        let zone = match ready {
            None if position.lines(Attacker, u32::MAX).count() <= MOST_LINES => {
                self.try_attacks(position, &key, replies, meter)?
            }
            ready => ready,
        };
        // A cell outside the lines may be taken in another position with this key.
        let zone = zone.map(|zone| zone & key[2]);
        self.table.insert(key, zone.map_or(Known::Fails { replies }, |zone| Known::Holds { zone }));
        Ok(zone)
    }

    /// A move that holds for the defender, who is to move, and its zone with that move in it.
    pub(super) fn defender_moves(
        &mut self,
        position: &mut Position<W>,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<(usize, Set<W>)>, Stopped> {
        meter.visit()?;
        if let Some(cell) = position.within(Defender, 1).first() {
            return Ok(Some((cell, winning_zone(position, cell))));
        }
        let threats = position.within(Attacker, 1);
        let candidates = if threats.is_empty() { position.free } else { threats };
        for cell in position.moves(candidates).take(replies) {
            let search = |next: &mut _| self.attacker_moves(next, replies, meter);
            if let Some(zone) = position.after(Defender, cell, search)? {
                return Ok(Some((cell, zone | Set::of(cell))));
            }
        }
        Ok(None)
    }

    /// Finds replies until every move of the attacker lies outside the zone of one of them.
    fn try_attacks(
        &mut self,
        position: &mut Position<W>,
        key: &Key<W>,
        replies: usize,
        meter: &mut Meter,
    ) -> Result<Option<Set<W>>, Stopped> {
        let symmetries: Vec<_> = self.symmetries.into_iter().filter(|map| map.keeps(key)).collect();
        let mut attacks = position.moves(key[2]);
        let mut zone = Set::EMPTY;
        while let Some(cell) = attacks.next() {
            let search = |next: &mut _| self.defender_moves(next, replies, meter);
            let Some((_, held)) = position.after(Attacker, cell, search)? else {
                return Ok(None);
            };
            attacks.left &= held;
            zone |= held;
            for image in symmetries.iter().map(|map| map.apply(held)) {
                if !(attacks.left - image).is_empty() {
                    attacks.left &= image;
                    zone |= image;
                }
            }
        }
        Ok(Some(zone))
    }
}

fn key<const W: usize>(position: &Position<W>) -> Key<W> {
    let span = |side| position.lines(side, u32::MAX).fold(Set::EMPTY, |set, line| set | line.cells);
    let (attack, defence) = (span(Attacker), span(Defender));
    [attack, defence, position.free & (attack | defence)]
}

/// Erdős and Selfridge: if the attacker's lines weigh less than half a whole one, the defender
/// blocks them all by always taking the heaviest cell.
fn low_potential<const W: usize>(position: &Position<W>) -> Option<Set<W>> {
    let potential: u64 = position.lines(Attacker, u32::MAX).map(|line| weight(line.lacks)).sum();
    (potential < WHOLE / 2).then(|| position.within(Attacker, u32::MAX))
}

/// The zone of the defender's win on `cell`: enough cells that the attacker has no line first.
fn winning_zone<const W: usize>(position: &Position<W>, cell: usize) -> Set<W> {
    position.lines(Attacker, u32::MAX).fold(Set::of(cell), |zone, line| {
        let open =
            if (line.cells & zone).is_empty() { line.cells & position.free } else { Set::EMPTY };
        let heaviest = open.iter().max_by_key(|&cell| position.weight(cell));
        heaviest.map_or(zone, |cell| zone | Set::of(cell))
    })
}
