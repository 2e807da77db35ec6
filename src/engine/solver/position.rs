//! A position as the lines that each side can still complete, kept up move by move.

use super::lines::{BLOCKED, Layout, LineStates};
use crate::model::{Board, Mark, Rule, Rules};

/// Where a mark can harm its owner, a position is searched in full from this many free cells.
const LATE_CELLS: u32 = 25;

/// The attacker tries to win, and the defender only to stop that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Attacker,
    Defender,
}

use crate::engine::set::CellSet;
use Side::{Attacker, Defender};

/// A winning combination that one side can still complete.
#[derive(Clone, Copy)]
pub(super) struct Line<const W: usize> {
    /// All its cells, marked or free.
    pub(super) cells: CellSet<W>,
    /// How many of them are free.
    pub(super) lacks: u32,
}

/// The weight of a line that lacks nothing.
pub(super) const FULL_WEIGHT: u64 = 1 << 31;

/// The Erdős–Selfridge weight of a line, which doubles with every mark.
pub(super) fn weight(lacks: u32) -> u64 {
    FULL_WEIGHT >> lacks.min(BLOCKED as u32)
}

/// A position on which moves are played and taken back.
#[derive(Clone)]
pub(super) struct Position<const W: usize> {
    pub(super) free: CellSet<W>,
    /// The attacker's marks.
    pub(super) taken: CellSet<W>,
    /// The moves since the board was loaded. `None` is a pass.
    pub(super) history: Vec<Option<usize>>,
    pub(super) rules: Rules,
    layout: Layout<W>,
    states: [LineStates; 2],
    /// For each side, whether a run can be too long to win.
    is_exact: [bool; 2],
    /// Under renju, black's side, and a board with black to move that knows the fouls.
    foul_board: Option<(Side, Board)>,
}

impl<const W: usize> Position<W> {
    /// A position that has yet to be loaded.
    pub(super) fn new(rules: Rules) -> Self {
        Position {
            free: CellSet::EMPTY,
            taken: CellSet::EMPTY,
            history: Vec::new(),
            rules,
            layout: Layout::new(rules),
            states: Default::default(),
            is_exact: [false; 2],
            foul_board: None,
        }
    }

    /// Becomes the position on `board`.
    pub(super) fn load(&mut self, board: &Board, attacker: Mark) {
        let longer = self.rules.win_length() + 1;
        self.is_exact = [attacker, !attacker].map(|mark| {
            longer <= board.board_size() && !self.rules.wins(longer, mark == board.black())
        });
        self.count_marks(board, attacker);
        let black = if attacker == board.black() { Attacker } else { Defender };
        self.foul_board = (self.rules.rule() == Rule::Renju)
            .then(|| (black, board.clone().with_turn(board.black())));
    }

    /// Becomes a game that is harder for the defender than the one on `board`, but in which no
    /// mark harms its owner: any run wins for the attacker, and none for the defender.
    pub(super) fn load_for_blocking(&mut self, board: &Board, attacker: Mark) {
        self.is_exact = [false; 2];
        self.count_marks(board, attacker);
        let all: Vec<u16> = (0..self.layout.cells.len() as u16).collect();
        self.states[Defender as usize].shift(&all, BLOCKED);
    }

    fn count_marks(&mut self, board: &Board, attacker: Mark) {
        let states = |_| LineStates::new(self.layout.cells.len(), self.rules.win_length());
        self.states = [Attacker, Defender].map(states);
        self.foul_board = None;
        self.free = (0..self.rules.area()).collect();
        self.taken = CellSet::EMPTY;
        self.history.clear();
        for (index, cell) in self.rules.cells().enumerate() {
            if let Some(mark) = board.get(cell) {
                self.count(if mark == attacker { Attacker } else { Defender }, index, 1);
            }
        }
    }

    /// Puts a mark of `side` on `cell`.
    #[inline]
    pub(super) fn play(&mut self, side: Side, cell: usize) {
        self.history.push(Some(cell));
        self.count(side, cell, 1);
    }

    /// Takes that move back. A search that is stopped need not, as the next one loads its board.
    #[inline]
    pub(super) fn undo(&mut self, side: Side, cell: usize) {
        self.count(side, cell, -1);
        self.history.pop();
    }

    /// Adds a mark if `sign` is 1, and takes it off if it is −1.
    fn count(&mut self, side: Side, cell: usize, sign: i16) {
        let (own, through) = (side as usize, &self.layout.through[cell]);
        self.states[own].shift(through, -sign);
        self.states[1 - own].shift(through, sign * BLOCKED);
        if self.is_exact[own] {
            self.states[own].shift(&self.layout.beside[cell], sign * BLOCKED);
        }
        self.free.toggle(cell);
        if side == Attacker {
            self.taken.toggle(cell);
        }
        if let Some((black_side, board)) = &mut self.foul_board {
            let (cell, black) = (self.rules.cell(cell), board.black());
            if board.put(cell, if side == *black_side { black } else { !black }).is_err() {
                board.take_back(cell);
                board.set_turn(black);
            }
        }
    }

    /// True if no mark can ever harm its owner.
    pub(super) fn is_monotone(&self) -> bool {
        self.is_exact == [false; 2] && self.foul_board.is_none()
    }

    /// True if a mark can harm its owner, but few enough cells are free to try them all.
    pub(super) fn is_late(&self) -> bool {
        !self.is_monotone() && self.free.len() <= LATE_CELLS
    }

    /// True if the defender may come to have no allowed cell. A four then wins without its five.
    pub(super) fn may_stalemate(&self) -> bool {
        self.side_with_fouls() == Some(Defender) && self.is_late()
    }

    /// The side that has forbidden moves, if one has.
    pub(super) fn side_with_fouls(&self) -> Option<Side> {
        self.foul_board.as_ref().map(|&(side, _)| side)
    }

    /// True if `side` may play the free `cell`.
    pub(super) fn allows(&self, side: Side, cell: usize) -> bool {
        let foul_board = self.foul_board.as_ref().filter(|&&(black, _)| black == side);
        foul_board.is_none_or(|(_, board)| board.foul(self.rules.cell(cell)).is_none())
    }

    /// True if the attacker is black and may make two threes on `cell`. Whether they are open
    /// can turn on marks anywhere, while no white mark can make any other move a foul.
    pub(super) fn may_be_double_three(&self, cell: usize) -> bool {
        if self.side_with_fouls() != Some(Attacker) {
            return false;
        }
        let (mut threes, mut has_four) = ([0; 4], [false; 4]);
        for line in self.layout.through[cell].iter().map(|&line| usize::from(line)) {
            let (direction, lacks) = (self.layout.directions[line], self.states[0].lacks(line));
            threes[direction] += u8::from(lacks == 3);
            has_four[direction] |= lacks == 2;
        }
        (0..4).filter(|&direction| threes[direction] >= 2 && !has_four[direction]).count() >= 2
    }

    /// A free cell that shares no line with a mark of the defender. A foul takes four such
    /// marks, so the defender may play there even after three more.
    pub(super) fn safe_cell(&self) -> Option<usize> {
        let is_clear = |&line: &u16| {
            (self.layout.cells[usize::from(line)] - self.free - self.taken).is_empty()
        };
        self.free.iter().find(|&cell| self.layout.through[cell].iter().all(is_clear))
    }

    /// The lines of `side` that lack at most `marks`.
    #[inline]
    pub(super) fn lines(&self, side: Side, marks: u32) -> impl Iterator<Item = Line<W>> + '_ {
        let states = &self.states[side as usize];
        let line = |line| Line { cells: self.layout.cells[line], lacks: states.lacks(line) };
        states.within(marks).map(line)
    }

    /// The free cells of the lines of `side` that lack at most `marks`.
    pub(super) fn within(&self, side: Side, marks: u32) -> CellSet<W> {
        let lines = self.states[side as usize].within(marks);
        lines.fold(CellSet::EMPTY, |set, line| set | self.layout.cells[line]) & self.free
    }

    /// The cells on which the attacker, who is to move, makes a threat with its last mark.
    pub(super) fn follow_ups(&self) -> CellSet<W> {
        let Some(&Some(last)) = self.history.iter().nth_back(1) else { return self.free };
        let lines = self.lines(Attacker, 2).filter(|line| line.cells.contains(last));
        lines.fold(CellSet::EMPTY, |set, line| set | line.cells) & self.free
    }

    /// The weight of the lines through `cell`, with the attacker's counted that many `times`.
    pub(super) fn weight(&self, cell: usize, times: u64) -> u64 {
        let [attack, defence] = &self.states;
        let lines = self.layout.through[cell].iter().map(|&line| usize::from(line));
        lines.map(|line| times * weight(attack.lacks(line)) + weight(defence.lacks(line))).sum()
    }

    /// `cells` as moves, heaviest first, with the attacker's lines counted double.
    pub(super) fn moves(&self, cells: CellSet<W>) -> Moves<W> {
        let (count, mut weighed) = (cells.len() as usize, Vec::new());
        if count > 1 {
            weighed.reserve_exact(count);
            weighed.extend(cells.iter().map(|cell| (self.weight(cell, 2), cell)));
        }
        Moves { left: cells, weighed }
    }
}

/// Moves to try, heaviest first. Most searches use too few of them to repay a sort.
pub(super) struct Moves<const W: usize> {
    /// Those not yet tried. A search takes out the ones that it finds it can skip.
    pub(super) left: CellSet<W>,
    /// Empty if there is nothing to choose between.
    weighed: Vec<(u64, usize)>,
}

impl<const W: usize> Iterator for Moves<W> {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.weighed.retain(|&(_, cell)| self.left.contains(cell));
        let cell = self.weighed.iter().max().map(|&(_, cell)| cell).or(self.left.first())?;
        self.left -= CellSet::of(cell);
        Some(cell)
    }
}
