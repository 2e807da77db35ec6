//! Positions that people made or met, as puzzles.

use serde::{Deserialize, Serialize};

use super::solver::{DEFAULT_MEMORY, Solver, prover};
use super::tactics::after;
use super::{Budget, Goal, Puzzle};
use crate::model::{Board, Cell, Line, Mark, Rules, Start, Value};

/// The nodes for a look at each position of a game. A win that takes more was too hard to miss.
const LOOK_NODES: u64 = 3_000;
/// The nodes for showing that a move does, or does not, do what is asked.
const CHECK_NODES: u64 = 150_000;

/// A position, and what is asked there. Nothing is proved of it yet.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Problem {
    #[serde(flatten)]
    rules: Rules,
    #[serde(flatten)]
    start: Start,
    first: Mark,
    moves: Vec<Cell>,
    goal: Goal,
}

impl Problem {
    /// To reach `goal` at the place of `line`.
    pub fn new(line: &Line, goal: Goal) -> Problem {
        let start = line.start();
        let (rules, first, moves) = (start.rules(), start.to_move(), line.played().to_vec());
        Problem { rules, start: Start::of(&start), first, moves, goal }
    }

    /// The position, as far as its moves are legal.
    pub fn line(&self) -> Line {
        let mut line = Line::new(self.start.board(self.rules, self.first));
        let _ = self.moves.iter().try_for_each(|&cell| line.play(cell));
        line
    }

    /// Its puzzle, if the solver proves within `budget` that there is a solution.
    pub fn prove(&self, budget: &Budget) -> Option<Puzzle> {
        let prover = &mut *prover(self.rules, DEFAULT_MEMORY);
        Puzzle::proved(self.line(), self.goal, &mut Solver::new(prover, budget))
    }

    /// The wins that the sides which `is_meant` missed in `game`, and the losses that they could have
    /// stopped, as far as the solver proves them. `None` if `budget` is spent first. It counts
    /// nodes, so it finds the same on every machine.
    pub fn mistakes(
        game: &Line,
        is_meant: impl Fn(Mark) -> bool,
        budget: &Budget,
    ) -> Option<Vec<Problem>> {
        let prover = &mut *prover(game.board().rules(), DEFAULT_MEMORY);
        let (mut solver, mut found) = (Solver::new(prover, budget), Vec::new());
        for (number, &cell) in game.played().iter().enumerate() {
            let here = game.at(number);
            let (board, next) = (here.board(), after(here.board(), cell));
            if !is_meant(board.to_move()) || next.outcome().is_some() {
                continue;
            }
            let mut look = |board: &Board| {
                let proof = solver.within(LOOK_NODES, |solver| solver.prove(board));
                let is_short = |moves| moves <= Puzzle::MOST_MOVES;
                proof.filter(|it| it.wins_in().is_none_or(is_short)).map(|proof| proof.value)
            };
            let goal = match (look(board), look(&next)) {
                (Some(Value::Loss), _) | (_, Some(Value::Loss)) => continue,
                (Some(Value::Win), _) => Goal::MissedWin,
                (_, Some(Value::Win)) => Goal::Defence,
                _ => continue,
            };
            // It is proved afresh, as it will be when it is set.
            let problem = Problem::new(&here, goal);
            let Some(puzzle) = problem.prove(&budget.clone().with_nodes(CHECK_NODES)) else {
                continue;
            };
            let rest = solver.within(CHECK_NODES, |solver| puzzle.follow_up(board, cell, solver));
            found.extend((rest == Some(None)).then_some(problem));
        }
        (!budget.is_spent()).then_some(found)
    }
}
