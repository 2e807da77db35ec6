//! The Gomocup protocol: our brain, and engines in a seat.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use proptest::prelude::*;
use tempfile::TempDir;
use tictactoe::engine::Budget;
use tictactoe::gomocup::{Engine, EngineError, serve};
use tictactoe::{Board, Cell, Mark, Rule, Rules};

use crate::common::{Home, Live, seeded};

const BRAIN: &str = env!("CARGO_BIN_EXE_pbrain-tictactoe");

/// The brain's four across row 2, which only 7,2 completes, and the opponent's down column 9.
const FOURS: [&str; 9] =
    ["3,2,1", "9,8,2", "9,5,2", "5,2,1", "2,2,2", "4,2,1", "9,6,2", "6,2,1", "9,7,2"];

/// The brain's answers to `commands`, with no time to think unless they give it some.
fn answers(commands: impl AsRef<[u8]>) -> Vec<String> {
    let mut output = Vec::new();
    serve(b"INFO timeout_turn 0\n".chain(commands.as_ref()), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The first word of each answer, with `move` for a cell.
fn kinds(commands: impl AsRef<[u8]>) -> String {
    let kind = |line: &String| match line.split(' ').next().unwrap() {
        word if word.starts_with(|c: char| c.is_ascii_digit()) => "move".to_owned(),
        word => word.to_owned(),
    };
    answers(commands).iter().map(kind).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_brain_answers_each_command_with_one_line() {
    let about = format!(r#"name="tictactoe", version="{}""#, env!("CARGO_PKG_VERSION"));
    assert_eq!(answers("ABOUT\nSTART 15\nBEGIN\nEND\nABOUT\n"), [&about, "OK", "7,7"]);
    assert_eq!(
        kinds("START 20\nTURN 19,0\nRESTART\nTURN 19,0\nSTART 5\nBEGIN"),
        "OK move OK move OK move"
    );
    assert_eq!(kinds("\u{feff}start 15\r\n\r\n  Turn  3 , 4 \r\nINFO folder /x y\r\n"), "OK move");
    assert_eq!(kinds("RECTSTART 9,8\nSWAP1BOARD\nDONE\nDONE\n"), "UNKNOWN UNKNOWN UNKNOWN");
}

#[test]
fn board_takes_its_stones_in_any_order_with_x_across() {
    let mut stones = FOURS;
    for _ in 0..stones.len() {
        stones.rotate_left(1);
        let commands = format!("START 15\nBEGIN\nBOARD\n{}\nDONE\n", stones.join("\n"));
        assert_eq!(answers(commands)[2], "7,2");
    }
}

#[test]
fn takeback_frees_the_cell() {
    let commands = "START 15\nBEGIN\nTURN 7,7\nTAKEBACK 7,7\nTAKEBACK 7,7\nTURN 7,7\n";
    assert_eq!(kinds(commands), "OK move ERROR OK ERROR move");
}

#[test]
fn a_bad_command_gets_one_error_and_changes_nothing() {
    let long = format!("TURN {}", "1".repeat(70_000));
    let boards = ["1,1,1\n1,1,2", "1,1,3\n2,2,1", "1,15,1", "1,1", &long]
        .map(|stones| format!("BOARD\n{stones}\nDONE"));
    let others = [
        "START 4",
        "START 27",
        "START",
        "TURN",
        "TURN 15,0",
        "TURN -1,0",
        "TURN 1,2,3",
        "TURN 99999999999999999999,0",
        "TAKEBACK 0,0",
        &long,
    ];
    for bad in boards.iter().map(String::as_str).chain(others) {
        let commands = format!("START 15\nBEGIN\n{bad}\nTAKEBACK 7,7\nBEGIN\n");
        assert_eq!(kinds(commands), "OK move ERROR OK move", "{bad:.40}");
    }
    assert_eq!(kinds("BEGIN\nTURN 1,1\nRESTART\nBOARD\n1,1,1\nDONE\n"), "ERROR ERROR ERROR ERROR");
}

#[test]
fn a_full_board_has_no_move() {
    let stones: String =
        (0..25).map(|n| format!("{},{},{}\n", n % 5, n / 5, 1 + (n % 5 / 2 + n / 5) % 2)).collect();
    assert_eq!(kinds(format!("START 5\nBOARD\n{stones}DONE\n")), "OK ERROR");
}

#[test]
fn another_rule_is_refused_when_a_move_is_wanted() {
    assert_eq!(kinds("START 15\nINFO rule 8\nBEGIN\nINFO rule 0\nBEGIN\n"), "OK ERROR move");
    // A game that goes on after a five, unless it is Yixin-Board that says so.
    assert_eq!(kinds("START 15\nINFO rule 2\nBEGIN\nYXBOARD\nDONE\nBEGIN\n"), "OK ERROR move");
}

/// A block of `command` in which the stones' owners take turns, beginning with `first`.
fn block(command: &str, first: usize, cells: &str) -> String {
    let line = |(n, cell)| format!("{cell},{}\n", 1 + (first + 1 + n) % 2);
    format!("{command}\n{}DONE\n", cells.split(' ').enumerate().map(line).collect::<String>())
}

#[test]
fn a_six_wins_only_where_the_rule_says() {
    // The brain has 2,2 to 7,2 but for 5,2, and the opponent threatens 9,9.
    let own_first = block("BOARD", 1, "2,2 9,5 3,2 9,6 4,2 9,7 6,2 9,8 7,2 0,14 9,4 14,0");
    let own_second = block("BOARD", 2, "9,5 2,2 9,6 3,2 9,7 4,2 9,8 6,2 0,14 7,2 14,0 9,4 14,14");
    for (rule, as_black, as_white) in [(0, "5,2", "5,2"), (1, "9,9", "9,9"), (4, "9,9", "5,2")] {
        let answers = answers(format!("INFO rule {rule}\nSTART 15\n{own_first}{own_second}"));
        assert_eq!(answers, ["OK", as_black, as_white], "rule {rule}");
    }
}

#[test]
fn yixin_board_is_shown_the_forbidden_cells() {
    let position = block("yxboard", 1, "4,7 0,0 5,7 0,2 3,8 0,4 3,9 0,6");
    let shown = |rule| answers(format!("INFO rule {rule}\nstart 15 15\n{position}yxshowforbid\n"));
    assert_eq!(shown(4), ["OK", "FORBID 0307."]);
    assert_eq!(shown(2), shown(4));
    assert_eq!(shown(0), ["OK", "FORBID ."]);
    assert_eq!(
        kinds(format!("start 15 15\n{position}TAKEBACK 0,6\nYXSTOP\nTURN 0,6\n")),
        "OK OK move"
    );
    assert_eq!(kinds("start 15 20\nYXBOARD\n1,1,1\nDONE\nYXSHOWFORBID"), "ERROR ERROR ERROR");
}

#[test]
fn a_block_that_is_not_known_gets_one_answer() {
    let commands = "START 15\nSWAP1BOARD\n7,7\n8,7\n9,9\nDONE\nyxblock\n1,1\ndone\nFOO\nBEGIN\n";
    assert_eq!(kinds(commands), "OK UNKNOWN UNKNOWN UNKNOWN move");
}

/// The real brain, after it has answered `START` and been sent `commands`.
fn brain(home: &Home, commands: &str) -> Live {
    let mut brain = Live::of(&mut home.program(BRAIN));
    brain.send(&format!("START 15\n{commands}"));
    brain.lines.until("OK");
    brain
}

/// The nodes that a `MESSAGE` tells of.
fn nodes_in(message: &str) -> u64 {
    message.split(' ').skip_while(|&word| word != "nodes").nth(1).unwrap().parse().unwrap()
}

#[test]
fn a_limit_on_nodes_repeats_the_move_and_its_message() {
    let home = Home::new();
    let [first, second] = [(); 2].map(|()| {
        let brain = brain(&home, "INFO max_node 4000\nINFO thread_num 1\nTURN 7,7");
        [(); 2].map(|()| brain.lines.next().unwrap())
    });
    assert_eq!(first, second);
    let [message, cell] = first;
    assert!(message.starts_with("MESSAGE depth ") && message.contains("% nodes "), "{message}");
    assert!(message.contains(&format!(" line {cell} ")), "{message}");
    assert!((3_000..5_000).contains(&nodes_in(&message)), "{message}");
}

#[test]
fn a_stop_ends_the_thinking_before_it_and_no_other() {
    let home = Home::new();
    let mut brain = brain(&home, "INFO timeout_turn 86400000\nINFO thread_num 2\nTURN 7,7");
    brain.send("YXSTOP");
    brain.lines.until("MESSAGE");
    brain.send("RESTART\nINFO max_node 4000\nTURN 7,7");
    assert!(nodes_in(&brain.lines.until("MESSAGE")) >= 3_000);
}

#[test]
fn end_is_read_while_thinking_and_the_move_still_comes() {
    let home = Home::new();
    let run = brain(&home, "INFO timeout_turn 86400000\nBEGIN\nTURN 6,6\nEND\nABOUT").finish();
    let moves: Vec<&str> =
        run.tail(9).into_iter().filter(|line| !line.starts_with("MESSAGE")).collect();
    assert!(matches!(moves[..], ["7,7", second] if second.contains(',')), "{moves:?}");
}

#[test]
fn the_time_left_outlasts_start_and_a_match_without_limit_lifts_it() {
    let home = Home::new();
    let nodes = |limits: &str| {
        let commands =
            format!("INFO timeout_turn 86400000\nINFO max_node 4000\n{limits}\nTURN 7,7");
        nodes_in(&brain(&home, &commands).lines.until("MESSAGE"))
    };
    assert!(nodes("INFO time_left 1\nstart 15 15") < 1_000);
    assert!(nodes("INFO timeout_match 1\nINFO time_left 1\nINFO timeout_match 0") >= 3_000);
    assert!(nodes("INFO timeout_match 0\nINFO time_left -20") >= 3_000);
}

#[test]
fn the_tightest_limit_wins() {
    // Without the second limit, these would think for a day.
    for limit in ["time_left 20", "time_left -5", "timeout_match 20"] {
        let limits = format!("INFO timeout_turn 86400000\nINFO {limit}\nINFO max_memory 1");
        assert_eq!(kinds(format!("{limits}\nSTART 15\nTURN 7,7\n")), "OK move");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_input_crashes_the_brain_or_comes_back_as_control_codes(
        lines in prop::collection::vec(
            "START [4-7]|(TURN|TAKEBACK) -?[0-7],[0-7]|BEGIN|RESTART|(YX)?BOARD|DONE|YXSHOWFORBID|INFO rule [0-5]|[0-7],[0-7],[0-3]|(TURN )?(?s:.){0,9}",
            0..60,
        )
    ) {
        for answer in answers(lines.join("\n")) {
            prop_assert!(!answer.contains(char::is_control), "{answer:?}");
        }
    }
}

#[test]
fn the_binary_ends_normally_at_the_end_of_input_and_on_a_closed_pipe() {
    let mut brain =
        Command::new(BRAIN).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    drop(brain.stdout.take());
    brain.stdin.take().unwrap().write_all(b"ABOUT\n").unwrap();
    assert!(brain.wait().unwrap().success());

    for (arguments, text) in [(&[][..], ""), (&["--help"], "Gomocup"), (&["--version"], "pbrain-")]
    {
        let output = Command::new(BRAIN).args(arguments).stdin(Stdio::null()).output().unwrap();
        assert!(output.status.success());
        assert!(String::from_utf8(output.stdout).unwrap().contains(text));
    }
}

fn gomoku(size: usize) -> Rules {
    Rules::new(size, 5).unwrap()
}

fn choose_within(
    engine: &mut Engine,
    size: usize,
    moves: &[Cell],
    budget: &Budget,
) -> Result<Cell, EngineError> {
    let mut board = Board::new(gomoku(size));
    moves.iter().for_each(|&cell| board.place(cell).unwrap());
    engine.choose(&board, moves, budget)
}

fn choose(engine: &mut Engine, size: usize, moves: &[Cell]) -> Result<Cell, EngineError> {
    choose_within(engine, size, moves, &Budget::new(Duration::ZERO))
}

/// A shell script that stands in for an engine. It runs in its own folder.
struct StandIn(TempDir);

impl StandIn {
    fn new(script: &str) -> StandIn {
        let stand_in = StandIn(TempDir::new().unwrap());
        // A file that we wrote could still be open in another test's fork, and so refuse to run.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0" && mkfifo "$0.pipe""#;
        let status =
            Command::new("sh").args(["-c", write]).arg(stand_in.path()).arg(script).status();
        assert!(status.unwrap().success());
        stand_in
    }

    /// One that accepts `START`, runs `on_move` when a move is wanted, and knows no `RESTART`.
    fn moving(on_move: &str) -> StandIn {
        let cases =
            format!("START*) echo OK;; RESTART*) echo UNKNOWN;; BEGIN*|TURN*|DONE*) {on_move};;");
        StandIn::new(&format!("while read -r line; do case $line in {cases} esac; done"))
    }

    fn path(&self) -> PathBuf {
        self.0.path().join("pbrain-stand-in")
    }

    fn start(&self) -> Result<Engine, EngineError> {
        Engine::start(&self.path(), &[], gomoku(15))
    }

    /// Waits for the script to open `$0.pipe`. Reading it ends once every writer is dead.
    fn pipe(&self) -> fs::File {
        fs::File::open(self.path().with_extension("pipe")).unwrap()
    }
}

#[track_caller]
fn assert_says(error: EngineError, cause: &str) {
    let message = error.to_string();
    assert!(message.contains("pbrain-") && message.contains(cause), "{message}");
    assert!(!message.contains(char::is_control), "{message:?}");
}

#[test]
fn our_brain_plays_a_whole_game_in_a_seat() {
    let mut engines = [(); 2].map(|()| Engine::start(Path::new(BRAIN), &[], gomoku(9)).unwrap());
    let (mut board, mut moves) = (Board::new(gomoku(9)), Vec::<Cell>::new());
    while !board.is_full()
        && !moves.last().is_some_and(|last| board.check_lanes(last.i(), last.j()))
    {
        moves.push(choose(&mut engines[moves.len() % 2], 9, &moves).unwrap());
        board.place(moves[moves.len() - 1]).unwrap();
    }
}

#[test]
fn an_engine_is_told_of_turns_undoing_new_rounds_and_new_sizes() {
    let stand_in = StandIn::new(
        r#"n=0; while read -r line; do echo "$line" >> heard; case $line in
           *START*) printf 'Hello\rMESSAGE 1,1\rOK\r';; BEGIN*|TURN*|DONE*) echo $((n += 1)),0;; END*) exit;;
           esac; done"#,
    );
    let mut engine = stand_in.start().unwrap();
    let (a, b) = (Cell::new(5, 6), Cell::new(4, 3));
    assert_eq!(choose(&mut engine, 15, &[]).unwrap(), Cell::new(0, 1));
    choose(&mut engine, 15, &[Cell::new(0, 1), a]).unwrap();
    choose(&mut engine, 15, &[a, b]).unwrap();
    choose(&mut engine, 9, &[b]).unwrap();
    drop(engine);
    let heard = fs::read_to_string(stand_in.0.path().join("heard")).unwrap();
    let commands: Vec<&str> = heard.lines().filter(|line| !line.starts_with("INFO")).collect();
    assert_eq!(
        commands.join(" "),
        "START 15 BEGIN TURN 6,5 RESTART BOARD 6,5,1 3,4,2 DONE START 9 BOARD 3,4,2 DONE END"
    );
    assert!(heard.contains("INFO timeout_turn 1\r\n"));
}

#[test]
fn an_engine_gets_its_arguments_the_rule_the_limits_and_black_first() {
    let stand_in = StandIn::new(
        r#"printf '[%s]' "$@" > heard; while read -r line; do echo "$line" >> heard; case $line in
           START*) echo OK;; DONE*) echo 3,7;; esac; done"#,
    );
    let rules = gomoku(15).with_rule(Rule::Renju).unwrap();
    let mut engine = Engine::start(&stand_in.path(), &["-q".into(), "a b".into()], rules).unwrap();
    let mut board = Board::new(rules).with_black(Mark::X).with_turn(Mark::X);
    for (black, white) in [((7, 4), 0), ((7, 5), 2), ((8, 3), 4), ((9, 3), 6)] {
        board.put(Cell::new(black.0, black.1), Mark::X).unwrap();
        board.put(Cell::new(white, 0), Mark::O).unwrap();
    }
    let budget = Budget::new(Duration::ZERO).with_nodes(500).with_threads(2);
    assert_says(engine.choose(&board, &[], &budget).unwrap_err(), "double three");
    let heard = fs::read_to_string(stand_in.0.path().join("heard")).unwrap().replace("\r\n", " ");
    for part in
        ["[-q][a b]START", "INFO rule 4", "max_node 500", "thread_num 2", "BOARD 4,7,1 0,0,2 5,7,1"]
    {
        assert!(heard.contains(part), "{part} in {heard}");
    }
}

#[test]
fn a_suggestion_is_answered_with_play() {
    let stand_in = StandIn::moving(
        r#"echo SUGGEST 4,2; read -r word cell; echo "$word" > heard; echo "$cell""#,
    );
    assert_eq!(choose(&mut stand_in.start().unwrap(), 15, &[]).unwrap(), Cell::new(2, 4));
    assert_eq!(fs::read_to_string(stand_in.0.path().join("heard")).unwrap(), "PLAY\n");
}

#[test]
fn a_second_move_for_one_request_is_an_error() {
    let stand_in = StandIn::moving(r"printf '1,1\nMESSAGE 5,5\n2,2\n'");
    let mut engine = stand_in.start().unwrap();
    let first = choose(&mut engine, 15, &[]).unwrap();
    let error = choose(&mut engine, 15, &[first, Cell::new(7, 7)]).unwrap_err();
    assert_says(error, "a second move, at 3:3");
}

#[test]
fn an_engine_without_restart_is_run_again() {
    let stand_in = StandIn::moving("echo 3,3");
    let mut engine = stand_in.start().unwrap();
    for _ in 0..2 {
        assert_eq!(choose(&mut engine, 15, &[]).unwrap(), Cell::new(3, 3));
    }
}

#[test]
fn an_engine_that_cannot_play_is_reported_at_the_start() {
    assert_says(
        Engine::start(Path::new("./pbrain-\x1b[2J"), &[], gomoku(15)).unwrap_err(),
        "could not be started",
    );
    assert_says(
        Engine::start(Path::new(BRAIN), &[], Rules::default()).unwrap_err(),
        "only five in a row",
    );
    assert_says(StandIn::new("echo no weights").start().unwrap_err(), "no weights");
    assert_says(
        StandIn::new("echo ERROR too big; cat").start().unwrap_err(),
        "refused a 15x15 board",
    );
}

#[test]
fn each_fault_in_play_is_named() {
    for (on_move, cause) in [
        ("exit 3", "quit without answering (exit status: 3)"),
        ("kill -s KILL $$", "SIGKILL"),
        (
            r"yes noise | head -c 240000 >&2; printf 'no\n\033weights\n' >&2; exit 1",
            "noise | no | ?weights\"",
        ),
        (r"printf 'ERROR \033[2J\n'", "refused to move"),
        ("yes MESSAGE thinking", "flooded"),
        ("cat /dev/zero", "flooded"),
        ("echo 7,7", "illegal move at 8:8"),
        ("echo 15,0", "illegal move at 1:16"),
        ("echo pass", "did not answer in time; its last line was \"pass\""),
    ] {
        let stand_in = StandIn::moving(on_move);
        assert_says(
            choose(&mut stand_in.start().unwrap(), 15, &[Cell::new(7, 7)]).unwrap_err(),
            cause,
        );
    }
}

#[test]
fn a_cancelled_move_never_arrives() {
    // The first move waits for the next command, which would take it for its own answer.
    let stand_in = StandIn::moving(
        r#"if mkdir first; then : > "$0.pipe"; read -r line; echo 1,1; else echo 2,2; fi"#,
    );
    let mut engine = stand_in.start().unwrap();
    let budget = Budget::new(Duration::MAX);
    std::thread::scope(|scope| {
        let thinking = scope.spawn(|| choose_within(&mut engine, 15, &[], &budget));
        stand_in.pipe();
        budget.cancel();
        assert_says(thinking.join().unwrap().unwrap_err(), "stopped");
    });
    assert_eq!(choose(&mut engine, 15, &[]).unwrap(), Cell::new(2, 2));
}

/// Ignores `END`, the end of input and polite signals, and has a child that does the same.
const STUBBORN: &str = r#"trap '' HUP INT TERM; echo noise >&2; echo OK; exec 3> "$0.pipe"; sleep 600 & echo up >&3; wait"#;

/// Runs `end` once the stubborn engine is up, and returns when it and its child are dead.
fn outlive(stand_in: &StandIn, end: impl FnOnce()) {
    let mut pipe = BufReader::new(stand_in.pipe());
    pipe.read_line(&mut String::new()).unwrap();
    end();
    pipe.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn dropping_an_engine_ends_it_and_its_children() {
    let stand_in = StandIn::new(STUBBORN);
    let engine = stand_in.start().unwrap();
    outlive(&stand_in, || drop(engine));
}

#[test]
fn an_engine_does_not_outlive_a_game_that_is_killed() {
    let stand_in = StandIn::new(STUBBORN);
    let mut game = Command::new(env!("CARGO_BIN_EXE_tictactoe"))
        .args(["--size", "15", "--x", &format!("engine:{}", stand_in.path().display())])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    outlive(&stand_in, || game.kill().unwrap());
    let output = game.wait_with_output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "the engine's noise came through");
}

#[test]
fn yixin_board_counts_nodes_in_thousands() {
    let home = Home::new();
    let brain = brain(&home, "INFO max_node 4\nyxshowinfo\nTURN 7,7");
    assert!((3_000..5_000).contains(&nodes_in(&brain.lines.until("MESSAGE"))));
}

#[test]
fn the_brain_answers_swap2board() {
    let answer = |stones: &str| {
        let commands = format!(
            "START 15\nINFO timeout_turn 9000\nINFO max_node 500\nSWAP2BOARD\n{stones}DONE\n"
        );
        answers(commands).remove(1)
    };
    let cells = |stones| answer(stones).matches(',').count();
    assert_eq!(
        [cells(""), cells("0,0\n7,7\n14,14\n"), cells("0,0\n7,7\n14,14\n7,8\n0,14\n")],
        [3, 1, 1]
    );
    assert_eq!([answer("7,7\n0,0\n7,8\n"), answer("7,7\n0,0\n7,8\n14,0\n8,8\n")], ["SWAP"; 2]);
    for bad in ["7,7\n", "7,7\n7,7\n1,1\n", "7,7,1\n", "15,0\n1,1\n2,2\n"] {
        assert!(answer(bad).starts_with("ERROR"), "{bad}");
    }
}

#[test]
fn a_seated_engine_is_asked_swap2board_and_told_its_time() {
    let home = Home::new();
    let log = home.path("heard");
    let stand_in = StandIn::new(&format!("tee -a {} | {BRAIN}", log.display()));
    let path = stand_in.path();
    let game = format!(
        "--preset tournament-gomoku --think 20 --o computer:novice --x engine:{}",
        path.display()
    );
    let run =
        home.play(&format!("{game} --first x --next-round alternate --rounds 2 --view json"), "");
    assert_eq!(run.named("round_won").len(), 2);
    let heard = home.read("heard").replace('\r', "");
    assert!(heard.contains("INFO timeout_match 600000\n"), "{heard}");
    assert!(heard.contains("INFO time_left 600000\nSWAP2BOARD\nDONE\n"), "{heard}");
    assert!(heard.matches("SWAP2BOARD").count() >= 2);
}

#[test]
fn an_engine_that_refuses_swap2board_still_plays_the_round() {
    let stand_in = StandIn::new(&format!("sed -u s/SWAP2BOARD/ELSE/ | {BRAIN}"));
    let game = "--preset tournament-gomoku --think 20 --o computer:novice --view json";
    let run = Home::new().play(&format!("{game} --x engine:{}", stand_in.path().display()), "");
    assert_eq!(run.named("round_won").len(), 1);
}
