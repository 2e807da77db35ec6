//! The heuristic search, where the solver does not answer first: on a high rung of the ladder, and
//! with no time for a proof.

use std::collections::HashSet;
use std::time::Duration;

use fastrand::Rng;
use tictactoe::engine::{Budget, Computer, analyze};
use tictactoe::{Board, Cell, Level, Line, Mark, NumberedLevel, Outcome, Rule, Rules, Value};

use crate::common::minimax::{board, nodes, solved};

/// This rung overlooks nothing.
fn search_alone() -> Computer {
    Computer::ladder(NumberedLevel::new(8).unwrap(), 0)
}

/// The board under each rule that fits it.
fn each_rule((size, win): (usize, usize)) -> impl Iterator<Item = Rules> {
    Rule::ALL.iter().flat_map(move |&rule| Rules::new(size, win).unwrap().with_rule(rule))
}

fn wins(board: &Board, mark: Mark, cell: Cell) -> bool {
    let mut board = board.clone();
    board.put(cell, mark).is_ok() && board.check_lanes(cell.i(), cell.j())
}

/// The positions of a random game that nobody wins.
fn random_game(rules: Rules, rng: &mut Rng) -> Vec<Board> {
    let opener = Mark::ALL[rng.usize(..2)];
    let mut board = Board::new(rules).with_turn(opener).with_black(opener);
    let mut cells: Vec<Cell> = board.free_cells().collect();
    rng.shuffle(&mut cells);
    let mut game = Vec::new();
    for cell in cells {
        let before = board.clone();
        if !wins(&board, board.to_move(), cell) && board.place(cell).is_ok() {
            game.push(before);
        }
    }
    game
}

#[test]
fn a_spent_budget_still_wins_or_blocks() {
    let (spent, mut rng) = (Budget::new(Duration::ZERO), Rng::with_seed(2));
    let boards = (3..=8).flat_map(|size| (1..=size).map(move |win| (size, win)));
    for board in boards.flat_map(each_rule).flat_map(|rules| random_game(rules, &mut rng)) {
        let [own, other] = [board.to_move(), !board.to_move()].map(|mark| {
            board.free_cells().filter(|&cell| wins(&board, mark, cell)).collect::<Vec<_>>()
        });
        let mut urgent = if own.is_empty() { other } else { own };
        urgent.retain(|&cell| board.foul(cell).is_none());
        // The first report is the search's, before the solver has had its turn.
        let mut first = None;
        analyze(&board, 1, &spent, |so_far| _ = first.get_or_insert(so_far.lines[0].cell));
        let allowed = if urgent.is_empty() { board.legal_moves().collect() } else { urgent };
        assert!(allowed.contains(&first.unwrap()), "{first:?} on {board:?}");
    }
}

#[test]
fn the_solver_confirms_the_results_that_the_search_sees() {
    let (mut computer, mut rng, mut seen) = (search_alone(), Rng::with_seed(3), 0);
    for (size, win, first) in [(4, 3, 2), (5, 4, 8), (7, 5, 24)].repeat(20) {
        for board in random_game(Rules::new(size, win).unwrap(), &mut rng).iter().skip(first) {
            let value = match computer.decide(board, &nodes(300)).unwrap().chance {
                Some(chance) if chance.fraction() > 0.99 => Value::Win,
                Some(chance) if chance.fraction() < 0.01 => Value::Loss,
                _ => continue,
            };
            assert_eq!(solved(board).value, value, "{board:?}");
            seen += 1;
        }
    }
    assert!(seen > 100, "{seen}");
}

#[test]
fn lines_are_as_many_as_asked_for_and_legal() {
    let mut rng = Rng::with_seed(7);
    for rules in [(3, 3), (9, 5)].into_iter().flat_map(each_rule) {
        for board in random_game(rules, &mut rng) {
            let mut first = None;
            let budget = nodes(rng.u64(..800));
            analyze(&board, 4, &budget, |so_far| _ = first.get_or_insert(so_far.lines.clone()));
            let lines = first.unwrap();
            let cells: HashSet<Cell> = lines.iter().map(|candidate| candidate.cell).collect();
            assert_eq!(cells.len(), board.legal_moves().count().min(4));
            assert!(lines.is_sorted_by(|a, b| a.chance >= b.chance));
            for candidate in lines {
                assert_eq!(candidate.line[0], candidate.cell);
                let mut line = Line::new(board.clone());
                assert!(candidate.line.iter().all(|&cell| line.play(cell).is_ok()));
            }
        }
    }
}

#[test]
fn wins_by_fours_are_seen_at_the_first_depths() {
    for row in include_str!("data/forced-wins.tsv").lines().skip(1) {
        let board = board(15, 5, row.split('\t').nth(2).unwrap());
        let decision = search_alone().decide(&board, &nodes(5_000)).unwrap();
        assert!(decision.chance.unwrap().fraction() > 0.99 && decision.depth <= 2, "{row}");
    }
}

#[test]
fn a_shallow_search_never_loses_to_casual_and_wins_where_there_is_room() {
    for (size, win) in [(26, 1), (26, 3), (9, 4), (15, 5), (26, 5), (19, 6), (12, 7), (10, 10)] {
        let mut line = Line::new(board(size, win, ""));
        let mut players = [search_alone(), Computer::new(Level::Casual, 0)];
        while line.outcome().is_none() {
            let player = &mut players[line.board().to_move() as usize];
            line.play(player.choose(line.board(), &nodes(600)).unwrap()).unwrap();
        }
        let is_enough = |end| end == Outcome::Won(Mark::O) || end == Outcome::Drawn && win > 5;
        assert!(line.outcome().is_some_and(is_enough), "{size},{win}");
    }
}
