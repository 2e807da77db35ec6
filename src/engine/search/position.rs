//! The board as the search keeps it: the shapes of every free cell, updated move by move.

use super::shape::{Shape, ShapeReader, Shapes, Threat, low_bits};
use super::spot::{SPOTS, Spot, Spots};
use crate::model::{Board, Mark};

/// What a move did to one cell along one line.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change {
    spot: Spot,
    /// The direction of the line.
    pub(crate) direction: u8,
    /// The new byte of [`Shapes`] for that direction.
    pub(crate) pair: u8,
    /// The shapes before the change.
    pub(crate) before: Shapes,
}

/// A move, with what it takes to take it back.
struct Played {
    spot: Spot,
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
pub(crate) struct Position {
    reader: ShapeReader,
    lines: [[[u64; 2]; 64]; 4],
    shapes: [Shapes; SPOTS],
    threats: [[Threat; 2]; SPOTS],
    /// For each side, the cells where it would make each threat, and how many they are.
    threat_spots: [[Spots; Threat::COUNT]; 2],
    threat_counts: [[u16; Threat::COUNT]; 2],
    free: Spots,
    taken: Spots,
    free_count: usize,
    turn: Mark,
    hash: u64,
    /// The logs from which moves are taken back.
    changes: Vec<Change>,
    old_threats: Vec<(Spot, [Threat; 2])>,
    played: Vec<Played>,
}

impl Position {
    /// The position on `board`, with no move to take back.
    pub(crate) fn new(board: &Board) -> Position {
        let rules = board.rules();
        let free: Spots = rules.cells().map(Spot::from).collect();
        let mut position = Position {
            reader: ShapeReader::new(rules.win_length()),
            lines: [[[0; 2]; 64]; 4],
            shapes: [Shapes::default(); SPOTS],
            threats: [[Threat::None; 2]; SPOTS],
            threat_spots: Default::default(),
            threat_counts: Default::default(),
            free,
            taken: Spots::default(),
            free_count: board.free_cells().count(),
            turn: board.to_move(),
            hash: 0,
            changes: Vec::new(),
            old_threats: Vec::new(),
            played: Vec::new(),
        };
        for cell in rules.cells() {
            Mark::ALL.into_iter().for_each(|mark| position.toggle_usable(cell.into(), mark));
            if let Some(mark) = board.get(cell) {
                position.toggle_mark(cell.into(), mark);
            }
        }
        for spot in position.free {
            let shapes = (0..4).fold(Shapes::default(), |shapes, direction| {
                let (line, along) = spot.on_line(direction);
                let usable = position.lines[direction][line].map(|bits| bits >> along);
                shapes.with(direction, position.reader.read(usable))
            });
            position.shapes[spot.index()] = shapes;
            position.set_threats(spot, shapes.threats());
        }
        position
    }

    /// The side to move.
    pub(crate) fn turn(&self) -> Mark {
        self.turn
    }

    /// A hash of the marks and the side to move.
    pub(crate) fn hash(&self) -> u64 {
        if self.turn == Mark::O { self.hash } else { !self.hash }
    }

    /// How many moves can be taken back.
    pub(crate) fn ply(&self) -> usize {
        self.played.len()
    }

    /// How far along a line one mark affects another.
    pub(crate) fn reach(&self) -> usize {
        self.reader.reach()
    }

    /// The free cells.
    pub(crate) fn free(&self) -> &Spots {
        &self.free
    }

    /// How many cells are free.
    pub(crate) fn free_count(&self) -> usize {
        self.free_count
    }

    /// The cells that hold a mark.
    pub(crate) fn taken(&self) -> &Spots {
        &self.taken
    }

    /// What either side would make on `spot`, line by line.
    pub(crate) fn shapes(&self, spot: Spot) -> Shapes {
        self.shapes[spot.index()]
    }

    /// What `mark` would make on `spot`.
    pub(crate) fn threat(&self, mark: Mark, spot: Spot) -> Threat {
        self.threats[spot.index()][mark as usize]
    }

    /// On how many cells `mark` would make `threat`, which is not [`Threat::None`].
    pub(crate) fn count(&self, mark: Mark, threat: Threat) -> u16 {
        self.threat_counts[mark as usize][threat as usize]
    }

    /// True if `mark` can make `threat`, which is not [`Threat::None`].
    pub(crate) fn can_make(&self, mark: Mark, threat: Threat) -> bool {
        self.count(mark, threat) > 0
    }

    /// The cells where `mark` would make `threat`, which is not [`Threat::None`].
    pub(crate) fn making(&self, mark: Mark, threat: Threat) -> Spots {
        self.threat_spots[mark as usize][threat as usize]
    }

    /// The cells that would turn `mark`'s fours on `spot` into wins, and perhaps a few more.
    pub(crate) fn completions(&self, mark: Mark, spot: Spot) -> Spots {
        let makes_four = |spot, direction| self.shapes(spot).along(direction, mark) >= Shape::FOUR;
        let along = |direction| {
            self.free_neighbours(spot, direction)
                .map(move |steps| spot.step(direction, steps))
                .filter(move |&other| makes_four(other, direction))
        };
        (0..4).filter(|&direction| makes_four(spot, direction)).flat_map(along).collect()
    }

    /// What the last move changed.
    pub(crate) fn last_changes(&self) -> &[Change] {
        &self.changes[self.played.last().map_or(0, |played| played.log_lengths.0)..]
    }

    /// Puts the mark of the side to move on `spot`, which is free.
    pub(crate) fn play(&mut self, spot: Spot) {
        let start = self.changes.len();
        self.played.push(Played { spot, log_lengths: (start, self.old_threats.len()) });
        self.toggle_mark(spot, self.turn);
        self.free_count -= 1;
        self.turn = !self.turn;
        self.reshape_around(spot);
        for index in start..self.changes.len() {
            let spot = self.changes[index].spot;
            let (before, after) = (self.threats[spot.index()], self.shapes(spot).threats());
            if before != after {
                self.old_threats.push((spot, before));
                self.set_threats(spot, after);
            }
        }
    }

    /// Takes the last move back.
    pub(crate) fn undo(&mut self) {
        let Some(Played { spot, log_lengths: (changes, threats) }) = self.played.pop() else {
            return;
        };
        for change in self.changes.drain(changes..).rev() {
            self.shapes[change.spot.index()] = change.before;
        }
        for index in threats..self.old_threats.len() {
            let (spot, before) = self.old_threats[index];
            self.set_threats(spot, before);
        }
        self.old_threats.truncate(threats);
        self.turn = !self.turn;
        self.free_count += 1;
        self.toggle_mark(spot, self.turn);
    }

    /// Brings the shapes on the lines through `spot`, which was just taken, up to date.
    fn reshape_around(&mut self, spot: Spot) {
        let (reader, start) = (self.reader, self.changes.len());
        let neighbours = [0, 1, 2, 3].map(|direction| self.free_neighbours(spot, direction));
        self.changes.resize(start + 8 * reader.reach() + 4, Change::default());
        let (log, mut length) = (&mut self.changes[start..], 0);
        let mut change = |spot: Spot, direction: usize, pair| {
            let before = self.shapes[spot.index()];
            let after = before.with(direction, pair);
            self.shapes[spot.index()] = after;
            // Writing always and keeping sometimes beats a branch that cannot be predicted.
            log[length] = Change { spot, direction: direction as u8, pair, before };
            length += usize::from(before != after);
        };
        for (direction, neighbours) in neighbours.into_iter().enumerate() {
            let (line, along) = spot.on_line(direction);
            let usable = self.lines[direction][line];
            change(spot, direction, 0);
            for steps in neighbours {
                let pair = reader.read(usable.map(|bits| bits >> (along as isize + steps)));
                change(spot.step(direction, steps), direction, pair);
            }
        }
        self.changes.truncate(start + length);
    }

    /// The steps from `spot` to each free cell within reach in `direction`.
    #[inline]
    fn free_neighbours(&self, spot: Spot, direction: usize) -> impl Iterator<Item = isize> + use<> {
        let (reach, (line, along)) = (self.reach(), spot.on_line(direction));
        let [o, x] = self.lines[direction][line];
        let mut free = (o & x) >> along & low_bits(2 * reach + 1);
        std::iter::from_fn(move || {
            let bit = (free != 0).then(|| free.trailing_zeros())?;
            free &= free - 1;
            Some(bit as isize - reach as isize)
        })
    }

    fn toggle_mark(&mut self, spot: Spot, mark: Mark) {
        self.toggle_usable(spot, !mark);
        self.free.toggle(spot);
        self.taken.toggle(spot);
        self.hash ^= fastrand::Rng::with_seed((2 * spot.index() + mark as usize) as u64).u64(..);
    }

    fn toggle_usable(&mut self, spot: Spot, mark: Mark) {
        for direction in 0..4 {
            let (line, along) = spot.on_line(direction);
            self.lines[direction][line][mark as usize] ^= 1 << (along + self.reader.reach());
        }
    }

    fn set_threats(&mut self, spot: Spot, after: [Threat; 2]) {
        let before = std::mem::replace(&mut self.threats[spot.index()], after);
        for side in 0..2 {
            let (before, after) = (before[side] as usize, after[side] as usize);
            self.threat_spots[side][before].toggle(spot);
            self.threat_spots[side][after].toggle(spot);
            let counts = &mut self.threat_counts[side];
            counts[before] = counts[before].wrapping_sub(1);
            counts[after] = counts[after].wrapping_add(1);
        }
    }
}
