//! Freestyle, standard and renju on a `Board`, and the notations for its cells.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::json;
use tictactoe::{Board, Cell, Foul, Mark, Notation, Outcome, Reason, Rule, Rules};

use crate::common::{self, Home};

fn rules(size: usize, win: usize, rule: Rule) -> Rules {
    Rules::new(size, win).unwrap().with_rule(rule).unwrap()
}

fn renju() -> Rules {
    rules(15, 5, Rule::Renju)
}

fn cells(list: &str) -> Vec<Cell> {
    Notation::Gomoku.parse_list(list, renju()).unwrap()
}

/// A 15×15 position of set-up stones, with O to move.
fn position(rule: Rule, o: &str, x: &str) -> Board {
    let mut board = Board::new(rules(15, 5, rule));
    for (mark, list) in [(Mark::O, o), (Mark::X, x)] {
        cells(list).into_iter().for_each(|cell| board.put(cell, mark).unwrap());
    }
    board
}

/// Renju as its rule book words it, with sets of stones and no thought of speed.
mod naive {
    use super::*;

    const STEPS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

    fn along(cell: Cell, (di, dj): (i32, i32), t: i32) -> Cell {
        Cell::new(cell.i() + t * di, cell.j() + t * dj)
    }

    fn run(board: &Board, cell: Cell, step: (i32, i32)) -> BTreeSet<Cell> {
        let arm = |sign: i32| {
            let cells = (0..).map(move |t| along(cell, step, sign * t));
            cells.take_while(|&next| board.get(next) == board.get(cell))
        };
        arm(1).chain(arm(-1)).collect()
    }

    pub fn runs(board: &Board, cell: Cell) -> [usize; 4] {
        STEPS.map(|step| run(board, cell, step).len())
    }

    /// The board after a black stone on each free cell near `cell` on one line.
    fn nearby(board: &Board, cell: Cell, step: (i32, i32)) -> Vec<(Cell, Board)> {
        let with = |t| {
            let (next, mut after) = (along(cell, step, t), board.clone());
            after.put(next, board.black()).ok().map(|()| (next, after))
        };
        (-4..=4).filter_map(with).collect()
    }

    /// The four stones of each way to a five through `cell`.
    fn fours(board: &Board, cell: Cell, step: (i32, i32)) -> Vec<BTreeSet<Cell>> {
        let four = |(next, after): (Cell, Board)| {
            let mut stones = run(&after, cell, step);
            (stones.len() == 5 && stones.remove(&next)).then_some(stones)
        };
        nearby(board, cell, step).into_iter().filter_map(four).collect()
    }

    pub fn foul(before: &Board, cell: Cell) -> Option<Foul> {
        let mut board = before.clone();
        board.put(cell, before.black()).ok()?;
        let distinct_fours = |step| BTreeSet::from_iter(fours(&board, cell, step)).len();
        let is_three = |&step: &(i32, i32)| {
            nearby(&board, cell, step).into_iter().any(|(next, after)| {
                run(&after, cell, step).contains(&next)
                    && matches!(&fours(&after, cell, step)[..], [a, b] if a == b)
                    && !runs(&after, next).contains(&5)
                    && foul(&board, next).is_none()
            })
        };
        if runs(&board, cell).contains(&5) {
            None
        } else if runs(&board, cell).iter().any(|&run| run > 5) {
            Some(Foul::Overline)
        } else if STEPS.map(distinct_fours).iter().sum::<usize>() > 1 {
            Some(Foul::DoubleFour)
        } else {
            (STEPS.into_iter().filter(is_three).count() > 1).then_some(Foul::DoubleThree)
        }
    }
}

#[test]
fn a_hundred_crowded_positions_have_their_known_fouls() {
    let rows: Vec<&str> = include_str!("data/renju-forbidden.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 100);
    for (row, black) in rows.into_iter().zip(Mark::ALL.into_iter().cycle()) {
        let (moves, expected) = row.split_once('\t').unwrap();
        let mut board = Board::new(renju()).with_black(black).with_turn(black);
        cells(moves).into_iter().for_each(|cell| board.place(cell).unwrap());
        let word = |(cell, foul)| format!("{cell}={}", serde_json::json!(foul).as_str().unwrap());
        let found: Vec<String> = board.forbidden().into_iter().map(word).collect();
        assert_eq!(found.join(" "), expected, "{moves}");
        assert_eq!(board.with_turn(!black).forbidden(), []);
    }
}

#[test]
fn each_foul_and_each_exception() {
    for (black, white, foul) in [
        ("e8 f8 g8 i8 j8", "", Some(Foul::Overline)),
        ("e8 f8 g8 h5 h6 h7", "", Some(Foul::DoubleFour)),
        ("e8 g8 i8 k8", "", Some(Foul::DoubleFour)),
        ("d8 e8 g8 j8 k8", "", Some(Foul::DoubleFour)),
        ("f8 g8 h6 h7", "", Some(Foul::DoubleThree)),
        ("e8 g8 h5 h6", "", Some(Foul::DoubleThree)),
        // A five outranks an overline, and a four with a three is how Black wins.
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
        ("e8 f8 g8 h6 h7", "", None),
        // These threes cannot become open fours: for a white stone, for room, or for a six.
        ("f8 g8 h6 h7", "e8", None),
        ("f8 g8 h6 h7", "d8 j8", None),
        ("c8 f8 g8 k8 h6 h7", "", None),
        // The one cell that would make this three an open four is a double four itself.
        ("e8 g8 h6 h7 f9 f10 f11", "", None),
        // Or it makes five.
        ("e8 g8 h6 h7 f9 f10 f11 f12", "", None),
    ] {
        let board = position(Rule::Renju, black, white);
        assert_eq!(board.foul(Cell::new(7, 7)), foul, "{black} against {white}");
    }
}

#[test]
fn a_foul_is_refused_and_explained() {
    let mut board = position(Rule::Renju, "f9 g9 h7 h8", "");
    let (before, cell) = (board.clone(), cells("h9")[0]);
    let error = board.place(cell).unwrap_err();
    assert_eq!((error.reason(), error.foul()), (Reason::Forbidden, Some(Foul::DoubleThree)));
    assert_eq!(error.to_string(), "7:8 is forbidden: double three (two open threes at once)");
    let game = tictactoe::Game::new(tictactoe::Setup::new(renju()));
    assert!(
        tictactoe::words::Style::PAGE
            .with_notation(Some(Notation::Gomoku))
            .names(&game)
            .move_error(error)
            .starts_with("h9 is forbidden")
    );
    assert_eq!(board, before);
    assert!(board.legal_moves().all(|legal| legal != cell));
    assert_eq!(board.with_black(Mark::X).place(cell), Ok(()));
}

#[test]
fn a_lattice_of_threes_is_judged_without_following_every_branch() {
    let mut board = Board::new(rules(26, 5, Rule::Renju));
    let paired_columns = board.rules().cells().filter(|cell| matches!(cell.j() % 6, 3 | 4));
    paired_columns.for_each(|cell| board.put(cell, Mark::O).unwrap());
    assert_eq!(board.legal_moves().count() + board.forbidden().len(), board.free_cells().count());
}

#[test]
fn who_wins_with_six() {
    let six = "c8 d8 e8 f8 g8 h8";
    for (rule, black_wins, white_wins) in
        [(Rule::Freestyle, true, true), (Rule::Standard, false, false), (Rule::Renju, false, true)]
    {
        let won = |wins: bool, mark| wins.then_some(Outcome::Won(mark));
        assert_eq!(position(rule, six, "").outcome(), won(black_wins, Mark::O));
        assert_eq!(position(rule, "", six).outcome(), won(white_wins, Mark::X));
    }
    // A six on one diagonal does not hide a five on the other.
    let crossed = position(Rule::Standard, "e5 f6 g7 h8 i9 j10 f10 g9 i7 j6", "");
    assert!(crossed.check_diag(7, 7) && !crossed.check_diag(10, 4));
}

#[test]
fn black_with_no_allowed_cell_is_a_draw() {
    let mut board = Board::new(rules(6, 5, Rule::Renju));
    let picture = "OOO.OO XXOOXX OOXXOO XXOOXX OOXXOO XXOOXX".replace(' ', "");
    for (cell, stone) in board.rules().cells().zip(picture.chars()).filter(|&(_, c)| c != '.') {
        board.put(cell, if stone == 'O' { Mark::O } else { Mark::X }).unwrap();
    }
    assert_eq!((board.outcome(), board.legal_moves().count()), (Some(Outcome::Drawn), 0));
    assert_eq!(board.with_turn(Mark::X).outcome(), None);
}

#[test]
fn a_four_wins_if_black_has_no_allowed_cell_left() {
    let home = Home::new();
    let black = "[aa][ba][ca][ea][fa][bb][cb][fb][ac][ec][bd][cd][fd][ae][ce][ee][bf][df][ff]";
    let white = "[ab][db][eb][bc][cc][dc][fc][ad][dd][ed][be][fe][af][cf][ef]";
    home.write("start.sgf", format!("(;GM[4]SZ[6]RU[Renju]AB{black}AW{white}PL[W])"));
    home.run("solve --from start.sgf", "").says("win, proved");
    home.run("--from start.sgf --record game", "5:4\n").says("may not block the four");
    let won = home.run("replay game --view json", "").named("round_won").remove(0);
    assert_eq!([&won["mark"], &won["by"], &won["line"]], [&json!("X"), &json!("line"), &json!([])]);
    assert_eq!(home.run("export game", "").says("RE[W+]").out.matches("GM[4]").count(), 1);
    for seed in 0..6 {
        home.run(&format!("--from start.sgf --x computer:casual --seed {seed}"), "")
            .says("X plays d2");
    }
}

#[test]
fn rules_in_words_and_in_json() {
    let error = Rules::default().with_rule(Rule::Renju).unwrap_err();
    assert_eq!(error.to_string(), "renju needs five in a row, not 3");
    assert_eq!(rules(4, 3, Rule::Standard).to_string(), "4x4, exactly 3 in a row");
    let read = |json: &str| serde_json::from_str::<Rules>(json).ok();
    assert_eq!(read(r#"{"board_size":3,"win_length":3}"#), Some(Rules::default()));
    assert_eq!(read(r#"{"board_size":3,"win_length":3,"rule":"renju"}"#), None);
    assert_eq!(read(&serde_json::to_string(&renju()).unwrap()), Some(renju()));
}

#[test]
fn gomoku_notation_counts_rows_from_the_bottom() {
    let parse = |notation: Notation, typed| notation.parse(typed, renju());
    assert_eq!(parse(Notation::Gomoku, " C2 "), Ok(Cell::new(13, 2)));
    assert_eq!(parse(Notation::Any, "c2"), Ok(Cell::new(1, 2)));
    assert_eq!(parse(Notation::Gomoku, "2:3"), Ok(Cell::new(1, 2)));
    for (typed, message) in [
        ("p8", "columns go from a to o"),
        ("h16", "rows go from 1 to 15"),
        ("h0", "rows go from 1 to 15"),
        ("h-99999999999999999999", "rows go from 1 to 15"),
        ("8", "\"8\" is not a cell; type a column's letter and a row, such as h8"),
    ] {
        assert_eq!(parse(Notation::Gomoku, typed).unwrap_err().to_string(), message);
    }
    let largest = Rules::new(26, 5).unwrap();
    for notation in [Notation::Any, Notation::RowColumn, Notation::Number, Notation::Gomoku] {
        for cell in largest.cells() {
            assert_eq!(notation.parse(&notation.name(cell, largest), largest), Ok(cell));
        }
    }
}

#[test]
fn a_list_of_cells_in_every_form() {
    for list in [
        "h8 i9 j7",
        "H8, I9, J7",
        "h8,i9,j7,",
        "h8i9j7",
        "h8-i9-j7",
        "1. h8 i9 2. j7",
        "1.h8 2.i9\n3)j7",
        "8:8 7:9 9:10",
        "8:8,7:9;9:10",
        "8,8 7,9 9,10",
        "(8, 8), (7, 9),(9,10)",
        "\u{feff}ｈ８、ｉ９\u{a0}j7",
    ] {
        assert_eq!(cells(list), [Cell::new(7, 7), Cell::new(6, 8), Cell::new(8, 9)], "{list}");
    }
    let small = |notation: Notation, list| notation.parse_list(list, Rules::default());
    assert_eq!(small(Notation::Any, "1 2"), Ok(vec![Cell::new(0, 1)]));
    assert_eq!(small(Notation::Any, "1. 1 2"), small(Notation::Number, "1 2"));
    assert_eq!(small(Notation::Any, "5 1 9").unwrap().len(), 3);
    assert_eq!(small(Notation::Any, " 2. "), Ok(vec![]));
    for (list, message) in
        [("h8 z9", "z9 is off the board: columns go from a to o"), ("h8 oops", "\"oops\" is not a")]
    {
        let error = Notation::Gomoku.parse_list(list, renju()).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
}

/// Boards crowded with black stones, on which fouls and false threes abound.
fn crowded(rule: Rule) -> impl Strategy<Value = Board> {
    (6..=10usize, 15..50u32, any::<u64>()).prop_map(move |(size, share, seed)| {
        let (mut board, mut rng) =
            (Board::new(rules(size, 5, rule)), fastrand::Rng::with_seed(seed));
        for cell in board.rules().cells() {
            match rng.u32(..100) {
                0..5 => board.put(cell, Mark::X).unwrap(),
                roll if roll < 5 + share => board.put(cell, Mark::O).unwrap(),
                _ => {}
            }
        }
        board
    })
}

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn the_judge_agrees_with_the_rule_book(board in crowded(Rule::Renju)) {
        for cell in board.rules().cells() {
            prop_assert_eq!(board.foul(cell), naive::foul(&board, cell), "{}", cell);
        }
    }

    #[test]
    fn standard_wins_with_exactly_the_line(board in crowded(Rule::Standard)) {
        for cell in board.rules().cells().filter(|&cell| board.get(cell).is_some()) {
            let wins = naive::runs(&board, cell).contains(&5);
            prop_assert_eq!(board.check_lanes(cell.i(), cell.j()), wins, "{}", cell);
        }
    }
}
