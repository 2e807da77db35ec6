//! Proves that the attacker cannot win.
//!
//! Each proof comes with a zone: the defence stands even if the attacker is given every free
//! cell outside it. So a reply that holds against one move also holds against every move
//! outside its zone, and the attacker only has to try the cells that all zones share.

use super::meter::{Meter, Stopped};
use super::pairing::{self, Incidence};
use super::position::{Line, Position, heaviest};
use super::set::Set;
use super::table::Table;

/// How hard the defender tries. A failure proves nothing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// How many replies to try to each move.
    pub(super) replies: u32,
    /// Whether the defender makes threats of its own. Most draws need none, and without them
    /// far more positions are alike.
    pub(super) counters: bool,
}

#[derive(Clone, Copy)]
enum Known<const W: usize> {
    Holds { zone: Set<W> },
    Fails { replies: u32 },
}

/// The search for defences, and what it has learnt.
pub(super) struct Defence<const W: usize> {
    table: Table<[Set<W>; 3], Known<W>>,
}

impl<const W: usize> Defence<W> {
    pub(super) fn new(memory: usize) -> Self {
        Defence { table: Table::new(memory) }
    }

    /// The zone of a defence against the attacker, who is to move.
    pub(super) fn attacker_moves(
        &mut self,
        mut position: Position<W>,
        replies: u32,
        meter: &mut Meter,
    ) -> Result<Option<Set<W>>, Stopped> {
        meter.visit(position.line_count())?;
        if !position.within(&position.attack, 1).is_empty() {
            return Ok(None);
        }
        let (paired, incidence) = pairing::pair_twins(&mut position);
        let key = key(&position);
        let zone = match self.table.get(&key) {
            Some(Known::Holds { zone }) => Some(zone),
            Some(Known::Fails { replies: tried }) if tried >= replies => None,
            known => {
                let at_a_glance = known.is_none().then(|| ready_defence(&position, &incidence));
                let zone = match at_a_glance.flatten() {
                    None => self.try_attacks(&position, replies, meter)?,
                    zone => zone,
                };
                let known = zone.map_or(Known::Fails { replies }, |zone| Known::Holds { zone });
                self.table.insert(key, known);
                zone
            }
        };
        Ok(zone.map(|zone| zone | paired))
    }

    /// A move that holds for the defender, who is to move, and its zone with that move in it.
    pub(super) fn defender_moves(
        &mut self,
        position: &Position<W>,
        replies: u32,
        meter: &mut Meter,
    ) -> Result<Option<(usize, Set<W>)>, Stopped> {
        meter.visit(position.line_count())?;
        if let Some(cell) = position.within(&position.defence, 1).first() {
            return Ok(Some((cell, Set::of(cell) | one_of_each(position))));
        }
        let threats = position.within(&position.attack, 1);
        let mut candidates = if threats.is_empty() { position.free } else { threats };
        let weights = position.weights(candidates);
        for _ in 0..replies {
            let Some(cell) = heaviest(candidates, &weights) else { break };
            candidates -= Set::of(cell);
            if let Some(zone) = self.attacker_moves(position.defended(cell), replies, meter)? {
                return Ok(Some((cell, zone | Set::of(cell))));
            }
        }
        Ok(None)
    }

    fn try_attacks(
        &mut self,
        position: &Position<W>,
        replies: u32,
        meter: &mut Meter,
    ) -> Result<Option<Set<W>>, Stopped> {
        let mut candidates = position.free;
        let mut zone = Set::EMPTY;
        let weights = position.weights(candidates);
        while let Some(cell) = heaviest(candidates, &weights) {
            let next = position.attacked(cell);
            let Some((_, held)) = self.defender_moves(&next, replies, meter)? else {
                return Ok(None);
            };
            candidates &= held;
            zone |= held;
        }
        Ok(Some(zone))
    }
}

fn one_of_each<const W: usize>(position: &Position<W>) -> Set<W> {
    position.within(&position.attack, u32::MAX)
}

fn key<const W: usize>(position: &Position<W>) -> [Set<W>; 3] {
    let span = |lines: &[Line<W>]| lines.iter().fold(Set::EMPTY, |set, line| set | line.cells);
    let (attack, defence) = (span(&position.attack), span(&position.defence));
    [attack, defence, position.free & (attack | defence)]
}

/// The zone of a defence that needs no search.
fn ready_defence<const W: usize>(
    position: &Position<W>,
    incidence: &Option<Incidence<W>>,
) -> Option<Set<W>> {
    let potential: u64 = position.attack.iter().map(|line| line.weight()).sum();
    let _ = incidence;
    (potential < Line::<W>::WHOLE / 2).then(|| position.within(&position.attack, u32::MAX))
}
