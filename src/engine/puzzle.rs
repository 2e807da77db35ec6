//! Positions in which the side to move wins in a given number of moves.

use fastrand::Rng;
use serde::{Serialize, Serializer};

use super::Budget;
use super::analyst::{Analyst, DEFAULT_MEMORY, LINE_NODES, proof_of};
use super::generator::PuzzleGenerator;
use super::solver::{Meter, Proof, Stopped};
use super::tactics::after;
use crate::model::{Board, Cell, Rules, Value};

/// The nodes for finding out what a wrong move leads to.
const REFUTATION_NODES: u64 = 100_000;

/// A position from self-play in which the side to move is proved to win in exactly so many moves.
///
/// In JSON it is `size`, `win`, `rule`, `moves`, `wins_in` and `line`.
///
/// ```
/// use std::time::Duration;
/// use tictactoe::Rules;
/// use tictactoe::engine::{Budget, Judgement, Puzzle};
///
/// let budget = Budget::new(Duration::MAX);
/// let puzzle = Puzzle::new(Rules::default(), 2, 7, &budget)?;
/// let judgement = puzzle.judge(&puzzle.board(), puzzle.line()[0], &budget);
/// assert!(matches!(judgement, Some(Judgement::Right { .. })));
/// # Ok::<(), tictactoe::engine::PuzzleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    rules: Rules,
    moves: Vec<Cell>,
    line: Vec<Cell>,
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
    /// It completes the line.
    Solved,
    /// It wins as fast as any.
    #[non_exhaustive]
    Right {
        /// The stiffest defence, after which the puzzle goes on.
        reply: Cell,
    },
    /// It does not win in time.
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
        let meter = &mut Meter::new(budget.clone());
        let found = PuzzleGenerator::new(rules, moves, seed).find(meter);
        // A search that the clock cut may have gone another way than the seed would have.
        match found {
            Some((moves, line)) if !budget.is_spent() => Ok(Puzzle { rules, moves, line }),
            None if !meter.is_spent() => Err(PuzzleError::NotFound { moves, rules }),
            _ => Err(PuzzleError::Stopped),
        }
    }

    /// Says why no puzzle under `rules` can be a win in `moves`, if none can.
    pub(crate) fn check_length(rules: Rules, moves: u32) -> Result<(), PuzzleError> {
        let most = Puzzle::MOST_MOVES.min(rules.area().div_ceil(2) as u32);
        if (1..=most).contains(&moves) { Ok(()) } else { Err(PuzzleError::Length { moves, most }) }
    }

    /// The size, the line length and the rule.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The moves that lead to the position. O made the first, and is black.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The position, with the winner to move.
    pub fn board(&self) -> Board {
        self.moves.iter().fold(Board::new(self.rules), |board, &cell| after(&board, cell))
    }

    /// How many moves the winner needs.
    pub fn wins_in(&self) -> u32 {
        self.line.len().div_ceil(2) as u32
    }

    /// One solution, against the stiffest defence and to the winning mark.
    pub fn line(&self) -> &[Cell] {
        &self.line
    }

    /// Judges a move on `cell`, where `board` is the puzzle after the right moves and their
    /// replies so far. `None` if the move is not legal, or `budget` is spent first.
    pub fn judge(&self, board: &Board, cell: Cell, budget: &Budget) -> Option<Judgement> {
        board.legal_moves().find(|&legal| legal == cell)?;
        let played =
            (self.rules.area() - self.moves.len()).saturating_sub(board.free_cells().count());
        let left = self.wins_in().saturating_sub(played as u32 / 2 + 1);
        let (next, winner) = (after(board, cell), board.to_move());
        let mut analyst = Analyst::new(board.rules(), DEFAULT_MEMORY);
        let meter = &mut Meter::new(budget.clone());
        let Some(line) = analyst.solver.win_within(&next, winner, left, meter).ok()? else {
            return refute(&next, left, &mut analyst, meter).ok();
        };
        let mut proof = Proof { value: Value::Loss, line };
        analyst.solver.tighten(&next, &mut proof, meter).ok()?;
        Some(proof.best().map_or(Judgement::Solved, |reply| Judgement::Right { reply }))
    }
}

/// Shows how the side to move on `board` avoids losing within `moves`.
fn refute(
    board: &Board,
    moves: u32,
    analyst: &mut Analyst,
    meter: &mut Meter,
) -> Result<Judgement, Stopped> {
    let judge = |meter: &mut Meter| analyst.judge(board, meter, &mut Rng::with_seed(0));
    let Some(mut best) = meter.within(REFUTATION_NODES, judge) else {
        return Ok(Judgement::Wrong { refutation: Vec::new(), value: Value::Draw });
    };
    if let Some(mut proof) = proof_of(&best) {
        let _ = meter.within(LINE_NODES, |meter| analyst.solver.tighten(board, &mut proof, meter));
        best.line = proof.line;
    }
    // An estimated reply, or that of a loss whose length is not settled, may not last long enough.
    let replies: Vec<Cell> =
        best.line.first().copied().into_iter().chain(board.legal_moves()).collect();
    let holds =
        analyst.solver.first_where(board, &replies, !board.to_move(), moves, false, meter)?;
    if let Some(reply) = holds.filter(|reply| best.line.first() != Some(reply)) {
        best.line = vec![reply];
    }
    Ok(Judgement::Wrong { refutation: best.line, value: best.value.opposite() })
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let fields = serde_json::json!({
            "size": self.rules.board_size(), "win": self.rules.win_length(),
            "rule": self.rules.rule(), "moves": self.moves,
            "wins_in": self.wins_in(), "line": self.line,
        });
        fields.serialize(to)
    }
}
