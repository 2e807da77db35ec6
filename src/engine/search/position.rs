//! The board as the search keeps it: what every free cell sees, updated move by move.

use super::reader::Reader;
use super::shape::{Role, Shape, Threat, low_bits};
use super::sight::{Change, Sight, Sights};
use super::spot::{SPOTS, Spot, Spots};
use crate::model::{Board, Cell, Mark};

/// A move, with what it takes to take it back.
#[derive(Clone)]
struct Played {
    spot: Spot,
    /// What the cell saw while it was free.
    sights: [Sight; 4],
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
    sights: Sights,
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
    /// The logs from which moves are taken back.
    changes: Vec<Change>,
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
            sights: Sights::new(),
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
            let sights = [0, 1, 2, 3].map(|direction| position.read(spot, direction));
            position.sights[spot] = sights;
            position.set_threats(spot, position.reader.threats(&sights));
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

    /// What [`Position::hash`] would be after a move on `spot`.
    pub(super) fn hash_after(&self, spot: Spot) -> u64 {
        !self.hash() ^ key(2 * spot.index() + self.turn as usize)
    }

    /// How many moves can be taken back.
    pub(super) fn ply(&self) -> usize {
        self.played.len()
    }

    /// The move that would be taken back first.
    pub(super) fn last_move(&self) -> Option<Spot> {
        self.played.last().map(|played| played.spot)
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

    /// What each cell sees, line by line.
    pub(crate) fn sights(&self) -> &Sights {
        &self.sights
    }

    /// What `mark` would make on `spot`, line by line.
    pub(super) fn shapes(&self, mark: Mark, spot: Spot) -> [Shape; 4] {
        self.reader.shapes(&self.sights[spot], mark)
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

    /// What the cell of the last move saw, and what the move changed for the others.
    pub(super) fn last_changes(&self) -> Option<(&[Sight; 4], &[Change])> {
        self.played.last().map(|played| (&played.sights, &self.changes[played.log_lengths.0..]))
    }

    /// Puts the mark of the side to move on `spot`, which is free.
    pub(crate) fn play(&mut self, spot: Spot) {
        let (mark, sights) = (self.turn, std::mem::take(&mut self.sights[spot]));
        let log_lengths = (self.changes.len(), self.old_threats.len());
        self.played.push(Played { spot, sights, log_lengths });
        if let Some(referee) = &mut self.referee {
            referee.put(spot.into(), mark).ok();
        }
        self.toggle_mark(spot, mark);
        self.free_count -= 1;
        self.turn = !mark;
        self.note_threats(spot, [Threat::None; 2]);
        if self.reader.is_long() {
            return self.reread_around(spot);
        }
        let (in_sight, next) = (self.reader.in_sight(mark, &sights), self.reader.next(mark));
        let mut stirred = self.sights.show(spot, in_sight, next, &mut self.changes);
        while stirred != 0 {
            let other =
                self.changes[self.changes.len() - 1 - stirred.trailing_zeros() as usize].spot();
            self.note_threats(other, self.reader.threats(&self.sights[other]));
            stirred &= stirred - 1;
        }
    }

    /// Takes the last move back.
    pub(super) fn undo(&mut self) {
        let Some(Played { spot, sights, log_lengths: (changes, threats) }) = self.played.pop()
        else {
            return;
        };
        self.changes.drain(changes..).for_each(|change| self.sights.restore(change));
        self.sights[spot] = sights;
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

    /// Reads the lines through `spot`, which was just taken, anew.
    #[inline(never)]
    fn reread_around(&mut self, spot: Spot) {
        for direction in 0..4 {
            for steps in self.free_neighbours(spot, direction, self.reader.centre()) {
                let other = spot.step(direction, steps);
                let change = self.sights.set(other, direction, self.read(other, direction));
                self.changes.push(change);
                self.note_threats(other, self.reader.threats(&self.sights[other]));
            }
        }
    }

    fn read(&self, spot: Spot, direction: usize) -> Sight {
        let (line, along) = spot.on_line(direction);
        self.reader.read(self.lines[direction][line].map(|bits| bits >> along))
    }

    /// Gives `spot` the threats `after`, in a way that can be taken back.
    #[inline(always)]
    fn note_threats(&mut self, spot: Spot, after: [Threat; 2]) {
        let before = self.threats[spot.index()];
        if before != after {
            self.old_threats.push((spot, before));
            self.set_threats(spot, after);
        }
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
