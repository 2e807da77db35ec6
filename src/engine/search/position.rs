//! The board as the search keeps it: the patterns of every free cell, updated move by move.

use super::pattern::{Patterns, Reader};
use super::shape::{Role, Shape, Threat, low_bits};
use super::spot::{SPOTS, Spot, Spots};
use crate::model::{Board, Cell, Mark};

/// What a move did to one cell along one line.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    spot: Spot,
    /// The direction of the line.
    pub(super) direction: u8,
    /// The new pattern in that direction.
    pub(super) pattern: u16,
    /// The cell's patterns before the change.
    pub(super) before: Patterns,
}

impl Change {
    /// The changes that turn one cell's patterns `before` into those `after`.
    pub(super) fn between(mut before: Patterns, after: Patterns) -> [Change; 4] {
        [0, 1, 2, 3].map(|direction| {
            let pattern = after.from(direction)[0] as u16;
            let change = Change { spot: Spot::default(), direction, pattern, before };
            before = before.with(direction.into(), pattern);
            change
        })
    }
}

/// A move, with what it takes to take it back.
#[derive(Clone)]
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
#[derive(Clone)]
pub(crate) struct Position {
    reader: Reader,
    lines: [[[u64; 2]; 64]; 4],
    patterns: [Patterns; SPOTS],
    threats: [[Threat; 2]; SPOTS],
    /// For each side, the cells where it would make each threat, and how many they are.
    threat_spots: [[Spots; Threat::COUNT]; 2],
    threat_counts: [[u16; Threat::COUNT]; 2],
    free: Spots,
    taken: Spots,
    free_count: usize,
    turn: Mark,
    hash: u64,
    /// Where there are fouls, the same marks on the Model's board, which has the last word.
    referee: Option<Board>,
    /// The logs from which moves are taken back. That of changes keeps spare room at its end.
    changes: Vec<Change>,
    change_count: usize,
    old_threats: Vec<(Spot, [Threat; 2])>,
    played: Vec<Played>,
}

impl Position {
    /// The position on `board`, with no move to take back.
    pub(crate) fn new(board: &Board) -> Position {
        Position::overlooking(board, &[])
    }

    /// The position as it looks to someone who sees no line through the free cells `unseen`.
    pub(super) fn overlooking(board: &Board, unseen: &[Cell]) -> Position {
        let rules = board.rules();
        let roles = Mark::ALL.map(|mark| Role::of(rules, mark == board.black()));
        let mut position = Position {
            reader: Reader::new(rules.win_length(), roles),
            lines: [[[0; 2]; 64]; 4],
            patterns: [Patterns::default(); SPOTS],
            threats: [[Threat::None; 2]; SPOTS],
            threat_spots: Default::default(),
            threat_counts: Default::default(),
            free: rules.cells().map(Spot::from).collect(),
            taken: Spots::default(),
            free_count: board.free_cells().count() - unseen.len(),
            turn: board.to_move(),
            hash: key(3 * SPOTS + roles[0] as usize),
            referee: roles.contains(&Role::Black).then(|| board.clone().with_turn(board.black())),
            changes: Vec::new(),
            change_count: 0,
            old_threats: Vec::new(),
            played: Vec::new(),
        };
        for spot in unseen.iter().map(|&cell| Spot::from(cell)) {
            position.free.toggle(spot);
            position.hash ^= key(2 * SPOTS + spot.index());
        }
        for spot in position.free {
            Mark::ALL.into_iter().for_each(|mark| position.toggle_usable(spot, mark));
            if let Some(mark) = board.get(spot.into()) {
                position.toggle_mark(spot, mark);
            }
        }
        for spot in position.free {
            let patterns = (0..4).fold(Patterns::default(), |patterns, direction| {
                let (line, along) = spot.on_line(direction);
                let usable = position.lines[direction][line].map(|bits| bits >> along);
                patterns.with(direction, position.reader.read(usable))
            });
            position.patterns[spot.index()] = patterns;
            position.set_threats(spot, position.reader.threats(patterns));
        }
        position
    }

    /// The side to move.
    pub(crate) fn turn(&self) -> Mark {
        self.turn
    }

    /// A hash of the marks, the sides' roles and the side to move.
    pub(super) fn hash(&self) -> u64 {
        if self.turn == Mark::O { self.hash } else { !self.hash }
    }

    /// How many moves can be taken back.
    pub(super) fn ply(&self) -> usize {
        self.played.len()
    }

    /// What reads this position's lines.
    pub(crate) fn reader(&self) -> &Reader {
        &self.reader
    }

    /// What the rules ask of `mark`.
    pub(crate) fn role(&self, mark: Mark) -> Role {
        self.reader.roles()[mark as usize]
    }

    /// The free cells.
    pub(crate) fn free(&self) -> &Spots {
        &self.free
    }

    /// How many cells are free.
    pub(super) fn free_count(&self) -> usize {
        self.free_count
    }

    /// The cells that hold a mark.
    pub(super) fn taken(&self) -> &Spots {
        &self.taken
    }

    /// What lies around `spot`, line by line.
    pub(crate) fn patterns(&self, spot: Spot) -> Patterns {
        self.patterns[spot.index()]
    }

    /// What `mark` would make on `spot`, line by line.
    pub(super) fn shapes(&self, mark: Mark, spot: Spot) -> [Shape; 4] {
        self.reader.shapes(self.patterns(spot), mark)
    }

    /// What `mark` would make on `spot`.
    pub(super) fn threat(&self, mark: Mark, spot: Spot) -> Threat {
        self.threats[spot.index()][mark as usize]
    }

    /// True if the side to move may not play the free `spot`.
    #[inline]
    pub(crate) fn is_forbidden(&self, spot: Spot) -> bool {
        self.threat(self.turn, spot) == Threat::Foul
            && self.referee.as_ref().is_some_and(|board| board.foul(spot.into()).is_some())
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
    pub(super) fn making(&self, mark: Mark, threat: Threat) -> Spots {
        self.threat_spots[mark as usize][threat as usize]
    }

    /// The cells that would turn `mark`'s fours on `spot` into wins, and perhaps a few more.
    pub(super) fn completions(&self, mark: Mark, spot: Spot) -> Spots {
        let makes_four = |spot, direction: usize| self.shapes(mark, spot)[direction] >= Shape::FOUR;
        let along = |direction| {
            self.free_neighbours(spot, direction, self.reader.span())
                .map(move |steps| spot.step(direction, steps))
                .filter(move |&other| makes_four(other, direction))
        };
        (0..4).filter(|&direction| makes_four(spot, direction)).flat_map(along).collect()
    }

    /// What the last move changed.
    pub(super) fn last_changes(&self) -> &[Change] {
        &self.changes
            [self.played.last().map_or(0, |played| played.log_lengths.0)..self.change_count]
    }

    /// Puts the mark of the side to move on `spot`, which is free.
    pub(crate) fn play(&mut self, spot: Spot) {
        let start = self.change_count;
        self.played.push(Played { spot, log_lengths: (start, self.old_threats.len()) });
        if let Some(referee) = &mut self.referee {
            referee.put(spot.into(), self.turn).ok();
        }
        self.toggle_mark(spot, self.turn);
        self.free_count -= 1;
        self.turn = !self.turn;
        let room = start + 8 * self.reader.reach() + 4;
        if self.changes.len() < room {
            self.changes.resize(room, Change::default());
        }
        self.reread::<0>(spot);
        self.reread::<1>(spot);
        self.reread::<2>(spot);
        self.reread::<3>(spot);
        for index in start..self.change_count {
            let spot = self.changes[index].spot;
            let before = self.threats[spot.index()];
            let after = self.reader.threats(self.patterns(spot));
            if before != after {
                self.old_threats.push((spot, before));
                self.set_threats(spot, after);
            }
        }
    }

    /// Takes the last move back.
    pub(super) fn undo(&mut self) {
        let Some(Played { spot, log_lengths: (changes, threats) }) = self.played.pop() else {
            return;
        };
        for change in self.changes[changes..self.change_count].iter().rev() {
            self.patterns[change.spot.index()] = change.before;
        }
        self.change_count = changes;
        for index in threats..self.old_threats.len() {
            let (spot, before) = self.old_threats[index];
            self.set_threats(spot, before);
        }
        self.old_threats.truncate(threats);
        self.turn = !self.turn;
        self.free_count += 1;
        self.toggle_mark(spot, self.turn);
        if let Some(referee) = &mut self.referee {
            referee.take_back(spot.into());
            referee.set_turn(referee.black());
        }
    }

    /// Brings the patterns on one line through `spot`, which was just taken, up to date.
    #[inline(always)]
    fn reread<const DIRECTION: usize>(&mut self, spot: Spot) {
        let neighbours = self.free_neighbours(spot, DIRECTION, self.reader.reach());
        let (line, along) = spot.on_line(DIRECTION);
        let (reader, [o, x]) = (self.reader, self.lines[DIRECTION][line]);
        let (log, mut length) = (&mut self.changes[..], self.change_count);
        let mut change = |spot: Spot, pattern| {
            let before = self.patterns[spot.index()];
            let after = before.with(DIRECTION, pattern);
            self.patterns[spot.index()] = after;
            // Writing always and keeping sometimes beats a branch that cannot be predicted.
            log[length] = Change { spot, direction: DIRECTION as u8, pattern, before };
            length += usize::from(before != after);
        };
        change(spot, 0);
        for steps in neighbours {
            let shift = along as isize + steps;
            change(spot.step(DIRECTION, steps), reader.read([o >> shift, x >> shift]));
        }
        self.change_count = length;
    }

    /// The steps from `spot` to each free cell within `reach` in `direction`.
    #[inline]
    fn free_neighbours(
        &self,
        spot: Spot,
        direction: usize,
        reach: usize,
    ) -> impl Iterator<Item = isize> + use<> {
        let (line, along) = spot.on_line(direction);
        let [o, x] = self.lines[direction][line];
        let mut free = (o & x) >> (along + self.reader.centre() - reach) & low_bits(2 * reach + 1);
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
        self.hash ^= key(2 * spot.index() + mark as usize);
    }

    fn toggle_usable(&mut self, spot: Spot, mark: Mark) {
        for direction in 0..4 {
            let (line, along) = spot.on_line(direction);
            self.lines[direction][line][mark as usize] ^= 1 << (along + self.reader.centre());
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

/// The random word that a fact, by its number, adds to a hash.
fn key(fact: usize) -> u64 {
    fastrand::Rng::with_seed(fact as u64).u64(..)
}
