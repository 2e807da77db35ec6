//! The best few moves of a position, known ever better.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;

use super::analyst::{DEFAULT_MEMORY, estimated, proved, worth};
use super::search::Estimate;
use super::solver::{Meter, Proof, Solver, is_open};
use super::tactics::after;
use super::{Analysis, Budget, Candidate};
use crate::model::{Board, Cell, Value};

/// The nodes of the heuristic search in the first round. Each round has twice the last one's.
const FIRST_ROUND: u64 = 2_000;

/// Where no proof is in sight, the solver gets one node for this many of the search's.
const OPEN_RATIO: u64 = 8;

/// Finds the best moves for the side to move, as many as `lines` asks for and the board has.
///
/// It calls `progress` whenever it knows better, the first time within milliseconds, and returns
/// once `budget` is spent or nothing is left to learn. On one thread and with a limit of nodes
/// alone, the answer is the same on every machine.
///
/// ```
/// use std::time::Duration;
/// use tictactoe::engine::{Budget, analyze};
/// use tictactoe::{Board, Rules, Value};
///
/// let budget = Budget::new(Duration::MAX).with_nodes(100_000);
/// let analysis = analyze(&Board::new(Rules::new(4, 3)?), 2, &budget, |_| ());
/// let best = &analysis.lines[0];
/// assert_eq!((best.value, best.wins_in, best.line.len()), (Value::Win, Some(3), 5));
/// # Ok::<(), tictactoe::RulesError>(())
/// ```
pub fn analyze(
    board: &Board,
    lines: usize,
    budget: &Budget,
    mut progress: impl FnMut(&Analysis),
) -> Analysis {
    let mut analysis = Analysis::default();
    let mut study = Study::new(board, lines);
    let meter = &mut Meter::new(budget.clone());
    let mut tell = |study: &Study, meter: &Meter| {
        let (lines, nodes) = (study.best(), meter.nodes());
        let is_news = lines != analysis.lines;
        analysis = Analysis { lines, nodes };
        if is_news {
            progress(&analysis);
        }
    };
    let mut round = FIRST_ROUND;
    while study.count > 0 {
        let (start, proofs) = (meter.nodes(), study.moves.len());
        meter.within(round, |meter| study.estimate(meter));
        tell(&study, meter);
        let share = if study.is_promising() { round } else { round / OPEN_RATIO };
        meter.within(share, |meter| study.prove_position(meter));
        tell(&study, meter);
        meter.within(share, |meter| study.prove_moves(meter));
        tell(&study, meter);
        let is_idle = meter.nodes() - start < round / OPEN_RATIO && study.moves.len() == proofs;
        if meter.is_spent() || is_idle || study.is_complete() {
            break;
        }
        round = round.saturating_mul(2);
    }
    analysis
}

/// A proof, and whether its line is known to be the best.
#[derive(Clone)]
struct Settled {
    proof: Proof,
    is_tight: bool,
}

/// What is known of a position so far.
struct Study<'a> {
    board: &'a Board,
    legal: Vec<Cell>,
    /// How many lines are wanted.
    count: usize,
    solver: Solver,
    estimates: Vec<Estimate>,
    position: Option<Settled>,
    /// For each move that is proved, the proof that starts with it.
    moves: BTreeMap<Cell, Settled>,
}

impl<'a> Study<'a> {
    fn new(board: &'a Board, lines: usize) -> Study<'a> {
        let legal: Vec<Cell> = board.legal_moves().collect();
        Study {
            board,
            count: lines.min(legal.len()),
            legal,
            solver: Solver::new(board.rules(), DEFAULT_MEMORY),
            estimates: Vec::new(),
            position: None,
            moves: BTreeMap::new(),
        }
    }

    fn value(&self) -> Option<Value> {
        self.position.as_ref().map(|position| position.proof.value)
    }

    /// The best moves, of those that are proved or estimated.
    fn best(&self) -> Vec<Candidate> {
        let most = worth(self.value().unwrap_or(Value::Win));
        let open = self.estimates.iter().filter(|open| !self.moves.contains_key(&open.best));
        let open = open.map(|estimate| estimated(estimate.clone(), self.board.rules()));
        let mut lines: Vec<Candidate> = (self.moves.values())
            .filter_map(|result| proved(result.proof.clone()))
            .chain(open.map(|line| Candidate { chance: line.chance.min(most), ..line }))
            .collect();
        lines.sort_by_key(|line| {
            let moves = line.wins_in.map_or(0, i64::from);
            let haste = if line.value == Value::Win { moves } else { -moves };
            let place = self.estimates.iter().position(|estimate| estimate.best == line.cell);
            (Reverse(line.chance), line.value == Value::Unknown, haste, place.unwrap_or(usize::MAX))
        });
        lines.truncate(self.count);
        lines
    }

    /// True if the solver is likely to get somewhere.
    fn is_promising(&self) -> bool {
        !is_open(self.board) || self.estimates.iter().any(|estimate| estimate.wins_in.is_some())
    }

    /// True if the best moves are proved, each with its best line, and no other can beat them.
    fn is_complete(&self) -> bool {
        let best = self.best();
        let is_tight = |result: Option<&Settled>| result.is_some_and(|result| result.is_tight);
        is_tight(self.position.as_ref())
            && best.iter().all(|line| is_tight(self.moves.get(&line.cell)))
            && self.rivals(&best).is_empty()
    }

    /// If the `best` moves are all proved, the moves that may yet turn out better.
    fn rivals(&self, best: &[Candidate]) -> Vec<Cell> {
        let may_be_beaten = best.iter().all(|line| line.value != Value::Unknown)
            && best.last().map(|line| line.value) != self.value();
        let is_rival = |cell: &Cell| may_be_beaten && !self.moves.contains_key(cell);
        self.legal.iter().copied().filter(is_rival).collect()
    }

    fn estimate(&mut self, meter: &mut Meter) {
        // A move that the search likes and the solver has refuted needs a stand-in.
        let is_refuted = |estimate: &&Estimate| {
            let value = self.moves.get(&estimate.best).map(|result| result.proof.value);
            value == Some(Value::Loss) && estimate.wins_in.is_none()
        };
        let count = self.count + self.estimates.iter().filter(is_refuted).count();
        let searcher = self.solver.searcher();
        let found = searcher.lines(self.board, count, &meter.rest(), &mut Rng::with_seed(0));
        meter.add(found.iter().map(|estimate| estimate.nodes).max().unwrap_or(0));
        // The last round is cut short, and may not get as far as the one before.
        let reach = |lines: &[Estimate]| {
            lines.first().map(|best| (lines.len(), best.wins_in.is_some(), best.depth))
        };
        if reach(&found) >= reach(&self.estimates) {
            self.estimates = found;
        }
    }

    fn prove_position(&mut self, meter: &mut Meter) {
        let known = self.position.take();
        self.position = improve(&mut self.solver, self.board, known, meter);
        if let Some(result) = &self.position
            && let Some(cell) = result.proof.best()
        {
            self.moves.insert(cell, result.clone());
        }
    }

    fn prove_moves(&mut self, meter: &mut Meter) {
        let best = self.best();
        let is_loose = |cell: &Cell| self.moves.get(cell).is_none_or(|result| !result.is_tight);
        let loose: Vec<Cell> = best.iter().map(|line| line.cell).filter(is_loose).collect();
        for (done, &cell) in loose.iter().enumerate() {
            let share = meter.rest().nodes().unwrap_or(u64::MAX) / (loose.len() - done) as u64;
            meter.within(share, |meter| self.prove_move(cell, meter));
        }
        for cell in self.rivals(&best) {
            if !meter.is_spent() {
                self.prove_move(cell, meter);
            }
        }
    }

    fn prove_move(&mut self, cell: Cell, meter: &mut Meter) {
        let known =
            self.moves.get(&cell).map(|known| Settled { proof: known.proof.rest(), ..*known });
        let Some(rest) = improve(&mut self.solver, &after(self.board, cell), known, meter) else {
            return;
        };
        let result = Settled { proof: rest.proof.before(cell), ..rest };
        // A winning move proves the position, and may have shortened the line of its proof.
        let is_longer = |position: &Settled| position.proof.line.len() > result.proof.line.len();
        if result.proof.value == Value::Win && self.position.as_ref().is_none_or(is_longer) {
            self.position = Some(Settled { is_tight: false, ..result.clone() });
        }
        self.moves.insert(cell, result);
    }
}

/// Proves `board` unless that is `known`, and goes on to perfect the line.
fn improve(
    solver: &mut Solver,
    board: &Board,
    known: Option<Settled>,
    meter: &mut Meter,
) -> Option<Settled> {
    let prove = || solver.prove(board, meter).map(|proof| Settled { proof, is_tight: false });
    let Settled { mut proof, is_tight } = known.or_else(prove)?;
    let is_tight = is_tight || solver.tighten(board, &mut proof, meter).is_ok();
    Some(Settled { proof, is_tight })
}
