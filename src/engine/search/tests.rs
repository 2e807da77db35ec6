//! Holds the search's own board to the Model, and its fast ways to its plain ones.

use std::array::from_fn;

use fastrand::Rng;

use super::evaluator::Evaluator;
use super::kernel::{Aligned, Kernel};
use super::position::Position;
use super::shape::Threat;
use super::square::Square;
use super::view::View;
use super::weights::{BUILT_IN, WIDTH};
use super::{Goal, Searcher};
use crate::engine::Budget;
use crate::model::{Board, Cell, Mark, Rule, Rules};

/// The board under each rule that fits it.
fn each_rule((size, win): (usize, usize)) -> impl Iterator<Item = Rules> {
    Rule::ALL.iter().flat_map(move |&rule| Rules::new(size, win).unwrap().with_rule(rule))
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
                let threats = |it: &Position| Mark::ALL.map(|mark| it.threat_hash(mark));
                assert_eq!(threats(&kept.position), threats(&fresh.position));
                assert_eq!(kept.evaluate(), fresh.evaluate());
            }
            kept.position.play((*cell).into());
            kept.update();
        }
    }
}

#[test]
fn lines_come_best_first() {
    let (rules, mut rng) = (Rules::new(9, 5).unwrap(), Rng::with_seed(7));
    let mut searcher = Searcher::new(rules, 1 << 16);
    for (board, _) in random_game(rules, &mut rng) {
        let budget = Budget::unlimited().with_nodes(rng.u64(..800));
        let lines = searcher.run(&board, &[], Goal::Lines(4), &budget, &mut rng);
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score) && !lines.is_empty(), "{board:?}");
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
            let (position, mover) = (Position::new(&board, &[]), board.to_move());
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
