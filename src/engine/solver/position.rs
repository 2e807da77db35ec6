//! A position as the lines that each side can still complete.

use super::set::Set;
use crate::model::{Board, Mark, Rules};

/// A winning combination with none of the other side's marks.
#[derive(Clone, Copy)]
pub(super) struct Line<const W: usize> {
    /// All its cells, marked or free.
    pub(super) cells: Set<W>,
    /// How many of them are free.
    pub(super) lacks: u32,
}

impl<const W: usize> Line<W> {
    /// The weight of a line that lacks nothing.
    pub(super) const WHOLE: u64 = 1 << 32;

    /// The Erdős–Selfridge weight, which doubles with every mark.
    pub(super) fn weight(self) -> u64 {
        Self::WHOLE >> self.lacks
    }
}

/// A position in which the attacker tries to win, and the defender only to stop that.
#[derive(Clone)]
pub(super) struct Position<const W: usize> {
    pub(super) free: Set<W>,
    /// The attacker's marks.
    pub(super) taken: Set<W>,
    pub(super) attack: Vec<Line<W>>,
    pub(super) defence: Vec<Line<W>>,
}

impl<const W: usize> Position<W> {
    /// The empty board.
    pub(super) fn new(rules: Rules) -> Self {
        let line = |cells: Vec<_>| Line {
            lacks: cells.len() as u32,
            cells: cells.into_iter().filter_map(|cell| rules.index(cell)).collect(),
        };
        let lines: Vec<_> = rules.winning_combinations().into_iter().map(line).collect();
        let free = (0..rules.area()).collect();
        Position { free, taken: Set::EMPTY, attack: lines.clone(), defence: lines }
    }

    /// This position with the marks of `board` added.
    pub(super) fn with_marks(&self, board: &Board, attacker: Mark) -> Self {
        let marks = |mark| -> Set<W> {
            let cells = board.rules().cells().enumerate();
            cells
                .filter(|&(_, cell)| board.get(cell) == Some(mark))
                .map(|(index, _)| index)
                .collect()
        };
        let (taken, blocked) = (marks(attacker), marks(!attacker));
        let open = |lines: &[Line<W>], own: Set<W>, other: Set<W>| {
            let open = lines.iter().filter(|line| (line.cells & other).is_empty());
            open.map(|&line| Line { lacks: (line.cells - own).len(), ..line }).collect()
        };
        Position {
            free: self.free - taken - blocked,
            taken,
            attack: open(&self.attack, taken, blocked),
            defence: open(&self.defence, blocked, taken),
        }
    }

    /// The position after the attacker marks `cell`.
    pub(super) fn attacked(&self, cell: usize) -> Self {
        Position {
            free: self.free - Set::of(cell),
            taken: self.taken | Set::of(cell),
            attack: advanced(&self.attack, cell),
            defence: avoiding(&self.defence, cell),
        }
    }

    /// The position after the defender marks `cell`.
    pub(super) fn defended(&self, cell: usize) -> Self {
        Position {
            free: self.free - Set::of(cell),
            taken: self.taken,
            attack: avoiding(&self.attack, cell),
            defence: advanced(&self.defence, cell),
        }
    }

    pub(super) fn line_count(&self) -> usize {
        self.attack.len() + self.defence.len()
    }

    /// The free cells of those `lines` that lack at most `marks`.
    pub(super) fn within(&self, lines: &[Line<W>], marks: u32) -> Set<W> {
        let cells = |line: &Line<W>| if line.lacks <= marks { line.cells } else { Set::EMPTY };
        lines.iter().fold(Set::EMPTY, |set, line| set | cells(line)) & self.free
    }

    /// `cells` as moves, each weighed by the lines through it. The attacker's count double.
    pub(super) fn moves(&self, cells: Set<W>) -> Moves<W> {
        let mut weights = Vec::new();
        if cells.len() > 1 {
            weights.resize(64 * W, 0);
            for (lines, factor) in [(&self.attack, 2), (&self.defence, 1)] {
                for line in lines {
                    let weight = factor * line.weight();
                    (line.cells & cells).iter().for_each(|cell| weights[cell] += weight);
                }
            }
        }
        Moves { left: cells, weights }
    }
}

/// Moves to try, heaviest first.
pub(super) struct Moves<const W: usize> {
    /// Those not yet tried. A search takes out the ones that it finds it can skip.
    pub(super) left: Set<W>,
    /// By cell; empty if there is nothing to choose between.
    weights: Vec<u64>,
}

impl<const W: usize> Iterator for Moves<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let cell = self.left.iter().max_by_key(|&cell| self.weights.get(cell).copied())?;
        self.left -= Set::of(cell);
        Some(cell)
    }
}

fn advanced<const W: usize>(lines: &[Line<W>], cell: usize) -> Vec<Line<W>> {
    let advance =
        |&line: &Line<W>| Line { lacks: line.lacks - u32::from(line.cells.contains(cell)), ..line };
    lines.iter().map(advance).collect()
}

fn avoiding<const W: usize>(lines: &[Line<W>], cell: usize) -> Vec<Line<W>> {
    // Copies every line and keeps some, since a branch here would be unpredictable.
    let mut kept = lines.to_vec();
    let mut count = 0;
    for &line in lines {
        kept[count] = line;
        count += usize::from(!line.cells.contains(cell));
    }
    kept.truncate(count);
    kept
}
