//! Other programs' files: Piskvork `.psq` and SGF.

mod common;

use common::{Home, Run};
use proptest::prelude::*;
use tictactoe::record::Rounds;

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\r\n3,1,0\r\n1,2,5\r\n4,1,9\r\n2,2,1\r\n5,1,0\r\n3,2,0\r\n6,1,0\r\n4,2,0\r\n\
    7,1,40\r\nfirst.zip\r\nsecond.zip\r\n-1\r\n2,Friendly\r\n";
const SGF: &str =
    "(;GM[4]SZ[9]PB[Bo]PW[Wen]RE[B+];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])\n";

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
        .says("Stopped at move 9: O at 0:0 is illegal: rows go from 1 to 20.");
    replay("", PSQ.replace("7,1,40", "1,2,40")).says("2:1 is taken by X").says("O wins: 0");
    replay("", PSQ.replace("7,1,40\r\n", "")).says("no line on the board");
    replay("", SGF.replace("W[db]", "W[]")).says("X passes");
    replay("", SGF.replace(";W[db]", "")).says("O moves twice");
}

#[test]
fn a_rule_or_result_that_is_not_ours_is_said() {
    replay("", PSQ.replace("first", "9,9,0\n9,9,0\nfirst"))
        .says("Stopped after move 9 of 11")
        .says("O's move 11");
    replay("", SGF.replace("RE[B+]", "RE[W+R]"))
        .says("a win for X (W+R), but the board shows a win for O");
    replay("", SGF.replace(";B[ea]", ""))
        .says("a win for O (B+), with no line on the board")
        .says("O wins: 0");
    replay("", SGF.replace("SZ", "RU[Renju]SZ")).says("The file's rule is Renju");
    replay("", SGF.replace("GM[4]", "GM[1]")).says("calls this Go").says("O won.");
    replay("", SGF.replace(";B[ea]", ";B[fa];W[hh];B[ea]")).says("6 marks");
}

#[test]
fn export_keeps_the_files_result_and_says_what_it_left_out() {
    let home = Home::new();
    home.write("longer", PSQ.replace("first", "9,9,0\nfirst"));
    home.write("resigned", SGF.replace("RE[B+]", "RE[W+R]"));
    let longer = home.play("export longer", "");
    assert!(
        longer.err.contains("Stopped after move 9")
            && !longer.says("GC[Stopped").out.contains("RE[")
    );
    home.play("export resigned", "").says("RE[W+R]GC[The file's result");
    home.play("--resume resigned", "").fails(1, "not a tictactoe record");
}

#[test]
fn sgf_as_it_is_found_in_the_wild() {
    let commented = |header: &str, comment: &[u8]| {
        let (start, end) = SGF.split_once(";W[ab]").unwrap();
        [start.replace("SZ", header).as_bytes(), b"C[", comment, b"];W[ab]", end.as_bytes()]
            .concat()
    };
    assert_eq!(moves(SGF)[..3], ["O 1:1", "X 2:1", "O 1:2"]);
    for variant in [
        SGF.replace("];", "]").into_bytes(),
        SGF.replace(';', "\r\n;").into_bytes(),
        format!("\u{feff}From a friend (a strong one):\n{SGF}-- \nBo").into_bytes(),
        SGF.replace(";B[ca]", "(;B[ca]")
            .replace("[ea])", "[ea])(;B[ii](;W[hh])(;W[gg])))")
            .into_bytes(),
        SGF.replace("SZ[9]", "SiZe[9:9]").into_bytes(),
        commented("SZ", b"\xe9t\xe9 \\] (;B[ii\\])"),
        commented("CA[Shift_JIS]SZ", b"\x95\x5c"),
        commented("CA[GBK]SZ", b"\x81\x5d"),
    ] {
        assert_eq!(moves(&variant), moves(SGF), "{}", variant.escape_ascii());
    }
}

#[test]
fn several_games_in_a_file() {
    let file = format!("{SGF}\n(;GM[4]SZ[15];W[hh])");
    replay("", &file).says("Round 1: 9x9").says("Round 2: 15x15").says("X plays 8:8");
    assert_eq!(replay("--game 2 --view json", &file).named("mark_placed").len(), 1);
    replay("--game 3", &file).fails(1, "it has no game 3; its last is game 2");
}

#[test]
fn what_cannot_be_read_is_refused_by_name() {
    for (file, cause) in [
        (SGF.replace("SZ", "AB[ii]SZ"), "setup stones (AB)"),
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
    home.write("record", format!("{{{}", " ".repeat(100_000)));
    for (file, cause) in [
        ("/dev/zero", "over 16 MiB"),
        ("deep", "nest over 1000 deep"),
        ("record", "longer than 64 KiB"),
    ] {
        home.shell(&format!("ulimit -v 300000; tictactoe replay {file}")).fails(1, cause);
    }
}

#[test]
fn names_stay_text_on_the_screen_and_in_sgf() {
    let home = Home::new();
    home.write("file", SGF.replace("PB[Bo]", "PB[\x1b[2J\\];W[ii\\]\\\\]"));
    home.play("replay file", "").says("?[2J];W[ii]\\ plays O");
    let exported = home.play("export file", "").out;
    assert!(!exported.contains('\x1b'));
    assert_eq!(replay("", exported).out, home.play("replay file", "").out);
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_mutated_file_is_read_or_refused_in_clean_words(
        file in prop::sample::select(vec![PSQ, SGF, include_str!("data/version-1.jsonl")]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[-0-9a-z()\\[\\];,\"\\\\\\x1b]{0,3}|9{20}"), 1..5),
    ) {
        let mut bytes = file.as_bytes().to_vec();
        for (at, length, text) in edits {
            let start = at.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + length), text.bytes());
        }
        let home = Home::new();
        let rounds = Rounds::open(&home.write("file", bytes), None);
        let words = match rounds.and_then(Iterator::collect::<Result<Vec<_>, _>>) {
            Ok(rounds) => rounds.iter().map(|round| round.to_sgf().replace('\n', "") + &round.remarks().collect::<String>()).collect(),
            Err(error) => error.to_string(),
        };
        prop_assert!(!words.is_empty() && !words.contains(char::is_control));
    }
}
