//! Holds the search's own board and tactics to the Model. From outside, the solver answers
//! first and hides them.

use std::array::from_fn;
use std::time::Duration;

use fastrand::Rng;

use super::Searcher;
use super::evaluator::Evaluator;
use super::kernel::{Aligned, Kernel};
use super::network::BUILT_IN;
use super::position::Position;
use super::shape::Threat;
use super::square::Square;
use super::view::View;
use super::weights::WIDTH;
use crate::engine::{Budget, Computer, solve};
use crate::model::{Board, Cell, Level, Line, Mark, Notation, Outcome, Rule, Rules, Value};

/// The board under each rule that fits it.
fn each_rule((size, win): (usize, usize)) -> impl Iterator<Item = Rules> {
    Rule::ALL.iter().flat_map(move |&rule| Rules::new(size, win).unwrap().with_rule(rule))
}

fn nodes(count: u64) -> Budget {
    Budget::new(Duration::MAX).with_nodes(count)
}

fn wins(board: &Board, mark: Mark, cell: Cell) -> bool {
    let mut board = board.clone();
    board.put(cell, mark).is_ok() && board.check_lanes(cell.i(), cell.j())
}

fn winning_cells(board: &Board, mark: Mark) -> Vec<Cell> {
    board.free_cells().filter(|&cell| wins(board, mark, cell)).collect()
}

/// The positions of a random game that nobody wins, each with the move that follows.
fn random_game(rules: Rules, rng: &mut Rng) -> Vec<(Board, Cell)> {
    let opener = Mark::ALL[rng.usize(..2)];
    let mut board = Board::new(rules).with_turn(opener).with_black(opener);
    let mut cells: Vec<Cell> = board.free_cells().collect();
    rng.shuffle(&mut cells);
    let mut game = Vec::new();
    for cell in cells {
        let before = board.clone();
        if !wins(&board, board.to_move(), cell) && board.place(cell).is_ok() {
            game.push((before, cell));
        }
    }
    game
}

#[test]
fn playing_and_undoing_agree_with_a_fresh_look() {
    let mut rng = Rng::with_seed(1);
    let boards = [(3, 2), (3, 3), (6, 4), (15, 5), (9, 6), (26, 5), (26, 26)];
    for rules in boards.into_iter().flat_map(each_rule) {
        let game = random_game(rules, &mut rng);
        let mut kept = Evaluator::new(&BUILT_IN, &game[0].0, &[]);
        for (number, (board, cell)) in game.iter().enumerate() {
            kept.position.play((*cell).into());
            kept.position.undo();
            if number % (1 + game.len() / 50) == 0 {
                let fresh = Evaluator::new(&BUILT_IN, board, &[]);
                for square in rules.cells().map(Square::from) {
                    let facts = |it: &Position| {
                        (it.hash(), it.views[square].map(View::pattern), it.threat(Mark::X, square))
                    };
                    assert_eq!(facts(&kept.position), facts(&fresh.position));
                }
                assert_eq!(kept.evaluate(), fresh.evaluate());
            }
            kept.position.play((*cell).into());
            kept.update();
        }
    }
}

#[test]
fn the_portable_kernel_gives_the_same_numbers() {
    let mut rng = Rng::with_seed(5);
    let mut pairs = || from_fn::<_, WIDTH, _>(|_| [rng.i16(..), rng.i16(..)]);
    for _ in 0..100 {
        let (inputs, weights) = (pairs(), [(); WIDTH].map(|()| Aligned(pairs())));
        let [a, b] = [0, 1].map(|n| inputs.map(|pair| pair[n]));
        let [portable, fastest] = [Kernel::Portable, Kernel::fastest()]
            .map(|kernel| (kernel.dense([7; WIDTH], &inputs, &weights), kernel.dot(a, b)));
        assert_eq!(portable, fastest);
    }
}

#[test]
fn fives_fours_and_fouls_are_where_the_model_says() {
    let (mut rng, mut fouls) = (Rng::with_seed(6), 0);
    for rules in
        [(4, 2), (6, 3), (7, 4), (9, 5), (9, 5), (9, 5), (8, 6)].into_iter().flat_map(each_rule)
    {
        for (board, _) in random_game(rules, &mut rng) {
            let (position, mover) = (Position::new(&board), board.to_move());
            let fives = winning_cells(&board, mover);
            let threat = |cell: Cell| position.threat(mover, cell.into());
            for cell in board.free_cells() {
                assert_eq!(threat(cell) == Threat::Five, fives.contains(&cell), "{board:?} {cell}");
                assert_eq!(position.is_forbidden(cell.into()), board.foul(cell).is_some());
                fouls += usize::from(board.foul(cell).is_some());
                let mut next = board.clone();
                if fives.is_empty() && threat(cell) >= Threat::Four && next.place(cell).is_ok() {
                    let ways = winning_cells(&next, mover).len().min(2);
                    assert_eq!(ways, 1 + usize::from(threat(cell) == Threat::OpenFour));
                }
            }
        }
    }
    assert!(fouls > 20, "{fouls}");
}

#[test]
fn a_spent_budget_still_wins_or_blocks() {
    let (spent, mut rng) = (Budget::new(Duration::ZERO), Rng::with_seed(2));
    let boards = (3..=8).flat_map(|size| (1..=size).map(move |win| (size, win)));
    for rules in boards.flat_map(each_rule) {
        let mut searcher = Searcher::new(rules, 0);
        for (board, _) in random_game(rules, &mut rng) {
            let [own, other] =
                [board.to_move(), !board.to_move()].map(|mark| winning_cells(&board, mark));
            let mut urgent = if own.is_empty() { other } else { own };
            urgent.retain(|&cell| board.foul(cell).is_none());
            let best = searcher.search(&board, &spent, &mut rng).unwrap().best;
            assert!(urgent.contains(&best) || urgent.is_empty() && board.check_move(best).is_ok());
        }
    }
}

#[test]
fn the_solver_confirms_the_results_that_the_search_sees() {
    let (endless, mut rng) = (Budget::new(Duration::MAX), Rng::with_seed(3));
    for (size, win, first) in [(4, 3, 2), (5, 4, 8), (7, 5, 24)].repeat(20) {
        let rules = Rules::new(size, win).unwrap();
        let mut searcher = Searcher::new(rules, 1 << 16);
        for (board, _) in random_game(rules, &mut rng).iter().skip(first) {
            if let Some(moves) = searcher.search(board, &nodes(300), &mut rng).unwrap().wins_in {
                let seen = if moves > 0 { Value::Win } else { Value::Loss };
                assert_eq!(solve(board, &endless, |_| ()).value, seen, "{board:?}");
            }
        }
    }
}

#[test]
fn lines_are_as_many_as_asked_for_legal_and_best_first() {
    let mut rng = Rng::with_seed(7);
    for rules in [(3, 3), (9, 5)].into_iter().flat_map(each_rule) {
        let mut searcher = Searcher::new(rules, 1 << 16);
        for (board, _) in random_game(rules, &mut rng) {
            let lines = searcher.lines(&board, 4, &nodes(rng.u64(..800)), &mut rng);
            assert_eq!(lines.len(), board.legal_moves().count().min(4));
            assert!(lines.is_sorted_by(|a, b| a.score >= b.score && a.best != b.best));
            for estimate in lines {
                assert_eq!(estimate.line[0], estimate.best);
                let mut line = Line::new(board.clone());
                assert!(estimate.line.iter().all(|&cell| line.play(cell).is_ok()));
            }
        }
    }
}

#[test]
fn wins_by_fours_are_seen_at_the_first_depths() {
    let rules = Rules::new(15, 5).unwrap();
    for row in include_str!("../../../tests/data/forced-wins.tsv").lines().skip(1) {
        let mut board = Board::new(rules);
        let moves = row.split_whitespace().filter(|word| word.contains(':'));
        for cell in moves.map(|word| Notation::Any.parse(word, rules).unwrap()) {
            board.place(cell).unwrap();
        }
        let mut searcher = Searcher::new(board.rules(), 1 << 16);
        let estimate = searcher.search(&board, &nodes(5_000), &mut Rng::with_seed(0)).unwrap();
        assert!(estimate.wins_in > Some(0) && estimate.depth <= 2, "{row}");
    }
}

#[test]
fn a_shallow_search_never_loses_to_casual_and_wins_where_there_is_room() {
    let (budget, mut rng) = (nodes(600), Rng::with_seed(4));
    for (size, win) in [(26, 1), (26, 3), (9, 4), (15, 5), (26, 5), (19, 6), (12, 7), (10, 10)] {
        let mut line = Line::new(Board::new(Rules::new(size, win).unwrap()));
        let mut searcher = Searcher::new(line.board().rules(), 1 << 16);
        let mut casual = Computer::new(Level::Casual, 0);
        while line.outcome().is_none() {
            let cell = match line.board().to_move() {
                Mark::O => searcher.search(line.board(), &budget, &mut rng).unwrap().best,
                Mark::X => casual.choose(line.board(), &budget).unwrap(),
            };
            line.play(cell).unwrap();
        }
        let is_enough = |end| end == Outcome::Won(Mark::O) || end == Outcome::Drawn && win > 5;
        assert!(line.outcome().is_some_and(is_enough), "{size},{win}");
    }
}
