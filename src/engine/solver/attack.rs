//! Proves that the attacker wins within a number of moves.
//!
//! The defender passes first. If the attacker wins then, only the replies that touch that win
//! need trying. That holds under every rule, since an extra mark of the defender's can only
//! block a line or add to one. If the attacker does not, the search gives up on the move: rightly
//! where no mark harms its owner, and at the price of a missed win elsewhere.

use super::advice::Advice;
use super::memory::Memory;
use super::meter::{Meter, Stopped};
use super::pairing::pairing;
use super::position::Position;
use super::position::Side::{Attacker, Defender};
use super::set::Set;
use super::win::{Win, Zone};

/// Which moves the attacker tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Those that threaten to win in one: fours, in gomoku.
    Threats,
    /// The one, quiet or not, with which the heuristic search sees a win.
    Advised,
    /// Every move, so that a failure shows that no win is that short.
    Everything,
}

/// Wins by threats of up to this many moves are looked for before advice is asked. They are
/// cheaper to find, and the advice may name a longer one.
const UNADVISED_MOVES: u32 = 5;

/// The search for wins, and what it has learnt.
pub(super) struct Attack<const W: usize> {
    memory: Memory<W>,
    pub(super) advice: Advice,
}

type Outcome<const W: usize> = Result<Option<Win<W>>, Stopped>;

impl<const W: usize> Attack<W> {
    pub(super) fn new(memory: usize, advice: Advice) -> Self {
        Attack { memory: Memory::new(memory), advice }
    }

    /// A win within `moves` for the attacker, who is to move.
    pub(super) fn attacker_moves(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Outcome<W> {
        let visit = meter.visit();
        // A win in one is proved however little time there is.
        if let Some(cell) = position.within(Attacker, 1).first() {
            return Ok(Some(Win::on(cell)));
        }
        visit?;
        let candidates = candidates(position, moves, reach);
        if candidates.is_empty() {
            return Ok(None);
        }
        // A fork is quicker to see than to look up, and no other win is as short.
        let forks = forks(position) & candidates;
        let win = self.try_moves(position, forks, 2, Reach::Threats, meter)?;
        if win.is_some() || moves == 2 {
            return Ok(win);
        }

        if let Some(known) = self.memory.recall(position, moves, reach) {
            return Ok(known);
        }
        let win = match reach {
            Reach::Advised if candidates.len() > 1 => self.take_advice(position, moves, meter)?,
            Reach::Everything if is_paired_off(position) => None,
            _ => self.try_moves(position, candidates, moves, reach, meter)?,
        };
        self.memory.keep(position, moves, reach, win.clone());
        Ok(win)
    }

    /// A short win by threats, or else the win that the heuristic search sees, if it is one.
    fn take_advice(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        meter: &mut Meter,
    ) -> Outcome<W> {
        for moves in 3..=moves.min(UNADVISED_MOVES) {
            if let Some(win) = self.attacker_moves(position, moves, Reach::Threats, meter)? {
                return Ok(Some(win));
            }
        }
        let advised = self.advice.winning_move(&position.history, moves, meter)?;
        let cells = position.free & advised.into_iter().collect();
        self.try_moves(position, cells, moves, Reach::Advised, meter)
    }

    /// The win that starts on the first of `cells` to have one.
    fn try_moves(
        &mut self,
        position: &mut Position<W>,
        cells: Set<W>,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Outcome<W> {
        for cell in position.moves(cells) {
            if !position.allows(Attacker, cell) {
                continue;
            }
            let search = |next: &mut _| self.defender_moves(next, moves - 1, reach, meter);
            if let Some(rest) = position.after(Attacker, cell, search)? {
                let needs = if position.is_delicate(cell) { position.free } else { Set::of(cell) };
                let (play, zone) = (rest.play.after(cell), rest.zone.and(Zone::of(needs)));
                return Ok(Some(Win { moves: rest.moves + 1, play, zone }));
            }
        }
        Ok(None)
    }

    /// A win within `moves`, at least one, for the attacker, whatever the defender does now.
    pub(super) fn defender_moves(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        reach: Reach,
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
            None => self.defender_passes(position, moves, reach, meter)?,
        };
        let (replies, mut zone) = match &threat {
            Some(win) if !threats.is_empty() => (threats, win.zone),
            Some(win) => (win.zone.core(), win.zone.after_a_free_move(position.free)),
            None if reach == Reach::Everything && position.is_late() => {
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
            let search = |next: &mut _| self.attacker_moves(next, moves, reach, meter);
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
                longest = Some(Win { play: rest.play.after(reply), ..rest });
            }
        }
        if let Some(threat) = threat.filter(|t| longest.as_ref().is_none_or(|l| t.moves > l.moves))
            && let Some(reply) = first_allowed(position, position.free - replies)
        {
            longest = Some(Win { play: threat.play.after(reply), ..threat });
        }
        // With no reply at all, the game is drawn.
        Ok(longest.map(|win| Win { zone: zone.and(defenders_zone(position)), ..win }))
    }

    /// The shortest win after a pass, since that has the smallest zone.
    fn defender_passes(
        &mut self,
        position: &mut Position<W>,
        moves: u32,
        reach: Reach,
        meter: &mut Meter,
    ) -> Outcome<W> {
        let mut search = |moves, reach| {
            position.after_a_pass(|next| self.attacker_moves(next, moves, reach, meter))
        };
        match reach {
            Reach::Threats => Ok(None),
            Reach::Advised => search(moves, reach),
            Reach::Everything => {
                (2..=moves).find_map(|moves| search(moves, reach).transpose()).transpose()
            }
        }
    }
}

/// True if the defender of a late position can answer each move with its partner. That spares
/// a search in full, and holds under any rule that lets the defender play where it likes.
fn is_paired_off<const W: usize>(position: &Position<W>) -> bool {
    position.is_late() && position.limited() != Some(Defender) && pairing(position).is_ok()
}

/// The win with two or more `threats`, of which the defender, who is to move, can block one.
fn two_threats<const W: usize>(position: &Position<W>, threats: Set<W>) -> Option<Win<W>> {
    let reply =
        first_allowed(position, threats).or_else(|| first_allowed(position, position.free))?;
    let win = Win::<W>::on((threats - Set::of(reply)).first()?);
    let zone = Zone::of(threats).and(defenders_zone(position));
    Some(Win { moves: 1, play: win.play.after(reply), zone })
}

fn first_allowed<const W: usize>(position: &Position<W>, replies: Set<W>) -> Option<usize> {
    replies.iter().find(|&reply| position.allows(Defender, reply))
}

/// What keeps the defender, who is to move, from ending the game: by completing a line, or by
/// having no allowed move.
fn defenders_zone<const W: usize>(position: &Position<W>) -> Zone<W> {
    let counters = Zone::of_counters(position);
    if position.limited() == Some(Defender) {
        counters.and(Zone::of(position.refuge().map_or(position.free, Set::of)))
    } else {
        counters
    }
}

/// The attacker's moves that could win within `moves`, given that none wins at once.
fn candidates<const W: usize>(position: &Position<W>, moves: u32, reach: Reach) -> Set<W> {
    if position.lines(Attacker, moves).next().is_none() {
        return Set::EMPTY;
    }
    let own = |lacks| position.within(Attacker, moves.min(lacks));
    let blocks = position.within(Defender, 1);
    match (blocks.len(), reach) {
        (2.., _) => Set::EMPTY,
        (1, _) => blocks,
        (_, Reach::Threats) => own(2),
        (_, Reach::Advised) => position.free,
        (_, Reach::Everything) if position.is_late() => position.free,
        // A move that is in no line that either side can finish in time is no better than a pass.
        (_, Reach::Everything) => own(moves) | position.within(Defender, moves - 1),
    }
}

/// The cells that may win in two moves: where two lines cross that each lack two marks. One
/// such line is enough if the block may be forbidden.
fn forks<const W: usize>(position: &Position<W>) -> Set<W> {
    let (mut once, mut twice) = (Set::EMPTY, Set::EMPTY);
    position.lines(Attacker, 2).for_each(|line| {
        twice |= once & line.cells;
        once |= line.cells;
    });
    position.free & if position.limited() == Some(Defender) { once } else { twice }
}
