//! The board as the search keeps it: what every free cell sees, updated move by move.

use super::classifier::Classifier;
use super::shape::{Role, Shape, Threat, low_bits};
use super::square::{Bitboard, SQUARES, Square};
use super::view::{Change, View, Views};
use crate::model::{Board, Cell, Mark};

/// A move, with what it takes to take it back.
#[derive(Clone)]
struct Played {
    square: Square,
    /// What the cell saw while it was free.
    views: [View; 4],
    /// How long the logs of changes and of old threats were before it.
    log_lengths: (usize, usize),
}

/// A position on which moves are played and taken back.
///
/// Each line is a pair of words, with a bit for each cell that O, and that X, can use.
/// The zeros around them make the edge look like a mark that blocks both:
///
/// ```text
/// line   edge  .  O  O  .  X  edge
/// O      0000  1  1  1  1  0  0000
/// X      0000  1  0  0  1  1  0000
/// ```
#[derive(Clone)]
pub(crate) struct Position {
    pub(super) classifier: Classifier,
    lines: [[[u64; 2]; 64]; 4],
    /// What each cell sees, line by line.
    pub(crate) views: Views,
    threats: [[Threat; 2]; SQUARES],
    /// For each side, the cells where it would make each threat, and how many they are.
    threat_squares: [[Bitboard; Threat::COUNT]; 2],
    threat_counts: [[u16; Threat::COUNT]; 2],
    threat_hashes: [u32; 2],
    pub(crate) free: Bitboard,
    /// The cells that hold a mark.
    pub(super) taken: Bitboard,
    pub(super) free_count: usize,
    /// The side to move.
    pub(crate) turn: Mark,
    hash: u64,
    /// Where there are fouls, the same marks on the Model's board, which decides what is one.
    foul_board: Option<Board>,
    /// The logs from which moves are taken back.
    changes: Vec<Change>,
    old_threats: Vec<(Square, [Threat; 2])>,
    played: Vec<Played>,
}

impl Position {
    /// The position on `board`, to someone who sees no line through the free cells `unseen`.
    pub(crate) fn new(board: &Board, unseen: &[Cell]) -> Position {
        let rules = board.rules();
        let roles = Mark::ALL.map(|mark| Role::of(rules, mark == board.black()));
        let has_fouls = roles.contains(&Role::Black);
        let mut position = Position {
            classifier: Classifier::new(rules.win_length(), roles),
            lines: [[[0; 2]; 64]; 4],
            views: Views::new(),
            threats: [[Threat::None; 2]; SQUARES],
            threat_squares: [[Bitboard::EMPTY; Threat::COUNT]; 2],
            threat_counts: Default::default(),
            threat_hashes: [0; 2],
            free: rules.cells().map(|cell| Square::from(cell).index()).collect(),
            taken: Bitboard::EMPTY,
            free_count: board.free_cells().count() - unseen.len(),
            turn: board.to_move(),
            hash: key(3 * SQUARES + roles[0] as usize),
            foul_board: has_fouls.then(|| board.clone().with_turn(board.black())),
            changes: Vec::new(),
            old_threats: Vec::new(),
            played: Vec::new(),
        };
        for square in unseen.iter().map(|&cell| Square::from(cell)) {
            position.free.toggle(square.index());
            position.hash ^= key(2 * SQUARES + square.index());
        }
        for square in position.free.squares() {
            Mark::ALL.into_iter().for_each(|mark| position.toggle_usable(square, mark));
            if let Some(mark) = board.get(square.into()) {
                position.toggle_mark(square, mark);
            }
        }
        for square in position.free.squares() {
            let views = [0, 1, 2, 3].map(|direction| position.read(square, direction));
            position.views[square] = views;
            position.set_threats(square, position.classifier.threats(&views));
        }
        position
    }

    /// The Zobrist hash of the marks, the sides' roles and the side to move.
    pub(super) fn hash(&self) -> u64 {
        if self.turn == Mark::O { self.hash } else { !self.hash }
    }

    /// What [`Position::hash`] would be after a move on `square`.
    pub(super) fn hash_after(&self, square: Square) -> u64 {
        !self.hash() ^ key(2 * square.index() + self.turn as usize)
    }

    /// How many moves can be taken back.
    pub(super) fn ply(&self) -> usize {
        self.played.len()
    }

    /// The numbers of the last moves' squares, the latest first, or that of [`Square::NONE`].
    pub(super) fn last_moves<const N: usize>(&self) -> [usize; N] {
        let mut squares = self.played.iter().rev().map(|played| played.square);
        std::array::from_fn(|_| squares.next().unwrap_or(Square::NONE).index())
    }

    /// What the rules ask of `mark`.
    pub(crate) fn role(&self, mark: Mark) -> Role {
        self.classifier.roles[mark as usize]
    }

    /// What `mark` would make on `square`, line by line.
    pub(super) fn shapes(&self, mark: Mark, square: Square) -> [Shape; 4] {
        self.classifier.shapes(&self.views[square], mark)
    }

    /// What `mark` would make on `square`.
    pub(super) fn threat(&self, mark: Mark, square: Square) -> Threat {
        self.threats[square.index()][mark as usize]
    }

    /// A hash of the threats that `mark` can make, and where.
    pub(super) fn threat_hash(&self, mark: Mark) -> u32 {
        self.threat_hashes[mark as usize]
    }

    /// True if the side to move may not play the free `square`.
    #[inline]
    pub(crate) fn is_forbidden(&self, square: Square) -> bool {
        self.threat(self.turn, square) == Threat::Foul
            && self.foul_board.as_ref().is_some_and(|board| board.foul(square.into()).is_some())
    }

    /// On how many cells `mark` would make `threat`, which is not [`Threat::None`].
    pub(super) fn count(&self, mark: Mark, threat: Threat) -> u16 {
        self.threat_counts[mark as usize][threat as usize]
    }

    /// True if `mark` can make `threat`, which is not [`Threat::None`].
    pub(super) fn can_make(&self, mark: Mark, threat: Threat) -> bool {
        self.count(mark, threat) > 0
    }

    /// The cells where `mark` would make `threat`, which is not [`Threat::None`].
    pub(super) fn making(&self, mark: Mark, threat: Threat) -> Bitboard {
        self.threat_squares[mark as usize][threat as usize]
    }

    /// The cells that would turn `mark`'s fours on `square` into wins, and perhaps a few more.
    pub(super) fn completions(&self, mark: Mark, square: Square) -> Bitboard {
        let makes_four =
            |square, direction: usize| self.shapes(mark, square)[direction] >= Shape::FOUR;
        let along = |direction| {
            self.free_neighbours(square, direction, self.classifier.span())
                .map(move |steps| square.step(direction, steps))
                .filter(move |&other| makes_four(other, direction))
        };
        let directions = (0..4).filter(|&direction| makes_four(square, direction));
        directions.flat_map(along).map(Square::index).collect()
    }

    /// What the cell of the last move saw, and what the move changed for the others.
    pub(super) fn last_changes(&self) -> Option<(&[View; 4], &[Change])> {
        self.played.last().map(|played| (&played.views, &self.changes[played.log_lengths.0..]))
    }

    /// Puts the mark of the side to move on `square`, which is free.
    pub(crate) fn play(&mut self, square: Square) {
        let (mark, views) = (self.turn, std::mem::take(&mut self.views[square]));
        let log_lengths = (self.changes.len(), self.old_threats.len());
        self.played.push(Played { square, views, log_lengths });
        if let Some(foul_board) = &mut self.foul_board {
            foul_board.put(square.into(), mark).ok();
        }
        self.toggle_mark(square, mark);
        self.free_count -= 1;
        self.turn = !mark;
        self.note_threats(square, [Threat::None; 2]);
        if self.classifier.is_long() {
            return self.reread_around(square);
        }
        let (visible, next) = (self.classifier.visible(mark, &views), self.classifier.next(mark));
        let mut changed = self.views.update_around(square, visible, next, &mut self.changes);
        while changed != 0 {
            let other =
                self.changes[self.changes.len() - 1 - changed.trailing_zeros() as usize].square();
            self.note_threats(other, self.classifier.threats(&self.views[other]));
            changed &= changed - 1;
        }
    }

    /// Takes the last move back.
    pub(super) fn undo(&mut self) {
        let Some(Played { square, views, log_lengths: (changes, threats) }) = self.played.pop()
        else {
            return;
        };
        self.changes.drain(changes..).for_each(|change| self.views.restore(change));
        self.views[square] = views;
        for index in threats..self.old_threats.len() {
            let (square, before) = self.old_threats[index];
            self.set_threats(square, before);
        }
        self.old_threats.truncate(threats);
        self.turn = !self.turn;
        self.free_count += 1;
        self.toggle_mark(square, self.turn);
        if let Some(foul_board) = &mut self.foul_board {
            foul_board.take_back(square.into());
            foul_board.set_turn(foul_board.black());
        }
    }

    /// Reads the lines through `square`, which was just taken, anew.
    #[inline(never)]
    fn reread_around(&mut self, square: Square) {
        for direction in 0..4 {
            for steps in self.free_neighbours(square, direction, self.classifier.centre()) {
                let other = square.step(direction, steps);
                let change = self.views.set(other, direction, self.read(other, direction));
                self.changes.push(change);
                self.note_threats(other, self.classifier.threats(&self.views[other]));
            }
        }
    }

    fn read(&self, square: Square, direction: usize) -> View {
        let (line, along) = square.on_line(direction);
        self.classifier.read(self.lines[direction][line].map(|bits| bits >> along))
    }

    /// Gives `square` the threats `after`, in a way that can be taken back.
    #[inline(always)]
    fn note_threats(&mut self, square: Square, after: [Threat; 2]) {
        let before = self.threats[square.index()];
        if before != after {
            self.old_threats.push((square, before));
            self.set_threats(square, after);
        }
    }

    /// The steps from `square` to each free cell within `reach` in `direction`.
    #[inline]
    fn free_neighbours(
        &self,
        square: Square,
        direction: usize,
        reach: usize,
    ) -> impl Iterator<Item = isize> + use<> {
        let (line, along) = square.on_line(direction);
        let [o, x] = self.lines[direction][line];
        let mut free =
            (o & x) >> (along + self.classifier.centre() - reach) & low_bits(2 * reach + 1);
        std::iter::from_fn(move || {
            let bit = (free != 0).then(|| free.trailing_zeros())?;
            free &= free - 1;
            Some(bit as isize - reach as isize)
        })
    }

    fn toggle_mark(&mut self, square: Square, mark: Mark) {
        self.toggle_usable(square, !mark);
        self.free.toggle(square.index());
        self.taken.toggle(square.index());
        self.hash ^= key(2 * square.index() + mark as usize);
    }

    fn toggle_usable(&mut self, square: Square, mark: Mark) {
        for direction in 0..4 {
            let (line, along) = square.on_line(direction);
            self.lines[direction][line][mark as usize] ^= 1 << (along + self.classifier.centre());
        }
    }

    fn set_threats(&mut self, square: Square, after: [Threat; 2]) {
        let before = std::mem::replace(&mut self.threats[square.index()], after);
        let spread = (square.index() as u32 + 1).wrapping_mul(0x9e37_79b1);
        for side in 0..2 {
            let (before, after) = (before[side] as usize, after[side] as usize);
            self.threat_squares[side][before].toggle(square.index());
            self.threat_squares[side][after].toggle(square.index());
            let counts = &mut self.threat_counts[side];
            counts[before] = counts[before].wrapping_sub(1);
            counts[after] = counts[after].wrapping_add(1);
            let change = (spread ^ spread >> 15).wrapping_mul(after.wrapping_sub(before) as u32);
            self.threat_hashes[side] = self.threat_hashes[side].wrapping_add(change);
        }
    }
}

/// The Zobrist key with this number.
fn key(number: usize) -> u64 {
    fastrand::Rng::with_seed(number as u64).u64(..)
}
