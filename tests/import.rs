//! Other programs' files: Piskvork `.psq`, SGF, lists of moves and RenjuNet's database; and logs.

mod common;

use std::path::Path;
use std::time::Duration;

use common::{Home, Run};
use proptest::prelude::*;
use tictactoe::record::{Cure, Error, ReadOptions, Round, Rounds};
use tictactoe::{By, Cell, Mark, Notation, Outcome, Rule, Win};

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
    let rounds = Rounds::open_with(&home.write("file", file), &options);
    rounds.map_or_else(|error| vec![Err(error)], Iterator::collect)
}

#[track_caller]
fn round_with(options: ReadOptions, file: impl AsRef<[u8]>) -> Round {
    let mut rounds = read_with(options, file);
    assert_eq!(rounds.len(), 1, "{rounds:?}");
    rounds.remove(0).unwrap()
}

#[track_caller]
fn round(file: impl AsRef<[u8]>) -> Round {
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

fn result(round: &Round) -> Option<(Outcome, By)> {
    round.game().outcome().zip(round.game().won_by())
}

fn won(mark: Mark, by: By) -> Option<(Outcome, By)> {
    Some((Outcome::Won(mark), by))
}

fn remarks(round: &Round) -> String {
    round.remarks().collect::<Vec<_>>().join(" ")
}

fn under(rule: Rule) -> ReadOptions {
    ReadOptions::default().with_rule(Some(rule))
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
        .says("O wins: 1");
    replay("", SGF.replace("SZ", "RU[Caro]SZ")).says("The file's rule is Caro").says("--rule");
    replay("", SIX.replace("RU[1]", "")).says("move 11 of 12").says("--rule standard");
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
        commented("CA[cp932]SZ", b"\x95\x5c"),
        SGF.replace(";W[ab]", " 5A[ff][kk] X-B[ii] B2[ii] Best[ii] ---;W[ab] [a note]")
            .into_bytes(),
        SGF.replace(";W[ab]", "\n(a good move) or not :)\n好;W[ab]--").into_bytes(),
        SGF.replace(";B[", ";Black[").replace(";W[", ";w[").into_bytes(),
        "\u{feff}".encode_utf16().chain(SGF.encode_utf16()).flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(games(&variant), games(SGF), "{}", variant.escape_ascii());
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
        (SGF.replace("SZ", "\nAB[jj]\nSZ"), "line 2: a set-up stone is at 10:10"),
        (SGF.replace("SZ", "AB[i]SZ"), "AB[i] is not a point"),
        (SGF.replace("SZ", "AB[ai:ei]SZ"), "line 1: the set-up stones hold a winning line"),
        (SGF.replace("SZ", "WINLENGTH[4]RU[4]SZ"), "renju needs five in a row"),
        ("h8 i9\nj7 oops".into(), "line 2: \"oops\" is not a cell"),
        ("h8 i9\n".repeat(600), "line 502: no game is this long"),
        ("h8i9jj7\ng9".into(), "line 1: \"jj7\" is not a cell"),
        (RIF.replace("UTF-8", "Klingon"), "line 1: the charset Klingon is unknown"),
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
    assert_eq!(result(&round(SIX)), won(Mark::X, By::Line));
    assert_eq!(result(&round_with(under(Rule::Freestyle), SIX)), won(Mark::O, By::Line));
    assert_eq!(result(&round_with(under(Rule::Renju), SIX)), won(Mark::X, By::Foul));
    assert_eq!(remarks(&round_with(under(Rule::Standard), SIX.replace("[1]", "[Caro]"))), "");
}

#[test]
fn a_given_rule_judges_a_record_afresh() {
    let home = Home::new();
    let six = cells(&round_with(under(Rule::Freestyle), SIX));
    home.play("--size 15 --record game", &six).says("O won");
    let judged = |rule| result(&round_with(under(rule), home.read("game")));
    assert_eq!(judged(Rule::Freestyle), won(Mark::O, By::Line));
    assert_eq!((judged(Rule::Standard), judged(Rule::Renju)), (None, won(Mark::X, By::Foul)));
}

#[test]
fn a_foul_in_a_file_loses_the_game() {
    let run = replay("--view json", FOUL.replace(')', ";W[ai])"));
    let (lost, moves) = (&run.named("round_won")[0], run.named("mark_placed").len());
    assert_eq!((lost["mark"].as_str(), lost["by"].as_str(), moves), (Some("X"), Some("foul"), 8));
    run.says("Move 9, O at 8:8, is forbidden: double three").says("goes on");
    replay("--notation gomoku", FOUL).says("Move 9, O at h8, is forbidden");
    let claimed = round(FOUL.replace("RU", "RE[B+]RU"));
    assert_eq!(result(&claimed), won(Mark::X, By::Foul));
    assert!(remarks(&claimed).contains("but the board shows a win for X"));
}

#[test]
fn a_result_that_the_board_does_not_decide_counts() {
    let unfinished = SGF.replace(";B[ea]", "");
    for (stated, expected) in [
        ("W+Resign", won(Mark::X, By::Resignation)),
        ("B+T", won(Mark::O, By::File)),
        ("0-1", won(Mark::X, By::File)),
        ("Draw", Some((Outcome::Drawn, By::File))),
        ("Void", None),
    ] {
        assert_eq!(result(&round(unfinished.replace("B+", stated))), expected, "{stated}");
    }
    assert_eq!(result(&round(SGF.replace("B+", "W+R"))), won(Mark::O, By::Line));

    let gomocup = |last: &str, league| {
        result(&round(PSQ.replace("7,1,40", last).replace("2,Friendly", league)))
    };
    assert_eq!(gomocup("", "1,Renju"), won(Mark::X, By::File));
    assert_eq!(gomocup("1,2,40", "2,Standard1"), won(Mark::X, By::File));
    assert_eq!(gomocup("", "0,Renju"), Some((Outcome::Drawn, By::File)));
    assert_eq!((gomocup("0,0,40", "1,Fastgame"), gomocup("", "1,Friendly")), (None, None));
}

#[test]
fn set_up_stones_are_no_moves() {
    let start = |properties: &str| round(format!("(;{properties}SZ[9])")).game().start();
    let block = start("AB[cb:aa]AE[ba]AW[ii][aa]");
    assert_eq!(block.cells()[0][..4], [1, -1, 0, -1]);
    assert_eq!(
        (&block.cells()[1][..4], block.get(Cell::new(8, 8))),
        (&[0, 0, 0, -1][..], Some(Mark::X))
    );
    let to_move = ["AB[aa]", "AB[aa]AW[bb]", "AB[aa]PL[B]", "PL[W]"].map(|p| start(p).to_move());
    assert_eq!(to_move, [Mark::X, Mark::O, Mark::O, Mark::X]);

    // The file's Black keeps renju's limits, though White moves first.
    let problem = round("(;RU[4]AB[fh][gh][hi][hj];W[aa];B[hh])");
    assert_eq!((cells(&problem), result(&problem)), ("1:1".into(), won(Mark::X, By::Foul)));
    let edited = round("(;B[aa];AW[bb];W[cc])");
    assert!(cells(&edited) == "1:1" && remarks(&edited).contains("set-up stones"));
}

#[test]
fn each_game_is_in_the_charset_that_it_declares() {
    let file: &[u8] = b"(;PB[\x95\x5c]CA[Shift_JIS];B[aa])(;CA[ISO-8859-1]PB[\xe9];B[aa])\
        (;CA[utf8]PB[\xc3\xa9];B[aa])(;CA[Elvish]PB[\xe9];B[aa])";
    let rounds: Vec<Round> =
        read_with(ReadOptions::default(), file).into_iter().flatten().collect();
    let names: Vec<_> = rounds.iter().filter_map(|round| round.name(Mark::O)).collect();
    assert_eq!(names, ["表", "é", "é", "\u{fffd}"]);
    assert!(remarks(&rounds[3]).contains("The charset Elvish is unknown"));
    assert!(remarks(&round(b"(;PB[\xe9];B[aa])")).contains("A name is garbled"));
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
fn dropped_branches_get_a_remark() {
    let branched = round("(;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee](;B[ff])(;B[gg])))");
    assert!(cells(&branched) == "1:1 2:2 3:3" && remarks(&branched).contains("3 other branches"));
    assert!(!remarks(&round("(;B[aa](;W[bb]))")).contains("branch"));
}

#[test]
fn a_list_of_moves_as_people_write_it() {
    for list in [
        "h8 i9 j7",
        "\u{feff}H8,\r\nI9,\r\n\r\nJ7\r\n",
        "h8\ri9\rj7",
        "# my game\nh8i9 # a diagonal opening\nj7",
        "Club night, game 3: Bo won 1-0\n1. h8 i9\n2. j7 *",
        "\"h8\";\"i9\";\"j7\"",
        "```\n1.h8 i9 2.j7\n```",
        "(8, 8) (7, 9) (9, 10)",
        "8:8 7:9 9:10",
        "8,8\n7,9\n9,10",
    ] {
        assert_eq!(games(list), ["8:8 7:9 9:10"], "{list}");
    }
    assert_eq!(games("1. h8 i9\n1. a15\n"), ["8:8 7:9", "1:1"]);
    let small = ReadOptions::default().with_size(Some(3)).with_notation(Some(Notation::Any));
    assert_eq!(result(&round_with(small, "a1 4 b1 5 c1")), won(Mark::O, By::Line));
    let short = ReadOptions::default().with_win(Some(Win::Marks(2)));
    assert_eq!(result(&round_with(short, "h8 a1 h9")), won(Mark::O, By::Line));
    let cure = |list| read_with(ReadOptions::default(), list).remove(0).unwrap_err().cure();
    let cures = ["h8 s19", "5 1 9", "h8 ?", &PLAYOK.replace("h9", "s19")].map(cure);
    assert_eq!(cures, [Some(Cure::Size), Some(Cure::Notation), None, None]);
}

#[test]
fn playok_names_seats_and_not_colours() {
    let kept = round(PLAYOK);
    assert_eq!((kept.name(Mark::O), result(&kept)), (Some("first"), won(Mark::O, By::File)));
    let swapped = round(PLAYOK.replace("white 3. -- g9 4.", "black 3. g9"));
    assert_eq!(cells(&swapped), cells(&kept));
    assert_eq!((swapped.name(Mark::X), result(&swapped)), (Some("first"), won(Mark::X, By::File)));
    assert_eq!(games(PLAYOK.to_owned() + "\n" + &PLAYOK.replace(",15", ",19"))[1][..4], *"12:8");
}

#[test]
fn a_database_gives_each_game_its_rule_players_and_event() {
    let tables = r#"<rule id="2" name="Gomoku - Swap 2" category="2">&copy; A & B</rule></rules>
        <tournament id="5" name="Cup &amp; Plate" start="2005-08-01" rule="2"/>"#;
    let file = RIF.replace("</rules>", tables).replace("id=\"9\" rule=\"1\"", "tournament='5'");
    let file =
        file.replace("h9</move>", "h9</move><info>1 &lt; 2</info>").replace("UTF-8", "latin1");
    let file: Vec<u8> = file.replace("Second", "Sécond").chars().map(|c| c as u8).collect();
    let game = |number| round_with(ReadOptions::default().with_game(Some(number)), &file);
    assert_eq!(game(1).game().rules().rule(), Rule::Renju);
    assert_eq!(result(&game(1)), Some((Outcome::Drawn, By::File)));
    let sgf = game(2).to_sgf();
    for part in
        ["RU[Gomoku - Swap 2]PB[Sécond Player]", "GC[1 < 2", "DT[2005-08-01]EV[Cup & Plate]"]
    {
        assert!(sgf.contains(part), "{sgf}");
    }
    assert_eq!(game(2).game().rules().rule(), Rule::Standard);
    let cut = games(&RIF[..RIF.len() - 50]);
    assert_eq!(cut, ["8:8 9:7 6:10", "line 7: the file ends in the middle of the database"]);
}

#[test]
fn formats_that_we_do_not_read_are_named() {
    let home = Home::new();
    for (name, content, named) in [
        ("book", &b"\xffRenLib\xff\x03\x04(;"[..], "a RenLib library (.lib)"),
        ("game.POS", b"\x02\x70\x71", "a .pos position"),
        ("games.bdt", b"1999,[a=b,+,8878,?]", "a .bdt database"),
    ] {
        home.write(name, content);
        let run = home.play(&format!("replay {name}"), "");
        run.fails(1, named);
        run.fails(1, "convert it to SGF");
    }
    home.write("misnamed.lib", SGF);
    home.play("replay misnamed.lib", "").says("O won");
}

#[test]
fn what_export_writes_reads_back_the_same() {
    let rich = "(;SZ[15]RU[Soosyrv-8]DT[2018-04-15]EV[A \\] cup]PB[黑方]GC[Good]RE[W+T]AB[aa:ba]AW[oo]\
        C[Two\nlines];C[early]W[hh];B[ii]C[a \\\\ b](;W[jj])(;W[kk]))";
    let sgf = round(rich).to_sgf();
    for kept in [
        "RU[Soosyrv-8]PB[黑方]",
        "RE[W+T]GC[Good The main line",
        "DT[2018-04-15]EV[A \\] cup]AB[aa][ba]AW[oo]PL[W]C[Two\nlines]\n;W[hh]C[early];B[ii]C[a \\\\ b]",
    ] {
        assert!(sgf.contains(kept), "{sgf}");
    }
    let drawn = PSQ.replace("7,1,40", "").replace("2,Friendly", "0,Standard");
    for file in [rich, PSQ, &drawn, SGF, FOUL, SIX, PLAYOK, "(;PL[W])"] {
        let first = round(file);
        let second = round(first.to_sgf());
        assert_eq!((first.game(), first.to_sgf()), (second.game(), second.to_sgf()));
    }
    let overridden = round_with(under(Rule::Standard), FOUL);
    assert_eq!(round(overridden.to_sgf()).game(), overridden.game());
}

#[test]
fn moves_keep_the_time_that_they_took() {
    let ms = |ms| Some(Duration::from_millis(ms));
    assert_eq!(round(PSQ).times()[..3], [ms(0), ms(5), ms(9)]);
    assert_eq!(round("(;B[aa]C[opening];W[bb]C[578ms])").times(), [None, ms(578)]);

    let home = Home::new();
    home.play("--record game", "1:1 oops 2:2 undo 3:3");
    let stamp = |(n, line): (usize, &str)| {
        let mut line = common::parse(line);
        line["at"] = format!("2026-01-01T00:00:{:02}Z", n * n).into();
        format!("{line}\n")
    };
    let record: String = home.read("game").lines().enumerate().map(stamp).collect();
    assert_eq!(round(record).times(), [ms(3000), ms(11_000)]);
}

/// Each round's number and moves.
fn numbered(file: impl AsRef<[u8]>) -> Vec<String> {
    let rounds = read_with(ReadOptions::default(), file).into_iter().map(Result::unwrap);
    rounds.map(|round| format!("{} {}", round.number(), cells(&round))).collect()
}

/// Plays in the JSON view. `1:2` is a move, and any other word a command.
fn script(home: &Home, args: &str, words: &str) {
    let line = |word: &str| match word.split_once(':') {
        Some(("practice", moves)) => format!(r#"{{"command":"practice","move":{moves}}}"#),
        Some((row, column)) => common::place(row.parse().unwrap(), column.parse().unwrap()),
        None => format!(r#"{{"command":"{word}"}}"#),
    } + "\n";
    home.run(&format!("--view json {args}"), words.split(' ').map(line).collect::<String>())
        .says("");
}

#[test]
fn rounds_count_on_through_resumes_practice_and_new_games() {
    let home = Home::new();
    script(&home, "--record game --log-file log", "1:1 resign new_round new_round 2:2");
    script(&home, "--resume game --log-file log", "3:3 resign practice:1 1:2 new_game 2:1");
    let expected = ["1 1:1", "3 2:2 3:3", "4 2:2 1:2", "5 2:1"];
    assert_eq!(numbered(home.read("game")), expected);
    assert_eq!(numbered(home.read("log")), expected);
    home.play("export game --game 5", "").says(";B[ab])");
    home.play("export game --game 3", "").says("RE[B+R]");
    home.play("export game --game 2", "").fails(1, "round 2 has no moves");
    home.play("export log --game 6", "").fails(1, "its last is game 5");
}

#[test]
fn export_follows_black_under_renju() {
    let home = Home::new();
    home.play("--preset renju --first x --names Olga,Xavier --record game", "h8 i9");
    let sgf =
        home.play("export game", "").says("RU[Renju]PB[Xavier]PW[Olga]\n;B[hh];W[ig])").out.clone();
    assert_eq!(round(sgf).game().start().black(), Mark::O);
    let white_opens = round("(;RU[4]PW[Wen]RE[W+R];W[hh])").to_sgf();
    assert!(white_opens.contains("PB[Wen]PW[O]RE[B+R]") && white_opens.contains(";B[hh]"));
    home.play("--first x --record free", "2:2");
    home.play("export free", "").says(";W[bb])");
}

#[test]
fn a_log_replays_as_its_record_does_in_either_format() {
    for format in ["text", "json"] {
        let home = Home::new();
        let args =
            format!("--record game --log-file log --log-format {format} --tokens a=\"b,null");
        home.play(&args, "1:1 x=\"]_tictactoe::event] 2:2 undo 2:1 1:2 2:2 1:3").says("won");
        let replayed = |file| home.play(&format!("replay {file} --view json"), "").events();
        assert_eq!(replayed("log"), replayed("game"));
        assert!(round(home.read("log")).times().iter().all(Option::is_some));

        let other =
            "{\"level\":\"info\"}\n[2026-01-01T00:00:00Z INFO  other] seq=2 event=game_ended\n";
        home.write(
            "mixed",
            other.to_owned() + &home.read("log").replace('\n', &format!("\r\n{other}")),
        );
        assert_eq!(replayed("mixed"), replayed("game"));

        let log = home.read("log");
        let mut lines: Vec<&str> = log.lines().collect();
        let gone = lines.iter().position(|line| line.contains("move_undone")).unwrap();
        let torn = lines[..gone].join("\n") + "\n" + &lines[gone][..lines[gone].len() - 12];
        assert_eq!(games(torn), ["1:1 2:2"]);
        lines.remove(gone);
        replay("", lines.join("\n")).fails(1, &format!("line {}: events are missing", gone + 1));
    }
}

#[test]
fn processes_that_share_a_log_are_told_apart() {
    let log = |moves: &str, role: &str| {
        let home = Home::new();
        home.play("--log-file log", moves);
        let log = home.read("log").replace("role=host", &format!("role={role}"));
        log.lines().map(|line| format!("{line}\n")).collect::<Vec<_>>()
    };
    let mix = |logs: &[&Vec<String>]| -> String {
        (0..20).flat_map(|n| logs.iter().filter_map(move |log| log.get(n).cloned())).collect()
    };
    let (host, other) = (log("1:1 1:2", "host"), log("3:3 3:2 3:1", "host"));
    let [guest, watcher, replayed] = ["guest", "watcher", "replay"].map(|role| log("2:2", role));
    assert_eq!(numbered(mix(&[&host, &other])), ["1 1:1 1:2", "2 3:3 3:2 3:1"]);
    assert_eq!(numbered(mix(&[&watcher, &guest, &host]) + &replayed.concat()), ["1 1:1 1:2"]);
    assert_eq!(numbered(mix(&[&watcher, &guest]) + &host.concat()), ["1 2:2", "2 1:1 1:2"]);
    assert_eq!(numbered(replayed.concat()), ["1 2:2"]);

    let without =
        |word| host.iter().filter(|line| !line.contains(word)).cloned().collect::<String>();
    replay("", without("event=snapshot")).fails(1, "events are missing: no snapshot");
    replay("", without("tictactoe::event")).fails(1, "a log with no events");
}

#[test]
fn browsing_steps_over_bad_games_and_ends_on_the_files_result() {
    use tictactoe::{Command, Event, Playback};
    let home = Home::new();
    let file = home.write(
        "file",
        format!("(;RE[W+R];B[aa]C[7ms])(;SZ[?])(;SZ[?])(;PW[{}];B[bb])", "名".repeat(20)),
    );
    let controller = tictactoe::record::browse(&file, None).unwrap();
    let (handle, mut updates) = (controller.handle(), controller.handle().on());
    let _running = controller.spawn().unwrap();
    let mut after = |playback, last: fn(&Event) -> bool| {
        handle.send(Command::Playback(playback));
        updates.find(|update| last(update.event())).unwrap()
    };
    let moved = after(Playback::Seek(1), |event| matches!(event, Event::MarkPlaced { .. }));
    assert!(
        matches!(moved.event(), Event::MarkPlaced { took: Some(took), .. } if took.as_millis() == 7)
    );
    let is_warning =
        |event: &Event| event.message().is_some_and(|text| text.contains("game 3 is left"));
    let next = after(Playback::NextRound, is_warning).game().clone();
    assert_eq!(
        (next.round(), next.setup().player_name(Mark::X)),
        (4, Some(&*("名".repeat(14) + "...")))
    );
    assert_eq!(after(Playback::PreviousRound, is_warning).game().round(), 1);
    let won = after(Playback::Seek(9), |event| matches!(event, Event::RoundWon { .. }));
    assert_eq!(won.game().won_by(), Some(By::Resignation));
}

proptest! {
    #![proptest_config(common::seeded(2000))]

    #[test]
    fn a_mutated_file_is_read_or_refused_in_clean_words(
        file in prop::sample::select(vec![PSQ, SGF, FOUL, PLAYOK, RIF, include_str!("data/version-1.jsonl")]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[-0-9a-z()<>\\[\\];,\"\\\\\\x1b]{0,3}|9{20}"), 1..5),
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
