//! The transposition tables of the search for wins, for positions with the attacker to move.

use super::position::{Position, Side};
use super::table::{Table, hash_of};
use super::win::{LINE_BYTES, MoveSet, Win};
use crate::engine::set::CellSet;

/// The free cells, the attacker's marks, and the side that has forbidden moves.
type Key<const W: usize> = (CellSet<W>, CellSet<W>, Option<Side>);

/// The results that a proof may rely on.
#[derive(Clone, Default)]
struct Proved<const W: usize> {
    win: Option<Win<W>>,
    /// The most moves that were not enough in a late position, with every move tried.
    too_few: u32,
}

pub(super) struct Cache<const W: usize> {
    proved: Table<Key<W>, Proved<W>>,
    /// For each [`MoveSet`], the most moves that were not enough. No proof relies on these, so a
    /// hash will do for their key.
    failed: Table<u64, [u16; 3]>,
}

impl<const W: usize> Cache<W> {
    pub(super) fn new(bytes: usize) -> Self {
        Cache {
            proved: Table::new(bytes / 8 * 5, LINE_BYTES),
            failed: Table::new(bytes / 8 * 3, 0),
        }
    }

    /// The outcome of such a search, if it is known.
    pub(super) fn get(
        &self,
        position: &Position<W>,
        moves: u32,
        move_set: MoveSet,
    ) -> Option<Option<Win<W>>> {
        let key = key(position);
        let Proved { win, too_few } = self.proved.get(&key).unwrap_or_default();
        if let Some(win) = win.filter(|win| win.moves <= moves) {
            return Some(Some(win));
        }
        let failed = || {
            let failed = self.failed.get(&hash_of(&key)).unwrap_or_default();
            failed[move_set as usize].max(failed[MoveSet::All as usize]).into()
        };
        (moves <= too_few || !is_exhaustive(position, move_set) && moves <= failed())
            .then_some(None)
    }

    /// Notes the outcome of a search that [`Cache::get`] did not know.
    pub(super) fn put(
        &mut self,
        position: &Position<W>,
        moves: u32,
        move_set: MoveSet,
        win: Option<Win<W>>,
    ) {
        let key = key(position);
        if win.is_some() || is_exhaustive(position, move_set) {
            let mut proved = self.proved.get(&key).unwrap_or_default();
            match win {
                Some(_) => proved.win = win,
                None => proved.too_few = moves,
            }
            self.proved.insert(key, proved);
        } else {
            let mut failed = self.failed.get(&hash_of(&key)).unwrap_or_default();
            failed[move_set as usize] = moves as u16;
            self.failed.insert(hash_of(&key), failed);
        }
    }
}

fn key<const W: usize>(position: &Position<W>) -> Key<W> {
    (position.free, position.taken, position.side_with_fouls())
}

fn is_exhaustive<const W: usize>(position: &Position<W>, move_set: MoveSet) -> bool {
    move_set == MoveSet::All && position.is_late()
}
