//! SGF: its syntax, charsets and set-up stones, and writing it.

use super::*;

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
        commented("CA[sjis]SZ", b"\x95\x5c"),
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
fn set_up_stones_are_no_moves() {
    let start = |properties: &str| round(format!("(;{properties}SZ[9])")).game().line().start();
    let block = start("AB[cb:aa]AE[ba]AW[ii][aa]");
    assert_eq!(block.cells()[0][..4], [1, -1, 0, -1]);
    assert_eq!(
        (&block.cells()[1][..4], block.get(Cell::new(8, 8))),
        (&[0, 0, 0, -1][..], Some(Mark::X))
    );
    let to_move = ["AB[aa]", "AB[aa]AW[bb]", "AB[aa]PL[B]", "PL[W]"].map(|p| start(p).to_move());
    assert_eq!(to_move, [Mark::X, Mark::O, Mark::O, Mark::X]);
    assert_eq!(start(";AB[aa]W[bb]"), start("AB[aa]"));
    assert_eq!(start("PL[B];AB[aa]"), start("AB[aa]PL[B]"));

    // The file's Black keeps renju's limits, though White moves first.
    let problem = round("(;RU[4]AB[fh][gh][hi][hj];W[aa];B[hh])");
    assert_eq!(
        (cells(&problem), result(&problem)),
        ("1:1".into(), won(Mark::X, Termination::Foul))
    );
    let edited = round("(;B[aa];AW[bb];W[cc])");
    assert!(cells(&edited) == "1:1" && remarks(&edited).contains("set-up stones"));
}

#[test]
fn a_file_is_in_the_first_charset_that_it_declares() {
    let file: &[u8] = b"(;PB[\x95\x5c]CA[Shift_JIS];B[aa])(;CA[ISO-8859-1]PB[\xe9];B[aa])\
        (;CA[utf8]PB[\xc3\xa9];B[aa])";
    let rounds = read_with(ReadOptions::default(), file);
    let [Ok(first), Err(second), Ok(third)] = &rounds[..] else { panic!("{rounds:?}") };
    assert_eq!(first.name(Mark::O), Some("表"));
    assert!(second.to_string().contains("garbled text would swallow a move"));
    assert!(remarks(third).contains("the first game is not in UTF-8"));
    assert!(remarks(&round(b"(;CA[Elvish]PB[\xe9];B[aa])")).contains("--charset"));
}

#[test]
fn a_garbled_label_takes_no_move_with_it() {
    // In the charset that is declared, the last byte of each label and its `]` are one character.
    let garbled = round("(;CA[GB2312]LB[aa:黑]LB[bb:白](;B[hh])(;B[gg]LB[cc:黑];W[ff]))").to_sgf();
    assert!(garbled.contains("(;B[hh])(;B[gg]LB[cc:") && garbled.contains("];W[ff])"), "{garbled}");
    assert!(garbled.contains("][bb:"), "{garbled}");
}

#[test]
fn the_main_line_is_replayed_and_export_keeps_every_branch() {
    let moves = ";B[aa](;W[bb](;B[cc])(;B[dd]))(;W[ee](;B[ff])(;B[gg]))";
    let branched = round(format!("({moves})"));
    assert_eq!(cells(&branched), "1:1 2:2 3:3");
    assert!(branched.to_sgf().contains(moves), "{}", branched.to_sgf());
}

#[test]
fn what_export_writes_reads_back_the_same() {
    let rich = "(;SZ[15]RU[Soosyrv-8]DT[2018-04-15]EV[A \\] cup]PB[黑方]GC[Good]RE[W+T]AB[aa:ba]AW[oo]\
        C[Two\nlines];C[early]W[hh];B[ii]C[a \\\\ b](;W[jj])(;W[kk]))";
    let sgf = round(rich).to_sgf();
    for kept in [
        "RU[Soosyrv-8]PB[黑方]",
        "RE[W+T]DT[2018-04-15]EV[A \\] cup]AB[aa:ba]AW[oo]C[Two\nlines]GC[Good",
        ";W[hh]C[early];B[ii]C[a \\\\ b](;W[jj])(;W[kk])",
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
fn names_stay_text_on_the_screen_and_in_sgf() {
    let home = Home::new();
    home.write("file", SGF.replace("PB[Bo]", "PB[\x1b[2J\\];W[ii\\]\\\\]"));
    home.play("replay file", "").says("?[2J];W[ii]\\ plays O");
    let exported = home.play("export file", "").out;
    assert!(!exported.contains('\x1b'));
    assert_eq!(replay("", exported).out, home.play("replay file", "").out);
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
fn export_follows_black_under_renju() {
    let home = Home::new();
    home.play("--preset renju --first x --names Olga,Xavier --record game", "h8 i9");
    let sgf = home
        .play("export game", "")
        .says("RU[Renju]PB[Xavier]PW[Olga]")
        .says("\n;B[hh];W[ig])")
        .out
        .clone();
    assert_eq!(round(sgf).game().line().start().black(), Mark::O);
    let white_opens = round("(;RU[4]PW[Wen]RE[W+R];W[hh])").to_sgf();
    assert!(white_opens.contains("PB[Wen]PW[O]RE[B+R]") && white_opens.contains(";B[hh]"));
    home.play("--first x --record free", "2:2");
    home.play("export free", "").says(";W[bb])");
}

#[test]
fn several_games_in_a_file() {
    let file = format!("{SGF}\n(;GM[4]SZ[15];W[hh])");
    replay("", &file).says("Round 1: 9x9").says("Round 2: 15x15").says("X plays h8");
    assert_eq!(replay("--game 2 --view json", &file).named("mark_placed").len(), 1);
    replay("--game 3", &file).fails(1, "it has no game 3; its last is game 2");
}

#[test]
fn exported_text_never_passes_for_a_charset() {
    let sgf = round("(;PB[(;]PW[CA\\[GBK]EV[黑];B[aa])").to_sgf();
    assert_eq!(round(&sgf).to_sgf(), sgf);
}
