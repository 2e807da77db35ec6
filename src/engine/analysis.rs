//! The best few moves of a position, known ever better.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;

use super::outlook::{Outlook, worth};
use super::search::{Estimate, Goal};
use super::solver::{DEFAULT_MEMORY, Solver, is_open, prover};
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
/// let budget = Budget::unlimited().with_nodes(100_000);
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
    let legal: Vec<Cell> = board.legal_moves().collect();
    let (count, estimates, moves) = (lines.min(legal.len()), Vec::new(), BTreeMap::new());
    let mut study = Study { board, legal, count, estimates, position: None, moves };
    let prover = &mut *prover(board.rules(), DEFAULT_MEMORY);
    let solver = &mut Solver::new(prover, budget);
    let mut tell = |study: &Study, solver: &Solver| {
        let (lines, nodes) = (study.best(), solver.meter.nodes);
        let is_news = lines != analysis.lines;
        analysis = Analysis { lines, nodes };
        if is_news {
            progress(&analysis);
        }
    };
    let mut round = FIRST_ROUND;
    while study.count > 0 {
        let (start, proofs) = (solver.meter.nodes, study.moves.len());
        solver.within(round, |solver| study.estimate(solver));
        tell(&study, solver);
        let share = if study.is_promising() { round } else { round / OPEN_RATIO };
        solver.within(share, |solver| study.prove_position(solver));
        tell(&study, solver);
        solver.within(share, |solver| study.prove_moves(solver));
        tell(&study, solver);
        let is_idle =
            solver.meter.nodes - start < round / OPEN_RATIO && study.moves.len() == proofs;
        if solver.meter.is_spent() || is_idle || study.is_complete() {
            break;
        }
        round = round.saturating_mul(2);
    }
    analysis
}

/// What is known of a position so far.
struct Study<'a> {
    board: &'a Board,
    legal: Vec<Cell>,
    /// How many lines are wanted.
    count: usize,
    estimates: Vec<Estimate>,
    position: Option<Outlook>,
    /// For each move that is proved, the proof that starts with it.
    moves: BTreeMap<Cell, Outlook>,
}

impl Study<'_> {
    fn value(&self) -> Option<Value> {
        self.position.as_ref().map(|position| position.value)
    }

    /// The best moves, of those that are proved or estimated.
    fn best(&self) -> Vec<Candidate> {
        let most = worth(self.value().unwrap_or(Value::Win));
        let open = self.estimates.iter().filter(|open| !self.moves.contains_key(&open.best));
        let open = open.cloned().map(Outlook::estimated);
        let open = open.map(|it| Outlook { chance: it.chance.min(most), ..it });
        let known = self.moves.values().cloned().chain(open);
        let mut lines: Vec<Candidate> = known.filter_map(Outlook::into_candidate).collect();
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
        let is_tight = |result: Option<&Outlook>| result.is_some_and(|result| result.is_tight);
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

    fn estimate(&mut self, solver: &mut Solver) {
        // A move that the search likes and the solver has refuted needs a stand-in.
        let is_refuted = |estimate: &&Estimate| {
            let value = self.moves.get(&estimate.best).map(|result| result.value);
            value == Some(Value::Loss) && estimate.wins_in.is_none()
        };
        let count = self.count + self.estimates.iter().filter(is_refuted).count();
        let (goal, budget, rng) = (Goal::Lines(count), solver.meter.rest(), &mut Rng::with_seed(0));
        let found = solver.prover.searcher().run(self.board, &[], goal, &budget, rng);
        solver.meter.add(found.first().map_or(0, |estimate| estimate.nodes));
        // The last round is cut short, and may not get as far as the one before.
        let reach = |lines: &[Estimate]| {
            lines.first().map(|best| (lines.len(), best.wins_in.is_some(), best.depth))
        };
        if reach(&found) >= reach(&self.estimates) {
            self.estimates = found;
        }
    }

    fn prove_position(&mut self, solver: &mut Solver) {
        self.position = improve(solver, self.board, self.position.take());
        if let Some(proof) = &self.position
            && let Some(cell) = proof.best()
        {
            self.moves.insert(cell, proof.clone());
        }
    }

    fn prove_moves(&mut self, solver: &mut Solver) {
        let best = self.best();
        let is_loose = |cell: &Cell| self.moves.get(cell).is_none_or(|result| !result.is_tight);
        let loose: Vec<Cell> = best.iter().map(|line| line.cell).filter(is_loose).collect();
        for (done, &cell) in loose.iter().enumerate() {
            let share = solver.meter.nodes_left() / (loose.len() - done) as u64;
            solver.within(share, |solver| self.prove_move(cell, solver));
        }
        for cell in self.rivals(&best) {
            if !solver.meter.is_spent() {
                self.prove_move(cell, solver);
            }
        }
    }

    fn prove_move(&mut self, cell: Cell, solver: &mut Solver) {
        let known = self.moves.get(&cell).map(Outlook::rest);
        let Some(rest) = improve(solver, &after(self.board, cell), known) else { return };
        let proof = rest.before(cell);
        // A winning move proves the position, and may have shortened the line of its proof.
        let is_longer = |position: &Outlook| position.line.len() > proof.line.len();
        if proof.value == Value::Win && self.position.as_ref().is_none_or(is_longer) {
            self.position = Some(Outlook { is_tight: false, ..proof.clone() });
        }
        self.moves.insert(cell, proof);
    }
}

/// Proves `board` unless that is `known`, and goes on to perfect the line.
fn improve(solver: &mut Solver, board: &Board, known: Option<Outlook>) -> Option<Outlook> {
    let mut proof = known.or_else(|| solver.prove(board))?;
    let _ = solver.tighten(board, &mut proof);
    Some(proof)
}
