//! Defences that answer each move with its partner.
//!
//! If the free cells can be put in pairs so that each of the attacker's lines holds a whole
//! pair, the defender gets one cell of every line.

use super::position::{Line, Position, Side};
use super::set::Set;

/// A set of the attacker's lines, by their place in the position's list.
type Lines = u128;

/// How many pairs a search may place. Running out only costs a deeper proof.
const STEPS: u32 = 300;

/// The cells of a pairing against the attacker, if a short search finds one. No line may
/// lack fewer than two marks.
pub(super) fn pairing<const W: usize>(position: &Position<W>) -> Option<Set<W>> {
    let lines = position.lines(Side::Attacker, u32::MAX).take(Lines::BITS as usize + 1);
    let lines = &lines.collect::<Vec<_>>()[..];
    if lines.len() > Lines::BITS as usize {
        return None;
    }
    let mut search = Search { lines, through: vec![0; W * 64], steps: STEPS };
    let mut open = Open::default();
    for (index, line) in lines.iter().enumerate() {
        (line.cells & position.free).iter().for_each(|cell| search.through[cell] |= 1 << index);
        open.0.iter_mut().take(line.lacks as usize - 1).for_each(|lines| *lines |= 1 << index);
    }
    search.cover(open, position.free).map(|unpaired| position.free - unpaired)
}

/// The lines that hold no pair yet. Those at index `n` have at least `n + 2` unpaired cells.
#[derive(Clone, Copy, Default)]
struct Open([Lines; 6]);

impl Open {
    /// What is open after pairing two cells, given the lines through each.
    fn after(self, a: Lines, b: Lines) -> Open {
        let roomier = |n: usize| self.0.get(n + 1).copied().unwrap_or(0);
        Open(std::array::from_fn(|n| self.0[n] & !(a | b) | roomier(n) & (a ^ b)))
    }

    /// The index of a line with the fewest unpaired cells.
    fn tightest(self) -> usize {
        let mut levels = self.0[1..].iter().map(|roomy| self.0[0] & !roomy);
        levels.find(|&lines| lines != 0).unwrap_or(self.0[0]).trailing_zeros() as usize
    }

    /// How good such a pair is, or `None` if it leaves some line no room for its own.
    fn merit(self, a: Lines, b: Lines) -> Option<i32> {
        let count = |lines: Lines| lines.count_ones() as i32;
        let narrowed = (a ^ b) & self.0[0];
        (narrowed & !self.0[1] == 0).then(|| {
            let cramped = count(narrowed & !self.0[2]) + count(narrowed & !self.0[3]);
            4 * count(a & b & self.0[0]) - count(narrowed) - cramped
        })
    }
}

struct Search<'a, const W: usize> {
    lines: &'a [Line<W>],
    /// The lines through each cell.
    through: Vec<Lines>,
    steps: u32,
}

impl<const W: usize> Search<'_, W> {
    /// Gives every open line a pair, and returns the cells that are still unpaired.
    fn cover(&mut self, open: Open, unpaired: Set<W>) -> Option<Set<W>> {
        if open.0[0] == 0 {
            return Some(unpaired);
        }
        self.steps = self.steps.checked_sub(1)?;
        let pairs = self.best_pairs(self.lines[open.tightest()].cells & unpaired, open);
        pairs.into_iter().flatten().find_map(|(_, a, b)| {
            let open = open.after(self.through[a], self.through[b]);
            self.cover(open, unpaired - Set::of(a) - Set::of(b))
        })
    }

    /// The two best pairs among `cells`, after their merit. One misses too many pairings, and
    /// three waste the steps on the last few lines.
    fn best_pairs(&self, cells: Set<W>, open: Open) -> [Option<(i32, usize, usize)>; 2] {
        let mut best = [None; 2];
        let mut rest = cells.iter();
        while let Some(a) = rest.next() {
            for b in rest.clone() {
                let pair = open.merit(self.through[a], self.through[b]).map(|merit| (merit, a, b));
                best = [best[0].max(pair), best[1].max(best[0].min(pair))];
            }
        }
        best
    }
}
