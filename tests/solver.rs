//! The solver, held to published values and to a plain minimax under every rule.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tictactoe::engine::{Budget, Computer, Solution, hint, solve, solve_in_steps};
use tictactoe::{Board, Cell, Level, Outcome, Rule, Rules, Threat, Value};

use crate::common::minimax::*;
use crate::common::seeded;

/// Each row of a table as its board and its remaining columns.
fn rows(table: &str) -> impl Iterator<Item = (Board, Vec<&str>)> {
    table.lines().skip(1).map(|row| {
        let columns: Vec<&str> = row.split('\t').collect();
        let board = board(columns[0].parse().unwrap(), columns[1].parse().unwrap(), columns[2]);
        (board, columns[3..].to_vec())
    })
}

fn rules(sizes: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Rules> {
    sizes.prop_flat_map(|size| (1..=size).prop_map(move |win| Rules::new(size, win).unwrap()))
}

fn first_proof(board: &Board, budget: Budget) -> Solution {
    solve_in_steps(board, &budget, |_| (), |_| budget.cancel())
}

/// Holds the solver's value and line, and the exact length of `best`'s choice, to minimax.
fn check_against_minimax(board: &Board, minimax: &mut Minimax) {
    let score = minimax.position(board);
    let solution = solved(board);
    assert_eq!(solution.value, value(score), "{board:?}");
    assert_eq!(value(minimax.of_move(board, solution.best.unwrap())), value(score), "{board:?}");
    assert_eq!(solution.wins_in, wins_in(score), "{board:?}");
    assert_eq!(solution.is_shortest, score != 0, "{board:?}");
    check_line(board, solution.value, solution.wins_in, &solution.line);
    minimax.check_play(board, &solution.line);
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
        check_line(&board, solution.value, solution.wins_in, &solution.line);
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
fn two_threads_prove_what_one_does() {
    let solved = |board: &Board| solve(board, &unlimited().with_threads(2), |_| ()).value;
    assert_eq!([(5, 4), (7, 5)].map(|(size, win)| solved(&board(size, win, ""))), [Value::Draw; 2]);
    for (board, columns) in rows(include_str!("data/solved-positions.tsv")) {
        assert_eq!(solved(&board).to_string(), columns[0], "{board:?}");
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

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn late_positions_under_standard_agree_with_minimax(size in 4..=7_usize, win in 2..=5_usize, free in 2..=8_usize, seed: u64) {
        let board = late_position(under(Rule::Standard, size, win.min(size - 1)), free, seed);
        if board.free_cells().count() <= 9 && board.outcome().is_none() {
            check_against_minimax(&board, &mut Minimax::default());
        }
    }

    #[test]
    fn late_positions_under_renju_agree_with_minimax(size in 6..=9_usize, free in 2..=8_usize, seed: u64) {
        let board = crowded(under(Rule::Renju, size, 5), free, seed);
        if board.outcome().is_none() {
            check_against_minimax(&board, &mut Minimax::default());
        }
    }
}

/// Each position is a stalemate that White has won, with a few stones taken off.
#[test]
fn wins_that_leave_black_no_cell_agree_with_minimax() {
    let is_won_by_stalemate = |board: &Board| {
        let has_line = board.rules().cells().any(|it| board.check_lanes(it.i(), it.j()));
        !has_line && board.outcome() == Some(Outcome::Won(!board.black()))
    };
    let ends = (0..).map(|seed| crowded(under(Rule::Renju, 7, 5), 1 + seed as usize % 2, seed));
    let (mut rng, mut lengths) = (fastrand::Rng::with_seed(0), BTreeSet::new());
    for end in ends.filter(is_won_by_stalemate).take(100) {
        for count in (1..=6).cycle().take(60) {
            let mut board = end.clone();
            (0..count).for_each(|_| board.take_back(Cell::new(rng.i32(0..7), rng.i32(0..7))));
            if board.outcome().is_none() {
                check_against_minimax(&board, &mut Minimax::default());
                let Solution { line, wins_in, .. } = solved(&board);
                let last = line.iter().fold(board, |board, &cell| after(&board, cell));
                lengths.extend(wins_in.filter(|_| is_won_by_stalemate(&last)));
            }
        }
    }
    assert!(lengths.is_superset(&[1, 2, 3].into()), "{lengths:?}");
}

/// A board with `free` cells left that is mostly black, so that fouls and overlines are common.
fn crowded(rules: Rules, free: usize, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let (mut board, mut cells) = (Board::new(rules), rules.cells().collect::<Vec<_>>());
    rng.shuffle(&mut cells);
    for &cell in &cells[free..] {
        let liked = if rng.u32(..3) == 0 { !board.black() } else { board.black() };
        for mark in [liked, !liked] {
            board.put(cell, mark).unwrap();
            if !board.check_lanes(cell.i(), cell.j()) || mark != liked {
                break;
            }
            board.take_back(cell);
        }
    }
    board.with_turn(tictactoe::Mark::ALL[rng.usize(..2)])
}

#[test]
fn a_six_is_no_win_under_standard_and_a_forbidden_block_is_no_defence() {
    let value =
        |rule, moves| solve(&played(under(rule, 15, 5), &cells(moves)), &nodes(2_000), |_| ());
    let six = "8:3 1:1 8:4 1:5 8:5 1:9 8:7 1:13 8:8 8:2";
    assert_eq!(value(Rule::Freestyle, six).wins_in, Some(1));
    assert_ne!(value(Rule::Standard, six).wins_in, Some(1));
    // X makes a four on the diagonal, and O's block on 8:8 would be two open threes.
    let foul = "8:9 4:4 8:10 5:5 9:8 6:6 10:8 15:1 3:3";
    let win = value(Rule::Renju, foul);
    assert_eq!((win.value, win.wins_in, win.line[0]), (Value::Win, Some(2), cells("7:7")[0]));
    assert_ne!(value(Rule::Standard, foul).value, Value::Win);
}

#[test]
fn boards_on_which_every_line_can_be_blocked_are_draws_under_standard() {
    for (size, win) in [(3, 3), (4, 4), (6, 5), (15, 14)] {
        assert_eq!(solved(&Board::new(under(Rule::Standard, size, win))).value, Value::Draw);
    }
}

#[test]
fn wins_that_need_threes_and_quiet_moves_are_proved_to_the_winning_mark() {
    let games = include_str!("data/quiet-wins.tsv").lines().skip(1).step_by(6);
    let games = games.map(|row| row.split_once('\t').unwrap().0);
    for moves in games.chain(["6:6 5:10 10:6 7:6 6:7 8:9 8:6 7:5"]) {
        let board = board(15, 5, moves);
        let solution = first_proof(&board, nodes(3_000_000));
        assert_eq!(solution.value, Value::Win, "{moves}");
        check_line(&board, solution.value, solution.wins_in, &solution.line);
    }
}

/// A proof skips the replies that it holds to be beside the point. Here each is played out.
#[test]
fn every_reply_to_a_proved_win_loses_in_time_under_every_rule() {
    for (seed, rule) in (0..).zip(Rule::ALL.iter().copied().cycle().take(6)) {
        let puzzle =
            tictactoe::engine::Puzzle::new(under(rule, 9, 5), 4, seed, &unlimited()).unwrap();
        let board = after(&puzzle.board(), puzzle.line()[0]);
        for reply in board.legal_moves() {
            let solution = solved(&after(&board, reply));
            assert!(
                solution.value == Value::Win && solution.wins_in <= Some(3),
                "{reply} {puzzle:?}"
            );
            check_line(&after(&board, reply), Value::Win, solution.wins_in, &solution.line);
        }
    }
}

#[test]
fn what_is_left_of_a_budget_shortens_the_win() {
    let moves = cells("8:8 9:9 7:8 10:8 7:9 7:10 5:9 9:7 9:8 11:9");
    let (board, mut lengths) = (played(under(Rule::Renju, 15, 5), &moves), Vec::new());
    let budget = nodes(5_000_000);
    let note = |found: &Solution| {
        check_line(&board, Value::Win, found.wins_in, &found.line);
        lengths.extend(found.wins_in);
        if found.wins_in <= Some(11) {
            budget.cancel();
        }
    };
    let solution = solve_in_steps(&board, &budget, |_| (), note);
    assert!(lengths.len() > 1 && lengths.is_sorted_by(|a, b| a > b), "{lengths:?}");
    assert!(solution.wins_in <= Some(11) && !solution.is_shortest, "{solution:?}");
}

/// A middle game on 9×9: marks scattered around the centre, with no line one mark short.
fn middle_game(rule: Rule, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut board = Board::new(under(rule, 9, 5));
    for _ in 0..20 {
        let mut next = board.clone();
        let is_placed = next.place(Cell::new(rng.i32(2..7), rng.i32(1..8))).is_ok();
        let threats = next.threats(board.to_move());
        if is_placed && threats.iter().all(|&(_, threat)| threat == Threat::Four) {
            board = next;
        }
    }
    board
}

/// Whether the side to move wins by continuous fours, with every order tried on the Model's board.
fn wins_by_fours(board: &Board) -> bool {
    board.threats(board.to_move()).into_iter().any(|(cell, threat)| {
        let next = after(board, cell);
        let wins = |mark| next.threats(mark).into_iter().filter(|found| found.1 == Threat::Win);
        threat == Threat::Win
            || wins(next.to_move()).next().is_none()
                && wins(board.to_move()).all(|(block, _)| {
                    next.foul(block).is_some() || wins_by_fours(&after(&next, block))
                })
    })
}

/// Plays out a proved win: every reply at the first turn, and a random one at each later turn.
fn check_every_reply(board: &Board, solution: &Solution, rng: &mut fastrand::Rng, is_first: bool) {
    check_line(board, Value::Win, solution.wins_in, &solution.line);
    let next = after(board, solution.best.unwrap());
    let mut replies: Vec<Cell> = next.legal_moves().collect();
    rng.shuffle(&mut replies);
    replies.truncate(if is_first { usize::MAX } else { 1 });
    for reply in replies {
        let board = after(&next, reply);
        let rest = first_proof(&board, nodes(3_000_000));
        assert_eq!(rest.value, Value::Win, "{board:?}");
        check_every_reply(&board, &rest, rng, false);
    }
}

#[test]
fn middle_games_agree_with_brute_force_under_every_rule() {
    for &rule in Rule::ALL {
        let (mut by_fours, mut by_threats) = (0, 0);
        for seed in 0..40 {
            let board = middle_game(rule, seed);
            let solution = first_proof(&board, nodes(10_000));
            if wins_by_fours(&board) {
                by_fours += 1;
                assert_eq!(solution.value, Value::Win, "{board:?}");
            } else if solution.value == Value::Win && by_threats < 2 {
                by_threats += 1;
                check_every_reply(&board, &solution, &mut fastrand::Rng::with_seed(seed), true);
            }
        }
        assert!(by_fours > 2 && by_threats == 2, "{rule}: {by_fours} and {by_threats}");
    }
}
