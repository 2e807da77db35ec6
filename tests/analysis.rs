//! What the engine explains: analyses, hints, reviews, threats and puzzles.

use std::time::Duration;

use proptest::prelude::*;
use serde_json::json;
use tictactoe::engine::{
    Analysis, Budget, Chance, Judgement, Puzzle, PuzzleError, Verdict, analyze, hint, review,
    review_by_nodes,
};
use tictactoe::words::{Names, Style};
use tictactoe::{Board, Cell, Game, Mark, Rule, Rules, Setup, Threat, Value};

use crate::common::minimax::*;
use crate::common::seeded;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn an_analysis_of_a_late_position_is_minimax_in_order(
        (size, win) in prop::sample::select(&[(3, 3), (4, 3), (5, 3), (5, 4), (6, 4)]),
        rule in prop::sample::select(&[Rule::Freestyle, Rule::Standard]),
        free in 1..=8_usize,
        count in 1..=9_usize,
        seed: u64,
    ) {
        let (board, mut minimax) = (late_position(under(rule, size, win), free, seed), Minimax::default());
        if board.free_cells().count() > 9 {
            return Ok(());
        }
        let mut scores: Vec<i32> = board.legal_moves().map(|cell| minimax.of_move(&board, cell)).collect();
        scores.sort_by_key(|score| -score);
        let lines = analyze(&board, count, &unlimited(), |_| ()).lines;
        let values: Vec<Value> = lines.iter().map(|line| line.value).collect();
        prop_assert_eq!(values, scores.iter().take(count).map(|&score| value(score)).collect::<Vec<_>>());
        prop_assert_eq!(lines[0].wins_in, wins_in(scores[0]));
        for line in &lines {
            let score = minimax.of_move(&board, line.cell);
            prop_assert_eq!((line.line[0], line.wins_in), (line.cell, wins_in(score)));
            prop_assert_eq!(line.chance.fraction(), f64::from(score.signum() + 1) / 2.0);
            check_line(&board, line.value, line.wins_in, &line.line);
            minimax.check_play(&board, &line.line);
        }
    }
}

#[test]
fn an_analysis_by_nodes_improves_keeps_to_its_limit_and_repeats() {
    for &rule in Rule::ALL {
        let board = played(under(rule, 15, 5), &cells("8:8 7:9 6:10 9:9"));
        let mut seen: Vec<Analysis> = Vec::new();
        let analysis = analyze(&board, 3, &nodes(40_000), |analysis| seen.push(analysis.clone()));
        assert_eq!(analysis, analyze(&board, 3, &nodes(40_000), |_| ()));
        assert!((40_000..41_000).contains(&analysis.nodes), "{analysis:?}");
        assert!(seen.len() > 2 && seen[0].nodes < 3_000, "{seen:?}");
        assert_eq!(seen.last().unwrap().lines, analysis.lines);
        assert_eq!(analysis.lines.len(), 3);
        assert!(analysis.lines.is_sorted_by(|a, b| a.chance >= b.chance));
        for line in &analysis.lines {
            assert!(Chance::LOST < line.chance && line.chance < Chance::WON && line.line.len() > 1);
            check_line(&board, Value::Unknown, line.wins_in, &line.line);
        }
    }
}

#[test]
fn an_analysis_answers_with_no_budget_and_has_no_lines_once_the_game_is_over() {
    let lines = |board: &Board, budget: &Budget| analyze(board, 2, budget, |_| ()).lines.len();
    assert_eq!(lines(&board(15, 5, ""), &Budget::new(Duration::ZERO)), 2);
    assert_eq!(lines(&board(15, 5, "8:8"), &nodes(0)), 2);
    assert_eq!(lines(&board(3, 3, "1:1 2:1 1:2 2:2 1:3"), &unlimited()), 0);
    let budget = unlimited();
    assert_eq!(analyze(&board(15, 5, "8:8"), 2, &budget, |_| budget.cancel()).lines.len(), 2);
}

#[test]
fn an_analysis_is_json_and_reads_back() {
    let analysis = analyze(&board(3, 3, "1:1 2:1 1:2 2:2"), 2, &unlimited(), |_| ());
    let written = json!(analysis);
    let win = json!({"row": 1, "column": 3, "value": "win", "wins_in": 1, "chance": 1.0, "line": [[1, 3]]});
    assert_eq!(written["lines"][0], win);
    assert_eq!(written["lines"][1]["chance"], 0.5);
    assert_eq!(serde_json::from_value::<Analysis>(written).unwrap(), analysis);
}

#[test]
fn a_chance_is_a_percentage_that_is_whole_only_when_certain() {
    let shown = [-1.0, 0.001, 0.704, 0.999, 7.0].map(|fraction| Chance::from(fraction).to_string());
    assert_eq!(shown, ["0%", "1%", "70%", "99%", "100%"]);
    assert_eq!(!Chance::from(0.7), Chance::from(0.3));
}

#[test]
fn threats_are_what_a_mark_would_make_under_the_rule() {
    let threats = |rule, moves, mark| {
        let threats = played(under(rule, 15, 5), &cells(moves)).threats(mark);
        threats.iter().map(|(cell, threat)| format!("{cell} {threat:?}")).collect::<Vec<_>>()
    };
    let three = "8:6 1:1 8:7 1:9 8:8";
    assert_eq!(
        threats(Rule::Renju, three, Mark::O),
        ["8:4 Four", "8:5 Fork", "8:9 Fork", "8:10 Four"]
    );
    assert_eq!(threats(Rule::Renju, three, Mark::X), [""; 0]);
    let six = "8:3 8:2 8:4 8:9 8:5 1:1 8:7 1:9 8:8";
    assert_eq!(threats(Rule::Freestyle, six, Mark::O), ["8:6 Win"]);
    assert_eq!(threats(Rule::Standard, six, Mark::O), [""; 0]);
    let two_fours = "8:5 8:4 8:6 4:8 8:7 1:1 5:8 1:5 6:8 1:13 7:8";
    assert!(threats(Rule::Standard, two_fours, Mark::O).contains(&"8:8 Fork".to_owned()));
    assert_eq!(threats(Rule::Renju, two_fours, Mark::O), ["8:9 Four", "9:8 Four"]);
    assert_eq!(board(3, 3, "1:1 2:2 1:2").threats(Mark::O)[0], (Cell::new(0, 2), Threat::Win));
}

#[test]
fn a_hint_gives_its_reason_in_the_tokens_of_the_game() {
    let hint = hint(&board(3, 3, "1:1 1:2 2:2"), &unlimited()).unwrap();
    let setup = Setup::default().with_tokens("X", "O").unwrap();
    assert_eq!(
        Style::PLAIN.names(&Game::new(setup)).hint_reason(hint.grounds),
        "blocks X's diagonal, but X wins in 2"
    );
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
        assert_eq!(
            (hint.value, plainly(|names| names.hint_reason(hint.grounds)).as_str()),
            (value, reason)
        );
        assert_eq!(hint.line[0], hint.cell);
        check_line(&board(size, 3, moves), value, hint.grounds.wins_in, &hint.line);
    }
}

#[test]
fn a_hint_without_a_proof_says_so_and_still_blocks() {
    let board = board(15, 5, "1:1 8:8 2:1 9:9 3:1 8:10 4:1");
    let hint = hint(&board, &Budget::new(Duration::ZERO)).unwrap();
    assert_eq!((hint.cell, hint.value), (Cell::new(4, 0), Value::Unknown));
    assert_eq!(
        plainly(|names| names.hint_reason(hint.grounds)),
        "blocks O's column and looks best (estimated)"
    );
}

fn plainly(say: impl Fn(Names<'_>) -> String) -> String {
    say(Style::PLAIN.names(&Game::new(Setup::default())))
}

fn in_words(verdict: &Verdict) -> String {
    plainly(|names| names.verdict(verdict))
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
    let lines: Vec<String> = verdicts.iter().map(in_words).collect();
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
            if verdict.better.is_some() {
                let (next, ends) = (after(&board, verdict.cell), wins_in(minimax.position(&after(&board, verdict.cell))));
                check_line(&board, verdict.before, wins_in(before), &verdict.line);
                check_line(&next, value(-kept), ends, &verdict.refutation);
            }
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
    assert!(verdicts.iter().all(|verdict| in_words(verdict).ends_with("(estimated)")));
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

#[test]
fn a_review_by_nodes_repeats_and_shows_the_turning_point() {
    // X leaves an open three alone on move 6.
    let (start, moves) = (board(15, 5, ""), cells("8:8 7:7 8:7 7:8 8:9 3:3 8:10 8:11 8:6"));
    let run = || {
        let mut verdicts = Vec::new();
        review_by_nodes(&start, &moves, 10_000, &unlimited(), |verdict| {
            verdicts.insert(0, verdict)
        });
        verdicts
    };
    let verdicts = run();
    assert_eq!((verdicts.len(), &verdicts), (9, &run()));
    let turn = Verdict::turning_point(&verdicts).unwrap();
    assert_eq!((turn.number, turn.after, turn.chance), (6, Value::Loss, Chance::LOST));
    assert!(cells("8:6 8:10").contains(&turn.line[0]) && turn.better == Some(turn.line[0]));
    check_line(&played(start.rules(), &moves[..6]), Value::Win, Some(2), &turn.refutation);
    assert!(
        Style::SCREEN
            .names(&Game::new(Setup::new(start.rules())))
            .verdict(turn)
            .starts_with("move 6, White at c3, turned ")
    );
    assert_eq!(&serde_json::from_value::<Verdict>(json!(turn)).unwrap(), turn);
}

#[test]
fn every_move_of_a_small_puzzle_is_judged_as_minimax_would() {
    let mut minimax = Minimax::default();
    for (moves, seed) in
        [1, 2, 3].into_iter().flat_map(|moves| (0..4).map(move |seed| (moves, seed)))
    {
        let puzzle = Puzzle::new(Rules::default(), moves, seed, &unlimited()).unwrap();
        let board = puzzle.board();
        let best = minimax.position(&board);
        assert_eq!((value(best), wins_in(best)), (Value::Win, Some(moves)));
        for cell in board.legal_moves() {
            let (score, next) = (minimax.of_move(&board, cell), after(&board, cell));
            match puzzle.judge(&board, cell, &unlimited()).unwrap() {
                Judgement::Solved => assert_eq!(score, WIN),
                Judgement::Right { reply, .. } => {
                    assert_eq!(score, best);
                    assert_eq!(minimax.of_move(&next, reply), minimax.position(&next));
                }
                Judgement::Wrong { refutation, value: result, .. } => {
                    assert!(score < best && result == value(score));
                    check_line(&next, value(-score), wins_in(minimax.position(&next)), &refutation);
                }
                other => panic!("{other:?}"),
            }
        }
    }
}

#[test]
fn a_gomoku_puzzle_repeats_and_can_be_played_out_under_every_rule() {
    for &rule in Rule::ALL {
        let make = |seed| Puzzle::new(under(rule, 15, 5), 4, seed, &unlimited()).unwrap();
        let puzzle = make(1);
        assert!(puzzle == make(1) && puzzle != make(2));
        let mut board = puzzle.board();
        check_line(&board, Value::Win, Some(4), puzzle.line());
        assert_eq!((&json!(puzzle)["rule"], &json!(puzzle)["wins_in"]), (&json!(rule), &json!(4)));
        assert_eq!(puzzle.judge(&board, puzzle.moves()[0], &unlimited()), None);
        let corner = board.legal_moves().next().unwrap();
        assert!(matches!(
            puzzle.judge(&board, corner, &unlimited()),
            Some(Judgement::Wrong { .. })
        ));
        for left in (0..4).rev() {
            let cell = solved(&board).best.unwrap();
            match puzzle.judge(&board, cell, &unlimited()).unwrap() {
                Judgement::Right { reply, .. } => board = after(&after(&board, cell), reply),
                last => assert_eq!((last, left), (Judgement::Solved, 0)),
            }
        }
        assert_eq!(board.free_cells().count(), 225 - puzzle.moves().len() - 6);
    }
}

#[test]
fn a_puzzle_that_cannot_be_made_is_refused() {
    let fault = |rules, moves, budget: &Budget| Puzzle::new(rules, moves, 0, budget).unwrap_err();
    let too_long = fault(Rules::default(), 6, &unlimited());
    assert_eq!(too_long.to_string(), "a puzzle on this board is a win in 1 to 5 moves, not 6");
    assert!(matches!(fault(Rules::default(), 0, &unlimited()), PuzzleError::Length { .. }));
    assert!(matches!(
        fault(Rules::new(3, 1).unwrap(), 2, &unlimited()),
        PuzzleError::NotFound { .. }
    ));
    assert_eq!(fault(Rules::default(), 2, &Budget::new(Duration::ZERO)), PuzzleError::Stopped);
}
