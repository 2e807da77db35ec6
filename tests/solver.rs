//! The solver, hints and reviews, held to published values and to a plain minimax.

use std::collections::HashMap;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tictactoe::engine::{Budget, Computer, Solution, Verdict, hint, review, solve};
use tictactoe::{Board, Cell, Level, Mark, Rules, Value};

fn unlimited() -> Budget {
    Budget::new(Duration::MAX)
}

fn solved(board: &Board) -> Solution {
    solve(board, &unlimited(), |_| ())
}

/// Reads `row:column` cells that are separated by spaces.
fn cells(text: &str) -> Vec<Cell> {
    let cell = |word: &str| {
        let (row, column) = word.split_once(':').unwrap();
        Cell::new(row.parse::<i32>().unwrap() - 1, column.parse::<i32>().unwrap() - 1)
    };
    text.split_whitespace().map(cell).collect()
}

fn after(board: &Board, cell: Cell) -> Board {
    let mut next = board.clone();
    next.place(cell).unwrap();
    next
}

fn board(size: usize, win: usize, moves: &str) -> Board {
    let empty = Board::new(Rules::new(size, win).unwrap());
    cells(moves).into_iter().fold(empty, |board, cell| after(&board, cell))
}

/// Each row of a table as its board and its remaining columns.
fn rows(table: &str) -> impl Iterator<Item = (Board, Vec<&str>)> {
    table.lines().skip(1).map(|row| {
        let columns: Vec<&str> = row.split('\t').collect();
        let board = board(columns[0].parse().unwrap(), columns[1].parse().unwrap(), columns[2]);
        (board, columns[3..].to_vec())
    })
}

/// Plain minimax on the Model's board. A win in one scores `WIN`, and each further move of
/// either side takes one off.
#[derive(Default)]
struct Minimax(HashMap<Board, i32>);

const WIN: i32 = 100;

impl Minimax {
    fn position(&mut self, board: &Board) -> i32 {
        if let Some(&score) = self.0.get(board) {
            return score;
        }
        let score = board.free_cells().map(|cell| self.of_move(board, cell)).max().unwrap_or(0);
        self.0.insert(board.clone(), score);
        score
    }

    fn of_move(&mut self, board: &Board, cell: Cell) -> i32 {
        let next = after(board, cell);
        if next.check_lanes(cell.i(), cell.j()) {
            return WIN;
        }
        let reply = self.position(&next);
        reply.signum() - reply
    }
}

fn value(score: i32) -> Value {
    [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize]
}

/// An unfinished game with about `free` cells left. It avoids threats where it can, because
/// random play leaves little but wins in one.
fn late_position(rules: Rules, free: usize, seed: u64) -> Board {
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
        let mut moves: Vec<_> = board.free_cells().filter(|&cell| !wins(&board, cell)).collect();
        rng.shuffle(&mut moves);
        let Some(cell) = moves.into_iter().min_by_key(threatens) else { break };
        board = after(&board, cell);
    }
    board
}

fn rules(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Rules> {
    sizes.prop_flat_map(|size| (1..=size).prop_map(move |win| Rules::new(size, win).unwrap()))
}

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Holds the solver's value and move, and the exact length of `best`'s choice, to minimax.
fn check_against_minimax(board: &Board, minimax: &mut Minimax) {
    let score = minimax.position(board);
    let solution = solved(board);
    assert_eq!(solution.value, value(score), "{board:?}");
    assert_eq!(value(minimax.of_move(board, solution.best.unwrap())), value(score), "{board:?}");
    let choice = Computer::new(Level::Best, 0).choose(board, &unlimited()).unwrap();
    assert_eq!(minimax.of_move(board, choice), score, "{choice} on {board:?}");
}

#[test]
fn every_solved_position_gets_its_value_and_a_move_that_keeps_it() {
    for (board, columns) in rows(include_str!("data/solved-positions.tsv")) {
        let solution = solved(&board);
        assert_eq!(solution.value.to_string(), columns[0], "{board:?}");
        assert!(cells(columns[1]).contains(&solution.best.unwrap()), "{solution:?} on {board:?}");
    }
}

#[test]
fn every_forced_win_is_proved_and_so_is_the_loss_after_its_move() {
    for (board, _) in rows(include_str!("data/forced-wins.tsv")) {
        let solution = solved(&board);
        assert_eq!(solution.value, Value::Win);
        assert_eq!(solved(&after(&board, solution.best.unwrap())).value, Value::Loss);
    }
}

#[test]
fn empty_boards_have_their_published_values() {
    for (size, win) in [(3, 3), (4, 4), (5, 4), (5, 5), (6, 5), (7, 5)] {
        assert_eq!(solved(&board(size, win, "")).value, Value::Draw, "{size},{win}");
    }
    for (size, win) in [(4, 3), (5, 3), (6, 4)] {
        assert_eq!(solved(&board(size, win, "")).value, Value::Win, "{size},{win}");
    }
}

#[test]
fn every_position_of_tic_tac_toe_agrees_with_minimax() {
    let mut minimax = Minimax::default();
    minimax.position(&board(3, 3, ""));
    let boards: Vec<Board> = minimax.0.keys().filter(|board| !board.is_full()).cloned().collect();
    assert_eq!(boards.len(), 5478 - 958);
    boards.iter().for_each(|board| check_against_minimax(board, &mut minimax));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn late_positions_agree_with_minimax(rules in rules(3..=7), free in 1..=9_usize, seed: u64) {
        let board = late_position(rules, free, seed);
        // Short lines end the game while the board is still too open for minimax.
        if board.free_cells().count() <= 9 {
            check_against_minimax(&board, &mut Minimax::default());
        } else {
            prop_assert_eq!(solved(&board).value, Value::Win);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Too early for minimax, so this is where zones and pairings do their work.
    #[test]
    fn a_value_is_the_best_of_the_values_after_each_move(
        (size, win) in prop::sample::select(&[(4, 3), (4, 4), (5, 4), (6, 4), (6, 5)]),
        marks in 4..=12_usize,
        seed: u64,
    ) {
        let board = late_position(Rules::new(size, win).unwrap(), size * (size - 1) + 4 - marks, seed);
        let replies: Vec<_> = board.free_cells().map(|cell| solved(&after(&board, cell)).value).collect();
        let expected = match (replies.contains(&Value::Loss), replies.contains(&Value::Draw)) {
            (true, _) => Value::Win,
            (_, true) => Value::Draw,
            _ => Value::Loss,
        };
        prop_assert_eq!(solved(&board).value, expected);
    }
}

/// X mirrors O, so the free cells are symmetric while the lines are not. A table key or a
/// symmetry that leaves out either side's lines calls these wins draws.
#[test]
fn mirrored_positions_agree_with_minimax() {
    for moves in [
        "4:2 4:4 3:1 3:5 2:2 2:4 5:4 5:2 5:1 5:5 1:4 1:2 1:1 1:5",
        "2:1 2:5 5:2 5:4 1:2 1:4 4:5 4:1 5:5 5:1 3:5 3:1 1:1 1:5",
    ] {
        check_against_minimax(&board(5, 4, moves), &mut Minimax::default());
    }
}

#[test]
fn the_largest_board_is_solved_for_the_shortest_and_longest_lines() {
    for (win, value) in [(1, Value::Win), (2, Value::Win), (3, Value::Win), (26, Value::Draw)] {
        assert_eq!(solved(&board(26, win, "")).value, value, "{win} in a row");
    }
}

#[test]
fn a_finished_game_has_a_value_but_no_move_and_no_hint() {
    for (moves, value) in [
        ("1:1 2:1 1:2 2:2 1:3", Value::Loss),
        ("1:1 2:1 1:2 2:2 1:3 3:3", Value::Win),
        ("1:1 2:2 1:2 1:3 3:1 2:1 2:3 3:2 3:3", Value::Draw),
    ] {
        let board = board(3, 3, moves);
        let solution = solved(&board);
        assert_eq!((solution.value, solution.best), (value, None));
        assert_eq!(hint(&board, &unlimited()), None);
    }
}

#[test]
fn a_cancelled_solver_reports_progress_then_claims_nothing_and_still_names_a_move() {
    let (board, budget) = (board(15, 5, "8:8"), unlimited());
    let mut reported = 0;
    let solution = solve(&board, &budget, |nodes| {
        reported = nodes;
        budget.cancel();
    });
    assert_eq!(solution.value, Value::Unknown);
    assert!((1..=solution.nodes).contains(&reported));
    assert_eq!(board.get(solution.best.unwrap()), None);
}

#[test]
fn hints_give_their_reason() {
    for (size, moves, value, reason) in [
        (3, "1:1 2:1 1:2 2:2", Value::Win, "wins in 1"),
        (3, "1:1 2:2 1:2", Value::Draw, "blocks O's row and keeps the draw"),
        (3, "1:1 1:2 2:2 3:3", Value::Win, "makes two threats and wins in 2"),
        (3, "1:1 1:2 2:2", Value::Loss, "blocks O's diagonal, but O wins in 2"),
        (3, "1:1", Value::Draw, "keeps the draw"),
        (5, "", Value::Win, "wins in 3"),
    ] {
        let hint = hint(&board(size, 3, moves), &unlimited()).unwrap();
        assert_eq!((hint.value, hint.reason.as_str()), (value, reason));
    }
}

#[test]
fn a_hint_without_a_proof_says_so_and_still_blocks() {
    let board = board(15, 5, "1:1 8:8 2:1 9:9 3:1 8:10 4:1");
    let hint = hint(&board, &Budget::new(Duration::ZERO)).unwrap();
    assert_eq!((hint.cell, hint.value), (Cell::new(4, 0), Value::Unknown));
    assert_eq!(hint.reason, "blocks O's column and looks best (estimated)");
}

fn reviewed(start: &Board, moves: &[Cell], time_per_move: Duration) -> Vec<Verdict> {
    let mut verdicts = Vec::new();
    review(start, moves, time_per_move, &unlimited(), |verdict| verdicts.push(verdict));
    verdicts.sort_by_key(|verdict| verdict.number);
    verdicts
}

#[test]
fn a_review_names_each_mistake_and_a_better_move() {
    let verdicts = reviewed(&board(3, 3, ""), &cells("1:1 1:2 2:2 3:3 1:3"), Duration::MAX);
    let lines: Vec<String> = verdicts.iter().map(Verdict::to_string).collect();
    assert_eq!(
        lines[..4],
        [
            "move 1, O at 1:1, kept the draw",
            "move 2, X at 1:2, turned a draw into a loss; 2:2 held",
            "move 3, O at 2:2, kept the win",
            "move 4, X at 3:3, was lost already",
        ]
    );
    assert!(lines[4].starts_with("move 5, O at 1:3, turned a win into a draw; "), "{lines:?}");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn reviews_of_random_games_agree_with_minimax(moves in Just(Rules::default().cells().collect::<Vec<_>>()).prop_shuffle()) {
        let (mut board, mut minimax) = (board(3, 3, ""), Minimax::default());
        for verdict in reviewed(&board, &moves, Duration::MAX) {
            let (before, kept) = (minimax.position(&board), minimax.of_move(&board, verdict.cell));
            prop_assert!(verdict.proved);
            prop_assert_eq!((verdict.mark, verdict.before, verdict.after), (board.to_move(), value(before), value(kept)));
            let better = verdict.better.map(|cell| value(minimax.of_move(&board, cell)));
            prop_assert_eq!(better, (value(kept) != value(before)).then_some(value(before)));
            if kept == WIN {
                break;
            }
            board = after(&board, verdict.cell);
        }
    }
}

#[test]
fn a_review_without_proofs_says_so() {
    let verdicts = reviewed(&board(15, 5, ""), &cells("8:8 7:7"), Duration::ZERO);
    assert_eq!(verdicts.iter().map(|verdict| verdict.mark).collect::<Vec<_>>(), Mark::ALL);
    assert!(verdicts.iter().all(|verdict| !verdict.proved));
    assert!(verdicts.iter().all(|verdict| verdict.to_string().ends_with("(estimated)")));
}

#[test]
fn a_review_stops_at_an_illegal_move_and_when_cancelled() {
    let start = board(3, 3, "");
    assert_eq!(reviewed(&start, &cells("1:1 2:2 2:2 3:3"), Duration::MAX).len(), 2);
    let (budget, mut count) = (unlimited(), 0);
    review(&start, &cells("1:1 2:2 3:3"), Duration::MAX, &budget, |_| {
        count += 1;
        budget.cancel();
    });
    assert_eq!(count, 1);
}
