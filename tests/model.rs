//! The Model: its checks, its lines and the rules of play.

use std::collections::{HashMap, HashSet};

use proptest::prelude::*;
use tictactoe::{
    Board, Cell, Event, Mark, Model, MoveError, NextRound, Notation, Outcome, Reason, Rules, Setup,
    Win,
};

use crate::common;

/// Plays cells by their numbers.
fn after(mut model: Model, numbers: &[i32]) -> Model {
    let size = model.board_size() as i32;
    numbers.iter().for_each(|n| model.set((n - 1) / size, (n - 1) % size).unwrap());
    model
}

fn on(size: usize, win: usize) -> Model {
    Model::new(Setup::new(Rules::new(size, win).unwrap()))
}

#[test]
fn initialize_gives_an_empty_board_on_which_three_win() {
    let model = Model::initialize(5).unwrap();
    assert_eq!(model.cells(), vec![vec![-1; 5]; 5]);
    assert_eq!((model.turn(), model.board_size(), model.rules().win_length()), (0, 5, 3));
    assert_eq!(model.game().outcome(), None);
    assert!([0, 2, 27, usize::MAX].into_iter().all(|size| Model::initialize(size).is_err()));
}

#[test]
fn every_game_of_tic_tac_toe_adds_up() {
    fn explore(
        model: &mut Model,
        games: &mut HashMap<Option<Mark>, u32>,
        seen: &mut [HashSet<Board>; 2],
    ) {
        let is_over = model.game().outcome().is_some();
        seen[usize::from(is_over)].insert((**model).clone());
        if is_over {
            *games.entry(model.winner()).or_default() += 1;
            return;
        }
        for cell in model.free_cells().collect::<Vec<_>>() {
            model.set(cell.i(), cell.j()).unwrap();
            explore(model, games, seen);
            model.undo();
        }
    }
    let (mut model, mut games, mut seen) = (Model::default(), HashMap::new(), Default::default());
    explore(&mut model, &mut games, &mut seen);
    assert_eq!(games, [(Some(Mark::O), 131_184), (Some(Mark::X), 77_904), (None, 46_080)].into());
    assert_eq!((seen[0].len() + seen[1].len(), seen[1].len()), (5_478, 958));
    assert_eq!(model.game().score().rounds(), 0);
}

#[test]
fn the_checks_agree_with_a_naive_scan_and_with_the_combinations() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (size, win) in Rules::SIZES.flat_map(|size| (1..=size).map(move |win| (size, win))) {
        let rules = Rules::new(size, win).unwrap();
        let combinations = rules.winning_combinations();
        let spare = size - win + 1;
        assert_eq!(
            combinations.len(),
            if win == 1 { size * size } else { 2 * spare * (size + spare) }
        );

        // Chance alone makes no long line, so O is handed one, with or without a hole.
        let mut planted = rng.choice(&combinations).unwrap().clone();
        let mut others: Vec<Cell> = rules.cells().filter(|cell| !planted.contains(cell)).collect();
        rng.shuffle(&mut planted);
        rng.shuffle(&mut others);
        let mut board = Board::new(rules);
        for &cell in planted.iter().skip(rng.usize(..2)) {
            board.place(cell).unwrap();
            board.place(others.pop().unwrap()).unwrap();
        }
        others.iter().take(rng.usize(..=others.len())).for_each(|&cell| board.place(cell).unwrap());

        let is_line = |line: &&Vec<Cell>| {
            board.get(line[0]).is_some() && line.iter().all(|&c| board.get(c) == board.get(line[0]))
        };
        let in_lines: HashSet<&Cell> = combinations.iter().filter(is_line).flatten().collect();
        for (i, j) in (-1..=size as i32).flat_map(|i| (-1..=size as i32).map(move |j| (i, j))) {
            let piece = board.get(Cell::new(i, j));
            let same =
                |di: i32, dj: i32| piece.is_some() && board.get(Cell::new(i + di, j + dj)) == piece;
            let k = win as i32;
            let run =
                |di, dj| (1 - k..=0).any(|from| (from..from + k).all(|t| same(t * di, t * dj)));
            let sides = [Board::check_l, Board::check_r, Board::check_u, Board::check_d]
                .map(|check| check(&board, i, j));
            let corners = [Board::check_ul, Board::check_ur, Board::check_dl, Board::check_dr]
                .map(|check| check(&board, i, j));
            assert_eq!(sides, [same(0, -1), same(0, 1), same(-1, 0), same(1, 0)]);
            assert_eq!(corners, [same(-1, -1), same(-1, 1), same(1, -1), same(1, 1)]);
            let lanes = [board.check_row(i, j), board.check_column(i, j), board.check_diag(i, j)];
            assert_eq!(
                lanes,
                [run(0, 1), run(1, 0), run(1, 1) || run(1, -1)],
                "{rules} at {i},{j}"
            );
            assert_eq!(board.check_lanes(i, j), in_lines.contains(&Cell::new(i, j)));
            assert_eq!(board.is_out_of_bounds(i, j), i.min(j) < 0 || i.max(j) == size as i32);
        }
    }
}

#[test]
fn a_win_on_the_last_free_cell_is_a_win() {
    let model = after(Model::default(), &[1, 2, 3, 4, 5, 6, 8, 7, 9]);
    assert_eq!(model.game().outcome(), Some(Outcome::Won(Mark::O)));
    assert_eq!(model.game().score().draws(), 0);
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut model = after(Model::default(), &[5]);
    let before = model.game().clone();
    let refusals = [(1, 1), (3, 0), (0, -1), (i32::MAX, i32::MIN)]
        .map(|(i, j)| model.set(i, j).unwrap_err().to_string());
    let rows = "rows go from 1 to 3";
    assert_eq!(refusals, ["2:2 is taken by O", rows, "columns go from 1 to 3", rows]);
    assert_eq!(model.game(), &before);
}

#[test]
fn no_move_is_taken_after_the_win() {
    let mut model = after(Model::default(), &[1, 4, 2, 5, 3]);
    assert_eq!(model.set(1, 2), Err(MoveError::RoundOver));
    assert_eq!((model.winner(), model.winner()), (Some(Mark::O), Some(Mark::O)));
    assert_eq!(model.game().score().rounds(), 1);
}

#[test]
fn filling_a_gap_wins_with_the_whole_run() {
    let model = after(on(7, 5), &[1, 15, 2, 17, 3, 19, 5, 21, 6, 43, 4]);
    assert_eq!(
        model.game().line().winning_cells(),
        (0..6).map(|j| Cell::new(0, j)).collect::<Vec<_>>()
    );
}

#[test]
fn a_diagonal_can_end_on_an_edge() {
    assert_eq!(after(on(4, 3), &[2, 1, 7, 5, 12]).winner(), Some(Mark::O));
    assert_eq!(after(on(4, 3), &[8, 1, 11, 2, 14]).winner(), Some(Mark::O));
}

#[test]
fn a_row_does_not_wrap_round_the_edge() {
    assert_eq!(after(on(4, 3), &[3, 13, 4, 16, 5]).winner(), None);
}

#[test]
fn undo_takes_the_result_back_and_redo_brings_it_again() {
    let mut model = after(Model::default(), &[1, 4, 2, 5, 3]);
    let won = model.game().clone();
    assert_eq!(model.undo(), Some(Cell::new(0, 2)));
    assert_eq!((model.game().outcome(), model.game().score().rounds(), model.turn()), (None, 0, 0));
    model.redo_step();
    let game = model.game();
    assert_eq!(
        (game.line(), game.outcome(), game.score()),
        (won.line(), won.outcome(), won.score())
    );
    assert_eq!((won.help(), game.help()), (&[][..], &[tictactoe::Help::Undo][..]));
    model.undo();
    assert_eq!(after(model, &[9]).redo_step(), None);
}

#[test]
fn each_way_of_choosing_the_next_opener() {
    const OPENER_WINS: &[i32] = &[1, 4, 2, 5, 3];
    const OPENER_LOSES: &[i32] = &[1, 4, 2, 5, 9, 6];
    const DRAW: &[i32] = &[1, 2, 3, 5, 4, 6, 8, 7, 9];
    let openers = |next_round| {
        let mut options = tictactoe::Options::default();
        (options.first, options.next_round) = (Some(Mark::X), Some(next_round));
        let mut model = Model::new(options.apply(Setup::default()).unwrap());
        let mut openers = String::new();
        for round in [OPENER_WINS, OPENER_LOSES, &[5], DRAW, DRAW] {
            model = after(model, round);
            model.new_round();
            assert!(
                model.free_cells().count() == 9 && model.game().line().winning_cells().is_empty()
            );
            openers += &model.to_move().to_string();
        }
        openers
    };
    assert_eq!(
        [NextRound::Loser, NextRound::Alternate, NextRound::Same].map(openers),
        ["OOOXX", "OXXOX", "XXXXX"]
    );
}

#[test]
fn trigger_refuses_an_event_that_does_not_follow() {
    let mut source = Model::default();
    let updates = source.on();
    source = after(source, &[1, 4, 2, 5, 3]);
    drop(source);
    let events: Vec<Event> = updates.skip(1).map(|update| update.event().clone()).collect();

    let mut copy = Model::default();
    assert!(copy.trigger(events[1].clone()).is_err() && copy.trigger(events[5].clone()).is_err());
    events.into_iter().for_each(|event| copy.trigger(event).unwrap());
    assert_eq!(copy.game().score().wins(Mark::O), 1);
}

#[test]
fn the_usual_line_grows_with_the_board() {
    let lengths = |win: Win| [3, 4, 5, 6, 26].map(|size| win.on(size).unwrap().win_length());
    assert_eq!(lengths(Win::Usual), [3, 4, 4, 5, 5]);
    assert_eq!(lengths(Win::Line), [3, 4, 5, 6, 26]);
    assert_eq!(lengths(Win::Marks(4)), [3, 4, 4, 4, 4]);
}

#[test]
fn every_spelling_of_a_cell() {
    let parse = |notation: Notation, text| {
        notation.parse(text, Rules::default()).map_err(|error| error.reason())
    };
    for text in [
        "2:3",
        "2 : 3",
        "2,3",
        "2 3",
        "2-3",
        "(2, 3)",
        "c2",
        "C2",
        "6",
        "\u{feff} 2:3\r",
        "２：３",
        "2\t3",
    ] {
        assert_eq!(parse(Notation::Any, text), Ok(Cell::new(1, 2)), "{text:?}");
    }
    for text in [
        "0",
        "10",
        "-1",
        "4:1",
        "-1:2",
        "1:0",
        "d1",
        "e5",
        "99999999999999999999999:1",
        "4294967297:1",
    ] {
        assert_eq!(parse(Notation::Any, text), Err(Reason::OutOfBounds), "{text:?}");
    }
    for text in ["", ":", "2:", "1:2:3", "1.5", "cc", "丸"] {
        assert_eq!(parse(Notation::Any, text), Err(Reason::Unreadable), "{text:?}");
    }
    assert_eq!(
        [parse(Notation::RowColumn, "6"), parse(Notation::Number, "2:3")],
        [Err(Reason::Unreadable); 2]
    );
}

proptest! {
    #![proptest_config(common::seeded(500))]

    #[test]
    fn any_text_is_a_cell_of_the_board_or_a_clean_error(text in "[-0-9a-c:, ()\\x1b\\PC]{0,8}") {
        match Notation::Any.parse(&text, Rules::default()) {
            Ok(cell) => prop_assert!(Rules::default().index(cell).is_some()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
