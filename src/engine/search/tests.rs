//! Holds the search's own board and tactics to the Model. From outside, the solver answers
//! first and hides them.

use std::time::Duration;

use fastrand::Rng;

use super::Searcher;
use super::network::Network;
use super::position::Position;
use super::shape::Threat;
use crate::engine::{Budget, Computer, solve};
use crate::model::{Board, Cell, Level, Mark, Rules, Value};

fn wins(board: &Board, mark: Mark, cell: Cell) -> bool {
    let mut board = board.clone();
    board.set_turn(mark);
    board.place(cell).is_ok() && board.check_lanes(cell.i(), cell.j())
}

/// The positions of a random game that nobody wins, each with the move that follows.
fn random_game(size: usize, win: usize, rng: &mut Rng) -> Vec<(Board, Cell)> {
    let mut board = Board::new(Rules::new(size, win).unwrap());
    board.set_turn(Mark::ALL[rng.usize(..2)]);
    let mut cells: Vec<Cell> = board.free_cells().collect();
    rng.shuffle(&mut cells);
    let mut game = Vec::new();
    for cell in cells {
        if !wins(&board, board.to_move(), cell) {
            game.push((board.clone(), cell));
            board.place(cell).unwrap();
        }
    }
    game
}

#[test]
fn playing_and_undoing_agree_with_a_fresh_look() {
    let (network, mut rng) = (Network::trained(), Rng::with_seed(1));
    for (size, win) in [(3, 2), (3, 3), (6, 4), (15, 5), (9, 6), (26, 5), (26, 26)] {
        let game = random_game(size, win, &mut rng);
        let (empty, mut position) = (Position::new(&game[0].0), Position::new(&game[0].0));
        let mut totals = network.totals(&position, &empty);
        for (board, cell) in &game {
            let fresh = Position::new(board);
            position.play((*cell).into());
            position.undo();
            assert_eq!(position.hash(), fresh.hash());
            for spot in *empty.free() {
                assert_eq!(position.shapes(spot), fresh.shapes(spot));
                assert_eq!(position.threat(Mark::X, spot), fresh.threat(Mark::X, spot));
            }
            let fresh_value = network.value(&fresh, &network.totals(&fresh, &empty));
            assert_eq!(network.value(&position, &totals), fresh_value);
            position.play((*cell).into());
            totals = network.updated(&totals, position.last_changes());
        }
    }
}

#[test]
fn a_spent_budget_still_wins_or_blocks_where_the_model_says() {
    let (spent, mut rng) = (Budget::new(Duration::ZERO), Rng::with_seed(2));
    for (size, win) in (3..=9).flat_map(|size| (2..=size).map(move |win| (size, win))) {
        let mut searcher = Searcher::new(Rules::new(size, win).unwrap(), 0);
        for (board, _) in random_game(size, win, &mut rng) {
            let winning =
                |mark| board.free_cells().filter(|&cell| wins(&board, mark, cell)).collect();
            let [own, other]: [Vec<Cell>; 2] = [board.to_move(), !board.to_move()].map(winning);
            let fives = Position::new(&board).making(board.to_move(), Threat::Five);
            assert_eq!(fives.into_iter().map(Cell::from).collect::<Vec<_>>(), own);

            let best = searcher.search(&board, &spent, None, &mut rng).unwrap().best;
            let urgent = if own.is_empty() { other } else { own };
            assert!(urgent.contains(&best) || urgent.is_empty() && board.get(best).is_none());
        }
    }
}

#[test]
fn the_solver_confirms_the_results_that_the_search_sees() {
    let (endless, mut rng) = (Budget::new(Duration::MAX), Rng::with_seed(3));
    for (size, win, first) in [(4, 3, 2), (5, 4, 8), (7, 5, 24)].repeat(20) {
        let mut searcher = Searcher::new(Rules::new(size, win).unwrap(), 1 << 16);
        for (board, _) in random_game(size, win, &mut rng).iter().skip(first) {
            if let Some(moves) =
                searcher.search(board, &endless, Some(4), &mut rng).unwrap().wins_in
            {
                let seen = if moves > 0 { Value::Win } else { Value::Loss };
                assert_eq!(solve(board, &endless, |_| ()).value, seen, "{board:?}");
            }
        }
    }
}

#[test]
fn wins_by_fours_are_seen_at_the_first_depths() {
    let endless = Budget::new(Duration::MAX);
    for row in include_str!("../../../tests/data/forced-wins.tsv").lines().skip(1) {
        let mut board = Board::new(Rules::new(15, 5).unwrap());
        for (row, column) in row.split_whitespace().filter_map(|cell| cell.split_once(':')) {
            board
                .place(Cell::from_row_column(row.parse().unwrap(), column.parse().unwrap()))
                .unwrap();
        }
        let mut searcher = Searcher::new(board.rules(), 1 << 16);
        let estimate = searcher.search(&board, &endless, Some(2), &mut Rng::with_seed(0)).unwrap();
        assert!(estimate.wins_in > Some(0), "{row}");
    }
}

#[test]
fn a_shallow_search_never_loses_to_casual_and_wins_where_there_is_room() {
    let (endless, mut rng) = (Budget::new(Duration::MAX), Rng::with_seed(4));
    for (size, win, has_room) in [
        (26, 1, true),
        (26, 3, true),
        (9, 4, true),
        (15, 5, true),
        (26, 5, true),
        (19, 6, false),
        (12, 7, false),
        (10, 10, false),
    ] {
        let mut board = Board::new(Rules::new(size, win).unwrap());
        let mut searcher = Searcher::new(board.rules(), 1 << 16);
        let mut casual = Computer::new(Level::Casual, 0);
        let mut winner = None;
        while winner.is_none() && !board.is_full() {
            let cell = match board.to_move() {
                Mark::O => searcher.search(&board, &endless, Some(3), &mut rng).unwrap().best,
                Mark::X => casual.choose(&board, &endless).unwrap(),
            };
            winner = wins(&board, board.to_move(), cell).then_some(board.to_move());
            board.place(cell).unwrap();
        }
        assert!(winner == Some(Mark::O) || winner.is_none() && !has_room, "{size},{win}");
    }
}

/// Only a change of method or of weights may move these.
#[test]
fn the_move_and_the_nodes_at_a_fixed_depth() {
    let mut rng = Rng::with_seed(5);
    let sizes = [(15, 5); 8].into_iter().chain([(7, 4), (20, 5), (26, 5), (19, 6)]);
    let found = sizes.enumerate().map(|(n, (size, win))| {
        let (mut board, middle) = (Board::new(Rules::new(size, win).unwrap()), size as i32 / 2);
        for _ in 0..2 + n % 5 {
            board.place(Cell::new(middle + rng.i32(-3..=3), middle + rng.i32(-3..=3))).ok();
        }
        let mut searcher = Searcher::new(board.rules(), 1 << 20);
        let found =
            searcher.search(&board, &Budget::new(Duration::MAX), Some(8), &mut rng).unwrap();
        format!("{} {}", found.best, found.nodes)
    });
    let expected = "8:11 2543, 10:6 6606, 11:6 7983, 6:4 4209, 11:7 1701, 8:10 4396, 7:9 3703, \
                    9:5 3581, 4:4 1, 13:10 3244, 13:11 6830, 13:6 2012";
    assert_eq!(found.collect::<Vec<_>>().join(", "), expected);
}
