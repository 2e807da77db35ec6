//! Proves that the attacker wins within a number of moves.
//!
//! It is a threat-space search with relevance zones. The defender first makes a null move, and if
//! the attacker wins then, only the replies in the zone of that win need trying.
//!
//! That holds under every rule, since an extra mark of the defender's can only
//! block a line or add to one. If the attacker does not, the search gives up on the move: rightly
//! where no mark harms its owner, and at the price of a missed win elsewhere.

use std::ops::RangeInclusive;

use super::cache::Cache;
use super::meter::{Found, Meter};
use super::pairing::pairing;
use super::position::Position;
use super::position::Side::{Attacker, Defender};
use super::win::{MoveSet, Win, Zone};
use crate::engine::search::Searcher;
use crate::engine::set::CellSet;
use crate::model::Board;

/// Wins by threats of up to this many moves are looked for before the guide is asked. They are
/// cheaper to find, and the guide may name a longer one.
const UNGUIDED_MOVES: u32 = 5;

/// One search for a win.
pub(super) struct Attack<'a, 'm, const W: usize> {
    pub(super) position: &'a mut Position<W>,
    pub(super) cache: &'a mut Cache<W>,
    /// The board that the position was loaded from.
    pub(super) root: &'a Board,
    pub(super) guide: &'a mut Searcher,
    pub(super) meter: &'a mut Meter<'m>,
}

impl<const W: usize> Attack<'_, '_, W> {
    /// A win within `moves` for the attacker, who is to move.
    pub(super) fn attacker_moves(&mut self, moves: u32, move_set: MoveSet) -> Found<Win<W>> {
        let visit = self.meter.visit();
        // A win in one is proved however little time there is.
        if let Some(cell) = self.position.within(Attacker, 1).first() {
            return Ok(Some(Win::on(cell)));
        }
        if let Some(win) = self.stalemate() {
            return Ok(Some(win));
        }
        visit?;
        let candidates = candidates(self.position, moves, move_set);
        if candidates.is_empty() {
            return Ok(None);
        }
        // A fork is quicker to see than to look up, and no other win is as short.
        let win = self.try_moves(forks(self.position) & candidates, 2, MoveSet::Threats)?;
        if win.is_some() || moves == 2 && !self.position.may_stalemate() {
            return Ok(win);
        }

        if let Some(known) = self.cache.get(self.position, moves, move_set) {
            return Ok(known);
        }
        let win = match move_set {
            MoveSet::Guided if candidates.len() > 1 => self.try_guided(moves)?,
            // A long run of threats is found soonest by following up the last one first.
            MoveSet::Threats => {
                let first = candidates & self.position.follow_ups();
                match self.try_moves(first, moves, move_set)? {
                    None => self.try_moves(candidates - first, moves, move_set)?,
                    win => win,
                }
            }
            MoveSet::All if is_paired_off(self.position) => None,
            _ => self.try_moves(candidates, moves, move_set)?,
        };
        self.cache.put(self.position, moves, move_set, win.clone());
        Ok(win)
    }

    /// The win by a four that leaves the defender no allowed cell.
    fn stalemate(&mut self) -> Option<Win<W>> {
        let position = &mut *self.position;
        let fours = position.may_stalemate().then(|| position.within(Attacker, 2))?;
        let cell = fours.iter().find(|&cell| {
            position.play(Attacker, cell);
            let is_stuck = first_allowed(position, position.free).is_none();
            position.undo(Attacker, cell);
            is_stuck
        })?;
        Some(Win { zone: Zone::of(position.free), ..Win::on(cell) })
    }

    /// A short win by threats, or else the win that the guide sees, if it is one.
    fn try_guided(&mut self, moves: u32) -> Found<Win<W>> {
        if let Some(win) = self.shortest(3..=moves.min(UNGUIDED_MOVES), MoveSet::Threats)? {
            return Ok(Some(win));
        }
        let guided = self.guided_move(moves)?;
        self.try_moves(self.position.free & guided.into_iter().collect(), moves, MoveSet::Guided)
    }

    /// Iterative deepening: the win within the first of `lengths` that has one.
    fn shortest(&mut self, mut lengths: RangeInclusive<u32>, move_set: MoveSet) -> Found<Win<W>> {
        lengths.find_map(|moves| self.attacker_moves(moves, move_set).transpose()).transpose()
    }

    /// The win that starts on the first of `cells` to have one.
    fn try_moves(&mut self, cells: CellSet<W>, moves: u32, move_set: MoveSet) -> Found<Win<W>> {
        for cell in self.position.moves(cells) {
            if !self.position.allows(Attacker, cell) {
                continue;
            }
            self.position.play(Attacker, cell);
            let rest = self.defender_moves(moves - 1, move_set)?;
            self.position.undo(Attacker, cell);
            if let Some(rest) = rest {
                let may_foul = self.position.may_be_double_three(cell);
                let needs = if may_foul { self.position.free } else { CellSet::of(cell) };
                let (line, zone) = (rest.line.after(cell), rest.zone.and(Zone::of(needs)));
                return Ok(Some(Win { moves: rest.moves + 1, line, zone }));
            }
        }
        Ok(None)
    }

    /// A win within `moves`, at least one, for the attacker, whatever the defender does now.
    pub(super) fn defender_moves(&mut self, moves: u32, move_set: MoveSet) -> Found<Win<W>> {
        self.meter.visit()?;
        if !self.position.within(Defender, 1).is_empty() {
            return Ok(None);
        }
        let (threats, free) = (self.position.within(Attacker, 1), self.position.free);
        if threats.len() > 1 {
            return Ok(two_threats(self.position, threats));
        }
        // The win that stands unless the reply is in the core of its zone.
        let threat = match threats.first() {
            Some(cell) => Some(Win::on(cell)),
            None => self.null_move_win(moves, move_set)?,
        };
        let (replies, mut zone) = match &threat {
            Some(win) if !threats.is_empty() => (threats, win.zone),
            Some(win) => (win.zone.core(), win.zone.after_a_free_move(free)),
            None if move_set == MoveSet::All && self.position.is_late() => (free, Zone::of(free)),
            None => return Ok(None),
        };

        let mut longest: Option<Win<W>> = None;
        let mut left = self.position.moves(replies);
        while let Some(reply) = left.next() {
            if !self.position.allows(Defender, reply) {
                // A mark almost anywhere can make a foul an allowed move.
                zone = Zone::of(free);
                continue;
            }
            self.position.play(Defender, reply);
            let rest = self.attacker_moves(moves, move_set)?;
            self.position.undo(Defender, reply);
            let Some(rest) = rest else { return Ok(None) };
            zone = zone.and(rest.zone);
            // The win stands with this reply on the board, so it stands without it too.
            if self.position.is_monotone() && !(left.left - rest.zone.core()).is_empty() {
                left.left &= rest.zone.core();
                zone = zone.and(rest.zone.after_a_free_move(free));
            }
            if longest.as_ref().is_none_or(|longest| rest.moves > longest.moves) {
                longest = Some(Win { line: rest.line.after(reply), ..rest });
            }
        }
        if let Some(threat) = threat.filter(|t| longest.as_ref().is_none_or(|l| t.moves > l.moves))
            && let Some(reply) = first_allowed(self.position, free - replies)
        {
            longest = Some(Win { line: threat.line.after(reply), ..threat });
        }
        // With no reply at all and no four, the game is drawn.
        Ok(longest.map(|win| Win { zone: zone.and(defenders_zone(self.position)), ..win }))
    }

    /// The shortest win after a pass, since that has the smallest zone.
    fn null_move_win(&mut self, moves: u32, move_set: MoveSet) -> Found<Win<W>> {
        self.position.history.push(None);
        let win = match move_set {
            MoveSet::Threats => Ok(None),
            MoveSet::Guided => self.attacker_moves(moves, move_set),
            MoveSet::All => self.shortest(2..=moves, move_set),
        };
        self.position.history.pop();
        win
    }

    /// The defender's move that holds a late position, by trying all that the attacker can do.
    pub(super) fn holding_move(&mut self) -> Found<usize> {
        if let Some(win) = self.position.within(Defender, 1).first() {
            return Ok(Some(win));
        }
        let free = self.position.free;
        for cell in self.position.moves(free) {
            if self.position.allows(Defender, cell) {
                self.position.play(Defender, cell);
                let win = self.attacker_moves(free.len(), MoveSet::All)?;
                self.position.undo(Defender, cell);
                if win.is_none() {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }
}

/// True if the defender of a late position can answer each move with its partner. That spares
/// a search in full, and holds under any rule that lets the defender play where it likes.
fn is_paired_off<const W: usize>(position: &Position<W>) -> bool {
    position.is_late() && position.side_with_fouls() != Some(Defender) && pairing(position).is_ok()
}

/// The win with two or more `threats`, of which the defender, who is to move, can block one.
fn two_threats<const W: usize>(position: &Position<W>, threats: CellSet<W>) -> Option<Win<W>> {
    let reply =
        first_allowed(position, threats).or_else(|| first_allowed(position, position.free))?;
    let win = Win::<W>::on((threats - CellSet::of(reply)).first()?);
    let zone = Zone::of(threats).and(defenders_zone(position));
    Some(Win { moves: 1, line: win.line.after(reply), zone })
}

fn first_allowed<const W: usize>(position: &Position<W>, replies: CellSet<W>) -> Option<usize> {
    replies.iter().find(|&reply| position.allows(Defender, reply))
}

/// What keeps the defender, who is to move, from ending the game: by completing a line, or by
/// having no allowed move.
fn defenders_zone<const W: usize>(position: &Position<W>) -> Zone<W> {
    let counters = Zone::of_counters(position);
    if position.side_with_fouls() == Some(Defender) {
        counters.and(Zone::of(position.safe_cell().map_or(position.free, CellSet::of)))
    } else {
        counters
    }
}

/// The attacker's moves that could win within `moves`, given that none wins at once.
fn candidates<const W: usize>(position: &Position<W>, moves: u32, move_set: MoveSet) -> CellSet<W> {
    // A stalemate spares the attacker the last mark of its line.
    let reach = moves + u32::from(moves > 1 && position.may_stalemate());
    if position.lines(Attacker, reach).next().is_none() {
        return CellSet::EMPTY;
    }
    let own = |lacks| position.within(Attacker, moves.min(lacks));
    let blocks = position.within(Defender, 1);
    match (blocks.len(), move_set) {
        (2.., _) => CellSet::EMPTY,
        (1, _) => blocks,
        (_, MoveSet::Threats) => own(2),
        (_, MoveSet::Guided) => position.free,
        (_, MoveSet::All) if position.is_late() => position.free,
        // A move that is in no line that either side can finish in time is no better than a pass.
        (_, MoveSet::All) => own(moves) | position.within(Defender, moves - 1),
    }
}

/// The cells that may win in two moves: where two lines cross that each lack two marks. One
/// such line is enough if the block may be forbidden.
fn forks<const W: usize>(position: &Position<W>) -> CellSet<W> {
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for line in position.lines(Attacker, 2) {
        twice |= once & line.cells;
        once |= line.cells;
    }
    position.free & if position.side_with_fouls() == Some(Defender) { once } else { twice }
}
