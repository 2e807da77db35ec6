//! The winning combinations of a board, and how far one side has come on each.

use crate::engine::set::CellSet;
use crate::model::{Cell, Rules};

/// The steps along a row, a column and the two diagonals.
const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// What a mark that rules a line out adds to its state. No line lacks as many marks.
pub(super) const BLOCKED: i16 = 32;

/// Every line, and the lines that a mark on each cell affects. Lines that follow each other
/// in one direction have consecutive numbers.
#[derive(Clone)]
pub(super) struct Layout<const W: usize> {
    pub(super) cells: Vec<CellSet<W>>,
    /// Which of the four directions each line has.
    pub(super) directions: Vec<usize>,
    pub(super) through: Vec<Vec<u16>>,
    /// The lines that end next to each cell, which a mark there would make too long.
    pub(super) beside: Vec<Vec<u16>>,
}

impl<const W: usize> Layout<W> {
    pub(super) fn new(rules: Rules) -> Self {
        let (none, length) = (vec![Vec::new(); rules.area()], rules.win_length() as i32);
        let mut layout = Layout {
            cells: Vec::new(),
            directions: Vec::new(),
            through: none.clone(),
            beside: none,
        };
        for (direction, (di, dj)) in DIRECTIONS.into_iter().enumerate() {
            let mut starts: Vec<Cell> = rules.cells().collect();
            starts.sort_by_key(|start| start.i() * dj - start.j() * di);
            for start in starts {
                let at = |t| rules.index(Cell::new(start.i() + t * di, start.j() + t * dj));
                if at(length - 1).is_some() {
                    let (line, cells) = (layout.cells.len() as u16, (0..length).filter_map(at));
                    cells.clone().for_each(|cell| layout.through[cell].push(line));
                    at(-1).into_iter().chain(at(length)).for_each(|c| layout.beside[c].push(line));
                    layout.cells.push(cells.collect());
                    layout.directions.push(direction);
                }
            }
        }
        layout
    }
}

/// One side's progress on every line.
#[derive(Clone, Default)]
pub(super) struct LineStates {
    /// The marks that each line lacks, plus [`BLOCKED`] for each mark that rules it out.
    states: Vec<i16>,
    /// For each 64 lines, a bit for those in each state. The last holds all the blocked ones.
    by_state: Vec<[u64; BLOCKED as usize]>,
    length: usize,
}

impl LineStates {
    /// That many `lines` of that `length`, all empty.
    pub(super) fn new(lines: usize, length: usize) -> LineStates {
        let mut by_state = vec![[0; BLOCKED as usize]; lines.div_ceil(64)];
        (0..lines).for_each(|line| by_state[line / 64][length] |= 1 << (line % 64));
        LineStates { states: vec![length as i16; lines], by_state, length }
    }

    /// Adds `change` to the state of each of `lines`.
    #[inline]
    pub(super) fn shift(&mut self, lines: &[u16], change: i16) {
        let slot = |state: i16| (state as usize).min(BLOCKED as usize - 1);
        for line in lines.iter().map(|&line| usize::from(line)) {
            let (before, words) = (self.states[line], &mut self.by_state[line / 64]);
            self.states[line] = before + change;
            words[slot(before)] ^= 1 << (line % 64);
            words[slot(before + change)] ^= 1 << (line % 64);
        }
    }

    /// How many marks `line` lacks; [`BLOCKED`] or more if it cannot be completed.
    #[inline]
    pub(super) fn lacks(&self, line: usize) -> u32 {
        self.states[line] as u32
    }

    /// The lines that lack at most `marks`, lowest first.
    #[inline]
    pub(super) fn within(&self, marks: u32) -> impl Iterator<Item = usize> + '_ {
        let most = self.length.min(marks as usize);
        self.by_state.iter().enumerate().flat_map(move |(index, words)| {
            let mut bits = words[..=most].iter().fold(0, |bits, word| bits | word);
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(64 * index + bit as usize)
            })
        })
    }
}
