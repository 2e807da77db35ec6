//! Defences that answer each move with its partner.

use super::position::Position;
use super::set::Set;

pub(super) struct Incidence<const W: usize>;

pub(super) fn pair_twins<const W: usize>(_: &mut Position<W>) -> (Set<W>, Option<Incidence<W>>) {
    (Set::EMPTY, None)
}
