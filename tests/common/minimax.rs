//! Positions for the engine's tests, and a plain minimax to hold it to.

use std::collections::HashMap;
use std::time::Duration;

use tictactoe::engine::{Budget, Solution, solve};
use tictactoe::{Board, Cell, Outcome, Rule, Rules, Value};

pub fn unlimited() -> Budget {
    Budget::new(Duration::MAX)
}

pub fn solved(board: &Board) -> Solution {
    solve(board, &unlimited(), |_| ())
}

/// Reads `row:column` cells that are separated by spaces.
pub fn cells(text: &str) -> Vec<Cell> {
    let cell = |word: &str| {
        let (row, column) = word.split_once(':').unwrap();
        Cell::new(row.parse::<i32>().unwrap() - 1, column.parse::<i32>().unwrap() - 1)
    };
    text.split_whitespace().map(cell).collect()
}

pub fn after(board: &Board, cell: Cell) -> Board {
    let mut next = board.clone();
    next.place(cell).unwrap();
    next
}

pub fn board(size: usize, win: usize, moves: &str) -> Board {
    let empty = Board::new(Rules::new(size, win).unwrap());
    cells(moves).into_iter().fold(empty, |board, cell| after(&board, cell))
}

/// Plain minimax on the Model's board. A win in one scores `WIN`, and each further move of
/// either side takes one off.
#[derive(Default)]
pub struct Minimax(pub HashMap<Board, i32>);

pub const WIN: i32 = 100;

impl Minimax {
    pub fn position(&mut self, board: &Board) -> i32 {
        if let Some(&score) = self.0.get(board) {
            return score;
        }
        let score = moves(board).map(|cell| self.of_move(board, cell)).max().unwrap_or(0);
        self.0.insert(board.clone(), score);
        score
    }

    pub fn of_move(&mut self, board: &Board, cell: Cell) -> i32 {
        let next = after(board, cell);
        if next.check_lanes(cell.i(), cell.j()) || is_lost_for_lack_of_a_move(&next) {
            return WIN;
        }
        let reply = self.position(&next);
        reply.signum() - reply
    }
}

/// True if the side to move can only pass, after which the other makes its line.
fn is_lost_for_lack_of_a_move(board: &Board) -> bool {
    let passed = board.clone().with_turn(!board.to_move());
    let wins = |cell| after(&passed, cell).check_lanes(cell.i(), cell.j());
    moves(board).next().is_none() && moves(&passed).any(wins)
}

pub fn value(score: i32) -> Value {
    [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize]
}

/// An unfinished game with about `free` cells left. It avoids threats where it can, because
/// random play leaves little but wins in one.
pub fn late_position(rules: Rules, free: usize, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let wins = |board: &Board, cell: Cell| after(board, cell).check_lanes(cell.i(), cell.j());
    let lines = rules.winning_combinations();
    let mut board = Board::new(rules);
    while board.free_cells().count() > free {
        let threatens = |cell: &Cell| {
            lines.iter().filter(|line| line.contains(cell)).any(|line| {
                let count = |mark| line.iter().filter(|&&cell| board.get(cell) == mark).count();
                count(None) == 2 && count(Some(!board.to_move())) == 0
            })
        };
        let mut quiet: Vec<_> = moves(&board).filter(|&cell| !wins(&board, cell)).collect();
        rng.shuffle(&mut quiet);
        let Some(cell) = quiet.into_iter().min_by_key(threatens) else { break };
        board = after(&board, cell);
    }
    board
}

pub fn nodes(nodes: u64) -> Budget {
    unlimited().with_nodes(nodes)
}

pub fn under(rule: Rule, size: usize, win: usize) -> Rules {
    Rules::new(size, win).unwrap().with_rule(rule).unwrap()
}

pub fn played(rules: Rules, moves: &[Cell]) -> Board {
    moves.iter().fold(Board::new(rules), |board, &cell| after(&board, cell))
}

/// The allowed moves of a game that is known not to be won.
fn moves(board: &Board) -> impl Iterator<Item = Cell> + '_ {
    board.free_cells().filter(|&cell| board.foul(cell).is_none())
}

/// The winner's moves in a position of that `score`.
pub fn wins_in(score: i32) -> Option<u32> {
    (score != 0).then(|| (WIN - score.abs()) as u32 / 2 + 1)
}

/// Checks that `line` is legal, and if it is that of a win or loss, that it ends on the winning
/// mark after the stated number of moves.
pub fn check_line(board: &Board, value: Value, wins_in: Option<u32>, line: &[Cell]) {
    let end = line.iter().fold(board.clone(), |board, &cell| {
        assert_eq!(board.outcome(), None, "{line:?} goes on after the end of {board:?}");
        after(&board, cell)
    });
    let winner = match value {
        Value::Win => board.to_move(),
        Value::Loss => !board.to_move(),
        _ => return assert_eq!(wins_in, None),
    };
    assert_eq!(end.outcome(), Some(Outcome::Won(winner)), "{line:?} on {board:?}");
    assert_eq!(wins_in, Some(line.len().div_ceil(2) as u32));
}

impl Minimax {
    /// Checks that no move of `line` after the first gives anything away, not even a move's time.
    pub fn check_play(&mut self, board: &Board, line: &[Cell]) {
        let mut board = after(board, line[0]);
        for &cell in &line[1..] {
            assert_eq!(self.of_move(&board, cell), self.position(&board), "{cell} on {board:?}");
            board = after(&board, cell);
        }
    }
}
