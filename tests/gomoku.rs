//! The computer on boards too big to solve, under every rule. It gets no time, no limit or a
//! limit on nodes, so that every test goes the same way on any machine.

use std::time::Duration;

use tictactoe::engine::{Budget, Computer, Source};
use tictactoe::{Board, Cell, Level, Mark, Notation, NumberedLevel, Outcome, Rule, Rules, Value};

fn board(size: usize, win: usize, moves: &[(i32, i32)]) -> Board {
    let mut board = Board::new(Rules::new(size, win).unwrap());
    moves.iter().for_each(|&(i, j)| board.place(Cell::new(i, j)).unwrap());
    board
}

fn choice(board: &Board, time: Duration) -> (i32, i32) {
    let cell = Computer::new(Level::Best, 0).choose(board, &Budget::new(time)).unwrap();
    (cell.i(), cell.j())
}

/// The winner and the moves of a game with no time to think, between O's and X's `levels`.
fn game(mut board: Board, levels: [Level; 2], seed: u64) -> (Option<Mark>, Vec<Cell>) {
    let (mut players, spent) =
        (levels.map(|level| Computer::new(level, seed)), Budget::new(Duration::ZERO));
    let mut moves = Vec::new();
    while let Some(cell) = players[board.turn() as usize].choose(&board, &spent) {
        board.place(cell).unwrap();
        moves.push(cell);
        if board.check_lanes(cell.i(), cell.j()) {
            return (board.get(cell), moves);
        }
    }
    (None, moves)
}

#[test]
fn it_opens_in_the_middle() {
    assert_eq!(choice(&board(15, 5, &[]), Duration::ZERO), (7, 7));
    assert!(matches!(choice(&board(26, 6, &[]), Duration::ZERO), (12..=13, 12..=13)));
}

#[test]
fn with_no_time_it_stops_a_line_two_short_with_both_ends_open() {
    for win in [4, 5, 6, 9, 20] {
        // O's marks run along row 12 from column 3, and X's lie apart along the edges.
        let moves: Vec<_> =
            (0..win - 2).flat_map(|n| [(12, 3 + n), (n % 2 * 25, n * 9 % 26)]).collect();
        let cell = choice(&board(26, win as usize, &moves[..moves.len() - 1]), Duration::ZERO);
        assert!([(12, 2), (12, win + 1)].contains(&cell), "{win}: {cell:?}");
    }
}

#[test]
fn with_no_limit_it_answers_once_only_one_move_holds() {
    // X has a three in row 7 and another in column 8, which meet on one free cell.
    let moves = [
        (7, 3),
        (7, 5),
        (0, 0),
        (7, 6),
        (0, 14),
        (7, 7),
        (14, 0),
        (4, 8),
        (3, 8),
        (5, 8),
        (14, 14),
        (6, 8),
    ];
    assert_eq!(choice(&board(15, 5, &moves), Duration::MAX), (7, 8));
}

#[test]
fn with_no_time_it_beats_casual_more_often_than_not() {
    for (size, win) in [(15, 5), (20, 5), (26, 5), (9, 4)] {
        let winner = |levels, seed| game(board(size, win, &[]), levels, seed).0;
        let as_o =
            (0..10).filter(|&seed| winner([Level::Best, Level::Casual], seed) == Some(Mark::O));
        let as_x =
            (0..10).filter(|&seed| winner([Level::Casual, Level::Best], seed) == Some(Mark::X));
        let wins = as_o.count() + as_x.count();
        assert!(wins > 10, "{size},{win}: {wins} of 20");
    }
}

#[test]
fn a_seed_repeats_its_game_and_another_plays_differently() {
    let moves = |seed| game(board(15, 5, &[]), [Level::Best; 2], seed).1;
    assert_eq!(moves(1), moves(1));
    assert!((2..6).any(|seed| moves(seed) != moves(1)));
}

fn nodes(count: u64) -> Budget {
    Budget::new(Duration::MAX).with_nodes(count)
}

fn rung(number: u8, seed: u64) -> Computer {
    Computer::ladder(NumberedLevel::new(number).unwrap(), seed)
}

/// The four named levels, and then the ten numbered ones.
fn every_level(seed: u64) -> impl Iterator<Item = Computer> {
    let named = Level::ALL.iter().map(move |&level| Computer::new(level, seed));
    named.chain((1..=10).map(move |number| rung(number, seed)))
}

fn cell(name: &str) -> Cell {
    Notation::Gomoku.parse(name, Rules::new(15, 5).unwrap()).unwrap()
}

/// A 15×15 board with the stones of O, who is black, and of X.
fn set_up(rule: Rule, stones: [&str; 2], to_move: Mark) -> Board {
    let mut board = Board::new(Rules::new(15, 5).unwrap().with_rule(rule).unwrap());
    for (mark, names) in Mark::ALL.into_iter().zip(stones) {
        names.split(' ').for_each(|name| board.put(cell(name), mark).unwrap());
    }
    board.with_turn(to_move)
}

/// Plays `board` to its end, and checks on the way that every line given could be played.
fn play_out(mut board: Board, players: &mut [Computer; 2], budget: &Budget) -> Outcome {
    loop {
        if let Some(outcome) = board.outcome() {
            return outcome;
        }
        let decision = players[board.to_move() as usize].decide(&board, budget).unwrap();
        let mut future = board.clone();
        assert!(decision.line.iter().all(|&cell| future.place(cell).is_ok()), "{decision:?}");
        assert_eq!(decision.line[0], decision.cell);
        board.place(decision.cell).unwrap();
    }
}

#[test]
fn every_level_plays_legal_games_under_every_rule() {
    let boards = [
        (7, 5, Rule::Renju),
        (9, 5, Rule::Renju),
        (6, 4, Rule::Standard),
        (3, 1, Rule::Standard),
        (3, 3, Rule::Freestyle),
        (8, 6, Rule::Standard),
    ];
    for (seed, (size, win, rule)) in (0..).zip(boards) {
        let rules = Rules::new(size, win).unwrap().with_rule(rule).unwrap();
        let opener = Mark::ALL[seed as usize % 2];
        for players in every_level(seed).zip(every_level(!seed)) {
            let board = Board::new(rules).with_turn(opener).with_black(opener);
            play_out(board, &mut players.into(), &nodes(100));
        }
    }
}

#[test]
fn no_level_fouls_where_the_foul_looks_best_or_is_the_only_block() {
    // h8 makes two open threes. In the second position it would also stop X's four.
    for white in ["a1 a3 a5 a7", "d4 e5 f6 g7"] {
        let board = set_up(Rule::Renju, ["i8 j8 h9 h10 c3", white], Mark::O);
        assert!(board.foul(cell("h8")).is_some());
        for mut computer in (0..3).flat_map(every_level) {
            assert_ne!(computer.choose(&board, &nodes(300)).unwrap(), cell("h8"), "{computer:?}");
        }
    }
}

#[test]
fn a_six_is_neither_counted_on_nor_feared() {
    // O would make six on f8, and X has a four that only m7 completes.
    let stones = ["c8 d8 e8 g8 h8 m2", "m3 m4 m5 m6"];
    for rule in [Rule::Standard, Rule::Renju] {
        for mut computer in
            [Level::Casual, Level::Strong, Level::Best].map(|level| Computer::new(level, 0))
        {
            let decision = computer.decide(&set_up(rule, stones, Mark::O), &nodes(300)).unwrap();
            assert_eq!((decision.cell, decision.source), (cell("m7"), Source::Forced));
            let calm = set_up(rule, [stones[0], "m3 m4 m5"], Mark::X);
            assert_ne!(computer.decide(&calm, &nodes(300)).unwrap().source, Source::Forced);
        }
    }
}

#[test]
fn best_wins_by_forcing_a_foul() {
    // X's only four that wins is g7, which O could stop on h8 alone, with two fours.
    let board = set_up(Rule::Renju, ["i8 j8 k8 h9 h10 h11 c3", "d4 e5 f6 l8 h12"], Mark::X);
    for mut computer in [Computer::new(Level::Best, 0), rung(8, 0)] {
        assert_eq!(computer.choose(&board, &nodes(5_000)), Some(cell("g7")));
    }
    let mut players = [0, 1].map(|seed| Computer::new(Level::Best, seed));
    assert_eq!(play_out(board, &mut players, &nodes(5_000)), Outcome::Won(Mark::X));
}

#[test]
fn a_decision_says_what_chose_the_move() {
    let why = |mut computer: Computer, board: &Board| {
        let decision = computer.decide(board, &nodes(5_000)).unwrap();
        (decision.source, decision.value, decision.nodes > 0)
    };
    let best = || Computer::new(Level::Best, 0);
    let [open, won] =
        ["h8", "h8 i8 j8 k8"].map(|own| set_up(Rule::Freestyle, [own, "h9"], Mark::O));
    assert_eq!(why(best(), &won), (Source::Forced, Value::Win, false));
    assert_eq!(why(best(), &board(3, 3, &[])), (Source::Proof, Value::Draw, true));
    assert_eq!(why(best(), &open), (Source::Search, Value::Unknown, true));
    assert_eq!(
        why(Computer::new(Level::Casual, 0), &open),
        (Source::Chance, Value::Unknown, false)
    );
    assert_eq!(why(rung(4, 0), &open), (Source::Chance, Value::Unknown, true));
}

#[test]
fn nodes_repeat_a_decision_on_one_thread_and_are_shared_by_more() {
    let board = set_up(Rule::Renju, ["h8 i9", "h9 g8"], Mark::O);
    let decide = |mut computer: Computer, threads| {
        computer.decide(&board, &nodes(6_000).with_threads(threads)).unwrap()
    };
    assert_eq!(decide(Computer::new(Level::Best, 1), 1), decide(rung(10, 1), 1));
    assert_eq!(decide(rung(8, 1), 1), decide(rung(8, 1), 4));
    let shared = decide(rung(10, 1), 3);
    assert!((5_000..7_000).contains(&shared.nodes) && shared.depth > 1, "{shared:?}");
}

#[test]
fn a_rung_beats_the_one_three_below() {
    for number in 4..=6 {
        let wins = (0..10).filter(|&seed| {
            let side = seed as usize % 2;
            let mut players = [side, 1 - side].map(|weak| rung(number - 3 * weak as u8, seed));
            play_out(board(15, 5, &[]), &mut players, &nodes(u64::MAX))
                == Outcome::Won(Mark::ALL[side])
        });
        assert!(wins.count() >= 8, "{number}");
    }
}

#[test]
fn the_weak_levels_open_in_the_middle_and_answer_next_to_the_first_mark() {
    let (empty, opened) = (board(15, 5, &[]), board(15, 5, &[(7, 7)]));
    for (number, seed) in (1..=3).flat_map(|number| (0..30).map(move |seed| (number, seed))) {
        assert_eq!(rung(number, seed).choose(&empty, &nodes(100)), Some(cell("h8")));
        let reply = rung(number, seed).choose(&opened, &nodes(100)).unwrap();
        assert!(reply.i().abs_diff(7).max(reply.j().abs_diff(7)) == 1, "{number}: {reply}");
    }
}

#[test]
fn a_weak_level_that_overlooks_a_foul_still_plays_near_the_action() {
    let start = set_up(Rule::Renju, ["h8 f7 g7 g9 l9", "h9 j9 i9 k9 i8"], Mark::O);
    assert!(start.foul(cell("i7")).is_some());
    for (number, seed) in (1..=6).flat_map(|number| (0..60).map(move |seed| (number, seed))) {
        let choice = rung(number, seed).choose(&start, &nodes(1_000)).unwrap();
        let steps = |it: Cell| it.i().abs_diff(choice.i()).max(it.j().abs_diff(choice.j()));
        let nearest = start.rules().cells().filter(|&it| start.get(it).is_some()).map(steps).min();
        assert!(nearest <= Some(if number <= 3 { 1 } else { 2 }), "{number}, {seed}: {choice}");
    }
}

#[test]
fn best_ponders_once_for_a_bounded_while_and_only_after_a_timed_move() {
    let start = set_up(Rule::Freestyle, ["h8 c3", "h9 g8"], Mark::O);
    let endless = || Budget::new(Duration::MAX);
    let moved = |mut computer: Computer, budget: Budget| {
        let mut board = start.clone();
        board.place(computer.choose(&start, &budget).unwrap()).unwrap();
        (computer, board)
    };
    let timed = || Budget::new(Duration::from_millis(100));
    let (mut computer, board) = moved(rung(10, 0), timed());
    assert!(computer.ponder(&board, &endless()) > 0);
    assert_eq!(computer.ponder(&board, &endless()), 0);

    let (mut computer, board) = moved(rung(10, 0), timed());
    let cancelled = endless();
    cancelled.cancel();
    assert_eq!(computer.ponder(&board, &cancelled), 0);

    let (mut computer, board) = moved(rung(9, 0), Budget::new(Duration::from_millis(1)));
    assert_eq!(computer.ponder(&board, &endless()), 0);

    let [(mut idle, _), (mut pondering, mut board)] =
        [(); 2].map(|()| moved(rung(10, 0), nodes(3_000)));
    assert_eq!(pondering.ponder(&board, &endless()), 0);
    board.place(cell("m13")).unwrap();
    assert_eq!(pondering.decide(&board, &nodes(3_000)), idle.decide(&board, &nodes(3_000)));
}

#[cfg(feature = "train")]
mod trainer {
    use std::fs;

    use crate::common::{Home, Run};

    fn train(home: &Home, arguments: &str) -> Run {
        Run::of(home.program(env!("CARGO_BIN_EXE_tictactoe-train")).args(arguments.split(' ')), b"")
    }

    #[test]
    fn a_run_that_is_cut_short_goes_on_to_the_same_games() {
        let home = Home::new();
        let play = |file: &str| train(&home, &format!("play {file} --games 4 --nodes 50 --seed 3"));
        play("whole").says("");
        let whole = home.read("whole");
        home.write("cut", &whole[..whole.len() / 2]);
        play("cut").says("");
        assert_eq!((home.read("cut"), whole.lines().count()), (whole, 4));

        home.write("notes", "milk");
        play("notes").fails(2, "notes: line 1 is no game");
        assert_eq!(home.read("notes"), "milk");
    }

    #[test]
    fn a_fit_repeats_and_its_weights_play() {
        let home = Home::new();
        train(&home, "play games --games 6 --nodes 50 --seed 4").says("");
        let [same, first, again] =
            [("same", 0), ("first", 1), ("again", 1)].map(|(out, epochs)| {
                train(&home, &format!("fit games --out {out} --epochs {epochs}"))
                    .says("chance -> result");
                fs::read(home.path(out)).unwrap()
            });
        assert!(first == again && first != same && first.len() < 2 << 20);
        train(&home, "match search:first search --nodes 20 --games 2 --size 9")
            .says("against search: +");
        train(&home, "match search:games search --nodes 20").fails(2, "a file of weights has");
    }

    #[test]
    fn a_fit_learns_what_its_games_show() {
        let home = Home::new();
        train(&home, "play one --games 1 --nodes 300 --seed 1").says("");
        // Every copy is the same game, so the one that is held out is learnt too.
        home.write("games", home.read("one").repeat(25));
        let out = train(&home, "fit games --out new --epochs 20 --rate 3000").out;
        let losses = |epoch: &str| -> Vec<f64> {
            let line = out.lines().find_map(|line| line.strip_prefix(epoch)).unwrap();
            line.split(' ').flat_map(str::parse).collect()
        };
        let (before, after) = (losses("epoch 0:"), losses("epoch 20:"));
        assert!(after[0] < 0.8 * before[0] && after[1] < 0.8 * before[1], "{out}");
    }

    #[test]
    fn the_sequential_test_stops_a_match_that_is_one_sided() {
        let home = Home::new();
        let test = |sides| {
            train(&home, &format!("match {sides} --nodes 30 --size 9 --gain 50 --games 9999"))
        };
        test("search computer:1").says(": a gain");
        let run = test("computer:1 search");
        assert!(run.code == Some(1) && run.out.ends_with(": no gain\n"), "{run:?}");
    }
}
