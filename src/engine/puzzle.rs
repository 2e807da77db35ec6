//! Positions with a proved solution, and the judging of moves in them.

use std::time::Duration;

use fastrand::Rng;
use serde::{Deserialize, Serialize, Serializer};

use super::Budget;
use super::generator::find_win;
use super::outlook::Outlook;
use super::solver::{DEFAULT_MEMORY, LINE_NODES, Solver, prover};
use super::tactics::after;
use crate::model::{Board, Cell, Line, Rules, Start, Value};

/// The nodes for finding out what a wrong move leads to.
const REFUTATION_NODES: u64 = 100_000;

/// The nodes for proving a move that is not the known solution.
const PROOF_NODES: u64 = 1_000_000;
/// The same for a defence. Every move gets the same, or a position that is lost in the long run
/// would have a solution at one time and none at another.
const DEFENCE_NODES: u64 = 50_000;
/// Where the result cannot be proved, a defence must stop every win in this many moves.
const DEFENCE_MOVES: u32 = 4;

/// A position in which the side to move is proved to reach a [`Goal`].
///
/// In JSON it is `size`, `win`, `rule`, `moves`, `wins_in` and `line`, with any set-up
/// `stones`, and with `to_move` and `goal` unless it is from self-play.
///
/// ```
/// use std::time::Duration;
/// use tictactoe::Rules;
/// use tictactoe::engine::{Budget, Judgement, Puzzle};
///
/// let budget = Budget::unlimited();
/// let puzzle = Puzzle::new(Rules::default(), 2, 7, &budget)?;
/// let judgement = puzzle.judge(&puzzle.board(), puzzle.line()[0], &budget);
/// assert!(matches!(judgement, Some(Judgement::Right { .. })));
/// # Ok::<(), tictactoe::engine::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    position: Line,
    goal: Goal,
    line: Vec<Cell>,
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum Goal {
    /// A win in so many moves, and no more.
    #[default]
    Fastest,
    /// Any win. A move is wrong only if it is proved not to win.
    Win,
    /// Any win. A move is also wrong if no win is found after it, and none is as short.
    MissedWin,
    /// A move that stops the other side's win.
    Defence,
}

/// Why there is no puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// No puzzle is that short or that long.
    #[error("a puzzle on this board is a win in 1 to {most} moves, not {moves}")]
    #[non_exhaustive]
    Length {
        /// The moves that were asked for.
        moves: u32,
        /// The most that can be asked for.
        most: u32,
    },
    /// Self-play led to no such position, and the board may have none.
    #[error("no win in exactly {moves} was found on {rules}")]
    #[non_exhaustive]
    NotFound {
        /// The moves that were asked for.
        moves: u32,
        /// The rules that were asked for.
        rules: Rules,
    },
    /// The budget was spent first.
    #[error("the search for a puzzle was stopped")]
    Stopped,
}

/// What a move does in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Judgement {
    /// It completes the line, or is the defence.
    Solved,
    /// It wins, and as fast as any if that is asked.
    #[non_exhaustive]
    Right {
        /// The stiffest defence, after which the puzzle goes on.
        reply: Cell,
        /// The most moves that the win takes from there.
        wins_in: u32,
    },
    /// It does not do what is asked.
    #[non_exhaustive]
    Wrong {
        /// The play that shows it, from the reply on. Empty if the move ended the game.
        refutation: Vec<Cell>,
        /// What the move is proved to lead to. A `Win` takes too long.
        value: Value,
    },
}

impl Puzzle {
    /// The most moves that a puzzle's win can take. In gomoku it takes seconds to show that no
    /// win is faster than this, and far longer beyond it.
    pub const MOST_MOVES: u32 = 6;

    /// The time for proving a problem that has no known solution.
    pub const PROOF_TIME: Duration = Duration::from_secs(10);

    /// The length of the win where none is asked for.
    pub(crate) const USUAL_MOVES: u32 = 3;

    /// A win in `moves` under `rules`. The same `seed` gives the same puzzle.
    ///
    /// # Errors
    ///
    /// If `moves` is out of range, some seconds of self-play find no such win, or `budget` is
    /// spent first.
    pub fn new(
        rules: Rules,
        moves: u32,
        seed: u64,
        budget: &Budget,
    ) -> Result<Puzzle, PuzzleError> {
        Puzzle::check_length(rules, moves)?;
        let prover = &mut *prover(rules, DEFAULT_MEMORY);
        let solver = &mut Solver::new(prover, budget);
        // A search that the clock cut may have gone another way than the seed would have.
        match find_win(rules, moves, seed, solver) {
            Some((position, proof)) if !budget.is_spent() => {
                Ok(Puzzle { position, goal: Goal::Fastest, line: proof.line })
            }
            None if !solver.meter.is_spent() => Err(PuzzleError::NotFound { moves, rules }),
            _ => Err(PuzzleError::Stopped),
        }
    }

    /// The puzzle of reaching `goal` at `position`, if a solution is proved.
    pub(super) fn proved(position: Line, goal: Goal, solver: &mut Solver) -> Option<Puzzle> {
        let board = position.board().clone();
        let mut puzzle = Puzzle { position, goal, line: Vec::new() };
        if goal == Goal::Defence {
            let judge = |solver: &mut Solver| solver.judge(&board, &mut Rng::with_seed(0));
            let cell = solver.within(LINE_NODES, judge)?.best()?;
            puzzle.follow_up(&board, cell, solver)??;
            puzzle.line = vec![cell];
        } else {
            let proof = solver.prove(&board).filter(|it| it.value == Value::Win)?;
            puzzle.line = solver.polish(&board, proof).line;
        }
        (!puzzle.line.is_empty()).then_some(puzzle)
    }

    /// Says why no puzzle under `rules` can be a win in `moves`, if none can.
    pub(crate) fn check_length(rules: Rules, moves: u32) -> Result<(), PuzzleError> {
        let most = Puzzle::MOST_MOVES.min(rules.area().div_ceil(2) as u32);
        if (1..=most).contains(&moves) { Ok(()) } else { Err(PuzzleError::Length { moves, most }) }
    }

    /// The size, the line length and the rule.
    pub fn rules(&self) -> Rules {
        self.position.board().rules()
    }

    /// The position, with the moves that lead to it.
    pub fn position(&self) -> &Line {
        &self.position
    }

    /// What is asked.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The moves that lead to the position. In self-play, O made the first and is black.
    pub fn moves(&self) -> &[Cell] {
        self.position.played()
    }

    /// The position, with the winner to move.
    pub fn board(&self) -> Board {
        self.position.board().clone()
    }

    /// How many moves the solution takes.
    pub fn wins_in(&self) -> u32 {
        self.line.len().div_ceil(2) as u32
    }

    /// One solution, against the stiffest defence and to the winning mark.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    /// Judges a move on `cell`, where `board` is the puzzle after the right moves and their
    /// replies so far. `None` if the move is not legal, or nothing is proved of it in time.
    pub fn judge(&self, board: &Board, cell: Cell, budget: &Budget) -> Option<Judgement> {
        board.legal_moves().find(|&legal| legal == cell)?;
        let prover = &mut *prover(board.rules(), DEFAULT_MEMORY);
        let (next, solver) = (after(board, cell), &mut Solver::new(prover, budget));
        let Some(line) = self.follow_up(board, cell, solver)? else {
            let moves = if self.goal == Goal::Fastest { self.moves_after(board) } else { 0 };
            return refute(&next, moves, solver);
        };
        let mut proof = Outlook::new(Value::Loss, line);
        if self.goal == Goal::Fastest {
            solver.tighten(&next, &mut proof).ok()?;
        }
        let wins_in = proof.line.len() as u32 / 2;
        Some(proof.best().map_or(Judgement::Solved, |reply| Judgement::Right { reply, wins_in }))
    }

    /// The rest of a solution that plays `cell`, or `Some(None)` if it is proved that there is none.
    pub(super) fn follow_up(
        &self,
        board: &Board,
        cell: Cell,
        solver: &mut Solver,
    ) -> Option<Option<Vec<Cell>>> {
        let (next, mover) = (after(board, cell), board.to_move());
        if self.goal == Goal::Fastest {
            return solver.win_within(&next, mover, self.moves_after(board)).ok();
        }
        let mut known = self.position.clone();
        if let Some(place) =
            self.line.iter().position(|&it| known.play(it).is_ok() && *known.board() == next)
        {
            return Some(Some(self.line[place + 1..].to_vec()));
        }
        let nodes = match self.goal {
            Goal::Defence => DEFENCE_NODES,
            _ => solver.meter.rest().nodes().map_or(PROOF_NODES, |nodes| nodes / 3),
        };
        match (self.goal, solver.within(nodes, |solver| solver.prove(&next))) {
            (Goal::Defence, Some(proof)) => Some((proof.value != Value::Win).then(Vec::new)),
            (Goal::Defence, None) => {
                let attack = solver.win_within(&next, !mover, DEFENCE_MOVES).ok()?;
                Some(attack.is_none().then(Vec::new))
            }
            (_, Some(proof)) => Some((proof.value == Value::Loss).then_some(proof.line)),
            (Goal::MissedWin, None) => solver.win_within(&next, mover, self.wins_in() - 1).ok(),
            (_, None) => None,
        }
    }

    /// How many moves are left for the win, once one more is made on `board`.
    fn moves_after(&self, board: &Board) -> u32 {
        let free = |board: &Board| board.free_cells().count();
        let played = free(self.position.board()).saturating_sub(free(board));
        self.wins_in().saturating_sub(played as u32 / 2 + 1)
    }
}

/// Shows how the side to move on `board` avoids losing within `moves`.
fn refute(board: &Board, moves: u32, solver: &mut Solver) -> Option<Judgement> {
    let judge = |solver: &mut Solver| solver.judge(board, &mut Rng::with_seed(0));
    let Some(best) = solver.within(REFUTATION_NODES, judge) else {
        return Some(Judgement::Wrong { refutation: Vec::new(), value: Value::Draw });
    };
    let mut best = solver.polish(board, best);
    // An estimated reply, or that of a loss whose length is not settled, may not last long enough.
    let replies: Vec<Cell> = best.best().into_iter().chain(board.legal_moves()).collect();
    let holds = solver.first_good(board, &replies, !board.to_move(), moves).ok()?;
    if let Some(reply) = holds.filter(|&reply| best.best() != Some(reply)) {
        best.line = vec![reply];
    }
    Some(Judgement::Wrong { refutation: best.line, value: best.value.opposite() })
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (rules, start) = (self.rules(), self.position.start());
        let mut fields = serde_json::json!({
            "size": rules.board_size(), "win": rules.win_length(),
            "rule": rules.rule(), "moves": self.moves(),
            "wins_in": self.wins_in(), "line": self.line,
        });
        if self.goal != Goal::Fastest {
            fields["stones"] = serde_json::json!(Start::of(&start))["stones"].take();
            fields["to_move"] = serde_json::json!(self.position.board().to_move());
            fields["goal"] = serde_json::json!(self.goal);
        }
        fields.serialize(to)
    }
}
