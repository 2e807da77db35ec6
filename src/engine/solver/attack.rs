//! Proves that the attacker wins within a number of moves.
//!
//! The defender passes first. If the attacker cannot win even then, no reply needs trying,
//! since a mark never harms its owner. Otherwise only replies that touch that win do.

use super::meter::{Meter, Stopped};
use super::position::Position;
use super::set::Set;
use super::table::Table;

/// How many of its heaviest moves the attacker tries with [`Reach::Preparations`].
const PREPARATIONS: usize = 8;

/// Which moves the attacker tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Those that threaten to win in one: fours, in gomoku.
    Threats,
    /// Also a few that threaten to win by such threats: threes.
    Preparations,
    /// Every move, so that a failure is a proof too.
    Everything,
}

/// A proof that the attacker wins.
#[derive(Clone, Copy)]
pub(super) struct Win<const W: usize> {
    /// The attacker needs at most this many moves.
    pub(super) moves: u32,
    /// The attacker's move, or the defender's longest reply if the defender is to move.
    pub(super) first: usize,
    zone: Zone<W>,
}

/// The cells that a win depends on. It stands if the defender is given up to three more
/// marks, as long as at most `n` of them are in the set at index `n`. Each set holds the one
/// before it.
#[derive(Clone, Copy)]
struct Zone<const W: usize>([Set<W>; 3]);

impl<const W: usize> Zone<W> {
    fn of(cells: Set<W>) -> Self {
        Zone([cells; 3])
    }

    /// What keeps the defender, who is to move, from completing a line.
    fn of_counters(position: &Position<W>) -> Self {
        Zone([2, 3, 4].map(|lacks| position.within(&position.defence, lacks)))
    }

    /// What is left when one of the extra marks has gone on a move outside the first set.
    fn after_a_free_move(self, free: Set<W>) -> Self {
        Zone([self.0[1], self.0[2], free])
    }

    fn and(self, other: Self) -> Self {
        Zone([0, 1, 2].map(|n| self.0[n] | other.0[n]))
    }
}

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Known<const W: usize> {
    win: Option<Win<W>>,
    /// For each [`Reach`], the most moves that were not enough.
    too_few: [u16; 3],
}

/// The search for wins, and what it has learnt.
pub(super) struct Attack<const W: usize> {
    table: Table<(Set<W>, Set<W>), Known<W>>,
}

type Outcome<const W: usize> = Result<Option<Win<W>>, Stopped>;

impl<const W: usize> Attack<W> {
    pub(super) fn new(memory: usize) -> Self {
        Attack { table: Table::new(memory) }
    }

    /// A win within `moves` for the attacker, who is to move.
    pub(super) fn attacker_moves(
        &mut self,
        position: &Position<W>,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Outcome<W> {
        let visit = meter.visit(position.line_count());
        // A win in one is proved however little time there is.
        if let Some(first) = position.within(&position.attack, 1).first() {
            return Ok(Some(Win { moves: 1, first, zone: Zone::of(Set::of(first)) }));
        }
        visit?;
        let candidates = candidates(position, moves, reach);
        if candidates.is_empty() {
            return Ok(None);
        }
        let key = (position.free, position.taken);
        let mut known = self.table.get(&key).unwrap_or_default();
        if let Some(win) = known.win.filter(|win| win.moves <= moves) {
            return Ok(Some(win));
        }
        let too_few = known.too_few[reach as usize].max(known.too_few[Reach::Everything as usize]);
        if moves <= too_few.into() {
            return Ok(None);
        }
        let width = if reach == Reach::Preparations { PREPARATIONS } else { usize::MAX };
        for first in position.moves(candidates).take(width) {
            let next = position.attacked(first);
            if let Some(rest) = self.defender_moves(&next, moves - 1, reach, meter)? {
                let zone = rest.zone.and(Zone::of(Set::of(first)));
                known.win = Some(Win { moves: rest.moves + 1, first, zone });
                self.table.insert(key, known);
                return Ok(known.win);
            }
        }
        known.too_few[reach as usize] = moves as u16;
        self.table.insert(key, known);
        Ok(None)
    }

    /// A win within `moves`, at least one, for the attacker, whatever the defender does now.
    pub(super) fn defender_moves(
        &mut self,
        position: &Position<W>,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Outcome<W> {
        meter.visit(position.line_count())?;
        if !position.within(&position.defence, 1).is_empty() {
            return Ok(None);
        }
        let threats = position.within(&position.attack, 1);
        let (mut win, replies) = if let Some(first) = threats.first() {
            let replies = if threats == Set::of(first) { threats } else { Set::EMPTY };
            (Win { moves: 1, first, zone: Zone::of(threats) }, replies)
        } else if let Some(win) = self.defender_passes(position, moves, reach, meter)? {
            (Win { zone: win.zone.after_a_free_move(position.free), ..win }, win.zone.0[0])
        } else {
            return Ok(None);
        };
        let mut replies = position.moves(replies);
        while let Some(reply) = replies.next() {
            let next = position.defended(reply);
            let Some(rest) = self.attacker_moves(&next, moves, reach, meter)? else {
                return Ok(None);
            };
            win.zone = win.zone.and(rest.zone);
            // The win stands with this reply on the board, so it stands without it too.
            if !(replies.left - rest.zone.0[0]).is_empty() {
                replies.left &= rest.zone.0[0];
                win.zone = win.zone.and(rest.zone.after_a_free_move(position.free));
            }
            if rest.moves > win.moves {
                (win.moves, win.first) = (rest.moves, reply);
            }
        }
        Ok(Some(Win { zone: win.zone.and(Zone::of_counters(position)), ..win }))
    }

    /// The shortest win after a pass, since that has the smallest zone.
    fn defender_passes(
        &mut self,
        position: &Position<W>,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Outcome<W> {
        let reach = match reach {
            Reach::Threats => return Ok(None),
            Reach::Preparations => Reach::Threats,
            Reach::Everything => Reach::Everything,
        };
        // Most passes lose to no string of threats, and one search shows that.
        if reach == Reach::Threats && self.attacker_moves(position, moves, reach, meter)?.is_none()
        {
            return Ok(None);
        }
        for moves in 2..=moves {
            if let Some(win) = self.attacker_moves(position, moves, reach, meter)? {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }
}

/// The attacker's moves that could win within `moves`, given that none wins at once.
fn candidates<const W: usize>(position: &Position<W>, moves: u32, reach: Reach) -> Set<W> {
    let own = |lacks| position.within(&position.attack, moves.min(lacks));
    let blocks = position.within(&position.defence, 1);
    match (blocks.len(), reach) {
        _ if own(moves).is_empty() => Set::EMPTY,
        (2.., _) => Set::EMPTY,
        (0, _) if moves == 2 => forks(position),
        (_, _) if moves == 2 => forks(position) & blocks,
        (1, _) => blocks,
        (_, Reach::Threats) => own(2),
        (_, Reach::Preparations) => own(3),
        // A move that is in no line that either side can finish in time is no better than a pass.
        (_, Reach::Everything) => own(moves) | position.within(&position.defence, moves - 1),
    }
}

/// The cells where two of the attacker's lines cross that each lack two marks.
fn forks<const W: usize>(position: &Position<W>) -> Set<W> {
    let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
    for line in position.attack.iter().filter(|line| line.lacks == 2) {
        twice |= once & line.cells;
        once |= line.cells;
    }
    twice & position.free
}
