//! Counts that only a change of rule or of method may move. A refactoring leaves them alone.

use std::collections::HashSet;
use std::time::Duration;

use tictactoe::engine::{Budget, Computer, solve};
use tictactoe::{Board, Cell, NumberedLevel, Rule, Rules, Value};

fn position(size: usize, win: usize, moves: &str) -> Board {
    under(Rules::new(size, win).unwrap(), moves)
}

fn under(rules: Rules, moves: &str) -> Board {
    let mut board = Board::new(rules);
    for (row, column) in moves.split_whitespace().filter_map(|cell| cell.split_once(':')) {
        let [i, j] = [row, column].map(|number| number.parse::<i32>().unwrap() - 1);
        board.place(Cell::new(i, j)).unwrap();
    }
    board
}

/// Every game from a position.
#[derive(Default)]
struct Census {
    /// Won by O, won by X, and drawn.
    games: [u64; 3],
    positions: HashSet<Board>,
}

impl Census {
    fn take(&mut self, board: &Board) {
        for cell in board.free_cells() {
            let mut next = board.clone();
            next.place(cell).unwrap();
            if next.check_lanes(cell.i(), cell.j()) {
                self.games[board.to_move() as usize] += 1;
            } else if next.is_full() {
                self.games[2] += 1;
            } else {
                self.take(&next);
            }
            self.positions.insert(next);
        }
    }
}

#[test]
fn the_games_and_positions_on_small_boards() {
    let found = [
        (3, 3, ""),
        (3, 2, ""),
        (4, 3, "1:1 2:2 4:4 2:3 2:1 3:1 1:3"),
        (4, 4, "1:1 2:2 1:2 2:3 3:3 4:4 3:1 2:1"),
    ]
    .map(|(size, win, moves)| {
        let mut census = Census::default();
        census.take(&position(size, win, moves));
        (census.games, 1 + census.positions.len())
    });
    let expected = [
        ([131_184, 77_904, 46_080], 5_478),
        ([2_952, 2_576, 0], 1_234),
        ([15_355, 20_238, 0], 2_414),
        ([4_548, 6_389, 12_096], 1_667),
    ];
    assert_eq!(found, expected);
}

/// Longer proofs ask the heuristic search, so their counts move with its weights.
#[test]
fn the_nodes_of_the_solver() {
    for (size, win, value, nodes) in [
        (3, 3, Value::Draw, 622),
        (4, 3, Value::Win, 34),
        (4, 4, Value::Draw, 12),
        (5, 3, Value::Win, 35),
        (5, 5, Value::Draw, 7),
        (6, 5, Value::Draw, 14),
        (6, 6, Value::Draw, 8),
    ] {
        let solution = solve(&position(size, win, ""), &Budget::new(Duration::MAX), |_| ());
        assert_eq!((solution.value, solution.nodes), (value, nodes), "{size},{win}");
    }
}

/// New weights move these too.
#[test]
fn the_move_and_the_nodes_of_the_search() {
    let openings = ["8:8 7:9", "8:8 7:8 6:10 9:9 5:7", "3:4 4:4 5:2 6:6"];
    let found = [(5, Rule::Freestyle), (5, Rule::Standard), (5, Rule::Renju), (6, Rule::Freestyle)]
        .into_iter()
        .flat_map(|rules| openings.map(|moves| (rules, moves)))
        .map(|((win, rule), moves)| {
            let board = under(Rules::new(15, win).unwrap().with_rule(rule).unwrap(), moves);
            // This rung is the search alone, on a fixed number of nodes.
            let mut computer = Computer::ladder(NumberedLevel::new(8).unwrap(), 0);
            let found = computer.decide(&board, &Budget::new(Duration::MAX)).unwrap();
            format!("{} {} {}", found.cell, found.depth, found.nodes)
        });
    let expected = "6:9 9 5000, 7:9 12 5001, 5:5 10 5002, 7:10 9 5000, 7:9 12 5003, 5:5 10 5000, \
                    6:9 9 5000, 7:9 12 5001, 5:5 10 5000, 6:8 10 5000, 7:9 11 5000, 3:3 12 5000";
    assert_eq!(found.collect::<Vec<_>>().join(", "), expected);
}
