//! The best level on boards too big to solve. It gets no time or no limit, so that every test
//! goes the same way on any machine.

use std::time::Duration;

use tictactoe::engine::{Budget, Computer};
use tictactoe::{Board, Cell, Level, Mark, Rules};

fn board(size: usize, win: usize, moves: &[(i32, i32)]) -> Board {
    let mut board = Board::new(Rules::new(size, win).unwrap());
    moves.iter().for_each(|&(i, j)| board.place(Cell::new(i, j)).unwrap());
    board
}

fn choice(board: &Board, time: Duration) -> (i32, i32) {
    let cell = Computer::new(Level::Best, 0).choose(board, &Budget::new(time)).unwrap();
    (cell.i(), cell.j())
}

/// The winner and the moves of a game with no time to think, between O's and X's `levels`.
fn game(mut board: Board, levels: [Level; 2], seed: u64) -> (Option<Mark>, Vec<Cell>) {
    let (mut players, spent) =
        (levels.map(|level| Computer::new(level, seed)), Budget::new(Duration::ZERO));
    let mut moves = Vec::new();
    while let Some(cell) = players[board.turn() as usize].choose(&board, &spent) {
        board.place(cell).unwrap();
        moves.push(cell);
        if board.check_lanes(cell.i(), cell.j()) {
            return (board.get(cell), moves);
        }
    }
    (None, moves)
}

#[test]
fn it_opens_in_the_middle() {
    assert_eq!(choice(&board(15, 5, &[]), Duration::ZERO), (7, 7));
    assert!(matches!(choice(&board(26, 6, &[]), Duration::ZERO), (12..=13, 12..=13)));
}

#[test]
fn with_no_time_it_stops_a_line_two_short_with_both_ends_open() {
    for win in [4, 5, 6, 9, 20] {
        // O's marks run along row 12 from column 3, and X's lie apart along the edges.
        let moves: Vec<_> =
            (0..win - 2).flat_map(|n| [(12, 3 + n), (n % 2 * 25, n * 9 % 26)]).collect();
        let cell = choice(&board(26, win as usize, &moves[..moves.len() - 1]), Duration::ZERO);
        assert!([(12, 2), (12, win + 1)].contains(&cell), "{win}: {cell:?}");
    }
}

#[test]
fn with_no_limit_it_answers_once_only_one_move_holds() {
    // X has a three in row 7 and another in column 8, which meet on one free cell.
    let moves = [
        (7, 3),
        (7, 5),
        (0, 0),
        (7, 6),
        (0, 14),
        (7, 7),
        (14, 0),
        (4, 8),
        (3, 8),
        (5, 8),
        (14, 14),
        (6, 8),
    ];
    assert_eq!(choice(&board(15, 5, &moves), Duration::MAX), (7, 8));
}

#[test]
fn with_no_time_it_beats_casual_more_often_than_not() {
    for (size, win) in [(15, 5), (20, 5), (26, 5), (9, 4)] {
        let winner = |levels, seed| game(board(size, win, &[]), levels, seed).0;
        let as_o =
            (0..10).filter(|&seed| winner([Level::Best, Level::Casual], seed) == Some(Mark::O));
        let as_x =
            (0..10).filter(|&seed| winner([Level::Casual, Level::Best], seed) == Some(Mark::X));
        let wins = as_o.count() + as_x.count();
        assert!(wins > 10, "{size},{win}: {wins} of 20");
    }
}

#[test]
fn a_seed_repeats_its_game_and_another_plays_differently() {
    let moves = |seed| game(board(15, 5, &[]), [Level::Best; 2], seed).1;
    assert_eq!(moves(1), moves(1));
    assert!((2..6).any(|seed| moves(seed) != moves(1)));
}
