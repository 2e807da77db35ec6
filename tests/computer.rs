//! The computer's levels, through whole games and chosen positions.

use std::collections::HashSet;
use std::time::Duration;

use tictactoe::engine::{Budget, Computer, solve};
use tictactoe::{Board, Cell, Level, Mark, Rules, Value};

fn no_limit() -> Budget {
    Budget::new(Duration::MAX)
}

fn position(size: usize, win: usize, moves: &[(i32, i32)]) -> Board {
    let mut board = Board::new(Rules::new(size, win).unwrap());
    moves.iter().for_each(|&(i, j)| board.place(Cell::new(i, j)).unwrap());
    board
}

/// The different moves that `level` plays on `board` over twenty seeds.
fn choices(level: Level, board: &Board, time: Duration) -> HashSet<(i32, i32)> {
    let choice = |seed| Computer::new(level, seed).choose(board, &Budget::new(time)).unwrap();
    (0..20).map(choice).map(|cell| (cell.i(), cell.j())).collect()
}

/// Plays to the end, and returns the moves and the winner. O is the first of `players`.
fn play_out(
    mut board: Board,
    mut players: [Computer; 2],
    time: Duration,
) -> (Vec<Cell>, Option<Mark>) {
    let mut moves = Vec::new();
    while let Some(cell) = players[board.turn() as usize].choose(&board, &Budget::new(time)) {
        board.place(cell).unwrap();
        moves.push(cell);
        if board.check_lanes(cell.i(), cell.j()) {
            return (moves, board.get(cell));
        }
    }
    (moves, None)
}

/// Whether some series of moves by `person` beats `computer`.
fn can_be_beaten(computer: &mut Computer, board: &Board, person: Mark) -> bool {
    let moves: Vec<Cell> = if board.to_move() == person {
        board.free_cells().collect()
    } else {
        computer.choose(board, &no_limit()).into_iter().collect()
    };
    moves.into_iter().any(|cell| {
        let mut next = board.clone();
        next.place(cell).unwrap();
        if next.check_lanes(cell.i(), cell.j()) {
            board.to_move() == person
        } else {
            can_be_beaten(computer, &next, person)
        }
    })
}

#[test]
fn only_best_is_sure_not_to_lose_tic_tac_toe() {
    let beatable = |level, person| {
        (0..10).any(|seed| {
            can_be_beaten(&mut Computer::new(level, seed), &position(3, 3, &[]), person)
        })
    };
    for person in Mark::ALL {
        assert!(beatable(Level::Novice, person));
        assert!(!beatable(Level::Best, person));
    }
    assert!(beatable(Level::Casual, Mark::O));
}

#[test]
fn from_casual_up_a_win_is_taken_and_else_a_threat_is_blocked_with_no_time_at_all() {
    for (size, win) in [(3, 3), (5, 4), (15, 5), (26, 26)] {
        let mut moves: Vec<_> = (0..win as i32 - 1).flat_map(|j| [(0, j), (2, j)]).collect();
        let both_threaten = position(size, win, &moves);
        moves.pop();
        let o_threatens = position(size, win, &moves);
        let gap = HashSet::from([(0, win as i32 - 1)]);
        for level in [Level::Casual, Level::Strong, Level::Best] {
            assert_eq!(choices(level, &both_threaten, Duration::ZERO), gap);
            assert_eq!(choices(level, &o_threatens, Duration::ZERO), gap);
        }
    }
}

#[test]
fn novice_sometimes_overlooks_a_threat() {
    let moves = choices(Level::Novice, &position(3, 3, &[(0, 0), (2, 1), (0, 1)]), Duration::MAX);
    assert!(moves.contains(&(0, 2)) && moves.len() > 1);
}

#[test]
fn best_opens_in_any_corner_because_that_leaves_only_one_safe_reply() {
    let corners = HashSet::from([(0, 0), (0, 2), (2, 0), (2, 2)]);
    assert_eq!(choices(Level::Best, &position(3, 3, &[]), Duration::MAX), corners);
}

#[test]
fn best_wins_three_in_a_row_in_three_moves_without_needing_a_clock() {
    for size in [4, 5, 15, 26] {
        let players = [0, 1].map(|seed| Computer::new(Level::Best, seed));
        let (moves, winner) = play_out(position(size, 3, &[]), players, Duration::MAX);
        assert_eq!((moves.len(), winner), (5, Some(Mark::O)));
    }
}

#[test]
fn best_keeps_a_proved_draw_with_any_amount_of_memory() {
    for bytes in [0, 50_000, usize::MAX] {
        let players = [0, 1].map(|seed| Computer::new(Level::Best, seed).with_memory(bytes));
        let mut board = position(5, 4, &[(2, 2), (1, 1)]);
        for cell in play_out(board.clone(), players, Duration::MAX).0 {
            board.place(cell).unwrap();
            assert_eq!(solve(&board, &no_limit(), |_| ()).value, Value::Draw);
        }
    }
}

#[test]
fn a_seed_repeats_its_game_and_other_seeds_play_other_games() {
    for &level in Level::ALL {
        let game = |seed: u64| {
            let players = [seed, !seed].map(|seed| Computer::new(level, seed));
            play_out(position(4, 4, &[]), players, Duration::MAX).0
        };
        assert_eq!(game(0), game(0), "{level}");
        assert!((0..6).map(game).collect::<HashSet<_>>().len() > 2, "{level}");
    }
}

#[test]
fn each_level_beats_the_one_below() {
    for pair in Level::ALL.windows(2) {
        let lead = |seed: u64| {
            let side = seed as usize % 2;
            let players = [1 - side, side].map(|index| Computer::new(pair[index], seed));
            let (_, winner) = play_out(position(5, 4, &[]), players, Duration::MAX);
            winner.map_or(0, |mark| if mark == Mark::ALL[side] { 1 } else { -1 })
        };
        assert!((0..20).map(lead).sum::<i32>() > 0, "{pair:?}");
    }
}

#[test]
fn every_level_finishes_a_legal_game_under_any_rules_with_no_time() {
    for (size, win) in [(3, 1), (3, 2), (4, 4), (8, 5), (9, 9), (17, 3), (26, 5)] {
        for &level in Level::ALL {
            let players = [0, 1].map(|seed| Computer::new(level, seed));
            let (moves, winner) = play_out(position(size, win, &[]), players, Duration::ZERO);
            assert!(winner.is_some() || moves.len() == size * size);
        }
    }
}

#[test]
fn one_computer_follows_changes_of_board_and_side() {
    let mut computer = Computer::new(Level::Best, 0);
    let mut choose = |board: Board| computer.choose(&board, &no_limit()).unwrap();
    assert_eq!(choose(position(3, 3, &[(0, 0)])), Cell::new(1, 1));
    assert_eq!(choose(position(5, 3, &[])), Cell::new(2, 2));
    assert_eq!(choose(position(3, 3, &[(2, 2)])), Cell::new(1, 1));
}

#[test]
fn cancelling_from_another_thread_ends_a_search_that_has_no_limit() {
    let (board, budget) = (position(15, 5, &[(7, 7), (6, 6)]), no_limit());
    let mut computer = Computer::new(Level::Best, 0);
    let choice = std::thread::scope(|scope| {
        let search = scope.spawn(|| computer.choose(&board, &budget));
        std::thread::sleep(Duration::from_millis(20));
        budget.cancel();
        search.join().unwrap()
    });
    assert_eq!(board.get(choice.unwrap()), None);
}
