//! What can be read off a board without looking ahead.

use fastrand::Rng;

use crate::model::{Board, Cell, Mark, Threat};

/// The cells on which `mark` would win at once.
pub(super) fn winning_cells(board: &Board, mark: Mark) -> Vec<Cell> {
    let threats = board.threats(mark).into_iter();
    threats.filter_map(|(cell, threat)| (threat == Threat::Win).then_some(cell)).collect()
}

/// The moves that leave no choice: the wins in one, or else the allowed blocks of one.
pub(super) fn urgent_cells(board: &Board) -> Vec<Cell> {
    // A four wins too if it leaves the other side no move.
    let wins =
        |&(cell, threat): &(Cell, Threat)| threat == Threat::Win || after(board, cell).is_stuck();
    let own: Vec<_> =
        board.threats(board.to_move()).into_iter().filter(wins).map(|(cell, _)| cell).collect();
    let mut cells = if own.is_empty() { winning_cells(board, !board.to_move()) } else { own };
    cells.retain(|&cell| board.foul(cell).is_none());
    cells
}

/// The legal moves, heaviest first, and in random order among equals. A cell weighs as much
/// as the open lines through it, and each mark in a line triples that line's weight.
///
/// With `noise`, each weight is first multiplied by a random factor: at 1 a cell's odds of
/// coming first are in proportion to its weight, and at ½ to the square of it.
pub(super) fn ranked_cells(board: &Board, noise: f64, rng: &mut Rng) -> Vec<Cell> {
    let rules = board.rules();
    let mut weights = vec![0.0; rules.area()];
    for line in rules.winning_combinations() {
        let marks = line.iter().filter(|&&cell| board.get(cell).is_some()).count();
        let sides = Mark::ALL.into_iter().filter(|&mark| can_complete(board, &line, mark)).count();
        for index in line.iter().filter_map(|&cell| rules.index(cell)) {
            weights[index] += sides as f64 * 3_f64.powi(marks as i32);
        }
    }
    let legal = rules.cells().zip(weights).filter(|&(cell, _)| board.check_move(cell).is_ok());
    let noisy = |(cell, weight)| (cell, weight / (-rng.f64().ln()).powf(noise));
    let mut cells: Vec<(Cell, f64)> = legal.map(noisy).collect();
    rng.shuffle(&mut cells);
    cells.sort_by(|a, b| b.1.total_cmp(&a.1));
    cells.into_iter().map(|(cell, _)| cell).collect()
}

/// True if the other side has no mark on `line`, and no mark beyond its ends makes it too long.
fn can_complete(board: &Board, line: &[Cell], mark: Mark) -> bool {
    let (i, j) = (line[0].i(), line[0].j());
    let (di, dj) = line.get(1).map_or((0, 1), |next| (next.i() - i, next.j() - j));
    let beyond = [-1, line.len() as i32].map(|n| board.get(Cell::new(i + n * di, j + n * dj)));
    let run = line.len() + usize::from(beyond.contains(&Some(mark)));
    line.iter().all(|&cell| board.get(cell) != Some(!mark))
        && board.rules().wins(run, mark == board.black())
}

/// The board after a move on `cell`, or the same board if that move is not legal.
pub(super) fn after(board: &Board, cell: Cell) -> Board {
    let mut next = board.clone();
    let _ = next.place(cell);
    next
}
