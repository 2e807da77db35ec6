//! A proved win: how long it takes, its main line, and the cells that it depends on.

use std::sync::Arc;

use super::position::{Position, Side};
use crate::engine::set::CellSet;

/// Which moves the attacker tries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveSet {
    /// Those that threaten to win in one: fours, in gomoku.
    Threats,
    /// The one, quiet or not, with which the guide sees a win.
    Guided,
    /// Every move, so that a failure shows that no win is that short.
    All,
}

/// A proof that the attacker wins.
#[derive(Clone)]
pub(super) struct Win<const W: usize> {
    /// The attacker needs at most this many moves.
    pub(super) moves: u32,
    /// The moves of both sides to the winning mark, with the replies that hold out longest.
    pub(super) line: Variation,
    pub(super) zone: Zone<W>,
}

impl<const W: usize> Win<W> {
    /// The attacker completes a line on `cell`.
    pub(super) fn on(cell: usize) -> Self {
        Win { moves: 1, line: Variation(None).after(cell), zone: Zone::of(CellSet::of(cell)) }
    }
}

/// About what a cached win's line takes on the heap: five links that it shares with no other.
pub(super) const LINE_BYTES: usize = 5 * 48;

/// A sequence of moves as a linked list, so that the wins that lead to it share it.
#[derive(Clone)]
pub(super) struct Variation(Option<Arc<(usize, Variation)>>);

impl Variation {
    /// A move on `cell`, and then these.
    pub(super) fn after(self, cell: usize) -> Variation {
        Variation(Some(Arc::new((cell, self))))
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(self.0.as_deref(), |(_, rest)| rest.0.as_deref()).map(|link| link.0)
    }
}

/// The relevance zone of a win. The win stands if the defender is given up to three more
/// marks, as long as at most `n` of them are in the set at index `n`. Each set holds the one
/// before it.
#[derive(Clone, Copy)]
pub(super) struct Zone<const W: usize>([CellSet<W>; 3]);

impl<const W: usize> Zone<W> {
    pub(super) fn of(cells: CellSet<W>) -> Self {
        Zone([cells; 3])
    }

    /// What keeps the defender, who is to move, from completing a line.
    pub(super) fn of_counters(position: &Position<W>) -> Self {
        Zone([2, 3, 4].map(|lacks| position.within(Side::Defender, lacks)))
    }

    /// The cells on which a single mark may spoil the win.
    pub(super) fn core(self) -> CellSet<W> {
        self.0[0]
    }

    /// What is left when one of the extra marks has gone on a move outside the core.
    pub(super) fn after_a_free_move(self, free: CellSet<W>) -> Self {
        Zone([self.0[1], self.0[2], free])
    }

    pub(super) fn and(self, other: Self) -> Self {
        Zone([0, 1, 2].map(|n| self.0[n] | other.0[n]))
    }
}
