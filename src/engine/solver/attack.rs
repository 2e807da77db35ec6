//! Proves that the attacker wins within a number of moves.
//!
//! It is a threat-space search with relevance zones. The defender first makes a null move, and if
//! the attacker wins then, only the replies in the zone of that win need trying.
//!
//! That holds under every rule, since an extra mark of the defender's can only
//! block a line or add to one. If the attacker does not, the search gives up on the move: rightly
//! where no mark harms its owner, and at the price of a missed win elsewhere.

use super::cache::Cache;
use super::guide::Guide;
use super::meter::{Meter, Stopped};
use super::pairing::pairing;
use super::position::Position;
use super::position::Side::{Attacker, Defender};
use super::set::CellSet;
use super::win::{MoveSet, Win, Zone};

/// Wins by threats of up to this many moves are looked for before the guide is asked. They are
/// cheaper to find, and the guide may name a longer one.
const UNGUIDED_MOVES: u32 = 5;

/// The search for wins, and what it has learnt.
pub(super) struct Attack<const W: usize> {
    cache: Cache<W>,
    pub(super) guide: Guide,
}

type Outcome<const W: usize> = Result<Option<Win<W>>, Stopped>;

impl<const W: usize> Attack<W> {
    pub(super) fn new(memory: usize, guide: Guide) -> Self {
        Attack { cache: Cache::new(memory), guide }
    }

    /// A win within `moves` for the attacker, who is to move.
    pub(super) fn attacker_moves(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Outcome<W> {
        let visit = meter.visit();
        // A win in one is proved however little time there is.
        if let Some(cell) = position.within(Attacker, 1).first() {
            return Ok(Some(Win::on(cell)));
        }
        visit?;
        let candidates = candidates(position, moves, move_set);
        if candidates.is_empty() {
            return Ok(None);
        }
        // A fork is quicker to see than to look up, and no other win is as short.
        let forks = forks(position) & candidates;
        let win = self.try_moves(position, forks, 2, MoveSet::Threats, meter)?;
        if win.is_some() || moves == 2 {
            return Ok(win);
        }

        if let Some(known) = self.cache.get(position, moves, move_set) {
            return Ok(known);
        }
        let win = match move_set {
            MoveSet::Guided if candidates.len() > 1 => self.try_guided(position, moves, meter)?,
            // A long run of threats is found soonest by following up the last one first.
            MoveSet::Threats => {
                let first = candidates & position.follow_ups();
                match self.try_moves(position, first, moves, move_set, meter)? {
                    None => self.try_moves(position, candidates - first, moves, move_set, meter)?,
                    win => win,
                }
            }
            MoveSet::All if is_paired_off(position) => None,
            _ => self.try_moves(position, candidates, moves, move_set, meter)?,
        };
        self.cache.put(position, moves, move_set, win.clone());
        Ok(win)
    }

    /// A short win by threats, or else the win that the guide sees, if it is one.
    fn try_guided(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        meter: &mut Meter,
    ) -> Outcome<W> {
        for moves in 3..=moves.min(UNGUIDED_MOVES) {
            if let Some(win) = self.attacker_moves(position, moves, MoveSet::Threats, meter)? {
                return Ok(Some(win));
            }
        }
        let guided = self.guide.winning_move(&position.history, moves, meter)?;
        let cells = position.free & guided.into_iter().collect();
        self.try_moves(position, cells, moves, MoveSet::Guided, meter)
    }

    /// The win that starts on the first of `cells` to have one.
    fn try_moves(
        &mut self,
        position: &mut Position<W>,
        cells: CellSet<W>,
        moves: u32,
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Outcome<W> {
        for cell in position.moves(cells) {
            if !position.allows(Attacker, cell) {
                continue;
            }
            let search = |next: &mut _| self.defender_moves(next, moves - 1, move_set, meter);
            if let Some(rest) = position.after(Attacker, cell, search)? {
                let needs = if position.may_be_double_three(cell) {
                    position.free
                } else {
                    CellSet::of(cell)
                };
                let (line, zone) = (rest.line.after(cell), rest.zone.and(Zone::of(needs)));
                return Ok(Some(Win { moves: rest.moves + 1, line, zone }));
            }
        }
        Ok(None)
    }

    /// A win within `moves`, at least one, for the attacker, whatever the defender does now.
    pub(super) fn defender_moves(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Outcome<W> {
        meter.visit()?;
        if !position.within(Defender, 1).is_empty() {
            return Ok(None);
        }
        let threats = position.within(Attacker, 1);
        if threats.len() > 1 {
            return Ok(two_threats(position, threats));
        }
        // The win that stands unless the reply is in the core of its zone.
        let threat = match threats.first() {
            Some(cell) => Some(Win::on(cell)),
            None => self.null_move_win(position, moves, move_set, meter)?,
        };
        let (replies, mut zone) = match &threat {
            Some(win) if !threats.is_empty() => (threats, win.zone),
            Some(win) => (win.zone.core(), win.zone.after_a_free_move(position.free)),
            None if move_set == MoveSet::All && position.is_late() => {
                (position.free, Zone::of(position.free))
            }
            None => return Ok(None),
        };

        let mut longest: Option<Win<W>> = None;
        let mut left = position.moves(replies);
        while let Some(reply) = left.next() {
            if !position.allows(Defender, reply) {
                // A mark almost anywhere can make a foul an allowed move.
                zone = Zone::of(position.free);
                continue;
            }
            let search = |next: &mut _| self.attacker_moves(next, moves, move_set, meter);
            let Some(rest) = position.after(Defender, reply, search)? else {
                return Ok(None);
            };
            zone = zone.and(rest.zone);
            // The win stands with this reply on the board, so it stands without it too.
            if position.is_monotone() && !(left.left - rest.zone.core()).is_empty() {
                left.left &= rest.zone.core();
                zone = zone.and(rest.zone.after_a_free_move(position.free));
            }
            if longest.as_ref().is_none_or(|longest| rest.moves > longest.moves) {
                longest = Some(Win { line: rest.line.after(reply), ..rest });
            }
        }
        if let Some(threat) = threat.filter(|t| longest.as_ref().is_none_or(|l| t.moves > l.moves))
            && let Some(reply) = first_allowed(position, position.free - replies)
        {
            longest = Some(Win { line: threat.line.after(reply), ..threat });
        }
        // With no reply at all, the game is drawn.
        Ok(longest.map(|win| Win { zone: zone.and(defenders_zone(position)), ..win }))
    }

    /// The shortest win after a pass, since that has the smallest zone.
    fn null_move_win(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        move_set: MoveSet,
        meter: &mut Meter,
    ) -> Outcome<W> {
        let mut search = |moves, move_set| {
            position.after_null_move(|next| self.attacker_moves(next, moves, move_set, meter))
        };
        match move_set {
            MoveSet::Threats => Ok(None),
            MoveSet::Guided => search(moves, move_set),
            MoveSet::All => {
                (2..=moves).find_map(|moves| search(moves, move_set).transpose()).transpose()
            }
        }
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
    if position.lines(Attacker, moves).next().is_none() {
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
