//! What the search for wins has learnt of positions with the attacker to move.

use super::attack::Reach;
use super::position::{Position, Side};
use super::set::Set;
use super::table::{Table, digest};
use super::win::{PLAY_BYTES, Win};

/// The free cells, the attacker's marks, and the side that has forbidden moves.
type Key<const W: usize> = (Set<W>, Set<W>, Option<Side>);

/// What a value can rest on.
#[derive(Clone, Default)]
struct Proved<const W: usize> {
    win: Option<Win<W>>,
    /// The most moves that were not enough in a late position, with every move tried.
    too_few: u32,
}

pub(super) struct Memory<const W: usize> {
    proved: Table<Key<W>, Proved<W>>,
    /// For each [`Reach`], the most moves that were not enough. No value rests on these, so a
    /// digest will do for their key.
    failed: Table<u64, [u16; 3]>,
}

impl<const W: usize> Memory<W> {
    pub(super) fn new(bytes: usize) -> Self {
        let proved = Table::for_values_that_hold(PLAY_BYTES, bytes / 8 * 5);
        Memory { proved, failed: Table::new(bytes / 8 * 3) }
    }

    /// The outcome of such a search, if it is known.
    pub(super) fn recall(
        &self,
        position: &Position<W>,
        moves: u32,
        reach: Reach,
    ) -> Option<Option<Win<W>>> {
        let key = key(position);
        let Proved { win, too_few } = self.proved.get(&key).unwrap_or_default();
        if let Some(win) = win.filter(|win| win.moves <= moves) {
            return Some(Some(win));
        }
        let failed = || {
            let failed = self.failed.get(&digest(&key)).unwrap_or_default();
            failed[reach as usize].max(failed[Reach::Everything as usize]).into()
        };
        (moves <= too_few || !is_exhaustive(position, reach) && moves <= failed()).then_some(None)
    }

    /// Notes the outcome of a search that [`Memory::recall`] did not know.
    pub(super) fn keep(
        &mut self,
        position: &Position<W>,
        moves: u32,
        reach: Reach,
        win: Option<Win<W>>,
    ) {
        let key = key(position);
        if win.is_some() || is_exhaustive(position, reach) {
            let mut proved = self.proved.get(&key).unwrap_or_default();
            match win {
                Some(_) => proved.win = win,
                None => proved.too_few = moves,
            }
            self.proved.insert(key, proved);
        } else {
            let mut failed = self.failed.get(&digest(&key)).unwrap_or_default();
            failed[reach as usize] = moves as u16;
            self.failed.insert(digest(&key), failed);
        }
    }
}

fn key<const W: usize>(position: &Position<W>) -> Key<W> {
    (position.free, position.taken, position.limited())
}

fn is_exhaustive<const W: usize>(position: &Position<W>, reach: Reach) -> bool {
    reach == Reach::Everything && position.is_late()
}
