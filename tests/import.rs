//! Other programs' files: Piskvork `.psq`, SGF, lists of moves and RenjuNet's database; and logs.

mod formats;
mod lists;
mod own;
mod sgf;

use std::path::Path;
use std::time::Duration;

use proptest::prelude::*;
use tictactoe::record::{Error, ReadOptions, Round, Rounds};
use tictactoe::{Cell, Mark, Notation, Outcome, Rule, Termination, Win};

use crate::common;
use crate::common::{Home, Run};

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\r\n3,1,0\r\n1,2,5\r\n4,1,9\r\n2,2,1\r\n5,1,0\r\n3,2,0\r\n6,1,0\r\n4,2,0\r\n\
    7,1,40\r\nfirst.zip\r\nsecond.zip\r\n-1\r\n2,Friendly\r\n";
const SGF: &str =
    "(;GM[4]SZ[9]PB[Bo]PW[Wen]RE[B+];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])\n";

/// Black's ninth move, h8, makes two open threes.
const FOUL: &str = "(;GM[4]RU[Renju];B[fh];W[aa];B[gh];W[ac];B[hi];W[ae];B[hj];W[ag];B[hh])";
/// O makes six, and X then makes five.
const SIX: &str = include_str!("data/inputs/six-then-five.sgf");
const PLAYOK: &str = include_str!("data/inputs/numbered.txt");
const RIF: &str = include_str!("data/inputs/database.rif");

fn read_with(options: ReadOptions, file: impl AsRef<[u8]>) -> Vec<Result<Round, Error>> {
    let home = Home::new();
    let rounds = Rounds::open(&home.write("file", file), &options);
    rounds.map_or_else(|error| vec![Err(error)], Iterator::collect)
}

#[track_caller]
fn round_with(options: ReadOptions, file: impl AsRef<[u8]>) -> Round {
    let mut rounds = read_with(options, file);
    assert_eq!(rounds.len(), 1, "{rounds:?}");
    rounds.remove(0).unwrap()
}

#[track_caller]
pub fn round(file: impl AsRef<[u8]>) -> Round {
    round_with(ReadOptions::default(), file)
}

/// Each game's moves, or its error without the file's name.
fn games(file: impl AsRef<[u8]>) -> Vec<String> {
    let fault = |error: Error| error.to_string().split_once("file: ").unwrap().1.to_owned();
    let rounds = read_with(ReadOptions::default(), file).into_iter();
    rounds.map(|round| round.map_or_else(fault, |round| cells(&round))).collect()
}

fn cells(round: &Round) -> String {
    round.game().moves().iter().map(Cell::to_string).collect::<Vec<_>>().join(" ")
}

fn result(round: &Round) -> Option<(Outcome, Termination)> {
    round.game().outcome().zip(round.game().termination())
}

fn won(mark: Mark, by: Termination) -> Option<(Outcome, Termination)> {
    Some((Outcome::Won(mark), by))
}

fn remarks(round: &Round) -> String {
    round.remarks().collect::<Vec<_>>().join(" ")
}

fn under(rule: Rule) -> ReadOptions {
    ReadOptions { rule: Some(rule), ..Default::default() }
}

fn replay(args: &str, file: impl AsRef<[u8]>) -> Run {
    let home = Home::new();
    home.write("file", file);
    home.play(&format!("replay file {args}"), "")
}

/// The moves that a file replays to, as `mark row:column`.
fn moves(file: impl AsRef<[u8]>) -> Vec<String> {
    let placed = replay("--view json", file).named("mark_placed");
    placed
        .iter()
        .map(|event| {
            format!("{} {}:{}", event["mark"].as_str().unwrap(), event["row"], event["column"])
        })
        .collect()
}

#[test]
fn a_psq_gives_the_column_first_and_names_its_players() {
    assert_eq!(moves(PSQ)[..2], ["O 1:3", "X 2:1"]);
    replay("", PSQ).says("first.zip plays O and second.zip plays X").says("O won.");
    replay("", PSQ.replace(":11, 0", ":11, 1")).says("second.zip plays O");
    for variant in [
        PSQ.replace('\r', ""),
        PSQ.replace('\n', ""),
        format!("\u{feff}\n{PSQ}"),
        PSQ.replace(',', ", "),
    ] {
        assert_eq!(moves(variant), moves(PSQ));
    }
}

#[test]
fn a_forfeit_replays_up_to_the_illegal_move() {
    replay("", PSQ.replace("7,1,40", "0,0,40"))
        .says("Stopped at move 9: Black at 0:0 is illegal: rows go from 1 to 20.");
    replay("", PSQ.replace("7,1,40", "1,2,40")).says("a19 is taken by White").says("O wins: 0");
    replay("", PSQ.replace("7,1,40\r\n", "")).says("no line on the board");
    replay("", SGF.replace("W[db]", "W[]")).says("White passes");
    replay("", SGF.replace(";W[db]", "")).says("Black moves twice");
}

#[test]
fn a_rule_or_result_that_is_not_ours_is_said() {
    replay("", PSQ.replace("first", "9,9,0\n9,9,0\nfirst"))
        .says("Stopped after move 9 of 11")
        .says("Black's move 11");
    replay("", SGF.replace("RE[B+]", "RE[W+R]"))
        .says("a win for White (W+R), but the board shows a win for Black");
    replay("", SGF.replace(";B[ea]", ""))
        .says("a win for Black (B+), with no line on the board")
        .says("O wins: 1");
    replay("", SGF.replace("SZ", "RU[Caro]SZ")).says("The file's rule is Caro").says("--rule");
    replay("", SIX.replace("RU[1]", "")).says("move 11 of 12").says("--rule standard");
    replay("", SGF.replace("GM[4]", "GM[1]")).says("calls this Go").says("O won.");
    replay("", SGF.replace(";B[ea]", ";B[fa];W[hh];B[ea]")).says("6 marks");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (file, cause) in [
        (SGF.replace("SZ", "\nAB[jj]\nSZ"), "line 2: a set-up stone is at 10:10"),
        (SGF.replace("SZ", "AB[i]SZ"), "AB[i] is not a point"),
        (SGF.replace("SZ", "AB[ai:ei]SZ"), "line 1: the set-up stones hold a winning line"),
        (SGF.replace("SZ", "WINLENGTH[4]RU[4]SZ"), "renju needs five in a row"),
        ("h8 i9\nj7 oops".into(), "line 2: \"oops\" is not a cell"),
        ("h8 i9\n".repeat(600), "line 502: no game is this long"),
        ("h8i9jj7\ng9".into(), "line 1: \"jj7\" is not a cell"),
        (SGF.replace("GM[4]", "GM[2]"), "GM[2] is another game"),
        (SGF.replace("SZ[9]", "SZ[9:13]"), "only square boards"),
        (SGF.replace("SZ[9]", "SZ[52]"), "from 3 to 26"),
        (SGF.replace(";W[bb]", "\n;W[b2]"), "line 2: [b2] is not a move"),
        (SGF.replace(')', ""), "ends in the middle of a game"),
        (PSQ.replace("20x20", "20x15"), "line 1: the board is 20x15"),
        (PSQ.replace("2,2,1", "oops"), "line 5: expected a move"),
        (PSQ.replace("7,1,40", "7,l,40"), "line 10: expected a move"),
        ("hello".into(), "not a tictactoe record"),
        (String::new(), "it is empty"),
    ] {
        replay("", file).fails(1, cause);
    }
}

#[test]
fn huge_and_deep_files_are_refused_under_a_memory_cap() {
    let home = Home::new();
    home.write("deep", "(;".repeat(5_000_000));
    home.write("tags", format!("<database>{}", "<a>".repeat(100_000)));
    home.write("endless", format!("<database><game>{}", " ".repeat(2_000_000)));
    let database = std::fs::File::options().append(true).open(home.write("database", RIF));
    database.unwrap().set_len(1 << 31).unwrap();
    home.write("record", format!("{{{}", " ".repeat(100_000)));
    for (file, cause) in [
        ("/dev/zero", "over 16 MiB"),
        ("tags", "nest over 1000 deep"),
        ("endless", "over 1 MiB"),
        ("database", "over 1024 MiB"),
        ("deep", "over 10000 deep"),
        ("record", "longer than 64 KiB"),
    ] {
        home.shell(&format!("ulimit -v 300000; tictactoe replay {file}")).fails(1, cause);
    }
}

#[test]
fn each_sample_gives_its_known_moves_winner_and_name() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/inputs");
    let rows: Vec<&str> = include_str!("data/inputs/expected.tsv").lines().skip(1).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let [file, game, moves, winner, shows] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let run = replay(
            &format!("--game {game} --view json"),
            std::fs::read(folder.join(file)).unwrap(),
        );
        let cell = |event: &serde_json::Value| format!("{}:{}", event["row"], event["column"]);
        let played: Vec<String> = run.says(shows).named("mark_placed").iter().map(cell).collect();
        let won = run.named("round_won").pop().map_or("-".into(), |event| event["mark"].clone());
        assert_eq!((&*played.join(" "), won), (moves, winner.into()), "{file}");
    }
}

#[test]
fn the_rule_comes_from_the_file_unless_it_is_given() {
    let named = |name: &str| round(SIX.replace("RU[1]", &format!("RU[{name}]")));
    for (rule, names) in [
        (Rule::Freestyle, &["0", "Freestyle", "free-style swap2", "Terrific"][..]),
        (Rule::Standard, &["1", "standard", "Swap2", "Gomoku (Swap 2)", "exactly five"]),
        (Rule::Renju, &["4", "RENJU", "RIF", "Soosyrv-8", "Taraguchi-10", "Yamaguchi", "连珠"]),
    ] {
        names.iter().for_each(|name| assert_eq!(named(name).game().rules().rule(), rule, "{name}"));
    }
    for (league, rule) in
        [("Fastgame", Rule::Freestyle), ("Standard2", Rule::Standard), ("Renju", Rule::Renju)]
    {
        assert_eq!(round(PSQ.replace("Friendly", league)).game().rules().rule(), rule);
    }
    assert_eq!(result(&round(SIX)), won(Mark::X, Termination::Line));
    assert_eq!(result(&round_with(under(Rule::Freestyle), SIX)), won(Mark::O, Termination::Line));
    assert_eq!(result(&round_with(under(Rule::Renju), SIX)), won(Mark::X, Termination::Foul));
    assert_eq!(remarks(&round_with(under(Rule::Standard), SIX.replace("[1]", "[Caro]"))), "");
}

#[test]
fn a_foul_in_a_file_loses_the_game() {
    let run = replay("--view json", FOUL.replace(')', ";W[ai])"));
    let (lost, moves) = (&run.named("round_won")[0], run.named("mark_placed").len());
    assert_eq!((lost["mark"].as_str(), lost["by"].as_str(), moves), (Some("X"), Some("foul"), 8));
    run.says("Move 9, Black at h8, is forbidden: double three").says("goes on");
    replay("--notation any", FOUL).says("Move 9, Black at 8:8, is forbidden");
    let claimed = round(FOUL.replace("RU", "RE[B+]RU"));
    assert_eq!(result(&claimed), won(Mark::X, Termination::Foul));
    assert!(remarks(&claimed).contains("but the board shows a win for White"));
}

#[test]
fn a_result_that_the_board_does_not_decide_counts() {
    let unfinished = SGF.replace(";B[ea]", "");
    for (stated, expected) in [
        ("W+Resign", won(Mark::X, Termination::Resignation)),
        ("B+T", won(Mark::O, Termination::Time)),
        ("0-1", won(Mark::X, Termination::File)),
        ("Draw", Some((Outcome::Drawn, Termination::File))),
        ("Void", None),
    ] {
        assert_eq!(result(&round(unfinished.replace("B+", stated))), expected, "{stated}");
    }
    assert_eq!(result(&round(SGF.replace("B+", "W+R"))), won(Mark::O, Termination::Line));

    let gomocup = |last: &str, league| {
        result(&round(PSQ.replace("7,1,40", last).replace("2,Friendly", league)))
    };
    assert_eq!(gomocup("", "1,Renju"), won(Mark::X, Termination::File));
    assert_eq!(gomocup("1,2,40", "2,Standard1"), won(Mark::X, Termination::File));
    assert_eq!(gomocup("", "0,Renju"), Some((Outcome::Drawn, Termination::File)));
    assert_eq!((gomocup("0,0,40", "1,Fastgame"), gomocup("", "1,Friendly")), (None, None));
}

#[test]
fn one_bad_game_does_not_block_the_others() {
    let good = "(;GM[4];B[aa])\n";
    for (bad, fault) in [
        ("(;SZ[big];B[bb])\n", "SZ[big] is not a number"),
        ("(;GM[4];B[bb]\n", "another game starts in the middle of a game"),
        ("(;GM[4];B[b\n", "another game starts in the middle of a game"),
    ] {
        let expected = ["1:1", &format!("line 2: {fault}; game 2 is left out"), "1:1"];
        assert_eq!(games(format!("{good}{bad}{good}")), expected);
        let run = replay("", format!("{bad}{good}"));
        assert!(run.code == Some(0) && run.out.contains("Round 2") && run.err.contains(fault));
        replay("--game 1", format!("{bad}{good}")).fails(1, fault);
    }
    replay("", "(;SZ[a])(;SZ[b])").fails(1, "SZ[b] is not a number");
    assert_eq!(games("1. a15 zz 1-0\n1. a15 0-1")[1], "1:1");
    assert!(games(RIF.replace("g7", "g77"))[0].starts_with("line 6: move 2: rows go from"));
    assert_eq!(games(RIF.replacen("</game>", "", 1))[1], "8:8 7:9 9:10 7:7 7:8");
}

#[test]
fn formats_that_we_do_not_read_are_named() {
    let home = Home::new();
    home.write("games.bdt", "1999,[a=b,+,8878,?]");
    let run = home.play("replay games.bdt", "");
    run.fails(1, "a .bdt database");
    run.fails(1, "convert it to SGF");
    home.write("misnamed.lib", SGF);
    home.play("replay misnamed.lib", "").says("O won");
}

#[test]
fn browsing_steps_over_bad_games_and_ends_on_the_files_result() {
    use tictactoe::{Command, Event};
    let home = Home::new();
    let file = home.write(
        "file",
        format!("(;RE[W+R];B[aa]C[7ms])(;SZ[?])(;SZ[?])(;PW[{}];B[bb])", "名".repeat(20)),
    );
    let controller = tictactoe::record::browse(&file, None).unwrap();
    let (view, mut updates) = tictactoe::view::channel();
    let _running = controller.view(view).spawn().unwrap();
    let mut after = |command: Command, last: fn(&Event) -> bool| {
        updates.send(command);
        updates.find(|update| last(update.event())).unwrap()
    };
    let moved = after(Command::Seek(1), |event| matches!(event, Event::MarkPlaced { .. }));
    assert!(
        matches!(moved.event(), Event::MarkPlaced { took: Some(took), .. } if took.as_millis() == 7)
    );
    let is_warning =
        |event: &Event| event.message().is_some_and(|text| text.contains("game 3 is left"));
    let next = after(Command::NextRound, is_warning).game().clone();
    assert_eq!(
        (next.round(), next.setup().player_name(Mark::X)),
        (4, Some(&*("名".repeat(14) + "...")))
    );
    assert_eq!(after(Command::PreviousRound, is_warning).game().round(), 1);
    let won = after(Command::Seek(9), |event| matches!(event, Event::RoundWon { .. }));
    assert_eq!(won.game().termination(), Some(Termination::Resignation));
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_mutated_file_is_read_or_refused_in_clean_words(
        file in prop::sample::select(vec![PSQ, SGF, FOUL, PLAYOK, RIF, include_str!("data/inputs/old-gomocup.rec"), include_str!("data/version-1.jsonl")]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[-0-9a-z()<>\\[\\];,\"\\\\\\x1b]{0,3}|9{20}"), 1..5),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (at, length, text) in edits {
            let start = at.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), text.bytes());
        }
        let home = Home::new();
        let rounds = Rounds::open(&home.write("file", bytes), &Default::default());
        let words = match rounds.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(rounds) => rounds.iter().map(|round| round.to_sgf().replace('\n', "") + &round.remarks().collect::<String>()).collect(),
            Err(error) => error.to_string(),
        };
        prop_assert!(!words.is_empty() && !words.contains(char::is_control));
    }
}
